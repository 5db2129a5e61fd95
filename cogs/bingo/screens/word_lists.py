"""A word list as it was read, and the questions that a host may be asked about one."""

from collections.abc import Sequence

from bot.reading.word_lists import WordList
from bot.render.pieces import drawable
from bot.rules.bingo.layouts import CLASSIC, layout_for
from bot.rules.text import count, emoji_named, shorten
from bot.ui.screen import Screen, Upload, menu
from bot.ui.text import lines, phrase, plain, some_of


def card_note(phrases: int) -> str:
    """What to tell a host whose list is too short for the usual card."""
    layout = layout_for(None, phrases)
    if layout is CLASSIC:
        return ""
    return (
        f"{phrases} phrases fill a **{layout.name}** card; {CLASSIC.name} takes {CLASSIC.squares}."
    )


def preview(read: WordList, choose_card: bool = True) -> Screen:
    """What was read and what was dropped: some of each in the message, and all in a file."""
    dropped = [f"{phrase(text, 40)} ({reason})" for text, reason in read.dropped]
    undrawn = sum(not drawable(text) for text in read.phrases)
    text = lines(
        f"I read **{count(len(read.phrases), 'phrase')}**:",
        some_of([phrase(text) for text in read.phrases], 800, " · "),
        read.free and f"**Free space:** {phrase(read.free, 60)}",
        f"**Dropped {len(dropped)}:** {some_of(dropped, 450, ' · ')}"
        if dropped
        else "Nothing was dropped.",
        card_note(len(read.phrases)) if choose_card else "",
        f"I cannot draw all of {undrawn}, so cards will list those as text." if undrawn else "",
    )
    upload = Upload("as-read.txt", read.as_text().encode(), "The whole list, as it was read")
    return Screen(text, uploads=[upload])


def which_list(found: Sequence[WordList], menu_id: str) -> Screen:
    names = [words.name or f"List {number}" for number, words in enumerate(found, 1)]
    samples = [
        " · ".join(shorten(emoji_named(p), 30) for p in words.phrases[:3]) for words in found
    ]
    listed = [
        f"- **{plain(shorten(name, 40))}**, {count(len(words.phrases), 'phrase')}: {plain(sample)}"
        for name, words, sample in zip(names, found, samples, strict=True)
    ]
    text = f"That holds {len(found)} lists. Which do you mean? Nothing is used until you pick."
    picker = menu(menu_id, "Pick a list", zip(range(len(found)), names, samples, strict=True))
    return Screen(lines(text, some_of(listed, 1_700, "\n")), [picker])
