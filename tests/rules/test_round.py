"""The pure round, played at random with no database."""

import copy
from collections import Counter
from dataclasses import replace
from itertools import product

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from bot.rules.bingo import events as ev
from bot.rules.bingo.layouts import LAYOUTS
from bot.rules.bingo.options import Caller, Daub, Options
from bot.rules.bingo.round import Phase, Round
from bot.rules.errors import RuleError

HOST = 99
people = st.integers(1, 4)
running = precondition(lambda game: not game.round.over)


class Game(RuleBasedStateMachine):
    """Keeps its own books from the events alone, as the services do."""

    layout = caller = head_start = seen = None

    @initialize(
        seed=st.binary(min_size=32, max_size=32),
        stages=st.integers(1, 3),
        buyin=st.sampled_from([7, 100, 0]),
        daub=st.sampled_from(list(Daub)),
    )
    def open(self, seed, stages, buyin, daub):
        caller = self.caller
        options = Options(
            layout=self.layout,
            stages=self.layout.patterns[:stages],
            daub=daub,
            caller=caller,
            buyin=buyin,
            phrases=[] if caller is Caller.BOT else [f"Phrase {n}" for n in range(30)],
        )
        self.round = Round(1, 1, 1, 1, "Test", HOST, "Host", seed, options, pace=3)
        self.now, self.players, self.chips = 0.0, {}, Counter()
        self.up, self.owed, self.won = [], set(), set()
        self.do(lambda: self.round.open(self.now))
        for user_id in (1, 2):
            self.join(user_id)
        if self.head_start:  # or few games would get as far as a claim
            self.race_to_a_win(1, *self.head_start)
        else:
            self.leave(2)

    @property
    def everyone(self):
        return list(self.players.values())

    def change(self, user_id, **facts):
        self.players[user_id] = replace(self.players[user_id], **facts)

    def do(self, decide):
        if self.round.over:
            return []
        before = copy.copy(self.round)
        before.called, before.claims = [*before.called], [*before.claims]
        try:
            events = list(decide())
        except RuleError:
            assert self.round == before, "a refusal changed the round"
            return []
        self.seen.update([self.round.phase, *map(type, events)])
        for event in events:
            self.note(event)
        return events

    def note(self, event):
        match event:
            case ev.Seated(player):
                self.players[player.user_id] = player
            case ev.Left(user_id, keeps_cards=True):
                self.change(user_id, seated=False)
            case ev.Left(user_id):
                del self.players[user_id]
            case ev.PaidUp(user_id, paid) if user_id in self.players:
                self.change(user_id, paid=paid)
            case ev.CameBack(user_id):
                self.change(user_id, seated=True)
            case ev.FalseClaim(user_id, so_far, wait_until):
                self.change(user_id, false_claims=so_far, wait_until=wait_until)
            case ev.Charged(user_id, chips):
                self.chips[user_id] -= chips
            case ev.Refunded(user_id, chips) | ev.Paid(user_id, chips):
                self.chips[user_id] += chips
            case ev.Called(ball):
                assert ball not in self.up, "a ball came twice"
                assert not self.owed, "a ball came while claims were open"
                self.up.append(ball)
            case ev.Undone(ball):
                self.up.remove(ball)
                self.owed = {(s, u) for s, u in self.owed if self.has_it(self.players[u], s)}
            case ev.StageWon(stage):
                self.won |= {(stage, claim.user_id) for claim in self.round.claims_of(stage)}
                assert self.owed <= self.won, "a true claim was lost"
                self.owed = set()

    def has_it(self, player, stage):
        options = self.round.options
        for _, card, daubs in player.cards:
            inked = daubs if options.daub is Daub.STRICT else -1
            good = [n == 0 or (n in self.up and inked >> c & 1) for c, n in enumerate(card.cells)]
            for shape in options.stages[stage].shapes:
                if all(good[cell] for cell in range(len(good)) if shape >> cell & 1):
                    return True
        return False

    @running
    @rule(user_id=people)
    def join(self, user_id):
        player = self.players.get(user_id)
        self.do(lambda: self.round.join(self.now, user_id, "Test", player, len(self.players), 500))

    @running
    @rule(user_id=people)
    def leave(self, user_id):
        self.do(lambda: self.round.leave(self.now, self.players.get(user_id)))

    @running
    @rule(user_id=st.integers(2, 4))
    def leave_the_server(self, user_id):
        self.owed = {(stage, u) for stage, u in self.owed if u != user_id}
        self.do(lambda: self.round.depart(self.now, user_id, self.everyone))

    @running
    @rule(user_id=people)
    def kick(self, user_id):
        self.do(lambda: self.round.kick(self.now, HOST, user_id, self.everyone))

    @running
    @rule(buyin=st.sampled_from([0, 7, 100]))
    def change_the_buy_in(self, buyin):
        options = replace(self.round.options, buyin=buyin)
        self.do(lambda: self.round.edit(self.now, options, 3, None, self.everyone))

    @running
    @rule(times=st.sampled_from([1, 5, 20, 60]), pick=st.integers(0, 99))
    def call(self, times, pick):
        self.do(lambda: self.round.start(self.now, self.everyone))
        for _ in range(times):
            left = [n for n in range(1, self.round.options.balls + 1) if n not in self.up] or [1]
            ball = None if self.round.options.bot_calls else left[pick % len(left)]
            self.do(lambda ball=ball: self.round.call(self.now, HOST, self.everyone, ball))

    @running
    @rule(user_id=st.integers(1, 2), pause=st.booleans(), shout=st.booleans(), oops=st.booleans())
    def race_to_a_win(self, user_id, pause, shout, oops):
        for _ in range(self.round.options.balls):
            player = self.players.get(user_id)
            if player and self.round.pattern.missing(self.round.covered(player.cards[0])):
                self.call(1, user_id)
        if pause:
            self.pause_or_resume()
        if shout:
            self.claim({user_id}, daub_first=True)
        if oops:
            self.undo(1)

    @running
    @rule(back=st.integers(1, 9))
    def undo(self, back):
        for ball in self.up[-back:]:
            self.do(lambda ball=ball: self.round.undo(self.now, HOST, self.everyone, ball))

    @running
    @rule(claimants=st.sets(people, min_size=1), daub_first=st.booleans())
    def claim(self, claimants, daub_first):
        for user_id in [
            u for u in sorted(claimants) if u in self.players and self.players[u].seated
        ]:
            (held,) = self.players[user_id].cards
            for cell in range(self.layout.cells * daub_first):
                held = self.round.daub(held, cell, ink=True) or held
            self.change(user_id, cards=(held,))
            player, stage = self.players[user_id], self.round.stage
            true = self.has_it(player, stage) and self.now >= player.wait_until
            self.do(lambda player=player: self.round.claim(self.now, player))
            if true:
                self.owed.add((stage, user_id))
            assert {(stage, c.user_id) for c in self.round.claims_of(stage)} == self.owed

    @running
    @rule()
    def enter_a_paper_win(self):
        self.do(lambda: self.round.print_cards(self.now, 10))
        for number in range(1, self.round.printed + 1):
            if self.round.paper_claim(self.now, number):
                pot = self.round.pot
                self.do(lambda n=number: self.round.enter_paper(self.now, n, "Test", self.everyone))
                assert self.round.pot == pot
                return

    @running
    @rule()
    def pause_or_resume(self):
        self.do(lambda: (self.round.resume if self.round.paused else self.round.pause)(self.now))

    @precondition(lambda game: len(game.up) > 10)
    @rule(user_id=st.sampled_from([HOST, 1]))
    def end(self, user_id):
        self.do(lambda: self.round.end(self.now, user_id, self.everyone))

    @rule(seconds=st.sampled_from([1, 9, 10, 70]), restart=st.booleans())
    def wait(self, seconds, restart):
        if restart:
            self.do(lambda: self.round.recover(self.now, news_waiting=False))
        until = self.now + seconds
        while not self.round.over and self.round.due_at <= until:
            self.run_out()
        self.now = until

    def run_out(self):
        self.now = self.round.due_at
        self.do(lambda: self.round.expire(self.now, self.everyone))

    @invariant()
    def chips_in_equal_chips_out(self):
        assert self.chips.total() + self.round.pot == 0
        assert self.round.called == self.up

    def teardown(self):
        """Left alone, every round ends, with nothing in its pot and no claim unpaid."""
        if hasattr(self, "round"):
            for _ in range(self.round.options.balls + 10):
                self.run_out()
            assert self.round.over
            assert (self.chips.total(), self.round.pot, self.owed) == (0, 0, set())


@pytest.mark.parametrize(
    ("name", "caller"),
    [
        (n, c)
        for n, layout in LAYOUTS.items()
        for c in (Caller.BOT, Caller.HOST)
        if layout.takes_words or c is Caller.BOT
    ],
)
def test_any_round_keeps_its_promises(name, caller):
    game = type("Game", (Game,), {"layout": LAYOUTS[name], "caller": caller, "seen": set()})
    for game.head_start in (None, *product((True, False), repeat=3)):
        run_state_machine_as_test(game, settings=settings(max_examples=12, stateful_step_count=20))
    holds = {Phase.HOLDING, Phase.PAUSED_HOLDING}
    assert game.seen >= {*Phase, ev.StageWon, ev.Paid, ev.Refunded, ev.FalseClaim} - holds
    assert ev.PaperShown in game.seen
    assert game.seen >= (holds if caller is Caller.BOT else {ev.Undone, ev.ClaimVoided})
