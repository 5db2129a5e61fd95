"""The patterns and word lists that a server has saved."""

import hashlib
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from bot.reading.patterns import BETWEEN_STAGES, Drawn, pattern_key
from bot.rules.bingo.layouts import LAYOUTS, Layout
from bot.rules.bingo.patterns import Pattern
from bot.rules.errors import RuleError
from bot.rules.text import fold, quote, tidy
from bot.services import server_settings
from bot.services.request import Request
from data import saved
from data.database import Connection
from data.saved import Item, Kind

LONGEST_NAME = 30
_MOST = 50
_BUILT_IN = {pattern_key(p.name) for layout in LAYOUTS.values() for p in layout.patterns}


def _key(kind: Kind, name: str) -> str:
    return pattern_key(name) if kind is Kind.PATTERN else fold(name)


def _check_owner(request: Request, item: Item) -> None:
    if item.owner_id != request.user_id and not request.moderator:
        raise RuleError(
            f"Someone else saved {quote(item.name)}, and changing it takes Manage Messages. "
            "Choose another name."
        )


def _check_may_save(db: Connection, request: Request, kind: Kind, name: str) -> None:
    server_settings.load(db, request.guild_id).check_host(request)
    if not _key(kind, name) or len(name) > LONGEST_NAME:
        raise RuleError(f"A name is 1 to {LONGEST_NAME} characters, such as `Film night`.")
    if kind is Kind.PATTERN and BETWEEN_STAGES.search(name):
        raise RuleError("Commas and `then` separate stages, so they cannot be in a pattern's name.")
    if kind is Kind.PATTERN and pattern_key(name) in _BUILT_IN:
        raise RuleError(f"{quote(name)} is a built-in pattern. Choose another name, like `Kite`.")
    if existing := saved.get(db, request.guild_id, kind, _key(kind, name)):
        _check_owner(request, existing)
    elif len(saved.names(db, request.guild_id, kind)) >= _MOST:
        raise RuleError(f"This server has saved {_MOST} of those. Delete one to make room.")


def save_words(db: Connection, request: Request, name: str, phrases: Sequence[str]) -> str:
    name = tidy(name)
    _check_may_save(db, request, Kind.WORDS, name)
    saved.put(db, request.guild_id, Item(Kind.WORDS, fold(name), name, request.user_id, phrases))
    return name


def _get(db: Connection, guild_id: int, kind: Kind, name: str) -> Item:
    item = saved.get(db, guild_id, kind, _key(kind, name))
    if item is None:
        how = "`/pattern draw`" if kind is Kind.PATTERN else "`/words paste` or `/words save`"
        raise RuleError(f"This server has no {kind} called {quote(name)}. Make one with {how}.")
    return item


def delete(db: Connection, request: Request, kind: Kind, name: str) -> None:
    item = _get(db, request.guild_id, kind, name)
    _check_owner(request, item)
    saved.remove(db, request.guild_id, kind, item.key)


def names(db: Connection, guild_id: int, kind: Kind) -> Sequence[str]:
    return saved.names(db, guild_id, kind)


def phrases(db: Connection, guild_id: int, name: str) -> list[str]:
    return list(_get(db, guild_id, Kind.WORDS, name).content)


def tag(name: str) -> str:
    """Stands for a word list's name in a button."""
    return "t" + hashlib.sha256(fold(name).encode()).hexdigest()[:16]


def tagged_phrases(db: Connection, guild_id: int, wanted: str) -> list[str]:
    for name in names(db, guild_id, Kind.WORDS):
        if tag(name) == wanted:
            return phrases(db, guild_id, name)
    raise RuleError("That list has been deleted. Make another with `/words paste`.")


def patterns(db: Connection, guild_id: int) -> Drawn:
    drawn = defaultdict(list)
    for item in saved.items(db, guild_id, Kind.PATTERN):
        drawn[item.layout].append(Pattern(item.name, "the cells shown", tuple(item.content)))
    return drawn


class Drawing(NamedTuple):
    id: int
    name: str
    layout: Layout
    shape: int = 0


def _keep_drawing(db: Connection, request: Request, drawing: Drawing) -> Drawing:
    content, owner = {"id": drawing.id, "shape": drawing.shape}, request.user_id
    draft = Item(Kind.DRAFT, str(owner), drawing.name, owner, content, drawing.layout)
    saved.put(db, request.guild_id, draft)
    return drawing


def begin_drawing(db: Connection, request: Request, name: str, layout: Layout) -> Drawing:
    _check_may_save(db, request, Kind.PATTERN, tidy(name))
    return _keep_drawing(db, request, Drawing(request.id, tidy(name), layout))


def _drawing(db: Connection, request: Request, drawing_id: int) -> Drawing:
    draft = saved.get(db, request.guild_id, Kind.DRAFT, str(request.user_id))
    if draft is None or draft.content["id"] != drawing_id:
        raise RuleError("That drawing is finished. Start another with `/pattern draw`.")
    return Drawing(drawing_id, draft.name, draft.layout, draft.content["shape"])


def draw(db: Connection, request: Request, drawing_id: int, cell: int) -> Drawing:
    """Switch a cell on or off."""
    drawing = _drawing(db, request, drawing_id)
    return _keep_drawing(db, request, drawing._replace(shape=drawing.shape ^ 1 << cell))


def finish_drawing(db: Connection, request: Request, drawing_id: int) -> Drawing:
    _, name, layout, shape = drawing = _drawing(db, request, drawing_id)
    if not shape & ~layout.free_mask:
        raise RuleError("An empty pattern would win at once. Tap at least one cell, then save.")
    _check_may_save(db, request, Kind.PATTERN, name)
    saved.remove(db, request.guild_id, Kind.DRAFT, str(request.user_id))
    pattern = Item(Kind.PATTERN, pattern_key(name), name, request.user_id, [shape], layout)
    saved.put(db, request.guild_id, pattern)
    return drawing
