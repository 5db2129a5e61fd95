import discord
from discord import app_commands

from bot.catalog import CASINO
from bot.client import BingoBot
from bot.ui.cog import BaseCog, answered
from bot.ui.screen import reply

_HELP = f"""\
## Bingo
1. Someone types `/hall open`. Press **Join**, and your card comes by DM.
2. The host presses **Start**, and balls are called in the channel.
3. Tap your numbers to daub them. **My card** or `/card` shows your card in the channel.
4. Got the pattern? Press **BINGO!** or a card's ★, or type `/bingo`. \
Every true claim within 10 seconds shares the win.
### Table games
{" · ".join(f"`/{game}`" for game in CASINO)}
Play for fun, or add a stake of play chips: `/balance` · `/daily` · `/odds`
### More
`/stats` · `/leaderboard` · `/mydata`
Hosts: `/hall` · `/words` · `/pattern` · `/settings`
-# Something wrong? Tell this server's admins, who know who runs the bot."""


class Help(BaseCog):
    @app_commands.command(description="How to play")
    @answered
    async def help(self, interaction: discord.Interaction) -> None:
        await reply(interaction, _HELP)


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Help(bot))
