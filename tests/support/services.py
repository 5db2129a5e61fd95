"""Calling the services with no bot, for tables with too many cases to start one each."""

from itertools import count

import pytest

from bot.rules.challenge import Board, ChallengeOptions, Square
from bot.rules.errors import RuleError
from bot.services.bingo import lobby
from bot.services.bingo.options import TypedOptions
from bot.services.challenge import hosting
from bot.services.request import Request

GUILD, CHANNEL, HOST, MEMBER = 10, 20, 1, 2
NOON = 1_750_075_200.0  # Monday 16 June 2025, in UTC
_ids = count(1000)


def request(user=HOST, *, guild=GUILD, channel=CHANNEL, now=NOON, **standing):
    return Request(next(_ids), guild, channel, user, f"User {user}", now, **standing)


def new_id():
    return next(_ids)


async def refusal(work):
    """The English text with which a service refuses."""
    with pytest.raises(RuleError) as raised:
        await work
    return str(raised.value)


async def open_lobby(db, asked=None, **options):
    return await db.write(lobby.open_lobby, asked or request(), "Test", TypedOptions(**options))


async def open_challenge(db, tasks, **options):
    """Open a challenge whose board is one row of these tasks."""
    board = Board(1, len(tasks), tuple(map(Square, tasks)))
    options = ChallengeOptions(board, **options)
    return await db.write(hosting.open_challenge, request(), options, None)
