import discord
from discord import app_commands

from bot.catalog import BINGO, CASINO, CHALLENGE
from bot.client import BingoBot
from bot.language import _, say
from bot.rules.message import mark, message
from bot.services import server_settings
from bot.services.server_settings import ServerSettings
from bot.ui.cog import BaseCog, action, answered
from bot.ui.screen import Screen, button, reply, update
from bot.ui.text import lines

_BINGO = message("""\
## Bingo
1. Someone types `/hall open`. Join in its lobby, and your card comes by DM.
2. The host starts, and balls are called in the channel.
3. Tap the buttons under your card to daub. `/card` shows it in the channel.
4. Got the pattern? Type `/bingo`. Every true claim within 10 seconds shares the win.""")
_AUTO_DAUB = message("To have me daub for you, press **Auto daub** or type `/card auto: True`.")
_HOSTING = message("""\
## Hosting
`/hall open` is all you need. Its options add a title, a prize, a timed start, a pot or words.
Then press **Host** for whatever you can do next. Or use the commands:
**In the lobby**: `/hall plan` · `/hall edit` · `/hall cohost` · `/hall start`
**In play**: `/hall pause` · `/hall resume` · `/hall pace` · `/hall next` · `/hall end`
**Disputes**: `/hall check` · `/hall players` · `/hall export` · `/hall board` · `/hall kick`
**In a room**: `/hall open voice:` speaks the calls, and `/hall print` makes paper cards
**Afterwards**: the result has buttons for the next round, and for the night's recap.
**Word bingo**: `/words paste` · `/words collect`, then `/hall call` and `/hall undo`
**On a schedule**: `/schedule add`, after `/settings timezone:`
**Your own pattern**: `/pattern draw`""")


def _help(rules: ServerSettings) -> Screen:
    """Build the help, for only the features that are switched on."""
    bingo = BINGO not in rules.games_off
    casino = [g for g in CASINO if g not in rules.games_off]
    together = " · ".join(f"`/table {game}`" for game in ("roulette", "craps") if game in casino)
    chips = _("Play for fun, or stake play chips: `/balance` · `/daily` · `/chips`")
    challenge = "" if CHALLENGE in rules.games_off else "`/challenge` · "
    hosting = "`/hall` · `/words` · `/pattern` · `/schedule` · " if bingo else ""
    text = lines(
        say(_BINGO) if bingo else "",
        say(_AUTO_DAUB) if bingo else "",
        _("### Table games") if casino else "",
        " · ".join(f"`/{game}`" for game in casino),
        together and _("With the whole channel: {together}", together=together),
        chips if rules.chips else "",
        _("### More") + f"\n{challenge}`/odds` · `/stats` · `/leaderboard` · `/mydata`",
        _(
            "Hosts: {commands}",
            commands=hosting + "`/settings` · `/selftest`",
        ),
        _("-# Something wrong? Tell this server's admins, who know who runs the bot."),
    )
    return Screen(text, [button(_("For hosts"), "help-hosting")] if bingo else [])


class Help(BaseCog):
    @app_commands.command(description=mark("How to play"))
    @answered
    async def help(self, interaction: discord.Interaction) -> None:
        await self.show(interaction)

    @action("help")
    async def show(self, interaction: discord.Interaction) -> None:
        await reply(
            interaction, _help(await self.db.read(server_settings.load, interaction.guild_id or 0))
        )

    @action("help-hosting")
    async def hosting(self, interaction: discord.Interaction) -> None:
        await update(interaction, say(_HOSTING))


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Help(bot))
