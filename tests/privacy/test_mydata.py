import json
from base64 import b64encode

from sqlalchemy import select, update

from bot.services import privacy
from data.tables import schedules
from tests.support.hall import refused, said
from tests.support.privacy import erase, stored
from tests.support.times import DAY


async def test_the_export_has_my_data_and_no_secret(hall):
    (player,) = await hall.start(1)
    await hall.press(hall.host, "Join")
    await hall.type(hall.host, "daily")
    panel = (await hall.type(hall.host, "mydata")).response
    answer = await hall.host.click(panel, label="Export")
    assert answer.response.ephemeral
    text = hall.file(answer.response.message.attachments[0]).decode()
    kept = json.loads(text)
    assert kept["wallets"][0]["balance"] == 1500
    assert len(kept["cards"][0]["cells"]) == 25
    assert str(player.id) not in text
    await hall.type(hall.host, "hall end")
    seed = bytes.fromhex(await hall.seed())
    for spelling in (seed.hex(), b64encode(seed).decode(), json.dumps(repr(seed))[3:-2]):
        assert spelling not in text
    assert set(kept["rounds_hosted"][0]) == {"id", "guild_id", "channel_id", "host_name"}


async def test_every_id_in_the_export_is_a_string(hall):
    await hall.start(1)
    await hall.press(hall.host, "Join")
    await hall.type(hall.host, "craps", stake="5")
    await hall.type(hall.host, "schedule add", day="Friday", time="19:30 UTC")
    voice = 1234567890123456789

    def speak_in_voice(db):
        options = db.scalar(select(schedules.c.options))
        db.execute(update(schedules).values(options={**options, "voice": voice}))

    await hall.env.bot.db.write(speak_in_voice)
    panel = (await hall.type(hall.host, "mydata")).response
    answer = await hall.host.click(panel, label="Export")
    text, numbers = hall.file(answer.response.message.attachments[0]).decode(), []
    copy = json.loads(text, parse_int=lambda digits: numbers.append(int(digits)) or int(digits))
    assert max(numbers) < 2**53
    assert '_str"' not in text
    assert copy["user_id"] == str(hall.host.id)
    assert copy["wallets"][0]["guild_id"] == str(hall.guild.id)
    assert copy["schedules"][0]["options"]["voice"] == str(voice)
    assert copy["schedules"][0]["weekday"] == 4


async def test_erasing_is_confirmed_first(hall):
    await hall.type(hall.host, "daily")
    panel = (await hall.type(hall.host, "mydata")).response
    await hall.host.click(panel, label="Erase")
    await hall.host.click(panel, label="Cancel")
    assert await hall.balance(hall.host) == 1500


async def test_erasing_the_host_leaves_no_trace_and_the_game_goes_on(hall):
    hall.host = hall.member("Zebedee")
    winner, _ = await hall.open(2, buyin="100")
    await hall.press(hall.host, "Join")
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "craps", stake="5")
    await hall.type(hall.host, "pattern draw", name="Kite")
    card = hall.card(hall.host)
    await erase(hall, hall.host)
    assert "not in a bingo game" in refused(await hall.host.user.click(card, label="★"))
    left = await stored(hall)
    assert str(hall.host.id) not in left
    assert "Zebedee" not in left
    assert "**2 players** · Host: a former player" in hall.lobby.content

    hall.host = hall.member(manage_messages=True)
    await hall.win(winner)
    assert await hall.balance(winner) == 1200
    assert "1 win in 1 game" in said(await hall.type(winner, "leaderboard"))


async def test_a_winner_erased_in_the_claim_window_leaves_the_game_playing(hall):
    gone, other = await hall.start()
    await hall.call_until_won(gone)
    await hall.type(gone, "bingo")
    await erase(hall, gone)
    await hall.wait(10)
    await hall.win(other)
    assert "**Player 2** wins" in hall.last.content


async def test_a_servers_data_goes_thirty_days_after_the_bot_is_removed(hall):
    other = hall.elsewhere()
    await other.type(other.host, "daily")
    (player,) = await hall.start(1, buyin="10")
    hall.env.backend.remove_guild(hall.guild.id)
    await hall.env.settle()
    await hall.wait(29 * DAY)
    assert str(player.id) in await stored(hall)
    await hall.restart()
    await hall.wait(DAY + 1)
    left = await stored(hall)
    assert str(hall.guild.id) not in left
    assert str(player.id) not in left
    assert await other.balance(other.host) == 1500


async def test_erasing_and_joining_again_does_not_grow_the_pot(hall):
    stayer, leaver, winner = await hall.start(3, buyin="300")
    await hall.press(leaver, "Leave")
    for player in (stayer, leaver):
        await erase(hall, player)
        assert "pot closed" in refused(await player.click(hall.lobby, label="Join"))
    await hall.win(winner)
    assert [await hall.balance(each) for each in (stayer, leaver, winner)] == [700, 700, 1600]


async def test_a_win_stays_ranked_when_the_only_rival_is_erased(hall):
    winner, rival = await hall.start()
    await erase(hall, rival)
    await hall.win(winner)
    assert "practice" not in hall.last.content
    assert "1 game · 1 win" in said(await hall.type(winner, "stats"))


async def test_what_was_played_in_a_dm_goes_after_thirty_days(hall):
    await hall.host.user.slash("craps")
    assert str(hall.host.id) in await stored(hall)
    await hall.wait(32 * DAY)
    assert str(hall.host.id) not in await stored(hall)


async def test_a_question_that_nobody_answers_is_swept_after_30_days(hall):
    await hall.type(hall.host, "table roulette")
    await hall.press(hall.host, "Red")
    await hall.press(hall.host, "Close")
    await hall.restart(after=29 * DAY)
    await hall.wait(601)
    assert "table-close" in await stored(hall)
    await hall.wait(DAY)
    assert "table-close" not in await stored(hall)


async def test_mydata_covers_roles_claims_and_schedules(hall):
    ann, _ = await hall.start()
    await hall.type(hall.host, "hall cohost", member=ann)
    await hall.type(ann, "bingo")
    await hall.type(ann, "schedule add", day="Friday", time="19:30 UTC")
    panel = (await hall.type(ann, "mydata")).response
    export = (await ann.click(panel, label="Export")).response.message.attachments[0]
    text = json.dumps(json.loads(hall.file(export)))
    assert all(word in text for word in ("co-host", '"verdict": "false"', "weekday"))


async def test_a_server_with_only_the_commands_keeps_its_data(hall):
    admin = hall.member(manage_guild=True)
    state = hall.env.bot._connection
    state._remove_guild(hall.env.bot.get_guild(hall.guild.id))  # simcord has no such install
    await hall.env.bot.db.write(privacy.removed, hall.guild.id, hall.env.now().timestamp())
    await admin.click((await hall.type(admin, "settings")).response, label="Turn chips off")
    await admin.click((await hall.type(admin, "settings")).response, label="Turn chips on")
    await hall.type(admin, "daily")
    for command in ("hall open", "selftest"):
        assert "[invite me]" in refused(await hall.type(admin, command))
    hall.env.bot.dispatch("shard_ready", 0)
    await hall.wait(40 * DAY)
    assert "1,500 chips" in said(await hall.type(admin, "balance"))
