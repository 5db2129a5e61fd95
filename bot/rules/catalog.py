"""The games on offer, under the names that commands and stored records use."""

from collections.abc import Callable

from bot.rules.bingo import Bingo
from bot.rules.coin import CoinToss
from bot.rules.craps import Craps
from bot.rules.die import RollDie
from bot.rules.game import Game
from bot.rules.roulette import Roulette

GAMES: dict[str, Callable[..., Game]] = {
    "bingo": Bingo,
    "roulette": Roulette,
    "coin": CoinToss,
    "die": RollDie,
    "craps": Craps,
}
