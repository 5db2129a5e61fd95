"""Bingo. round.py is the whole game; the rest are the things that it is played with."""
