"""The base of a cog for a game that one turn settles."""

from dataclasses import replace
from typing import Any, ClassVar

import discord
from discord import app_commands

from bot.rules.text import count
from bot.services.casino import plays
from bot.services.casino.plays import Played, Wager
from bot.ui.cog import BaseCog, request_of
from bot.ui.drawing import off_loop
from bot.ui.screen import Screen, Upload, button, suggest
from bot.ui.text import plain, signed, some_of

STAKE_HELP = "Chips to stake: 250, 1k, 25%, half, all or max. Leave it out to play for fun"
NO_CHIPS_IN_DM = "-# Chips belong to servers, so here the games play without them."
Typed = dict[str, Any]


async def suggest_stakes(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    # What was typed comes first, so that Enter never turns 5 into 50.
    own = [typed.strip()] if typed.strip() else []
    return suggest(
        typed, dict.fromkeys([*own, "10", "50", "100", "250", "25%", "half", "all", "max"])
    )


def balance_line(net: int, balance: int) -> str:
    return f"Net **{signed(net)}** · Balance **{count(balance, 'chip')}**"


class OneTurnCog(BaseCog):
    game: ClassVar[str]  # its name in bot.catalog

    def wager(self, typed: Typed) -> Wager:
        """The game and bets that a command's options describe."""
        raise NotImplementedError

    def picture(self, results: list[str], typed: Typed) -> tuple[str, Upload]:
        """A headline for the results, and their picture."""
        raise NotImplementedError

    async def cog_load(self) -> None:
        await super().cog_load()
        self.router.actions[f"again-{self.game}"] = self.again

    async def play(self, interaction: discord.Interaction, stake: str | None, **typed: Any) -> None:
        with self.posting(interaction):
            played = await self.act(
                interaction, plays.play, self.game, self.wager(typed), stake, typed
            )
        screen = await self._screen(interaction, played, typed)
        if stake is not None and interaction.guild_id is None:
            screen = replace(screen, text=f"{screen.text}\n{NO_CHIPS_IN_DM}")
        await self.settle_up(interaction, screen, staked=played.stake > 0, new=True)

    async def again(self, interaction: discord.Interaction, play_id: int) -> None:
        stake, typed = await self.db.read(plays.recall, request_of(interaction), self.game, play_id)
        wager = self.wager(typed)
        played = await self.act(interaction, plays.play, self.game, wager, stake, typed, play_id)
        screen = await self._screen(interaction, played, typed)
        await self.settle_up(interaction, screen, staked=played.stake > 0, new=False)

    async def _screen(
        self, interaction: discord.Interaction, played: Played, typed: Typed
    ) -> Screen:
        headline, upload = await off_loop(self.picture, played.results, typed)
        stake = f"{played.stake:,} on " if played.stake else ""
        nth, bets = f" · play {played.nth}" if played.nth > 1 else "", []
        for bet, won in sorted(played.bets, key=lambda outcome: not outcome[1]):
            prize = f" {played.stake * bet.pays:,}" if played.stake else ""
            verdict = f"**wins{prize}** at {bet.pays}:1" if won else "loses"
            bets.append(f"{'✅' if won else '❌'} {stake}**{bet.name}** {verdict}")
        lines = [f"## {headline}", f"-# {plain(interaction.user.display_name)}{nth}"]
        if bets:
            lines.append(some_of(bets, 1400, "\n"))
        if played.balance is not None:
            lines.append(balance_line(played.net, played.balance))
        again = button(
            "Again", f"again-{self.game}", interaction.id, style=discord.ButtonStyle.primary
        )
        return Screen("\n".join(lines), [again], [upload])
