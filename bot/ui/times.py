"""Suggest times, lengths and zones, to show how the typed text is being read.

Text that cannot be read gets no suggestion, so Enter sends it and the reply explains the fault.
"""

from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from typing import Any, cast

import discord
from discord.app_commands import Choice

from bot.reading.durations import GAME_LENGTH, Limits, parse_lasts, write_duration
from bot.reading.times import START, Typist, read_starts, read_times
from bot.reading.zones import complete_zone, label_zone
from bot.rules.errors import RuleError
from bot.services import server_settings
from bot.services.request import Request
from bot.ui.cog import Services
from bot.ui.requests import language_of, request_of
from bot.ui.screen import MENU_LENGTH
from data.database import Connection

Suggester = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _choices(texts: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=text, value=text) for text in texts][:MENU_LENGTH]


async def _typist(interaction: discord.Interaction) -> Typist:
    request, db = request_of(interaction), cast(Services, interaction.client).db
    return (await db.read(server_settings.load, request.guild_id)).typist(request)


def suggest_starts(
    limits: Limits = START, planned: Callable[[Connection, Request], float | None] | None = None
) -> Suggester:
    """Make the autocomplete callback for a start. `planned` finds the one that it replaces."""

    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        request, db = request_of(interaction), cast(Services, interaction.client).db
        with suppress(RuleError):
            before = await db.read(planned, request) if planned else None
            starts = read_starts(typed, request.now, await _typist(interaction), limits, before)
            return _choices(each.text for each in starts)
        return []

    return suggest


def suggest_lengths(limits: Limits = GAME_LENGTH) -> Suggester:
    """Make the autocomplete callback for a length within these limits."""

    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        bare = typed.strip().isdecimal()
        lengths = []
        for text in [f"{typed} {unit}" for unit in ("min", "h", "d")] if bare else [typed]:
            with suppress(RuleError):
                lengths.append(parse_lasts(text, limits))
        return _choices(write_duration(each, language_of(interaction)) for each in lengths)

    return suggest


async def suggest_times(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    with suppress(RuleError):
        return _choices(each.text for each in read_times(typed, await _typist(interaction)))
    return []


async def suggest_zones(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    language = language_of(interaction)
    return [
        Choice(name=label_zone(zone, language), value=zone)
        for zone in complete_zone(typed)[:MENU_LENGTH]
    ]
