"""A challenge: one board of tasks, which teams play for days or months."""
