"""A host is asked before a planned round or a prize is lost, and a start keeps its day."""

import re

import pytest

from tests.hall import latest, refused, said


async def test_ending_the_night_names_the_rounds_that_are_left(hall):
    await hall.open(1)
    await hall.type(hall.host, "hall plan", rounds="line; corners: A mug; x")
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "hall end")
    asked = await hall.press(hall.host, "End the night")
    assert "2 rounds left" in refused(asked)
    assert "corners: `A mug`" in refused(asked)
    assert not latest(hall.channel, "Export")
    await hall.agree(hall.host, asked)
    assert not latest(hall.channel, "Export").flags.ephemeral
    assert "has ended" in refused(await hall.press(hall.host, "Next round"))


@pytest.mark.parametrize(
    ("pattern", "warning"),
    [
        ("blackout", "`A pen`, the prize for line, would be dropped."),
        ("x, line, blackout", "`A pen` would move from line to x."),
        ("line, x, blackout", None),
        ("corners, blackout", None),
    ],
)
async def test_an_edit_asks_only_if_a_prize_would_move_or_go(hall, pattern, warning):
    await hall.type(hall.host, "hall plan", rounds="line, blackout: A pen | A cap")
    answer = await hall.type(hall.host, "hall edit", pattern=pattern)
    assert refused(answer) == (warning or "The lobby is changed.")
    assert "A pen" in hall.lobby.content


async def test_options_moves_a_planned_prize_once_the_host_agrees(hall):
    await hall.type(hall.host, "hall plan", rounds="line: A mug; corners")
    panel = (await hall.press(hall.host, "Options")).response.message
    menu = panel.components[1].children[0].custom_id
    asked = await hall.host.select(panel, ["line, full house"], custom_id=menu)
    assert "`A mug` would move from line to blackout" in refused(asked)
    assert "blackout" not in hall.lobby.content
    await hall.agree(hall.host, asked)
    assert "1. line, blackout: A mug" in hall.lobby.content


async def test_a_new_time_keeps_the_planned_day(hall):
    await hall.open(starts="10 days")
    planned = int(re.search(r"<t:(\d+)", hall.lobby.content)[1])
    offered = await hall.host.autocomplete(hall.channel, "hall edit", "starts", "21:00 UTC")
    for typed in ("21:00 UTC", offered[0]["value"]):
        text = said(await hall.type(hall.host, "hall edit", starts=typed))
        assert f"<t:{planned - planned % 86_400 + 21 * 3600}:F>" in text
