"""Playing the casino games for chips."""
