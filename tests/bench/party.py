"""A watch party in which everyone sees the same thing at once."""

import asyncio
from copy import deepcopy

from tests.bench.rig import late, waits
from tests.wire.process import until
from tests.wire.room import buttons


async def measure(rig, size=200):
    phrases = [f"Something happens {number}" for number in range(24)]  # so every card has each
    room = await rig.hall(size, calls=1, phrases=phrases, caller="crowd")
    cards = {player: deepcopy(room.card(player)) for player in room.players}
    await rig.start()
    await asyncio.gather(*(room.click(player, card, "01") for player, card in cards.items()))
    await until(lambda: any(text.startswith("# ") for text in room.texts))
    delays = waits(rig.stand_in)
    reports = sum("Dismiss" in buttons(message) for message in room.messages)
    calls = sum(text.startswith("# ") for text in room.texts)
    assert reports <= 1 and calls == 1, room.texts
    return {"crowd_late_acks": late(delays), "crowd_slowest_ack_s": max(delays)}
