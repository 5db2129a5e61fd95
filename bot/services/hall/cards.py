"""Looking at cards, and daubing them."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from bot.rules.card import CENTRE_MASK, Card
from bot.rules.errors import RuleError
from bot.rules.patterns import cells_of
from bot.services.hall import round as stored
from bot.services.hall.round import GameOverError, Round
from bot.services.request import Request
from data import rounds, seats
from data.database import Connection

NOT_SEATED = "You are not in this game. Press `Join` or type `/card` to get a card."


class CardKey(NamedTuple):
    round_id: int
    user_id: int
    slot: int


@dataclass(frozen=True)
class CardView:
    round: Round
    key: CardKey
    card: Card
    daubs: int
    too_soon: int | None = None  # a cell just tapped that has not been called

    @property
    def marks(self) -> int:
        """The cells that show ink. A daub on a call that was taken back does not."""
        daubs = -1 if self.round.options.daub == "auto" else self.daubs | CENTRE_MASK
        return self.round.covered(self.card) & daubs


def _views(
    db: Connection, round_: Round, user_ids: Collection[int], *, lock: bool = False
) -> dict[CardKey, CardView]:
    views = {}
    for user_id, slot, cells, daubs in seats.cards_held_by(db, round_.id, user_ids, lock=lock):
        key = CardKey(round_.id, user_id, slot)
        views[key] = CardView(round_, key, Card(cells=cells), daubs)
    return views


def _by_round(keys: Collection[CardKey]) -> list[tuple[int, set[int]]]:
    users = defaultdict(set)
    for key in keys:
        users[key.round_id].add(key.user_id)
    return sorted(users.items())


def look(db: Connection, keys: Collection[CardKey]) -> dict[CardKey, CardView]:
    """These cards as they stand. Those of players who have left are missing."""
    views: dict[CardKey, CardView] = {}
    for round_id, user_ids in _by_round(keys):
        if round_ := stored.find(db, round_id):
            views |= _views(db, round_, user_ids)
    return views


def pick_up(db: Connection, request: Request, round_id: int) -> list[CardView]:
    """A player's own cards. Asking for them counts as taking part."""
    round_ = stored.live(db, round_id)
    if round_.called:
        seats.change_cards(db, round_id, request.user_id, touched=True)
    return list(_views(db, round_, [request.user_id]).values())


def games_of(db: Connection, user_id: int) -> Sequence[int]:
    games = rounds.live_for_player(db, user_id)
    if not games:
        raise RuleError("You are not in a bingo game. Type `/bingo` in a server to find one.")
    return games


class Tap(NamedTuple):
    card: CardKey
    cell: int


def _toggled(view: CardView, number: int) -> CardView:
    card = Card(cells=view.card.cells)
    card.daubed = {card.cells[cell] for cell in cells_of(view.daubs)}
    (card.undaub if number in card.daubed else card.daub)(number)
    return replace(view, daubs=card.covered(card.daubed))


def daub(db: Connection, taps: Sequence[Tap]) -> list[CardView | Exception]:
    """Apply a burst of taps in order, and give each its card or the reason it was refused."""
    views: dict[CardKey, CardView] = {}
    live = set()
    for round_id, user_ids in _by_round([tap.card for tap in taps]):
        round_ = stored.find(db, round_id)
        if round_ and not round_.over:
            live.add(round_id)
            views |= _views(db, round_, user_ids, lock=True)

    results: list[CardView | Exception] = []
    changed: dict[int, dict[tuple[int, int], int]] = defaultdict(dict)
    for key, cell in taps:
        if key not in views:
            results.append(RuleError(NOT_SEATED) if key.round_id in live else GameOverError())
            continue
        view = views[key]
        if view.card.cells[cell] in view.round.called:
            view = views[key] = _toggled(view, view.card.cells[cell])
        else:
            view = replace(view, too_soon=cell)
        changed[key.round_id][key.user_id, key.slot] = view.daubs
        results.append(view)
    for round_id, daubs in changed.items():
        seats.set_daubs(db, round_id, daubs)
    return results
