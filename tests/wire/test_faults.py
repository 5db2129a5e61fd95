"""Discord on a bad night."""

import asyncio
import re
import signal

import pytest

from tests.wire.process import until
from tests.wire.results import net_of
from tests.wire.room import HOST, Room, buttons
from tests.wire.stand_in import LOST_RESPONSE, RESET, STALL, STALLED_RESPONSE

POST = "POST /channels/{channel_id}/messages"
RESPOND = "POST /interactions/{interaction_id}/{interaction_token}/callback"
FAULTS = 429, 500, 502, 503, RESET, LOST_RESPONSE


def positions(room):
    return [int(n) for n in re.findall(r"Call (\d+) of", " ".join(room.texts))]


async def test_every_call_and_reply_gets_through_once(stand_in, room, process):
    await process().start()
    await room.start(HOST, pace=120)
    for number, fault in enumerate(FAULTS, 2):
        stand_in.faults[POST].append(fault)
        await room.type(HOST, "hall next")
        await until(lambda number=number: len(room.calls) >= number)
    await room.type(HOST, "hall end")
    await until(lambda: "is over" in room.texts[-1])
    assert positions(room) == [1, 2, 3, 4, 5, 6, 7]

    async def toss(player, fault):
        stand_in.faults[RESPOND].append(fault)
        answer = await room.type(player, "coin", call="heads", stake="10")
        assert not stand_in.faults[RESPOND]
        return net_of(answer["content"])

    nets = {player: await toss(player, fault) for player, fault in enumerate(FAULTS, 50)}
    await stand_in.deliver(list(stand_in.rest.interactions.values())[-1])
    assert {player: await room.balance(player) - 1000 for player in nets} == nets
    assert sum(net_of(text) is not None for text in room.texts) == len(FAULTS)


@pytest.mark.parametrize("fault", [STALL, STALLED_RESPONSE])
async def test_a_stalled_post_is_tried_again_and_shows_once(stand_in, room, process, fault):
    await process().start()
    await room.start(HOST, pace=3)
    stand_in.faults[POST].append(fault)
    await until(lambda: len(room.calls) >= 3)
    assert positions(room) == [1, 2, 3]


async def test_calls_go_on_after_a_global_429_that_a_cards_edit_met(stand_in, room, process):
    await process().start()
    await room.start(HOST, pace=120)
    await until(lambda: "Latest" in room.card(HOST)["content"])
    stand_in.limits.block(17)
    await room.type(HOST, "hall pause")  # the card's edit is the first to meet it
    await until(lambda: "Paused" in room.card(HOST)["content"])
    await room.hurry()
    assert stand_in.count(429) <= 3


async def test_a_bet_placed_during_a_freeze_is_told_by_dm(stand_in, room, process):
    bot = await process().start()
    bot.child.send_signal(signal.SIGSTOP)
    players = range(100, 110)
    bets = [room.type(player, "coin", call="h", stake="10") for player in players]
    assert await asyncio.gather(*bets) == [None] * 10
    bot.child.send_signal(signal.SIGCONT)
    await until(lambda: all("Balance" in room.told(player) for player in players))
    for player in players:
        assert f"Balance **{await room.balance(player):,} chips" in room.told(player)


async def test_a_card_whose_token_has_expired_still_follows(stand_in, room, process):
    stand_in.rest.token_seconds = 1
    await process().start()
    await room.start(HOST, pace=120)
    await room.click(HOST, room.card(HOST), min(buttons(room.card(HOST))))
    await asyncio.sleep(1.1)
    for _ in range(2):
        await room.hurry()
        await until(lambda: f"{room.calls[-1]}**" in room.card(HOST)["content"])
    assert stand_in.count(401) == 1


async def test_calls_wait_while_the_gateway_is_down(stand_in, room, process):
    await process().start()
    await room.start(HOST, pace=3)
    dropped = asyncio.create_task(stand_in.gateway.drop(7))
    await asyncio.sleep(0.5)
    calls = len(room.calls)
    too_late = await room.type(HOST, "daily")
    await dropped
    assert (too_late, len(room.calls)) == (None, calls)
    await until(lambda: len(room.calls) > calls)
    assert (stand_in.gateway.identified, stand_in.gateway.resumed) == (1, 1)
    assert positions(room) == list(range(1, calls + 2))
    assert await room.balance(HOST) == 1500  # the replayed command counted, once


@pytest.mark.alone
async def test_five_hundred_join_in_ten_seconds(stand_in, room, process):
    next_door = Room(stand_in)
    await process().start()
    await next_door.start(HOST, pace=3)
    lobby = await room.type(HOST, "hall open")
    players = range(100, 600)

    async def join(player):
        await asyncio.sleep((player - 100) / 50)
        return await room.click(player, lobby, "Join")

    answers = await asyncio.gather(*map(join, players))
    assert all(answer and "You're in" in answer["content"] for answer in answers)
    assert 0 < sum(bool(room.card(player)) for player in players) < 250
    assert len(next_door.calls) >= 4
    await until(lambda: "**500 players**" in room.texts[0])
    assert stand_in.count(429) == 0
    assert stand_in.limits.busiest_second <= 50
