"""Keeping a night to the members of its role."""

from collections.abc import Container

from bot.rules.bingo import events as ev
from bot.rules.bingo.moves import seating
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError


def check(round_: Round, role_ids: Container[int], *, by_dm: bool) -> None:
    role_id = round_.options.plan.role_id
    if not role_id or role_id in role_ids:
        return
    if by_dm:  # where Discord cannot show a role's name
        raise RuleError(
            "The game in {channel} is only for a role that you do not have. You can watch.",
            channel=f"<#{round_.channel_id}>",
        )
    raise RuleError(
        "This game is only for {role}. You are welcome to watch.", role=f"<@&{role_id}>"
    )


def unseat_others(round_: Round, now: float, holders: Container[int]) -> ev.Events:
    """Clear a lobby of those without the role, and return their buy-ins."""
    for player in list(round_.seats.seated):
        if player.user_id not in holders:
            yield from seating.leave(round_, now, player.user_id)
            yield ev.Told(player.user_id, ev.Letter.LACKS_ROLE)
