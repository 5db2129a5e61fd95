"""What one greedy person, or one big clean-up, does to everybody else."""

import asyncio
import time
from itertools import count, cycle

from sqlalchemy import insert

from bot.services import privacy, records
from data import tables
from data.shards import Shards
from tests.bench.history import PLAYERS, record
from tests.bench.rig import late, waits
from tests.bench.seeding import big_server, copies
from tests.wire.process import until
from tests.wire.room import Room, buttons

GREEDY = 77
DAY = 86_400


def _a_keen_player(db, guild_id, times=100_000):
    who, now = {"guild_id": guild_id, "user_id": GREEDY}, time.time()
    wager = {"stake": 1, "choices": {"call": "heads"}}
    play = {"game": "coin", "summary": "heads (1 on heads)", "net": 1, "wager": wager}
    copies(db, tables.plays, times, id=lambda n: n + 10**9, **who, **play, repeated=False, at=now)
    copies(db, tables.ledger, times, **who, ref=lambda n: n, reason="coin", amount=1, at=now)
    db.execute(insert(tables.wallets), {**who, "balance": times})


async def _flood(action, seconds, a_second=50):
    async with asyncio.TaskGroup() as tasks:
        for number in range(int(seconds * a_second)):
            tasks.create_task(action(number))
            await asyncio.sleep(1 / a_second)


async def abuse(rig, quick):
    """Twenty people tap, twenty times a second between them, through each abuse in turn."""
    hall, den = await rig.hall(20, calls=30), Room(rig.stand_in)
    rooms = [Room(rig.stand_in) for _ in range(200)]
    await rig.db.write(_a_keen_player, den.id)
    await rig.start()
    seconds, players, done = 2 if quick else 8, cycle(hall.players), asyncio.Event()

    async def tap():
        async with asyncio.TaskGroup() as taps:
            while not done.is_set():
                card = hall.card(player := next(players))
                taps.create_task(hall.click(player, card, min(buttons(card).keys() & hall.called)))
                await asyncio.sleep(0.05)

    async def open_a_game(number):
        for command, options in (("hall open", {"pace": 3}), ("card", {}), ("hall start", {})):
            await rooms[number].type(GREEDY + 1, command, **options)

    def texts():
        return den.told(GREEDY)

    tapping = asyncio.create_task(tap())
    await _flood(open_a_game, 4)
    await _flood(lambda _: den.type(GREEDY + 2, "craps", games=10_000), seconds)
    await _flood(lambda _: den.type(GREEDY + 3, "coin"), seconds)
    coins = sum("## Heads" in text or "## Tails" in text for text in den.texts)

    panel, before = await den.type(GREEDY, "mydata"), rig.megabytes
    peak = before
    await asyncio.gather(*(den.click(GREEDY, panel, "Export") for _ in range(5)))
    while "all that I keep" not in texts():
        peak = max(peak, rig.megabytes)
        await asyncio.sleep(0.02)
    await den.click(GREEDY, await den.click(GREEDY, panel, "Erase"), "Yes, erase it all")
    await until(lambda: "Erased" in texts(), 120)
    done.set()
    await tapping
    theirs = waits(rig.stand_in, lambda tap: int(tap.payload["channel_id"]) in hall.players)
    return {
        "greedy_late_acks": late(theirs),
        "greedy_slowest_ack_s": max(theirs),
        "greedy_games_opened": sum(bool(room.messages) for room in rooms),
        "greedy_coins_posted": coins,
        "export_rss_mb": peak - before,
    }


def _a_long_past(db, games):
    record(db, 1, 1_000_000)
    _a_keen_player(db, 1, games)
    ended = time.time() - 31 * DAY
    place = {"guild_id": 1, "channel_id": 1, "guild_name": "Test", "night_id": lambda n: n}
    host = {"host_id": GREEDY, "host_name": "Test", "seed": bytes(32), "options": {}, "pace": 8}
    over = {"called": [*range(1, 41)], "phase": "over", "stage": 1, "had_rivals": False, "pot": 0}
    copies(db, tables.rounds, games, id=lambda n: n, **place, **host, **over, due_at=ended)
    for user_id in (GREEDY, *PLAYERS[:2]):
        seat = {"round_id": lambda n: n, "user_id": user_id}
        player = {"name": "Test", "seated": True, "paid": 0, "false_claims": 0, "wait_until": 0}
        copies(db, tables.players, games, **seat, **player)
        copies(db, tables.cards, games, **seat, slot=0, cells=[*range(25)], daubs=0, touched=True)
    totals = dict.fromkeys(("plays", "wins", "net", "streak", "best_streak", "biggest_win"), 1)
    week = {"guild_id": 1, "season": 0, "game": "die", "period": "2026-W01"}
    copies(db, tables.records, 2 * games, **week, user_id=lambda n: n, **totals)


async def longest_write(rig, quick):
    """Each big clean-up in turn, batch by batch as the bot runs it. Quick stops each early."""
    holds = []

    async def clean(batch, *arguments):
        for _ in range(40) if quick else count():
            start = time.perf_counter()
            more = await rig.db.write(batch, *arguments)
            holds.append(time.perf_counter() - start)
            if not more:
                break

    # The big server is alone at first, since other servers' rows can change SQLite's plan.
    await rig.db.write(big_server, 2, 100_000)
    await rig.reopen()
    db = rig.db
    await db.write(records.begin_season, 2, time.time())
    await clean(records.clear_some, 2)
    season = max(holds)
    await db.write(_a_long_past, 100_000)
    await db.write(records.begin_season, 1, time.time())
    await clean(records.clear_some, 1)
    await clean(privacy.erase_some, GREEDY, time.time())
    await clean(privacy.sweep_some, 0, Shards(), time.time())
    await db.write(privacy.removed, 1, 0)
    await clean(privacy.sweep_some, 0, Shards(), time.time())
    return {"longest_write_s": max(holds), "season_write_s": season, "write_batches": len(holds)}
