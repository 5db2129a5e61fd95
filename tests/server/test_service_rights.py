"""Whom the services let control a game, or read a list. test_rights.py has the rule itself."""

import pytest

from bot.reading.word_lists import WordList
from bot.services import saved
from bot.services.bingo import hosting, playing
from tests.support.services import HOST, MEMBER, open_challenge, open_lobby, refusal, request
from tests.support.words import HIDDEN, TASKS

COHOST = 3
OTHERS = [f"Other {number}" for number in range(20)]


@pytest.mark.parametrize(
    ("user", "moderator"),
    [(HOST, False), (COHOST, False), (MEMBER, True)],
    ids=["host", "co-host", "moderator"],
)
async def test_each_control_is_refused_to_a_member_and_works_for_these(db, user, moderator):
    round_ = await open_lobby(db)
    await db.write(hosting.cohost, request(), COHOST, "Co-host")
    await db.write(playing.join, request(MEMBER), round_.id)
    for control, *arguments in (
        (hosting.start,),
        (hosting.set_pace, 20),
        (hosting.pause,),
        (hosting.resume,),
        (hosting.end,),
    ):
        assert "is for the host" in await refusal(db.write(control, request(MEMBER), *arguments))
        made = await db.write(control, request(user, moderator=moderator), *arguments)
        assert made.events
    assert made.round.over


async def save_beside_a_hidden_board(db, phrases):
    await open_challenge(db, TASKS)
    await db.write(saved.save_words, request(), "Copy", WordList(phrases=phrases), replace=False)


@pytest.mark.parametrize(
    "phrases", [[task.upper() for task in reversed(TASKS)], TASKS[:5] + OTHERS[:4], TASKS + OTHERS]
)
async def test_a_list_that_gives_a_board_away_is_withheld(db, phrases):
    await save_beside_a_hidden_board(db, phrases)
    assert HIDDEN in await refusal(db.read(saved.words, request(MEMBER), "Copy"))


@pytest.mark.parametrize("phrases", [TASKS[:4] + OTHERS[:5], TASKS[:8] + OTHERS])
async def test_a_list_that_only_overlaps_a_board_is_read(db, phrases):
    await save_beside_a_hidden_board(db, phrases)
    assert (await db.read(saved.words, request(MEMBER), "Copy")).phrases == phrases
