import asyncio

from bot.ui.proof_pictures import Turns


async def test_servers_take_turns_and_then_their_members():
    turns, served = Turns(1), []

    async def use(who):
        async with turns.take(ord(who[0]), int(who[1])):
            served.append(who)
            await asyncio.sleep(0)

    await asyncio.gather(*map(use, ["a1", "a1", "a1", "a2", "a2", "b3", "b3"]))
    assert served == ["a1", "b3", "a2", "b3", "a1", "a2", "a1"]


async def test_no_member_or_server_holds_every_place_and_one_who_gives_up_frees_theirs():
    turns, served = Turns(3, for_one_server=2), []

    async def hold(who):
        async with turns.take(ord(who[0]), int(who[1])):
            served.append(who)
            await asyncio.Event().wait()

    tasks = [asyncio.create_task(hold(who)) for who in ["a1", "a1", "a2", "a3", "b4", "c5"]]
    await asyncio.sleep(0)
    assert served == ["a1", "a2", "b4"]
    for task in tasks[5], tasks[0]:
        task.cancel()
        await asyncio.wait([task])
    await asyncio.sleep(0)
    assert served[3:] == ["a3"]
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
