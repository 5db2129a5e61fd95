"""One person cannot spoil it for the others."""

import gzip
import json

import pytest
from sqlalchemy import func, select

from bot.services import privacy, records
from data import chips, purging
from data.tables import ledger
from tests.cogs.test_privacy import stored
from tests.hall import refused, said


async def open_somewhere(hall, host, **options):
    return said(await host.slash(hall.guild.create_text_channel("more"), "hall open", **options))


async def test_open_games_are_limited_for_a_host_and_for_a_server(hall):
    for host, games in ((hall.host, 10), (hall.member(), 10), (hall.member(), 5)):
        for _ in range(games):
            assert "## Bingo" in await open_somewhere(hall, host)
    assert "limit for one host" in await open_somewhere(hall, hall.host)
    assert "server has 25 games" in await open_somewhere(hall, hall.member())
    other = hall.elsewhere()
    assert "## Bingo" in await open_somewhere(other, other.host)


async def test_past_the_bots_capacity_a_game_or_a_quicker_pace_is_refused(hall, monkeypatch):
    monkeypatch.setattr("bot.services.bingo.capacity.MOST_CALLS_A_SECOND", 0.5)
    await hall.open(pace=8)
    assert "## Bingo" in await open_somewhere(hall, hall.host, pace=3)
    assert "cannot take another" in await open_somewhere(hall, hall.member())
    assert "quicker pace" in refused(await hall.type(hall.host, "hall pace", seconds=3))
    assert "every 20" in said(await hall.type(hall.host, "hall pace", seconds=20))


@pytest.mark.parametrize(("command", "options"), [("coin", {}), ("craps", {"games": 10})])
async def test_a_flood_of_public_plays_is_refused_and_a_keen_player_is_not(hall, command, options):
    answers = [await hall.type(hall.host, command, **options) for _ in range(33)]
    assert len(hall.channel.history()) == 30
    assert "Slow down" in refused(answers[-1])
    assert not (await hall.type(hall.member(), command, **options)).response.ephemeral
    for _ in range(10):
        await hall.wait(1)
        assert not (await hall.type(hall.host, command, **options)).response.ephemeral


async def test_any_command_has_a_rate(hall):
    answers = [said(await hall.type(hall.host, "help")) for _ in range(201)]
    assert ["Slow down" in text for text in answers[-2:]] == [False, True]


async def test_one_export_at_a_time_and_a_big_one_is_packed(hall, monkeypatch):
    for _ in range(20):
        await hall.type(hall.host, "coin", call="h", stake="1")
    monkeypatch.setitem(hall.env.bot.extensions["cogs.privacy"].__dict__, "_UPLOAD_BYTES", 3000)
    panel = (await hall.type(hall.host, "mydata")).response
    async with hall.at_once():
        answers = [await hall.host.click(panel, label="Export") for _ in range(5)]
    assert sum("still making" in said(answer) for answer in answers) == 4
    (file,) = [file for answer in answers for file in answer.response.attachments]
    assert len(json.loads(gzip.decompress(hall.file(file)))["plays"]) == 20


@pytest.fixture
async def played(hall, monkeypatch):
    monkeypatch.setattr(purging, "BATCH", 3)
    winner, _ = await hall.start(buyin="10")
    await hall.win(winner)
    for _ in range(8):
        await hall.type(winner, "coin", call="h", stake="5")
    return winner


async def test_an_erasure_balances_at_every_step_and_is_finished_after_a_restart(hall, played):
    db, now = hall.env.bot.db, hall.env.now().timestamp()
    rows = select(func.count()).select_from(ledger)
    before = await db.read(lambda connection: connection.scalar(rows))
    await db.write(privacy.begin_erasure, played.id, now)
    for _ in range(4):
        assert await db.write(privacy.erase_some, played.id, now)
        assert not await db.read(chips.unbalanced)
    assert await db.read(lambda connection: connection.scalar(rows)) < before
    await hall.restart()
    await hall.wait(61)
    assert str(played.id) not in await stored(hall)


async def test_a_new_season_is_finished_after_a_restart(hall, played):
    await hall.env.bot.db.write(records.begin_season, hall.guild.id, hall.env.now().timestamp())
    assert await hall.env.bot.db.write(records.clear_some, hall.guild.id)
    await hall.restart()
    await hall.wait(61)
    assert "No ranked games" in said(await hall.type(played, "stats"))


async def test_a_server_is_swept_in_batches_that_each_balance(hall, played):
    db, batches = hall.env.bot.db, 0
    while await db.write(purging.server, hall.guild.id):
        assert not await db.read(chips.unbalanced)
        batches += 1
    assert batches > 10
    assert str(played.id) not in await stored(hall)
