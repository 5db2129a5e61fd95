"""The pure round, played at random with no database."""

from collections import Counter
from dataclasses import replace

import hypothesis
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
from bot.rules.bingo import moves, paper
from bot.rules.bingo.layouts import LAYOUTS
from bot.rules.bingo.options import Caller, Claiming, Daub, Options, Winners
from bot.rules.bingo.round import Phase, Round
from bot.rules.bingo.wins import Member, PaperCard
from bot.rules.errors import RuleError
from tests.support.sampling import cases

HOST = 99
WITH_A_POT = Caller.BOT, Caller.HOST
FOR_PLACES = [False, True, False]  # a head start in which a second player finishes later
people = st.integers(1, 4)
running = precondition(lambda game: not game.round.over)


def state(round_):
    parts = round_.calls, round_.pot, round_.paper, round_.wins.all
    players = [tuple(vars(player).values()) for player in round_.seats.everyone]
    return list(vars(round_).values()), repr(parts), players


class Game(RuleBasedStateMachine):
    """Keeps its own books from the events alone, as the services do."""

    layout = caller = head_start = seen = None

    @initialize(
        seed=st.binary(min_size=32, max_size=32),
        stages=st.integers(1, 3),
        buyin=st.sampled_from([7, 100, 0]),
        daub=st.sampled_from(list(Daub)),
        winners=st.sampled_from(list(Winners)),
        lasts=st.sampled_from([0, 0, 3600]),
        claim=st.sampled_from([Claiming.MANUAL, Claiming.MANUAL, Claiming.AUTO]),
    )
    def open(self, seed, stages, buyin, daub, winners, lasts, claim):
        caller, honour = self.caller, self.caller is Caller.PLAYERS
        winners = Winners.EVERYONE if self.head_start is FOR_PLACES else winners
        options = Options(
            layout=self.layout,
            stages=self.layout.patterns[: 1 if winners is Winners.EVERYONE else stages],
            daub=Daub.MANUAL if honour else daub,
            caller=caller,
            buyin=buyin if caller in WITH_A_POT else 0,
            phrases=[] if caller is Caller.BOT else [f"Phrase {n}" for n in range(30)],
            winners=winners,
            lasts=0 if caller is Caller.BOT else lasts,
            claim=Claiming.MANUAL if honour or daub is Daub.STRICT else claim,
        )
        options.check()
        self.round = Round(1, 1, 1, 1, "Test", HOST, "Host", seed, options, pace=3)
        self.now, self.chips, self.staked = 0.0, Counter(), Counter()
        self.up, self.owed, self.won, self.enders, self.order = [], set(), set(), set(), []
        self.vanished = 0
        self.do(moves.open_lobby)
        for user_id in (1, 2, 3):
            self.join(user_id)
        if self.head_start:  # or few games would get as far as a claim
            self.race_to_a_win(1, *self.head_start)
        else:
            self.leave(2)
        if self.head_start is FOR_PLACES:
            self.wait(10, restart=False)
            self.claim({2}, daub_first=True)

    @property
    def players(self):
        return self.round.seats.players

    def do(self, move, *facts, by=None, **more):
        """Make a move. Whoever it is `by` must not get a stake back from a game under way."""
        if self.round.over and move is not moves.reject:
            return []
        before, started, pot = state(self.round), self.round.began, self.round.pot.chips
        try:
            events = list(move(self.round, self.now, *facts, **more))
        except RuleError:
            assert state(self.round) == before, "a refusal changed the round"
            return []
        if started and move is moves.end:
            self.enders.add(by)
        self.seen.update([(self.round.phase, self.round.paused), *map(type, events)])
        for event in events:
            self.note(event, by if started else None, pot)
        if self.round.over and not any(self.staked.values()):  # every payer has been erased
            self.vanished = self.vanished or -self.chips.total()
            assert self.vanished <= pot or not pot
        return events

    def note(self, event, by, pot):
        match event:
            case ev.Charged(user_id, chips):
                self.chips[user_id] -= chips
                self.staked[user_id] += chips
            case ev.Refunded(user_id, chips):
                assert user_id != by, "a stake came back by its owner's act"
                self.chips[user_id] += chips
                self.staked[user_id] = 0 if self.round.began else self.staked[user_id] - chips
            case ev.Paid(user_id, chips, stage):
                assert self.staked[user_id] > 0, "someone was paid who had not paid in"
                if stage is None and user_id in self.enders:
                    assert {u for u, n in self.staked.items() if n} <= self.enders
                self.chips[user_id] += chips
            case ev.Finished(ev.Ending.IDLE) if self.round.began and self.round.options.bot_calls:
                assert not pot, "a pause voided a pot"
            case ev.Called(ball):
                assert ball not in self.up, "a ball came twice"
                assert not self.owed, "a ball came while claims were open"
                self.up.append(ball)
            case ev.Undone(ball):
                self.up.remove(ball)
                self.owed = {(s, u) for s, u in self.owed if self.has_it(self.players[u], s)}
            case ev.StageWon(stage):
                winners = [win.who for win in self.round.wins.winners(stage)]
                self.won |= {(stage, who.user_id) for who in winners if isinstance(who, Member)}
                assert self.owed <= self.won, "a true claim was lost"
                self.owed = set()
            case ev.Claimed(win) if win.number not in self.order:
                self.order.append(win.number)
            case ev.Printed(numbers):
                cards = (paper.card(self.round.seed, self.round.options, n) for n in numbers)
                assert not any(self.covers(card, -1, 0) for card in cards), "paper had won already"

    def covers(self, card, daubed, stage):
        called = card.cells if self.round.options.on_honour and daubed != -1 else self.up
        good = [n == 0 or (n in called and daubed >> c & 1) for c, n in enumerate(card.cells)]
        return any(
            all(good[cell] for cell in range(len(good)) if shape >> cell & 1)
            for shape in self.round.options.stages[stage].shapes
        )

    def has_it(self, player, stage):
        options, (held,) = self.round.options, player.cards
        own_marks = options.daub is Daub.STRICT or options.on_honour
        return self.covers(held.card, held.daubs if own_marks else -1, stage)

    @running
    @rule(user_id=people)
    def join(self, user_id):
        self.do(moves.join, user_id, "Test", shown=self.round.options.buyin, balance=500)

    @running
    @rule(user_id=people)
    def leave(self, user_id):
        self.do(moves.leave, user_id, by=user_id)

    @running
    @rule(user_id=st.integers(2, 4), erase=st.booleans())
    def leave_the_server_or_erase(self, user_id, erase):
        self.owed = {(stage, u) for stage, u in self.owed if u != user_id}
        if erase and self.round.began:
            self.staked[user_id] = 0
        self.do(moves.forget if erase else moves.depart, user_id, by=user_id)

    @running
    @rule(user_id=people, comes_back=st.booleans())
    def kick(self, user_id, comes_back):
        self.do(moves.kick, {HOST}, user_id)
        if comes_back:
            self.join(user_id)

    @precondition(lambda game: not game.round.started and game.caller in WITH_A_POT)
    @rule(buyin=st.sampled_from([0, 7, 100]))
    def change_the_buy_in(self, buyin):
        self.do(moves.edit, replace(self.round.options, buyin=buyin), 3, None)

    @running
    @rule(times=st.sampled_from([1, 5, 20, 60]), pick=st.integers(0, 99))
    def call(self, times, pick):
        if not self.round.started:
            self.do(moves.start)
        for _ in range(times):
            left = [n for n in range(1, self.round.options.balls + 1) if n not in self.up] or [1]
            ball = None if self.round.options.bot_calls else left[pick % len(left)]
            if not self.do(moves.call, HOST, ball):
                return

    @running
    @rule(user_id=st.integers(1, 3), pause=st.booleans(), shout=st.booleans(), oops=st.booleans())
    def race_to_a_win(self, user_id, pause, shout, oops):
        self.call(1, user_id)
        while (player := self.players.get(user_id)) and not self.round.over:
            calls, judge = len(self.up), self.round.judge
            if judge.pattern.missing(judge.covered(player.cards[0])):
                self.call(1, user_id)
            if len(self.up) == calls:
                break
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
            self.do(moves.undo, HOST, ball)

    @running
    @rule(claimants=st.sets(people, min_size=1), daub_first=st.booleans())
    def claim(self, claimants, daub_first):
        round_ = self.round
        for user_id in sorted(claimants):
            player = self.players.get(user_id)
            if round_.over or not (player and player.seated):
                continue
            (held,) = player.cards
            for cell in range(self.layout.cells if daub_first else 0):
                held = moves.daub(round_, self.now, held, cell, daubed=True) or held
            player.cards, stage = (held,), round_.stage_in_play
            stopped = round_.options.on_honour and round_.paused and not round_.claims_open
            true = self.has_it(player, stage) and self.now >= player.wait_until
            true &= round_.started and not (held.rejected or stopped)
            earlier, places = round_.wins.find(stage, Member(user_id)), round_.playing_for_places
            self.do(moves.claim, player)
            assert bool(round_.wins.find(stage, Member(user_id))) == bool(true or earlier)
            if true and not places:
                self.owed.add((stage, user_id))

    @running
    @rule()
    def enter_a_paper_win(self):
        self.do(lambda r, now: moves.hand_out(r, now, r.paper.next_numbers(r.seed, r.judge, 2)))
        self.call(20, 0)
        for number in self.round.paper.numbers:
            if moves.chance(self.round, self.now, number):
                pot = self.round.pot.chips
                self.do(moves.enter, number, "Test")
                assert self.round.pot.chips == pot
                return

    @precondition(lambda game: game.round.wins.all)
    @rule(pick=st.integers(0, 9), changes_a_mark=st.booleans())
    def reject(self, pick, changes_a_mark):
        win = self.round.wins.all[pick % len(self.round.wins.all)]
        struck = self.do(moves.reject, win.stage, win.who, may_reopen=True)
        assert bool(struck) == (self.round.options.on_honour or isinstance(win.who, PaperCard))
        if struck and isinstance(win.who, Member):
            self.owed.discard((win.stage, win.who.user_id))
            if changes_a_mark and (player := self.players.get(win.who.user_id)):
                (held,) = player.cards
                player.cards = (moves.daub(self.round, self.now, held, 0, daubed=False) or held,)

    @running
    @rule()
    def pause_or_resume(self):
        self.do(Round.resume if self.round.paused else Round.pause)

    @precondition(lambda game: len(game.up) > 10 or game.round.wins.made > 1)
    @rule(user_id=st.sampled_from([HOST, 1]))
    def end(self, user_id):
        self.do(moves.end, {user_id}, by=user_id)

    @rule(seconds=st.sampled_from([1, 9, 10, 70]), restart=st.booleans())
    def wait(self, seconds, restart):
        if restart:
            self.do(Round.recover, self.now, news_waiting=False)
        until = self.now + seconds
        while not self.round.over and self.round.due_at <= until:
            self.run_out()
        self.now = until

    def run_out(self):
        self.now = self.round.due_at
        self.do(moves.expire)

    @invariant()
    def chips_in_equal_chips_out(self):
        assert self.chips.total() + self.round.pot.chips + self.vanished == 0
        assert self.round.called == self.up

    @invariant()
    def whoever_can_be_paid_has_paid_in(self):
        if self.round.began and self.round.pot.chips:
            seated = (self.staked[player.user_id] for player in self.round.seats.seated)
            assert set(seated) <= {self.round.options.buyin}

    @invariant()
    def no_game_stays_open_once_all_have_finished(self):
        round_, options = self.round, self.round.options
        if round_.playing_for_places and not round_.over:
            done = {win.who for win in round_.wins.all if win.stage == round_.last_stage}
            playing = {Member(player.user_id) for player in round_.seats.seated}
            playing |= {PaperCard(number) for number in round_.paper.numbers if not options.buyin}
            assert playing - done or (options.lasts and not options.buyin)  # for latecomers

    @invariant()
    def places_follow_the_order_of_finishing(self):
        wins = self.round.wins
        finishers = wins.finishers(self.round.last_stage)
        places = [wins.place(win) for win in finishers]
        shared = places.count(1)
        assert places == [1] * shared + [*range(shared + 1, len(places) + 1)]
        later = [self.order.index(win.number) for win in finishers[shared:]]
        assert later == sorted(later)
        self.seen.add(tuple(places[:3]))

    def teardown(self):
        """Left alone, every round ends, with nothing in its pot and no claim unpaid."""
        if hasattr(self, "round"):
            for _ in range(self.round.options.balls + 10):
                self.run_out()
            assert self.round.over
            assert (self.chips.total() + self.vanished, self.round.pot.chips) == (0, 0)
            assert not self.owed


