"""Tables that a whole channel plays at. A table's lock puts its bets and results in one order."""
