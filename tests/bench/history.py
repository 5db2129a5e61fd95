"""Whether a long past makes the bot slower or larger."""

import asyncio
import time
from statistics import median

from sqlalchemy import func, insert, literal, select

from bot.services import records
from data.records import save_name
from data.tables import members, plays
from tests.wire.process import until
from tests.wire.room import Room, buttons

PLAYERS = range(100, 1100)


def record(db, guild_id, total):
    each, now = total // len(PLAYERS), time.time()
    for player in PLAYERS:
        save_name(db, guild_id, player, f"Test {player}")
    scores = [
        records.PlayResult(player, plays=each, won=True, net=player * 7 % 500, staked=True)
        for player in PLAYERS
    ]
    records.keep(db, guild_id, "coin", now, scores)
    here = members.c.guild_id == guild_id
    turns = select((members.c.user_id - PLAYERS[0]).label("n")).where(here)
    turns = turns.order_by("n").limit(each).subquery()
    play_id = members.c.user_id * each + turns.c.n
    fixed = {"game": "coin", "summary": "heads", "net": 0, "repeated": False, "at": now}
    values = [literal(value) for value in fixed.values()] + [literal({}, plays.c.wager.type)]
    rows = select(play_id, members.c.guild_id, members.c.user_id, *values)
    rows = rows.join(turns, literal(True)).where(here).order_by(play_id)
    db.execute(insert(plays).from_select(["id", "guild_id", "user_id", *fixed, "wager"], rows))
    assert db.scalar(select(func.count()).select_from(plays)) == total


async def _prepare(rig, total):
    rig.room = Room(rig.stand_in)
    await rig.db.write(record, rig.room.id, total)
    await rig.start()


async def leaderboards(large, small, quick):
    await asyncio.gather(_prepare(large, 1_000_000), _prepare(small, 100_000))
    seconds = {large: [], small: []}
    for player in PLAYERS[:: 50 if quick else 5]:
        for rig, times in seconds.items():
            start = time.perf_counter()
            board = await rig.room.type(player, "leaderboard", game="coin")
            stats = await rig.room.type(player, "stats")
            times.append(time.perf_counter() - start)
            assert "Page 1 of 100" in board["content"]
            assert "Latest plays" in stats["content"]
    return {
        "leaderboard_1m_vs_100k": median(seconds[large]) / median(seconds[small]),
        "leaderboard_and_stats_ms": 1000 * median(seconds[large]),
    }


async def _short_round(room, players):
    host = players[0]
    lobby = await room.type(host, "hall open")
    for player in players:
        await room.click(player, lobby, "Join")
    calls = len(room.calls)
    await room.type(host, "hall start")
    await until(lambda: len(room.calls) > calls)
    for player in players:
        card = await room.type(player, "card")
        await room.click(player, card, min(buttons(card)))
        await room.type(player, "bingo")
    await room.type(host, "hall end")
    await until(lambda: "is over" in room.texts[-1])


async def growth(rig, quick):
    """Ten channels play round after round, each time with new people."""
    rig.rooms = [Room(rig.stand_in) for _ in range(10)]
    await rig.start()
    early, late = (1, 3) if quick else (5, 50)
    for turn in range(1, late + 1):
        first = [1000 * turn + 2 * place for place in range(len(rig.rooms))]
        await asyncio.gather(
            *(_short_round(room, (n, n + 1)) for room, n in zip(rig.rooms, first, strict=True))
        )
        if turn == early:
            before = rig.megabytes
    return {"rss_growth": rig.megabytes / before}
