"""How many games, plays and proofs the services allow. test_limits.py has what users see."""

import pytest

from bot.rules import CoinToss
from bot.services import server_settings
from bot.services.casino import plays
from bot.services.challenge import hosting, proofs
from tests.support.services import (
    GUILD,
    HOST,
    MEMBER,
    NOON,
    new_id,
    open_challenge,
    open_lobby,
    refusal,
    request,
)
from tests.support.times import DAY
from tests.support.words import TASKS

CALLERS = 30


async def open_somewhere(db, user, **standing):
    return await open_lobby(db, request(user, channel=new_id(), **standing))


@pytest.mark.parametrize(
    ("standing", "games"),
    [
        ({}, 3),
        ({"role_ids": frozenset([GUILD])}, 3),
        ({"moderator": True}, 10),
        ({"role_ids": frozenset([CALLERS])}, 10),
    ],
    ids=["member", "everyone role", "moderator", "host role"],
)
async def test_how_many_games_one_person_may_have_open(db, standing, games):
    await db.write(server_settings.change, GUILD, host_roles=[CALLERS, GUILD])
    for _ in range(games):
        assert (await open_somewhere(db, HOST, **standing)).host_id == HOST
    text = await refusal(open_somewhere(db, HOST, **standing))
    assert f"{games} games open, which is the limit for one" in text


async def test_a_full_server_refuses_a_game_and_another_server_does_not(db):
    for host in [HOST] * 3 + [new_id() for _ in range(22)]:
        assert (await open_somewhere(db, host)).host_id == host
    assert "server has 25 games" in await refusal(open_somewhere(db, MEMBER))
    assert (await open_somewhere(db, HOST, guild=GUILD + 1)).guild_id == GUILD + 1


async def test_one_person_has_so_many_plays_a_day(db, monkeypatch):
    def play(user, game="coin", now=NOON):
        return db.write(plays.play, request(user, now=now), game, plays.Wager(CoinToss()), None, {})

    monkeypatch.setattr("bot.services.casino.plays.MAX_A_DAY", 2)
    for game in ("coin", "roulette"):
        assert (await play(HOST, game)).results
    assert "2 plays in 24 hours" in await refusal(play(HOST))
    assert (await play(MEMBER)).results
    assert (await play(HOST, now=NOON + DAY + 1)).results


async def test_one_person_may_have_25_waiting_and_others_are_not_held_up(db):
    challenge = await open_challenge(db, TASKS, review_id=new_id())
    await db.write(hosting.start, request(), challenge.id)

    async def submit(user):
        sent = proofs.Sent(1, "done", [])
        begun = await db.write(
            proofs.begin, request(user), challenge.id, 0, challenge.board.tag, sent
        )
        await db.write(proofs.complete, begun, [], NOON)
        return begun

    for _ in range(25):
        await submit(MEMBER)
    assert "25 proofs waiting" in await refusal(submit(MEMBER))
    other = new_id()
    assert (await submit(other)).user_id == other
