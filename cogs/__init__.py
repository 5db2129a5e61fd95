"""One cog per game, plus what the games share. Every module here is loaded at start."""
