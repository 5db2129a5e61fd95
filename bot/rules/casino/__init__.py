"""Roulette, the coin, the die and craps."""
