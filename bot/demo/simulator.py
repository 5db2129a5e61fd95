"""Runs the bot under simcord. This is the only module that uses simcord's private names."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import simcord
from simcord.preview import Preview

from bot.client import create_bot
from bot.settings import Settings


@asynccontextmanager
async def simulate(database_url: str) -> AsyncIterator[simcord.Env]:
    # simcord looks every 50 ms to see whether the bot has finished, which would set the pace.
    defaults: Any = simcord.Env._settle_internal.__kwdefaults__
    defaults["idle"] = 0.001
    bot = create_bot(Settings(database_url=database_url))
    # Not simcord.run(), which has to be left in the task that entered it; a test fixture is not.
    env = simcord.Env(bot, shard_count=1, settle_timeout=60)
    try:
        await env.start()
        try:
            yield env
        finally:
            await env.shutdown()
        env.raise_errors()
    finally:
        await env.bot.close()  # simcord leaves that to its caller


@asynccontextmanager
async def tab(
    env: simcord.Env,
    channel: simcord.ChannelHandle,
    viewer: simcord.MemberActor | simcord.UserHandle,
    turn: asyncio.Lock,
) -> AsyncIterator[Preview]:
    """A page that shows one channel, and stays usable while the game moves on around it.

    simcord allows one operation at a time, so whatever else drives it must hold `turn`.
    """
    env._preview = None  # otherwise there could be only one page
    async with env.preview(channel, viewers=[viewer], layout="channel") as preview:
        act = preview._action

        async def act_in_turn(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
            async with turn:
                if "published_revision" in body:  # any call would make a click count as stale
                    body = {**body, "published_revision": preview._get_page(context_id).revision}
                env._preview = preview
                return await act(context_id, body)

        vars(preview)["_action"] = act_in_turn
        yield preview
