"""Word games, and the lists that they are played with."""

import re

from tests.support.hall import daubed, labels, said

LETTERED = [f"Phrase {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
TASKS = ["Heron", "Crab", "Seal", "Kite", "Newt", "Gull", "Otter", "Eel", "Tern"]
HIDDEN = "stays hidden"
ROW = [f"{letter}1" for letter in "BINGO"]
WORDS = "words.txt", "\n".join(f"Phrase number {n}" for n in range(30)).encode()
PHRASES = [f"Phrase {number}" for number in range(1, 28)] + ["Wait, what?", "Ёлка", "Καλημέρα"]


async def save(hall, member, name, phrases=TASKS):
    file = "list.txt", "\n".join(phrases).encode()
    return await hall.type(member, "words save", name=name, file=file)


async def start(hall, players=2, **options):
    return await hall.start(players, words=upload(PHRASES), **{"caller": "host", **options})


async def call_a_row(hall, player):
    for phrase in (phrases_on(hall.card(player))[cell] for cell in ROW):
        await hall.type(hall.host, "hall call", phrase=phrase)


async def mark_a_row_and_claim(hall, player):
    for cell in set(ROW) - daubed(hall.card(player)):
        await player.user.click(hall.card(player), label=cell)
    assert "Bingo!" in said(await hall.type(player, "bingo"))
    return next(m for m in reversed(hall.channel.history()) if "Reject" in labels(m))


async def finish_in_turn(hall, players):
    posts = []
    for player in players:
        posts.append(await mark_a_row_and_claim(hall, player))
        await hall.wait(11)
    return posts


def upload(phrases, encoding="utf-8"):
    return "list.txt", "\r\n".join(phrases).encode(encoding)


def phrases_on(card):
    """Each cell's coordinates and phrase, as a screen reader would give them."""
    cells = re.findall(
        r"([BINGO][1-5]) (.+?)(?: daubed)?(?=, [BINGO][1-5] |, free|\. Row|\.$)",
        card.attachments[0].description,
    )
    return dict(cells)
