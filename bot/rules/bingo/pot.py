"""Sharing out a bingo pot, to the last chip."""

from collections.abc import Sequence

from bot.rules.bingo.fair import Stream


def stage_prize(pot: int, stages_left: int) -> int:
    """An equal part of what is left, so odd chips go to the later stages."""
    return pot // stages_left


def share_out(chips: int, user_ids: Sequence[int], lots: Stream) -> dict[int, int]:
    """Equal shares. Odd chips go by lot, never to whoever claimed first."""
    each, odd = divmod(chips, len(user_ids))
    lucky = set(lots.sample(sorted(user_ids), odd))
    return {user_id: each + (user_id in lucky) for user_id in sorted(user_ids)}
