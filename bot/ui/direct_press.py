"""Answer daubs without discord.py's models and reply code, which cost more than the daub does.

Only `bingohall run` turns this on. A simulator fakes discord.py's own clients and no others, so
under one these requests would go to the real Discord.
"""

import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property
from http import HTTPStatus
from typing import Any

import aiohttp
import discord
import orjson
from discord.http import Route

from bot.language import code_for, speak
from bot.rules.text import shorten
from bot.services.background import Background
from bot.ui.deadline import DeadlineConnector
from bot.ui.press import Press, TooLateError
from bot.ui.router import Router, parse_custom_id
from bot.ui.screen import ALT_TEXT, Screen

Payload = dict[str, Any]

_UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value
_GREEN = discord.ButtonStyle.success.value
_EMBED_LINKS = discord.Permissions(embed_links=True).value
_NOT_FOR_EDITS = {"message", "data", "user", "member"}
_BOUNDARY = secrets.token_hex(16)


def _part(disposition: str, content_type: str, content: bytes) -> bytes:
    head = f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {disposition}\r\n"
    return f"{head}Content-Type: {content_type}\r\n\r\n".encode() + content + b"\r\n"


def _body(screen: Screen, message: Payload) -> tuple[bytes, str]:
    """Return the body of a callback that updates the message, and its content type."""
    uploads = [
        {"id": number, "filename": name, "description": shorten(alt, ALT_TEXT)}
        for number, (name, _, alt) in enumerate(screen.uploads)
    ]
    data = {
        "content": screen.text,
        "components": screen.rows(),
        "embeds": [{"description": screen.appendix}] if screen.appendix else [],
        "attachments": uploads or [{"id": kept["id"]} for kept in message["attachments"]],
        "allowed_mentions": {"parse": []},
    }
    payload = orjson.dumps({"type": _UPDATE_MESSAGE, "data": data})
    if not uploads:
        return payload, "application/json"
    parts = [_part('name="payload_json"', "application/json", payload)] + [
        _part(f'name="files[{number}]"; filename="{name}"', "application/octet-stream", content)
        for number, (name, content, _) in enumerate(screen.uploads)
    ]
    body = b"".join([*parts, f"--{_BOUNDARY}--\r\n".encode()])
    return body, f"multipart/form-data; boundary={_BOUNDARY}"


class DirectPress(Press):
    """A press that is read from the gateway's payload, and answered with one plain request."""

    def __init__(self, payload: Payload, client: discord.Client, http: aiohttp.ClientSession):
        self.arrived = time.monotonic()
        self._payload, self._client, self._http = payload, client, http
        message, in_dm = payload["message"], "guild_id" not in payload
        self.user_id = int(payload.get("member", payload)["user"]["id"])
        self.message_id = int(message["id"])
        self.dm_channel_id = int(message["channel_id"]) if in_dm else None
        self.may_embed = in_dm or bool(int(payload["app_permissions"]) & _EMBED_LINKS)
        pressed = payload["data"]["custom_id"]
        self.was_green = any(
            child.get("custom_id") == pressed and child["style"] == _GREEN
            for row in message["components"]
            for child in row["components"]
        )
        message["components"] = []  # thousands of taps may be waiting

    @cached_property
    def interaction(self) -> discord.Interaction:
        payload: Any = self._payload
        return discord.Interaction(data=payload, state=self._client._connection)

    async def answer(self, screen: Screen) -> None:
        payload = self._payload
        url = f"{Route.BASE}/interactions/{payload['id']}/{payload['token']}/callback"
        body, content_type = _body(screen, payload["message"])
        with suppress(aiohttp.ClientError, OSError):
            async with self._http.post(
                url, data=body, headers={"Content-Type": content_type}
            ) as response:
                await response.read()
                if response.ok:
                    return
                if response.status == HTTPStatus.NOT_FOUND:
                    raise TooLateError
        await super().answer(screen)  # discord.py knows when to try again, and what to raise

    def editor(self) -> Callable[..., Awaitable[object]]:
        # Thousands of these are kept, so each holds as little as it can.
        payload: Any = {key: self._payload[key] for key in self._payload.keys() - _NOT_FOR_EDITS}
        state = self._client._connection

        async def edit(**changes: Any) -> object:
            interaction: discord.Interaction = discord.Interaction(data=payload, state=state)
            return await interaction.edit_original_response(**changes)

        return edit


class DirectPresses:
    """Takes the presses that the router has a direct handler for, as they leave the gateway."""

    def __init__(self, client: discord.Client, router: Router) -> None:
        self._client, self._router, self._tasks = client, router, Background()
        self._http = aiohttp.ClientSession(
            connector=DeadlineConnector(),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": client.http.user_agent},
        )
        parsers = client._connection.parsers
        self._usual = parsers["INTERACTION_CREATE"]
        parsers["INTERACTION_CREATE"] = self._receive

    def _receive(self, payload: Payload) -> None:
        action, arguments = parse_custom_id(payload.get("data", {}).get("custom_id", ""))
        if action in self._router.direct and "message" in payload:
            press = DirectPress(payload, self._client, self._http)
            self._tasks.start(self._serve(press, payload, action, arguments))
        else:
            self._usual(payload)

    async def _serve(
        self, press: Press, payload: Payload, action: str, arguments: list[int | str]
    ) -> None:
        speak(code_for(payload.get("locale", "")))
        await self._router.guard(
            int(payload["id"]),
            press.user_id,
            lambda: press.interaction,
            lambda: self._router.direct[action](press, *arguments),
            self._router.costs[action],
        )

    async def close(self) -> None:
        await self._tasks.stop()
        await self._http.close()
