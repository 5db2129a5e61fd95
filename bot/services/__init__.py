"""One function for each thing a player does: load, decide and store, in one transaction."""
