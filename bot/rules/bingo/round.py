"""A round of bingo, from its lobby to its result. docs/architecture.md has the state diagram.

Each thing that can happen is a method. It takes the time and the facts that it needs, then either
refuses before changing anything, or changes the round and yields what followed.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import zip_longest
from math import inf

from bot.rules.bingo import events as ev
from bot.rules.bingo import fair, paper, pot
from bot.rules.bingo.card import Card
from bot.rules.bingo.hopper import Hopper
from bot.rules.bingo.layouts import Cells
from bot.rules.bingo.options import Caller, Claiming, Daub, Options, Winners
from bot.rules.bingo.paper import PaperWin
from bot.rules.bingo.patterns import Pattern
from bot.rules.bingo.players import PLACED, Claim, Held, Player, Regular, Standing
from bot.rules.errors import NotHostError, RuleError, TooFewChipsError
from bot.rules.message import joined, message, plural
from bot.rules.text import quote

MAX_PLAYERS = 2_000
FREE_FALSE_CLAIMS = 2
QUIET_ROUNDS = 2  # in a row, after which a player is not dealt in again
NOBODY = 0  # the host of a game whose host has gone, with no player to take over
FORMER_HOST = NOBODY, "a former player"

# In seconds.
CLAIM_WINDOW = 10
FALSE_CLAIM_WAIT = 20
LAST_CALL = 60
PAPER_GRACE = 60  # for a paper card to share a win on honour, where no calls show that it tied
IDLE = 30 * 60
# A host who calls a film's phrases may wait a long time for the next one.
IDLE_WITH_HOST_CALLING = 3 * 60 * 60
# A call that takes this long or less to post keeps the beat. A later one moves it.
_SLACK = 0.2

Events = Iterator[ev.Event]
Heirs = Sequence[tuple[int, str]]  # IDs and names
Players = Sequence[Player]  # all of them, with those who left after the start


class Phase(StrEnum):
    """The values are stored."""

    LOBBY = "lobby"
    CALLING = "calling"
    HOLDING = "holding"  # a card has the pattern, so the next call waits for a claim window
    CLAIMING = "claiming"
    PAUSED = "paused"
    PAUSED_HOLDING = "paused holding"
    PAUSED_CLAIMING = "paused claiming"
    LAST_CALL = "last call"
    CLOSING = "closing"  # a claim window, after which the game stops
    OVER = "over"


_PAUSED = {
    Phase.CALLING: Phase.PAUSED,
    Phase.HOLDING: Phase.PAUSED_HOLDING,
    Phase.CLAIMING: Phase.PAUSED_CLAIMING,
}
_RESUMED = {paused: running for running, paused in _PAUSED.items()}


@dataclass
class Round:
    id: int
    night_id: int
    guild_id: int
    channel_id: int
    guild_name: str
    host_id: int
    host_name: str
    seed: bytes = field(repr=False)
    options: Options
    pace: int
    phase: Phase = Phase.LOBBY
    due_at: float = 0  # when the phase's timer runs out; once over, when it ended
    called: list[int] = field(default_factory=list)
    stage: int = 0
    claims: list[Claim] = field(default_factory=list)
    pot: int = 0  # chips not yet paid out
    had_rivals: bool = False  # it stays ranked, though erased players have left one alone
    ending: ev.Ending | None = None
    ends_at: float | None = None  # of a game that lasts a set time
    starts_at: float | None = None  # of a lobby that starts by itself
    began: bool = False  # a lobby that closed without starting is not a round of the night
    edition: int = 0  # how often its lobby has been edited
    printed: int = 0  # how many paper cards
    paper_wins: list[PaperWin] = field(default_factory=list)

    # How things stand.

    @property
    def started(self) -> bool:
        return self.phase is not Phase.LOBBY

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def paused(self) -> bool:
        return self.phase in _RESUMED

    @property
    def claims_open(self) -> bool:
        return self.phase in (Phase.CLAIMING, Phase.PAUSED_CLAIMING, Phase.CLOSING)

    @property
    def pattern(self) -> Pattern:
        return self.pattern_of(self.stage)

    def pattern_of(self, stage: int) -> Pattern:
        """Past the last stage, places are played for with its pattern."""
        stages = self.options.stages
        return stages[min(stage, len(stages) - 1)]

    @property
    def idle(self) -> bool:
        """Nothing happens next unless a person acts, and the timer running out closes the game."""
        if self.phase is Phase.CALLING:
            return not self.options.bot_calls
        return self.phase in (Phase.LOBBY, Phase.PAUSED, Phase.PAUSED_HOLDING)

    @property
    def _deadline(self) -> float | None:
        """A set time that this phase waits for, in place of its timer."""
        return (self.starts_at or self.ends_at) if self.idle else None

    @property
    def timer(self) -> float:
        """How long this phase lasts if nobody acts."""
        if self._deadline:
            return 0
        match self.phase:
            case Phase.CALLING:
                return self.pace if self.options.bot_calls else IDLE_WITH_HOST_CALLING
            case Phase.HOLDING if self.options.bot_calls:
                return max(self.pace, CLAIM_WINDOW)
            case Phase.LAST_CALL:
                return LAST_CALL
            case _:
                return IDLE if self.idle else CLAIM_WINDOW

    def claims_of(self, stage: int) -> list[Claim]:
        return [claim for claim in self.claims if claim.stage == stage]

    def paper_winners(self, stage: int) -> list[PaperWin]:
        """The paper cards that win a stage. In a game for a pot none does, or it would stop one."""
        return [win for win in self.paper_wins if win.stage == stage and not self.options.buyin]

    def _claimed(self, stage: int) -> bool:
        return bool(self.claims_of(stage) or self.paper_winners(stage))

    def ranked(self, players: int) -> bool:
        """A solo game is practice, and nobody can check one that is played on honour."""
        return (players > 1 or self.had_rivals) and not self.options.on_honour

    @property
    def playing_for_places(self) -> bool:
        return self.stage == len(self.options.stages)

    @property
    def finishers(self) -> list[Claim]:
        """Those who have the last stage's pattern, in order."""
        done = [*self.claims_of(len(self.options.stages) - 1), *self.claims_of(PLACED)]
        return sorted(done, key=lambda claim: (claim.stage, claim.at))

    @property
    def places(self) -> dict[int, int]:
        """By player or paper card. Those who shared the win are all first."""
        last = len(self.options.stages) - 1
        done: list[Claim | PaperWin] = [
            *self.finishers,
            *self.paper_winners(last),
            *self.paper_winners(PLACED),
        ]
        done.sort(key=lambda win: (win.stage, win.at))
        return {win.user_id: n if win.stage == PLACED else 1 for n, win in enumerate(done, 1)}

    @property
    def open_to_newcomers(self) -> bool:
        if self.options.winners is Winners.EVERYONE and not self.options.buyin:
            return not self.over
        return not (self.stage or self.claims_open or self.over)

    def covered(self, held: Held) -> int:
        """The card's cells that have been called or, where nobody calls, marked."""
        return self.inked(held) if self.options.on_honour else held.card.covered(set(self.called))

    def inked(self, held: Held) -> int:
        """The cells that show ink, so long as their call stands."""
        return -1 if self.options.daub is Daub.AUTO else held.daubs | held.card.layout.free_mask

    def counted(self, held: Held) -> int:
        """The cells that count towards a claim."""
        strict = self.options.daub is Daub.STRICT
        return self.covered(held) & (self.inked(held) if strict else -1)

    def standing(self, player: Player) -> Standing:
        def of(held: Held) -> Standing:
            gaps, called = self.pattern.nearest(self.counted(held)), self.covered(held)
            return Standing(
                held.slot, gaps.bit_count(), gaps, gaps.bit_count() > self.pattern.missing(called)
            )

        return min(map(of, player.cards), key=lambda standing: standing.missing)

    def _distances(self, players: Players, ball: int | None = None) -> Counter[int]:
        """How many cards lack each number of cells; with `ball`, only wins that it made count."""
        called, pattern = set(self.called), self.pattern
        found: Counter[int] = Counter()
        for card in (held.card for player in players if player.seated for held in player.cards):
            missing = pattern.missing(card.covered(called))
            if missing or not ball or pattern.missing(card.covered(called - {ball})):
                found[missing] += 1
        return found

    def _enter(self, phase: Phase, now: float) -> None:
        """Move to a phase and start its timer. A paused game stays paused."""
        self.phase = _PAUSED.get(phase, phase) if self.paused else phase
        self.due_at = self._deadline or now + self.timer

    # Seats.

    def open(self, now: float, regulars: Sequence[Regular] = (), role_id: int = 0) -> Events:
        """With a buy-in, the regulars are asked to join again, since only joining charges."""
        self._set_times(now)
        yield ev.Opened(role_id)
        for user_id, name, auto, quiet in regulars:
            if quiet >= QUIET_ROUNDS:
                yield ev.Told(user_id, ev.Letter.QUIET)
            elif self.options.buyin:
                yield ev.Told(user_id, ev.Letter.INVITED)
            else:
                yield ev.Seated(replace(self._deal(user_id, name), auto=auto, quiet=quiet))

    def _set_times(self, now: float) -> None:
        self.ends_at = (self.starts_at or now) + self.options.lasts if self.options.lasts else None
        self._enter(Phase.LOBBY, now)

    def check_editable(self) -> None:
        if self.started:
            raise RuleError("The game has started. `/hall edit` can change the next one's lobby.")

    def edit(
        self, now: float, options: Options, pace: int, starts_at: float | None, players: Players
    ) -> Events:
        """Players keep their seats, and any card that still fits. A dearer game waits for them."""
        self.check_editable()
        if any(player.user_id == self.host_id for player in players):
            self._check_may_pay(options, self.host_id)
        before, self.options, self.pace, self.starts_at = self.options, options, pace, starts_at
        self.edition += 1
        self._set_times(now)
        for player in players:
            user_id, cards = player.user_id, self._deal(player.user_id, player.name).cards
            old, new = ([held.card.cells for held in hand] for hand in (player.cards, cards))
            changed = {slot for slot, (a, b) in enumerate(zip_longest(old, new)) if a != b}
            if changed:
                yield ev.Redealt(user_id, cards, frozenset(changed))
            if player.paid > options.buyin:
                yield from self._refund(player, player.paid - options.buyin)
            elif player.paid == before.buyin < options.buyin:
                yield ev.Told(user_id, ev.Letter.PRICE_UP)
        spoilt = self.printed > 0 and paper.batch(self.seed, before) != paper.batch(
            self.seed, options
        )
        if spoilt:
            self.printed = 0
        yield from (ev.Edited(spoilt), ev.Adjusted())

    def _refund(self, player: Player, chips: int) -> Events:
        if chips:
            self.pot -= chips
            yield from (
                ev.Refunded(player.user_id, chips),
                ev.PaidUp(player.user_id, player.paid - chips),
            )

    def _check_may_pay(self, options: Options, user_id: int) -> None:
        if options.buyin and options.caller is Caller.HOST and user_id == self.host_id:
            raise RuleError(
                "The host chooses the calls in this game, and so cannot play for its pot."
            )

    def owed_by(self, player: Player | None) -> int:
        """What joining would cost. Someone who left after the start has paid already."""
        return 0 if player and self.started else self.options.buyin - (player.paid if player else 0)

    def join(
        self, now: float, user_id: int, name: str, player: Player | None, seated: int, chips: int
    ) -> Events:
        """`player` is their place if they have had one, and `chips` their balance."""
        owed = self.owed_by(player)
        if player and player.seated and not owed:
            return
        if not player and not self.open_to_newcomers:
            raise RuleError("Someone has already won, so this game is closed. Join the next one!")
        if seated >= MAX_PLAYERS and not (player and player.seated):
            raise RuleError(
                "This hall is full at {max_players}. Open one in another channel.",
                max_players=MAX_PLAYERS,
            )
        if player and not player.seated:
            yield ev.CameBack(user_id)
            return
        self._check_may_pay(self.options, user_id)
        if chips < owed:
            raise TooFewChipsError(
                plural(
                    "Joining takes {n} chip and you have {chips}.",
                    "Joining takes {n} chips and you have {chips}.",
                    owed,
                    chips=chips,
                )
            )
        yield (
            ev.PaidUp(user_id, self.options.buyin)
            if player
            else ev.Seated(self._deal(user_id, name))
        )
        if owed:
            self.pot += owed
            yield ev.Charged(user_id, owed)
        if not self.started:
            self._enter(Phase.LOBBY, now)
        if self.host_id == NOBODY:
            self.host_id, self.host_name = user_id, name

    def _deal(self, user_id: int, name: str) -> Player:
        options, layout = self.options, self.options.layout

        def has_not_won(cells: Cells) -> bool:
            covered = Card(cells=cells, layout=layout).covered(set(self.called))
            return all(stage.missing(covered) for stage in options.stages)

        dealt = layout.deal(self.seed, user_id, options.cards, len(options.phrases), has_not_won)
        if dealt is None:
            raise RuleError(
                "So much has been called that any new card would have won. Join the next game!"
            )
        cards = (Held(slot, Card(cells=cells, layout=layout)) for slot, cells in enumerate(dealt))
        return Player(user_id, name, tuple(cards), paid=options.buyin)

    def leave(self, now: float, player: Player | None) -> Events:
        """Before the start, a buy-in comes back. After it, the cards wait in case of a return."""
        if not player or not player.seated:
            raise RuleError("You are not in this game. `/card` joins it.")
        yield ev.Left(player.user_id, keeps_cards=self.started)
        if not self.started:
            self._enter(Phase.LOBBY, now)
            yield from self._refund(player, player.paid)

    def kick(self, now: float, by: int, user_id: int, players: Players) -> Events:
        """Unseat someone and return their buy-in, unless that could change who gets paid."""
        if user_id in (by, self.host_id):
            raise RuleError("You cannot kick yourself or the host. `/hall end` ends the game.")
        player = next((each for each in players if each.user_id == user_id), None)
        if player and self.started:
            away = self._distances(players if self.pot else [player])
            if self.claims_open or away[0] or (self.pot and away[1]):
                raise RuleError("A card has won or is about to, so kicks must wait for the result.")
            if self.pot and any(each.user_id == by and each.paid for each in players):
                raise RuleError(
                    "You are playing for this pot, so you cannot kick a rival. Ask someone with "
                    "Manage Messages."
                )
        if player:
            yield ev.Left(user_id, keeps_cards=self.started)
            payers = sum(each.paid > 0 for each in players) or 1
            # After a stage has been paid, only their share of what is left can come back.
            back = min(player.paid, self.pot // payers) if self.started else player.paid
            yield from self._refund(replace(player, paid=back), back)
        yield ev.Told(user_id, ev.Letter.KICKED)

    def forget(self, user_id: int, players: Players, cohosts: Heirs = ()) -> Events:
        """Someone is erasing their data, and their seat and claims go with it."""
        if player := next((each for each in players if each.user_id == user_id), None):
            # Left in the pot, their chips could be won back on top of a new starting balance.
            payers = sum(each.paid > 0 for each in players) or 1
            self.pot -= min(player.paid, self.pot // payers) if self.started else player.paid
            self.had_rivals |= len(players) > 1 and self.started
            self.claims = [claim for claim in self.claims if claim.user_id != user_id]
        yield from self._hand_over(user_id, players, cohosts)

    def depart(
        self, now: float, user_id: int, players: Players, heir_id: int = NOBODY, cohosts: Heirs = ()
    ) -> Events:
        """Someone is no longer on the server. A co-host takes over, or else `heir_id`."""
        player = next((p for p in players if p.user_id == user_id and p.seated), None)
        if player and not self.over:
            yield from self.leave(now, player)
        for claim in self.claims_of(self.stage):
            if claim.user_id == user_id:
                self.claims.remove(claim)
                yield ev.ClaimVoided(claim)
                yield ev.ClaimWithdrawn()
                yield from self._after_void(now)
        yield from self._hand_over(
            user_id, sorted(players, key=lambda p: p.user_id != heir_id), cohosts
        )

    def _hand_over(self, user_id: int, players: Players, cohosts: Heirs) -> Events:
        if self.host_id == user_id:
            seated = ((p.user_id, p.name) for p in players if p.seated)
            heirs = [heir for heir in (*cohosts, *seated) if heir[0] != user_id]
            self.host_id, self.host_name = heirs[0] if heirs and not self.over else FORMER_HOST
        if not self.over:
            yield ev.Adjusted()

    # The host's controls.

    def check_control(self, user_id: int, trusted: bool) -> None:
        """`trusted` is a co-host or a moderator."""
        if self.host_id not in (user_id, NOBODY) and not trusted:
            raise NotHostError(self.id, self.host_id)

    def _check_calling(self) -> None:
        if not self.started:
            raise RuleError("The game has not started yet. `/hall start` starts it.")
        if self.claims_open:
            raise RuleError(
                "Claims are open, so the calls have stopped. The result is seconds away."
            )
        if self.phase is Phase.LAST_CALL:
            raise RuleError("Everything has been called. Players have a minute to claim.")

    def _check_impartial(self, user_id: int, players: Players) -> None:
        playing = any(player.user_id == user_id for player in players)
        if playing and self.pot and not self.options.bot_calls:
            raise RuleError("You are playing for this pot, so someone else has to make the calls.")

    def _has_entrants(self, players: Players) -> bool:
        return not all(map(self.owed_by, players)) or (self.printed > 0 and not players)

    def start(self, now: float, players: Players) -> Events:
        if self.started:
            raise RuleError("The game has already started.")
        if not (players or self.printed):
            raise RuleError("Nobody has joined yet. Join with `/card`: you can practise alone.")
        if not self._has_entrants(players):
            raise RuleError("Nobody has paid the new buy-in yet. Players press **Join** to pay it.")
        for player in filter(self.owed_by, players):
            yield from self.leave(now, player)
            yield ev.Told(player.user_id, ev.Letter.UNPAID)
        players = [player for player in players if not self.owed_by(player)]
        self.began, self.starts_at = True, None
        self._enter(Phase.CALLING, now)
        yield ev.Adjusted()
        yield from self._call(now, players) if self.options.bot_calls else [ev.Started()]

    def pause(self, now: float) -> Events:
        self._check_calling()
        if self.paused:
            raise RuleError("The game is already paused. Go on with `/hall resume`.")
        self._enter(_PAUSED[self.phase], now)
        yield ev.Adjusted()

    def resume(self, now: float) -> Events:
        self._check_calling()
        if not self.paused:
            raise RuleError("The game is not paused. `/hall pause` stops the calls.")
        self.phase = _RESUMED[self.phase]
        self._enter(self.phase, now)
        yield ev.Adjusted()

    def check_paced(self) -> None:
        if not self.options.bot_calls:
            raise RuleError(
                "This game has no pace, because the bot does not call it. `/hall end` ends it."
            )

    def set_pace(self, now: float, pace: int) -> Events:
        self.check_paced()
        self.pace = pace
        if self.phase in (Phase.CALLING, Phase.HOLDING):
            self._enter(self.phase, now)
        yield ev.Adjusted()

    def call(self, now: float, user_id: int, players: Players, ball: int | None = None) -> Events:
        """Hurry the bot's next ball, or call the phrase that the host chose."""
        if ball is None and self.options.caller is Caller.HOST:
            raise RuleError("You choose the calls in this game. Use `/hall call phrase:`.")
        if ball is not None or self.options.on_honour:
            self.check_host_calls()
        if ball and ball in self.called:
            raise RuleError("{call} has already been called.", call=quote(self.options.label(ball)))
        self._check_calling()
        self._check_impartial(user_id, players)
        if self.phase in (Phase.HOLDING, Phase.PAUSED_HOLDING):
            why = message("Players get time to claim before the next call.")
            resume, wait = (
                message("`/hall resume` goes on from here."),
                message("Wait a few seconds."),
            )
            raise RuleError(joined((why, resume if self.paused else wait), " "))
        yield from self._call(now, players, ball)

    def check_host_calls(self) -> None:
        if self.options.on_honour:
            raise RuleError("Nobody calls in this game: each player taps what they see.")
        if self.options.bot_calls:
            raise RuleError(
                "The bot draws the calls in this game; `/hall next` hurries it. Only a word game "
                "opened with `caller: host` has calls that the host chooses or takes back."
            )

    def _call(self, now: float, players: Players, ball: int | None = None) -> Events:
        hopper = Hopper(order=fair.ball_order(self.seed, self.options.balls), called=self.called)
        ball = hopper.draw(ball)
        self.called = list(hopper.called)
        away = self._distances(players, ball)
        # With chips at stake, a winning ball stays up for a full window whatever the host does.
        self._play_on(now, hold=bool(self.pot and away[0] and self.options.bot_calls))
        yield ev.Called(ball, len(self.called), away[1])
        yield from self._claim_for(now, players)

    def _claim_for(self, now: float, players: Players) -> Events:
        """Under `claim: auto`, for every completed card."""
        for player in players if self.options.claim is Claiming.AUTO else ():
            if player.seated and not self.over and not self.standing(player).missing:
                yield from self.claim(now, replace(player, wait_until=0), players)

    def _play_on(self, now: float, *, hold: bool) -> None:
        if len(self.called) == self.options.balls and not self.ends_at:
            self._enter(Phase.LAST_CALL, now)
        else:
            self._enter(Phase.HOLDING if hold else Phase.CALLING, now)

    @property
    def uncalled(self) -> list[int]:
        return sorted(set(range(1, self.options.balls + 1)) - set(self.called))

    @property
    def undoable(self) -> list[int]:
        """The calls since the last win."""
        wins: list[Claim | PaperWin] = [*self.claims, *self.paper_wins]
        won_at = max((win.calls for win in wins if win.stage != self.stage), default=0)
        return [] if self.phase is Phase.CLOSING else self.called[won_at:]

    def undo(self, now: float, user_id: int, players: Players, ball: int | None = None) -> Events:
        """Take back a phrase, the latest unless named, and any claim that needed it."""
        self.check_host_calls()
        self._check_impartial(user_id, players)
        if ball and ball not in self.called:
            raise RuleError("{call} has not been called.", call=quote(self.options.label(ball)))
        if not self.undoable or ball not in (None, *self.undoable):
            raise RuleError(
                "There is no such call to take back. `/hall undo` takes one since the last win."
            )
        ball = ball or self.called[-1]
        self.called.remove(ball)
        by_id = {player.user_id: player for player in players}
        made, on_paper = self.claims_of(self.stage), len(self.paper_winners(self.stage))
        self.paper_wins = [
            win._replace(calls=min(win.calls, len(self.called)))
            for win in self.paper_wins
            if win.stage != self.stage or self._paper_has(win.number, self.stage, len(self.called))
        ]
        for claim in made:
            self.claims.remove(claim)
            best = self.standing(by_id[claim.user_id])
            if best.missing:
                yield ev.ClaimVoided(claim)
            else:
                yield self._accept(claim._replace(slot=best.slot, calls=len(self.called)))
        standing = len(self.claims_of(self.stage)) + len(self.paper_winners(self.stage))
        yield ev.Undone(ball, voided := len(made) + on_paper - standing)
        if voided or not standing:
            yield from self._after_void(now)

    def _after_void(self, now: float) -> Events:
        """Play on or, if other claims stand, announce those afresh."""
        if self._claimed(self.stage):
            yield self._open_claims(now)
        elif self.phase is not Phase.CLOSING:
            self._play_on(now, hold=self.phase in (Phase.HOLDING, Phase.PAUSED_HOLDING))

    def end(self, now: float, user_id: int, players: Players) -> Events:
        """Claims already made, and a pot that a card has earned, get their window first."""
        if self.claims_open:
            self.phase = Phase.CLOSING
            return
        away = self._distances(players if self.pot else ())
        own = next((player for player in players if player.user_id == user_id), None)
        if away[0]:
            self._enter(Phase.CLOSING, now)
            yield ev.Closing()
        elif away[1] and self.called and own and (not own.seated or self.standing(own).missing > 1):
            # The calls say when a card is one away, and ending then would be a free way out.
            raise RuleError(
                "You are playing for this pot and someone else is about to win it, so you cannot "
                "end the game now. Play on, or ask someone with Manage Messages."
            )
        else:
            yield from self._finish(now, players, ev.Ending.BY_HOST)

    # Daubs and claims.

    def daub(self, held: Held, cell: int, *, ink: bool) -> Held | None:
        """The card with a cell daubed or wiped. None if the cell has not been called."""
        if cell >= len(held.card.cells):  # a button of a card that has been dealt again
            return held
        seen = self.started if self.options.on_honour else held.card.cells[cell] in self.called
        if not seen:
            return None
        return held._replace(daubs=held.daubs | 1 << cell if ink else held.daubs & ~(1 << cell))

    def claim(self, now: float, player: Player, players: Players = ()) -> Events:
        """The other `players` matter only when playing for places."""
        if not self.started:
            raise RuleError("The game has not started yet, so there is nothing to claim.")
        if now < player.wait_until:
            yield ev.ClaimTooSoon(player.user_id, player.wait_until)
            return
        best = self.standing(player)
        if best.missing:
            so_far = player.false_claims + 1
            wait_until = now + FALSE_CLAIM_WAIT if so_far > FREE_FALSE_CLAIMS else 0
            yield ev.FalseClaim(player.user_id, so_far, wait_until)
            return
        stage = PLACED if self.playing_for_places else self.stage
        earlier = self.finishers if self.playing_for_places else self.claims_of(stage)
        if any(claim.user_id == player.user_id for claim in earlier):
            return
        marks = self.covered(player.cards[best.slot]) if self.options.on_honour else 0
        yield self._accept(Claim(stage, player.user_id, best.slot, len(self.called), 0, now, marks))
        if self.options.on_honour or (stage == PLACED and not self.options.bot_calls):
            yield ev.CardShown(stage)
        if not (earlier or self.paper_winners(stage)) and stage != PLACED:
            opened = self._open_claims(now)
            yield from () if self.options.on_honour else [opened]
        elif stage == PLACED and self._all_finished(players):
            yield from self._finish(now, players, ev.Ending.ALL_FINISHED)

    def reject(self, now: float, user_id: int, stage: int, *, may_reopen: bool) -> Events:
        """Strike out a claim made on honour, even once it has won: no chips hang on it."""
        last = len(self.options.stages) - 1
        stages = (last, PLACED) if stage in (last, PLACED) else (stage,)
        claim = next((c for c in self.claims if c.user_id == user_id and c.stage in stages), None)
        if claim is None or not self.options.on_honour:
            raise RuleError("That claim no longer stands, so there is nothing to reject.")
        self.claims.remove(claim)
        yield ev.ClaimVoided(claim)
        yield ev.ClaimRejected()
        if self._claimed(claim.stage) and not self.over:
            return
        if claim.stage == last and self.finishers and not self._claimed(last):
            self.claims.remove(runner_up := self.finishers[0])
            yield ev.ClaimVoided(runner_up, promoted=True)
            yield self._accept(runner_up._replace(stage=last))
        unwon = claim.stage == self.stage - 1 and not (
            self._claimed(claim.stage) or self.claims_open
        )
        if self.over:
            cut_short = self.ending is ev.Ending.ALL_FINISHED or (
                unwon and self.ending is ev.Ending.WON
            )
            if not (cut_short and may_reopen and now < (self.ends_at or inf)):
                return
            self.phase, self.ending = Phase.CALLING, None
        self.stage -= unwon
        if not self._claimed(self.stage):
            yield from self._after_void(now)
        yield ev.Adjusted()

    def _open_claims(self, now: float) -> ev.ClaimsOpened:
        self._enter(Phase.CLOSING if self.phase is Phase.CLOSING else Phase.CLAIMING, now)
        return ev.ClaimsOpened()

    def _accept(self, claim: Claim) -> ev.Claimed:
        self.claims.append(claim)
        return ev.Claimed(claim)

    # Paper.

    def print_cards(self, now: float, cards: int) -> Events:
        """Numbered on from the last, so that no two people hold the same one."""
        if self.printed + cards > paper.MOST:
            raise RuleError(
                "A game can have {most} paper cards, and this one has {printed}.",
                most=paper.MOST,
                printed=self.printed,
            )
        self.printed += cards
        if not self.started:
            self._enter(Phase.LOBBY, now)
        yield from (ev.Printed(self.printed - cards + 1, self.printed), ev.Adjusted())

    def _paper_has(self, number: int, stage: int, calls: int) -> bool:
        """With no calls to judge by, the host's word will do."""
        covered = paper.card(self.seed, self.options, number).covered(set(self.called[:calls]))
        return self.options.on_honour or not self.pattern_of(stage).missing(covered)

    def paper_claim(self, now: float, number: int) -> PaperWin | None:
        """What a paper card could be entered for, as yet without a name.

        Typing a serial takes longer than claims stay open, so it may share the stage just won.
        """
        honour, before = self.options.on_honour, self.stage - 1
        won: list[Claim | PaperWin] = [*self.claims_of(before), *self.paper_winners(before)]
        tied = [
            PaperWin(before, number, "", win.calls, win.at)
            for win in won[:1]
            if not honour or now < win.at + CLAIM_WINDOW + PAPER_GRACE
        ]
        stage = PLACED if self.playing_for_places else self.stage
        in_play = [PaperWin(stage, number, "", len(self.called), now)] * (
            self.started and not self.over
        )
        entered = {win.stage for win in self.paper_wins if win.number == number}
        if stage == PLACED and before in entered:
            return None
        chances = tied + in_play if honour or stage == PLACED else in_play + tied
        return next(
            (
                w
                for w in chances
                if w.stage not in entered and self._paper_has(number, w.stage, w.calls)
            ),
            None,
        )

    def enter_paper(self, now: float, number: int, name: str, players: Players) -> Events:
        win = self.paper_claim(now, number)
        if win is None:
            raise RuleError(
                "That card has no win to enter. `/hall check serial:` shows how it stands."
            )
        first = not self._claimed(self.stage)
        self.paper_wins.append(win._replace(name=name))
        if win.stage != self.stage or self.options.buyin:
            yield ev.PaperShown(win.stage, number)
        elif first:
            yield self._open_claims(now)
        if self.playing_for_places and not self.over and self._all_finished(players):
            yield from self._finish(now, players, ev.Ending.ALL_FINISHED)

    # Time.

    def expire(self, now: float, players: Players) -> Events:
        """The timer has run out."""
        if self.starts_at and self._has_entrants(players):
            yield from self.start(now, players)
        elif self.starts_at:  # nobody came, so it waits like any lobby
            self.starts_at = None
            self._enter(Phase.LOBBY, now)
            yield ev.Adjusted()
        elif self.idle and self.ends_at:
            yield from self._score(players if self.started else (), {})
            yield from self._finish(now, players, ev.Ending.TIME_UP)
        elif self.idle:
            yield from self._finish(now, players, ev.Ending.IDLE)
        elif self.claims_open:
            yield from self._close_window(now, players)
        elif self.phase is Phase.LAST_CALL:
            yield from self._score(players, {})
            yield from self._finish(now, players, ev.Ending.NO_WINNER)
        elif self.options.bot_calls:
            yield from self._call(max(self.due_at, now - _SLACK), players)
        else:
            self._enter(Phase.CALLING, now)

    def heard(self, now: float) -> Events:
        """News has reached the channel, and players get their full time from here."""
        if not self.over:
            self.due_at = max(self.due_at, now + self.timer - _SLACK)
        yield from ()

    def recover(self, now: float, *, news_waiting: bool) -> Events:
        """Players could not reach the bot for a while, so they get the timer afresh."""
        self.due_at = max(self.due_at, now + (LAST_CALL if self.idle else self.timer))
        if self.claims_open and not news_waiting:
            yield ev.ClaimsReopened()

    def abandon(self, now: float, players: Players, reason: ev.Ending) -> Events:
        """The channel is out of reach for good. Claims already made still win."""
        if self.over:  # but its result was never seen
            self.ending = reason
            yield ev.Finished(reason)
            return
        yield from self._settle(players)
        yield from self._finish(now, players, reason)

    # Winning, and the end.

    def _close_window(self, now: float, players: Players) -> Events:
        won = self._claimed(self.stage)
        yield from self._settle(players)
        if self.playing_for_places:
            for_places = (
                self.options.winners is Winners.EVERYONE and self.phase is not Phase.CLOSING
            )
            plays_on = for_places and not self._all_finished(players)
            yield ev.StageWon(self.stage - 1, ready=False, plays_on=plays_on)
            if plays_on:
                self._play_on(now, hold=False)
            else:
                yield from self._finish(now, players, ev.Ending.WON)
            return
        ready = self._distances(players)[0] > 0
        if won:
            yield ev.StageWon(self.stage - 1, ready)
        if self.phase is not Phase.CLOSING:
            self._play_on(now, hold=ready)
            yield from self._claim_for(now, players)
        elif won and ready and self.pot:
            self._enter(Phase.CLOSING, now)
            yield from self._claim_for(now, players)
        else:
            yield from self._finish(now, players, ev.Ending.BY_HOST)

    def _all_finished(self, players: Players) -> bool:
        """A game that lasts a set time waits for latecomers."""
        playing = {player.user_id for player in players if player.seated}
        on_paper = range(-self.printed, 0) if not self.options.buyin else ()
        return not self.ends_at and self.places.keys() >= {*playing, *on_paper}

    def _settle(self, players: Players) -> Events:
        """Pay and score this stage's claims, if it has any, and move to the next stage."""
        claims = {claim.user_id: claim for claim in self.claims_of(self.stage)}
        if not self._claimed(self.stage):
            return
        if prize := pot.stage_prize(self.pot, len(self.options.stages) - self.stage):
            lots = fair.Stream(self.seed, f"prize:{self.stage}")
            for user_id, share in pot.share_out(prize, list(claims), lots).items():
                self.claims.remove(claims[user_id])
                yield self._accept(claims[user_id]._replace(prize=share))
                yield ev.Paid(user_id, share, self.stage)
            self.pot -= prize
        yield from self._score(players, {user_id: c.calls for user_id, c in claims.items()})
        self.stage += 1

    def _score(self, players: Players, winners: dict[int, int]) -> Events:
        """A round is one game for each player, and every stage won is a win."""
        if self.ranked(len(players)):
            yield ev.Scored(frozenset(p.user_id for p in players if self.stage == 0), winners)

    def _finish(self, now: float, players: Players, reason: ev.Ending) -> Events:
        """Hand back what is left of the pot."""
        returned, self.pot = self.pot, 0
        if not self.started:  # a lobby's players may have paid different prices
            yield from (ev.Paid(p.user_id, p.paid, None) for p in players if p.paid)
        elif returned:
            payers = [player.user_id for player in players if player.paid]
            shares = pot.share_out(returned, payers, fair.Stream(self.seed, "refund"))
            yield from (ev.Paid(user_id, share, None) for user_id, share in shares.items())
        self.phase, self.due_at, self.ending, self.starts_at = Phase.OVER, now, reason, None
        if reason is not ev.Ending.WON and not reason.lost_channel:
            yield ev.Closed(reason, returned)
        yield ev.Finished(reason)
