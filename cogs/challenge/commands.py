"""What the parts of `/challenge` share."""

from dataclasses import dataclass, replace
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot import workers
from bot.client import BingoBot
from bot.language import spoken
from bot.reading import boards
from bot.reading.challenges import find_square, matching_squares, parse_teams, square_label
from bot.reading.times import MINUTE, YEAR, Limits, parse_lasts, parse_start
from bot.rules.challenge import Board, Challenge
from bot.rules.errors import RuleError
from bot.rules.message import mark
from bot.rules.text import without_controls
from bot.services import saved, server_settings
from bot.services.challenge import lookup, views
from bot.services.challenge.views import Recounts, Scoreboard, TeamBoard
from bot.ui.cog import BaseCog
from bot.ui.options import read_attachment
from bot.ui.requests import request_of
from bot.ui.screen import ABOUT, as_choices
from bot.ui.text import plain
from cogs.challenge.screens.board import title
from data.database import Database

# What the parts of `/challenge` share.

challenge = app_commands.Group(
    name="challenge",
    description=mark("A board of tasks, to play for weeks"),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False),
)


class ChallengePart(BaseCog):
    challenge = challenge

    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self.bot, self.recounts = bot, Recounts(bot.db)

    async def meant(self, interaction: discord.Interaction, *, to_play: bool = False) -> Challenge:
        """Return the challenge that a command is for. If it is elsewhere, every reply names it."""
        request = request_of(interaction)
        found = await self.db.read(lookup.meant, request, to_play=to_play)
        interaction.extras["answers"] = {**request.answers, lookup.MEANT: found.id}
        if found.channel_id != interaction.channel_id:
            interaction.extras[ABOUT] = f"{plain(title(found))} · <#{found.channel_id}>"
        return found

    async def table_for(
        self, interaction: discord.Interaction, challenge_id: int
    ) -> tuple[Scoreboard, int | None]:
        """Return a challenge's table, and the asker's team."""
        found, team = await self.db.read(views.look, request_of(interaction), challenge_id)
        return await self.recounts.table(found), team

    async def board_for(self, interaction: discord.Interaction, challenge_id: int) -> TeamBoard:
        table, team = await self.table_for(interaction, challenge_id)
        return await self.db.read(views.team_board, request_of(interaction), table, team)

    async def suggest_squares(
        self, interaction: discord.Interaction, typed: str, *, to_edit: bool = False
    ) -> list[Choice[str]]:
        found = await self.db.read(lookup.open_boards, request_of(interaction), to_edit=to_edit)
        labels = [
            square_label(board, square)
            for board in found
            for square in (matching_squares(typed, board) if typed else range(len(board.squares)))
            if to_edit or not board.squares[square].free
        ]
        return as_choices(dict.fromkeys(labels))


# Read the options that `/challenge open` and `/challenge edit` share.

LENGTH = Limits(MINUTE, YEAR)
ReviewChannel = discord.TextChannel | discord.Thread


@dataclass(frozen=True)
class Typed:
    """The options as they were given. None leaves one as it is."""

    file: discord.Attachment | None
    saved_list: str | None
    title: str | None
    teams: str | None
    review: ReviewChannel | None
    starts: str | None
    lasts: str | None
    size: str | None
    line_bonus: int | None
    lockout: bool | None
    rules: str | None

    async def read(
        self, db: Database, interaction: discord.Interaction, planned: float | None = None
    ) -> tuple[dict[str, Any], float | None]:
        """Return the options that were given, and the start. A file defers the answer."""
        request, guild = request_of(interaction), interaction.guild
        typist = (await db.read(server_settings.load, request.guild_id)).typist(request)
        starts_at = (
            parse_start(self.starts, request.now, typist, planned=planned) if self.starts else None
        )
        roles = {role.id: role.name for role in guild.roles} if guild else {}
        given = {
            "title": self.title and without_controls(self.title),
            "teams": parse_teams(self.teams, roles) if self.teams else None,
            "review_id": self.review and _checked(interaction, self.review),
            "lasts": parse_lasts(self.lasts, LENGTH, spoken().code) if self.lasts else None,
            "line_bonus": self.line_bonus,
            "lockout": self.lockout,
            "rules": self.rules and without_controls(self.rules),
            "board": await self._board(db, interaction),
        }
        return {name: value for name, value in given.items() if value is not None}, starts_at

    async def _board(self, db: Database, interaction: discord.Interaction) -> Board | None:
        if self.file and self.saved_list:
            raise RuleError("Give `board` or `list`, and not both.")
        if self.saved_list:
            words = await db.read(saved.words, request_of(interaction), self.saved_list)
            return boards.from_tasks(words.phrases, self.size or "")
        if self.file is None:
            return None
        raw = await read_attachment(interaction, self.file)
        return await workers.in_thread(boards.read_file, raw, self.file.filename, self.size or "")


def _checked(interaction: discord.Interaction, channel: ReviewChannel) -> int:
    """Return the review channel's ID, provided that both the host and the bot may post there."""
    assert isinstance(interaction.user, discord.Member)
    for member in (interaction.user, channel.guild.me):
        rights, thread = channel.permissions_for(member), isinstance(channel, discord.Thread)
        may_post = rights.send_messages_in_threads if thread else rights.send_messages
        if not (rights.view_channel and may_post and (rights.attach_files or not member.bot)):
            raise RuleError(
                "Proofs cannot go to {channel}. You and I both need **View Channel** and **Send "
                "Messages** there, and I need **Attach Files**.",
                channel=channel.mention,
            )
    return channel.id


def with_square(board: Board, typed: str | None, **given: Any) -> Board:
    """Return the board with one square's task, points, goal or description changed."""
    changes = {name: value for name, value in given.items() if value is not None}
    if bool(typed) != bool(changes):
        raise RuleError(
            "Name the square and what to change, as in `/challenge edit square: B2 points: 5`."
        )
    if not typed:
        return board
    squares = list(board.squares)
    number = find_square(typed, board)
    old = squares[number]
    kept: dict[str, Any] = {"task": old.task, "goal": old.goal, "description": old.description}
    kept["points"] = 1 if old.free else old.points
    squares[number] = boards.square(**kept | changes)
    return replace(board, squares=tuple(squares))
