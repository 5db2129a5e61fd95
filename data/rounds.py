"""Queries on rounds."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, func, select, update

from bot.rules.bingo.events import Ending
from bot.rules.bingo.layouts import LAYOUTS
from bot.rules.bingo.options import Caller, Claiming, Daub, Options, Winners
from bot.rules.bingo.paper import PaperWin
from bot.rules.bingo.patterns import Pattern
from bot.rules.bingo.round import Phase, Round
from data import wins
from data.sql import Values, insert_new, matching
from data.tables import players, rounds

_FIXED = ("id", "night_id", "guild_id", "channel_id", "guild_name", "seed")
_CHANGING = (
    "starts_at",
    "began",
    "edition",
    "printed",
    "host_id",
    "host_name",
    "called",
    "stage",
    "pace",
    "had_rivals",
    "pot",
    "due_at",
    "ends_at",
)

_BY_ID = select(rounds).where(rounds.c.id == bindparam("round_id"))
_BY_ID_LOCKED = _BY_ID.with_for_update(key_share=True)
_SAVE = update(rounds).where(rounds.c.id == bindparam("round_id"))
_LIVE = rounds.c.live_channel_id > 0  # unlike IS NOT NULL, this uses the index


class OpenGame(NamedTuple):
    id: int
    guild_id: int
    host_id: int
    pace: int
    bot_calls: bool
    started: bool


def options_to_json(options: Options) -> Values:
    stages = [asdict(stage) for stage in options.stages]
    return {**vars(options), "layout": options.layout.name, "stages": stages}


def options_from_json(stored: Values) -> Options:
    typed: dict[str, Any] = {
        "layout": LAYOUTS[stored["layout"]],
        "stages": tuple(
            Pattern(p["name"], p["about"], tuple(p["shapes"])) for p in stored["stages"]
        ),
        "daub": Daub(stored["daub"]),
        "caller": Caller(stored["caller"]),
        "winners": Winners(stored.get("winners", Winners.FIRST)),
        "claim": Claiming(stored.get("claim", Claiming.MANUAL)),
    }
    return Options(**{**stored, **typed})


def _changing(round_: Round) -> Values:
    return {
        **{name: getattr(round_, name) for name in _CHANGING},
        "phase": round_.phase.value,
        "ending": round_.ending,
        "paper_wins": round_.paper_wins,
        "live_channel_id": None if round_.over else round_.channel_id,
    }


def add(db: Connection, round_: Round) -> bool:
    """False if the channel already has a game."""
    fixed = {name: getattr(round_, name) for name in _FIXED}
    options = options_to_json(round_.options)
    return insert_new(db, rounds, {**fixed, **_changing(round_), "options": options})


def get(db: Connection, round_id: int, *, lock: bool = False) -> Round | None:
    """With `lock`, other writers of this round wait until the transaction ends."""
    row = db.execute(_BY_ID_LOCKED if lock else _BY_ID, {"round_id": round_id}).mappings().first()
    if row is None:
        return None
    round_ = Round(
        **{name: row[name] for name in (*_FIXED, *_CHANGING)},
        options=options_from_json(row["options"]),
        phase=Phase(row["phase"]),
        ending=Ending(row["ending"]) if row["ending"] else None,
        paper_wins=[PaperWin(*win) for win in row["paper_wins"] or ()],
    )
    if round_.stage or round_.claims_open:
        round_.claims.extend(wins.of_round(db, round_id))
    return round_


def save(db: Connection, round_: Round) -> None:
    db.execute(_SAVE, {"round_id": round_.id, **_changing(round_)})


def save_options(db: Connection, round_: Round) -> None:
    db.execute(_SAVE, {"round_id": round_.id, "options": options_to_json(round_.options)})


def end_night(db: Connection, round_id: int) -> None:
    db.execute(_SAVE, {"round_id": round_id, "ends_night": True})


def ends_night(db: Connection, round_id: int) -> bool:
    return bool(db.scalar(select(rounds.c.ends_night).where(rounds.c.id == round_id)))


def latest_in_channel(db: Connection, guild_id: int, channel_id: int) -> int | None:
    query = select(func.max(rounds.c.id)).where(
        matching(rounds, guild_id=guild_id, channel_id=channel_id)
    )
    found: int | None = db.scalar(query)
    return found


def last_played(db: Connection, since: float, channel_id: int, user_id: int | None) -> int | None:
    """The last game to have ended since then: in this channel or, given a player, of theirs."""
    query = select(rounds.c.id).where(
        rounds.c.due_at > since, rounds.c.ending.is_not(None), rounds.c.began
    )
    if user_id is None:
        query = query.where(rounds.c.channel_id == channel_id)
    else:
        query = query.join(players).where(players.c.user_id == user_id)
    found: int | None = db.scalar(
        query.order_by(rounds.c.due_at.desc(), rounds.c.id.desc()).limit(1)
    )
    return found


def live_in_channel(db: Connection, channel_id: int) -> int | None:
    found: int | None = db.scalar(select(rounds.c.id).where(rounds.c.live_channel_id == channel_id))
    return found


def live_in_guild(db: Connection, guild_id: int) -> Sequence[int]:
    query = select(rounds.c.id).where(_LIVE, rounds.c.guild_id == guild_id)
    return db.scalars(query.order_by(rounds.c.id)).all()


def live_for_player(db: Connection, user_id: int, *, left: bool = False) -> Sequence[int]:
    """With `left`, the games that they have walked out of as well."""
    query = select(rounds.c.id).join(players).where(_LIVE, players.c.user_id == user_id)
    query = query if left else query.where(players.c.seated)
    return db.scalars(query.order_by(rounds.c.id)).all()


def live_hosted_by(db: Connection, user_id: int) -> Sequence[int]:
    return db.scalars(select(rounds.c.id).where(_LIVE, rounds.c.host_id == user_id)).all()


def of_night(db: Connection, guild_id: int, night_id: int, *, began: bool = False) -> Sequence[int]:
    """With `began`, without the lobbies that have not started."""
    query = select(rounds.c.id).where(matching(rounds, guild_id=guild_id, night_id=night_id))
    query = query.where(rounds.c.began) if began else query
    return db.scalars(query.order_by(rounds.c.id)).all()


def open_games(db: Connection) -> list[OpenGame]:
    bot_calls = rounds.c.options["caller"].as_string() == Caller.BOT.value
    facts = rounds.c.id, rounds.c.guild_id, rounds.c.host_id, rounds.c.pace
    query = select(*facts, bot_calls, rounds.c.phase != Phase.LOBBY.value).where(_LIVE)
    return [OpenGame(*row) for row in db.execute(query)]
