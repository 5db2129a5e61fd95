"""Draw a game's state as PNG or PDF bytes."""
