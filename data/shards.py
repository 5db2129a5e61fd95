from dataclasses import dataclass

from sqlalchemy import ColumnElement, true

# A Discord ID keeps its time above the low 22 bits, and that part picks the shard.
_TIME_UNIT = 1 << 22


@dataclass(frozen=True)
class Shards:
    """The shards that one process serves. The default stands for all of them."""

    ids: frozenset[int] = frozenset({0})
    count: int = 1

    @property
    def whole(self) -> bool:
        return len(self.ids) == self.count

    @staticmethod
    def a_server_on(shard_id: int) -> int:
        """Return an ID that no real server has, for a timer that belongs to a whole shard."""
        return shard_id * _TIME_UNIT

    def holds(self, guild_id: int) -> bool:
        return guild_id // _TIME_UNIT % self.count in self.ids

    def where(self, guild_id: ColumnElement[int]) -> ColumnElement[bool]:
        """Return the SQL condition that matches `holds`."""
        return true() if self.whole else (guild_id // _TIME_UNIT % self.count).in_(sorted(self.ids))
