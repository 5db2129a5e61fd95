"""A player's card."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.render.card import draw_card
from bot.render.paint import drawable
from bot.rules.bingo.card import Card
from bot.rules.bingo.layouts import Layout
from bot.rules.bingo.options import Daub
from bot.rules.bingo.patterns import cells_of
from bot.rules.bingo.round import Round
from bot.services.bingo.cards import CardView
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import plain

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


def grid(
    layout: Layout, face: Callable[[int, int], Control], extra: Callable[[int], Control]
) -> list[Control]:
    """A button for each cell, given its row. The `extra` takes the free cell, or a row below."""
    places = ((cell, cell // layout.columns) for cell in range(layout.cells))
    buttons = [extra(row) if cell == layout.free else face(cell, row) for cell, row in places]
    return [*buttons, extra(layout.rows)] if layout.free is None else buttons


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


def _calls(round_: Round) -> str:
    if not round_.called:
        return "No calls yet." if round_.started else "Waiting for the host to start."
    earlier = earlier_calls(round_, len(round_.called))
    return f"Latest: **{label(round_, round_.called[-1])}**" + (f" · {earlier}" if earlier else "")


def _news(view: CardView) -> str:
    round_, pattern = view.round, view.round.pattern
    claim = claim_label(round_.options.layout)
    if view.too_soon is not None:
        tapped = view.held.card.cells[view.too_soon]
        # Without history, a ball's full name would read like a call.
        name = label(round_, tapped) if round_.options.phrases else f"{tapped:02}"
        return f"⚠️ {name} has not been called yet."
    if round_.over:
        return "This game is over."
    if round_.claims_open:
        return f"📣 Claims are open! Got it? Press {claim}"
    if round_.options.history:
        covered = round_.covered(view.held.card)
        if not pattern.missing(covered):
            undaubed = pattern.missing(round_.counted(view.held))
            return f"🎉 This card has it! {'Daub, then' if undaubed else 'Press'} {claim}"
        if needed := [view.held.card.cells[cell] for cell in cells_of(pattern.needed(covered))]:
            return f"🔥 One away! You need {' or '.join(label(round_, n) for n in needed[:4])}."
    return f"Playing for **{plain(pattern.name)}**."


def card_text(view: CardView) -> str:
    """Always four short lines, so that the buttons do not move under a thumb."""
    round_, options = view.round, view.round.options
    title = f"Card {view.key.slot + 1} of {options.cards}" if options.cards > 1 else "Your card"
    claim = claim_label(options.layout)
    where = "" if options.layout.free is None else "The centre "
    hint = f"{_HOW[options.daub]} {where}{claim} claims bingo."
    return (
        f"**{title}** · {plain(round_.guild_name)} · <#{round_.channel_id}>\n"
        f"{'⏸️ Paused · ' if round_.paused else ''}{_calls(round_)}\n{_news(view)}\n"
        f"-# {'The result is in the channel.' if round_.over else hint}"
    )


def card_screen(view: CardView, note: str = "") -> Screen:
    round_, card, marks = view.round, view.held.card, view.marks
    layout, phrases = card.layout, round_.options.phrases

    def face(cell: int, row: int) -> Control:
        text = layout.cell_name(cell) if phrases else f"{card.cells[cell]:02}"
        style = ButtonStyle.success if marks >> cell & 1 else ButtonStyle.secondary
        return button(text, "daub", round_.id, view.key.slot, cell, style=style, row=row)

    def claim(row: int) -> Control:
        return button(claim_label(layout), "claim", round_.id, style=ButtonStyle.primary, row=row)

    picture = draw_card(card, marks, round_.pattern, phrases)
    alt = f"Bingo card, playing for {round_.pattern.name}. {alt_text(round_, card, marks)}"
    missing = undrawn(round_, card)
    return Screen(
        f"{note}\n{card_text(view)}" if note else card_text(view),
        grid(layout, face, claim),
        [Upload("card.png", picture, alt)],
        appendix=f"The picture cannot show these cells:\n{missing}" if missing else "",
    )
