"""The games on offer, under the names that commands and stored records use."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from bot.reading.bets import EVERY_BET, parse_bet, parse_call, parse_craps_bet, parse_face
from bot.rules import Bingo, CoinToss, Craps, Game, RollDie, Roulette
from bot.rules.casino.bets import Bet
from bot.rules.casino.coin_and_die import FACES, SIDES
from bot.rules.casino.odds import Odds, craps_odds, simple_odds
from bot.rules.casino.roulette import BETS, POCKETS
from bot.rules.message import Value, mark_term

BINGO = mark_term("game", "bingo")
CHALLENGE = mark_term("game", "challenge")


@dataclass(frozen=True)
class CasinoGame:
    rules: Callable[..., Game]
    odds: Callable[[str], Odds]  # of a bet, as typed
    bets: Sequence[Value]  # to suggest
    samples: Sequence[str]  # for `/odds` to explain unasked


def one_turn(
    rules: Callable[..., Game],
    parse: Callable[[str], Bet],
    results: Collection[str],
    bets: Sequence[Bet] = (),
    samples: Sequence[str] = (),
) -> CasinoGame:
    """Describe a game that one turn settles, with equally likely `results`."""
    bets = bets or [*map(parse, results)]
    return CasinoGame(
        rules,
        lambda bet: simple_odds(parse(bet), results),
        [bet.title for bet in bets],
        samples or [bets[0].name],
    )


CASINO = {
    mark_term("game", "roulette"): one_turn(
        Roulette,
        parse_bet,
        POCKETS,
        BETS,
        ["red", "1st dozen", "16-21", "17/18/20/21", "16-18", "17/18", "17"],
    ),
    mark_term("game", "coin"): one_turn(CoinToss, parse_call, SIDES),
    mark_term("game", "die"): one_turn(RollDie, parse_face, FACES, samples=["6"]),
    mark_term("game", "craps"): CasinoGame(
        Craps,
        lambda bet: craps_odds(parse_craps_bet(bet)),
        [bet.title for bet in EVERY_BET],
        ["pass", "don't pass", "odds", "field", "place 6", "hard 8", "any seven", "yo"],
    ),
}


def switchable() -> list[str]:
    """Return the games that a server can switch off."""
    return [*games(), CHALLENGE]


def games() -> dict[str, Callable[..., Game]]:
    """Return the games that are played by turns, and have odds and records."""
    return {BINGO: Bingo, **{name: game.rules for name, game in CASINO.items()}}
