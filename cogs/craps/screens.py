"""A craps table, and the statistics of many games, as messages."""

from discord import ButtonStyle

from bot.render.craps import draw_lengths, draw_table
from bot.rules.casino.craps import Tally
from bot.rules.casino.craps_bets import CrapsBet
from bot.rules.casino.craps_table import Settled
from bot.rules.casino.odds import tally_lines
from bot.rules.text import count
from bot.services.casino.craps import Session
from bot.ui.one_turn import balance_line
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import plain, some_of


def _bet(bet: CrapsBet, chips: int) -> str:
    return f"{chips:,} on **{bet.name}**" if chips else f"**{bet.name}** for fun"


def _outcome(settled: Settled) -> str:
    bet, rate = _bet(settled.bet, settled.stake), settled.rate
    if rate <= 0:
        return f"❌ {bet} loses" if rate else f"↩️ {bet} is returned"
    prize = f" {settled.profit:,}" if settled.stake else ""
    stays = ", and stays up" if settled.stays else ""
    return f"✅ {bet} **wins{prize}** at {rate.numerator}:{rate.denominator}{stays}"


def _news(session: Session) -> tuple[str, str]:
    """A few words for the picture, and what the player should know next."""
    game = session.table.game
    if game.won is not None:
        waiting = "" if session.finished else "Bets are still on the table: **Roll** on."
        if game.point is None:
            return "Natural!" if game.won else "Craps", waiting
        return "Point made!" if game.won else "Seven out", waiting
    if game.point is None:
        return "Come-out roll", "7 or 11 wins; 2, 3 or 12 loses; anything else is your point."
    return f"Point is {game.point}", f"Roll {game.point} before a 7."


def _controls(session: Session, owner: int) -> list[Control]:
    primary, turn = ButtonStyle.primary, session.turn
    if session.finished:
        return [button("Again", "craps-again", owner, turn, style=primary)]
    controls = [
        button("Roll", "craps-roll", owner, turn, style=primary),
        button("Roll out", "craps-roll-out", owner, turn),
        button("Add bet", "craps-bet", owner),
    ]
    if any(not bet.contract for bet in session.table.bets):
        controls.append(button("Take down", "craps-take-down", owner))
    return controls


def table_screen(session: Session, owner: int, name: str, note: str = "") -> Screen:
    table, faces = session.table, session.table.game.dice.faces
    news, advice = _news(session)
    rolls = f" · Rolls: {', '.join(map(str, session.rolls[-20:]))}" if session.rolls else ""
    standing = [_bet(bet, chips) for bet, chips in table.bets.items()]
    lines = [
        f"## {session.call or 'Craps: ' + news.lower()}",
        f"-# {plain(name)}{rolls}",
        some_of([_outcome(settled) for settled in session.settled], 800, "\n"),
        f"Took down {count(session.taken_down, 'chip')}." if session.taken_down else "",
        f"On the table: {some_of(standing, 600)}" if standing else "",
        advice,
        "" if session.balance is None else balance_line(session.net, session.balance),
        note,
    ]
    if not session.rolls:
        faces = (0, 0)
    dice = f"The dice show {faces[0]} and {faces[1]}. " if session.rolls else ""
    bets = ", ".join(standing).replace("**", "") or "none"
    picture = draw_table(faces, table.point, news, table.bets)
    upload = Upload("craps.png", picture, f"A craps table. {dice}{news}. Bets: {bets}.")
    return Screen("\n".join(filter(None, lines)), _controls(session, owner), [upload])


def tally_screen(tally: Tally) -> Screen:
    lines = [f"## {count(tally.games, 'game')} of craps", *tally_lines(tally)]
    if tally.games <= tally.KEPT:
        lines += [
            f"`{number:>2}.` {'✅ win' if won else '❌ loss'} in {count(rolls, 'roll')}"
            for number, (won, rolls) in enumerate(tally.first, 1)
        ]
    lengths = ", ".join(f"{rolls}: {games:,}" for rolls, games in sorted(tally.lengths.items()))
    alt = f"A bar chart of games by their number of rolls. {lengths}"
    return Screen(
        "\n".join(lines), uploads=[Upload("lengths.png", draw_lengths(tally.lengths), alt)]
    )
