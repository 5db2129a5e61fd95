"""The people in a round, with their cards and claims."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.rules.bingo.card import Card

# The stage of a claim made after the last was won, which earns only a place.
PLACED = 99


class Held(NamedTuple):
    """A card in someone's hand."""

    slot: int
    card: Card
    daubs: int = 0  # a mask of cells


@dataclass(frozen=True)
class Player:
    user_id: int
    name: str
    cards: tuple[Held, ...]
    seated: bool = True  # someone who leaves after the start keeps their cards, for a return
    paid: int = 0
    false_claims: int = 0
    wait_until: float = 0
    auto: bool = False  # they have asked the bot to daub for them
    quiet: int = 0  # rounds in a row, before this one, with no sign of life


class Regular(NamedTuple):
    """Someone from the round before."""

    user_id: int
    name: str
    auto: bool = False
    quiet: int = 0


class Claim(NamedTuple):
    """A true claim. It is a win once its stage has been settled."""

    stage: int
    user_id: int
    slot: int
    calls: int
    prize: int = 0
    at: float = 0
    marks: int = 0  # the cells that counted, which are kept only in a game with no calls


class Standing(NamedTuple):
    """How near a player's best card is."""

    slot: int
    missing: int  # 0 for a true claim
    gaps: int  # those cells
    undaubed: bool  # under `strict`, daubing what has been called would bring it closer
