from dataclasses import asdict
from functools import partial
from itertools import islice

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.client import BingoBot
from bot.language import ngettext, say
from bot.reading.bets import parse_roll
from bot.render.casino import draw_dice
from bot.rules.casino.coin_and_die import MAX_DICE, MAX_SIDES, RollDice, Throw, guess_bet
from bot.rules.errors import RuleError
from bot.rules.message import mark, message
from bot.services.casino.plays import Wager
from bot.ui.casino import STAKE_HELP, suggest_stakes
from bot.ui.cog import answered
from bot.ui.one_turn import Choices, OneTurnCog
from bot.ui.screen import Upload

_SUM_LENGTH = 60  # in `/stats`


def _throws(choices: Choices) -> list[tuple[int, Throw]]:
    """Return each throw with its sign. Only a roll of several throws stores `more`."""
    stored = [(1, choices["throw"]), *choices.get("more", ())]
    return [(sign, Throw(**throw)) for sign, throw in stored]


def _sides(throws: list[tuple[int, Throw]]) -> list[int]:
    return [throw.sides for _, throw in throws for _die in range(throw.count)]


def _sum(throws: list[tuple[int, Throw]], faces: list[int]) -> str:
    """Write the roll as a sum, with the dice that do not count struck out."""
    terms = []
    total = 0
    rest = faces
    for sign, throw in throws:
        own = rest[: throw.count]
        rest = rest[throw.count :]
        kept = throw.kept(own)
        total += sign * sum(own[n] for n in kept) + throw.bonus
        for n, face in enumerate(own):
            terms += ["+" if sign > 0 else "-", str(face) if n in kept else f"~~{face}~~"]
        if len(throws) > 1:
            terms.append(f"(d{throw.sides})")
        if throw.bonus:
            terms += ["+" if throw.bonus > 0 else "-", say(abs(throw.bonus))]
    if len(terms) > 2:
        terms += ["=", say(total)]
    if len(throws) == 1 and throw.sides != 6:
        terms.append(f"(d{throw.sides})")
    return " ".join(terms[1:])


def _summary(throws: list[tuple[int, Throw]], results: list[str]) -> str:
    """Write the roll for `/stats`. A long sum loses its terms, and never its total."""
    text = _sum(throws, [int(result) for result in results])
    return text if len(text) <= _SUM_LENGTH else "… " + text[text.rindex("=") :]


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
        throws = [(1, Throw(count, sides, keep=count))]
        if roll is not None:
            if (guess, stake, sides, count) != (None, None, 6, 1):
                raise RuleError(
                    "`roll` says it all, and takes no bet. Try `/die roll: 2d6+3` alone."
                )
            throws = parse_roll(roll)
        choices: Choices = {"guess": guess, "throw": asdict(throws[0][1])}
        if len(throws) > 1:
            choices["more"] = [[sign, asdict(throw)] for sign, throw in throws[1:]]
        await self.play(interaction, stake, **choices)

    def wager(self, choices: Choices) -> Wager:
        guess = choices["guess"]
        sides = _sides(_throws(choices))
        if guess is not None and len(sides) > 1:
            raise RuleError("A guess is about one die, so leave out `count`: `/die guess: 4`.")
        bets = [] if guess is None else [guess_bet(guess, sides[0])]
        hint = message("Try `/die guess: 4 stake: 50`.")
        return Wager(RollDice(sides), bets, len(sides), hint, partial(_summary, _throws(choices)))

    def picture(self, results: list[str], choices: Choices) -> tuple[str, Upload]:
        throws = _throws(choices)
        faces = [int(result) for result in results]
        rest = iter(results)
        alt = "; ".join(
            ngettext(
                "{n} die with {sides} sides, showing {faces}",
                "{n} dice with {sides} sides, showing {faces}",
                throw.count,
                sides=throw.sides,
                faces=", ".join(islice(rest, throw.count)),
            )
            for _, throw in throws
        )
        return _sum(throws, faces), Upload("dice.png", draw_dice(faces, _sides(throws)), alt)


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Die(bot))
