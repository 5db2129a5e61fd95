"""What a game of bingo looks like, as messages. None of it grows with the crowd."""
