"""Every command, button and form comes in here, so that each is handled once and answered."""

import asyncio
import inspect
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import aiohttp
import discord

from bot.language import beside, say
from bot.rules.errors import RuleError
from bot.rules.message import Message, message, names_public
from bot.services import server_settings
from bot.services.questions import Question
from bot.services.request import AlreadyHandledError
from bot.ui import questions
from bot.ui.rate_limits import PostQuota, RateLimiter
from bot.ui.screen import DISCORD_ERRORS, reply
from data.database import Database
from data.errors import DamagedError, StorageError

log = logging.getLogger(__name__)

_REMEMBERED = 5_000
SORRY = message(
    "Something went wrong on my side. Please try again, and tell the bot's host if it goes on."
)
_NO_STORAGE = message(
    "I cannot use my database just now, so that did not go through. Your cards and chips are "
    "safe. Try again in a moment, and tell the bot's host if it goes on."
)
_DAMAGED = message(
    "My database is damaged, so that did not go through. Please tell the bot's host: "
    "`bingohall doctor` says how to restore it."
)
_NO_REPLY = message(
    "Discord would not take my reply, but what you did still counts. "
    "`/stats` has your latest plays, and `/card` your card."
)
_STOPPED = message("I was stopped before I could finish that. Look again when I am back.")
_LAST_WORD_SECONDS = 0.75

Handler = Callable[..., Awaitable[None]]


async def apologise(interaction: discord.Interaction, text: Message) -> None:
    with suppress(*DISCORD_ERRORS):
        await reply(interaction, say(text))


def _accepts(handler: Handler, *arguments: object) -> bool:
    try:
        inspect.signature(handler).bind(*arguments)
    except TypeError:
        return False
    return True


def parse_custom_id(whole_id: str) -> tuple[str, list[int | str]]:
    """Return the action and the arguments that `custom_id` put together."""
    action, *words = whole_id.split(":")
    return action, [int(word) if word.isdecimal() else word for word in words]


class Router:
    """Finds a handler by custom ID, rather than through discord.py's views.

    So nothing is kept per message, forms survive a restart as buttons do, and a button that
    nothing handles still gets an answer.
    """

    def __init__(self, db: Database, run_command: Handler) -> None:
        self._db = db
        self._run_command = run_command
        self.actions: dict[str, Handler] = {
            questions.ANSWER: self._repeat,
            questions.CANCEL: partial(questions.cancel, db),
        }
        self.direct: dict[str, Handler] = {}  # the same actions, for a `DirectPress`
        self.costs: dict[str, float] = {}  # of actions that count for less than a command
        self._limiter = RateLimiter(200, 10)
        self.posting = RateLimiter(30, 1)
        self.public_replies = PostQuota(5)
        self.openings = PostQuota(5)
        self._seen: OrderedDict[int, None] = OrderedDict()
        self._serving: set[asyncio.Task[Any]] = set()

    async def route(self, interaction: discord.Interaction) -> None:
        data: Any = interaction.data
        action, arguments = parse_custom_id(data["custom_id"])
        handler = self.actions.get(action)

        async def handle() -> None:
            if handler is None or not _accepts(handler, interaction, *arguments):
                raise RuleError("That button no longer does anything. `/help` lists the commands.")
            await handler(interaction, *arguments)

        await self.serve(interaction, handle, self.costs.get(action, 1))

    async def _repeat(self, interaction: discord.Interaction, asked_id: int, choice: int) -> None:
        """Handle a request again, now that its question has an answer."""
        if await questions.restore(self._db, interaction, asked_id, choice):
            del self._seen[interaction.id]
            if "custom_id" in (interaction.data or {}):
                await self.route(interaction)
            else:
                await self._run_command(interaction)
            await questions.clear(interaction)

    async def serve(
        self,
        interaction: discord.Interaction,
        handle: Callable[[], Awaitable[None]],
        cost: float = 1,
    ) -> None:
        await self.guard(interaction.id, interaction.user.id, lambda: interaction, handle, cost)

    async def guard(
        self,
        interaction_id: int,
        user_id: int,
        interaction: Callable[[], discord.Interaction],
        handle: Callable[[], Awaitable[None]],
        cost: float,
    ) -> None:
        """Run a handler once, and answer for it if it fails. Only then is `interaction` called."""
        if interaction_id in self._seen:
            return
        self._seen[interaction_id] = None
        if len(self._seen) > _REMEMBERED:
            self._seen.popitem(last=False)
        task = asyncio.current_task()
        assert task is not None
        self._serving.add(task)
        try:
            now = discord.utils.utcnow().timestamp()
            self._limiter.check(user_id, now)
            self._limiter.spend(user_id, now, cost)
            try:
                await handle()
            except Question as question:
                await questions.show(self._db, interaction(), question)
        except AlreadyHandledError:
            log.info("Interaction %s came twice", interaction_id)
        except RuleError as error:
            await self._refuse(interaction(), error.message)
        except StorageError as error:
            log.error("The database failed: %s. Check the disk, and what else is using it.", error)
            await apologise(
                interaction(), _DAMAGED if isinstance(error, DamagedError) else _NO_STORAGE
            )
        except DISCORD_ERRORS as error:
            log.warning("Could not answer interaction %s: %s", interaction_id, describe(error))
            await apologise(interaction(), _NO_REPLY)
        except asyncio.CancelledError:
            await apologise(interaction(), _STOPPED)
            raise
        except Exception:
            await apologise(interaction(), SORRY)
            raise
        finally:
            self._serving.discard(task)

    async def _refuse(self, interaction: discord.Interaction, why: Message) -> None:
        code = ""
        if interaction.guild_id and names_public(why):
            with suppress(StorageError):  # the refusal still has to be given
                code = (await self._db.read(server_settings.load, interaction.guild_id)).language
        with beside(code):
            await apologise(interaction, why)

    async def drain(self, seconds: float) -> None:
        """Wait this long for running handlers to finish, and then cancel them."""
        if serving := self._serving - {asyncio.current_task()}:
            _, late = await asyncio.wait(serving, timeout=seconds)
            for task in late:
                task.cancel()
            if late:
                await asyncio.wait(late, timeout=_LAST_WORD_SECONDS)


def describe(error: BaseException) -> str:
    """Describe an error for the log. aiohttp's own messages can hold a URL with a token in it."""
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return (
            "its certificate cannot be verified. Check this machine's clock and its CA "
            "certificates, and any proxy or antivirus that inspects HTTPS"
        )
    if isinstance(error, discord.DiscordException):
        return str(error)
    return type(error).__name__
