"""`/balance`, `/daily` and `/chips`.

Programs read the balance as the first number in a reply to the first two.
"""

import discord
from discord import app_commands

from bot.client import BingoBot
from bot.language import _, ngettext
from bot.rules.errors import RuleError
from bot.rules.message import mark
from bot.services import gifts, wallet
from bot.ui.cog import BaseCog, answered
from bot.ui.requests import request_of
from bot.ui.screen import Screen, reply
from bot.ui.text import name_of, plain


def _name(member: discord.User | discord.Member) -> str:
    if member.bot:
        raise RuleError("Bots have no use for chips. Pick a person.")
    if not isinstance(member, discord.Member):
        raise RuleError("That person is not on this server. Pick a member.")
    return name_of(member)


class Wallet(BaseCog):
    chips = app_commands.Group(
        name="chips",
        description=mark("Hand out play chips"),
        allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
    )

    @chips.command(description=mark("Give someone some of your play chips"))
    @app_commands.describe(member=mark("To whom"), amount=mark("Such as 250, 1k or half"))
    @answered
    async def give(
        self, interaction: discord.Interaction, member: discord.User, amount: str
    ) -> None:
        with self.posting(interaction):
            name = _name(member)
            given = await self.act(interaction, gifts.give, member.id, name, amount)
        giver = plain(request_of(interaction).name)
        async with self.audience(interaction) as private:
            text = ngettext(
                "**{giver}** gives **{name}** {n} chip.",
                "**{giver}** gives **{name}** {n} chips.",
                given,
                giver=giver,
                name=plain(name),
            )
            await self.settle_up(interaction, Screen(text), staked=True, private=private)

    @chips.command(
        description=mark("For Manage Server: add play chips to someone's, or take some away")
    )
    @app_commands.describe(member=mark("Whose"), amount=mark("Such as 500, or -500 for a fine"))
    @answered
    async def grant(
        self, interaction: discord.Interaction, member: discord.User, amount: str
    ) -> None:
        if not interaction.permissions.manage_guild:
            raise RuleError("Granting chips takes the **Manage Server** permission.")
        name = _name(member)
        change, taken_down, unpaid = await self.act(
            interaction, gifts.grant, member.id, name, amount
        )
        async with self.audience(interaction) as private:
            if change > 0:
                text = ngettext(
                    "**{name}** is granted {n} chip.",
                    "**{name}** is granted {n} chips.",
                    change,
                    name=plain(name),
                )
            else:
                text = ngettext(
                    "**{name}** is fined {n} chip.",
                    "**{name}** is fined {n} chips.",
                    -change,
                    name=plain(name),
                )
            if taken_down:
                text += " " + _("Bets worth {chips} came down to pay it.", chips=taken_down)
            if unpaid:
                text += " " + _(
                    "I could not take the other {chips}: they have no more that is free to take.",
                    chips=unpaid,
                )
            await self.settle_up(interaction, Screen(text), staked=True, private=private)

    @app_commands.command(description=mark("See your play chips on this server"))
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @answered
    async def balance(self, interaction: discord.Interaction) -> None:
        chips, in_play = await self.db.read(wallet.holdings, request_of(interaction))
        text = ngettext("You have **{n} chip**.", "You have **{n} chips**.", chips)
        if in_play:
            text = ngettext(
                "You have **{n} chip**, and {in_play} more in play.",
                "You have **{n} chips**, and {in_play} more in play.",
                chips,
                in_play=in_play,
            )
        await reply(
            interaction,
            f"{text}\n" + _("-# Chips are play money. `/daily` gives you more each day."),
        )

    @app_commands.command(description=mark("Collect today's free chips"))
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @answered
    async def daily(self, interaction: discord.Interaction) -> None:
        daily = await self.act(interaction, wallet.collect_daily)
        await reply(
            interaction,
            ngettext(
                "You now have **{n} chip**, with today's {daily_chips}. The next are ready {when}.",
                "You now have **{n} chips**, with today's {daily_chips}. The next are ready "
                "{when}.",
                daily.balance,
                when=f"<t:{daily.next_at}:R>",
                daily_chips=wallet.DAILY_CHIPS,
            ),
        )


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Wallet(bot))
