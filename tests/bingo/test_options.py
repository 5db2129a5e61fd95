"""What the services make of a lobby's options."""

import pytest

from bot.services import saved, server_settings
from bot.services.bingo import lobby
from bot.services.bingo.options import TypedOptions
from bot.services.questions import Question
from data.saved import SavedKind
from tests.support.services import GUILD, open_lobby, refusal, request
from tests.support.words import PHRASES


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("7:30 UTC", "07:30 in UTC`"),
        ("20h", "20:00 in UTC` or `in 20 hours`"),
        ("9h30", "09:30 in UTC` or `in 570 minutes`"),
    ],
)
async def test_a_start_with_two_readings_is_a_question(db, typed, cause):
    await db.write(server_settings.change, GUILD, timezone="UTC")
    with pytest.raises(Question) as asked:
        await open_lobby(db, starts=typed)
    assert cause in str(asked.value.text)


@pytest.mark.parametrize(("typed", "cause"), [("soon", "7:30pm"), ("61 days", "60 days")])
async def test_each_start_that_cannot_be_read_names_its_cause(db, typed, cause):
    assert cause in await refusal(open_lobby(db, starts=typed))


@pytest.mark.parametrize(
    ("typed", "works"),
    [
        ("blackout, line", "line, blackout"),
        ("x, full house, corners", "corners, x, blackout"),
        ("two lines, line", "line, two lines"),
        ("x, x", "x"),
    ],
)
async def test_the_order_that_is_offered_for_stages_opens_a_lobby(db, typed, works):
    assert f"Try `{works}`" in await refusal(open_lobby(db, pattern=typed))
    round_ = await open_lobby(db, pattern=works)
    assert [stage.name for stage in round_.options.stages] == works.split(", ")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"lasts": "2h"}, "the bot does not call"),
        ({"lasts": "31d", "caller": "host"}, "to 30 days"),
        ({"caller": "players", "buyin": "5"}, "no buy-in"),
        ({"caller": "players", "daub": "auto"}, "cannot daub"),
    ],
)
async def test_each_clash_of_options_names_its_cause(db, options, cause):
    assert cause in await refusal(open_lobby(db, phrases=PHRASES, **options))


@pytest.mark.parametrize(
    ("name", "cause"), [("Full House", "built-in"), ("a, b", "Commas"), ("x" * 31, "1 to 30")]
)
async def test_each_name_that_a_pattern_cannot_take_names_its_cause(db, name, cause):
    checked = db.read(saved.check_name, request(), SavedKind.PATTERN, name, replace=True)
    assert cause in await refusal(checked)


async def edit_a_plan_with_prizes(db, pattern):
    plan = lobby.TypedPlan(rounds="line, blackout: A pen | A cap")
    await db.write(lobby.plan_night, request(), "Test", plan)
    return await db.write(lobby.edit, request(), TypedOptions(pattern=pattern))


@pytest.mark.parametrize(
    ("pattern", "warning"),
    [
        ("blackout", "`A pen`, the prize for line, would be dropped."),
        ("x, line, blackout", "`A pen` would move from line to x."),
    ],
)
async def test_an_edit_that_moves_or_drops_a_prize_is_asked_about(db, pattern, warning):
    with pytest.raises(Question) as asked:
        await edit_a_plan_with_prizes(db, pattern)
    assert str(asked.value.text) == warning
    unchanged = await db.read(lobby.editable, request(), None)
    assert list(unchanged.options.prizes) == ["A pen", "A cap"]


@pytest.mark.parametrize("pattern", ["line, x, blackout", "corners, blackout"])
async def test_an_edit_that_keeps_the_prizes_is_made_at_once(db, pattern):
    options = (await edit_a_plan_with_prizes(db, pattern)).round.options
    assert [stage.name for stage in options.stages] == pattern.split(", ")
    assert options.prizes[0] == "A pen"
