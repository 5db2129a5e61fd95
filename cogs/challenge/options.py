"""Read the options that `/challenge open` and `/challenge edit` share."""

from dataclasses import dataclass, replace
from typing import Any

import discord

from bot import workers
from bot.language import spoken
from bot.reading import boards
from bot.reading.challenges import find_square, parse_teams
from bot.reading.durations import MINUTE, YEAR, Limits, parse_lasts
from bot.reading.times import parse_start
from bot.rules.challenge.board import Board
from bot.rules.errors import RuleError
from bot.rules.text import without_controls
from bot.services import saved, server_settings
from bot.ui.downloads import read_attachment
from bot.ui.requests import request_of
from data.database import Database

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
