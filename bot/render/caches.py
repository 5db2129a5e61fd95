"""Cache pictures, with a limit in bytes on each cache."""

import threading
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from cachetools import LRUCache, cached
from PIL import Image

from bot.language import spoken

P = ParamSpec("P")
T = TypeVar("T")

_OVERHEAD = 300


def _size(value: object) -> int:
    if isinstance(value, Image.Image):
        return _OVERHEAD + value.width * value.height * (1 if value.mode in ("L", "P") else 4)
    if isinstance(value, tuple):
        return _OVERHEAD + sum(map(_size, value))
    return 40 + (len(value) if isinstance(value, bytes) else 0)


def sized_cache(megabytes: float) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Remember a function's latest results, up to this size in all."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        return cached(LRUCache(megabytes * 1e6, _size), lock=threading.Lock())(function)

    return decorate


def per_language(
    cache: Callable[[Callable[..., Any]], Callable[..., Any]],
) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Use this cache for a picture that has words in it."""

    def decorate(draw: Callable[P, T]) -> Callable[P, T]:
        keyed: Callable[..., T] = cache(lambda _language, *args, **kwargs: draw(*args, **kwargs))
        return lambda *args, **kwargs: keyed(spoken(), *args, **kwargs)

    return decorate
