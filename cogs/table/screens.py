"""A shared table's one message."""

from collections import defaultdict
from collections.abc import Iterable

from discord import ButtonStyle

from bot.language import _, ngettext, say
from bot.render.dice import draw_dice
from bot.render.wheel import draw_wheel
from bot.rules.casino.craps import last_call
from bot.rules.casino.craps_bets import BOXES, CrapsBet
from bot.rules.casino.craps_terms import terms
from bot.rules.casino.roulette import BETS, BY_NAME, colour, pocket_name
from bot.rules.text import shorten
from bot.services.casino import craps
from bot.services.casino.shared import dice, wheel
from bot.services.casino.shared.seating import View
from bot.ui.screen import Screen, Upload, button, custom_id, menu
from bot.ui.text import capital, from_now, game_name, lines, plain, signed, some_of
from data.shared import Seat

COMMON_BETS = [bet.name for bet in BETS[:9]]  # a button has its place in this list
_CHIPS = (0, 1, 10, 50, 100, 500, 1_000)
_VERDICTS = {True: "✅", False: "❌", None: "➖"}
_DOTS = {"red": "🔴", "black": "⚫", "green": "🟢"}


def _name(seat: Seat) -> str:
    return plain(shorten(seat.name, 20))


def _spot(title: str, stakes: Iterable[tuple[Seat, int]], room: int) -> str:
    ranked = sorted(stakes, key=lambda each: -each[1])
    who = [f"{_name(seat)} {say(chips)}" if chips else _name(seat) for seat, chips in ranked]
    return f"{title}: {some_of(who, room)}"


def _results(view: View) -> str:
    """The latest turn's, best first."""
    lasts = [
        (s, last)
        for s in view.seats
        if (last := s.state.get("last", {})).get("turn") == view.table.turn
    ]
    told = [
        f"{_name(seat)} "
        + (f"**{signed(last['net'])}**" if last["net"] else _VERDICTS[last["won"]])
        for seat, last in sorted(lasts, key=lambda each: -each[1]["net"])
    ]
    return some_of(told, 450)


def _roulette(view: View) -> Screen:
    table, history = view.table, view.table.state.get("history", [])
    cloth = defaultdict(list)
    for seat in view.seats:
        for name, chips in seat.state.get("bets", {}).items():
            cloth[name].append((seat, chips))
    room = max(900 // max(len(cloth), 1), 60)
    players = sum("bets" in seat.state for seat in view.seats)
    text = lines(
        _("## Roulette table") + (f": {say(pocket_name(history[-1]))}" if history else ""),
        _results(view),
        _("-# Last numbers:") + " " + " ".join(f"{_DOTS[colour(n)]}{n}" for n in history[::-1])
        if history
        else "",
        ngettext(
            "**The wheel spins {when}.** {n} player on the cloth:",
            "**The wheel spins {when}.** {n} players on the cloth:",
            players,
            when=from_now(table.due_at),
        )
        if table.state.get("live")
        else _(
            "Place your bets! The wheel spins {spin_after} seconds after the first.",
            spin_after=wheel.SPIN_AFTER,
        ),
        some_of(
            [
                _spot(f"**{say(BY_NAME[name].title)}**", stakes, room)
                for name, stakes in cloth.items()
            ],
            1_050,
            "\n",
        ),
        _(
            "-# A button bets {chip} chips, or the size you pick. `/roulette` takes any bet.",
            chip=wheel.CHIP,
        ),
    )
    sizes = [
        (size, ngettext("{n} chip", "{n} chips", size) if size else _("For fun"), "")
        for size in _CHIPS
    ]
    controls = [
        *(
            button(capital(say(BY_NAME[name].title)), "table-bet", table.id, n)
            for n, name in enumerate(COMMON_BETS)
        ),
        button(_("My bets"), "table-mine", table.id, style=ButtonStyle.primary),
        menu(custom_id("table-chip", table.id), _("What my buttons bet"), sizes),
    ]
    return Screen(text, controls, row_length=3)


def _craps(view: View) -> Screen:
    table, state = view.table, view.table.state
    game, cloth = (
        craps.load_game(state),
        defaultdict[tuple[CrapsBet, bool], list[tuple[Seat, int]]](list),
    )
    point = game.point if game.won is None else None
    for seat in view.seats:
        own = dice.session_of(table, seat, game).table
        for bet, chips in own.bets.items():
            cloth[bet, own.comes_out(bet)].append((seat, chips))
    room = max(500 // max(len(cloth), 1), 50)
    spots = [
        _spot(
            _("**{bet}**, on", bet=bet.title)
            if point is None and bet.kind in BOXES and not out
            else f"**{say(bet.title)}**",
            stakes,
            room,
        )
        + f"\n-# {say(terms(bet, out))}"
        for (bet, out), stakes in cloth.items()
    ]
    shooter = _("**Add bet** to join. The first to bet has the dice.")
    if view.seats:
        shooter = _("🎲 **{name}** has the dice.", name=_name(view.seats[0]))
    if state.get("live"):
        shooter += " " + _("Without a roll, play moves on {when}.", when=from_now(table.due_at))
    text = lines(
        f"## {say(last_call(game))}" if "history" in state else _("## Craps table"),
        _results(view),
        _("-# Last rolls:") + " " + ", ".join(map(str, state["history"][::-1]))
        if "history" in state
        else "",
        _("The point is **{point}**.", point=point) if point else _("The next roll is a come-out."),
        some_of(spots, 1_150, "\n"),
        shooter,
    )
    controls = [
        button(_("Roll"), "table-roll", table.id, table.turn, style=ButtonStyle.primary),
        button(_("Add bet"), "table-add", table.id),
        button(_("My bets"), "table-hand", table.id),
    ]
    return Screen(text, controls)


def table_screen(view: View) -> Screen:
    """Without its picture, which changes far less often."""
    if view.closed:
        return Screen(
            _(
                "This {game} table has closed. `/table` opens another.",
                game=game_name(view.table.game),
            )
        )
    return _roulette(view) if view.table.game == wheel.GAME else _craps(view)


def pictures(view: View) -> list[Upload]:
    state = view.table.state
    if view.closed or "history" not in state:
        return []
    if view.table.game == wheel.GAME:
        pocket = state["history"][-1]
        return [
            Upload(
                "wheel.png",
                draw_wheel(pocket),
                _("A roulette wheel with the ball in {name}", name=pocket_name(pocket)),
            )
        ]
    first, second = state["faces"]
    alt = _("The dice show {first} and {second}.", first=first, second=second)
    return [Upload("dice.png", draw_dice(state["faces"], 6), alt)]
