"""What releases stored and posted. Every later release has to work with it."""
