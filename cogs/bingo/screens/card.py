"""A player's card."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from discord import ButtonStyle

from bot.rules.bingo.layouts import Layout
from bot.rules.bingo.options import Daub
from bot.rules.bingo.patterns import cells_of
from bot.rules.bingo.round import Round
from bot.services.bingo.cards import CardView
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Control, Screen, Upload, button, custom_id, toggle
from bot.ui.text import lines, ordinal, phrase, plain
from cogs.bingo.screens.pictures import alt_text, picture, written_out

_EARLIER, _BRIEF = 3, 30
_HOW = {Daub.AUTO: "I daub for you.", Daub.MANUAL: "Tap to daub.", Daub.STRICT: "Only daubs count."}


class Following(NamedTuple):
    """How closely a card's message will follow the game. It must not look livelier than it is."""

    live: bool = True
    until: float = 0  # when a private card will stop, unless it is tapped
    asleep: bool = False  # it has


def label(round_: Round, ball: int, room: int = 300) -> str:
    name = round_.options.label(ball)
    return phrase(name, room) if round_.options.phrases else name


def claim_label(layout: Layout) -> str:
    return "BINGO!" if layout.free is None else "★"


def earlier_calls(round_: Round, position: int) -> str:
    """The few calls before this one, newest first. Nothing in a game without history."""
    balls = round_.called[: position - 1][-_EARLIER:] if round_.options.history else []
    return " · ".join(label(round_, ball, _BRIEF) for ball in reversed(balls))


def grid(layout: Layout, face: Callable[[int], Control], extra: Control) -> list[Control]:
    """A button for each cell. The `extra` one takes the free cell, or else a row of its own."""
    buttons = [extra if cell == layout.free else face(cell) for cell in range(layout.cells)]
    return [*buttons, extra] if layout.free is None else buttons


def _calls(round_: Round, live: bool) -> str:
    if round_.options.on_honour:
        return (
            "Nobody calls: tap what you see." if round_.started else "The host will start the game."
        )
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
        if not round_.started and round_.options.on_honour:
            return "⚠️ The game has not started yet."
        tapped = view.held.card.cells[view.too_soon]
        # Without history, a ball's full name would read like a call.
        name = label(round_, tapped) if round_.options.phrases else f"{tapped:02}"
        return f"⚠️ {name} has not been called yet."
    if round_.over:
        lost = round_.ending and round_.ending.lost_channel
        return "This game is over" + (": I can no longer post in its channel." if lost else ".")
    if round_.playing_for_places and (place := round_.places.get(view.key.user_id)):
        return f"🏁 You finished {ordinal(place)}."
    if round_.claims_open:
        return f"📣 Claims are open! Got it? Press {claim}"
    if round_.options.history:
        covered = view.covered
        if not pattern.missing(covered):
            undaubed = pattern.missing(round_.counted(view.held))
            return f"🎉 This card has it! {'Daub, then' if undaubed else 'Press'} {claim}"
        if needed := [view.held.card.cells[cell] for cell in cells_of(pattern.needed(covered))]:
            any_of = " or ".join(label(round_, number, _BRIEF) for number in needed[:4])
            return f"🔥 One away! You need {any_of}."
    return f"Playing for **{plain(pattern.name)}**."


def card_text(view: CardView, following: Following) -> str:
    """Always four short lines, so that the buttons do not move under a thumb."""
    round_, options = view.round, view.round.options
    title = f"Card {view.key.slot + 1} of {options.cards}" if options.cards > 1 else "Your card"
    place = f"{plain(round_.guild_name)} · <#{round_.channel_id}>"
    if following.until and not round_.over:
        place = f"follows until <t:{int(following.until)}:t>"
    claim = claim_label(options.layout)
    where = "" if options.layout.free is None else "The centre "
    hint = f"{_HOW[options.daub]} {where}{claim} claims bingo."
    if round_.over:
        lost = round_.ending and round_.ending.lost_channel
        hint = "Any chips left in the pot went back." if lost else "The result is in the channel."
    elif following.asleep:
        asleep = "💤 No longer following the game.\nTap any button to wake it."
        return f"**{title}**\n{asleep}\n-# {hint}"
    return f"**{title}** · {place}\n{_calls(round_, following.live)}\n{news(view)}\n-# {hint}"


def card_buttons(view: CardView, following: Following) -> list[Control]:
    round_, card, marks = view.round, view.held.card, view.marks
    layout, wake = card.layout, "wake-" * following.asleep
    daub = custom_id(f"{wake}daub", round_.id, view.key.slot)

    def face(cell: int) -> Control:
        text = layout.cell_name(cell) if round_.options.phrases else f"{card.cells[cell]:02}"
        return toggle(text, f"{daub}:{cell}", marks >> cell & 1)

    claim = (round_.id, view.key.slot) if following.asleep else (round_.id,)
    return grid(
        layout, face, button(claim_label(layout), f"{wake}claim", *claim, style=ButtonStyle.primary)
    )


async def card_screen(
    emoji: EmojiPictures, view: CardView, following: Following, note: str = ""
) -> Screen:
    round_, card, marks = view.round, view.held.card, view.marks
    drawn = await picture(emoji, round_, card, marks, round_.pattern)
    alt = f"Bingo card, playing for {round_.pattern.name}. {alt_text(round_, card, marks)}"
    return Screen(
        lines(note, card_text(view, following)),
        card_buttons(view, following),
        [Upload("card.png", drawn, alt)],
        appendix=written_out(round_, card),
        row_length=card.layout.columns,
    )
