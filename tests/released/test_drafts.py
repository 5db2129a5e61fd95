"""A drawing that a release left half finished. test_r0024.py has the uploads and previews."""

from bot.services import saved
from bot.services.request import Request
from data.database import Database
from data.saved import SavedKind
from tests.released.loading import stored

DRAWING = """INSERT INTO saved (guild_id, kind, key, name, owner_id, content, layout)
VALUES (1, 'draft', '2', 'Dot', 2, '{"id": 7, "shape": 1}', '3x3')"""


async def test_a_drawing_is_finished(new_url, tmp_path):
    db = Database(await stored("0024", await new_url(), tmp_path, {}, DRAWING))
    await db.open()
    request = Request(8, 1, 3, 2, "Ada", 0)
    await db.write(saved.draw, request, 7, 1)
    drawing = await db.write(saved.finish_drawing, request, 7, False)
    assert (drawing.layout.name, drawing.shape) == ("3x3", 0b11)
    assert await db.read(saved.names, 1, SavedKind.PATTERN) == ["Dot"]
    await db.close()
