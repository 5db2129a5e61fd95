"""A bingo round, from its lobby to its result."""
