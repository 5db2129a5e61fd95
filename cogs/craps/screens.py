"""A craps table, and the statistics of many games, as messages."""

from discord import ButtonStyle

from bot.render.craps import draw_lengths, draw_table
from bot.rules.casino.craps import Tally
from bot.rules.casino.odds import tally_lines
from bot.rules.text import count
from bot.services.casino.craps import Session
from bot.ui.craps import bet_name, bets_text, working_controls
from bot.ui.one_turn import balance_line
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import lines, plain

_NO_STAKE = "-# No stake this time: **Again** repeats only bets made before a game's first roll."


def _news(session: Session) -> tuple[str, str]:
    """A few words for the picture, and what the player should know next."""
    game, bets = session.table.game, session.table.bets
    if game.won is not None:
        waiting = "Bets are still on the table: **Roll** on, for a come-out." if bets else ""
        if game.point is None:
            return "Natural!" if game.won else "Craps", waiting
        return "Point made!" if game.won else "Seven out", waiting
    # With bets down, each one says what it needs.
    if game.point is None:
        rule = "7 or 11 wins; 2, 3 or 12 loses; anything else is your point."
        return "Come-out roll", "" if bets else rule
    return f"Point is {game.point}", "" if bets else f"Roll {game.point} before a 7."


def _controls(session: Session, owner: int) -> list[Control]:
    primary, turn = ButtonStyle.primary, session.turn
    if session.finished:
        return [button("Again", "craps-again", owner, turn, style=primary)]
    controls = [
        button("Roll", "craps-roll", owner, turn, style=primary),
        button("Roll out", "craps-roll-out", owner, turn),
        button("Add bet", "craps-bet", owner, turn),
    ]
    if session.table.removable:
        controls.append(button("Take down", "craps-take-down", owner, turn))
    return controls + working_controls(session.table, "craps-working", owner, turn)


def table_screen(session: Session, owner: int, name: str, note: str = "") -> Screen:
    table, faces = session.table, session.table.game.dice.faces
    news, advice = _news(session)
    rolls = f" · Rolls: {', '.join(map(str, session.rolls[-20:]))}" if session.rolls else ""
    nth = f" · game {session.games}" if session.games > 1 else ""
    text = lines(
        f"## {session.call or 'Craps: ' + news.lower()}",
        f"-# {plain(name)}{nth}{rolls}",
        bets_text(session),
        advice,
        "" if session.balance is None else balance_line(session.net, session.balance),
        _NO_STAKE if session.lost_stake else note,
    )
    if not session.rolls:
        faces = (0, 0)
    dice = f"The dice show {faces[0]} and {faces[1]}. " if session.rolls else ""
    bets = ", ".join(bet_name(*each) for each in table.bets.items()).replace("**", "") or "none"
    picture = draw_table(faces, table.point, news, table.bets)
    upload = Upload("craps.png", picture, f"A craps table. {dice}{news}. Bets: {bets}.")
    return Screen(text, _controls(session, owner), [upload])


def tally_screen(tally: Tally) -> Screen:
    rows = [f"## {count(tally.games, 'game')} of craps", *tally_lines(tally)]
    if tally.games <= tally.KEPT:
        rows += [
            f"`{number:>2}.` {'✅ win' if won else '❌ loss'} in {count(rolls, 'roll')}"
            for number, (won, rolls) in enumerate(tally.first, 1)
        ]
    lengths = ", ".join(f"{rolls}: {games:,}" for rolls, games in sorted(tally.lengths.items()))
    alt = f"A bar chart of games by their number of rolls. {lengths}"
    return Screen(lines(*rows), uploads=[Upload("lengths.png", draw_lengths(tally.lengths), alt)])
