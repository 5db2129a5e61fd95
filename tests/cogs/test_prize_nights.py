"""A night with a plan: its rounds, its prizes and its ties."""

import re

from click.testing import CliRunner

from bot.cli import main
from tests.hall import labels, refused

PLAN = "line: A mug; corners; line, blackout: Stickers | A hoodie"


def result(hall):
    return next(m.content for m in hall.channel.history()[::-1] if "🎉" in m.content)


async def test_next_round_steps_through_the_plan(hall):
    await hall.type(hall.host, "hall plan", rounds=PLAN)
    assert "3. line, blackout: Stickers \\| A hoodie" in hall.lobby.content
    player = hall.member()
    await hall.press(player, "Join")
    await hall.press(hall.host, "Start")
    await hall.win(player)
    assert ("Prize: **A mug**" in result(hall), "Next round: corners" in result(hall)) == (
        True,
        True,
    )
    await hall.restart()
    await hall.next_round()
    assert "Playing for **corners**" in hall.lobby.content
    assert "Prize" not in hall.lobby.content
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "hall plan", rounds="line, blackout: A pen | A cap")
    await hall.type(hall.host, "hall end")
    await hall.next_round()
    await hall.press(hall.host, "Start")
    await hall.win(player)
    assert ("A pen" in result(hall), "A cap" in result(hall)) == (True, False)
    await hall.win(player, pattern="blackout")
    assert ("A cap" in result(hall), "last round" in result(hall)) == (True, True)
    assert "End the night" in labels(hall.last)


async def test_a_prize_is_never_carried_forward(hall):
    (player,) = await hall.start(1, prize="Pizza")
    await hall.win(player)
    await hall.next_round()
    assert "Pizza" not in hall.lobby.content


async def test_the_form_shows_the_plan_and_a_bad_line_loses_nothing(hall):
    (player,) = await hall.open(1, prize="Pizza")
    assert "host" in refused(await hall.press(player, "Host"))
    panel = (await hall.press(hall.host, "Host")).response.message
    form = await hall.host.click(panel, label="Plan")
    assert "line: Pizza" in str(form.modal)
    typed = "1. line: Pizza\n\n2. cornres: A cake"
    answer = await hall.host.submit_modal(form, {"rounds": typed})
    assert "round 2" in refused(answer)
    again = await hall.host.click(answer.response, label="Edit the plan")
    assert "cornres: A cake" in str(again.modal)
    await hall.host.submit_modal(again, {"rounds": typed.replace("cornres", "Corners")})
    assert "2. corners: A cake" in hall.lobby.content
    for rounds in ("line: A | B", "line, x, blackout: A | B"):
        assert "each stage" in refused(await hall.type(hall.host, "hall plan", rounds=rounds))


async def test_a_refused_plan_opens_no_game(hall):
    assert "round 1" in refused(await hall.type(hall.host, "hall plan", rounds="nonsense"))
    assert hall.lobby is None


async def test_a_new_layout_must_fit_the_rounds_to_come(hall):
    await hall.type(hall.host, "hall plan", rounds="line; x: A mug")
    assert "The plan has `x`" in refused(await hall.type(hall.host, "hall edit", layout="90-ball"))
    await hall.type(hall.host, "hall edit", layout="3x3")
    await hall.press(hall.member(), "Join")
    await hall.press(hall.host, "Start")
    await hall.type(hall.host, "hall end")
    await hall.next_round()
    assert ("3x3" in hall.lobby.content, "Prize: **A mug**" in hall.lobby.content) == (True, True)


async def test_a_tied_prize_is_drawn_for_and_then_goes_to_someone_with_none(hall):
    players = await hall.open(2)
    await hall.type(hall.host, "hall plan", rounds="line: A mug; line: A cap", ties="draw")
    await hall.press(hall.host, "Start")
    await hall.win(*players)
    assert "share the win" in result(hall)
    first = re.search(r"\*\*A mug\*\* goes to \*\*(Player \d)", result(hall))[1]
    told = refused(await hall.press(players[0], "Check the draw"))
    checked = CliRunner().invoke(main, re.search(r"`bingohall (verify .*)`", told)[1].split())
    assert re.search(r"goes to number (\d) of 2", checked.output)[1] + f" {first}" in told
    await hall.next_round()
    await hall.press(hall.host, "Start")
    await hall.win(*players)
    (other,) = {"Player 1", "Player 2"} - {first}
    assert f"**A cap** goes to **{other}**" in result(hall)
    assert "2 wins" in result(hall)
