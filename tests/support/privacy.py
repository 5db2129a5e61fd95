"""Erasing a member's data, and looking for what is left."""

from sqlalchemy import select

from data.tables import metadata


async def stored(hall):
    """Every value in the database, as text."""

    def read(db):
        return str([db.execute(select(table)).all() for table in metadata.sorted_tables])

    return await hall.env.bot.db.read(read)


async def erase(hall, member):
    panel = (await hall.type(member, "mydata")).response
    await member.click(panel, label="Erase")
    await member.click(panel, label="Yes, erase it all")
    assert "Erased" in panel.content
