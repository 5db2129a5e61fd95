"""Export one person's rows. Any table with a `user_id` is covered without being named here."""

import re
from typing import IO, Any

import orjson
from sqlalchemy import JSON, BigInteger, Connection, select

from data.restarts import mark
from data.tables import bars, challenges, collections, marks, metadata, restarts, rounds, saved

_BATCH_SIZE = 200
# JavaScript and spreadsheets round numbers as big as Discord's IDs, so IDs are written as strings.
_ID_COLUMN = re.compile(r"(^|_)id$|^(ref|turn|subject|place)$")
_ID_KEY = re.compile(r"(^|_)ids?$|^voice$")
_MAX_EXACT = 2**53


def _ids_as_strings(value: Any, key: str = "") -> Any:
    """Convert the IDs inside stored JSON, which are known by their key or by their size."""
    if isinstance(value, dict):
        return {name: _ids_as_strings(each, name) for name, each in value.items()}
    if isinstance(value, list):
        return [_ids_as_strings(each, key) for each in value]
    if type(value) is int and (value > _MAX_EXACT or _ID_KEY.search(key)):
        return str(value)
    return value


def export(db: Connection, user_id: int, file: IO[bytes]) -> None:
    """Write one JSON object, with a row on each line, never holding more than a few."""
    personal = [table for table in metadata.sorted_tables if "user_id" in table.c]
    queries = {table.name: select(table).where(table.c.user_id == user_id) for table in personal}
    # A round's other columns are not personal, and its seed may still be a secret.
    hosted = select(rounds.c.id, rounds.c.guild_id, rounds.c.channel_id, rounds.c.host_name)
    queries["rounds_hosted"] = hosted.where(rounds.c.host_id == user_id)
    hosted = select(*challenges.c["id", "guild_id", "channel_id", "host_name"])
    queries["challenges_hosted"] = hosted.where(challenges.c.host_id == user_id)
    queries["collections_hosted"] = select(collections).where(collections.c.host_id == user_id)
    queries["saved"] = select(saved).where(saved.c.owner_id == user_id)
    queries["restarts"] = select(restarts).where(restarts.c.mark == mark(user_id))
    queries["bars"] = select(bars).where(bars.c.mark == mark(user_id))
    queries["marks"] = select(marks).where(marks.c.mark == mark(user_id))
    file.write(b'{"user_id": "%d"' % user_id)
    for name, query in queries.items():
        file.write(b',\n"%b": [' % name.encode())
        rows = db.execute(query.execution_options(yield_per=_BATCH_SIZE))
        keys = [str(key) for key in rows.keys()]  # noqa: SIM118
        types = dict(zip(keys, (column.type for column in query.selected_columns), strict=True))
        ids = [key for key in keys if isinstance(types[key], BigInteger) and _ID_COLUMN.search(key)]
        documents = [key for key in keys if isinstance(types[key], JSON)]
        for number, row in enumerate(rows):
            file.write(b",\n " if number else b"\n ")
            values = dict(zip(keys, row, strict=True))
            values |= {key: str(values[key]) for key in ids if values[key] is not None}
            values |= {key: _ids_as_strings(values[key]) for key in documents}
            file.write(orjson.dumps(values))
        file.write(b"]")
    file.write(b"}\n")
