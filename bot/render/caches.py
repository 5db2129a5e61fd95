"""Caches of pictures, each bounded in bytes."""

import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached
from PIL import Image

from bot.language import spoken

P = ParamSpec("P")
T = TypeVar("T")

_OVERHEAD = 300
_ALL: list[LRUCache[Any, Any]] = []


def _size(value: object) -> int:
    if isinstance(value, Image.Image):
        return _OVERHEAD + value.width * value.height * (1 if value.mode in ("L", "P") else 4)
    if isinstance(value, tuple):
        return _OVERHEAD + sum(map(_size, value))
    return 40 + (len(value) if isinstance(value, bytes) else 0)


def kept(megabytes: float) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember a function's latest results, up to this size in all."""

    def keep(function: Callable[P, T]) -> Callable[P, T]:
        _ALL.append(LRUCache(megabytes * 1e6, _size))
        return cached(_ALL[-1], lock=threading.Lock())(function)

    return keep


def per_language(
    cache: Callable[[Callable[..., Any]], Callable[..., Any]],
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Use this cache for a picture that has words in it."""

    def keep(draw: Callable[P, T]) -> Callable[P, T]:
        keyed: Callable[..., T] = cache(lambda _language, *args, **kwargs: draw(*args, **kwargs))
        return lambda *args, **kwargs: keyed(spoken(), *args, **kwargs)

    return keep


def held() -> int:
    """The bytes in every cache together."""
    return int(sum(cache.currsize for cache in _ALL))
