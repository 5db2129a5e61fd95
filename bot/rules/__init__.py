"""The games: pure objects with no I/O and no clock. Randomness is passed in."""

from bot.rules.bingo import Bingo, Hopper
from bot.rules.card import Card
from bot.rules.coin import CoinToss
from bot.rules.craps import Craps, Dice
from bot.rules.die import RollDie
from bot.rules.game import Game
from bot.rules.roulette import Roulette

__all__ = ["Bingo", "Card", "CoinToss", "Craps", "Dice", "Game", "Hopper", "RollDie", "Roulette"]
