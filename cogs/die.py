from dataclasses import asdict

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import BingoBot
from bot.language import ngettext, say
from bot.reading.coin_and_die import parse_throw
from bot.render.dice import draw_dice
from bot.rules.casino.die import MAX_DICE, MAX_SIDES, RollDie, Throw, guess_bet
from bot.rules.errors import RuleError
from bot.rules.message import mark, message
from bot.services.casino.plays import Wager
from bot.ui.chips import STAKE_HELP, suggest_stakes
from bot.ui.cog import answered
from bot.ui.one_turn import Choices, OneTurnCog
from bot.ui.screen import Upload


class Die(OneTurnCog):
    game = "die"

    @app_commands.command(description=mark("Roll a die"))
    @app_commands.describe(
        guess=mark("The number you expect"),
        stake=STAKE_HELP,
        sides=mark("Six unless you say"),
        count=mark("How many dice, for a plain roll"),
        roll=mark("Dice notation, such as 2d6+3 or 4d6kh3"),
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
        roll: str | None = None,
    ) -> None:
        throw = Throw(count, sides, keep=count)
        if roll is not None:
            if (guess, stake, sides, count) != (None, None, 6, 1):
                raise RuleError(
                    "`roll` says it all, and takes no bet. Try `/die roll: 2d6+3` alone."
                )
            throw = parse_throw(roll)
        await self.play(interaction, stake, guess=guess, throw=asdict(throw))

    def wager(self, choices: Choices) -> Wager:
        guess, throw = choices["guess"], Throw(**choices["throw"])
        if guess is not None and throw.count > 1:
            raise RuleError("A guess is about one die, so leave out `count`: `/die guess: 4`.")
        bets = [] if guess is None else [guess_bet(guess, throw.sides)]
        hint = message("Try `/die guess: 4 stake: 50`.")
        return Wager(RollDie(sides=throw.sides), bets, throw.count, hint)

    def picture(self, results: list[str], choices: Choices) -> tuple[str, Upload]:
        throw = Throw(**choices["throw"])
        faces, sides = [int(result) for result in results], throw.sides
        kept = throw.kept(faces)
        rolled = " + ".join(face if n in kept else f"~~{face}~~" for n, face in enumerate(results))
        if throw.bonus:
            rolled += f" {'+' if throw.bonus > 0 else '-'} {say(abs(throw.bonus))}"
        if len(faces) > 1 or throw.bonus:
            rolled += f" = {say(sum(faces[n] for n in kept) + throw.bonus)}"
        alt = ngettext(
            "{n} die with {sides} sides, showing {faces}",
            "{n} dice with {sides} sides, showing {faces}",
            len(faces),
            sides=sides,
            faces=", ".join(results),
        )
        upload = Upload("dice.png", draw_dice(faces, sides), alt)
        return rolled if sides == 6 else f"{rolled} (d{sides})", upload


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Die(bot))
