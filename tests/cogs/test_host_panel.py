from tests.hall import labels, refused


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
    assert "Only" in refused(await hall.press(ann, "Host"))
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


async def test_the_lobby_hides_its_hash(hall):
    await hall.open()
    _, hidden, _ = hall.lobby.content.splitlines()[-1].split("||")
    assert len(hidden.strip("`")) == 64
