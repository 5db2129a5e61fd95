"""What a night's lobbies, results and boards offer and say."""

import pytest

from tests.cogs.test_long_games import DAY, call_a_row, start
from tests.cogs.test_paper import check, printed
from tests.cogs.test_words import PHRASES, phrases_on, upload
from tests.hall import daubed, labels, latest, refused, said


async def test_a_stages_result_names_its_cells_and_leads_back_to_the_card(hall):
    winner, _ = await hall.start(pattern="line, x")
    line = hall.needs(hall.card(winner))
    await hall.win(winner)
    assert all(number in hall.last.content for number in line)
    board = (await hall.press(winner, "Board")).response
    for message in (latest(hall.channel, "BINGO!"), board):
        assert "★" in labels((await winner.click(message, label="My card")).response)
    assert "wins with" in latest(hall.channel, "BINGO!").content


async def test_auto_daub_lasts_the_night_with_a_buy_in(hall):
    ann, _ = await hall.start(buyin="10")
    await hall.type(ann, "card", auto=True)
    await hall.win(ann)
    await hall.next_round()
    await hall.press(ann, "Join")
    await hall.press(hall.host, "Start")
    await hall.call(number := labels(hall.card(ann))[0])
    assert number in daubed(hall.card(ann))


async def test_a_kick_between_rounds_holds_until_it_is_undone(hall):
    ann, bob = await hall.start()
    await hall.win(ann)
    kicked = await hall.type(hall.host, "hall kick", member=bob)
    assert "**1 player**" in said(await hall.next_round())
    assert "unseated you" in refused(await hall.press(bob, "Join"))
    await hall.host.click(kicked.response, label="Let them back")
    assert "You're in" in refused(await hall.press(bob, "Join"))
    assert "is for the host" in refused(await hall.press(bob, "Start"))


async def test_a_cohost_is_removed_and_keeps_their_seat(hall):
    ann, bob = await hall.open(2)
    await hall.type(hall.host, "hall cohost", member=ann)
    assert "is for the host" in refused(await hall.press(bob, "Remove co-host"))
    await hall.press(hall.host, "Remove co-host")
    assert "is for the host" in refused(await hall.press(ann, "Start"))
    assert "**2 players** · Host: Host\n" in hall.lobby.content


async def test_a_lobby_says_that_the_last_players_are_in_only_if_they_are(hall):
    await hall.open()
    await printed(hall, 1)
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "hall end")
    assert "players are in" not in said(await hall.next_round())


async def test_winners_who_do_not_fit_the_result_are_under_board(hall):
    await hall.open(words=upload(PHRASES[:9]), caller="host", pattern="blackout", claim="auto")
    names = [f"A made-up player, number {n}" for n in range(24)]
    for name in names:
        await hall.press(hall.member(name), "Join")
    await hall.press(hall.host, "Start")
    for phrase in PHRASES[:9]:
        await hall.type(hall.host, "hall call", phrase=phrase)
    await hall.wait(10)
    assert "**Board** lists everyone" in hall.last.content
    (file,) = (await hall.press(hall.host, "Board")).response.attachments
    assert all(f"{name} won" in hall.file(file).decode() for name in names)


async def test_a_solo_win_is_not_in_the_standings(hall):
    (ann,) = await hall.start(1)
    await hall.win(ann)
    assert "Standings" not in said(await hall.next_round())


async def test_suggestions_and_options_suit_the_lobby(hall):
    await hall.open(words=upload(PHRASES[:16]), caller="players")
    offered = await hall.host.autocomplete(hall.channel, "hall edit", "pattern", "")
    assert {"plus", "line"} & {choice["value"] for choice in offered} == {"line"}
    panel = (await hall.press(hall.host, "Options")).response.message
    menus = {row.children[0].custom_id.split(":")[-1]: row.children[0] for row in panel.components}
    assert list(menus) == ["layout", "pattern", "cards"]
    assert [option.value for option in menus["layout"].options] == ["4x4", "3x3"]


@pytest.mark.parametrize("how", ["button", "command"])
async def test_a_long_game_warns_shows_the_order_and_can_be_extended(hall, how):
    ann, bob, _ = await start(hall, 3, lasts="10 days", winners="everyone", pattern="x")
    cells = phrases_on(hall.card(bob))
    for cell in ("B1", "I2", "G4", "O5", "O1", "G2", "I4"):
        await hall.type(hall.host, "hall call", phrase=cells[cell])
    assert "`1.` Player 2 · 1 to go" in refused(await hall.press(ann, "Board"))
    await hall.restart()
    await hall.wait(9 * DAY + 1)
    assert "⏳ The game ends <t:" in hall.last.content
    assert "`1.` Player 2 · 1 to go" in hall.last.content
    assert "is for the host" in refused(await hall.press(ann, "Extend"))
    if how == "button":
        await hall.host.submit_modal(await hall.press(hall.host, "Extend"), {"more": "2 days"})
    else:
        assert "only be made longer" in refused(await hall.type(hall.host, "hall edit", lasts="1d"))
        await hall.type(hall.host, "hall edit", lasts="12 days")
    assert not [m for m in hall.channel.history() if m.content.startswith("⏳ The game ends")]
    await hall.wait(3 * DAY - 5)
    assert "⏳ The game ends <t:" in hall.last.content
    await hall.wait(10)
    assert "time is up.\n**How it stood**\n`1.` Player 2 · 1 to go" in hall.last.content


async def test_a_long_game_that_is_won_early_gives_no_warning(hall):
    ann, _ = await start(hall, lasts="1 day")
    await call_a_row(hall, ann)
    await hall.type(ann, "bingo")
    await hall.wait(DAY)
    assert "wins with" in hall.last.content


async def test_a_lobby_with_printed_cards_waits_a_day(hall):
    await hall.open()
    (serial,) = await printed(hall, 1)
    await hall.wait(DAY - 60)
    assert "It needs" in refused(await check(hall, serial))
    assert "is over" not in hall.lobby.content
    await hall.wait(61)
    assert "is over" in hall.lobby.content


async def test_a_lobby_that_is_empty_at_its_time_starts_a_minute_after_the_first_join(hall):
    await hall.open(starts="1 min")
    await hall.wait(600)
    assert "a minute after someone joins" in hall.lobby.content
    await hall.restart()
    await hall.press(hall.member(), "Join")
    await hall.wait(59)
    assert not hall.calls
    await hall.wait(2)
    assert len(hall.calls) == 1
