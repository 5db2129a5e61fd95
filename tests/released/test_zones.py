"""A stored UTC is no proof that anyone chose it, and no weekly night moves."""

import sqlalchemy as sa

from data import migrations


def test_only_a_chosen_zone_survives_the_upgrade():
    stored = {1: {"timezone": "UTC", "pace": 5}, 2: {"timezone": "Europe/Berlin"}, 3: {}}
    with sa.create_engine("sqlite://").begin() as db:
        migrations.upgrade(db, "0013")
        guilds, nights = (
            sa.Table(name, sa.MetaData(), autoload_with=db) for name in ("guilds", "schedules")
        )
        db.execute(guilds.insert(), [{"guild_id": g, "settings": s} for g, s in stored.items()])
        blank = dict.fromkeys(nights.c.keys(), 0)
        db.execute(nights.insert(), [blank | {"id": g, "guild_id": g} for g in (1, 2, 3, 4)])
        migrations.upgrade(db, "0014")
        settings = db.scalars(sa.select(guilds.c.settings).order_by(guilds.c.guild_id)).all()
        zones = db.scalars(sa.text("SELECT timezone FROM schedules ORDER BY id")).all()
    assert settings == [{"timezone": None, "pace": 5}, stored[2], {}]
    assert zones == ["UTC", None, "UTC", "UTC"]
