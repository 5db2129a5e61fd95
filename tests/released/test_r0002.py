"""A paused game with a pot, its first stage won and two calls unsent, as c9d6733 left it."""

import pytest

from bot.rules.bingo import fair
from bot.rules.bingo.layouts import CLASSIC
from data import rounds, seats
from data.database import Database
from tests.released.loading import post_again, seen, stored
from tests.support.hall import daubed, labels, refused, said

SEEN = seen("0002")


async def test_the_game_is_played_to_its_end_with_the_buttons_already_posted(
    hall, new_url, tmp_path
):
    people = [hall.host, hall.member("Player 1"), hall.member("Player 2")]
    host, first, second = people
    ids = SEEN["ids"]
    new_ids = {
        ids["guild"]: hall.guild.id,
        ids["channel"]: hall.channel.id,
        **{old: new.id for old, new in zip(ids["people"], people, strict=True)},
        **{old: new.user.dm_channel.id for old, new in zip(ids["dms"], people[1:], strict=True)},
    }
    await post_again(hall, SEEN["messages"], new_ids)
    posted = [new_ids[old["id"]] for old in SEEN["messages"]]
    table, lobby, call = (m for m in hall.channel.history() if m.id in posted)
    hall.url = await stored("0002", await new_url(), tmp_path, new_ids)
    await hall.restart()

    assert hall.calls[-2:] == ["O70", "G59"]
    assert daubed(hall.card(second)) == {SEEN["daubed"]}
    await second.user.click(hall.card(second), label=SEEN["daubed"])
    assert daubed(hall.card(second)) == set()
    assert "already in" in refused(await first.click(lobby, label="Join"))
    assert call.id not in [message.id for message in hall.channel.history()]  # tidied away
    assert "**54 calls**" in refused(await hall.press(first, "Board"))
    assert "no longer does anything" in refused(await host.click(table, label="Take down"))
    await hall.type(host, "craps")
    await host.submit_modal(await hall.press(host, "Remove bet"), {"bets": ["pass", "hard 8"]})
    assert await hall.balance(host) == 1000

    await hall.type(host, "hall resume")
    await hall.call_until(lambda: "has it" in hall.card(second).content)
    assert "Bingo!" in said(await second.user.click(hall.card(second), label="★"))
    await hall.wait(10)
    assert "**Player 2** wins with **the X shape**" in hall.last.content
    assert "Player 1 · 1 win" in hall.last.content
    assert "This game is over" in hall.lobby.content
    assert [await hall.balance(p) for p in (first, second)] == [1000, 1000]
    assert "fewest calls to a win: 51" in said(await hall.type(first, "stats"))
    await hall.open(list="Film", pattern="top pair")
    assert "**Top Pair**" in hall.lobby.content
    assert "Join" in labels(hall.lobby)


@pytest.mark.parametrize(
    ("state", "flags", "phase"),
    [
        ("lobby", "", "lobby"),
        ("calling", "", "calling"),
        ("calling", "held", "holding"),
        ("calling", "paused", "paused calling"),
        ("calling", "paused held", "paused holding"),
        ("claiming", "held", "claiming"),
        ("claiming", "paused", "paused claiming"),
        ("claiming", "paused ending", "closing"),
        ("last call", "paused", "last call"),
        ("over", "ending", "over"),
    ],
)
async def test_each_state_becomes_a_phase_and_the_seed_deals_the_same(
    url, tmp_path, state, flags, phase
):
    changes = ", ".join(f"{flag} = {flag in flags}" for flag in ("paused", "held", "ending"))
    db = Database(
        await stored("0002", url, tmp_path, {}, f"UPDATE rounds SET state = '{state}', {changes}")
    )
    try:
        await db.open()
        round_ = await db.read(
            rounds.get, await db.read(rounds.live_in_channel, SEEN["ids"]["channel"])
        )
        players = await db.read(seats.find, round_)
    finally:
        await db.close()
    assert (round_.phase, round_.paused) == (phase.removeprefix("paused "), "paused" in phase)
    assert (round_.pot.chips, len(players)) == (100, 2)
    assert round_.called == fair.ball_order(round_.seed, 75)[:54]
    for player in players:
        assert CLASSIC.deal(round_.seed, player.user_id, 1, 0, any) == [player.cards[0].card.cells]
