"""Mixed play while the bot is killed at random. The long run: `python -m tests.wire.kills 100`."""

import asyncio
import random
import re
import sys
from contextlib import suppress
from functools import partial
from tempfile import TemporaryDirectory

from sqlalchemy import select

from bot.rules.bingo import fair
from data import chips
from data.database import Database
from data.tables import cards, craps_tables, ledger, plays, records, table_seats, wallets, wins
from tests import postgres
from tests.wire.contest import Contest
from tests.wire.process import Process
from tests.wire.results import net_of
from tests.wire.room import HOST, Room, ball, buttons, daubed
from tests.wire.stand_in import StandIn

PLAYERS_IN_A_HALL = 6
GAMBLERS = range(20, 40)


def arguments(message, label):
    return [int(word) for word in buttons(message)[label]["custom_id"].split(":")[1:]]


AT_TABLES = (41, 42, 43)


async def insist(action):
    """Try until the bot answers, as a person would."""
    while (answer := await action()) is None:
        pass
    return answer


class Night:
    """Plays until `closing`, and notes everything that the bot acknowledged."""

    def __init__(self, stand_in, rng):
        self.stand_in, self.rng, self.closing = stand_in, rng, False
        self.halls = [Room(stand_in), Room(stand_in), Room(stand_in, thread={})]
        self.casino, self.wheel, self.dice = Room(stand_in), Room(stand_in), Room(stand_in)
        self.contest = Contest(stand_in, random.Random(4))
        self.table_bets = 0
        self.daubs, self.claims, self.nets = set(), set(), {}
        self.games = 0

    async def play(self):
        halls = [self.host(hall, 100 * n) for n, hall in enumerate(self.halls, 1)]
        tables = self.share(self.wheel, "roulette", "red"), self.share(self.dice, "craps", "field")
        others = self.gamble(), self.gamble(), self.shoot(12)
        await asyncio.gather(*halls, *tables, *others, self.contest.play(lambda: self.closing))

    async def share(self, room, game, bet):
        await insist(lambda: room.type(HOST, f"table {game}"))
        while not self.closing:
            player = self.rng.choice(AT_TABLES)
            answer = await room.type(player, game, bet=bet, stake="1")
            self.table_bets += bool(answer and f"on **{bet}**" in answer["content"])
            if rollable := [message for message in room.messages if "Roll" in buttons(message)]:
                await room.click(player, rollable[-1], "Roll")
            await asyncio.sleep(0.5)

    async def gamble(self):
        bets = [("coin", {"call": "h"}), ("roulette", {"bet": "red, 17"}), ("die", {"guess": 3})]
        while not self.closing:
            game, bet = self.rng.choice(bets)
            answer = await self.casino.type(self.rng.choice(GAMBLERS), game, stake="1", **bet)
            if answer and (net := net_of(answer["content"])) is not None:
                self.nets[arguments(answer, "Again")[0]] = net
            await asyncio.sleep(0.1)

    async def shoot(self, player):
        while not self.closing:
            table = await self.casino.type(player, "craps", bet="field, place 6", stake="1")
            if table and "Roll" in buttons(table):
                await self.casino.click(player, table, "Roll")
            await asyncio.sleep(0.1)

    async def host(self, room, first_player):
        while not self.closing:
            await self.game(room, range(first_player, first_player + PLAYERS_IN_A_HALL))
            self.games += 1

    async def game(self, room, players):
        since = len(room.messages)
        while not (lobbies := [m for m in room.messages[since:] if "Leave" in buttons(m)]):
            await room.type(HOST, "hall open", pace=3, cards=4, buyin="7")
            await asyncio.sleep(0.2)
        round_id, _price = arguments(lobbies[0], "Join")
        await asyncio.gather(
            *(insist(lambda p=p: room.click(p, lobbies[0], "Join")) for p in players)
        )
        await insist(lambda: room.type(HOST, "hall start"))
        tried = set()
        while not (results := [m for m in room.messages[since:] if "Next round" in buttons(m)]):
            called = {ball(message) for message in room.messages[since:]}
            await asyncio.gather(*(self.turn(room, round_id, p, called, tried) for p in players))
            await room.type(HOST, "hall next")
            await asyncio.sleep(0.7)
        draw = await insist(lambda: room.click(HOST, results[0], "Check the draw"))
        seed = bytes.fromhex(re.search(r"verify (\w+)", draw["content"])[1])
        calls = [int(ball(message)) for message in room.messages[since:] if ball(message)]
        assert calls == fair.ball_order(seed, 75)[: len(calls)], "a ball was repeated or skipped"
        assert f"after {len(calls)} calls" in results[0]["content"]
        assert len(results) == 1

    async def turn(self, room, round_id, player, called, tried):
        hand = [card for card in room.cards(player) if arguments(card, "★") == [round_id]]
        assert len(hand) <= 4, "a card was sent twice"
        for card in hand:
            if "This card has it" in card["content"]:
                answer = await room.click(player, card, "★")
                if answer and "Bingo!" in answer["content"]:
                    self.claims.add((round_id, player))
            for label in called & set(buttons(card)):
                daub = (player, *arguments(card, label))
                if daub not in tried:  # a second tap might undo one that went unanswered
                    tried.add(daub)
                    answer = await room.click(player, card, label)
                    if answer and label in daubed(answer):
                        self.daubs.add(daub)

    def check(self, db):
        def rows(*columns):
            return db.execute(select(*columns)).all()

        stored = {(c.user_id, c.round_id, c.slot): c.daubs for c in rows(cards)}
        assert self.daubs
        assert all(stored[tuple(card)] >> cell & 1 for *card, cell in self.daubs)
        winners = rows(wins)
        assert set() < self.claims <= {(win.round_id, win.user_id) for win in winners}
        assert sum(win.prize for win in winners) == 7 * PLAYERS_IN_A_HALL * self.games
        totals = [r for r in rows(records) if (r.game, r.period) == ("bingo", "all")]
        assert sum(total.wins for total in totals) == len(winners)
        assert sum(total.plays for total in totals) == PLAYERS_IN_A_HALL * self.games
        moves = {move.ref: move.amount for move in rows(ledger) if move.reason != "welcome"}
        assert self.nets
        assert self.nets.items() <= moves.items()
        held = [wallet.balance for wallet in rows(wallets)]
        on_tables = sum(
            bet[2] for table in rows(craps_tables) for bet in table.state.get("bets", ())
        )
        on_tables += sum(seat.at_stake for seat in rows(table_seats))
        staked = [m for m in rows(ledger) if m.user_id in AT_TABLES and m.reason.endswith(" bet")]
        assert 0 < self.table_bets <= len(staked)
        assert sum(held) + on_tables == 1000 * len(held) + sum(play.net for play in rows(plays))
        assert not chips.unbalanced(db)
        self.contest.check(db)


