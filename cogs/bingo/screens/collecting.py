"""A collection's post, and the host's private view of it."""

import discord
from discord import ButtonStyle

from bot.language import _, ngettext
from bot.rules.text import emoji_named, quote
from bot.services.collecting import MOST_EACH, Collected, Receipt, Square
from bot.ui.screen import MENU_LENGTH, Control, Screen, button, custom_id, menu
from bot.ui.text import heading, lines, person, phrase, plain

_PAGE_LENGTH = 3_800  # an embed holds 4,096 characters
_MOST_AUTHORS = 5


def _count(collected: Collected) -> str:
    count = ngettext("{n} square so far.", "{n} squares so far.", len(collected.phrases))
    closed = _("Suggestions are closed, and the list is saved.")
    return closed if collected.collection.closed else count


def invitation(collected: Collected, *, named: bool = True) -> Screen:
    collection = collected.collection
    title = heading(plain(collection.name), "##") if named else ""
    review = button(_("Host's view"), "collect-review", collection.id)
    if collection.closed:
        return Screen(lines(title, _count(collected)), [review])
    text = _(
        "What might happen? Suggest up to {most} squares for our bingo cards. Only the host and "
        "moderators see who wrote what.",
        most=MOST_EACH,
    )
    suggest = button(
        _("Suggest a square"), "collect-suggest", collection.id, style=ButtonStyle.primary
    )
    return Screen(lines(title, text, _count(collected)), [suggest, review])


def to_copy(text: str) -> str:
    return f"```\n{text.replace('`', '´')}\n```"


def thanks(receipt: Receipt) -> Screen:
    text = ngettext("I took {n} square.", "I took {n} squares.", receipt.taken)
    if not receipt.left_out:
        return Screen(text)
    why = _(
        "I left these out. Each person has {most} squares of up to 100 characters, none can be "
        "the free space, and a list holds 500.",
        most=MOST_EACH,
    )
    return Screen(lines(text, why), appendix=to_copy("\n".join(receipt.left_out)))


def _line(square: Square) -> str:
    text = f"~~{phrase(square.phrase)}~~" if square.removed else phrase(square.phrase)
    authors = ", ".join(person(*author) for author in square.authors[:_MOST_AUTHORS])
    more = len(square.authors) - _MOST_AUTHORS
    return f"- {text} · {authors}" + (f" +{more}" if more > 0 else "")


def _pages(squares: list[Square]) -> list[list[Square]]:
    pages: list[list[Square]] = [[]]
    length = 0
    for square in squares:
        needed = len(_line(square).encode("utf-16")) // 2  # as Discord counts
        if len(pages[-1]) == MENU_LENGTH or length + needed > _PAGE_LENGTH:
            pages.append([])
            length = 0
        pages[-1].append(square)
        length += needed
    return pages


def _picker(whole_id: str, prompt: str, squares: list[Square]) -> Control:
    picker = menu(whole_id, prompt, [(s.tag, emoji_named(s.phrase), "") for s in squares])
    assert isinstance(picker, discord.ui.Select)
    picker.max_values = len(squares)
    return picker


def review(collected: Collected, page: int = 0) -> Screen:
    collection, pages = collected.collection, _pages(collected.squares)
    page %= len(pages)
    controls = [
        button(_("Open the game"), "collect-open", collection.id, style=ButtonStyle.primary)
    ]
    if not collection.closed:
        controls += [
            button(_("Close and save"), "collect-close", collection.id),
            button(_("Throw away"), "collect-discard", collection.id),
        ]
    if len(pages) > 1:
        label = f"{page + 1}/{len(pages)} ▶"
        controls.append(button(label, "collect-page", collection.id, page + 1))
    for removing, prompt in ((True, _("Remove squares…")), (False, _("Put squares back…"))):
        offered = [square for square in pages[page] if square.removed != removing]
        if offered and not collection.closed:
            whole_id = custom_id("collect-prune", collection.id, int(removing), page)
            controls.append(_picker(whole_id, prompt, offered))
    text = f"{quote(collection.name)} · {_count(collected)}"
    return Screen(text, controls, appendix="\n".join(map(_line, pages[page])))
