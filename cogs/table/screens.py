"""A shared table's one message."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from bot.language import _, ngettext, say
from bot.render.dice import draw_dice
from bot.render.wheel import draw_wheel
from bot.rules.casino.bets import odds_text
from bot.rules.casino.craps import last_call
from bot.rules.casino.craps_bets import BOXES
from bot.rules.casino.craps_terms import terms
from bot.rules.casino.roulette import BETS, colour, pocket_name
from bot.rules.casino.shared import HandT, Seat
from bot.rules.casino.shared_craps import DiceHand, SharedDice
from bot.rules.casino.shared_wheel import DEFAULT_CHIP, SharedWheel, WheelHand
from bot.rules.message import captioned
from bot.rules.text import shorten
from bot.services.casino.shared.seating import View
from bot.ui.chips import lost, won
from bot.ui.craps import meaning_line, with_reason
from bot.ui.overflow import whole_list
from bot.ui.screen import Screen, Upload, button, custom_id, menu
from bot.ui.text import capital, from_now, game_name, lines, plain, signed, some_of

COMMON_BETS = BETS[:9]  # a button has its place in this list
_CHIPS = (0, 1, 10, 50, 100, 500, 1_000)
_VERDICTS = {True: "✅", False: "❌", None: "➖"}
_DOTS = {"red": "🔴", "black": "⚫", "green": "🟢"}


def _name(seat: Seat[Any]) -> str:
    return plain(shorten(seat.name, 20))


def _spot(title: str, stakes: Iterable[tuple[Seat[Any], int]], room: int) -> str:
    ranked = sorted(stakes, key=lambda each: -each[1])
    who = [f"{_name(seat)} {say(chips)}" if chips else _name(seat) for seat, chips in ranked]
    return say(captioned(title, some_of(who, room)))


def _results(seats: Sequence[Seat[HandT]], turn: int) -> str:
    """List the results of this turn, best first."""
    results = [(seat, last) for seat in seats if (last := seat.hand.last) and last.turn == turn]
    told = [
        f"{_name(seat)} " + (f"**{signed(last.net)}**" if last.net else _VERDICTS[last.won])
        for seat, last in sorted(results, key=lambda each: -each[1].net)
    ]
    return some_of(told, 450)


def _roulette(
    table_id: int, state: SharedWheel, seats: Sequence[Seat[WheelHand]], limit: int
) -> Screen:
    history = state.history
    cloth = defaultdict(list)
    for seat in seats:
        for bet, chips in seat.hand.bets.items():
            cloth[bet].append((seat, chips))
    room = max(900 // max(len(cloth), 1), 60)
    players = sum(1 for seat in seats if seat.hand.bets)
    text = lines(
        say(captioned(_("## Roulette table"), pocket_name(history[-1])))
        if history
        else _("## Roulette table"),
        _results(seats, state.turn),
        _("-# Last numbers:") + " " + " ".join(f"{_DOTS[colour(n)]}{n}" for n in history[::-1])
        if history
        else "",
        ngettext(
            "**The wheel spins {when}.** {n} player has bet:",
            "**The wheel spins {when}.** {n} players have bet:",
            players,
            when=from_now(state.due_at),
        )
        if state.live
        else _(
            "Place your bets! The wheel spins {spin_after} seconds after the first.",
            spin_after=state.WAIT_SECONDS,
        ),
        some_of(
            [_spot(f"**{say(bet.title)}**", stakes, room) for bet, stakes in cloth.items()],
            1_050,
            "\n",
        ),
        _(
            "-# A button bets {chip} chips, or the size you pick. `/roulette` takes any bet.",
            chip=min(DEFAULT_CHIP, limit),
        )
        if limit
        else _("-# Bets here are for fun. `/roulette` takes any bet."),
    )
    sizes = [
        (size, ngettext("{n} chip", "{n} chips", size) if size else _("For fun"), "")
        for size in _CHIPS
    ]
    controls = [
        *(
            button(capital(say(bet.title)), "table-bet", table_id, n)
            for n, bet in enumerate(COMMON_BETS)
        ),
        button(_("My bets"), "table-mine", table_id, style=ButtonStyle.primary),
        button(_("Close"), "table-close", table_id),
        menu(custom_id("table-chip", table_id), _("What my buttons bet"), sizes),
    ]
    return Screen(text, controls, row_length=3)


def _decided(seats: Sequence[Seat[DiceHand]], turn: int) -> list[str]:
    """Say once, for each bet that this roll decided, what became of it and why."""
    results = (last for seat in seats if (last := seat.hand.last) and last.turn == turn)
    rows = []
    for each in {each.bet: each for last in results for each in last.settled}.values():
        bet = f"**{say(each.bet.label)}**"
        if each.rate > 0:
            result = won(bet, 0, odds_text(each.rate))
        else:
            result = lost(bet) if each.rate else _("↩️ {bet} is returned", bet=bet)
        rows.append(with_reason(result, each))
    return rows


def _craps(table_id: int, state: SharedDice, seats: Sequence[Seat[DiceHand]]) -> Screen:
    game = state.game
    point = game.point if game.won is None else None
    cloth = defaultdict(list)
    for seat in seats:
        own = seat.hand.at(game)
        for bet, chips in own.bets.items():
            cloth[bet, own.comes_out(bet)].append((seat, chips))
    room = max(500 // max(len(cloth), 1), 50)
    spots = [
        _spot(
            _("**{bet}**, on", bet=bet.title)
            if point is None and bet.kind in BOXES and not out
            else f"**{say(bet.label)}**",
            stakes,
            room,
        )
        + f"\n-# {say(terms(bet, out))}"
        for (bet, out), stakes in cloth.items()
    ]
    shooter = _("**Add bet** to join. The first to bet has the dice.")
    if seats:
        shooter = _("🎲 **{name}** has the dice.", name=_name(seats[0]))
    if state.live:
        shooter += " " + _("Without a roll, play moves on {when}.", when=from_now(state.due_at))
    decided = _decided(seats, state.turn)
    head = lines(
        f"## {say(last_call(game))}" if state.history else _("## Craps table"),
        _results(seats, state.turn),
        meaning_line(game),
    )
    foot = lines(
        _("-# Last rolls:") + " " + ", ".join(map(str, state.history[::-1]))
        if state.history
        else "",
        _("The point is **{point}**.", point=point) if point else _("The next roll is a come-out."),
        some_of(spots, 500 if decided else 1_050, "\n"),
        shooter,
    )
    controls = [
        button(_("Roll"), "table-roll", table_id, state.turn, style=ButtonStyle.primary),
        button(_("Add bet"), "table-add", table_id),
        button(_("My bets"), "table-hand", table_id),
        button(_("Close"), "table-close", table_id),
    ]
    return whole_list(head, decided, foot, controls)


def closed_screen(game: str) -> Screen:
    closed = _("This {game} table has closed. `/table` opens another.", game=game_name(game))
    return Screen(lines(closed, _("-# Any bets were played out and paid. `/stats` has yours.")))


def table_screen(view: View) -> Screen:
    table = view.table
    if isinstance(table.state, SharedWheel):
        screen = _roulette(table.id, table.state, view.seats, view.limit)
    else:
        screen = _craps(table.id, table.state, view.seats)
    return replace(screen, uploads=[*_pictures(view), *screen.uploads])


def _pictures(view: View) -> list[Upload]:
    state = view.table.state
    if not state.history:
        return []
    if isinstance(state, SharedWheel):
        pocket = state.history[-1]
        return [
            Upload(
                "wheel.png",
                draw_wheel(pocket),
                _("A roulette wheel with the ball in {name}", name=pocket_name(pocket)),
            )
        ]
    first, second = faces = state.game.dice.faces
    alt = _("The dice show {first} and {second}.", first=first, second=second)
    return [Upload("dice.png", draw_dice(faces, 6), alt)]
