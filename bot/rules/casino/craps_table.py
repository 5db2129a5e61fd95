"""One player's craps table: the shooter's game, and the chips riding on it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from bot.rules.casino.craps import Craps, Faces, last_call
from bot.rules.casino.craps_bets import (
    BOXES,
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
from bot.rules.message import Message, code, either, joined, message


@dataclass(frozen=True)
class Settled:
    """What one roll did to one bet. A winning place bet `stays` up, and only its profit is paid."""

    bet: CrapsBet
    stake: int
    rate: Fraction
    stays: bool
    faces: Faces | None = None  # the roll, which a stored result may lack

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
    working: bool = False  # place and buy bets are on for the come-out

    @property
    def point(self) -> int | None:
        """Return the point that is on, or None when the next roll is a come-out."""
        return self.game.point if self.game.won is None else None

    @property
    def at_stake(self) -> int:
        return sum(self.bets.values())

    def spot_for(self, bet: CrapsBet) -> CrapsBet:
        """Return where a bet would go, if it is allowed now. Odds find the bet that they back."""
        if bet.kind in PASSES and self.point is not None:
            raise RuleError(
                "The point is {point}, so a {bet} bet has to wait for the next game. Try `come`, "
                "`odds`, `field` or `place 6`.",
                point=self.point,
                bet=bet.title,
            )
        if bet.kind in COMES and self.point is None:
            raise RuleError(
                "A {bet} bet needs a point to be on. Try `pass` or `don't pass`.", bet=bet.title
            )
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
            choices = either([code(spot.title) for spot in spots])
            raise RuleError("Which odds? Say {choices}.", choices=choices)
        return spots[0]

    def odds_allowed(self, spot: CrapsBet) -> int | None:
        """Return the most that may stand on an odds spot, or None for any other bet."""
        if spot.kind not in ODDS or spot.number is None:
            return None
        times = MOST_LAID if spot.against else MOST_ODDS[spot.number]
        return times * self.bets[CrapsBet(ODDS[spot.kind], spot.number)]

    def place(self, bet: CrapsBet, chips: int) -> CrapsBet:
        spot = self.spot_for(bet)
        total, most = self.bets.get(spot, 0) + chips, self.odds_allowed(spot)
        if most is not None and total > most:
            over = message(
                "Your {bet} can be at most {most} chips, and that would make {total}.",
                bet=spot.title,
                most=most,
                total=total,
            )
            room = total - chips < most
            advice = message("Use `max` for full odds.") if room else message("They are full.")
            raise RuleError(joined((over, advice), " "))
        self.bets[spot] = total
        return spot

    def legal(self, bets: Iterable[CrapsBet]) -> list[CrapsBet]:
        """List the odds that have room for more, and then those of `bets` that can be made now."""
        behind = [CrapsBet(ODDS_BEHIND[b.kind], b.number) for b in self.bets if b.contract]
        spots = [s for s in behind if self.bets.get(s, -1) < (self.odds_allowed(s) or 0)]
        barred = (*LOOSE_ODDS, *(COMES if self.point is None else PASSES))
        return spots + [bet for bet in bets if bet.kind not in barred]

    @property
    def removable(self) -> list[CrapsBet]:
        return [bet for bet in self.bets if not bet.contract]

    def take_down(self, names: Collection[str] | None = None) -> int:
        """Hand back these bets or all, but never a contract bet."""
        return sum(self.bets.pop(b) for b in self.removable if names is None or b.name in names)

    def comes_out(self, bet: CrapsBet) -> bool:
        """Return whether this bet takes the next roll as a come-out."""
        return self.point is None and not (self.working and bet.kind in BOXES)

    def roll(self) -> tuple[Message, list[Settled]]:
        """Roll once. The call gives the shooter's verdict only if no bet could contradict it."""
        alone = not self.bets
        (settled,) = roll_for(self.game, [self])
        return last_call(self.game, verdict=alone), settled


def roll_for(game: Craps, tables: Sequence[CrapsTable]) -> list[list[Settled]]:
    """Roll once, for everyone whose bets are on this game."""
    come_outs = [{bet: table.comes_out(bet) for bet in table.bets} for table in tables]
    game.play_a_turn()
    faces, results = game.dice.faces, []
    for table, come_out in zip(tables, come_outs, strict=True):
        before, settled = dict(table.bets), []
        table.bets.clear()
        for bet, stake in before.items():
            rate = bet.outcome(faces, come_out[bet])
            stays = rate is None or (bet.kind in BOXES and rate > 0)
            if rate is not None:
                settled.append(Settled(bet, stake, rate, stays, faces))
            if stays:
                table.bets[bet.after(faces)] = stake
        results.append(settled)
    return results
