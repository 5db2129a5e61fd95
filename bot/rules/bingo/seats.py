"""Who is in a round: seating, unseating, dealing and dealing again."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import zip_longest

from bot.rules.bingo import events as ev
from bot.rules.bingo.calls import Judge
from bot.rules.bingo.card import Card
from bot.rules.bingo.layouts import Cells
from bot.rules.bingo.options import Options
from bot.rules.bingo.players import Held, Player
from bot.rules.errors import RuleError

MAX_PLAYERS = 2_000


def too_late_to_deal() -> RuleError:
    return RuleError(
        "So much has been called that any new card would have won. Join the next game!"
    )


def deal(seed: bytes, user_id: int, judge: Judge) -> tuple[Held, ...]:
    """Return a player's cards, passing over any that the calls so far have completed."""
    options, layout = judge.options, judge.options.layout

    def usable(cells: Cells) -> bool:
        return not (judge.called and judge.has_any_stage(Card(cells=cells, layout=layout)))

    dealt = layout.deal(seed, user_id, options.cards, len(options.phrases), usable)
    if dealt is None:
        raise too_late_to_deal()
    return tuple(Held(slot, Card(cells=cells, layout=layout)) for slot, cells in enumerate(dealt))


@dataclass(frozen=True)
class DealtAhead:
    """A lobby's hands, worked out before the round is locked so that nobody waits for them."""

    seed: bytes = field(repr=False)
    options: Options
    hands: dict[int, tuple[Held, ...]]

    @classmethod
    def to(cls, user_ids: Iterable[int], seed: bytes, options: Options) -> "DealtAhead":
        judge = Judge(options, frozenset(), options.stages[0])
        return cls(seed, options, {user_id: deal(seed, user_id, judge) for user_id in user_ids})


def deal_in_lobby(
    seed: bytes, user_id: int, judge: Judge, ahead: DealtAhead | None
) -> tuple[Held, ...]:
    """Return a hand that was dealt ahead, unless the lobby has changed since."""
    if ahead and (ahead.seed, ahead.options.deal) == (seed, judge.options.deal):
        return ahead.hands.get(user_id) or deal(seed, user_id, judge)
    return deal(seed, user_id, judge)


@dataclass
class Seats:
    """A round's players. There can be thousands, so a move may load only the one it needs."""

    had_rivals: bool = False  # noted when a stage is scored, and when a rival is erased
    players: dict[int, Player] = field(default_factory=dict)
    unloaded: int | None = 0  # how many more there are, or None if they have not been counted
    unloaded_seated: int = 0

    def load(self, players: Iterable[Player], unloaded: int = 0, unloaded_seated: int = 0) -> None:
        self.players = {player.user_id: player for player in players}
        self.unloaded, self.unloaded_seated = unloaded, unloaded_seated

    def get(self, user_id: int) -> Player | None:
        assert self.unloaded is not None, "the players were not loaded"
        return self.players.get(user_id)

    @property
    def everyone(self) -> list[Player]:
        """Return all who hold cards, with those who left after the start."""
        assert self.unloaded == 0, "only some of the players were loaded"
        return list(self.players.values())

    @property
    def seated(self) -> list[Player]:
        return [player for player in self.everyone if player.seated]

    @property
    def contestants(self) -> list[Player]:
        """Return those whose game this is. Leaving does not take it off a record; a kick does."""
        return [player for player in self.everyone if not player.kicked]

    def check_room(self) -> None:
        seated = self.unloaded_seated + sum(player.seated for player in self.players.values())
        if seated >= MAX_PLAYERS:
            raise RuleError(
                "This hall is full at {max_players}. Open one in another channel.",
                max_players=MAX_PLAYERS,
            )

    def seat(self, player: Player) -> ev.Event:
        if player.user_id in self.players:
            player.seated = True
            player.kicked = player.absent = False
            return ev.CameBack(player)
        self.players[player.user_id] = player
        return ev.Seated(player)

    def unseat(self, player: Player, *, keeps_cards: bool, kicked: bool = False) -> ev.Left:
        player.seated = False
        player.kicked = kicked
        if not keeps_cards:
            del self.players[player.user_id]
        return ev.Left(player, keeps_cards)

    def forget(self, player: Player, *, rival: bool) -> None:
        self.had_rivals |= rival and len(self.contestants) > 1
        del self.players[player.user_id]

    def redeal(self, seed: bytes, judge: Judge, ahead: DealtAhead | None = None) -> ev.Events:
        """Deal everyone's cards for new options. A card that comes out the same is kept."""
        for player in self.everyone:
            old = [held.card.cells for held in player.cards]
            player.cards = deal_in_lobby(seed, player.user_id, judge, ahead)
            new = [held.card.cells for held in player.cards]
            changed = {slot for slot, (a, b) in enumerate(zip_longest(old, new)) if a != b}
            if changed:
                yield ev.Redealt(player, frozenset(changed))
