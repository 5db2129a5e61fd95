"""One player's craps table: the shooter's game, and the chips riding on it."""

from dataclasses import dataclass, field
from fractions import Fraction

from bot.rules.casino.craps import Craps
from bot.rules.casino.craps_bets import (
    COMES,
    LOOSE_ODDS,
    MOST_LAID,
    MOST_ODDS,
    ODDS,
    ODDS_BEHIND,
    PASSES,
    CrapsBet,
    Kind,
    winnings,
)
from bot.rules.errors import RuleError


@dataclass(frozen=True)
class Settled:
    """What one roll did to one bet. A winning place bet `stays` up, and only its profit is paid."""

    bet: CrapsBet
    stake: int
    rate: Fraction
    stays: bool

    @property
    def profit(self) -> int:
        return winnings(self.stake, self.rate)

    @property
    def returned(self) -> int:
        return self.profit + (0 if self.stays else self.stake)


@dataclass
class CrapsTable:
    game: Craps
    bets: dict[CrapsBet, int] = field(default_factory=dict)

    @property
    def point(self) -> int | None:
        """The point that is on; None when the next roll is a come-out."""
        return self.game.point if self.game.won is None else None

    @property
    def at_stake(self) -> int:
        return sum(self.bets.values())

    def spot_for(self, bet: CrapsBet) -> CrapsBet:
        """Where a bet would go, if the rules allow it now. Odds find the bet that they back."""
        if bet.kind in PASSES and self.point is not None:
            raise RuleError(
                f"The point is {self.point}, so a {bet.kind} bet has to wait for the next game. "
                "Try `come`, `odds`, `field` or `place 6`."
            )
        if bet.kind in COMES and self.point is None:
            raise RuleError(f"A {bet.kind} bet needs a point to be on. Try `pass` or `don't pass`.")
        if bet.kind not in (*ODDS, *LOOSE_ODDS):
            return bet
        spots = [CrapsBet(ODDS_BEHIND[b.kind], b.number) for b in self.bets if b.contract]
        spots = [
            spot
            for spot in spots
            if bet.number in (None, spot.number)
            and bet.kind in (Kind.ANY_ODDS, spot.kind, Kind.LAID_ODDS if spot.against else None)
        ]
        if bet.number is None:
            spots = [spot for spot in spots if ODDS[spot.kind] in PASSES] or spots
        if not spots:
            raise RuleError(
                "Odds go behind a pass, come or don't bet that has its point, and you have none "
                "that fits. Bet `pass`, roll a point, then add `odds`."
            )
        if len(spots) > 1:
            choices = " or ".join(f"`{spot.name}`" for spot in spots)
            raise RuleError(f"Which odds? Say {choices}.")
        return spots[0]

    def odds_allowed(self, spot: CrapsBet) -> int | None:
        """The most that may stand on an odds spot; None for any other bet."""
        if spot.kind not in ODDS or spot.number is None:
            return None
        times = MOST_LAID if spot.against else MOST_ODDS[spot.number]
        return times * self.bets[CrapsBet(ODDS[spot.kind], spot.number)]

    def place(self, bet: CrapsBet, chips: int) -> CrapsBet:
        spot = self.spot_for(bet)
        total, most = self.bets.get(spot, 0) + chips, self.odds_allowed(spot)
        if most is not None and total > most:
            raise RuleError(
                f"Your {spot.name} can be at most {most:,} chips, and that would make {total:,}. "
                "Use `max` for full odds."
            )
        self.bets[spot] = total
        return spot

    def take_down(self) -> int:
        """Hand back every bet that is not a contract bet."""
        return sum(self.bets.pop(bet) for bet in list(self.bets) if not bet.contract)

    def roll(self) -> tuple[str, list[Settled]]:
        come_out = self.point is None
        call = self.game.play_a_turn()
        faces = self.game.dice.faces
        before, self.bets, settled = self.bets, {}, []
        for bet, stake in before.items():
            rate = bet.outcome(faces, come_out)
            stays = rate is None or (bet.kind is Kind.PLACE and rate > 0)
            if rate is not None:
                settled.append(Settled(bet, stake, rate, stays))
            if stays:
                self.bets[bet.after(faces)] = stake
        return call, settled
