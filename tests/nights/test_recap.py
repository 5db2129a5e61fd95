"""A night's recap and record, and repeating its plan."""

import io
import zipfile

import pytest

from bot.services import privacy
from tests.support.hall import labels, refused, said
from tests.support.schedule import next_night


@pytest.mark.storage
async def test_a_prize_night_is_recapped_exported_and_repeated(hall):
    ann, _ = await hall.open(2, layout="3x3", title="Gala")
    await hall.type(hall.host, "hall plan", rounds="line: A mug; x: A hat")
    assert "Player 2" in refused(await hall.type(hall.host, "hall players"))
    assert "is for the host" in refused(await hall.type(ann, "hall players"))
    await hall.press(hall.host, "Start")
    await hall.win(ann)
    await hall.next_round()
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "hall end")
    await hall.next_round()  # past the end of the plan
    await hall.type(hall.host, "hall edit", title="Encore")
    await hall.type(hall.host, "hall end")
    recap = (await hall.press(hall.host, "End the night")).response
    assert "Gala: the recap" in recap.content
    assert "**Player 1** won line · 🎁 **A mug**" in recap.content
    assert recap.content.count("Player 1") == 1
    assert hall.picture(recap).width == 720

    assert "is for the host" in refused(await hall.press(ann, "Export"))
    await hall.type(hall.host, "hall export")
    sent = (await hall.press(hall.host, "Export")).response
    assert sent.ephemeral
    book = zipfile.ZipFile(io.BytesIO(hall.file(sent.attachments[0])))
    rows = book.read("xl/worksheets/sheet1.xml").decode().split("<row ")[2:]
    assert [("Player 1" in row, "A mug" in row, "A hat" in row) for row in rows] == [
        (True, True, False),
        (False, False, False),
        (True, False, False),
        (False, False, False),
    ]

    added = await hall.type(
        hall.host, "schedule add", day="Friday", time="19:30 UTC", every="month"
    )
    assert all(part in refused(added) for part in ("Every month", "Gala", "A mug", "A hat"))
    dropped = (await hall.host.click(added.response.message, label="Drop the prize")).response
    assert "2. x" in dropped.content
    assert "A hat" not in dropped.content
    assert not labels(dropped)
    first = await next_night(hall)
    await hall.restart(after=(first - hall.env.now()).total_seconds() + 60)
    await hall.wait(1)
    second = await next_night(hall)
    assert (second.month, second.weekday()) == (first.month % 12 + 1, 4)


async def test_a_night_whose_host_was_erased_is_not_open_to_everyone(hall):
    players = await hall.start(2)
    await hall.win(players[0])
    await hall.env.bot.db.in_batches(privacy.erase_some, hall.host.id, 0)
    assert "takes **Manage Messages**" in refused(await hall.type(players[1], "hall export"))
    export = await hall.type(hall.member(manage_messages=True), "hall export")
    assert export.response.message.attachments


async def test_a_solo_win_is_not_in_the_standings(hall):
    (ann,) = await hall.start(1)
    await hall.win(ann)
    assert "Standings" not in said(await hall.next_round())