HEAD_STARTS = (
    None,
    (False, False, False),
    (False, True, False),
    (True, False, False),
    (True, True, False),
    (False, True, True),
    (True, True, True),
    FOR_PLACES,
)


@pytest.mark.parametrize(
    ("name", "caller"),
    [
        (n, c)
        for n, layout in LAYOUTS.items()
        for c in Caller
        if layout.takes_words or c is Caller.BOT
    ],
)
def test_any_round_keeps_its_promises(name, caller, monkeypatch):
    # Late in a game, most of the time goes on the search for a paper card that has not won.
    monkeypatch.setattr(paper, "_MAX_SKIPPED", cases(20, paper._MAX_SKIPPED))
    game = type("Game", (Game,), {"layout": LAYOUTS[name], "caller": caller, "seen": set()})
    expected = {
        (phase, False) for phase in (Phase.LOBBY, Phase.CALLING, Phase.CLAIMING, Phase.OVER)
    }
    expected |= {(Phase.CALLING, True), ev.StageWon, ev.FalseClaim, ev.WinShown, ev.CameBack}
    if caller is Caller.PLAYERS:
        expected |= {ev.MarksRejected, (1, 2), (1, 1)}
    else:
        expected |= {(Phase.LAST_CALL, False), (Phase.CLAIMING, True)}
    if caller in WITH_A_POT:
        expected |= {(Phase.CLOSING, False), ev.Paid, ev.Refunded, ev.PauseRanOut}
    if caller is Caller.BOT:
        expected |= {(Phase.HOLDING, False), (Phase.HOLDING, True)}
    if caller is Caller.HOST:
        expected |= {ev.Undone, ev.WinRemoved}
    options = settings(max_examples=cases(3, 16), stateful_step_count=20)
    for batch in range(cases(20, 1)):  # a sample goes on until it has seen everything
        for game.head_start in HEAD_STARTS:
            run_state_machine_as_test(game, settings=options)
        if expected <= game.seen:
            break
        hypothesis.seed(batch)(game)
    assert expected - game.seen == set()
