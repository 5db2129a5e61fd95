"""The pot: who has paid what, refunds, prizes, and the guards on fair play.

Once a game has started, nobody new pays in, and nobody gets a stake back by their own act.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.rules.bingo import events as ev
from bot.rules.bingo.calls import Judge
from bot.rules.bingo.fair import Stream
from bot.rules.bingo.options import Caller, Options
from bot.rules.bingo.players import Player
from bot.rules.bingo.wins import Member, Win
from bot.rules.errors import RuleError, TooFewChipsError
from bot.rules.message import plural

Players = Sequence[Player]

MAX_PAUSE = 5 * 60  # seconds in all, by those who play for the pot


class PriceNotShownError(RuleError):
    """The button that was pressed showed another price than the game's."""

    def __init__(self, owed: int, buyin: int) -> None:
        super().__init__(
            plural(
                "This game has a pot. **Join** costs {n} chip and sends a DM.",
                "This game has a pot. **Join** costs {n} chips and sends a DM.",
                owed,
            )
        )
        self.buyin = buyin


def share_out(chips: int, user_ids: Sequence[int], lots: Stream) -> dict[int, int]:
    """Divide chips equally. Odd ones go by lot, never to whoever claimed first."""
    each, odd = divmod(chips, len(user_ids))
    lucky = set(lots.sample(sorted(user_ids), odd))
    return {user_id: each + (user_id in lucky) for user_id in sorted(user_ids)}


def owed_by(player: Player | None, buyin: int) -> int:
    return buyin - (player.paid if player else 0)


def check_can_pay(owed: int, buyin: int, *, shown: int, balance: int) -> None:
    if owed and shown != buyin:
        raise PriceNotShownError(owed, buyin)
    if balance < owed:
        raise TooFewChipsError(
            plural(
                "Joining takes {n} chip and you have {chips}.",
                "Joining takes {n} chips and you have {chips}.",
                owed,
                chips=balance,
            )
        )


def check_host_may_play(options: Options) -> None:
    if options.buyin and options.caller is Caller.HOST:
        raise RuleError("The host chooses the calls in this game, and so cannot play for its pot.")


@dataclass
class Pot:
    chips: int = 0  # not yet paid out
    paused_for: float = 0  # how much of MAX_PAUSE is spent, or set aside for the present pause
    resumes_at: float | None = None  # of a pause by someone who plays for it

    def charge(self, player: Player, chips: int) -> ev.Events:
        if chips:
            self.chips += chips
            player.paid += chips
            yield ev.PlayerChanged(player)
            yield ev.Charged(player.user_id, chips)

    def refund(self, player: Player, chips: int) -> ev.Events:
        """Give a player chips back, which they then owe for a seat."""
        self.chips -= chips
        player.paid -= chips
        yield ev.PlayerChanged(player)
        if chips:
            yield ev.Refunded(player.user_id, chips)

    def remains_of(self, player: Player, players: Players) -> int:
        """Return what is left of a stake in a game under way, after any stages have been paid."""
        payers = sum(each.staked for each in players) or 1
        return min(player.paid, self.chips // payers)

    def forfeit(self, enders: Players) -> ev.Events:
        for player in enders:
            if player.staked and self.chips:
                player.forfeited = True
                yield ev.PlayerChanged(player)

    def pay(self, seed: bytes, winners: Sequence[Win], stages_left: int) -> ev.Events:
        """Pay a stage its equal part of what is left, so that odd chips go to the later stages."""
        prize = self.chips // stages_left
        wins = {win.who.user_id: win for win in winners if isinstance(win.who, Member)}
        if not prize:
            return
        self.chips -= prize
        lots = Stream(seed, f"prize:{winners[0].stage}")
        for user_id, share in share_out(prize, list(wins), lots).items():
            wins[user_id].prize = share
            yield ev.Claimed(wins[user_id])
            yield ev.Paid(user_id, share, winners[0].stage)

    def hand_back(self, seed: bytes, players: Players, *, started: bool) -> ev.Events:
        """Empty a pot that nobody has won. A forfeit needs someone else to go to."""
        chips = self.chips
        self.chips = 0
        payers = [player for player in players if player.staked]
        if not started:  # a lobby's players may have paid different prices
            yield from (ev.Paid(player.user_id, player.paid, None) for player in payers)
        elif chips and payers:
            sharers = [player for player in payers if not player.forfeited] or payers
            shares = share_out(chips, [p.user_id for p in sharers], Stream(seed, "refund"))
            yield from (ev.Paid(user_id, share, None) for user_id, share in shares.items())

    def begin_pause(self, now: float, by: Players, waited: float) -> None:
        """Limit a pause by those who play, or they could wait until their rivals had gone.

        The pause is charged all that is left, and `end_pause` gives back what it did not use.
        Resuming starts the wait for the next call afresh, so what was `waited` is charged too.
        """
        if not (self.chips and any(player.staked for player in by)):
            self.resumes_at = None
            return
        if self.paused_for >= MAX_PAUSE:
            raise RuleError(
                "You or the host are playing for this pot, and have used up your five minutes of "
                "pauses. Ask someone with Manage Messages."
            )
        self.resumes_at = now + MAX_PAUSE - self.paused_for
        self.paused_for = MAX_PAUSE + waited

    def end_pause(self, now: float) -> None:
        if self.resumes_at:
            self.paused_for -= max(self.resumes_at - now, 0)
        self.resumes_at = None

    def check_may_call(self, caller: Player | None) -> None:
        if caller and self.chips:
            raise RuleError("You are playing for this pot, so someone else has to make the calls.")

    def check_may_kick(self, kickers: Players) -> None:
        if self.chips and any(player.staked for player in kickers):
            raise RuleError(
                "You or the host are playing for this pot, so you cannot kick a rival. Ask someone "
                "with Manage Messages."
            )

    def check_may_end(self, enders: Players, players: Players, judge: Judge) -> None:
        """Refuse to let a player deny the pot to a rival who is one away, as the calls show."""
        if not (self.chips and enders and judge.called and judge.distances(players)[1]):
            return
        if not any(ender.seated and judge.best(ender).missing <= 1 for ender in enders):
            raise RuleError(
                "You or the host are playing for this pot and someone else is about to win it, so "
                "you cannot end the game now. Play on, or ask someone with Manage Messages."
            )
