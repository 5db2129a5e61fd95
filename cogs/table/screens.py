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
from bot.rules.casino.craps import Craps, last_call
from bot.rules.casino.craps_bets import BOXES
from bot.rules.casino.craps_table import Settled
from bot.rules.casino.craps_terms import terms
from bot.rules.casino.roulette import BETS, colour, pocket_name
from bot.rules.casino.shared import HandT, PlayerResult, Seat, TableGame
from bot.rules.casino.shared_craps import DiceHand, SharedDice
from bot.rules.casino.shared_wheel import DEFAULT_CHIP, SharedWheel, WheelHand
from bot.rules.message import captioned
from bot.rules.text import shorten
from bot.services.casino.shared.seating import TablePost, View
from bot.ui.chips import lost, won
from bot.ui.craps import meaning_line, with_reason
from bot.ui.overflow import whole_list
from bot.ui.screen import Screen, Upload, button, custom_id, menu
from bot.ui.text import capital, from_now, game_name, lines, plain, signed, some_of

COMMON_BETS = BETS[:9]  # a button has its place in this list
_CHIPS = (0, 1, 10, 50, 100, 500, 1_000)
_VERDICTS = {True: "✅", False: "❌", None: "➖"}
_DOTS = {"red": "🔴", "black": "⚫", "green": "🟢"}


def _name(player: Seat[Any] | PlayerResult) -> str:
    return plain(shorten(player.name, 20))


def _spot(title: str, stakes: Iterable[tuple[Seat[Any], int]], room: int) -> str:
    ranked = sorted(stakes, key=lambda each: -each[1])
    who = [f"{_name(seat)} {say(chips)}" if chips else _name(seat) for seat, chips in ranked]
    return say(captioned(title, some_of(who, room)))


def _ranked(players: Iterable[PlayerResult]) -> str:
    """List the players' results, best first."""
    told = [
        f"{_name(each)} " + (f"**{signed(each.net)}**" if each.net else _VERDICTS[each.won])
        for each in sorted(players, key=lambda each: -each.net)
    ]
    return some_of(told, 450)


def _results(state: TableGame[HandT], seats: Sequence[Seat[HandT]]) -> str:
    return _ranked(
        PlayerResult(seat.name, last.net, last.won)
        for seat in seats
        if (last := state.result_for(seat))
    )


def _spin_title(pocket: int) -> str:
    return say(captioned(_("## Roulette table"), pocket_name(pocket)))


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
        _spin_title(history[-1]) if history else _("## Roulette table"),
        _results(state, seats),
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


def _decided(settled: Settled) -> str:
    """Say what became of a bet, and why."""
    bet = f"**{say(settled.bet.label)}**"
    if settled.rate > 0:
        result = won(bet, 0, odds_text(settled.rate))
    else:
        result = lost(bet) if settled.rate else _("↩️ {bet} is returned", bet=bet)
    return with_reason(result, settled)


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
    if seats and not seats[0].barred:
        shooter = _("🎲 **{name}** has the dice.", name=_name(seats[0]))
    if state.live:
        shooter += " " + _("Without a roll, play moves on {when}.", when=from_now(state.due_at))
    results = filter(None, map(state.result_for, seats))
    settled = {each.bet: each for result in results for each in result.settled}
    decided = [_decided(each) for each in settled.values()]
    head = lines(
        f"## {say(last_call(game))}" if state.history else _("## Craps table"),
        _results(state, seats),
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


def _wheel_picture(pocket: int) -> Upload:
    alt = _("A roulette wheel with the ball in {name}", name=pocket_name(pocket))
    return Upload("wheel.png", draw_wheel(pocket), alt)


def _dice_picture(game: Craps) -> Upload:
    first, second = faces = game.dice.faces
    alt = _("The dice show {first} and {second}.", first=first, second=second)
    return Upload("dice.png", draw_dice(faces, 6), alt)


def closed_screen(post: TablePost) -> Screen:
    closed = _("This {game} table has closed. `/table` opens another.", game=game_name(post.game))
    closing = post.closing
    if closing is None:
        return Screen(closed)
    results, game = _ranked(closing.players), closing.game
    if game is None:
        (pocket,) = closing.turns
        return Screen(lines(_spin_title(pocket), results, closed), [], [_wheel_picture(pocket)])
    head = lines(f"## {say(last_call(game))}", results, meaning_line(game))
    rolls = _("-# Last rolls:") + " " + some_of([str(n) for n in closing.turns[::-1]], 600)
    decided = [_decided(each) for each in closing.settled]
    return whole_list(head, decided, lines(rolls, closed), [], [_dice_picture(game)])


def table_screen(view: View) -> Screen:
    table, state = view.table, view.table.state
    if isinstance(state, SharedWheel):
        screen = _roulette(table.id, state, view.seats, view.limit)
        pictures = [_wheel_picture(state.history[-1])] if state.history else []
    else:
        screen = _craps(table.id, state, view.seats)
        pictures = [_dice_picture(state.game)] if state.history else []
    return replace(screen, uploads=[*pictures, *screen.uploads])
