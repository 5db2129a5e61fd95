"""A phrase of a word game, as its host types it."""

from collections.abc import Collection, Sequence

from bot.rules.errors import RuleError
from bot.rules.text import fold, quote


def find_phrase(typed: str, phrases: Sequence[str], likely: Collection[int]) -> int:
    """Its place in the list, from 1. Part of a phrase will do, if it fits one of the `likely`."""
    balls = {fold(phrase): ball for ball, phrase in enumerate(phrases, 1)}
    wanted = fold(typed)
    if wanted in balls:
        return balls[wanted]
    close = [ball for key, ball in balls.items() if wanted in key and ball in likely]
    if len(close) == 1 and wanted:
        return close[0]
    problem = "fits several phrases" if close else "is not in this game's list"
    raise RuleError(f"{quote(typed)} {problem}. Pick one of the suggestions as you type.")
