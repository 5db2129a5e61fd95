"""The screens of `/settings member:`."""

from discord import ButtonStyle

from bot.language import _
from bot.services.wallet import STARTING_CHIPS
from bot.ui.screen import Screen, button
from bot.ui.text import lines


def _labels() -> dict[str, str]:
    return {
        "records": _("Reset records"),
        "chips": _("Reset chips"),
        "bar": _("Bar from games"),
        "lift": _("Lift the bar"),
    }


def panel(user_id: int, barred: bool, note: str = "") -> Screen:
    who = f"<@{user_id}>"
    state = (
        _("{who} is barred from games on this server.", who=who)
        if barred
        else _("{who} may play on this server.", who=who)
    )
    steps = ("records", "chips", "lift" if barred else "bar")
    controls = [button(_labels()[step], "member-ask", user_id, step) for step in steps]
    return Screen(lines(state, note), controls)


def question(user_id: int, step: str) -> Screen:
    who = f"<@{user_id}>"
    questions = {
        "records": _("Clear the wins and totals of {who} on this server, for good?", who=who),
        "chips": _(
            "Take down the bets of {who}, and set their chips to {chips}?",
            who=who,
            chips=STARTING_CHIPS,
        ),
        "bar": _(
            "Bar {who} from every game on this server? They leave any bingo game now, and their "
            "scheduled nights stop.",
            who=who,
        ),
        "lift": _("Let {who} play again?", who=who),
    }
    yes = button(_labels()[step], "member-confirmed", user_id, step, style=ButtonStyle.danger)
    return Screen(questions[step], [yes, button(_("Cancel"), "member", user_id)])
