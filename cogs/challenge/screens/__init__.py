"""What a challenge shows."""
