"""Several processes on one PostgreSQL database."""

import asyncio

import pytest

from tests import postgres
from tests.wire.process import until
from tests.wire.room import HOST, Room, buttons, daubed

pytestmark = pytest.mark.postgres


async def daub_one(room, player):
    while not (called := set(room.calls) & set(buttons(room.card(player)))):
        await room.hurry()
    label = min(called)
    assert label in daubed(await room.click(player, room.card(player), label))
    return label


async def test_one_game_across_two_processes_with_one_killed_midway(stand_in, room, process):
    far = Room(stand_in, shard=1)
    first, second = (process("run", "--shards", n, "--shard-count", "2") for n in "01")
    await asyncio.gather(first.start(), second.start())
    assert (first.log + second.log).count("Synced the slash commands") == 1
    overlapping = await process("run", "--shards", "1", "--shard-count", "2").spawn()
    assert await overlapping.exit_code() == 1
    assert "already running shard 1" in overlapping.log

    await room.start(HOST, pace=3)
    await far.start(2, 3, pace=3, cards=4)
    await daub_one(far, 2)
    await daub_one(far, 3)
    await second.kill()
    here, there = len(room.calls), len(far.calls)
    before = daubed(far.card(3))
    assert daubed(await far.click(3, far.card(3), min(before))) == set()  # the DM still works
    await until(lambda: len(room.calls) >= here + 2)
    assert len(far.calls) == there

    await second.start()
    await until(lambda: len(far.calls) > there)
    assert len(daubed(far.card(2))) == 1
    while not all(any("has it" in c["content"] for c in far.cards(p)) for p in (2, 3)):
        await far.hurry()
    answers = await asyncio.gather(far.click(2, far.card(2), "★"), far.type(3, "bingo"))
    assert all("Bingo!" in answer["content"] for answer in answers)
    either_first = "**Test 2**, **Test 3** share the win", "**Test 3**, **Test 2** share the win"
    await until(lambda: any(text in far.texts[-1] for text in either_first))
    assert f"after {len(set(far.calls))} calls" in far.texts[-1]
    assert len(set(far.calls)) == len(far.calls)


async def test_a_claim_by_dm_stops_another_processs_next_ball(stand_in, process):
    far = Room(stand_in, shard=1)
    await asyncio.gather(
        *(process("run", "--shards", n, "--shard-count", "2").start() for n in "01")
    )
    await far.start(*range(2, 12), pace=3, cards=4)
    hands = [(player, card) for player in range(2, 12) for card in far.cards(player)]
    while not (ready := [hand for hand in hands if "has it" in hand[1]["content"]]):
        await far.hurry()
    assert "Bingo!" in (await far.click(*ready[0], "★"))["content"]
    await until(lambda: "called bingo" in far.texts[-1])
    calls = len(far.calls)
    await until(lambda: "wins" in far.texts[-1])
    assert f"after {calls} calls" in far.texts[-1]
    assert len(far.calls) == calls


async def test_the_bot_rides_out_a_restart_of_postgres(room, process):
    with postgres.throwaway() as server:
        url = await postgres.new_database(server.url)
        bot = await process(url=url).start()
        await room.start(HOST, pace=3, buyin="100")
        label = await daub_one(room, HOST)
        await asyncio.to_thread(server.stop)
        assert "cannot use my database" in (await room.type(HOST, "daily"))["content"]
        await bot.says("waiting for the database")
        calls = len(room.calls)
        await asyncio.to_thread(server.start)
        await until(lambda: len(room.calls) > calls)
        assert len(set(room.calls)) == len(room.calls)
        assert daubed(await room.type(HOST, "card")) == {label}
        assert await room.balance(HOST) == 900
        second = await process(url=url).spawn()
        assert await second.exit_code() == 1  # the bot has taken its lock again
