"""`/settings member:` deals with one cheat."""

from bot.services import privacy
from tests.support.challenge import Event
from tests.support.hall import refused, said
from tests.support.moderation import sanction
from tests.support.privacy import erase, stored


async def test_a_bar_covers_the_games_and_outlasts_an_erasure(hall):
    cheat = hall.member("Cheat")
    await hall.open()
    await hall.press(cheat, "Join")
    assert "may play" in await sanction(hall, cheat, "Bar from games", "Cancel")
    assert "is barred" in await sanction(hall, cheat, "Bar from games")
    assert "is barred" in refused(await hall.press(cheat, "Join"))
    await hall.env.bot.db.in_batches(privacy.erase_some, cheat.id, 0)
    for command in ("card", "coin", "die", "craps", "roulette", "hall open", "daily"):
        assert "is barred" in refused(await hall.type(cheat, command))
    gift = await hall.type(cheat, "chips give", member=hall.host, amount="all")
    assert "is barred" in refused(gift)
    await sanction(hall, cheat, "Lift the bar")
    assert not (await hall.type(cheat, "coin")).response.ephemeral


async def test_resets_touch_only_that_member(hall, luck):
    luck.next("heads", "heads")
    cheat, honest = hall.member("Cheat"), hall.member("Honest")
    for member in (cheat, honest):
        await hall.type(member, "daily")
        await hall.type(member, "coin", call="h", stake="5")
    await hall.type(cheat, "craps", stake="100")
    before = await hall.balance(honest)
    assert "still in play" not in await sanction(hall, cheat, "Reset chips")
    assert (await hall.balance(cheat), await hall.balance(honest)) == (1000, before)
    await sanction(hall, cheat, "Reset records")
    board = said(await hall.type(honest, "leaderboard", game="coin"))
    assert "Honest" in board
    assert "Cheat" not in board


async def test_a_bar_covers_challenges_and_tables(hall):
    event, outsider = Event(hall), hall.member("Outsider")
    await event.open()
    entrant = await event.join("Entrant")
    await hall.type(hall.host, "table roulette")
    for cheat in (entrant, outsider):
        await sanction(hall, cheat, "Bar from games")
        assert "is barred" in refused(await hall.type(cheat, "challenge submit", square="a1"))
        assert "is barred" in refused(await hall.press(cheat, "Red"))
    assert "is barred" in refused(await outsider.click(event.poster, label="Join"))


async def test_reset_chips_reaches_someone_who_has_erased_their_data(hall):
    ann = hall.member("Ann")
    await hall.type(ann, "daily")
    await hall.type(ann, "chips give", member=hall.host, amount="1400")
    await erase(hall, ann)
    await sanction(hall, ann, "Reset chips")
    assert str(ann.id) not in await stored(hall)
    assert await hall.balance(ann) == 1000
    assert "already collected" in refused(await hall.type(ann, "daily"))


async def test_a_bar_takes_the_controls_from_a_cohost_and_a_host(hall):
    cheat = hall.member("Cheat")
    await hall.start(2)
    await hall.type(hall.host, "hall cohost", member=cheat)
    await sanction(hall, cheat, "Bar from games")
    assert "is barred" in refused(await hall.type(cheat, "hall end"))
    assert "is barred" in refused(await hall.type(hall.host, "hall cohost", member=cheat))
    await hall.type(hall.host, "hall end")
    await sanction(hall, hall.host, "Bar from games")
    assert "is barred" in refused(await hall.type(hall.host, "hall export"))


async def test_a_lobby_does_not_wait_for_someone_who_is_barred(hall):
    cheat, _ = await hall.start(2, buyin="10")
    await hall.type(hall.host, "hall end")
    await hall.next_round()
    await sanction(hall, cheat, "Bar from games")
    await hall.wait(6)
    assert "Yet to pay in: Player 2" in hall.lobby.content


async def test_a_barred_host_cannot_judge_or_edit_their_challenge(hall):
    event = Event(hall)
    await event.open(reviewed=True)
    post = await event.submit(hall.host, "a1")
    await sanction(hall, hall.host, "Bar from games")
    assert "is barred" in refused(await hall.host.click(post, label="Approve"))
    assert "is barred" in refused(await hall.type(hall.host, "challenge edit", title="Mine"))
    await hall.member(manage_messages=True).click(post, label="Approve")
    assert "Approved" in event.now_says(post)
