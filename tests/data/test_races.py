"""Truly concurrent transactions, which on PostgreSQL run on separate connections."""

import asyncio
from itertools import count

from bot.reading import bets
from bot.rules import CoinToss
from bot.rules.errors import RuleError
from bot.services import records, wallet
from bot.services.bingo import cards, hosting, lobby, playing
from bot.services.bingo.cards import CellDaub
from bot.services.bingo.options import TypedOptions
from bot.services.casino import craps, plays
from bot.services.request import AlreadyHandledError, Request
from data import chips
from data.seats import CardKey
from tests.support.rigged import Rigged

ids = count(1)


def request(user=1):
    return Request(next(ids), 1, 1, user, "Test", 0.0)


def losing_toss(stake):
    wager = plays.Wager(CoinToss(rng=Rigged("tails")), [bets.parse_call("heads")])
    return "coin", wager, stake, {}


async def successes(work):
    results = await asyncio.gather(*work, return_exceptions=True)
    failures = [result for result in results if isinstance(result, Exception)]
    assert all(isinstance(f, RuleError | AlreadyHandledError) for f in failures), failures
    return len(results) - len(failures)


async def test_fifty_all_ins_over_three_games_spend_the_chips_once(db):
    round_ = await db.write(lobby.open_lobby, request(2), "Test", TypedOptions(buyin="1k"))
    work = [db.write(plays.play, request(), *losing_toss("all")) for _ in range(25)]
    work += [db.write(craps.visit, request(), None, "all") for _ in range(24)]
    assert await successes([*work, db.write(playing.join, request(), round_.id, 1000)]) == 1
    assert await db.read(wallet.balance, request()) == 0
    assert not await db.read(chips.unbalanced)


async def test_no_update_is_lost(db):
    work = [db.write(plays.play, request(), *losing_toss("3")) for _ in range(100)]
    assert await successes(work) == 100
    stats = await db.read(records.stats, 1, 1)
    assert (stats.balance, stats.games["coin"].plays, stats.games["coin"].net) == (700, 100, -300)


async def test_one_interaction_and_one_day_count_once(db):
    same = request()
    assert await successes(db.write(plays.play, same, *losing_toss("3")) for _ in range(8)) == 1
    assert await successes(db.write(wallet.collect_daily, request()) for _ in range(8)) == 1
    assert await db.read(wallet.balance, same) == 1497


async def test_daubs_from_separate_transactions_all_count(db):
    typed = TypedOptions()
    assert await successes(db.write(lobby.open_lobby, request(), "T", typed) for _ in "1234") == 1
    round_ = (await db.write(hosting.set_pace, request(), 8)).round
    await db.write(playing.join, request(), round_.id)
    await db.write(hosting.start, request())
    assert await successes(db.write(hosting.call, request()) for _ in range(80)) == 74
    key = CardKey(round_.id, 1, 0)
    await successes(db.write(cards.daub, [CellDaub(key, cell)], 0) for cell in range(25))
    assert (await db.read(cards.get_cards, [key]))[key].marks.bit_count() == 25
