"""`/odds`: the exact chances of any bet or pattern."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.catalog import BINGO, CASINO, games
from bot.client import BingoBot
from bot.reading.patterns import Drawn, find_pattern
from bot.rules.bingo.layouts import CLASSIC, LAYOUTS, Layout
from bot.rules.bingo.odds import chance_by, mean_calls
from bot.rules.errors import RuleError
from bot.rules.text import quote
from bot.services import saved
from bot.ui.cog import BaseCog, answered
from bot.ui.layouts import layout_choices
from bot.ui.screen import reply, suggest
from bot.ui.text import plain

_MOST_BALLS = max(layout.balls for layout in LAYOUTS.values())
_PATTERNS_SHOWN = 5
_FOOTER = (
    "-# The edge is the share of a stake that the house keeps. Ask about any bet: `/odds bet: yo`."
)


@dataclass(frozen=True)
class _Question:
    layout: Layout
    calls: int | None
    drawn: Drawn

    def samples(self, game: str) -> Sequence[str]:
        if game == BINGO:
            return [pattern.name for pattern in self.layout.patterns[:_PATTERNS_SHOWN]]
        return CASINO[game].samples

    def explain(self, game: str, bet: str) -> str:
        if game != BINGO:
            return str(CASINO[game].odds(bet))
        layout = self.layout
        pattern = find_pattern(bet, layout, self.drawn)
        mean = mean_calls(layout, pattern)
        calls = round(mean) if self.calls is None else min(self.calls, layout.balls)
        chance = float(chance_by(layout, pattern, calls)) * 100
        return (
            f"{plain(pattern.name)} ({pattern.about}): one {layout.name} card takes {mean:.1f} "
            f"calls on average, and the first of 20 about {mean_calls(layout, pattern, 20):.0f}. "
            f"The chance of a card having it by call {calls} is {chance:.4g}%"
        )

    def lines(self, game: str | None, bet: str | None) -> list[str]:
        if game:
            bets = self.samples(game) if bet is None else [bet]
            return [f"## {game.title()}", *(f"- {self.explain(game, each)}" for each in bets)]
        lines = []
        for each in games():
            with suppress(RuleError):
                lines.append(
                    f"**{each.title()}**, {self.explain(each, bet or self.samples(each)[0])}"
                )
        if not lines:
            raise RuleError(
                f"{quote(bet or '')} is no bet or pattern that I know. "
                "Try `red`, `hard 8` or `line`."
            )
        return lines


async def _suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    patterns = LAYOUTS.get(interaction.namespace.layout, CLASSIC).patterns
    bets = {BINGO: [p.name for p in patterns], **{name: g.bets for name, g in CASINO.items()}}
    likeliest_first = (bets[BINGO], *(game.samples for game in CASINO.values()), *bets.values())
    everything = dict.fromkeys(bet for some in likeliest_first for bet in some)
    return suggest(typed, bets.get(interaction.namespace.game, everything))


class Odds(BaseCog):
    @app_commands.command(description="The exact odds of any bet or bingo pattern")
    @app_commands.describe(
        game="Which game",
        bet="A bet or a pattern, such as red, hard 8 or line",
        calls="For a pattern: the chance of having it by this call",
        layout="For a pattern: which card. 5x5 unless you say",
    )
    @layout_choices
    @app_commands.choices(game=[Choice(name=game, value=game) for game in games()])
    @app_commands.autocomplete(bet=_suggest)
    @answered
    async def odds(
        self,
        interaction: discord.Interaction,
        game: str | None = None,
        bet: str | None = None,
        calls: app_commands.Range[int, 0, _MOST_BALLS] | None = None,
        layout: str | None = None,
    ) -> None:
        drawn = await self.db.read(saved.patterns, interaction.guild_id or 0)
        question = _Question(LAYOUTS.get(layout or "", CLASSIC), calls, drawn)
        lines = question.lines(game or (layout and BINGO), bet)
        await reply(interaction, "\n".join([*lines, _FOOTER]))


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Odds(bot))
