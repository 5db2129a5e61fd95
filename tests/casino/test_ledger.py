"""Whatever anyone does in whatever order, chips are neither lost nor forged."""

import asyncio
from contextlib import suppress
from itertools import count

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from sqlalchemy import func, select

from bot.reading import bets
from bot.reading.bets import EVERY_BET
from bot.rules import CoinToss, RollDie, Roulette
from bot.rules.casino import coin_and_die
from bot.rules.casino.craps import ODDS, POINTS
from bot.rules.errors import RuleError
from bot.services import wallet
from bot.services.bingo import changes, hosting, lobby
from bot.services.bingo import playing as playing_service
from bot.services.bingo.options import TypedOptions
from bot.services.casino import craps
from bot.services.casino import plays as playing
from bot.services.casino.plays import Wager
from bot.services.request import AlreadyHandledError, Request
from data import chips
from data import outbox as posts
from data import rounds as stored
from data.database import Database
from data.tables import craps_tables, ledger, plays, rounds, wallets
from data.timers import TimerKind

players = st.integers(1, 3)
stakes = st.sampled_from(["1", "7", "333", "half", "all", "max", "1m"])
craps_bets = st.sampled_from(
    ["pass", "dont pass", "come", "dont come", "odds", "place 6", "field, hard 8", "yo"]
)
WAGERS = {
    "coin": lambda: Wager(CoinToss(), [bets.parse_call("heads")]),
    "die": lambda: Wager(RollDie(), [coin_and_die.guess_bet(3, 6)]),
    "roulette": lambda: Wager(Roulette(), bets.parse_bets("red, 17, col1")),
}


def accounts(db, guild):
    """The chips that are somewhere, and the chips that ought to be."""

    def total(column, *conditions):
        where = column.table.c.guild_id == guild, *conditions
        return db.scalar(select(func.sum(column)).where(*where)) or 0

    assert not chips.unbalanced(db)
    assert not db.scalar(select(func.count()).where(wallets.c.balance < 0))
    states = db.scalars(select(craps_tables.c.state).where(craps_tables.c.guild_id == guild))
    on_tables = sum(stake for state in states for _, _, stake in state["bets"])
    given = total(ledger.c.amount, ledger.c.reason.in_(["welcome", "daily"]))
    return total(wallets.c.balance) + total(rounds.c.pot) + on_tables, given + total(plays.c.net)


def test_chips_add_up_over_all_games(url, luck, seeded_rounds):
    ids, reasons = count(1), set()

    class Night(RuleBasedStateMachine):
        def __init__(self):
            super().__init__()
            self.guild, self.now, self.last, self.round_id = next(ids), 0.0, None, 0
            self.turns, self.buyin = {}, 0

        def act(self, player, service, *arguments):
            request = Request(
                next(ids), self.guild, self.guild, player, "Test", self.now, None, True
            )
            with suppress(RuleError):
                result = run(db.write(service, request, *arguments))
                self.last = service, request, *arguments
                return result
            return None

        def at_craps(self, player, service, *arguments):
            if session := self.act(player, service, *arguments):
                self.turns[player] = session.turn

        @rule(player=players, game=st.sampled_from(list(WAGERS)), stake=stakes, twice=st.booleans())
        def play(self, player, game, stake, twice):
            if self.act(player, playing.play, game, WAGERS[game](), stake, {}) and twice:
                before = run(db.read(accounts, self.guild))
                with suppress(AlreadyHandledError):
                    run(db.write(*self.last))
                assert run(db.read(accounts, self.guild)) == before

        @rule(player=players, bet=craps_bets, stake=stakes, rolls=st.integers(0, 3))
        def shoot(self, player, bet, stake, rolls):
            self.at_craps(player, craps.visit, bet, stake)
            for _ in range(rolls):
                self.at_craps(player, craps.roll, player, self.turns.get(player), False)

        @rule(player=players)
        def take_down_or_go_again(self, player):
            names = [bet.name for bet in EVERY_BET] + [f"{k} {n}" for k in ODDS for n in POINTS]
            self.at_craps(player, craps.take_down, player, self.turns.get(player), names)
            self.at_craps(player, craps.again, player, self.turns.get(player))

        @rule(player=players)
        def daily(self, player):
            self.act(player, wallet.collect_daily)

        @rule(buyin=st.sampled_from(["1", "101"]), pattern=st.sampled_from(["line", "line, x"]))
        def open_a_pot(self, buyin, pattern):
            typed = TypedOptions(pattern, buyin=buyin)
            if round_ := self.act(1, lobby.open_lobby, "Test", typed):
                self.round_id, self.buyin = round_.id, int(buyin)
            for player in (1, 2):
                self.at_bingo(player, playing_service.join)

        @rule(
            player=players,
            service=st.sampled_from([playing_service.join, playing_service.leave, hosting.end]),
        )
        def at_bingo(self, player, service):
            price = [self.buyin] if service is playing_service.join else []
            self.act(player, service, self.round_id, *price)

        @rule(claimants=st.sets(players))
        def call_and_claim(self, claimants):
            self.act(1, hosting.start, self.round_id)
            run(db.write(self.pass_time, 20))
            for player in claimants:
                self.act(player, playing_service.claim, self.round_id)

        def pass_time(self, connection, calls):
            for _ in range(calls if stored.get(connection, self.round_id) else 0):
                self.now += 10
                while post := posts.first(connection, self.round_id, TimerKind.POST):
                    posts.remove(connection, [post.id])
                changes.advance(connection, self.round_id, self.now, checked={1, 2, 3})

        @invariant()
        def every_chip_is_somewhere(self):
            found, expected = run(db.read(accounts, self.guild))
            assert found == expected

    with asyncio.Runner() as runner:
        db, run = Database(url), runner.run
        try:
            run(db.open())
            night = Night()  # the ways back, which a random walk seldom finds
            night.shoot(1, "place 6", "7", 0)
            night.take_down_or_go_again(1)
            night.open_a_pot("101", "line")
            night.at_bingo(2, playing_service.leave)
            night.at_bingo(2, playing_service.join)
            for _ in range(4):  # enough for all 75 balls, so that the pot is won
                night.call_and_claim({1, 2})
            night.every_chip_is_somewhere()
            options = settings(max_examples=20, stateful_step_count=40)
            run_state_machine_as_test(Night, settings=options)
            reasons.update(run(db.read(lambda c: c.scalars(select(ledger.c.reason)).all())))
        finally:
            run(db.close())
    assert reasons >= {*WAGERS, "craps win", "craps take-down", "prize 1", "pot returned", "refund"}
