"""Taking a shout of bingo to the game that it is meant for."""

from dataclasses import dataclass

from bot.rules.bingo.calls import Standing
from bot.rules.bingo.events import ClaimTooLate, ClaimTooSoon, FalseClaim
from bot.rules.bingo.moves import claiming
from bot.rules.bingo.players import Player
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.rules.rights import Action
from bot.services.bingo import cards, finding, results
from bot.services.bingo.change import Change
from bot.services.bingo.changes import commit
from bot.services.bingo.finding import GameOverError
from bot.services.request import DM, Request
from data import rounds, seats, shouts
from data.database import Connection
from data.shouts import Ruling, Shout

_SHOUTS_SHOWN = 10
_RULINGS = {ClaimTooSoon: Ruling.WAITING, ClaimTooLate: Ruling.LATE, FalseClaim: Ruling.FALSE}


@dataclass(frozen=True)
class Verdict:
    change: Change
    player: Player
    standing: Standing


def claim(db: Connection, request: Request, round_id: int | None) -> list[Verdict]:
    """Claim in one game or, from a DM, in every game that the player is in.

    Returns every true claim. If there is none it returns one false claim, counted against
    `round_id` or else the game that came closest.
    """
    if round_id is not None:
        finding.live(db, round_id)
    if request.guild_id == DM:
        round_ids = cards.games_of(db, request.user_id)
    else:
        round_ids = [round_id or finding.in_channel(db, request.channel_id)]
    games = [r for each in round_ids if (r := rounds.get(db, each, lock=True)) and not r.over]
    if not games:
        raise GameOverError
    seated = ((r, seats.load(db, r, request.user_id).seats.get(request.user_id)) for r in games)
    playing = [(round_, player) for round_, player in seated if player and player.seated]
    if not playing:
        if finding.kicked(db, games[0], [request.user_id]):
            raise RuleError("The host has unseated you for this night.")
        raise RuleError(cards.NOT_SEATED)

    def judge(round_: Round, player: Player) -> Verdict:
        seats.touch(db, round_.id, request.user_id)
        made = commit(
            db, round_, claiming.claim(round_, request.now, player), request.now, request.id
        )
        ruling = next((r for event, r in _RULINGS.items() if made.has(event)), Ruling.TRUE)
        shout = Shout(request.now, len(round_.called), ruling)
        shouts.add(db, round_.id, request.user_id, request.id, shout)
        return Verdict(made, player, round_.judge.most_promising(player))

    def unlikeliness(seat: tuple[Round, Player]) -> tuple[bool, bool, int]:
        round_, player = seat
        return not round_.started, round_.id != round_id, round_.judge.best(player).missing

    if true := [judge(r, p) for r, p in playing if not r.judge.best(p).missing]:
        return [verdict for verdict in true if not verdict.change.first(ClaimTooSoon)] or true[:1]
    return [judge(*min(playing, key=unlikeliness))]


def too_late(db: Connection, request: Request, round_id: int | None) -> results.Summary | None:
    """Record a late claim, and return how its game ended, if there was such a game."""
    round_ = rounds.get(db, round_id) if round_id else finding.just_played(db, request)
    if round_ is None or not round_.over:
        return None
    if seats.player(db, round_, request.user_id):
        shout = Shout(request.now, len(round_.called), Ruling.LATE)
        shouts.add(db, round_.id, request.user_id, request.id, shout)
    return results.summary(db, round_)


@dataclass(frozen=True)
class Checked:
    round: Round
    player: Player
    shouts: list[Shout]


def check(db: Connection, request: Request, user_id: int) -> Checked:
    """Check a player for the host, or for themselves where that gives nothing away."""
    round_ = finding.to_look_at(db, request)
    if user_id != request.user_id or not (round_.options.history or round_.over):
        finding.check(db, request, Action.CONTROL, round_)
    player = seats.player(db, round_, user_id)
    if player is None:
        raise RuleError("That person has no card in this game. Pick one of its players.")
    return Checked(round_, player, shouts.latest(db, round_.id, user_id, _SHOUTS_SHOWN))
