"""A message as plain data, and the ways to put one in front of someone."""

import io
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

import aiohttp
import discord
from discord import app_commands

from bot.rules.errors import RuleError
from bot.rules.text import fold, shorten

# Everything that a request to Discord can raise when the fault is not ours.
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)

_ALREADY_ANSWERED = 40060
_ALT_TEXT = 1024
_CHOICES = 25

Control = discord.ui.Item[discord.ui.View]


def is_final(error: BaseException) -> bool:
    """Whether the same request would be refused again."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)


class Upload(NamedTuple):
    name: str
    content: bytes
    alt: str


def custom_id(action: str, *arguments: int | str) -> str:
    """Posted buttons outlive releases, so an action keeps its name and arguments for good."""
    return ":".join((action, *map(str, arguments)))


class _Button(Control):
    """All that sending a button takes. A card has 25, and discord.py's own are slow to make."""

    def __init__(self, row: int | None, **fields: Any) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.row = row
        self._fields = {"type": discord.ComponentType.button.value, **fields}

    def to_component_dict(self) -> dict[str, Any]:
        return self._fields


def button(
    label: str,
    action: str,
    *arguments: int | str,
    style: discord.ButtonStyle = discord.ButtonStyle.secondary,
    disabled: bool = False,
    row: int | None = None,
) -> Control:
    return _Button(
        row,
        label=label,
        style=style.value,
        custom_id=custom_id(action, *arguments),
        disabled=disabled,
    )


@dataclass(frozen=True)
class Screen:
    text: str
    controls: Sequence[Control] = ()
    uploads: Sequence[Upload] = ()
    appendix: str = ""  # text too long for the message itself
    pings: Sequence[int] = ()  # the only people whom it may notify

    def _parts(self) -> tuple[list[discord.File], dict[str, Any]]:
        view = discord.ui.View(timeout=None)
        for control in self.controls:
            view.add_item(control)
        view.stop()  # clicks go through the Router, so discord.py need not keep the view
        files = [
            discord.File(io.BytesIO(content), name, description=shorten(alt, _ALT_TEXT))
            for name, content, alt in self.uploads
        ]
        embeds = [discord.Embed(description=self.appendix)] if self.appendix else []
        return files, {"content": self.text, "view": view, "embeds": embeds}

    def to_send(self) -> dict[str, Any]:
        files, parts = self._parts()
        if self.pings:
            users = [discord.Object(user_id) for user_id in self.pings]
            parts["allowed_mentions"] = discord.AllowedMentions(users=users)
        return {**parts, "files": files} if files else parts

    def to_edit(self) -> dict[str, Any]:
        files, parts = self._parts()
        return {**parts, "attachments": files}


async def _first_response(
    respond: Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]],
) -> int | None:
    try:
        try:
            response = await respond()
        except (aiohttp.ClientError, OSError):  # discord.py does not retry a reset on Linux
            response = await respond()
    except discord.HTTPException as error:
        if error.code != _ALREADY_ANSWERED:  # which means that an earlier try got through
            raise
        return None
    return response.message_id if response else None


async def reply(
    interaction: discord.Interaction, screen: Screen | str, *, private: bool = True
) -> int | None:
    """Answer with a new message, and return its ID if Discord gave one."""
    shown = Screen(screen) if isinstance(screen, str) else screen
    if interaction.response.is_done():
        message = await interaction.followup.send(**shown.to_send(), ephemeral=private, wait=True)
        return int(message.id)
    send = interaction.response.send_message
    return await _first_response(lambda: send(**shown.to_send(), ephemeral=private))


async def update(interaction: discord.Interaction, screen: Screen | str) -> None:
    """Answer by replacing the message that was clicked."""
    shown = Screen(screen) if isinstance(screen, str) else screen
    await _first_response(lambda: interaction.response.edit_message(**shown.to_edit()))


def field(name: str, label: str, **options: Any) -> Control:
    """A text box for `ask`. The options are those of `discord.ui.TextInput`."""
    return discord.ui.Label(text=label, component=discord.ui.TextInput(custom_id=name, **options))


async def ask(interaction: discord.Interaction, title: str, form_id: str, *fields: Control) -> None:
    """Answer with a form."""
    form = discord.ui.Modal(title=title, custom_id=form_id)
    for each in fields:
        form.add_item(each)
    form.stop()
    await _first_response(lambda: interaction.response.send_modal(form))


def answers(interaction: discord.Interaction) -> dict[str, str]:
    """What was typed into a form, by each field's name."""
    data: Any = interaction.data
    fields = [f for row in data["components"] for f in row.get("components") or [row["component"]]]
    return {each["custom_id"]: each.get("value") or "" for each in fields}


def chosen(interaction: discord.Interaction) -> list[str]:
    """What was picked from a menu."""
    data: Any = interaction.data
    return list(data.get("values", ()))


def pressed_style(interaction: discord.Interaction) -> discord.ButtonStyle | None:
    """How the button looked to the person who pressed it."""
    data: Any = interaction.data
    for row in interaction.message.components if interaction.message else ():
        for child in getattr(row, "children", ()):
            if child.custom_id == data["custom_id"]:
                return getattr(child, "style", None)
    return None


def suggest(
    typed: str,
    options: Iterable[str],
    *,
    several: bool = False,
    read: Callable[[str], str] | None = None,
) -> list[app_commands.Choice[str]]:
    """Autocomplete. With `several`, it completes the item after the last comma.

    Enter takes the first suggestion, so whatever `read` makes of the text comes first.
    """
    head, comma, last = typed.rpartition(",") if several else ("", "", typed)
    wanted = fold(last)
    fitting = [option for option in options if wanted in fold(option)]
    fitting.sort(key=lambda option: (fold(option) != wanted, not fold(option).startswith(wanted)))
    if read:
        with suppress(RuleError):
            fitting.insert(0, read(last))
    texts = [f"{head}, {option}" if comma else option for option in dict.fromkeys(fitting)]
    return [app_commands.Choice(name=t, value=t) for t in texts if len(t) <= 100][:_CHOICES]
