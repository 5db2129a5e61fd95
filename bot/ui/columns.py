"""Show what a file's columns were taken for, with the menu that changes it."""

from collections.abc import Sequence

from bot.language import _, say
from bot.reading.cells import ROLES, TEXT, number
from bot.reading.squares import ALL_COLUMNS, Roles, Sheet, changed
from bot.reading.tables import Dropped
from bot.rules.message import Message, captioned, message, term
from bot.rules.text import emoji_named, quote, shorten
from bot.ui.limits import MAX_CHOICES
from bot.ui.screen import Control, menu
from bot.ui.text import phrase, some_of

_NOT_USED = message("Not used")
_MAX_DROPPED_LENGTH = 200
_MAX_LENGTH = 120  # for the headings of one role


def account(sheet: Sheet, roles: Roles, text: Message = ROLES[TEXT].label) -> str:
    """Say what each column is for. `text` is what to call the squares' text."""
    if len(sheet.columns) < 2:
        return ""
    parts = []
    for role in (*dict.fromkeys(roles[n] for n in sorted(roles)), ""):
        if names := [quote(say(name)) for name in sheet.names(roles, role or None)]:
            parts.append(say(captioned(_label(role, text), some_of(names, _MAX_LENGTH))))
    return "\n".join(parts)


def dropped_note(dropped: Dropped) -> str:
    if not dropped:
        return ""
    named = [f"{phrase(text, 40)} ({say(term('dropped', reason))})" for text, reason in dropped]
    some = some_of(named, _MAX_DROPPED_LENGTH, " · ")
    return _("**Dropped {number}:** {phrases}", number=len(named), phrases=some)


def _label(role: str, text: Message) -> Message:
    if role == TEXT:
        return text
    return ROLES[role].label if role else _NOT_USED


def column_menu(
    whole_id: str,
    sheet: Sheet,
    roles: Roles,
    uses: Sequence[str],
    text: Message = ROLES[TEXT].label,
) -> list[Control]:
    """Make the menu of whatever else each column could be for, if there is anything."""
    if len(sheet.columns) < 2:
        return []
    options = []
    if sheet.grid and sheet.grid != roles:
        options.append((ALL_COLUMNS, f"{_('All columns')} → {say(text)}", ""))
    # A column that a choice has put out of use leads, so that a full menu has the way back.
    likeliest = sheet.readings[0]
    unused_first = sorted(range(len(sheet.columns)), key=lambda n: (n in roles, n not in likeliest))
    for n in unused_first[:MAX_CHOICES]:
        column = sheet.columns[n]
        sample = [cell for cell in column.sample if cell != "…"]
        numeric = any(number(cell) is not None for cell in sample)
        shown = " · ".join(shorten(emoji_named(cell), 30) for cell in sample[:3])
        for role in (*uses, ""):
            choice = f"{n}:{role}"
            after = changed(sheet, roles, choice)
            suits = not role or (sample and (numeric or not ROLES[role].numeric))
            if suits and after != roles and TEXT in after.values():
                label = f"{shorten(say(column.name), 50)} → {say(_label(role, text))}"
                options.append((choice, label, shown))
    return [menu(whole_id, _("Change a column…"), options[:MAX_CHOICES])] if options else []
