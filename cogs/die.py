import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import BingoBot
from bot.render.dice import draw_dice
from bot.rules.casino.die import MAX_DICE, MAX_SIDES, RollDie, guess_bet
from bot.rules.errors import RuleError
from bot.services.casino.plays import Wager
from bot.ui.cog import answered
from bot.ui.one_turn import STAKE_HELP, OneTurnCog, Typed, suggest_stakes
from bot.ui.screen import Upload


class Die(OneTurnCog):
    game = "die"

    @app_commands.command(description="Roll a die")
    @app_commands.describe(
        guess="The number you expect",
        stake=STAKE_HELP,
        sides="Six unless you say",
        count="How many dice, for a plain roll",
    )
    @app_commands.autocomplete(stake=suggest_stakes)
    @answered
    async def die(
        self,
        interaction: discord.Interaction,
        guess: int | None = None,
        stake: str | None = None,
        sides: Range[int, 2, MAX_SIDES] = 6,
        count: Range[int, 1, MAX_DICE] = 1,
    ) -> None:
        await self.play(interaction, stake, guess=guess, sides=sides, count=count)

    def wager(self, typed: Typed) -> Wager:
        guess, sides = typed["guess"], typed["sides"]
        if guess is not None and typed["count"] > 1:
            raise RuleError("A guess is about one die, so leave out `count`: `/die guess: 4`.")
        bets = [] if guess is None else [guess_bet(guess, sides)]
        return Wager(RollDie(sides=sides), bets, typed["count"], "Try `/die guess: 4 stake: 50`.")

    def picture(self, results: list[str], typed: Typed) -> tuple[str, Upload]:
        faces, sides = [int(result) for result in results], typed["sides"]
        rolled = " + ".join(results) + (f" = {sum(faces):,}" if len(faces) > 1 else "")
        dice = f"{len(faces)} {sides}-sided dice" if len(faces) > 1 else f"A {sides}-sided die"
        upload = Upload("dice.png", draw_dice(faces, sides), f"{dice} showing {', '.join(results)}")
        return rolled if sides == 6 else f"{rolled} (d{sides})", upload


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Die(bot))
