"""Who gets the bot's few edits."""

import asyncio

from bot.services.background import Background
from cogs.bingo.live import Budget, EditQueue, Need


def test_a_crowd_does_not_take_a_small_servers_share():
    budget = Budget(40)
    budget.ask(1, guild_id=1, cards=1000, pace=8)
    budget.ask(2, guild_id=2, cards=20, pace=8)
    assert (budget.covers(1), budget.covers(2)) == (False, True)
    for round_id in range(3, 100):
        budget.ask(round_id, round_id, cards=20, pace=8)
    assert not budget.covers(2)
    for round_id in range(3, 100):
        budget.release(round_id)
    assert budget.covers(2)


async def test_servers_take_turns_and_each_sends_its_most_pressing_card():
    edited = []

    async def edit(card):
        edited.append(card)

    queue = EditQueue(Background(), 1, edit)
    for card in ("text", "number", "close"):
        queue.add(1, card, Need.LATEST_CALL)
    queue.add(1, "number", Need.HAS_THE_CALL)
    queue.add(1, "close", Need.CLOSE)
    queue.add(2, "other server", Need.LATEST_CALL)
    await asyncio.sleep(0)
    assert edited == ["close", "other server", "number", "text"]
