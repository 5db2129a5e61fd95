"""Taking a shout of bingo to the game that it is meant for."""

from dataclasses import dataclass

from bot.rules.bingo.events import ClaimTooSoon
from bot.rules.bingo.players import Player, Standing
from bot.rules.bingo.round import Round
from bot.rules.errors import RuleError
from bot.services.bingo import cards, finding
from bot.services.bingo.changes import Change, commit
from bot.services.bingo.finding import GameOverError
from bot.services.request import DM, Request
from data import rounds, seats
from data.database import Connection


@dataclass(frozen=True)
class Verdict:
    change: Change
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
        raise RuleError(cards.NOT_SEATED)

    def judge(round_: Round, player: Player) -> Verdict:
        seats.change_cards(db, round_.id, request.user_id, touched=True)
        others = seats.load(db, round_) if round_.playing_for_places else ()
        made = commit(
            db, round_, round_.claim(request.now, player, others), request.now, request.id
        )
        return Verdict(made, round_.standing(player))

    def unlikeliness(seat: tuple[Round, Player]) -> tuple[bool, bool, int]:
        round_, player = seat
        return not round_.started, round_.id != round_id, round_.standing(player).missing

    if true := [judge(r, p) for r, p in playing if not r.standing(p).missing]:
        return [verdict for verdict in true if not verdict.change.first(ClaimTooSoon)] or true[:1]
    return [judge(*min(playing, key=unlikeliness))]
