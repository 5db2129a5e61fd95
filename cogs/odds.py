"""`/odds`: the exact chances of any bet or pattern."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

import discord
from discord import app_commands

from bot.client import HallBot
from bot.rules import coin, die, roulette
from bot.rules.bingo import BALLS
from bot.rules.bingo_odds import chance_by, mean_calls
from bot.rules.craps_bets import SUGGESTIONS, parse_craps_bet
from bot.rules.errors import RuleError
from bot.rules.odds import craps_odds, simple_odds
from bot.rules.patterns import PATTERNS, Pattern, find_pattern
from bot.rules.text import quote
from bot.services import shelf
from bot.ui.cog import HallCog, answered
from bot.ui.screen import reply, suggest
from bot.ui.text import plain

_BETS = {
    "bingo": [pattern.name for pattern in PATTERNS],
    "roulette": [bet.name for bet in roulette.BETS],
    "coin": coin.SIDES,
    "craps": SUGGESTIONS,
    "die": ["1", "2", "3", "4", "5", "6"],
}
_SAMPLES = {
    "bingo": ["line", "corners", "x", "box", "blackout"],
    "roulette": ["red", "1st dozen", "16-21", "17/18/20/21", "16-18", "17/18", "17"],
    "coin": ["heads"],
    "craps": ["pass", "don't pass", "odds", "field", "place 6", "hard 8", "any seven", "yo"],
    "die": ["6"],
}
_FOOTER = (
    "-# The edge is the share of a stake that the house keeps. Ask about any bet: `/odds bet: yo`."
)


def _pattern(pattern: Pattern, calls: int | None) -> str:
    text = (
        f"{plain(pattern.name)} ({pattern.about}): one card takes {mean_calls(pattern):.1f} calls "
        f"on average, and the first of 20 about {mean_calls(pattern, 20):.0f}"
    )
    calls = round(mean_calls(pattern)) if calls is None else calls
    chance = float(chance_by(pattern, calls)) * 100
    return f"{text}. The chance of a card having it by call {calls} is {chance:.4g}%"


def _explain(game: str, bet: str, calls: int | None, saved: Sequence[Pattern]) -> str:
    if game == "bingo":
        return _pattern(find_pattern(bet, saved), calls)
    if game == "roulette":
        return str(simple_odds(roulette.parse_bet(bet), roulette.POCKETS))
    if game == "coin":
        return str(simple_odds(coin.parse_call(bet), coin.SIDES))
    if game == "craps":
        return str(craps_odds(parse_craps_bet(bet)))
    if bet.strip() not in _BETS["die"]:
        raise RuleError(f"{quote(bet)} is not a face of the die. Try `4`.")
    odds = simple_odds(die.guess_bet(int(bet), 6), _BETS["die"])
    return f"{odds}. A die of any other size pays fair odds too"


def _lines(
    game: str | None, bet: str | None, calls: int | None, saved: Sequence[Pattern]
) -> list[str]:
    if game:
        bets = _SAMPLES[game] if bet is None else [bet]
        return [f"## {game.title()}", *(f"- {_explain(game, b, calls, saved)}" for b in bets)]
    if bet is None:
        return [f"**{g.title()}**, {_explain(g, b[0], calls, saved)}" for g, b in _SAMPLES.items()]
    lines = []
    for each in _BETS:
        with suppress(RuleError):
            lines.append(f"**{each.title()}**, {_explain(each, bet, calls, saved)}")
    if not lines:
        raise RuleError(
            f"{quote(bet)} is no bet or pattern that I know. Try `red`, `hard 8` or `line`."
        )
    return lines


async def _suggest(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    everything = dict.fromkeys(
        bet for bets in (*_SAMPLES.values(), *_BETS.values()) for bet in bets
    )
    return suggest(typed, _BETS.get(interaction.namespace.game, everything))


class Odds(HallCog):
    @app_commands.command(description="The exact odds of any bet or bingo pattern")
    @app_commands.describe(
        game="Which game",
        bet="A bet or a pattern, such as red, hard 8 or line",
        calls="For a pattern: the chance of having it by this call",
    )
    @app_commands.autocomplete(bet=_suggest)
    @answered
    async def odds(
        self,
        interaction: discord.Interaction,
        game: Literal["bingo", "roulette", "coin", "die", "craps"] | None = None,
        bet: str | None = None,
        calls: app_commands.Range[int, 0, BALLS] | None = None,
    ) -> None:
        saved = await self.db.read(shelf.patterns, interaction.guild_id or 0)
        await reply(interaction, "\n".join([*_lines(game, bet, calls, saved), _FOOTER]))


async def setup(bot: HallBot) -> None:
    await bot.add_cog(Odds(bot))
