"""The patterns and word lists that a server has saved."""

import hashlib
import re
from collections.abc import Sequence
from typing import Any

from bot.rules.card import CENTRE_MASK
from bot.rules.errors import RuleError
from bot.rules.patterns import PATTERNS, Pattern, pattern_key
from bot.rules.text import fold, quote, tidy
from bot.services import house
from bot.services.request import Request
from data import shelf
from data.database import Connection

PATTERN, WORDS = "pattern", "word list"
LONGEST_NAME = 30
_DRAFT = "draft"
_MOST = 50


def _key(kind: str, name: str) -> str:
    return pattern_key(name) if kind == PATTERN else fold(name)


def _check_owner(request: Request, item: Any) -> None:
    if item.owner_id != request.user_id and not request.moderator:
        raise RuleError(
            f"Someone else saved {quote(item.name)}, and changing it takes Manage Messages. "
            "Choose another name."
        )


def _check_may_save(db: Connection, request: Request, kind: str, name: str) -> None:
    house.load(db, request.guild_id).check_host(request)
    if not _key(kind, name) or len(name) > LONGEST_NAME:
        raise RuleError(f"A name is 1 to {LONGEST_NAME} characters, such as `Film night`.")
    if kind == PATTERN and re.search(r"[,;]|\bthen\b", name):
        raise RuleError("Commas and `then` separate stages, so they cannot be in a pattern's name.")
    if kind == PATTERN and any(_key(kind, p.name) == _key(kind, name) for p in PATTERNS):
        raise RuleError(f"{quote(name)} is a built-in pattern. Choose another name, like `Kite`.")
    if existing := shelf.get(db, request.guild_id, kind, _key(kind, name)):
        _check_owner(request, existing)
    elif len(shelf.names(db, request.guild_id, kind)) >= _MOST:
        raise RuleError(f"This server has saved {_MOST} of those. Delete one to make room.")


def _put(db: Connection, request: Request, kind: str, key: str, name: str, content: Any) -> None:
    place = {"guild_id": request.guild_id, "kind": kind, "key": key}
    shelf.put(db, {**place, "name": name, "owner_id": request.user_id, "content": content})


def save(db: Connection, request: Request, kind: str, name: str, content: Any) -> str:
    name = tidy(name)
    _check_may_save(db, request, kind, name)
    _put(db, request, kind, _key(kind, name), name, content)
    return name


def _get(db: Connection, guild_id: int, kind: str, name: str) -> Any:
    item = shelf.get(db, guild_id, kind, _key(kind, name))
    if item is None:
        how = "`/pattern draw`" if kind == PATTERN else "`/words paste` or `/words save`"
        raise RuleError(f"This server has no {kind} called {quote(name)}. Make one with {how}.")
    return item


def delete(db: Connection, request: Request, kind: str, name: str) -> None:
    item = _get(db, request.guild_id, kind, name)
    _check_owner(request, item)
    shelf.remove(db, request.guild_id, kind, item.key)


def names(db: Connection, guild_id: int, kind: str) -> Sequence[str]:
    return shelf.names(db, guild_id, kind)


def phrases(db: Connection, guild_id: int, name: str) -> list[str]:
    return list(_get(db, guild_id, WORDS, name).content)


def tag(name: str) -> str:
    """Stands for a word list's name in a button."""
    return "t" + hashlib.sha256(fold(name).encode()).hexdigest()[:16]


def tagged_phrases(db: Connection, guild_id: int, wanted: str) -> list[str]:
    for name in names(db, guild_id, WORDS):
        if tag(name) == wanted:
            return phrases(db, guild_id, name)
    raise RuleError("That list has been deleted. Make another with `/words paste`.")


def patterns(db: Connection, guild_id: int) -> list[Pattern]:
    items = shelf.items(db, guild_id, PATTERN)
    return [Pattern(item.name, "the cells shown", tuple(item.content)) for item in items]


def begin_drawing(db: Connection, request: Request, name: str) -> str:
    name = tidy(name)
    _check_may_save(db, request, PATTERN, name)
    _put(db, request, _DRAFT, str(request.user_id), name, {"id": request.id, "shape": 0})
    return name


def _drawing(db: Connection, request: Request, drawing_id: int) -> Any:
    draft = shelf.get(db, request.guild_id, _DRAFT, str(request.user_id))
    if draft is None or draft.content["id"] != drawing_id:
        raise RuleError("That drawing is finished. Start another with `/pattern draw`.")
    return draft


def draw(db: Connection, request: Request, drawing_id: int, cell: int) -> tuple[str, int]:
    """Switch a cell on or off, and return the drawing's name and shape."""
    draft = _drawing(db, request, drawing_id)
    shape = draft.content["shape"] ^ 1 << cell
    _put(db, request, _DRAFT, draft.key, draft.name, {"id": drawing_id, "shape": shape})
    return draft.name, shape


def finish_drawing(db: Connection, request: Request, drawing_id: int) -> tuple[str, int]:
    draft = _drawing(db, request, drawing_id)
    shape = draft.content["shape"] & ~CENTRE_MASK
    if not shape:
        raise RuleError("An empty pattern would win at once. Tap at least one cell, then save.")
    shelf.remove(db, request.guild_id, _DRAFT, draft.key)
    return save(db, request, PATTERN, draft.name, [shape]), shape
