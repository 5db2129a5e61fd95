"""A server with challenges, a planned night and more under way, as 497601a left it.

Each channel has a host and players of its own, who began with 1,000 chips. These tests look only
at what people see, and let things end by their clocks where they have one.
"""

import io
import re
from datetime import UTC, datetime

import discord
import pytest
from PIL import Image

from tests.released.loading import post_again, seen, stored
from tests.support.hall import daubed, labels, latest, refused, said

SEEN = seen("0024")
SAVED_AFTER_SECONDS = 57


class Saved:
    """The stored server's people, channels and messages, in the simulator."""

    def __init__(self, hall):
        ids, self.hall = SEEN["ids"], hall
        self.people = {n: hall.host if n == "Host" else hall.member(n) for n in ids["people"]}
        self.channels = {name: hall.guild.create_text_channel(name) for name in ids["channels"]}
        self.champion = hall.guild.create_role("Champion")
        self.new_ids = {
            ids["guild"]: hall.guild.id,
            ids["roles"]["Champion"]: self.champion.id,
            **{old: self.channels[name].id for name, old in ids["channels"].items()},
            **{old: self.people[name].id for name, old in ids["people"].items()},
            **{old: self.people[name].user.dm_channel.id for name, old in ids["dms"].items()},
        }

    def give_roles(self):
        guild, backend = self.hall.guild, self.hall.env.backend
        rights = discord.Permissions(manage_roles=True, create_events=True)
        staff = guild.create_role("Staff", permissions=rights)
        backend.edit_role(guild.id, staff.id, {"position": 50})
        judges = guild.create_role("Judges", permissions=discord.Permissions(manage_messages=True))
        for member, role in (
            (self.hall.env.bot.user, staff),
            (self.people["Nina"], staff),
            (self.people["Sue"], staff),
            (self.people["Judge"], judges),
            (self.people["Kim"], self.champion),
        ):
            backend.edit_member(guild.id, member.id, {"role_ids": [role.id]})

    def enter(self, channel, host, *names):
        """Move to a channel that has this host, and return the other people."""
        self.hall.channel, self.hall.host = self.channels[channel], self.people[host]
        return [self.people[name] for name in names]

    def message(self, words, channel=None):
        """Return the first message that the release had left in a channel with these words."""
        ids = {self.new_ids[old["id"]] for old in SEEN["messages"] if words in old["content"]}
        history = self.channels.get(channel, self.hall.channel).history()
        return next(message for message in history if message.id in ids)

    def newest(self, words):
        return next(m.content for m in self.hall.channel.history()[::-1] if words in m.content)

    def colour(self, message):
        """Return which of red, green and blue fill a proof's picture."""
        (attachment,) = message.attachments
        pixel = Image.open(io.BytesIO(self.hall.file(attachment))).convert("RGB").getpixel((4, 4))
        return "".join(name for name, level in zip("rgb", pixel, strict=True) if level > 100)

    def champions(self):
        guild_id, backend = self.hall.guild.id, self.hall.env.backend
        return [
            name
            for name, member in self.people.items()
            if self.champion.id in backend.get_member(guild_id, member.id).role_ids
        ]

    async def come_back_before(self, timestamp, seconds):
        await self.hall.restart(after=timestamp - seconds - self.hall.env.now().timestamp())

    async def pass_the_deadline(self):
        deadline = int(re.search(r"<t:(\d+)", self.message("Deadline").content)[1])
        await self.come_back_before(deadline, 20)
        await self.hall.wait(40)

    async def balances(self, *members):
        return [await self.hall.balance(member) for member in members]


@pytest.fixture
async def saved(hall, luck, new_url, tmp_path):
    # A bar is stored as a hash of an ID. The first person made at this moment gets that ID again.
    await hall.wait(1)
    saved = Saved(hall)
    assert saved.people["Cheat"].id == SEEN["ids"]["people"]["Cheat"]
    saved.give_roles()
    await post_again(hall, SEEN["messages"], saved.new_ids, SAVED_AFTER_SECONDS)
    hall.url = await stored("0024", await new_url(), tmp_path, saved.new_ids)
    await hall.restart()
    return saved


async def pick(member, message, label):
    menus = [row.children[0] for row in message.components if hasattr(row.children[0], "options")]
    menu, value = next((m, o.value) for m in menus for o in m.options if o.label == label)
    return await member.select(message, [value], custom_id=menu.custom_id)


