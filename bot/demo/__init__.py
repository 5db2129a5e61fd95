"""The demo runs the real bot in a simulated Discord, with made-up players."""
