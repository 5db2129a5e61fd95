"""What people, and time, do to a round.

Each move takes the round, the time and the facts that it needs. It either refuses before changing
anything, or changes the round's parts and yields what followed.
"""
