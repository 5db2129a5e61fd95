"""A night's plan, as the lobby and the results show it."""

from bot.language import _
from bot.reading.plans import write_round
from bot.rules.bingo.options import Options
from bot.rules.bingo.plan import PlannedRound, Ties
from bot.ui.text import lines, phrase, some_of
from cogs.bingo.screens.card import named

_ROOM = 3_800


def _shown(planned: PlannedRound) -> str:
    return phrase(write_round(planned), 600)


def prizes(options: Options) -> str:
    """Name this round's prizes."""
    if not any(options.prizes[:-1]):
        return options.prize and _("Prize: **{prize}**", prize=phrase(options.prize))
    return lines(
        *(
            _("Prize for {pattern}: **{prize}**", pattern=named(stage), prize=phrase(prize, 40))
            for stage, prize in zip(options.stages, options.prizes, strict=True)
            if prize
        )
    )


def conditions(options: Options) -> str:
    plan = options.plan
    terms = (
        plan.role_id and _("Only for {role}", role=f"<@&{plan.role_id}>"),
        plan.winner_role_id and _("Winners get {role}", role=f"<@&{plan.winner_role_id}>"),
        plan.ties is Ties.DRAW and _("A tied prize is drawn for"),
    )
    return " · ".join(term for term in terms if isinstance(term, str))


def programme(options: Options, *, current: bool = True) -> str:
    """List the night's rounds, if it has a plan of several."""
    plan = options.plan
    if not (plan.played or plan.coming):
        return ""
    rows = [f"{n}. {_shown(each)}" for n, each in enumerate(options.programme, 1)]
    if current:
        rows[len(plan.played)] = f"**{rows[len(plan.played)]}** ◀"
    return lines(_("**Programme**"), some_of(rows, _ROOM, "\n"))


def up_next(options: Options) -> str:
    plan = options.plan
    if plan.coming:
        return _("Next round: {round}", round=phrase(write_round(plan.coming[0]), 100))
    return _("That was the last round of the plan.") if plan.played else ""
