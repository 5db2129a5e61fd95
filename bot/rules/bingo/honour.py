"""Games in which nobody calls: players mark what they saw, and the host may reject a claim."""

from collections.abc import Iterable

from bot.rules.bingo import events as ev
from bot.rules.bingo.players import Held, Player
from bot.rules.errors import RuleError


def last_mark(players: Iterable[Player]) -> float:
    return max((held.marked_at for player in players for held in player.cards), default=0)


def check_open(*, paused: bool) -> None:
    """Refuse marks and claims during a pause, since this game has no calls to stop."""
    if paused:
        raise RuleError("The game is paused, so marks and claims wait until the host resumes it.")


def check_changed(held: Held) -> None:
    if held.rejected:
        raise RuleError(
            "The host rejected this card's claim. Change one of its marks before you claim again."
        )


def reject(player: Player, slot: int, claimed_at: float) -> ev.MarksRejected:
    player.cards = tuple(
        held._replace(rejected=True) if held.slot == slot else held for held in player.cards
    )
    return ev.MarksRejected(player.user_id, slot, claimed_at)
