"""A player's card."""

from collections.abc import Callable
from functools import lru_cache

from discord import ButtonStyle, Interaction

from bot.render.card import draw_card
from bot.render.paint import drawable
from bot.render.word_card import draw_word_card
from bot.rules.bingo.card import Card
from bot.rules.bingo.layouts import Layout
from bot.rules.bingo.options import Daub
from bot.rules.bingo.patterns import cells_of
from bot.rules.bingo.round import Round
from bot.services.bingo.cards import CardView
from bot.ui.drawing import off_loop
from bot.ui.screen import Control, Screen, Upload, button, custom_id, patiently, toggle
from bot.ui.text import lines, plain

_EARLIER = 3
_HOW = {Daub.AUTO: "I daub for you.", Daub.MANUAL: "Tap to daub.", Daub.STRICT: "Only daubs count."}


def label(round_: Round, ball: int) -> str:
    name = round_.options.label(ball)
    return plain(name) if round_.options.phrases else name


def claim_label(layout: Layout) -> str:
    return "BINGO!" if layout.free is None else "★"


def earlier_calls(round_: Round, position: int) -> str:
    """The few calls before this one, newest first. Nothing in a game without history."""
    balls = round_.called[: position - 1][-_EARLIER:] if round_.options.history else []
    return " · ".join(label(round_, ball) for ball in reversed(balls))


def grid(layout: Layout, face: Callable[[int], Control], extra: Control) -> list[Control]:
    """A button for each cell. The `extra` one takes the free cell, or else a row of its own."""
    buttons = [extra if cell == layout.free else face(cell) for cell in range(layout.cells)]
    return [*buttons, extra] if layout.free is None else buttons


def alt_text(round_: Round, card: Card, marks: int) -> str:
    layout, phrases = card.layout, round_.options.phrases
    rows: list[list[str]] = [[] for _ in range(layout.rows)]
    for cell, number in enumerate(card.cells):
        if cell == layout.free:
            text = "free"
        else:
            text = (
                f"{layout.cell_name(cell)} {phrases[number - 1][:24]}" if phrases else str(number)
            )
            text += " daubed" if marks >> cell & 1 else ""
        rows[cell // layout.columns].append(text)
    return " ".join(f"Row {number}: {', '.join(row)}." for number, row in enumerate(rows, 1))


def undrawn(round_: Round, card: Card) -> str:
    """The cells whose phrases the font cannot draw, written out."""
    if not round_.options.phrases:
        return ""
    cells = [
        (c, n) for c, n in enumerate(card.cells) if n and not drawable(round_.options.label(n))
    ]
    return "\n".join(
        f"**{card.layout.cell_name(cell)}** {label(round_, number)}" for cell, number in cells
    )


def _calls(round_: Round, live: bool) -> str:
    pause = "⏸️ Paused · " if round_.paused else ""
    if not round_.called:
        return f"{pause}Calls come in the channel, and **My card** there follows them."
    latest = f"**{label(round_, round_.called[-1])}**"
    if not live and not round_.over:
        return f"{pause}As of {latest}. For the calls since, see the channel or **My card**."
    earlier = earlier_calls(round_, len(round_.called))
    return f"{pause}Latest: {latest}" + (f" · {earlier}" if earlier else "")


@lru_cache(maxsize=1)  # a tap asks twice
def news(view: CardView) -> str:
    round_, pattern = view.round, view.round.pattern
    claim = claim_label(round_.options.layout)
    if view.too_soon is not None:
        tapped = view.held.card.cells[view.too_soon]
        # Without history, a ball's full name would read like a call.
        name = label(round_, tapped) if round_.options.phrases else f"{tapped:02}"
        return f"⚠️ {name} has not been called yet."
    if round_.over:
        lost = round_.ending and round_.ending.lost_channel
        return "This game is over" + (": I can no longer post in its channel." if lost else ".")
    if round_.claims_open:
        return f"📣 Claims are open! Got it? Press {claim}"
    if round_.options.history:
        covered = view.covered
        if not pattern.missing(covered):
            undaubed = pattern.missing(round_.counted(view.held))
            return f"🎉 This card has it! {'Daub, then' if undaubed else 'Press'} {claim}"
        if needed := [view.held.card.cells[cell] for cell in cells_of(pattern.needed(covered))]:
            return f"🔥 One away! You need {' or '.join(label(round_, n) for n in needed[:4])}."
    return f"Playing for **{plain(pattern.name)}**."


def card_text(view: CardView, live: bool) -> str:
    """Always four short lines, so that the buttons do not move under a thumb.

    A card that is not `live` will not be edited at every call, and must not look as if it were.
    """
    round_, options = view.round, view.round.options
    title = f"Card {view.key.slot + 1} of {options.cards}" if options.cards > 1 else "Your card"
    claim = claim_label(options.layout)
    where = "" if options.layout.free is None else "The centre "
    hint = f"{_HOW[options.daub]} {where}{claim} claims bingo."
    if round_.over:
        lost = round_.ending and round_.ending.lost_channel
        hint = "Any chips left in the pot went back." if lost else "The result is in the channel."
    return (
        f"**{title}** · {plain(round_.guild_name)} · <#{round_.channel_id}>\n"
        f"{_calls(round_, live)}\n{news(view)}\n"
        f"-# {hint}"
    )


async def card_screen(view: CardView, live: bool = True, note: str = "") -> Screen:
    round_, card, marks = view.round, view.held.card, view.marks
    layout, phrases = card.layout, round_.options.phrases
    daub = custom_id("daub", round_.id, view.key.slot)

    def face(cell: int) -> Control:
        text = layout.cell_name(cell) if phrases else f"{card.cells[cell]:02}"
        return toggle(text, f"{daub}:{cell}", marks >> cell & 1)

    claim = button(claim_label(layout), "claim", round_.id, style=ButtonStyle.primary)
    if phrases:
        picture = await off_loop(draw_word_card, card, marks, round_.pattern, phrases)
    else:
        picture = draw_card(card, marks, round_.pattern)
    alt = f"Bingo card, playing for {round_.pattern.name}. {alt_text(round_, card, marks)}"
    missing = undrawn(round_, card)
    return Screen(
        lines(note, card_text(view, live)),
        grid(layout, face, claim),
        [Upload("card.png", picture, alt)],
        appendix=f"The picture cannot show these cells:\n{missing}" if missing else "",
        row_length=layout.columns,
    )


async def card_in_time(
    interaction: Interaction, view: CardView, live: bool, *, new: bool
) -> Screen:
    """The card, to answer with. Word cards queue to be drawn, so the answer may be deferred."""
    screen = card_screen(view, live)
    return await (patiently(interaction, screen, new=new) if view.round.options.phrases else screen)
