import asyncio
import random

import discord
from discord import app_commands

from bot.client import BingoBot
from bot.language import say
from bot.reading.craps import EVERY_BET, parse_craps_bet
from bot.rules.casino import craps as rules
from bot.rules.errors import RuleError
from bot.rules.message import joined, mark, message
from bot.services import server_settings
from bot.services.casino import craps
from bot.services.casino.craps import Visit
from bot.services.casino.shared import dice, running
from bot.ui import craps as forms
from bot.ui.chips import NO_CHIPS_IN_DM, STAKE_HELP, suggest_stakes
from bot.ui.cog import BaseCog, action, answered
from bot.ui.drawing import off_loop
from bot.ui.requests import request_of
from bot.ui.screen import Screen, custom_id, reply, suggest
from cogs.craps.screens import table_screen, tally_screen

# About a millisecond's work. A thread would hold the interpreter for five at a time.
_GAMES_AT_A_TIME = 400
_QUICK_RUN = 10_000
_OWN_GAME_WAITS = message(
    "Typed bets go to this channel's **shared table**. To bet on your own game, type `/craps` "
    "alone and press **Add bet**."
)


async def _suggest_bets(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    names = [say(bet.title) for bet in EVERY_BET]
    return suggest(typed, names, several=True, read=lambda text: say(parse_craps_bet(text).title))


async def _tally(games: int) -> Screen:
    # Nothing rides on these games, so a quick generator seeded by the system will do.
    tally, game = rules.Tally(), rules.Craps(rng=random.Random())
    for done in range(0, games, _GAMES_AT_A_TIME):
        tally.play(game, min(_GAMES_AT_A_TIME, games - done))
        await asyncio.sleep(0)
    return await off_loop(tally_screen, tally)


class Craps(BaseCog):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._one_long_run = asyncio.Lock()
        self._waiting_for_runs: set[int] = set()

    @app_commands.command(description=mark("Play craps roll by roll, or go back to your table"))
    @app_commands.describe(
        bet=mark("pass unless you say. Such as don't pass, odds, field, place 6 or hard 8"),
        stake=STAKE_HELP,
        games=mark("Play this many games for statistics, without chips"),
    )
    @app_commands.autocomplete(bet=_suggest_bets, stake=suggest_stakes)
    @answered
    async def craps(
        self,
        interaction: discord.Interaction,
        bet: str | None = None,
        stake: str | None = None,
        games: app_commands.Range[int, 1, rules.MAX_GAMES] | None = None,
    ) -> None:
        if games is None:
            if await self._at_shared_table(interaction, bet, stake):
                return
            with self.posting(interaction):
                visit = await self.act(interaction, craps.visit, bet, stake)
            await self._show(interaction, visit, stake)
        elif bet is None and stake is None:
            with self.posting(interaction):
                await self._run(interaction, games)
        else:
            raise RuleError("`games` plays without bets. Try `/craps games: 1000` on its own.")

    async def _at_shared_table(
        self, interaction: discord.Interaction, bet: str | None, stake: str | None
    ) -> bool:
        """Take the command to this channel's shared table. Return False if it is not for one."""
        table_id = await self.db.read(running.open_here, interaction.channel_id or 0, craps.GAME)
        if table_id is None:
            return False
        playing_alone = (await self.act(interaction, craps.look)).session.under_way
        note = _OWN_GAME_WAITS if playing_alone else ""
        if bet is not None or stake is not None:
            try:
                mine = await self.act(interaction, dice.bet, table_id, bet, stake)
            except RuleError as error:
                raise RuleError(joined((error.message, note), "\n")) from None
        elif playing_alone:
            return False  # this is the way back to their own game
        else:
            mine = await self.act(interaction, dice.look, table_id)
        await reply(interaction, forms.my_bets_screen(mine, say(note)))
        return True

    async def _run(self, interaction: discord.Interaction, games: int) -> None:
        await self.db.read(server_settings.admit, request_of(interaction), craps.GAME)
        if interaction.user.id in self._waiting_for_runs:
            raise RuleError("I am still playing your last run. Ask again once it is posted.")
        self._waiting_for_runs.add(interaction.user.id)
        try:
            async with self.audience(interaction) as private:
                if games <= _QUICK_RUN:
                    await reply(interaction, await _tally(games), private=private)
                    return
                await interaction.response.defer(ephemeral=private, thinking=True)
                async with self._one_long_run:
                    screen = await _tally(games)
            await interaction.edit_original_response(**screen.to_edit())
        finally:
            self._waiting_for_runs.discard(interaction.user.id)

    @action("craps-roll")
    async def roll(self, interaction: discord.Interaction, owner: int, turn: int) -> None:
        visit = await self.act(interaction, craps.roll, owner, turn, whole_game=False)
        await self._show(interaction, visit)

    @action("craps-roll-out")
    async def roll_out(self, interaction: discord.Interaction, owner: int, turn: int) -> None:
        visit = await self.act(interaction, craps.roll, owner, turn, whole_game=True)
        await self._show(interaction, visit)

    @action("craps-again")
    async def again(self, interaction: discord.Interaction, owner: int, turn: int) -> None:
        await self._show(interaction, await self.act(interaction, craps.again, owner, turn))

    @action("craps-take-down")
    async def take_down(self, interaction: discord.Interaction, owner: int, turn: int) -> None:
        table = (await self.act(interaction, craps.look, owner, turn)).session.table
        if len(table.removable) == 1:
            names = [table.removable[0].name]
            visit = await self.act(interaction, craps.take_down, owner, turn, names)
            await self._show(interaction, visit)
        else:
            form = custom_id("craps-take-form", owner, turn)
            await forms.ask_which_to_take(interaction, table, form)

    @action("craps-take-form")
    async def take_picked(self, interaction: discord.Interaction, owner: int, turn: int) -> None:
        names = forms.bets_to_take(interaction)
        await self._show(
            interaction, await self.act(interaction, craps.take_down, owner, turn, names)
        )

    @action("craps-working")
    async def working(
        self, interaction: discord.Interaction, owner: int, turn: int, on: int
    ) -> None:
        await self._show(
            interaction, await self.act(interaction, craps.set_working, owner, turn, bool(on))
        )

    @action("craps-bet")
    async def ask_for_bet(self, interaction: discord.Interaction, owner: int, turn: int) -> None:
        table = (await self.act(interaction, craps.look, owner, turn)).session.table
        await forms.ask_for_bets(interaction, table, custom_id("craps-bet-form", owner, turn))

    @action("craps-bet-form")
    async def add_bet(self, interaction: discord.Interaction, owner: int, turn: int) -> None:
        bets, stake = forms.bets_asked_for(interaction)
        visit = await self.act(interaction, craps.visit, bets, stake, owner, turn)
        await self._show(interaction, visit, stake)

    async def _show(
        self, interaction: discord.Interaction, visit: Visit, stake: str | None = None
    ) -> None:
        user, staked = interaction.user, visit.news.balance is not None
        async with self.audience(interaction) as private:
            note = say(NO_CHIPS_IN_DM) if stake is not None and not interaction.guild_id else ""
            screen = await off_loop(table_screen, visit, user.id, user.display_name, note)
            await self.settle_up(interaction, screen, staked=staked, private=private)
