"""Co-hosts, kicks, disputes, and games that play themselves."""

import json
import re

from tests.hall import daubed, labels, refused, said


async def test_a_cohost_has_the_controls_all_night(hall):
    ann, bob = await hall.open(2, layout="3x3", pattern="line")
    assert "is for the host" in refused(await hall.type(bob, "hall cohost", member=bob))
    assert "co-host" in said(await hall.type(hall.host, "hall cohost", member=ann))
    await hall.restart()
    await hall.press(ann, "Start")
    await hall.win(bob)
    assert "Host: Host, with Player 1" in said(await hall.press(ann, "Next round"))
    assert "changed" in refused(await hall.type(ann, "hall edit", pace=9))


async def test_a_kick_returns_the_buy_in_and_lasts_the_night(hall):
    ann, _, cat = await hall.open(3, buyin="100", layout="3x3", pattern="line")
    assert "is for the host" in refused(await hall.type(ann, "hall kick", member=cat))
    assert "100 chips returned" in refused(await hall.type(hall.host, "hall kick", member=cat))
    await hall.wait(10)
    assert await hall.balance(cat) == 1000
    assert "unseated you" in hall.dms(cat)
    await hall.press(hall.host, "Start")
    assert "unseated you" in refused(await hall.type(cat, "bingo"))
    await hall.win(ann)
    await hall.next_round()
    assert "You're in" not in refused(await hall.press(cat, "Join"))
    await hall.type(hall.host, "hall end")
    await hall.open()
    assert "You're in" in refused(await hall.press(cat, "Join"))


async def test_a_kick_cannot_dodge_a_claim(hall):
    ann, _ = await hall.start(buyin="100")
    await hall.call_until_won(ann)
    assert "unseated for" not in refused(await hall.type(hall.host, "hall kick", member=ann))
    await hall.type(ann, "bingo")
    assert "unseated for" not in refused(await hall.type(hall.host, "hall kick", member=ann))
    await hall.wait(10)
    assert await hall.balance(ann) == 1100


async def test_one_look_ends_a_dispute_even_after_the_game(hall):
    ann, bob = await hall.start()
    await hall.type(bob, "bingo")
    await hall.win(ann)
    assert "**Player 1** won line" in refused(await hall.type(bob, "bingo"))
    await hall.restart()
    checked = (await hall.type(hall.host, "hall check", member=bob)).response
    assert re.findall(r"<t:\d+:T>, after \d+ calls?: \S+ (false|too late)", checked.content) == [
        "false",
        "too late",
    ]
    assert hall.picture(checked.message)
    assert re.search(
        "has it.*Won line.*✅", refused(await hall.type(hall.host, "hall check", member=ann)), re.S
    )
    assert (await hall.type(bob, "hall board")).response.message.attachments
    assert "Player 1** won" in hall.card(bob).content


async def test_a_raffle_needs_nobody_and_mentions_only_its_winners(hall):
    players = await hall.start(4, daub="auto", claim="auto", layout="3x3", pattern="line", pace=3)
    while "Next round" not in labels(hall.last):
        await hall.wait(3)
    winners = {p.id for p in players if not hall.missing(hall.card(p))}
    assert set() < winners == set(hall.posts[-1]["allowed_mentions"]["users"])
    assert {int(n) for n in re.findall(r"<@(\d+)>", hall.last.content)} == winners


async def test_a_player_can_have_their_own_card_daubed(hall):
    ann, bob = await hall.start()
    await hall.call_until(lambda: hall.called_on(hall.card(ann)) and hall.called_on(hall.card(bob)))
    await hall.type(ann, "card", auto=True)
    await hall.wait(10)
    assert daubed(hall.card(ann)) >= set(hall.called_on(hall.card(ann))[:1])
    assert not daubed(hall.card(bob))
    await hall.type(hall.host, "hall end")
    await hall.wait(10)
    (cat,) = await hall.start(1, daub="strict")
    assert "only your own daubs" in refused(await hall.type(cat, "card", auto=True))


async def test_a_cards_text_keeps_its_height_and_never_invites_a_refusal(hall):
    ann, _ = await hall.start(cards=2)
    assert "Tap your called numbers" in hall.card(ann).content
    verdicts = [refused(await hall.type(ann, "bingo")) for _ in range(2)]
    assert re.search(r"missing \d cells? for .*: [BINGO]\d\d", verdicts[0])
    assert ["Careful" in verdict for verdict in verdicts] == [False, True]
    texts = []
    while hall.missing(hall.card(ann)):
        await hall.type(hall.host, "hall next")
        await hall.wait(2)
        texts.append((await hall.type(ann, "card")).response.content)
    assert all(len(text.splitlines()) == 5 for text in texts)
    assert max(len(line.replace("*", "")) for t in texts for line in t.splitlines()[1:3]) <= 29
    assert all(re.search(r"Latest: .* on (no card|cards? [12])", text) for text in texts)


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


async def test_mydata_covers_roles_claims_and_schedules(hall):
    ann, _ = await hall.start()
    await hall.type(hall.host, "hall cohost", member=ann)
    await hall.type(ann, "bingo")
    await hall.type(ann, "schedule add", day="Friday", time="19:30 UTC")
    panel = (await hall.type(ann, "mydata")).response
    export = (await ann.click(panel, label="Export")).response.message.attachments[0]
    text = json.dumps(json.loads(hall.file(export)))
    assert all(word in text for word in ("co-host", '"verdict": "false"', "weekday"))
