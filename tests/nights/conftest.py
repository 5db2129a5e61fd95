import pytest

from bot.rules.bingo import plan


@pytest.fixture
def role(champion):
    return champion


@pytest.fixture
def the_last_claim_wins_the_draw(monkeypatch):
    monkeypatch.setattr(plan, "draw", lambda seed, stage, among: among - 1)
