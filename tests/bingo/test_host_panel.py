import pytest

from tests.support.hall import labels, refused
from tests.support.words import LETTERED, upload


class Panel:
    def __init__(self, hall, opened):
        assert opened.response.ephemeral
        self.hall, self.id = hall, opened.response.message.id

    @property
    def message(self):
        seen = self.hall.channel.history(viewer=self.hall.host)
        return next(m for m in seen if m.id == self.id)

    async def press(self, label):
        return await self.hall.host.click(self.message, label=label)

    async def pick(self, value):
        first = (row.children[0] for row in self.message.components)
        (menu,) = (each for each in first if hasattr(each, "placeholder"))
        return await self.hall.host.select(self.message, [value], custom_id=menu.custom_id)


async def open_panel(hall):
    return Panel(hall, await hall.press(hall.host, "Host"))


async def test_a_host_runs_a_game_from_the_panel(hall):
    ann, _ = await hall.open(2)
    assert "is for the host" in refused(await hall.press(ann, "Host"))
    panel = await open_panel(hall)
    assert labels(panel.message) == ["Start", "Plan", "Kick…", "End…"]
    await panel.press("Start")
    await panel.press("Call now")
    await panel.press("Pause")
    await hall.wait(30)
    assert len(hall.calls) == 2
    assert "Paused" in hall.last.content
    await panel.pick("20")
    assert "every 20 seconds" in panel.message.content
    await panel.press("Resume")
    assert "Resumed" in hall.last.content
    await hall.wait(21)
    assert len(hall.calls) == 3
    await panel.press("End…")
    assert "The game is over." in refused(await panel.press("End the game"))


async def test_the_panel_checks_and_kicks(hall):
    ann, _ = await hall.start()
    panel = await open_panel(hall)
    await panel.press("Check…")
    assert "Player 1" in refused(await panel.pick(ann))
    await panel.press("Back")
    await panel.press("Kick…")
    assert "**Player 1** is unseated" in refused(await panel.pick(ann))


async def test_an_old_panel_leaves_the_next_game_alone(hall):
    await hall.start()
    panel = await open_panel(hall)
    await hall.type(hall.host, "hall end")
    await hall.start()
    for label in ("Pause", "Call now", "Kick…"):
        assert "over" in refused(await panel.press(label))
    assert len(hall.calls) == 1


async def test_a_pause_can_be_ended_from_its_post(hall):
    await hall.start()
    await hall.type(hall.host, "hall pause")
    assert "/hall" not in hall.last.content
    panel = Panel(hall, await hall.host.click(hall.last, label="Host"))
    await panel.press("Resume")
    await hall.wait(9)
    assert len(hall.calls) == 2
    assert not any("Paused" in post.content for post in hall.channel.history())


@pytest.mark.parametrize(("caller", "way_in"), [("host", "Host"), ("crowd", "Board")])
async def test_a_chosen_call_has_one_row_of_buttons_that_leads_to_the_next(hall, caller, way_in):
    await hall.start(words=upload(LETTERED), caller=caller)
    await hall.type(hall.host, "hall call", phrase="Phrase A")
    assert labels(hall.last) == ["BINGO!", "My card", "Board", "Host"]
    private = (await hall.host.click(hall.last, label=way_in)).response
    assert "Pick a phrase" in refused(await hall.host.click(private, label="Call…"))


async def test_a_letter_is_named_as_a_shape_on_calls_and_in_the_recap(hall):
    ann, _ = await hall.start(pattern="x")
    assert "Playing for the X shape" in hall.last.content
    await hall.win(ann, pattern="x")
    await hall.press(hall.host, "End the night")
    assert "**Player 1** won the X shape" in hall.last.content


async def test_the_lobby_hides_its_hash(hall):
    await hall.open()
    _, hidden, _ = hall.lobby.content.splitlines()[-1].split("||")
    assert len(hidden.strip("`")) == 64
