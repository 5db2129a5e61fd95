"""What the table games say is what happened."""

import pytest

from bot.reading.bets import EVERY_BET
from bot.services import records, server_settings
from tests.cogs.test_shared_tables import table
from tests.hall import labels, refused, said


async def stats(hall, member=None):
    return said(await hall.type(member or hall.host, "stats"))


async def test_each_craps_result_names_its_own_roll(hall, luck):
    luck.next((2, 2), (3, 5), (3, 4))
    await hall.type(hall.host, "craps", bet="pass, field, any seven, hard 8", stake="10")
    text = said(await hall.press(hall.host, "Roll to the end"))
    assert "**field** **wins 10** at 1:1 · its one roll was 2 + 2 = 4" in text
    assert "**any seven** loses: its one roll was 2 + 2 = 4, and it needed 7" in text
    assert "**hard 8** loses: 3 + 5 is an easy 8" in text
    assert "**pass** loses: 3 + 4 = 7 came before 4" in text
    assert "Seven out means" in text


async def test_no_craps_result_is_cut_off(hall, luck):
    luck.next((3, 4))
    hops = [bet.name for bet in EVERY_BET if bet.name.startswith("hop")]
    for bets in (hops[:10], hops[10:20], [hops[20], "pass", "field", "horn", "yo", "hard 8"]):
        await hall.type(hall.host, "craps", bet=",".join(bets), stake="10")
    shown = (await hall.press(hall.host, "Roll")).response
    text = shown.content + shown.embeds[0].description
    assert text.count("✅") + text.count("❌") == len(hops) + 5
    assert "A natural is 7 or 11" in text


async def test_a_shared_roll_gives_reasons_and_each_bet_its_own_net(hall, luck):
    luck.next((3, 5), (4, 4))
    await hall.type(hall.host, "table craps")
    for bet in ("pass", "hard 8", "field"):
        await hall.type(hall.host, "craps", bet=bet, stake="10")
    assert "**hard 8** loses: 3 + 5 is an easy 8" in said(await hall.press(hall.host, "Roll"))
    await hall.press(hall.host, "Roll")
    text = await stats(hall)
    for line in ("10 on pass · +10", "10 on hard 8 · -10", "10 on field · -10"):
        assert line in text


async def test_stats_divides_a_shared_spin_and_counts_chips_in_play(hall, luck):
    luck.next(17)
    await hall.type(hall.host, "table roulette")
    for bet in ("17", "red"):
        await hall.type(hall.host, "roulette", bet=bet, stake="10")
    assert "1,000 chips, with 20 of that in play" in await stats(hall)
    await hall.wait(31)
    text = await stats(hall)
    assert "17, at a table · +350" in text
    assert "10 on red, at a table · -10" in text


async def test_stats_has_a_dont_pass_win_for_fun_and_a_dice_total(hall, luck):
    luck.next((1, 1), 12)
    await hall.type(hall.host, "craps", bet="don't pass")
    await hall.press(hall.host, "Roll")
    await hall.type(hall.host, "die", roll="d20+5")
    text = await stats(hall)
    assert "**Craps**: 1 play · 1 win" in text
    assert "12 + 5 = 17" in text


@pytest.mark.parametrize(
    ("setting", "told"),
    [({"stake_limit": 100}, "bet 100 chips. That is"), ({"chips": False}, "for fun. Chips are")],
)
async def test_the_wheel_says_what_a_button_really_bets(hall, setting, told):
    await hall.env.bot.db.write(server_settings.change, hall.guild.id, **setting)
    await hall.type(hall.host, "table roulette")
    assert told in refused(await hall.host.select(table(hall), ["1000"]))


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


async def test_the_third_shooter_has_their_thirty_seconds(hall, luck):
    luck.next((2, 2))
    await hall.type(hall.host, "table craps")
    for name in ("Ann", "Bob", "Cat", "Dan"):
        await hall.type(hall.member(name), "craps", stake="10")
    await hall.wait(85)
    assert "**Cat** has the dice" in table(hall).content
    assert "Last rolls" not in table(hall).content
    await hall.wait(10)
    assert "The point is **4**" in table(hall).content
    assert "**Cat** has the dice" in table(hall).content


async def test_a_solo_player_is_told_that_a_bet_went_to_the_shared_table(hall):
    await hall.type(hall.host, "craps", stake="10")
    await hall.type(hall.host, "table craps")
    for bet in ("field", "odds"):
        assert "**shared table**" in refused(await hall.type(hall.host, "craps", bet=bet))
    assert "shared table" not in refused(await hall.type(hall.member(), "craps", bet="field"))


@pytest.mark.parametrize("by_moderator", [False, True])
async def test_close_plays_out_the_bets(hall, luck, by_moderator):
    luck.next((2, 2), (3, 3), (2, 2), (5, 6), (4, 4), (3, 4))
    ann = hall.member("Ann")
    await hall.type(hall.host, "table craps")
    await hall.type(ann, "craps", bet="pass, place 6", stake="60")
    await hall.type(ann, "table craps")
    await hall.restart()
    assert "for the host" in refused(await hall.press(ann, "Close"))
    closer = hall.member(manage_messages=True) if by_moderator else hall.host
    await hall.agree(closer, await hall.press(closer, "Close"))
    await hall.wait(5)
    for part in ("3 + 4 = 7", "Ann **+70**", "7, 8, 11, 4, 6, 4", "**pass**", "has closed"):
        assert part in table(hall).content
    assert hall.picture(table(hall))
    assert not labels(table(hall))
    assert await hall.balance(ann) == 1070
    assert "biggest win 130 · net +70" in await stats(hall, ann)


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
