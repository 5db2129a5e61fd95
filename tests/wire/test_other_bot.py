"""The real process, given the token of a bot that the database does not belong to."""

import os

import pytest

from data import migrations
from data.database import Database
from tests.released.loading import seen, stored
from tests.support.terminal import run_in_terminal
from tests.wire import payloads
from tests.wire.process import until
from tests.wire.room import HOST
from tests.wire.stand_in import TOKEN

OLD, NEW = payloads.APPLICATION, 2_000 << 22


@pytest.fixture
def become(stand_in, room, monkeypatch):
    """Make the token that of this application, which is in the test's server or in none."""

    def become(application_id, *, invited):
        monkeypatch.setattr(payloads, "APPLICATION", application_id)
        stand_in.world.guilds[:] = [room.guild_id] if invited else []

    return become


@pytest.fixture
async def used(room, process):
    """The old bot has run, and has left a game with a pot."""
    bot = await process().start()
    await room.start(HOST, buyin="100", pace=120)
    await bot.kill()


async def fails(process, *arguments, **options):
    command = await process(*arguments, **options).spawn()
    assert await command.exit_code() == 1, command.log
    return command.log


async def test_another_bot_is_refused_and_the_game_goes_on(used, room, process, become, new_url):
    become(NEW, invited=False)
    refusal = await fails(process, "run")
    for way in (".env", f"applications/{OLD}/bot", "bingohall change-bot"):
        assert way in refusal
    assert "PROBLEM Bot: This token is for another bot" in await fails(process, "doctor")

    copy = await new_url()
    for arguments in (["backup", "copy.db"], ["copy-db", "copy.db", copy]):
        assert await (await process(*arguments).spawn()).exit_code() == 0
    become(NEW, invited=True)
    assert "another bot" in await fails(process, "run", url=copy)

    become(OLD, invited=True)
    await process().start()
    assert await room.balance(HOST) == 900
    assert (await room.type(HOST, "hall next"))["content"] == "Called."


async def test_an_earlier_releases_database_is_not_upgraded_for_a_stranger(
    room, process, become, url, tmp_path
):
    await stored("0024", url, tmp_path, {seen("0024")["ids"]["guild"]: room.guild_id})
    become(NEW, invited=False)
    assert "servers that this bot is not in" in await fails(process, "run")
    db = Database(url)
    assert await db.read(migrations.current) == "0024"
    await db.close()

    become(OLD, invited=True)
    await (await process().start()).kill()
    become(NEW, invited=True)
    assert f"belongs to application {OLD}" in await fails(process, "run")


async def test_a_bot_that_was_never_invited_can_be_replaced(process, become):
    become(OLD, invited=False)
    await (await process().start()).kill()
    become(NEW, invited=True)
    await process().start()


@pytest.mark.usefixtures("used", "home")
async def test_the_prompt_says_to_reuse_the_bot_and_saves_no_other(stand_in, url, become, tmp_path):
    become(NEW, invited=False)
    async with run_in_terminal(stand_in, url) as terminal:
        await terminal.paste(TOKEN, "another bot")
        assert not list(tmp_path.rglob("token"))
        become(OLD, invited=True)
        await terminal.paste(TOKEN, "is connected")
    steps = terminal.text.partition("Token: ")[0]
    assert ("Reuse that bot" in steps, "New Application" in steps) == (True, False)
    assert f"applications/{OLD}/bot" in steps

    become(NEW, invited=False)  # now it is the saved token that is wrong
    async with run_in_terminal(stand_in, url) as terminal:
        await until(lambda: terminal.read().endswith("Token: "))
    assert "another bot" in terminal.text


@pytest.mark.usefixtures("used", "home")
async def test_the_data_is_moved_on_purpose(stand_in, room, url, process, become, tmp_path):
    async def change_bot(answer, outcome):
        async with run_in_terminal(stand_in, url, "change-bot") as terminal:
            await terminal.paste(TOKEN, "[y/N]")
            os.write(terminal.end, answer)
            await until(lambda: outcome in terminal.read())
        return terminal.text

    become(NEW, invited=False)
    assert f"It is not in {room.guild_id}" in await change_bot(b"n\n", "Aborted")
    assert not list(tmp_path.rglob("token"))
    become(NEW, invited=True)
    assert "another bot" in await fails(process, "run")
    assert "is not in" not in await change_bot(b"y\n", "now belongs")

    await process(token="").start()  # with the token that was pasted
    assert await room.balance(HOST) == 900
    assert "Stop it" in await fails(process, "change-bot", "--yes")
