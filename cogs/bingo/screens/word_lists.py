"""These screens show a word list as it was read, and ask the host about it."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.language import _, ngettext, say
from bot.reading.word_lists import WordList, as_file
from bot.render.pieces import drawable
from bot.rules.bingo.layouts import CLASSIC, layout_for
from bot.rules.bingo.options import Caller
from bot.rules.message import captioned, term
from bot.rules.text import emoji_named, quote, shorten
from bot.services import saved
from bot.services.corrections import PUT_BACK, REMOVE, Preview, tag
from bot.ui.screen import MENU_LENGTH, Control, Screen, Upload, button, custom_id, menu
from bot.ui.text import lines, phrase, plain, some_of

TURN, _MORE = "page", "more"


def card_note(phrases: int) -> str:
    """Return what to tell a host whose list is too short for the usual card."""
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


def _buttons(shown: Preview) -> list[Control]:
    if shown.opened:
        return [button(_("Cancel this game"), "end", shown.round_id, style=ButtonStyle.danger)]
    if shown.round_id:
        return []
    name = saved.tag(shown.name)
    return [
        button(_("Open: the bot calls"), "open-words", Caller.BOT, name, style=ButtonStyle.primary),
        button(_("Open: I call"), "open-words", Caller.HOST, name),
        button(_("Open: the crowd calls"), "open-words", Caller.CROWD, name),
        button(_("Open: nobody calls"), "open-words", Caller.PLAYERS, name),
    ]


def _controls(shown: Preview, page: int, dropped_page: int) -> list[Control]:
    """Make the buttons, and the menus that correct the list. A menu holds one page."""
    action = "open-correct" if shown.round_id else "words-correct"
    phrases, missing = shown.words.phrases, list(shown.words.missing().items())
    pages = [phrases[n : n + MENU_LENGTH] for n in range(0, len(phrases), MENU_LENGTH)]
    page = min(page, len(pages) - 1)
    if dropped_page * MENU_LENGTH >= len(missing):
        dropped_page = 0

    def picker(verb: str, prompt: str, options: list[tuple[object, str, str]]) -> Control:
        return menu(custom_id(action, shown.id, verb, page, dropped_page), prompt, options)

    controls = _buttons(shown)
    if len(missing) > MENU_LENGTH:
        controls.append(
            button(_("More to put back"), action, shown.id, _MORE, page, dropped_page + 1)
        )
    if offered := missing[dropped_page * MENU_LENGTH :][:MENU_LENGTH]:
        controls.append(
            picker(
                PUT_BACK,
                _("Put back…"),
                [
                    (tag(text), emoji_named(text), say(term("dropped", why)))
                    for text, why in offered
                ],
            )
        )
    controls.append(
        picker(
            REMOVE,
            _("Remove a phrase…"),
            [(tag(each), emoji_named(each), "") for each in pages[page]],
        )
    )
    if len(pages) > 1:
        names = [
            _(
                "Phrases {first} to {last}",
                first=n * MENU_LENGTH + 1,
                last=n * MENU_LENGTH + len(each),
            )
            for n, each in enumerate(pages)
        ]
        controls.append(
            picker(
                TURN,
                names[page],
                [(n, names[n], emoji_named(" · ".join(each))) for n, each in enumerate(pages)],
            )
        )
    return controls


def preview(shown: Preview, page: int = 0, dropped_page: int = 0) -> Screen:
    """Show some of what was read and dropped, with all of it in a file."""
    read = shown.words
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
        "" if shown.layout_given else card_note(len(read.phrases)),
        _("I cannot draw all of {undrawn}, so cards will list those as text.", undrawn=undrawn)
        if undrawn
        else "",
        shown.name
        and _(
            "Saved as {name}. Play it now, or later with `/hall open list:`.",
            name=quote(shown.name),
        ),
    )
    upload = Upload("as-read.txt", as_file(read), _("The whole list, as it was read"))
    return Screen(text, _controls(shown, page, dropped_page), [upload])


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
        + say(captioned(ngettext("{n} phrase", "{n} phrases", len(words.phrases)), plain(sample)))
        for name, words, sample in zip(names, found, samples, strict=True)
    ]
    text = _(
        "That holds {number} lists. Which do you mean? Nothing is used until you pick.",
        number=len(found),
    )
    picker = menu(menu_id, _("Pick a list"), zip(range(len(found)), names, samples, strict=True))
    return Screen(lines(text, some_of(listed, 1_700, "\n")), [picker])
