"""A player's card, as a message."""

from collections.abc import Callable

from discord import ButtonStyle

from bot.render.card import draw_card
from bot.render.paint import drawable
from bot.rules.card import CENTRE, Card, cell_name
from bot.rules.patterns import cells_of
from bot.services.hall.cards import CardView
from bot.services.hall.round import Round, State
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import plain

STAR = "★"
_EARLIER = 3


def label(round_: Round, ball: int) -> str:
    return plain(round_.label(ball))


def earlier_calls(round_: Round, position: int) -> str:
    """The few calls before this one, newest first. Nothing in a game without history."""
    balls = round_.called[: position - 1][-_EARLIER:] if round_.options.history else []
    return " · ".join(label(round_, ball) for ball in reversed(balls))


def grid(face: Callable[[int], Control], centre: Control) -> list[Control]:
    return [centre if cell == CENTRE else face(cell) for cell in range(25)]


def alt_text(round_: Round, card: Card, marks: int) -> str:
    def say(cell: int) -> str:
        number = card.cells[cell]
        if not number:
            return "free"
        text = (
            f"{cell_name(cell)} {round_.label(number)[:24]}" if round_.options.phrases else number
        )
        return f"{text} daubed" if marks >> cell & 1 else str(text)

    rows = (", ".join(say(row * 5 + column) for column in range(5)) for row in range(5))
    return " ".join(f"Row {number}: {row}." for number, row in enumerate(rows, 1))


def undrawn(round_: Round, card: Card) -> str:
    """The cells whose phrases the font cannot draw, written out."""
    if not round_.options.phrases:
        return ""
    cells = [(c, n) for c, n in enumerate(card.cells) if n and not drawable(round_.label(n))]
    return "\n".join(f"**{cell_name(cell)}** {label(round_, number)}" for cell, number in cells)


def _calls(round_: Round) -> str:
    if not round_.called:
        return "Waiting for the host to start." if round_.state is State.LOBBY else "No calls yet."
    earlier = earlier_calls(round_, len(round_.called))
    return f"Latest: **{label(round_, round_.called[-1])}**" + (f" · {earlier}" if earlier else "")


def _news(view: CardView) -> str:
    round_, pattern = view.round, view.round.pattern
    if view.too_soon is not None:
        tapped = view.card.cells[view.too_soon]
        # Without history, a ball's full name would read like a call.
        name = label(round_, tapped) if round_.options.phrases else f"{tapped:02}"
        return f"⚠️ {name} has not been called yet."
    if round_.over:
        return "This game is over."
    if round_.state is State.CLAIMING:
        return f"📣 Claims are open! Got it? Press {STAR}"
    if round_.options.history:
        covered = round_.covered(view.card)
        if not pattern.missing(covered):
            undaubed = pattern.missing(round_.counted(view.card, view.daubs))
            return f"🎉 This card has it! {'Daub, then' if undaubed else 'Press'} {STAR}"
        if needed := [view.card.cells[cell] for cell in cells_of(pattern.needed(covered))]:
            return f"🔥 One away! You need {' or '.join(label(round_, n) for n in needed[:4])}."
    return f"{'Paused. ' if round_.paused else ''}Playing for **{plain(pattern.name)}**."


def card_text(view: CardView) -> str:
    """Always four short lines, so that the buttons do not move under a thumb."""
    round_, options = view.round, view.round.options
    title = f"Card {view.key.slot + 1} of {options.cards}" if options.cards > 1 else "Your card"
    how = {"auto": "I daub for you.", "manual": "Tap to daub.", "strict": "Only daubs count."}
    hint = f"{how[options.daub]} The centre {STAR} claims bingo."
    return (
        f"**{title}** · {plain(round_.guild_name)} · <#{round_.channel_id}>\n"
        f"{_calls(round_)}\n{_news(view)}\n"
        f"-# {'The result is in the channel.' if round_.over else hint}"
    )


def card_screen(view: CardView, note: str = "") -> Screen:
    round_, marks = view.round, view.marks
    phrases = round_.options.phrases

    def face(cell: int) -> Control:
        text = cell_name(cell) if phrases else f"{view.card.cells[cell]:02}"
        style = ButtonStyle.success if marks >> cell & 1 else ButtonStyle.secondary
        return button(text, "daub", round_.id, view.key.slot, cell, style=style)

    picture = draw_card(view.card, marks, round_.pattern, phrases)
    alt = f"Bingo card, playing for {round_.pattern.name}. {alt_text(round_, view.card, marks)}"
    missing = undrawn(round_, view.card)
    return Screen(
        f"{note}\n{card_text(view)}" if note else card_text(view),
        grid(face, button(STAR, "claim", round_.id, style=ButtonStyle.primary)),
        [Upload("card.png", picture, alt)],
        appendix=f"The picture cannot show these cells:\n{missing}" if missing else "",
    )
