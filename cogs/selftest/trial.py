"""Do for real what a game needs of Discord, and note how each thing went."""

import platform
import time
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from importlib.metadata import version
from typing import TypeVar

import discord

from bot.language import _
from bot.render import fonts
from bot.render.word_card import draw_word_card
from bot.rules.bingo.card import Card
from bot.rules.bingo.layouts import LAYOUTS
from bot.rules.message import Message, joined, message, term
from bot.ui import direct
from bot.ui.direct import DirectMessages
from bot.ui.places import TROUBLE, ending_for, needed_permissions
from bot.ui.press import Press, TooLateError
from bot.ui.screen import DISCORD_ERRORS, Screen, Upload, button

T = TypeVar("T")

_SAMPLES = ("Café", "Привет", "Γειά", "مرحبا", "שלום", "नमस्ते", "สวัสดี", "你好 안녕", "🎉 🎲")
_NO_ANSWER = message("Discord did not answer. Check the bot's connection, and try again.")
_NO_DMS = message("I cannot DM you. Allow DMs in this server's privacy settings, or use `/card`.")


def sample_card() -> Upload:
    layout = LAYOUTS["3x3"]
    card = Card(cells=range(1, 10), layout=layout)
    picture = draw_word_card(card, 0, layout.patterns[0], _SAMPLES)
    return Upload("selftest.png", picture, " · ".join(_SAMPLES))


@dataclass
class Trial:
    """One self-test. `results` is for a bug report, so it is English and identifies nobody."""

    id: int
    card: Upload
    results: dict[str, str] = field(default_factory=dict)
    advice: list[Message] = field(default_factory=list)
    dm: discord.Message | None = None

    def note(self, step: str, advice: Message | None = None, detail: str = "") -> None:
        """Record a step, which has failed if there is advice."""
        self.results[step] = ("FAILED" if advice else "ok") + (f" ({detail})" if detail else "")
        if advice and advice not in self.advice:
            self.advice.append(advice)

    def report(self) -> str:
        setting = f"Python {platform.python_version()}, discord.py {discord.__version__}"
        head = f"Bingo Hall {version('bingohall')}, {setting}, {platform.system()}"
        return "\n".join([head, *(f"{step}: {result}" for step, result in self.results.items())])

    async def _attempt(
        self, step: str, request: Awaitable[T], if_refused: Message | None = None
    ) -> T | None:
        began = time.perf_counter()
        try:
            result = await request
        except DISCORD_ERRORS as error:
            code = getattr(error, "code", 0)
            advice = if_refused or TROUBLE[ending_for(code)]
            # An error's own text can hold an ID or a URL.
            detail = f"{type(error).__name__} {code}"
            self.note(step, advice if direct.closed(error) else _NO_ANSWER, detail)
            return None
        self.note(step, detail=f"{(time.perf_counter() - began) * 1000:.0f} ms")
        return result

    def check_permissions(self, interaction: discord.Interaction) -> None:
        needed = needed_permissions(interaction.channel)
        needed["embed_links"] = term("permission", "Embed Links")
        missing = [flag for flag in needed if not getattr(interaction.app_permissions, flag)]
        advice = _give(*(needed[flag] for flag in missing)) if missing else None
        self.note("permissions", advice, ", ".join(missing))

    def check_fonts(self) -> None:
        lacking = ", ".join(what for what, _package in fonts.lacking())
        advice = message(
            "Some scripts or emoji cannot be drawn. `bingohall doctor` says what to install."
        )
        self.note("fonts", advice if lacking else None, lacking)

    async def try_channel(self, channel: discord.PartialMessageable, text: str) -> None:
        plain = Screen(text)
        post = await self._attempt("post", channel.send(**plain.to_send(), silent=True))
        if post is None:
            return
        await self._attempt("edit", post.edit(content=f"{text} ✅"))
        await self._attempt("delete", post.delete())
        pictured = channel.send(**replace(plain, uploads=[self.card]).to_send(), silent=True)
        advice = _give(term("permission", "Attach Files"))
        if post := await self._attempt("post a picture", pictured, advice):
            redrawn = replace(plain, uploads=[self.card]).to_edit()
            await self._attempt("edit a picture", post.edit(**redrawn), advice)
            await self._attempt("delete a picture", post.delete())

    async def try_dm(self, dms: DirectMessages, user_id: int) -> None:
        tap = button(_("Tap here"), "selftest-tap", self.id, style=discord.ButtonStyle.primary)
        screen = Screen(_("Testing…"), [tap], [self.card])
        self.dm = await self._attempt("DM", dms.send(user_id, screen, str(self.id)), _NO_DMS)

    async def try_tap(self, press: Press, answer: Screen) -> None:
        self.note("tap")  # the test may be finished while the answer is on its way
        try:
            await press.answer(answer)
        except (TooLateError, *DISCORD_ERRORS) as error:
            self.note("tap", _NO_ANSWER, f"{type(error).__name__} {getattr(error, 'code', 0)}")
        else:
            self.note("tap", detail=press.answered_by)

    async def clean_up(self) -> None:
        dm, self.dm = self.dm, None
        if dm:
            with suppress(*DISCORD_ERRORS):
                await dm.delete()


def _give(*permissions: Message) -> Message:
    return message(
        "I lack **{permissions}** here. Give me that in this channel's permissions.",
        permissions=joined(permissions, "**, **"),
    )
