from bot.demo.crowd import Crowd
from bot.demo.party import Party
from bot.services import privacy
from tests.hall import labels, refused

NINE = [f"Thing {n}" for n in range(9)]


async def suggest(hall, member, *phrases):
    form = await hall.press(member, "Suggest a square")
    return await member.submit_modal(form, {"phrases": "\n".join(phrases)})


def listed(result):
    return result.response.embeds[0].description


async def test_members_write_a_list_which_the_host_prunes_and_opens(hall):
    await hall.type(hall.host, "words collect", name="Awards")
    post, ada, bea = hall.last, hall.member("Ada"), hall.member("Bea")
    over = await suggest(hall, ada, "Winner cries", "Rude", *NINE[:4])
    assert "5 squares" in refused(over)
    assert "Thing 3" in listed(over)
    await suggest(hall, bea, "winner  CRIES")
    await hall.restart()
    await hall.wait(6)
    (text,) = [m.content for m in hall.channel.history() if m.id == post.id]
    assert "5 squares so far" in text
    assert "cries" not in text
    assert "Only the host" in refused(await hall.press(ada, "Host's view"))

    view = await hall.press(hall.host, "Host's view")
    assert f"Winner cries · Ada (<@{ada.id}>), Bea" in listed(view)
    assert "takes 9" in refused(await hall.host.click(view.response, label="Open the game"))
    menu = view.response.message.components[-1].children[0]
    await hall.host.select(view.response, [menu.options[1].value], custom_id=menu.custom_id)
    await suggest(hall, bea, "rude")
    await suggest(hall, hall.host, *NINE)
    late = await hall.press(bea, "Suggest a square")
    view = await hall.type(hall.host, "words collect", name="awards")
    await hall.host.click(view.response, label="Open the game")
    assert "Join" in labels(hall.lobby)
    answer = await bea.submit_modal(late, {"phrases": "Too late"})
    assert "closed" in refused(answer)
    assert "Too late" in listed(answer)
    assert "10 phrases" in refused(await hall.type(ada, "words show", name="Awards"))
    assert "already" in refused(await hall.type(hall.host, "words collect", name="Awards"))


async def test_erasure_takes_suggestions_and_an_abandoned_collection_expires(hall):
    await hall.type(hall.host, "words collect", name="Awards")
    ada = hall.member("Ada")
    await suggest(hall, ada, "Mine")
    await suggest(hall, hall.host, "Ours")
    while await hall.env.bot.db.write(privacy.erase_some, ada.id, hall.env.now().timestamp()):
        pass
    assert "Mine" not in listed(await hall.press(hall.host, "Host's view"))
    await hall.wait(32 * 86_400)
    assert not [m for m in hall.channel.history() if "Suggest a square" in labels(m)]


async def test_the_demo_party_collects_squares_and_opens_a_game(hall):
    crowd = Crowd(hall.env)
    await hall.env.settle()
    party = Party(crowd)
    await party.collect()
    await party.open()
    await crowd.play()
    assert all(robot.hand() for robot in crowd.robots)


async def test_a_collection_is_saved_or_thrown_away(hall):
    for name, label, answer in (
        ("A", "Close and save", "9 phrases"),
        ("B", "Throw away", "no word"),
    ):
        await hall.type(hall.host, "words collect", name=name)
        await suggest(hall, hall.host, *NINE)
        view = (await hall.press(hall.host, "Host's view")).response
        await hall.host.click(view, label=label)
        if label == "Throw away":  # which asks first
            await hall.host.click(view, label=labels(view)[0])
        await hall.wait(6)
        assert answer in refused(await hall.type(hall.host, "words show", name=name))
        assert not [m for m in hall.channel.history() if "Suggest a square" in labels(m)]