async def phrases_of(hall, name):
    (file,) = (await hall.type(hall.host, "words show", name=name)).response.attachments
    return hall.file(file).decode().splitlines()


async def test_a_team_challenge_is_judged_and_ends_on_time(hall, saved):
    judge, bo, cy = saved.enter("teams", "Host", "Judge", "Bo", "Cy")
    assert "Too dark" in saved.message("At dusk", "review").content
    await judge.click(saved.message("On the sandbank", "review"), label="Approve")
    await judge.click(saved.message("At dusk", "review"), label="Undo")
    await judge.click(saved.message("At dusk", "review"), label="Approve")
    sent = await hall.type(cy, "challenge submit", square="Kite", note="Above the dunes")
    assert "is stored" in refused(sent)
    await judge.click(saved.channels["review"].history()[-1], label="Approve")
    await hall.wait(10)
    poster = saved.message("Deadline").content
    assert re.search(r"plover.*Gulls\*\*: 14 points.*Terns\*\*: 2 points", poster, re.S)
    assert "taken back" in hall.dms(bo)

    await saved.pass_the_deadline()
    assert "The win goes to" not in hall.last.content  # one proof still waits
    await judge.click(saved.message("Over the pier", "review"), label="Approve")
    await hall.wait(10)
    assert "**Gulls**, with 14 points" in saved.newest("The win goes to")
    assert "**Terns**: 13 points" in saved.message("Deadline").content
    for note, colour in (("On the weir", "r"), ("In the reeds", "rg"), ("On the sandbank", "b")):
        assert saved.colour(saved.message(note, "review")) == colour


async def test_a_waiting_proof_keeps_its_picture_for_the_queue(hall, saved):
    saved.enter("teams", "Host")
    queue = (await hall.type(hall.host, "challenge queue")).response
    assert "On the sandbank" in queue.content
    assert saved.colour(queue.message) == "b"


async def test_a_solo_challenge_ends_on_time(hall, saved):
    (tom,) = saved.enter("solo", "Rita", "Tom")
    for square in ("Essay", "Thriller"):
        assert "is stored" in refused(await hall.type(tom, "challenge submit", square=square))
    await saved.pass_the_deadline()
    assert "**Tom**, with 3 points" in saved.newest("The win goes to")
    assert "**Sol**: 2 points" in saved.message("Deadline").content
    assert saved.colour(saved.message("Ozymandias")) == "g"


async def test_a_bar_holds_until_it_is_lifted(hall, saved):
    (cheat,) = saved.enter("solo", "Rita", "Cheat")
    assert "barred" in refused(await hall.type(cheat, "challenge submit", square="Poem"))
    assert "barred" in refused(await hall.type(cheat, "daily"))
    admin = hall.member("Admin", manage_guild=True)
    panel = (await hall.type(admin, "settings", member=cheat)).response
    for _ in range(2):  # it asks first
        await admin.click(panel, label="Lift the bar")
    for square in ("Poem", "Comic"):
        assert "is stored" in refused(await hall.type(cheat, "challenge submit", square=square))
    await saved.pass_the_deadline()
    assert "**Cheat**, with 3 points" in saved.newest("The win goes to")


async def test_a_planned_night_keeps_its_draw_and_is_played_out(hall, saved):
    kim, lee, mia = saved.enter("night", "Nina", "Kim", "Lee", "Mia")
    result = saved.message("share the win")
    assert "Kim" in refused(await mia.click(result, label="Check the draw"))
    assert saved.champions() == ["Kim"]

    await hall.next_round()
    await hall.press(hall.host, "Start")
    await hall.win(kim, lee)
    assert "**A cap** goes to **Lee**" in saved.newest("🎉")  # since Kim has the mug

    await hall.next_round()
    await hall.press(mia, "Join")
    await hall.press(hall.host, "Start")
    await hall.win(lee)
    assert "Stickers" in saved.newest("🎉")
    await hall.win(lee, pattern="blackout")
    assert "A hoodie" in saved.newest("🎉")
    recap = said(await hall.press(hall.host, "End the night"))
    assert re.search(r"Round 1: \*\*Kim.*Round 3: .*Lee", recap, re.S)
    await hall.wait(10)
    assert "Lee" in saved.champions()
    assert "**A mug** goes to **Kim**" in saved.message("share the win").content


