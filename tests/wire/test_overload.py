"""Daubs under `bingohall run`, which answers them itself, and sheds pictures when it must."""

import asyncio

from tests.wire.process import until
from tests.wire.room import buttons, daubed

CALLBACK = "POST /interactions/{interaction_id}/{interaction_token}/callback"


def shows_a_daub(card):
    (picture,) = card["attachments"]
    return "daubed" in picture["description"]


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
    assert (daubed(wiped), shows_a_daub(wiped)) == (set(), False)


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