async def run(stand_in, url, kills, longest_life):
    rng, posted = random.Random(1), asyncio.Event()
    night, bot = Night(stand_in, random.Random(2)), Process(stand_in, url)
    stand_in.rest.on_post = lambda message: ball(message) and posted.set()
    try:
        await bot.start()
        async with asyncio.TaskGroup() as tasks:
            playing = tasks.create_task(night.play())
            for kill in range(kills):
                await asyncio.sleep(rng.uniform(0, longest_life))
                if kill % 2:  # the worst moment: Discord has a call, and the bot has yet to hear
                    posted.clear()
                    with suppress(TimeoutError):
                        await asyncio.wait_for(posted.wait(), 3)
                await bot.kill()
                await bot.spawn()
                await bot.says("Invite the bot")
            night.closing = True
            await asyncio.wait_for(playing, 300)
    finally:
        await bot.kill()
    await audit(bot, url, night.check)
    return night


async def audit(bot, url, *checks):
    assert "Traceback" not in bot.log, bot.log
    db = Database(url)
    try:
        for check in checks:
            await db.read(check)
    finally:
        await db.close()


async def report(title, play):
    stand_in = StandIn()
    await stand_in.start()
    with TemporaryDirectory() as folder:
        url = await postgres.new_database() if postgres.SERVER_URL else f"sqlite:///{folder}/a.db"
        night = await play(stand_in, url)
    await stand_in.stop()
    print(
        f"{title} and nothing lost: {night.games} games, {len(night.daubs)} daubs, "
        f"{len(night.claims)} claims, {len(night.nets)} bets and {night.table_bets} bets at "
        f"shared tables were acknowledged, as were {len(night.contest.acknowledged)} proofs, "
        f"{night.contest.verdicts} verdicts and {night.contest.undos} undos."
    )


if __name__ == "__main__":
    times = int(sys.argv[1])
    asyncio.run(report(f"{times} kills", partial(run, kills=times, longest_life=20)))
