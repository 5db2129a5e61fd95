"""The host's database files."""

import stat
from pathlib import Path

from sqlalchemy import select, text

from data import chips, migrations
from data.database import Database
from data.tables import identity

HERE = {"BINGOHALL_DATABASE_URL": "sqlite:///hall.db", "DISCORD_TOKEN": ""}


def mode(path):
    return stat.S_IMODE(Path(path).stat().st_mode)


async def start(url="sqlite:///hall.db"):
    """Open a database as the bot does, and return its ID."""
    db = Database(url)
    try:
        await db.open()
        return await db.read(lambda c: c.execute(select(identity)).scalar_one())
    finally:
        await db.close()


async def released(name="hall.db", ref=100):
    """Make a database with one player, under the last schema that had no ID."""
    db = Database(f"sqlite:///{name}")
    await db.write(migrations.upgrade, "0009")
    member = text("INSERT INTO members (guild_id, user_id, name) VALUES (1, 2, 'Test')")
    await db.write(lambda c: c.execute(member).close())
    await db.write(chips.add_wallet, 1, 2)
    await db.write(chips.move, chips.WalletKey(1, 2), 10, ref=ref, reason="test", now=1.5)
    await db.close()
