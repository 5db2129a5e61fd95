"""Keeping open cards up to date, without getting in the way of calls or taps."""
