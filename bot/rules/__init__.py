"""The games: pure objects with no I/O and no clock. Randomness is passed in."""

from bot.rules.bingo import Bingo, Hopper
from bot.rules.card import Card
from bot.rules.game import Game

__all__ = ["Bingo", "Card", "Game", "Hopper"]
