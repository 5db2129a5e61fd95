"""A craps table, and the statistics of many games, as messages."""

from discord import ButtonStyle

from bot.language import _, ngettext, say
from bot.render.craps import draw_lengths, draw_table
from bot.rules.casino.craps import Tally
from bot.rules.casino.craps_session import Session
from bot.rules.casino.odds import tally_lines
from bot.rules.message import captioned, message
from bot.services.casino.craps import Visit
from bot.ui.chips import balance_line, staked
from bot.ui.craps import bet_rows, meaning_line, working_controls
from bot.ui.overflow import whole_list
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import lines, plain

_NO_STAKE = message(
    "-# No stake this time: **Again** repeats only bets made before a game's first roll."
)


def _status(session: Session) -> tuple[str, str]:
    """Return a few words for the picture, and what the player should know next."""
    game, bets = session.table.game, session.table.bets
    if game.won is not None:
        waiting = _("Bets are still on the table: **Roll** again.") if bets else ""
        if game.point is None:
            return _("Natural!") if game.won else _("Craps"), waiting
        return _("Point made!") if game.won else _("Seven out"), waiting
    # With bets down, each one says what it needs.
    if game.point is None:
        rule = _("7 or 11 wins; 2, 3 or 12 loses; anything else is your point.")
        return _("Come-out roll"), "" if bets else rule
    return _("Point is {point}", point=game.point), "" if bets else _(
        "Roll {point} before a 7.", point=game.point
    )


def _controls(session: Session, owner: int, turn: int) -> list[Control]:
    primary = ButtonStyle.primary
    if session.finished:
        return [button(_("Again"), "craps-again", owner, turn, style=primary)]
    controls = [
        button(_("Roll"), "craps-roll", owner, turn, style=primary),
        button(_("Roll to the end"), "craps-roll-out", owner, turn),
        button(_("Add bet"), "craps-bet", owner, turn),
    ]
    if session.table.removable:
        controls.append(button(_("Remove bet"), "craps-take-down", owner, turn))
    return controls + working_controls(session.table, "craps-working", owner, turn)


def table_screen(visit: Visit, owner: int, name: str, note: str = "") -> Screen:
    session, news = visit.session, visit.news
    table, faces = session.table, session.table.game.dice.faces
    status, advice = _status(session)
    rolls = ", ".join(map(str, session.rolls))
    facts = (
        plain(name),
        _("game {number}", number=session.games) if session.games > 1 else "",
        rolls and _("Rolls: {rolls}", rolls=rolls),
    )
    head = lines(
        "## "
        + (
            say(news.call)
            or (say(captioned(_("Craps"), status)) if session.rolls else _("Craps: come-out roll"))
        ),
        "-# " + " · ".join(filter(None, facts)),
        meaning_line(table.game) if session.rolls else "",
    )
    foot = lines(
        advice,
        "" if news.balance is None else balance_line(news.balance, session.net),
        say(_NO_STAKE) if news.lost_stake else note,
    )
    bets = ", ".join(staked(bet.label, n) for bet, n in table.bets.items()).replace("**", "")
    alt = (
        _("A craps table."),
        _("The dice show {first} and {second}.", first=faces[0], second=faces[1])
        if session.rolls
        else "",
        f"{status}.",
        _("Bets: {bets}.", bets=bets) if bets else _("No bets on the table"),
    )
    picture = draw_table(faces if session.rolls else None, table.point, status, table.bets)
    upload = Upload("craps.png", picture, " ".join(filter(None, alt)))
    return whole_list(
        head, bet_rows(table, news), foot, _controls(session, owner, visit.turn), [upload]
    )


def tally_screen(tally: Tally) -> Screen:
    rows = [
        ngettext("## {n} game of craps", "## {n} games of craps", tally.games),
        *map(say, tally_lines(tally)),
    ]
    if tally.games <= tally.KEPT:
        rows += [
            f"`{number:>2}.` "
            + (
                ngettext("✅ win in {n} roll", "✅ win in {n} rolls", rolls)
                if won
                else ngettext("❌ loss in {n} roll", "❌ loss in {n} rolls", rolls)
            )
            for number, (won, rolls) in enumerate(tally.first, 1)
        ]
    lengths = ", ".join(f"{rolls}: {say(games)}" for rolls, games in sorted(tally.lengths.items()))
    alt = _("A bar chart of games by their number of rolls.") + f" {lengths}"
    return Screen(lines(*rows), uploads=[Upload("lengths.png", draw_lengths(tally.lengths), alt)])
