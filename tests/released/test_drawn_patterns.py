"""Schema 0009 did not name a drawn pattern's cells. The upgrade does, in rounds and schedules."""

import sqlalchemy as sa

from bot.rules.bingo.layouts import LAYOUTS
from bot.rules.bingo.options import Options
from bot.rules.bingo.patterns import Pattern
from data import migrations, rounds, schedules
from data.database import Database

SHAPE = 0b1_0010_0011
BLANKS = {str: "", bytes: b"", bool: False}


def options_on(layout, drawn):
    return Options(layout, (layout.patterns[0], drawn), phrases=[], title="the cells shown")


def insert(db, name, **given):
    table = sa.Table(name, sa.MetaData(), autoload_with=db)
    required = [column for column in table.c if not column.nullable]
    blank = {
        column.name: []
        if isinstance(column.type, sa.JSON)
        else BLANKS.get(column.type.python_type, 0)
        for column in required
    }
    db.execute(table.insert(), blank | given)


async def test_the_upgrade_names_the_cells_of_drawn_patterns(new_url):
    def fill(db):
        migrations.upgrade(db, "0024")
        for number, layout in enumerate(LAYOUTS.values()):
            unnamed = Pattern("Kite", "the cells shown", (SHAPE,))
            stored = rounds.options_to_json(options_on(layout, unnamed))
            insert(db, "rounds", id=number, phase="over", options=stored)
            insert(db, "schedules", id=number, options=stored)

    db = Database(await new_url())
    try:
        await db.write(fill)
        await db.write(migrations.upgrade)
        for number, layout in enumerate(LAYOUTS.values()):
            expected = options_on(layout, Pattern.drawn("Kite", SHAPE, layout.cell_name))
            assert (await db.read(rounds.get, number)).options == expected
            assert (await db.read(schedules.get, number)).options == expected
    finally:
        await db.close()
