import discord
from discord import app_commands

from bot.catalog import CASINO
from bot.client import BingoBot
from bot.ui.cog import BaseCog, action, answered
from bot.ui.screen import Screen, button, reply, update

_HELP = f"""\
## Bingo
1. Someone types `/hall open`. Join in its lobby, and your card comes by DM.
2. The host starts, and balls are called in the channel.
3. Tap the buttons under your card to daub. `/card` shows it in the channel.
4. Got the pattern? Type `/bingo`. Every true claim within 10 seconds shares the win.
### Table games
{" · ".join(f"`/{game}`" for game in CASINO)}
Play for fun, or add a stake of play chips: `/balance` · `/daily` · `/odds`
### More
`/stats` · `/leaderboard` · `/mydata`
Hosts: `/hall` · `/words` · `/pattern` · `/schedule` · `/settings`
-# Something wrong? Tell this server's admins, who know who runs the bot."""
_HOSTING = """\
## Hosting
`/hall open` is all you need. Its options add a title, a prize, a timed start, a pot or words.
**In the lobby**: `/hall edit` · `/hall cohost` · `/hall start`
**In play**: `/hall pause` · `/hall resume` · `/hall pace` · `/hall next` · `/hall end`
**Disputes**: `/hall check` · `/hall board` · `/hall kick`
**Afterwards**: the result has buttons for the next round, and for the night's recap.
**Word bingo**: `/words paste`, then `/hall call` and `/hall undo`
**Every week**: `/schedule add`, after `/settings timezone:`
**Your own pattern**: `/pattern draw`"""


class Help(BaseCog):
    @app_commands.command(description="How to play")
    @answered
    async def help(self, interaction: discord.Interaction) -> None:
        await reply(interaction, Screen(_HELP, [button("For hosts", "help-hosting")]))

    @action("help-hosting")
    async def hosting(self, interaction: discord.Interaction) -> None:
        await update(interaction, _HOSTING)


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Help(bot))
