"""A word list as it was read, and the questions that a host may be asked about one."""

from collections.abc import Sequence

from bot.language import _, ngettext, say
from bot.reading.word_lists import WordList
from bot.render.pieces import drawable
from bot.rules.bingo.layouts import CLASSIC, layout_for
from bot.rules.message import term
from bot.rules.text import emoji_named, shorten
from bot.ui.screen import Screen, Upload, menu
from bot.ui.text import lines, phrase, plain, some_of


def card_note(phrases: int) -> str:
    """What to tell a host whose list is too short for the usual card."""
    layout = layout_for(None, phrases)
    if layout is CLASSIC:
        return ""
    return _(
        "{phrases} phrases fill a **{layout}** card; {usual} takes {squares}.",
        phrases=phrases,
        layout=layout.name,
        usual=CLASSIC.name,
        squares=CLASSIC.squares,
    )


def preview(read: WordList, choose_card: bool = True) -> Screen:
    """What was read and what was dropped: some of each in the message, and all in a file."""
    dropped = [
        f"{phrase(text, 40)} ({say(term('dropped', reason))})" for text, reason in read.dropped
    ]
    undrawn = sum(not drawable(text) for text in read.phrases)
    text = lines(
        ngettext("I read **{n} phrase**:", "I read **{n} phrases**:", len(read.phrases)),
        some_of([phrase(text) for text in read.phrases], 800, " · "),
        read.free and _("**Free space:** {free}", free=phrase(read.free, 60)),
        _(
            "**Dropped {number}:** {phrases}",
            number=len(dropped),
            phrases=some_of(dropped, 450, " · "),
        )
        if dropped
        else _("Nothing was dropped."),
        card_note(len(read.phrases)) if choose_card else "",
        _("I cannot draw all of {undrawn}, so cards will list those as text.", undrawn=undrawn)
        if undrawn
        else "",
    )
    upload = Upload("as-read.txt", read.as_text().encode(), _("The whole list, as it was read"))
    return Screen(text, uploads=[upload])


def which_list(found: Sequence[WordList], menu_id: str) -> Screen:
    names = [
        say(words.title) or _("List {number}", number=number)
        for number, words in enumerate(found, 1)
    ]
    samples = [
        " · ".join(shorten(emoji_named(p), 30) for p in words.phrases[:3]) for words in found
    ]
    listed = [
        f"- **{plain(shorten(name, 40))}**, "
        + ngettext("{n} phrase", "{n} phrases", len(words.phrases))
        + f": {plain(sample)}"
        for name, words, sample in zip(names, found, samples, strict=True)
    ]
    text = _(
        "That holds {number} lists. Which do you mean? Nothing is used until you pick.",
        number=len(found),
    )
    picker = menu(menu_id, _("Pick a list"), zip(range(len(found)), names, samples, strict=True))
    return Screen(lines(text, some_of(listed, 1_700, "\n")), [picker])
