from dataclasses import dataclass

DM = 0


@dataclass(frozen=True)
class Request:
    """This records who asked for something, where and when."""

    id: int  # the interaction's
    guild_id: int  # DM outside a server
    channel_id: int
    user_id: int
    name: str
    now: float
    parent_id: int | None = None  # a thread's channel
    moderator: bool = False  # has Manage Messages here
    role_ids: frozenset[int] = frozenset()
    language: str = "en"  # the asker's own, to keep for their DMs


class AlreadyHandledError(Exception):
    """Discord delivered this interaction twice, and the first delivery has the answer."""
