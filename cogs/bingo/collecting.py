"""The post and the buttons of `/words collect`."""

import discord

from bot.client import BingoBot
from bot.language import _, say
from bot.rules.errors import RuleError
from bot.services import collecting
from bot.services.collecting import Invitation
from bot.services.outbox import Kinds
from bot.ui.cog import BaseCog, action
from bot.ui.courier import UNKNOWN_MESSAGE, Draft, Publisher
from bot.ui.requests import request_of
from bot.ui.screen import Screen, answers, ask, chosen, custom_id, field, reply, update
from cogs.bingo.screens import collecting as screens
from data import suggestions
from data.database import Connection
from data.outbox import Post

_IN_A_FORM = 4_000


class Collecting(BaseCog, Publisher[Invitation]):
    kinds = Kinds[Invitation](Invitation)

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        bot.courier.add(self)

    async def draft(self, post: Post, content: Invitation) -> Draft | None:
        collected = await self.db.read(collecting.find, post.subject)
        if collected is None:
            return None
        plainer = screens.invitation(collected, named=False).text
        return Draft(screens.invitation(collected), plainer=plainer)

    def lock(self, db: Connection, subject: int) -> None:
        suggestions.get(db, subject, lock=True)

    def refused(
        self, db: Connection, post: Post, content: Invitation, code: int, now: float
    ) -> None:
        if code == UNKNOWN_MESSAGE:
            collecting.check_post(db, post.subject, now)

    @action("collect-suggest")
    async def suggest(self, interaction: discord.Interaction, collection_id: int) -> None:
        await self.db.read(collecting.check_open, request_of(interaction), collection_id)
        box = field(
            "phrases",
            _("One square on each line"),
            style=discord.TextStyle.paragraph,
            max_length=_IN_A_FORM,
        )
        box.description = _(
            "Everyone may see these squares. Only the host and moderators see who wrote them."
        )
        await ask(interaction, _("Suggest a square"), custom_id("collect-take", collection_id), box)

    @action("collect-take")
    async def take(self, interaction: discord.Interaction, collection_id: int) -> None:
        text = answers(interaction)["phrases"]
        try:
            receipt = await self.act(interaction, collecting.suggest, collection_id, text)
        except RuleError as error:
            await reply(interaction, Screen(say(error.message), appendix=screens.to_copy(text)))
        else:
            await reply(interaction, screens.thanks(receipt))

    @action("collect-review")
    async def review(self, interaction: discord.Interaction, collection_id: int) -> None:
        collected = await self.db.read(collecting.review, request_of(interaction), collection_id)
        await reply(interaction, screens.review(collected))

    @action("collect-page")
    async def turn(self, interaction: discord.Interaction, collection_id: int, page: int) -> None:
        collected = await self.db.read(collecting.review, request_of(interaction), collection_id)
        await update(interaction, screens.review(collected, page))

    @action("collect-prune")
    async def prune(
        self, interaction: discord.Interaction, collection_id: int, removing: int, page: int
    ) -> None:
        tags = chosen(interaction)
        await self.act(interaction, collecting.prune, collection_id, tags, removed=bool(removing))
        await self.turn(interaction, collection_id, page)

    @action("collect-close")
    async def close(self, interaction: discord.Interaction, collection_id: int) -> None:
        collected = await self.act(interaction, collecting.close, collection_id)
        await update(interaction, screens.review(collected))

    @action("collect-discard")
    async def discard(self, interaction: discord.Interaction, collection_id: int) -> None:
        await self.act(interaction, collecting.discard, collection_id)
        await update(interaction, _("The suggestions are thrown away."))
