"""Unset the zone of servers that may never have chosen one, and give nights their own zones."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("schedules", sa.Column("timezone", sa.Text))
    guilds = sa.table(
        "guilds", sa.column("guild_id", sa.BigInteger), sa.column("settings", sa.JSON)
    )
    nights = sa.table(
        "schedules", sa.column("guild_id", sa.BigInteger), sa.column("timezone", sa.Text)
    )
    db = op.get_bind()
    db.execute(sa.update(nights).values(timezone="UTC"))
    for guild_id, settings in db.execute(sa.select(guilds)).all():
        # Saving any setting stored UTC, so only another zone shows that someone chose it.
        if settings.get("timezone") == "UTC":
            unset = sa.update(guilds).values(settings={**settings, "timezone": None})
            db.execute(unset.where(guilds.c.guild_id == guild_id))
        elif "timezone" in settings:
            db.execute(sa.update(nights).where(nights.c.guild_id == guild_id).values(timezone=None))
