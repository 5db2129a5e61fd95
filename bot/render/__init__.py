"""State in, PNG bytes out."""
