"""Gifts, grants, chips in play, and advice that works."""

import json

import pytest

from bot.services import records
from tests.support.casino import stats
from tests.support.hall import refused, said
from tests.support.privacy import erase


@pytest.fixture
def admin(hall):
    return hall.member("Admin", manage_guild=True)


async def panel(hall, admin):
    return (await hall.type(admin, "settings")).response


@pytest.mark.storage
async def test_gifts_and_grants_are_ledger_rows_and_nobodys_winnings(hall, admin):
    ann = hall.member("Ann")
    await hall.type(hall.host, "chips give", member=ann, amount="a quarter")
    await hall.deliver_again()
    assert "Manage Server" in refused(await hall.type(ann, "chips grant", member=ann, amount="5"))
    await hall.type(admin, "chips grant", member=ann, amount="1k")
    assert "fined 750" in said(
        await hall.type(admin, "chips grant", member=hall.host, amount="-900")
    )
    assert (await hall.balance(hall.host), await hall.balance(ann)) == (0, 2250)
    assert "No ranked games" in said(await hall.type(ann, "stats"))
    answer = await ann.click((await hall.type(ann, "mydata")).response, label="Export")
    kept = json.loads(hall.file(answer.response.message.attachments[0]))
    assert {row["reason"] for row in kept["ledger"]} == {"welcome", "gift received", "grant"}
    assert kept["user_id"] == str(ann.id)
    assert kept["wallets"][0]["guild_id"] == str(hall.guild.id)


async def test_gifts_can_be_switched_off_and_never_go_to_a_bot(hall, admin):
    robot = hall.guild.add_member(hall.env.create_user("Robot", bot=True))
    for command in ("chips give", "chips grant"):
        assert "Bots" in refused(await hall.type(admin, command, member=robot, amount="5"))
    assert "yours already" in refused(
        await hall.type(admin, "chips give", member=admin, amount="5")
    )
    await admin.click(await panel(hall, admin), label="Turn gifts off")
    assert "switched" in refused(await hall.type(admin, "chips give", member=hall.host, amount="5"))


async def test_chips_in_play_count(hall):
    (ann,) = await hall.open(1, buyin="300")
    await hall.type(ann, "craps", stake="200")
    assert "500 chips**, and 500 more in play" in refused(await hall.type(ann, "balance"))
    assert "Player 1** · 1,000 chips" in said(await hall.type(ann, "leaderboard", game="richest"))


@pytest.mark.storage
async def test_erasing_makes_no_chips(hall):
    ann = hall.member()
    await hall.type(ann, "daily")
    await hall.type(ann, "chips give", member=hall.host, amount="1400")
    for _ in range(2):
        await erase(hall, ann)
        assert "already" in refused(await hall.type(ann, "daily"))
        await hall.type(ann, "coin", call="h")
        assert await hall.balance(ann) == 100
    await hall.restart(after=8 * 86_400)
    await hall.wait(700)
    assert await hall.balance(ann) == 1000
    assert not await hall.env.bot.db.read(
        lambda db: db.exec_driver_sql("SELECT * FROM restarts").all()
    )


async def test_stakes_as_typed_in_other_bots(hall):
    forms = {"1e2": 100, "2.5E2": 250, "$50": 50, "50€": 50, "£0.5k": 500, "1/4": 250, "½": 500}
    forms |= {"quarter": 250, "a third": 333, "Two thirds": 666, "three-quarters": 750}
    for typed, chips in forms.items():
        assert f"{chips} on" in said(await hall.type(hall.member(), "craps", stake=typed))
    for typed in (
        "1 1/2",
        "1½",
        "3/2",
        "1/0",
        "50/50",
        "$1.500k",
        "1e-1",
        "1e99",
        "$5€",
        "1/2k",
        "$-5",
    ):
        assert (
            "Try" in (text := refused(await hall.type(hall.host, "craps", stake=typed)))
            or "two ways" in text
        )
    assert await hall.balance(hall.host) == 1000


async def test_a_refusal_never_advises_what_would_fail(hall, admin):
    assert "`/daily`" in refused(await hall.type(admin, "coin", call="h", stake="2k"))
    await hall.type(admin, "daily")
    assert "`/daily`" not in refused(await hall.type(admin, "coin", call="h", stake="2k"))
    await hall.open(buyin="2k")
    assert "More come" in refused(await hall.press(admin, "Join"))
    await hall.type(admin, "chips grant", member=admin, amount="1m")
    await hall.type(admin, "craps", stake="max")
    assert "`max`" not in refused(await hall.type(admin, "craps", bet="field", stake="max"))


