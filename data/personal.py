"""A copy of one person's rows. Any table with a `user_id` is covered without being named here."""

import re
from typing import IO

import orjson
from sqlalchemy import Connection, select

from data.restarts import mark
from data.tables import metadata, restarts, rounds, saved

_AT_A_TIME = 200
# JavaScript rounds numbers this big, so each has a twin that is a string.
_DISCORD_ID = re.compile(r"(^|_)id$|^(ref|turn|dm_order|place)$")


def export(db: Connection, user_id: int, file: IO[bytes]) -> None:
    """Write one JSON object, with a row on each line, never holding more than a few."""
    personal = [table for table in metadata.sorted_tables if "user_id" in table.c]
    queries = {table.name: select(table).where(table.c.user_id == user_id) for table in personal}
    # A round's other columns are not personal, and its seed may still be a secret.
    hosted = select(rounds.c.id, rounds.c.guild_id, rounds.c.channel_id, rounds.c.host_name)
    queries["rounds_hosted"] = hosted.where(rounds.c.host_id == user_id)
    queries["saved"] = select(saved).where(saved.c.owner_id == user_id)
    queries["restarts"] = select(restarts).where(restarts.c.mark == mark(user_id))
    file.write(b'{"user_id": %d, "user_id_str": "%d"' % (user_id, user_id))
    for name, query in queries.items():
        file.write(b',\n"%b": [' % name.encode())
        rows = db.execute(query.execution_options(yield_per=_AT_A_TIME))
        keys = [str(key) for key in rows.keys()]  # noqa: SIM118
        ids = [key for key in keys if _DISCORD_ID.search(key)]
        for number, row in enumerate(rows):
            file.write(b",\n " if number else b"\n ")
            values = dict(zip(keys, row, strict=True))
            exact = {f"{key}_str": str(values[key]) for key in ids if values[key] is not None}
            file.write(orjson.dumps(values | exact))
        file.write(b"]")
    file.write(b"}\n")
