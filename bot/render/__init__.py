"""This package draws a game's state as PNG or PDF bytes."""
