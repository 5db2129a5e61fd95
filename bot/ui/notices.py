"""Shows the outbox's plain notices."""

from types import SimpleNamespace

from bot.language import say
from bot.services import outbox
from bot.services.notices import Notice
from bot.services.outbox import Kinds
from bot.ui.courier import Draft, Publisher
from bot.ui.screen import Screen
from data import outbox as stored
from data.database import Connection, Database
from data.outbox import Post


class Notices(Publisher[Notice]):
    kinds = Kinds[Notice](Notice)

    def __init__(self, db: Database) -> None:
        self._db = db

    async def draft(self, post: Post, content: Notice) -> Draft:
        pings = await self._db.read(stored.addressed_to, post.id)
        return Draft(Screen(say(content.text), pings=pings), keep=False)

    def refused(self, db: Connection, post: Post, content: Notice, code: int, now: float) -> None:
        if post.user_id and (channel_id := content.fallback_channel_id):
            place = SimpleNamespace(id=post.subject, guild_id=post.guild_id, channel_id=channel_id)
            outbox.post(db, place, Notice(content.text), now, to=[post.user_id], in_order=False)
