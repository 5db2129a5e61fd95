"""Show a PDF of paper cards, or one card against the calls."""

from discord import ButtonStyle

from bot.language import _, say
from bot.render.pieces import drawable
from bot.rules.bingo import paper
from bot.rules.bingo.moves.printing import chance
from bot.rules.bingo.players import Held
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import PaperCard
from bot.rules.message import message
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Screen, Upload, button
from bot.ui.text import lines, plain
from cogs.bingo.screens.card import named
from cogs.bingo.screens.check import against_the_calls, gaps
from cogs.bingo.screens.controls import reject_button
from cogs.bingo.screens.pictures import alt_text, picture

NO_POT = message("-# Paper cards do not play for the pot, so their wins do not stop the game.")


def printed_screen(round_: Round, numbers: tuple[int, ...], pdf: bytes) -> Screen:
    first, last = (paper.serial(round_.seed, round_.options, n) for n in (numbers[0], numbers[-1]))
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
        say(NO_POT) if round_.options.buyin else "",
    )
    return Screen(text, uploads=[Upload(f"bingo-{first}.pdf", pdf, _("Bingo cards to print"))])


async def paper_screen(emoji: EmojiPictures, round_: Round, number: int, now: float) -> Screen:
    serial = paper.serial(round_.seed, round_.options, number)
    card = paper.card(round_.seed, round_.options, number)
    held = Held(0, card, 0 if round_.options.on_honour else -1)
    win, wins = chance(round_, now, number), round_.wins.of(PaperCard(number))
    standing, covered = round_.judge.standing(held), round_.judge.covered(held)
    pattern = round_.options.stages[win.stage] if win else round_.pattern
    if round_.options.on_honour:
        verdict = _("Nobody calls in this game, so look at the marks on the paper.")
    elif win:
        verdict = _("✅ It has **{pattern}**.", pattern=named(pattern))
    else:
        verdict = (
            _("It needs {cells}.", cells=gaps(round_, held, standing)) if standing.missing else ""
        )
    entered = [
        _("🏆 Entered for **{name}**", name=plain(each.who.name))
        for each in wins[-1:]
        if isinstance(each.who, PaperCard)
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
    controls = [enter] if win else []
    controls += [reject_button(round_, latest) for latest in wins[-1:]]
    return Screen(text, controls, [Upload("card.png", drawn, alt_text(round_, card, covered))])
