import re

from tests.hall import daubed, labels, refused, said

PHRASES = [f"Phrase {number}" for number in range(1, 28)] + ["Wait, what?", "Ёлка", "Καλημέρα"]


def upload(phrases, encoding="utf-8"):
    return "list.txt", "\r\n".join(phrases).encode(encoding)


def phrases_on(card):
    """Each cell's coordinates and phrase, as a screen reader would give them."""
    cells = re.findall(
        r"([BINGO][1-5]) (.+?)(?: daubed)?(?=, [BINGO][1-5] |, free|\. Row|\.$)",
        card.attachments[0].description,
    )
    return dict(cells)


async def test_a_host_called_game_from_a_file(hall):
    file = upload([*PHRASES, "", "phrase  1", "x" * 101], "utf-16")
    answer = await hall.type(hall.host, "hall open", words=file, caller="host")
    assert "I read **30 phrases**" in refused(answer)
    assert "Dropped 2:** phrase 1 (a repeat)" in said(answer)
    assert "Word bingo" in hall.lobby.content
    assert not hall.lobby.flags.ephemeral
    player, other = hall.member(), hall.member("Other")
    for member in (player, other):
        await hall.press(member, "Join")
    await hall.press(hall.host, "Start")
    await hall.wait(3600)
    assert "/hall call" in refused(await hall.type(hall.host, "hall next"))
    assert hall.calls == []

    cells = phrases_on(hall.card(player))
    assert [label for label in labels(hall.card(player)) if label != "★"] == list(cells)
    row = [cells[f"{letter}1"] for letter in "BINGO"]
    offers = await hall.host.autocomplete(hall.channel, "hall call", "phrase", "ёл")
    assert [offer["value"] for offer in offers] == ["Ёлка"]
    assert await player.autocomplete(hall.channel, "hall call", "phrase", "") == []
    assert "not in this game's list" in refused(await hall.type(hall.host, "hall call", phrase="z"))
    for phrase in row:
        await hall.type(hall.host, "hall call", phrase=phrase.upper())
    assert hall.calls == row
    assert "already" in refused(await hall.type(hall.host, "hall call", phrase=row[0]))
    await player.user.click(hall.card(player), label="O1")
    assert daubed(hall.card(player)) == {"O1"}
    assert "Bingo!" in said(await hall.type(player, "bingo"))

    await hall.type(hall.host, "hall undo")
    assert f"took back **{row[-1]}**" in hall.last.content
    assert daubed(hall.card(player)) == set()
    await hall.wait(30)
    assert "missing 1 cell" in said(await hall.type(player, "bingo"))
    await hall.type(hall.host, "hall call", phrase=row[-1])
    await hall.press(player, "BINGO!")
    await hall.wait(10)
    assert "**Player** wins with **line** after 5 calls" in hall.last.content


async def test_a_pasted_list_is_saved_and_drawn_on_the_timer(hall):
    form = await hall.type(hall.host, "words paste")
    saved = await hall.host.submit_modal(form, {"name": "Film", "phrases": "\n".join(PHRASES)})
    assert "Nothing was dropped" in refused(saved)
    await hall.host.click(saved.response, label="Open: the bot calls")
    await hall.press(hall.host, "Join")
    await hall.press(hall.host, "Start")
    await hall.wait(30 * 8)
    assert sorted(hall.calls) == sorted(PHRASES)
    assert "**30 calls**" in refused(await hall.press(hall.host, "Board"))
    await hall.wait(60)

    assert "Word bingo" in said(await hall.type(hall.host, "hall open", list="FILM"))
    assert "Deleted" in said(await hall.type(hall.host, "words delete", name="film"))
    assert "no word list" in refused(await hall.type(hall.host, "hall open", list="Film"))


async def test_a_refused_form_gives_the_text_back(hall):
    form = await hall.type(hall.host, "words paste")
    answer = await hall.host.submit_modal(form, {"name": "Short", "phrases": "one\ntwo"})
    assert "I read 2" in refused(answer)
    assert "one\ntwo" in answer.response.embeds[0].description


async def test_a_file_that_will_not_do_is_named_and_opens_nothing(hall):
    for content, cause in (
        (b"one\ntwo", "too few"),
        (b"phrase\n" * 40_000, "256 KB"),
        (b"\x89PNG\r\n" + bytes(range(256)), "not plain text"),
    ):
        answer = await hall.type(hall.host, "hall open", words=("list.txt", content))
        shown = (answer.followups or [answer.response])[-1]
        assert cause in shown.content
        assert shown.ephemeral
    assert hall.lobby is None
    assert "Only word bingo" in refused(await hall.type(hall.host, "hall open", caller="host"))


async def test_phrases_never_format_and_undrawable_ones_are_listed(hall):
    phrases = [*PHRASES[:22], "@everyone **x**", "Say ሰላም"]
    await hall.type(hall.host, "words save", name="Odd", file=upload(phrases))
    (player,) = await hall.start(1, list="odd", caller="host")
    assert re.search(r"\*\*[BINGO]\d\*\* Say ሰላም\n", hall.card(player).embeds[0].description)
    await hall.type(hall.host, "hall call", phrase="@every")
    assert hall.calls == [r"\@everyone \*\*x\*\*"]


async def test_whoever_chooses_the_calls_cannot_play_for_the_pot(hall):
    await hall.open(words=upload(PHRASES), caller="host", buyin="10")
    assert "cannot play" in refused(await hall.press(hall.host, "Join"))
    moderator = hall.member(manage_messages=True)
    await hall.press(moderator, "Join")
    await hall.press(hall.host, "Start")
    assert "someone else" in refused(await hall.type(moderator, "hall call", phrase="Ёлка"))


async def test_saved_names_are_suggested_by_their_kind(hall):
    async def offers(command, option):
        return [c["value"] for c in await hall.host.autocomplete(hall.channel, command, option, "")]

    await hall.type(hall.host, "words save", name="Film", file=upload(PHRASES))
    drawing = (await hall.type(hall.host, "pattern draw", name="Dot")).response
    for label in ("B1", "OK"):
        await hall.host.click(drawing, label=label)
    assert await offers("hall open", "list") == await offers("words delete", "name") == ["Film"]
    assert await offers("pattern delete", "name") == ["Dot"]
