"""A card's picture, and the same in words."""

import textwrap

from bot.language import _, say
from bot.render.card import draw_card
from bot.render.pieces import drawable
from bot.render.word_card import draw_word_card
from bot.rules.bingo.card import Card
from bot.rules.bingo.patterns import Pattern, cells_of
from bot.rules.bingo.round import Round
from bot.rules.message import captioned
from bot.rules.text import emoji_named, shorten
from bot.ui.drawing import off_loop
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import ALT_TEXT
from bot.ui.text import phrase, some_of

_INTRODUCTION = 70  # the room that alt text keeps for what comes before the rows
_APPENDIX = 3_700  # which leaves room for the card's status


async def picture(
    emoji: EmojiPictures,
    round_: Round,
    card: Card,
    marks: int,
    pattern: Pattern,
    lit: int = 0,
    name: str = "",
) -> bytes:
    options = round_.options
    if not options.phrases:
        return (
            await off_loop(draw_card, card, marks, pattern, lit, name)
            if name
            else draw_card(card, marks, pattern, lit)
        )
    custom = await emoji.of(_phrases(round_, card))
    return await off_loop(
        draw_word_card, card, marks, pattern, options.phrases, lit, options.free, custom, name
    )


def _phrases(round_: Round, card: Card) -> list[str]:
    return [
        round_.options.label(number) if number else round_.options.free for number in card.cells
    ]


def _row(number: int, cells: str) -> str:
    return _("Row {number}: {cells}.", number=number, cells=cells)


def _longest_in_alt_text(texts: list[str]) -> int:
    """Return the length to which long phrases must be cut for all to fit in alt text."""
    room = ALT_TEXT - _INTRODUCTION - len(texts) * len("B1 , B1 ") - 5 * len(_row(1, ""))
    for done, length in enumerate(sorted(map(len, texts))):
        if length > (share := room // (len(texts) - done)):
            return share
        room -= length
    return ALT_TEXT


def alt_text(round_: Round, card: Card, marks: int) -> str:
    layout, own = card.layout, round_.options.free
    if round_.options.phrases:
        texts = [emoji_named(text) for text in _phrases(round_, card)]
        most = _longest_in_alt_text(texts)
        texts = [_cut(text, most) if len(text) > most else text for text in texts]
        faces = [f"{layout.cell_name(cell)} {text}" for cell, text in enumerate(texts)]
    else:
        faces = [*map(str, card.cells)]
    if layout.free is not None:
        faces[layout.free] = say(captioned(_("free"), texts[layout.free])) if own else _("free")

    def in_rows(cells: list[str]) -> str:
        rows = (cells[n : n + layout.columns] for n in range(0, layout.cells, layout.columns))
        return " ".join([_row(number, ", ".join(row)) for number, row in enumerate(rows, 1)])

    marks &= ~layout.free_mask
    daubed = _("daubed")
    text = in_rows([f"{face} {daubed}" if marks >> n & 1 else face for n, face in enumerate(faces)])
    if len(text) <= ALT_TEXT - _INTRODUCTION:
        return text
    cells = " ".join(map(layout.cell_name, cells_of(marks)))
    return _("Daubed: {cells}.", cells=cells) + f" {in_rows(faces)}"


def _cut(text: str, most: int) -> str:
    by_words = textwrap.shorten(text, most, placeholder="…")
    return by_words if len(by_words) > most // 2 else shorten(text, most)


def written_out(round_: Round, card: Card) -> str:
    """Write out the phrases that do not fit whole in the picture or its alt text."""
    if not round_.options.phrases:
        return ""
    texts = _phrases(round_, card)
    most = _longest_in_alt_text([emoji_named(text) for text in texts])
    lines = [
        f"**{card.layout.cell_name(cell)}** {phrase(text)}"
        for cell, text in enumerate(texts)
        if len(emoji_named(text)) > most or not drawable(text)
    ]
    return some_of(lines, _APPENDIX, "\n")
