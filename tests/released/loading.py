"""Puts a release's database, and the messages that it had posted, in front of today's bot."""

import io
import json
import re
import sqlite3
from base64 import b64decode
from contextlib import closing
from pathlib import Path

import discord
from sqlalchemy import MetaData, create_engine, insert, select, text

from data import migrations
from data.database import Database

HERE = Path(__file__).parent


def seen(revision):
    """Return the IDs and the messages that go with a stored database."""
    return json.loads((HERE / f"r{revision}.json").read_text(encoding="utf-8"))


def with_ids(text, new_ids):
    return re.sub(r"\b\d{19}\b", lambda old: str(new_ids.get(int(old[0]), old[0])), text)


def body_of(message, new_ids):
    body = {"content": message["content"], "components": message["components"]}
    return json.loads(with_ids(json.dumps(body), new_ids))


def _with_files(body, encoded):
    """Return the arguments of a request that posts this body, and these files if there are any."""
    if not encoded:
        return {"json": body}
    files = [discord.File(io.BytesIO(b64decode(text)), name) for name, text in encoded.items()]
    form = [{"name": "payload_json", "value": json.dumps(body)}]
    for number, file in enumerate(files):
        form.append({"name": f"files[{number}]", "value": file.fp, "filename": file.filename})
    return {"form": form, "files": files}


async def post_again(hall, messages, new_ids, after=3600):
    """Post the messages in the simulator, and add their IDs to `new_ids`.

    `after` has to take the clock past the last stored ID, so that no new one is the same.
    """
    await hall.wait(after)
    for old in messages:
        route = discord.http.Route("POST", f"/channels/{new_ids[old['channel']]}/messages")
        body = {**body_of(old, new_ids), "nonce": old["id"]}
        with hall.env.time_context():
            sent = await hall.env.bot.http.request(route, **_with_files(body, old.get("files")))
        new_ids[old["id"]] = int(sent["id"])


async def stored(revision, url, tmp_path, new_ids, *statements):
    """Fill an empty database, of either kind, with the released rows under the released schema."""
    script = (HERE / f"r{revision}.sql").read_text(encoding="utf-8")
    with closing(sqlite3.connect(tmp_path / "released.db")) as file:
        file.executescript(with_ids(script, new_ids))

    def fill(target):
        migrations.upgrade(target, revision)
        engine, schema = create_engine(f"sqlite:///{tmp_path}/released.db"), MetaData()
        schema.reflect(engine)
        with engine.connect() as source:
            for table in schema.sorted_tables:
                rows = [dict(row) for row in source.execute(select(table)).mappings()]
                if rows and table.name != "alembic_version":
                    target.execute(insert(table), rows)
        engine.dispose()
        for statement in statements:
            target.execute(text(statement))

    db = Database(url)
    await db.write(fill)
    await db.close()
    return url
