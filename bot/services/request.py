from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

DM = 0


class Access(NamedTuple):
    """What Discord lets someone do in one channel."""

    sees: bool | None  # None where Discord does not say
    moderator: bool


@dataclass(frozen=True)
class Request:
    """Who asked for something, where and when."""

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
    answers: Mapping[str, int] = field(default_factory=dict)  # see bot/services/questions.py
    access_elsewhere: Callable[[int], Access] | None = None
    asked_at: float | None = None  # when the question that this answers was shown

    def access_to(self, channel_id: int) -> Access:
        if channel_id == self.channel_id:
            return Access(True, self.moderator)
        if self.guild_id == DM:  # a button that the bot sent there is an invitation
            return Access(True, False)
        if self.access_elsewhere is None:
            return Access(None, False)
        return self.access_elsewhere(channel_id)


class AlreadyHandledError(Exception):
    """Discord delivered this interaction twice, and the first delivery has the answer."""
