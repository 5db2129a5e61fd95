"""What people type reaches a workbook as text, even if it is the workbook's own markup."""

import io

from openpyxl import load_workbook

from tests.support.challenge import Event

MARKUP = "<r><t>1</t></r>"
FORMULA = '<r></r></is></c><c r="Z2"><f>1+1</f><is><r></r>'


def texts(rows):
    assert not [cell for row in rows for cell in row if cell.data_type == "f"]
    return [cell.value for row in rows for cell in row if cell.data_type == "s"]


async def test_a_proofs_note_stays_text(hall):
    event = Event(hall)
    await event.open()
    for square, note in (("A1", MARKUP), ("B1", FORMULA)):
        await event.submit(hall.member(), square, note=note)
    assert {MARKUP, FORMULA} <= {*texts(await event.sheet("Proofs"))}


async def test_a_winners_name_and_prize_stay_text(hall):
    await hall.open(prize=FORMULA)
    winner = hall.member(MARKUP)
    await hall.press(winner, "Join")
    await hall.press(hall.host, "Start")
    await hall.win(winner)
    (file,) = (await hall.type(hall.host, "hall export")).response.attachments
    sheet = load_workbook(io.BytesIO(hall.file(file))).active
    assert {MARKUP, FORMULA} <= {*texts(list(sheet.iter_rows()))}
