import discord
from discord import app_commands

from bot.client import BingoBot
from bot.language import _, say
from bot.reading.roulette import parse_bet, parse_bets
from bot.render.wheel import draw_wheel
from bot.rules.casino import roulette
from bot.rules.message import mark, message
from bot.services.casino.plays import Wager
from bot.ui.chips import STAKE_HELP, suggest_stakes
from bot.ui.cog import answered
from bot.ui.one_turn import OneTurnCog, Typed
from bot.ui.screen import Upload, suggest


async def _suggest_bets(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = [say(bet.title) for bet in roulette.BETS]
    return suggest(typed, names, several=True, read=lambda text: say(parse_bet(text).title))


class Roulette(OneTurnCog):
    game = "roulette"

    @app_commands.command(description=mark("Spin the wheel, 0 to 36"))
    @app_commands.describe(
        bet=mark("Such as red, 17, 17/18 or 2nd dozen. Put commas between several"),
        stake=STAKE_HELP,
    )
    @app_commands.autocomplete(bet=_suggest_bets, stake=suggest_stakes)
    @answered
    async def roulette(
        self, interaction: discord.Interaction, bet: str | None = None, stake: str | None = None
    ) -> None:
        if not await self.router.tables[self.game](interaction, bet, stake):
            await self.play(interaction, stake, bet=bet)

    def wager(self, typed: Typed) -> Wager:
        bets = [] if typed["bet"] is None else parse_bets(typed["bet"])
        return Wager(roulette.Roulette(), bets, hint=message("Try `/roulette bet: red stake: 50`."))

    def picture(self, results: list[str], typed: Typed) -> tuple[str, Upload]:
        pocket = int(results[0])
        name = say(roulette.pocket_name(pocket))
        alt = _("A roulette wheel with the ball in {name}", name=name)
        return name, Upload("wheel.png", draw_wheel(pocket), alt)


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Roulette(bot))
