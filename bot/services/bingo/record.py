"""A night's record for its host: who entered each round, and what they won."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from bot.rules.bingo.patterns import Pattern
from bot.rules.bingo.players import NOBODY, Player
from bot.rules.bingo.round import Round
from bot.rules.bingo.wins import Member, Who, Win
from bot.rules.errors import RuleError
from bot.rules.rights import Action
from bot.services import server_settings
from bot.services.bingo import finding, prizes
from bot.services.request import Request
from data import rounds, seats
from data.database import Connection


class Entry(NamedTuple):
    name: str  # empty for a winner who has erased their data
    user_id: int  # 0 for them, and for a paper card
    place: int  # in the furthest stage that they finished, or 0
    calls: int
    prizes: list[str]


class Played(NamedTuple):
    day: date
    stages: tuple[Pattern, ...]
    entries: list[Entry]


def joined(db: Connection, request: Request) -> list[Player]:
    """Return who is seated in this channel's game or, between games, in the last one."""
    round_id = rounds.live_in_channel(db, request.channel_id)
    round_ = finding.stored(db, round_id) if round_id else finding.to_look_at(db, request)
    finding.check(db, request, Action.CONTROL, round_)
    seated = (player for player in seats.without_cards(db, round_.id) if player.seated)
    return sorted(seated, key=lambda player: player.name.casefold())


def night_to_export(db: Connection, request: Request, round_id: int | None) -> int:
    """Return the ID of this round's night, or of the last one that was played in the channel."""
    if round_id is None:
        live = rounds.get(db, rounds.live_in_channel(db, request.channel_id) or 0)
        began = live.id if live and live.began else None
        round_id = began or rounds.last_played(db, 0, request.channel_id, None)
    round_ = rounds.get(db, round_id or 0)
    if round_ is None:
        raise RuleError(
            "There is nothing to export. Use `/hall export` in a night's channel, within 30 days "
            "of playing."
        )
    finding.check(db, request, Action.CONTROL, round_)
    return round_.night_id


def _entrant(win: Win) -> Who:
    """Return who made a win. Erased winners all have one ID, so each of their wins stands alone."""
    return Member(-win.number) if win.who == Member(NOBODY) else win.who


def _entries(db: Connection, round_: Round) -> Iterator[Entry]:
    names: dict[Who, str] = {Member(p.user_id): p.name for p in seats.without_cards(db, round_.id)}
    furthest = {_entrant(w): w for at in range(round_.stage) for w in round_.wins.finishers(at)}
    won: dict[Who, list[str]] = {}
    for stage, takers in prizes.awarded(db, round_).items():
        for taker in takers:
            won.setdefault(_entrant(taker), []).append(round_.options.prizes[stage])
    for who in {**names, **furthest}:
        if isinstance(who, Member):
            name, user_id = (names[who], who.user_id) if who in names else ("", 0)
        else:
            name, user_id = who.name, 0
        win = furthest.get(who)
        place, calls = (round_.wins.place(win), win.calls) if win else (0, 0)
        yield Entry(name, user_id, place, calls, won.get(who, []))


def of_night(db: Connection, request: Request, night_id: int) -> list[Played]:
    zone, found = server_settings.load(db, request.guild_id).zone, []
    for round_id in rounds.of_night(db, request.guild_id, night_id, began=True):
        round_ = finding.stored(db, round_id)
        day = datetime.fromtimestamp(round_.due_at if round_.over else request.now, zone).date()
        entries = sorted(_entries(db, round_), key=lambda e: (not e.place, e.place, e.name))
        found.append(Played(day, round_.options.stages, entries))
    return found
