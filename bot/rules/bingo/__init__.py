"""Bingo. A `Round` holds the parts that own the rules, and `moves` has what people do to it."""