async def test_a_game_that_is_off_is_neither_listed_nor_played(hall, admin):
    await hall.type(hall.host, "craps")
    await admin.select(await panel(hall, admin), ["coin"], custom_id="settings-games")
    assert "switched craps off" in refused(await hall.press(hall.host, "Roll"))
    assert "switched bingo off" in refused(await hall.type(hall.host, "bingo"))
    text = refused(await hall.type(hall.host, "help"))
    assert [name for name in ("/coin", "/craps", "/hall", "/table") if name in text] == ["/coin"]


async def test_those_who_never_staked_rank_last_and_a_season_clears_plays(hall, admin, luck):
    luck.next("tails", "tails", "tails", "heads")
    await hall.type(hall.host, "coin", call="t")
    assert "play 2" in said(await hall.press(hall.host, "Again"))
    await hall.type(admin, "coin", call="h", stake="7")
    await hall.type(admin, "coin", call="h", stake="2")
    text = said(await hall.type(admin, "leaderboard", game="coin"))
    assert "`1.` **Admin** · -5 chips\n`2.` **Host** · 2 wins, for fun" in text
    settings = await panel(hall, admin)
    await admin.click(settings, label="New season")
    await admin.click(settings, label="Yes, start a new season")
    assert "Latest plays" not in said(await hall.type(admin, "stats"))


@pytest.mark.parametrize(
    ("roll", "faces", "headline"),
    [
        ("2d6+3", (4, 5), "4 + 5 + 3 = 12"),
        ("4D6 kh3", (1, 6, 1, 3), "1 + 6 + ~~1~~ + 3 = 10"),
        ("2d20kl1-1", (9, 4), "~~9~~ + 4 - 1 = 3 (d20)"),
        ("d%", (42,), "42 (d100)"),
    ],
)
async def test_dice_notation(hall, luck, roll, faces, headline):
    luck.next(*faces, *faces)
    assert said(await hall.type(hall.host, "die", roll=roll)).startswith(f"## {headline}\n")
    assert said(await hall.press(hall.host, "Again")).startswith(f"## {headline}\n")


async def test_dice_notation_keeps_the_limits(hall):
    for roll in ("21d6", "d1001", "0d6", "2d6kh3", "1d8 2d6", "9" * 5000):
        assert "d6" in refused(await hall.type(hall.host, "die", roll=roll))
    assert "has no 9. Guess from `1` to `8`" in refused(
        await hall.type(hall.host, "die", guess=9, sides=8)
    )


@pytest.mark.parametrize(
    ("shared", "game", "bet"),
    [(False, "craps", "place 6"), (True, "craps", "place 6"), (True, "roulette", "red")],
)
async def test_a_fine_takes_bets_down(hall, shared, game, bet):
    admin = hall.member(manage_guild=True)
    if shared:
        await hall.type(hall.host, f"table {game}")
    await hall.type(hall.host, game, bet=bet, stake="all")
    text = said(await hall.type(admin, "chips grant", member=hall.host, amount="-600"))
    assert "fined 600 chips. Bets worth 1,000 came down" in text
    assert "**400 chips**." in said(await hall.type(hall.host, "balance"))


async def test_a_fine_reports_what_it_could_not_take(hall, luck):
    luck.next((2, 2))
    admin = hall.member(manage_guild=True)
    await hall.type(hall.host, "craps", stake="700")
    await hall.press(hall.host, "Roll")
    fine = {"member": hall.host, "amount": "-500"}
    text = said(await hall.type(admin, "chips grant", **fine))
    assert "fined 300 chips. I could not take the other 200" in text
    assert "cannot come down" in refused(await hall.type(admin, "chips grant", **fine))


@pytest.mark.parametrize("shared", [False, True])
async def test_winnings_stay_in_the_season_that_paid_them(hall, luck, shared):
    luck.next((2, 2), (2, 2))
    if shared:
        await hall.type(hall.host, "table craps")
    await hall.type(hall.host, "craps", stake="10")
    await hall.type(hall.host, "craps", bet="field", stake="500")
    await hall.press(hall.host, "Roll")
    await hall.env.bot.db.write(records.begin_season, hall.guild.id, hall.env.bot.clock.now())
    await hall.press(hall.host, "Roll")
    assert "biggest win 10 · net +10" in await stats(hall)
