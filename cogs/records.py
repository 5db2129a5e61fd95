"""`/stats` and `/leaderboard`."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.catalog import BINGO, games
from bot.client import BingoBot
from bot.rules.bingo.layouts import LAYOUTS
from bot.rules.text import count
from bot.services import records
from bot.services.records import RICHEST, Period, Stats
from bot.ui.cog import BaseCog, action, answered, request_of
from bot.ui.screen import Screen, button, reply, update
from bot.ui.text import heading, plain, signed
from data.records import Place

_PERIODS = {Period.ALL: "all time", Period.MONTH: "this month", Period.WEEK: "this week"}


def _record(game: str, stats: Stats) -> str:
    record = stats.games[game]
    facts = [count(record.plays, "game" if game == BINGO else "play"), count(record.wins, "win")]
    if game != BINGO:
        facts += [
            f"best streak {record.best_streak:,}",
            f"biggest win {record.biggest_win:,}",
            f"net {signed(record.net)}",
        ]
    elif fewest := [
        f"{best.fewest_calls} on {name}"
        for name, layout in LAYOUTS.items()
        if (best := stats.games.get(records.bingo_on(layout))) and best.fewest_calls
    ]:
        facts.append(f"fewest calls to a win: {', '.join(fewest)}")
    return f"**{game.title()}**: {' · '.join(facts)}"


def _stats(name: str, stats: Stats) -> str:
    lines = [_record(game, stats) for game in games() if game in stats.games]
    lines = lines or ["No ranked games here yet: 0 games, 0 wins. `/help` shows how to play."]
    if stats.balance is not None:
        lines.append(f"**Balance**: {count(stats.balance, 'chip')}")
    if stats.recent:
        lines.append("### Latest plays")
    for _, game, summary, net, _ in stats.recent:
        lines.append(f"{game.title()}: {summary}" + (f" · {signed(net)}" if net else ""))
    return "\n".join([heading(plain(name), "##"), *lines])


def _score(game: str, place: Place) -> str:
    if game == BINGO:
        return f"{count(place.score, 'win')} in {count(place.plays, 'game')}"
    if not place.staked:
        return "played for fun"
    return count(place.score, "chip") if game == RICHEST else f"{signed(place.score)} chips"


class Records(BaseCog):
    @app_commands.command(description="See your record on this server, or someone else's")
    @app_commands.describe(member="Whose record. Yours unless you say")
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @answered
    async def stats(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        who = member or interaction.user
        stats = await self.db.read(records.stats, interaction.guild_id or 0, who.id)
        await reply(interaction, _stats(who.display_name, stats))

    @app_commands.command(description="See who leads on this server")
    @app_commands.describe(game="bingo unless you say", period="All time unless you say")
    @app_commands.choices(
        game=[Choice(name=game, value=game) for game in (*games(), RICHEST)],
        period=[Choice(name=name, value=period.value) for period, name in _PERIODS.items()],
    )
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @answered
    async def leaderboard(
        self, interaction: discord.Interaction, game: str = BINGO, period: str = Period.ALL.value
    ) -> None:
        with self.posting(interaction):
            screen = await self._page(interaction, game, period, 0)
        await reply(interaction, screen, private=False)

    @action("leaderboard")
    async def turn_page(
        self, interaction: discord.Interaction, owner: int, game: str, period: str, page: int
    ) -> None:
        # A page shows its reader's rank, so anyone else gets a copy of their own.
        show = update if owner == interaction.user.id else reply
        await show(interaction, await self._page(interaction, game, period, page))

    async def _page(
        self, interaction: discord.Interaction, game: str, period: str, page: int
    ) -> Screen:
        request = request_of(interaction)
        board = await self.db.read(records.leaderboard, request, game, Period(period), page)
        if await self.services.membership.review(request.guild_id, board.near, board.away):
            board = await self.db.read(records.leaderboard, request, game, Period(period), page)
        title = (
            "The richest"
            if game == RICHEST
            else f"{game.title()} leaders, {_PERIODS[Period(period)]}"
        )
        lines = [f"`{p.rank}.` **{plain(p.name)}** · {_score(game, p)}" for p in board.places]
        mine = (
            f"rank {board.mine.rank:,} · {_score(game, board.mine)}"
            if board.mine
            else "not ranked yet"
        )
        footer = f"-# {plain(request.name)}: {mine}"
        controls = []
        if board.pages > 1:
            footer += f" · Page {board.page + 1} of {board.pages:,}"
            which = ("leaderboard", request.user_id, game, period)
            controls = [
                button("Previous", *which, max(board.page - 1, 0), disabled=board.page == 0),
                button("Next", *which, board.page + 1, disabled=board.page + 1 == board.pages),
            ]
        lines = lines or ["Nobody is on this board yet. `/help` shows how to play."]
        return Screen("\n".join([f"## {title}", *lines, footer]), controls)


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(Records(bot))
