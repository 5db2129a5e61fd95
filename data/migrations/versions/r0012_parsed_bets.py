"""Bets are stored as values rather than as typed text, and a table's state has a fixed form."""

import re
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

Json = dict[str, Any]

_BATCH = 1_000
_BETWEEN_BETS = re.compile(r"[,;+]|\band\b", re.IGNORECASE)
_PLAIN_BET = re.compile(
    r"[12]?[0-9]|3[0-6]|red|black|odd|even|low|high|(1st|2nd|3rd) (dozen|column)|heads|tails"
)
_THROW = re.compile(r"\d*d(?:\d+|%)(?:(k[hl]?|d[hl]?)(\d*))?((?:[-+]\d{1,6})*)")


def _english(message: Any) -> str:
    """Return the name of a bet, from its stored title."""
    if isinstance(message, str):
        return message
    if message.get("context") == "joined":
        return str(message["text"].join(map(_english, message["values"].values())))
    return str(message["text"])


def _bet_names(typed: list[str], told: Json | None) -> list[str] | None:
    """Return the bets' names, or None unless every one is certain.

    The summary names the first five, whatever language they were typed in.
    """
    names = []
    if told:
        staked = told["values"]["2"]["values"]
        titles = (staked.get("bet") or staked["bets"])["values"].values()
        names = [_english(title) for title in titles if title != "…"]
    rest = [text.strip().lower() for text in typed[len(names) :]]
    return names + rest if all(map(_PLAIN_BET.fullmatch, rest)) else None


def _die_choices(typed: Json) -> Json | None:
    count = typed.get("count", 1)
    throw = {"count": count, "sides": typed["sides"], "keep": count, "highest": True, "bonus": 0}
    if typed.get("roll"):
        match = _THROW.fullmatch("".join(typed["roll"].split()).lower().replace("−", "-"))
        if not match:
            return None
        if rule := match[1]:
            some = int(match[2] or 1)
            throw["keep"] = count - some if rule.startswith("d") else some
            throw["highest"] = rule not in ("kl", "dh")
        throw["bonus"] = sum(map(int, re.findall(r"[-+]\d+", match[3])))
    return {"guess": typed["guess"], "throw": throw}


def _choices(game: str, typed: Json, told: Json | None) -> Json | None:
    if game == "roulette":
        parts = [part for part in _BETWEEN_BETS.split(typed["bet"] or "") if part.strip()]
        names = _bet_names(parts, told) if parts else []
        return None if names is None else {"bets": names}
    if game == "coin" and typed["call"] is not None:
        names = _bet_names([typed["call"]], told)
        return {"call": names[0]} if names else None
    return _die_choices(typed) if game == "die" else typed


def _play(row: Any) -> Json:
    wager = dict(row.wager)
    if "typed" in wager:
        choices = _choices(row.game, wager.pop("typed"), wager.get("told"))
        if choices is not None:  # otherwise Again says that it no longer has the play
            wager["choices"] = choices
    return wager


def _craps_bet(name: str) -> list[Any]:
    """Turn 'hop 2-5' into ['hop', 25], and 'field' into ['field', None]."""
    digits = re.sub(r"\D", "", name)
    return [name.rstrip("0123456789- "), int(digits) if digits else None]


def _with_game(stored: Json) -> Json:
    state = dict(stored)
    if "point" in state:
        state["game"] = [state.pop(name) for name in ("point", "won", "roll_count", "faces")]
    return state


def _session(row: Any) -> Json:
    state = _with_game(row.state)
    for key in state.keys() & {"opening", "repeat"}:
        state[key] = [[*_craps_bet(name), chips] for name, chips in state[key].items()]
    return state


def _seat(row: Any) -> Json:
    unused = ("rolls", "opening", "repeat", "games")
    state = {key: value for key, value in row.state.items() if key not in unused}
    if settled := state.get("last", {}).get("settled"):
        rows = [
            {"bet": {"kind": kind, "number": number}, "stake": stake, "rate": rate, "stays": stays}
            for kind, number, stake, rate, stays in settled
        ]
        state["last"] = {**state["last"], "settled": rows}
    return state


def _rewrite(name: str, column: str, convert: Callable[[Any], Json]) -> None:
    """Convert a JSON column in batches, since there may be millions of plays."""
    db = op.get_bind()
    table = sa.Table(name, sa.MetaData(), autoload_with=db)
    keys = list(table.primary_key)
    change = table.update().where(*(key == sa.bindparam(f"old_{key.name}") for key in keys))
    first = query = table.select().order_by(*keys).limit(_BATCH)
    while rows := db.execute(query).all():
        changes = [
            {column: value, **{f"old_{key.name}": getattr(row, key.name) for key in keys}}
            for row in rows
            if (value := convert(row)) != getattr(row, column)
        ]
        if changes:
            db.execute(change, changes)
        last = (sa.literal(getattr(rows[-1], key.name), sa.BigInteger()) for key in keys)
        query = first.where(sa.tuple_(*keys) > sa.tuple_(*last))


def upgrade() -> None:
    _rewrite("plays", "wager", _play)
    _rewrite("craps_tables", "state", _session)
    _rewrite("shared_tables", "state", lambda row: _with_game(row.state))
    _rewrite("table_seats", "state", _seat)
