import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support.hall import daubed, labels, refused, said


async def test_after_the_last_ball_there_is_a_minute_to_claim(hall):
    player, _ = await hall.start(pace=3)
    await hall.wait(74 * 3 + 59)
    assert len(set(hall.calls)) == len(hall.calls) == 75
    assert "minute to claim" in hall.last.content
    await hall.wait(2)
    assert "nobody claimed" in hall.last.content
    assert "1 game · 0 wins" in said(await hall.type(player, "stats"))


@pytest.mark.parametrize("paused", [False, True])
async def test_half_an_idle_hour_closes_a_game(hall, paused):
    await (hall.start if paused else hall.open)(1)
    await hall.type(hall.host, "hall pause")
    await hall.wait(29 * 60)
    assert "over" not in hall.last.content
    await hall.wait(61)
    assert "game is over" in hall.last.content
    assert not (await hall.type(hall.host, "hall open")).response.ephemeral


async def test_old_buttons_say_that_the_game_is_over(hall):
    (player,) = await hall.start(1)
    card = hall.card(player)
    await hall.type(hall.host, "hall end")
    old = [m for m in hall.channel.history() if "Next round" not in labels(m)]
    await hall.open()
    for message in old:
        for label in labels(message):
            assert "game is over" in refused(await player.click(message, label=label))
    for label in (labels(card)[0], "★"):
        assert "game is over" in said(await player.user.click(card, label=label))
    assert "game is over" in hall.card(player).content


async def test_a_deleted_channel_ends_its_game_and_returns_the_pot(hall):
    player, _ = await hall.start(buyin="100")
    hall.env.backend.delete_channel(hall.channel.id)
    await hall.wait(600)
    assert len(hall.posts) == 1
    assert "game is over" in said(await player.user.slash("bingo"))
    hall.channel = hall.guild.create_text_channel("new")
    assert await hall.balance(player) == 1000


async def test_a_lost_permission_ends_the_game_after_one_try(hall):
    await hall.start()
    backend, deny = hall.env.backend, discord.Permissions(send_messages=True).value
    backend.set_overwrite(hall.channel.id, Overwrite(backend.bot_user.id, 1, 0, deny))
    await hall.wait(600)
    assert len(hall.posts) == 2
    backend.delete_overwrite(hall.channel.id, backend.bot_user.id)
    assert not (await hall.type(hall.host, "hall open")).response.ephemeral


async def test_a_ball_that_could_not_be_posted_comes_before_the_next(hall):
    await hall.start()
    hall.env.inject_error("POST", f"/channels/{hall.channel.id}/messages", status=503, times=4)
    await hall.wait(8 + 15 + 7)
    assert len({(post["content"], post["nonce"]) for post in hall.posts[1:]}) == 1
    assert hall.calls_showing == hall.calls
    await hall.wait(1)
    assert len(hall.calls) == 3


async def test_the_bot_does_not_retry_for_ever(hall):
    await hall.start()
    hall.env.inject_error("POST", f"/channels/{hall.channel.id}/messages", status=503, times=None)
    await hall.wait(3600)
    tries = len(hall.posts)
    await hall.wait(3600)
    assert len(hall.posts) == tries < 40
    assert "no bingo game" in said(await hall.type(hall.host, "bingo"))


async def test_a_restart_goes_on_from_the_same_ball_with_no_burst(hall):
    player, _ = await hall.start()
    await hall.call_until(lambda: len(hall.called_on(hall.card(player))) == 2)
    first, second = hall.called_on(hall.card(player))
    await player.user.click(hall.card(player), label=first)
    before = hall.calls
    await hall.restart(after=3600)
    await hall.wait(7)
    assert hall.calls == before
    await hall.wait(1)
    assert f"Call {len(before) + 1} of" in hall.last.content
    assert hall.calls_showing == hall.calls[-2:]
    assert hall.calls[-1] in hall.card(player).content
    await player.user.click(hall.card(player), label=second)
    assert daubed(hall.card(player)) == {first, second}
    await hall.win(player)
    assert len(set(hall.calls)) == len(hall.calls)


async def test_a_claim_window_cut_by_a_restart_is_reopened(hall):
    first, second = await hall.start()
    await hall.call_until_won(first, second)
    await hall.type(first, "bingo")
    await hall.wait(8)
    await hall.restart(after=300)
    assert "open again" in hall.last.content
    await hall.wait(9)
    await hall.press(second, "BINGO!")
    await hall.wait(1)
    assert "share the win" in hall.last.content


async def test_a_lobby_and_a_pause_survive_a_restart(hall):
    await hall.open(1)
    await hall.restart()
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "hall pause")
    await hall.restart()
    await hall.wait(120)
    assert len(hall.calls) == 1


async def test_commands_are_synced_only_when_they_differ(hall):
    def syncs():
        return sum(r.method == "PUT" for r in hall.env.http_requests)

    await hall.restart()
    assert syncs() == 1
    hall.env.bot.tree.get_command("help").description = "From another release"
    await hall.env.bot.tree.sync()
    await hall.restart()
    assert syncs() == 3


async def test_a_post_that_discord_refuses_goes_out_plainer(hall):
    path = f"/channels/{hall.channel.id}/messages"
    player, _ = await hall.start(pattern="line, x")
    hall.env.inject_error("POST", path, status=400, code=200000)
    await hall.wait(8)
    assert "There is a new call" in hall.last.content
    await hall.call_until_won(player)
    await hall.press(player, "BINGO!")
    hall.env.inject_error("POST", path, status=403, code=50013)
    await hall.wait(10)
    assert "**Player 1** wins" in hall.last.content
    assert not hall.last.attachments


@pytest.mark.storage
async def test_two_taps_at_once_on_a_finished_private_card_are_both_answered(hall):
    (player,) = await hall.start(1)
    card = (await hall.type(player, "card")).response
    await hall.type(hall.host, "hall end")
    async with hall.at_once():
        taps = [await player.click(card, label=label) for label in labels(card)[:2]]
    assert all("game is over" in refused(tap) for tap in taps)


async def test_a_finished_game_leaves_only_its_lobby_and_result(hall):
    ann, _ = await hall.start()
    await hall.win(ann)
    await hall.wait(30)
    public = [labels(m) for m in hall.channel.history() if not m.flags.ephemeral]
    assert [found for found in public if found] == [
        ["Next round", "End the night", "Board", "Check the draw"]
    ]
    assert "verify" not in hall.last.content
    assert not hall.calls_showing
