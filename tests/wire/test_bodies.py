import pytest

from tests.wire import openapi
from tests.wire.process import until
from tests.wire.rest import ROUTES
from tests.wire.room import HOST

pytestmark = pytest.mark.skipif(not openapi.SPEC.exists(), reason="no copy of Discord's API spec")


def test_the_check_finds_a_fault():
    assert openapi.problem("POST /channels/{channel_id}/messages", {"nonce": "n" * 26})


async def test_request_bodies_fit_discords_api(stand_in, room, process):
    requests = []
    stand_in.on_request = lambda *request: requests.append(request)
    await process().start()
    await room.start(HOST, pace=120, cards=2)
    for command in ("card", "hall next", "hall next", "hall board", "bingo", "roulette", "help"):
        assert await room.type(HOST, command)
    assert await room.click(HOST, await room.type(HOST, "craps", stake="5"), "Roll")
    assert await room.type(HOST, "craps", games=20_000)
    await room.type(HOST, "hall end")
    await until(lambda: "is over" in room.card(HOST)["content"])
    assert len({route for route, _ in requests}) == len(ROUTES)
    assert [p for request in requests if (p := openapi.problem(*request))] == []
