"""Paper cards, read back from their PDF."""

import io
import re

from pypdf import PdfReader

SERIAL = r"[A-Z]{3}-\d+"


async def pages(hall, **options):
    answer = (await hall.type(hall.host, "hall print", **options)).response
    assert answer.ephemeral
    (file,) = answer.attachments
    return PdfReader(io.BytesIO(hall.file(file))).pages


async def printed(hall, cards):
    """Each card's numbers in reading order, by its serial."""
    text = " ".join(page.extract_text() for page in await pages(hall, cards=cards))
    _, *parts = re.split(f"({SERIAL})", text)
    return {
        s: [*map(int, re.findall(r"\d+", n))] for s, n in zip(parts[::2], parts[1::2], strict=True)
    }


async def call_a_line(hall, numbers):
    faces = [f"{number:02}" for number in numbers]
    await hall.call_until_away([*faces[:12], "★", *faces[12:]], 0)


async def check(hall, serial, **options):
    return await hall.type(hall.host, "hall check", serial=serial, **options)