async def test_an_open_report_becomes_a_call_and_the_party_is_won(hall, saved):
    gia, ian = saved.enter("party", "Pat", "Gia", "Ian")
    await ian.click(saved.message("Gia saw"), label="Saw it 2/3")
    await hall.wait(3)
    assert saved.newest("Call 2 of 24").startswith("# Phrase A")
    assert daubed(hall.card(gia)) == {"O1"}
    cells = dict(re.findall(r"(O\d) (Phrase \w)", hall.card(gia).attachments[0].description))
    for name in ("O2", "O3", "O4"):  # O5 was the first call
        await hall.type(hall.host, "hall call", phrase=cells[name])
    assert "Bingo!" in refused(await hall.type(gia, "bingo"))
    await hall.wait(12)
    assert "**Gia** wins with **line** after 5 calls" in hall.last.content


async def test_a_collection_takes_more_suggestions_and_opens_a_game(hall, saved):
    (eli,) = saved.enter("collect", "Col", "Eli")
    form = await eli.click(saved.message("Awards"), label="Suggest a square")
    await eli.submit_modal(form, {"phrases": "Dropped trophy"})
    view = (await hall.press(hall.host, "Host's view")).response
    assert re.search(r"Winner cries · Dee.*Eli", view.embeds[0].description)
    await hall.host.click(view, label="Open the game")
    assert "Join" in labels(hall.lobby)
    phrases = await phrases_of(hall, "Awards")
    assert (len(phrases), "Rude" in phrases) == (9, False)
    assert {"Winner cries", "Trips on stairs", "Dropped trophy"} < set(phrases)


async def test_a_preview_and_two_questions_about_lists_are_answered(hall, saved):
    saved.enter("lists", "Wes")
    await pick(hall.host, saved.message("Saved as `Cups`"), "Words")
    assert await phrases_of(hall, "Cups") == [*(f"Cup {n}" for n in range(12)), "Words"]
    teams = [f"Team {number} scores" for number in range(30)]
    saved.enter("lists", "Xan")
    await pick(hall.host, saved.message("holds 2 lists"), "sport")
    assert await phrases_of(hall, "Match") == teams
    saved.enter("lists", "Yul")
    await hall.host.click(saved.message("Replace it?"), label="Replace")
    assert await phrases_of(hall, "Film") == teams[:9]


async def test_a_pot_is_played_for_and_paid(hall, saved):
    gus, hal, _ = players = saved.enter("pot", "Paul", "Gus", "Hal", "Ivy")
    assert await saved.balances(*players) == [900, 900, 900]
    await gus.user.click(hall.card(gus), label="09")
    assert daubed(hall.card(gus)) == {"13", "09"}
    await hall.call_until(lambda: "has it" in hall.card(gus).content)
    assert "Bingo!" in refused(await hall.type(gus, "bingo"))
    await hall.wait(10)
    await hall.call_until(lambda: "has it" in hall.card(hal).content)
    assert "Bingo!" in refused(await hall.type(hal, "bingo"))
    await hall.wait(10)
    assert "**Hal** wins with **blackout**" in hall.last.content
    assert await saved.balances(*players) == [1050, 1050, 900]


async def test_the_schedule_opens_its_night_which_is_won(hall, saved):
    (ada,) = saved.enter("weekly", "Sue", "Ada")
    friday = datetime(2026, 1, 2, 19, 30, tzinfo=UTC).timestamp()
    await saved.come_back_before(friday, 601)
    await hall.wait(2)
    assert re.search(r"Quiz.*3x3.*\*\*line\*\*.*⏰", hall.lobby.content, re.S)
    await hall.press(ada, "Join")
    await hall.wait(600)
    await hall.win(ada)
    assert "**Ada** wins with **line**" in hall.last.content
    assert f"<t:{friday + 7 * 86_400:.0f}" in refused(await hall.type(hall.host, "schedule list"))


async def test_the_shared_tables_pay_their_bets_and_close_when_idle(hall, saved, luck):
    sam, tia, uma, vic = saved.enter("craps", "Sam", "Sam", "Tia", "Uma", "Vic")
    assert await saved.balances(sam, tia, uma, vic) == [900, 950, 800, 990]
    luck.next((2, 4), 17)
    await hall.wait(6)
    assert "Sam **+100**, Tia **-50**" in said(await hall.press(sam, "Roll"))
    await hall.wait(33)
    assert "17 black\nUma **+3,400**, Vic **+10**" in saved.message("wheel", "roulette").content
    assert await saved.balances(sam, tia, uma, vic) == [1100, 950, 4400, 1010]
    await hall.wait(700)
    assert not latest(saved.channels["craps"], "Roll")
    assert not latest(saved.channels["roulette"], "Red")
