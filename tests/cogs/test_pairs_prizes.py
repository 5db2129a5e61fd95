"""Tie draws and winner roles, where they meet paper cards, Reject, erasure and a lost channel."""

import io

import pytest
from openpyxl import load_workbook

from bot.rules.bingo import plan
from tests.cogs.test_long_games import mark_a_row_and_claim
from tests.cogs.test_night_roles import champion, has  # noqa: F401
from tests.cogs.test_paper import check, printed
from tests.cogs.test_privacy import erase
from tests.cogs.test_prize_nights import result
from tests.cogs.test_staying_true import finish_in_turn
from tests.cogs.test_words import PHRASES, upload
from tests.hall import latest, refused


@pytest.fixture
def role(champion):  # noqa: F811
    return champion


@pytest.fixture
def the_last_claim_wins_the_draw(monkeypatch):
    monkeypatch.setattr(plan, "draw", lambda seed, stage, among: among - 1)


async def on_honour(hall, players, **options):
    return await hall.open(players, words=upload(PHRASES), caller="players", **options)


async def tie(hall, players):
    for player in players:
        await mark_a_row_and_claim(hall, player)
    await hall.wait(11)


def holders(hall, role, members):
    return [member for member in members if has(hall, member, role)]


async def prizes_exported(hall):
    sent = (await hall.type(hall.host, "hall export")).response
    sheet = load_workbook(io.BytesIO(hall.file(sent.attachments[0]))).active
    return [(row[3], row[7]) for row in list(sheet.values)[1:] if row[7]]


@pytest.mark.parametrize("members", [1, 2])
@pytest.mark.usefixtures("the_last_claim_wins_the_draw")
async def test_a_paper_card_that_ties_late_is_in_the_draw(hall, role, members):
    players = await on_honour(hall, members, prize="A mug")
    await hall.type(hall.host, "hall plan", ties="draw", winner_role=role)
    (serial,) = await printed(hall, 1)
    await hall.press(hall.host, "Start")
    await tie(hall, players)
    assert holders(hall, role, players) == players[-1:]
    await check(hall, serial, name="Gran")
    await hall.wait(6)
    assert "**A mug** goes to **Gran**" in result(hall)
    assert holders(hall, role, players) == []
    await hall.press(hall.host, "Reject")
    assert await prizes_exported(hall) == [(f"Player {members}", "A mug")]
    assert holders(hall, role, players) == players[-1:]
    assert "former player" not in refused(await hall.press(hall.host, "Check the draw"))


async def test_rejecting_a_paper_card_brings_back_the_first_draw(hall):
    """The draw is the real one, so play until the second goes to another member."""
    for _ in range(12):
        players = await on_honour(hall, 3, prize="A mug")
        await hall.type(hall.host, "hall plan", ties="draw")
        (serial,) = await printed(hall, 1)
        await hall.press(hall.host, "Start")
        await tie(hall, players)
        first = await prizes_exported(hall)
        await check(hall, serial, name="Gran")
        second = await prizes_exported(hall)
        await hall.wait(6)
        await hall.press(hall.host, "Reject")
        assert await prizes_exported(hall) == first
        if second not in (first, [("Gran", "A mug")]):
            return
        await hall.wait(60)
    pytest.fail("no second draw went to another member")


@pytest.mark.usefixtures("the_last_claim_wins_the_draw")
async def test_a_winner_who_erases_their_data_stays_out_of_the_next_draw(hall):
    ada, bob = await on_honour(hall, 2)
    await hall.type(hall.host, "hall plan", rounds="line: A mug; line: A hat", ties="draw")
    await hall.press(hall.host, "Start")
    await tie(hall, [bob])
    await erase(hall, bob)
    await hall.next_round()
    await hall.press(bob, "Join")
    await hall.press(hall.host, "Start")
    await tie(hall, [ada, bob])
    assert "**A hat** goes to **Player 1**" in result(hall)


@pytest.mark.usefixtures("the_last_claim_wins_the_draw")
async def test_a_channel_deleted_in_a_claim_window_still_gives_one_role(hall, role):
    players = await on_honour(hall, 2, prize="A mug")
    await hall.type(hall.host, "hall plan", ties="draw", winner_role=role)
    await hall.press(hall.host, "Start")
    for player in players:
        await mark_a_row_and_claim(hall, player)
    hall.env.backend.delete_channel(hall.channel.id)
    await hall.wait(11)
    assert holders(hall, role, players) == players[-1:]


async def test_a_night_won_on_paper_takes_the_role_from_the_last_winner(hall, role):
    (ada,) = await on_honour(hall, 1)
    await hall.type(hall.host, "hall plan", winner_role=role)
    await hall.press(hall.host, "Start")
    await tie(hall, [ada])
    assert has(hall, ada, role)
    await on_honour(hall, 1)
    await hall.type(hall.host, "hall plan", winner_role=role)
    (serial,) = await printed(hall, 1)
    await hall.press(hall.host, "Start")
    await check(hall, serial, name="Gran")
    await hall.wait(11)
    assert not has(hall, ada, role)


async def test_reject_follows_the_nights_role_until_a_later_night_has_a_winner(hall, role):
    players = await on_honour(hall, 3, winners="everyone")
    await hall.press(hall.host, "Start")
    claims = await finish_in_turn(hall, players)
    await hall.next_round()
    await hall.type(hall.host, "hall plan", winner_role=role)
    await hall.host.click(claims[0], label="Reject")
    assert holders(hall, role, players) == [players[1]]
    await hall.type(hall.host, "hall end")

    (newest,) = await on_honour(hall, 1)
    await hall.type(hall.host, "hall plan", winner_role=role)
    await hall.press(hall.host, "Start")
    await tie(hall, [newest])
    await hall.host.click(claims[1], label="Reject")
    assert holders(hall, role, [*players, newest]) == [newest]


async def test_two_erased_winners_keep_a_row_each(hall):
    players = await on_honour(hall, 2, prize="A mug")
    await hall.press(hall.host, "Start")
    await tie(hall, players)
    for player in players:
        await erase(hall, player)
    assert await prizes_exported(hall) == [("a former player", "A mug")] * 2


async def test_a_removed_cohost_cannot_reject_an_earlier_rounds_win(hall):
    ada, bob = await on_honour(hall, 2, prize="A mug")
    await hall.type(hall.host, "hall cohost", member=bob)
    await hall.press(hall.host, "Start")
    await tie(hall, [ada])
    claim = latest(hall.channel, "Reject")
    await hall.next_round()
    await hall.press(hall.host, "Remove co-host")
    await bob.click(claim, label="Reject")
    assert await prizes_exported(hall) == [("Player 1", "A mug")]
