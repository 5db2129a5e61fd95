"""Bingo Hall. The public names are listed in docs/architecture.md; the rest is internal."""
