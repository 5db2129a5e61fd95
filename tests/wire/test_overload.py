"""Daubs under `bingohall run`, which answers them itself, and sheds pictures when it must."""

import asyncio

import pytest

from tests.wire import payloads
from tests.wire.process import until
from tests.wire.room import buttons, daubed
from tests.wire.stand_in import LOST_RESPONSE, RESET

CALLBACK = "POST /interactions/{interaction_id}/{interaction_token}/callback"


def shows_a_daub(card):
    return ["daubed" in picture["description"] for picture in card["attachments"]] == [True]


async def crowd(room, process, monkeypatch, slow_seconds):
    """Start a game. Return the bot, and a called number for each player who has one."""
    monkeypatch.setenv("SLOW_SECONDS", str(slow_seconds))
    bot = await process(module="tests.wire.slow_machine").start()
    players = range(100, 124)
    await room.start(*players, pace=120)
    for _ in range(7):
        await room.hurry()
    hits = {player: buttons(room.card(player)).keys() & set(room.calls) for player in players}
    return bot, {player: min(numbers) for player, numbers in hits.items() if numbers}


def tap_all(room, numbers):
    return asyncio.gather(*(room.click(p, room.card(p), n) for p, n in numbers.items()))


async def test_a_crowd_gets_its_buttons_first_and_its_pictures_later(
    stand_in, room, process, monkeypatch
):
    bot, numbers = await crowd(room, process, monkeypatch, slow_seconds=0.6)
    bodies = []
    stand_in.on_request = lambda route, body: route == CALLBACK and bodies.append(body["data"])
    assert all(await tap_all(room, numbers))
    assert all(daubed(room.card(player)) == {number} for player, number in numbers.items())
    kept = [body for body in bodies if [*body["attachments"][0]] == ["id"]]
    assert len(kept) >= len(numbers) - 8
    assert all(body["allowed_mentions"] == {"parse": []} for body in bodies)
    await until(lambda: all(shows_a_daub(room.card(player)) for player in numbers))
    assert bot.log.count("Overloaded") == 1

    player, number = numbers.popitem()
    wiped = await room.click(player, room.card(player), number)
    assert (daubed(wiped), shows_a_daub(wiped), len(wiped["attachments"])) == (set(), False, 1)


async def test_a_tap_past_the_deadline_is_stored_and_not_answered(
    stand_in, room, process, monkeypatch
):
    bot, numbers = await crowd(room, process, monkeypatch, slow_seconds=3.2)
    numbers = dict([*numbers.items()][:10])
    assert not any(await tap_all(room, numbers))
    await until(lambda: all(daubed(room.card(p)) == {number} for p, number in numbers.items()))
    assert all(shows_a_daub(room.card(player)) for player in numbers)
    assert stand_in.statuses[CALLBACK, 404] == 0
    assert "Could not answer" not in bot.log


@pytest.mark.parametrize(
    ("refuses_files", "refuses_fast_path"), [(False, False), (True, False), (True, True)]
)
async def test_cards_catch_up_when_taps_name_pictures_that_were_replaced(
    stand_in, room, process, monkeypatch, refuses_files, refuses_fast_path
):
    bot, numbers = await crowd(room, process, monkeypatch, slow_seconds=0.6)
    stand_in.rest.refuses_replaced_files = refuses_files
    stand_in.refuses_fast_path = refuses_fast_path
    deliver = stand_in.deliver

    async def deliver_and_replace(tap):
        await deliver(tap)
        tap.message["attachments"] = [payloads.attachment(*tap.message["attachments"], 1)]

    monkeypatch.setattr(stand_in, "deliver", deliver_and_replace)
    answers = await tap_all(room, numbers)
    assert [daubed(answer) for answer in answers] == [{number} for number in numbers.values()]
    if refuses_files:
        assert stand_in.statuses[CALLBACK, 400] >= len(numbers) - 8
    else:
        assert sum(not answer["attachments"] for answer in answers) >= len(numbers) - 8
    await until(lambda: all(shows_a_daub(room.card(player)) for player in numbers))
    assert "Could not answer" not in bot.log
    assert ("fast path" in bot.log) == refuses_fast_path


async def one_player(room, process):
    """Start a game. Return the bot, and a function that taps a called number and checks it."""
    bot = await process().start()
    await room.start(100, pace=120)
    while not (hits := buttons(room.card(100)).keys() & set(room.calls)):
        await room.hurry()

    async def tap():
        before = daubed(room.card(100))
        assert daubed(await room.click(100, room.card(100), min(hits))) == before ^ {min(hits)}

    return bot, tap


async def test_the_fast_path_is_dropped_only_if_discord_keeps_refusing_it(stand_in, room, process):
    bot, tap = await one_player(room, process)
    for fault in [RESET, LOST_RESPONSE, 429, 502] * 2:
        stand_in.faults[CALLBACK].append(fault)
        await tap()
    for refusing in [True] * 4 + [False] + [True] * 4:
        stand_in.refuses_fast_path = refusing
        await tap()
    assert "keeps refusing" not in bot.log
    await tap()
    await bot.says("Discord keeps refusing the fast path (HTTP 400, code 50035)")

    refused = stand_in.statuses[CALLBACK, 400]
    await tap()
    assert stand_in.statuses[CALLBACK, 400] == refused
    assert bot.log.count("The fast path failed") == bot.log.count("keeps refusing") == 1
    assert not any(token in bot.log for token in stand_in.rest.interactions)


async def test_a_card_catches_up_after_its_answer_is_refused_both_ways(stand_in, room, process):
    bot, _ = await one_player(room, process)
    number = min(buttons(room.card(100)).keys() & set(room.calls))
    stand_in.faults[CALLBACK] += [(400, 50035)] * 2
    assert "still counts" in (await room.click(100, room.card(100), number))["content"]
    await until(lambda: daubed(room.card(100)) == {number} and shows_a_daub(room.card(100)))
    assert "keeps refusing" not in bot.log
