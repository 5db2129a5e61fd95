"""Taking a shout of bingo to the game that it is meant for."""

from dataclasses import dataclass

from bot.rules.bingo.events import ClaimTooSoon, FalseClaim
from bot.rules.bingo.players import Player, Standing
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.services.bingo import cards, finding, results
from bot.services.bingo.changes import Change, commit
from bot.services.bingo.finding import GameOverError
from bot.services.request import DM, Request
from data import nights, rounds, seats
from data.database import Connection
from data.nights import Role, Ruling, Shout

_SHOUTS_SHOWN = 10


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
    playing = [(r, p) for r in games if (p := seats.player(db, r, request.user_id)) and p.seated]
    if not playing:
        if request.user_id in nights.with_role(db, games[0].id, Role.KICKED):
            raise RuleError("The host has unseated you for this night.")
        raise RuleError(cards.NOT_SEATED)

    def judge(round_: Round, player: Player) -> Verdict:
        seats.change_cards(db, round_.id, request.user_id, touched=True)
        others = seats.load(db, round_) if round_.playing_for_places else ()
        made = commit(
            db, round_, round_.claim(request.now, player, others), request.now, request.id
        )
        ruling = Ruling.FALSE if made.first(FalseClaim) else Ruling.TRUE
        shout = Shout(
            request.now, len(round_.called), Ruling.WAITING if made.first(ClaimTooSoon) else ruling
        )
        nights.add_shout(db, round_.id, request.user_id, request.id, shout)
        return Verdict(made, player, round_.standing(player))

    def unlikeliness(seat: tuple[Round, Player]) -> tuple[bool, bool, int]:
        round_, player = seat
        return not round_.started, round_.id != round_id, round_.standing(player).missing

    if true := [judge(r, p) for r, p in playing if not r.standing(p).missing]:
        return [verdict for verdict in true if not verdict.change.first(ClaimTooSoon)] or true[:1]
    return [judge(*min(playing, key=unlikeliness))]


def too_late(db: Connection, request: Request, round_id: int | None) -> results.Summary | None:
    """How the game that this claim was meant for ended, if there was one. The claim is noted."""
    round_ = rounds.get(db, round_id) if round_id else finding.just_played(db, request)
    if round_ is None or not round_.over:
        return None
    if seats.player(db, round_, request.user_id):
        shout = Shout(request.now, len(round_.called), Ruling.LATE)
        nights.add_shout(db, round_.id, request.user_id, request.id, shout)
    return results.summary(db, round_)


@dataclass(frozen=True)
class Checked:
    round: Round
    player: Player
    shouts: list[Shout]


def check(db: Connection, request: Request, user_id: int) -> Checked:
    """For the host, and for players about themselves where that gives nothing away."""
    round_ = finding.to_look_at(db, request)
    if user_id != request.user_id or not (round_.options.history or round_.over):
        finding.check_control(db, request, round_)
    player = seats.player(db, round_, user_id)
    if player is None:
        raise RuleError("That person has no card in this game. Pick one of its players.")
    return Checked(round_, player, nights.latest_shouts(db, round_.id, user_id, _SHOUTS_SHOWN))
