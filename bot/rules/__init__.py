"""The games: pure objects with no I/O and no clock. Randomness is passed in."""

from bot.rules.bingo.card import Bingo, Card, Hopper
from bot.rules.casino.coin_and_die import CoinToss, RollDie
from bot.rules.casino.craps import Craps, Dice
from bot.rules.casino.roulette import Roulette
from bot.rules.game import Game

__all__ = ["Bingo", "Card", "CoinToss", "Craps", "Dice", "Game", "Hopper", "RollDie", "Roulette"]
