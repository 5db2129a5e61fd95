"""Show a service's question, and repeat the command, button or form that raised it."""

from dataclasses import dataclass
from typing import Any, ClassVar

import discord
from discord import ButtonStyle

from bot.language import _, say
from bot.rules.text import shorten
from bot.services import drafts
from bot.services.questions import Question
from bot.ui.limits import MAX_BUTTON_LABEL_LENGTH
from bot.ui.requests import request_of
from bot.ui.screen import STANDS_IN, Screen, answer, button, defer, update
from data.database import Database

ANSWER = "answer"
CANCEL = "no-answer"


@dataclass(frozen=True)
class Asked:
    """A request that waits for an answer."""

    kind: ClassVar[str] = "question"
    data: dict[str, Any]  # the interaction's, as Discord sent it
    answers: dict[str, int]  # to its earlier questions
    key: str
    at: float | None = None


async def show(db: Database, interaction: discord.Interaction, question: Question) -> None:
    request = request_of(interaction)
    asked = Asked(dict(interaction.data or {}), dict(request.answers), question.key, request.now)
    await db.write(drafts.keep, request, request.id, asked)
    style = ButtonStyle.danger if question.grave else ButtonStyle.primary
    buttons = [
        button(
            shorten(say(label), MAX_BUTTON_LABEL_LENGTH), ANSWER, request.id, number, style=style
        )
        for number, label in enumerate(question.labels)
    ]
    cancel = button(_("Cancel"), CANCEL, request.id)
    await answer(interaction, Screen(say(question.text), [*buttons, cancel]))


async def cancel(db: Database, interaction: discord.Interaction, asked_id: int) -> None:
    await db.write(drafts.take, request_of(interaction), Asked, asked_id)
    await update(interaction, _("Nothing was changed."))


async def restore(
    db: Database, interaction: discord.Interaction, asked_id: int, choice: int
) -> bool:
    """Make a press on an answer look like the request that was asked about. False if it is gone."""
    asked = await db.write(drafts.take, request_of(interaction), Asked, asked_id)
    if asked is None:
        await update(interaction, _("That question is out of date, so this did nothing."))
        return False
    await defer(interaction, new=False)
    data: Any = asked.data
    interaction.data = data
    interaction.extras |= {"answers": asked.answers | {asked.key: choice}, STANDS_IN: True}
    interaction.extras["asked_at"] = asked.at
    return True


async def clear(interaction: discord.Interaction) -> None:
    """Delete an answered question, unless the reply has taken its place."""
    if interaction.extras.pop(STANDS_IN, False):
        await interaction.delete_original_response()
