"""What is stored keeps its meaning when the reading of typed text changes."""

import discord
import pytest

from bot.reading import bets
from bot.services import saved
from bot.services.request import Request
from data import saved as rows
from data.saved import Item, SavedKind
from tests.support.hall import refused, said


async def test_again_and_the_wheels_buttons_read_no_text(hall, luck, monkeypatch):
    luck.next(1, 1)
    await hall.type(hall.host, "roulette", bet="rouge", stake="10")
    monkeypatch.setattr(bets, "parse_bet", None)
    assert "10 on **red** **wins 10**" in said(await hall.press(hall.host, "Again"))
    await hall.type(hall.host, "table roulette")
    assert "10 on **black**" in refused(await hall.press(hall.host, "Black"))


@pytest.mark.parametrize("kind", [SavedKind.PATTERN, SavedKind.WORDS])
async def test_a_saved_item_is_found_by_its_name_whatever_its_key(db, kind):
    request = Request(1, 1, 1, 1, "Test", 0, None, True)
    await db.write(rows.put, 1, Item(kind, "unrelated", "Top Pair", 1, [3]))
    with pytest.raises(saved.NameInUseError):
        await db.write(saved.check_name, request, kind, "top pair", replace=False)
    assert await db.write(saved.delete, request, kind, "TOP PAIR") == "Top Pair"
    assert not await db.read(saved.names, 1, kind)


async def test_saving_again_replaces_the_row_whatever_its_key(db):
    request = Request(1, 1, 1, 1, "Test", 0, None, True)
    await db.write(rows.put, 1, Item(SavedKind.WORDS, "unrelated", "Film", 1, ["Old"]))
    words = saved.WordList("", ["New"], "")
    await db.write(saved.save_words, request, "film", words, replace=True)
    assert await db.read(saved.names, 1, SavedKind.WORDS) == ["film"]
    assert (await db.read(saved.words, request, "Film")).phrases == ["New"]


async def test_a_full_card_stays_the_pattern_when_the_layout_changes(hall):
    await hall.open(pattern="two lines, blackout")
    await hall.type(hall.host, "hall edit", layout="90-ball")
    assert "**full house**" in hall.lobby.content
    assert "**line**" not in hall.lobby.content


async def test_a_button_with_too_few_or_too_many_arguments_is_answered(hall):
    for custom_id in (f"craps-take-down:{hall.host.id}", f"craps-roll:{hall.host.id}:1:1"):
        button = {"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}
        route = discord.http.Route("POST", f"/channels/{hall.channel.id}/messages")
        with hall.env.time_context():
            body = {"components": [{"type": 1, "components": [button]}]}
            await hall.env.bot.http.request(route, json=body)
        assert "no longer does anything" in refused(await hall.press(hall.host, "Old"))
