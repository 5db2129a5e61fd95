"""How pydantic stores, as JSON, the few parts of a table's state that are not plain values."""

from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from bot.rules.casino.bets import Bet
from bot.rules.casino.craps import BetKind, Craps, CrapsBet
from bot.rules.casino.roulette import BY_NAME


def _load_game(values: list[Any]) -> Craps:
    game = Craps()
    game.point, game.won, game.roll_count, faces = values
    game.dice.faces = tuple(faces)
    return game


StoredCraps = Annotated[
    Craps,
    PlainValidator(_load_game),
    PlainSerializer(lambda game: (game.point, game.won, game.roll_count, game.dice.faces)),
]
CrapsStakes = Annotated[
    dict[CrapsBet, int],
    PlainValidator(lambda rows: {CrapsBet(BetKind(kind), number): n for kind, number, n in rows}),
    PlainSerializer(lambda bets: [(bet.kind, bet.number, n) for bet, n in bets.items()]),
]
RouletteStakes = Annotated[
    dict[Bet, int],
    PlainValidator(lambda names: {BY_NAME[name]: n for name, n in names.items()}),
    PlainSerializer(lambda bets: {bet.name: n for bet, n in bets.items()}),
]
