import sqlite3
from contextlib import closing

import pytest

from tests.support.hall import daubed, refused

pytestmark = pytest.mark.sqlite


async def test_a_locked_database_gets_a_reply_and_play_resumes(hall, caplog):
    hall.expects_errors = True
    player, _ = await hall.start()
    with closing(sqlite3.connect(hall.env.bot.db.path)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        async with hall.at_once():
            answers = [await hall.type(player, "coin", call="h", stake="5") for _ in range(10)]
        assert all("cannot use my database" in refused(answer) for answer in answers)
        await hall.wait(8)
        assert len(hall.calls) == 1
    assert "database is locked" in caplog.text
    await hall.wait(11)
    assert len(hall.calls) == 2
    assert await hall.balance(player) == 1000


def use_up_free_pages(db):
    db.exec_driver_sql("CREATE TABLE filler (page)")
    while db.exec_driver_sql("PRAGMA freelist_count").scalar():
        db.exec_driver_sql("INSERT INTO filler VALUES (zeroblob(4000))")


async def test_a_full_disk_gets_a_reply_and_play_resumes(hall, caplog):
    async def limit(pages):
        await hall.env.bot.db.write(
            lambda db: db.exec_driver_sql(f"PRAGMA max_page_count = {pages}").close()
        )

    hall.expects_errors = True
    player, _ = await hall.start()
    await hall.call_until(lambda: hall.called_on(hall.card(player)))
    file = ("list.txt", "\n".join(f"A phrase of some length, {n}" for n in range(500)).encode())
    await hall.env.bot.db.write(use_up_free_pages)
    await limit(1)
    answer = await hall.type(hall.host, "words save", name="Big", file=file)
    assert "cannot use my database" in (answer.followups or [answer.response])[-1].content
    assert "disk is full" in caplog.text
    await limit(1_000_000)
    answer = await hall.type(hall.host, "words save", name="Big", file=file)
    assert "Saved" in (answer.followups or [answer.response])[-1].content
    number = hall.called_on(hall.card(player))[0]
    await player.user.click(hall.card(player), label=number)
    assert daubed(hall.card(player)) == {number}
