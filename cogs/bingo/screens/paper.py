"""Paper cards: the PDF, one card against the calls, and a win that is only for show."""

from discord import ButtonStyle

from bot.language import _, say
from bot.render.pieces import drawable
from bot.rules.bingo import paper
from bot.rules.bingo.events import PaperShown, Printed
from bot.rules.bingo.players import Held, Player
from bot.rules.bingo.round import Round
from bot.rules.message import message
from bot.services.bingo.results import paper_winner
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Screen, Upload, button
from bot.ui.text import lines, plain
from cogs.bingo.screens.card import named
from cogs.bingo.screens.check import against_the_calls, gaps
from cogs.bingo.screens.controls import quiet_controls
from cogs.bingo.screens.pictures import alt_text, picture

_NO_POT = message("-# Paper cards do not play for the pot, so their wins do not stop the game.")


def printed_screen(round_: Round, run: Printed, pdf: bytes) -> Screen:
    first, last = (paper.serial(round_.seed, round_.options, n) for n in (run.first, run.last))
    undrawn = not all(map(drawable, round_.options.phrases))
    text = lines(
        _(
            "Here are cards `{first}` to `{last}`, for this round only. They fit A4 and Letter.",
            first=first,
            last=last,
        ),
        _(
            "When someone calls bingo on paper, type `/hall check serial: {serial}` with their "
            "card's serial.",
            serial=first,
        ),
        _("⚠️ I cannot draw all of this list, so some cells have a gap.") if undrawn else "",
        _("⚠️ Calls have been made already, so these start with some marks, and may even have won.")
        if round_.called
        else "",
        say(_NO_POT) if round_.options.buyin else "",
    )
    return Screen(text, uploads=[Upload(f"bingo-{first}.pdf", pdf, _("Bingo cards to print"))])


async def paper_screen(emoji: EmojiPictures, round_: Round, number: int, now: float) -> Screen:
    serial = paper.serial(round_.seed, round_.options, number)
    card = paper.card(round_.seed, round_.options, number)
    held = Held(0, card, 0 if round_.options.on_honour else -1)
    win = round_.paper_claim(now, number)
    standing, covered = round_.standing(Player(0, serial, (held,))), round_.covered(held)
    pattern = round_.pattern_of(win.stage) if win else round_.pattern
    if round_.options.on_honour:
        verdict = _("Nobody calls in this game, so look at the marks on the paper.")
    elif win:
        verdict = _("✅ It has **{pattern}**.", pattern=named(pattern))
    else:
        verdict = (
            _("It needs {cells}.", cells=gaps(round_, held, standing)) if standing.missing else ""
        )
    entered = [
        _("🏆 Entered for **{name}**", name=plain(each.name))
        for each in round_.paper_wins
        if each.number == number
    ]
    late = not (verdict or entered)
    text = lines(
        against_the_calls(round_, serial),
        verdict,
        *entered,
        _("It was completed too late to win.") if late else "",
    )
    drawn = await picture(emoji, round_, card, covered, pattern, pattern.completed(covered), serial)
    enter = button(_("Enter the win"), "paper-win", round_.id, number, style=ButtonStyle.success)
    return Screen(
        text, [enter] * bool(win), [Upload("card.png", drawn, alt_text(round_, card, covered))]
    )


async def shown_screen(emoji: EmojiPictures, round_: Round, shown: PaperShown) -> Screen:
    win = next(
        (w for w in round_.paper_wins if (w.stage, w.number) == (shown.stage, shown.number)), None
    )
    if win is None:
        return Screen(_("A claim was made, and no longer stands."), quiet_controls(round_))
    winner = paper_winner(round_, win)
    pattern, card, covered = round_.pattern_of(win.stage), winner.card, winner.covered
    text = lines(
        _(
            "📝 **{name}** has **{pattern}** on paper.",
            name=plain(win.name),
            pattern=named(pattern),
        ),
        say(_NO_POT) if round_.options.buyin else "",
    )
    drawn = await picture(
        emoji, round_, card, covered, pattern, pattern.completed(covered), win.name
    )
    return Screen(text, uploads=[Upload("winner.png", drawn, alt_text(round_, card, covered))])
