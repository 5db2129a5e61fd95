"""What hosts, players and reviewers do in a challenge."""
