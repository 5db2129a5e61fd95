"""Send a proof, by the button and its form or by command."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

import discord
from cachetools import LRUCache
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.client import BingoBot
from bot.reading.challenges import find_square, parse_count
from bot.rules.challenge.board import MAX_NUMBER
from bot.rules.challenge.proofs import MAX_NOTE_LENGTH
from bot.rules.errors import RuleError
from bot.rules.message import joined, mark, message, public
from bot.services.challenge import finding, joining, proving, views
from bot.services.challenge.joining import PickATeamError
from bot.services.request import Request
from bot.ui import proof_pictures
from bot.ui.cog import action, answered
from bot.ui.requests import request_of
from bot.ui.screen import answer, answers, ask, chosen, custom_id, deferred
from bot.ui.text import plain
from cogs.challenge.group import ChallengePart, challenge
from cogs.challenge.screens.proofs import proof_form, received, which_square
from cogs.challenge.screens.teams import which_team

_MAX_HELD = 500


@dataclass(frozen=True)
class Held:
    """A command's proof, while its sender is asked which challenge it is for."""

    request: Request
    square: str
    count: int
    note: str
    files: list[discord.Attachment]


def _uploaded(interaction: discord.Interaction) -> list[discord.Attachment]:
    data: Any = interaction.data
    found = data.get("resolved", {}).get("attachments", {}).values()
    return [discord.Attachment(data=each, state=interaction.client._connection) for each in found]


@contextmanager
def _team_first() -> Iterator[None]:
    """Refuse a proof from someone who has yet to pick a team, since picking would drop it."""
    try:
        yield
    except PickATeamError:
        raise RuleError(
            "You have no team yet. Press **{join}** on the challenge's post, and send this again.",
            join=public(message("Join")),
        ) from None


class ChallengeSubmitting(ChallengePart):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._held: LRUCache[int, Held] = LRUCache(_MAX_HELD)
        self._pictures = proof_pictures.ProofPictures()

    @challenge.command(description=mark("Send a proof that you have done a task"))
    @app_commands.describe(
        square=mark("Which square: its name, such as B2, or part of its task"),
        proof=mark("A picture"),
        count=mark("How many this proof is for. 1 unless you say"),
        note=mark("A note, a title or a link"),
    )
    @answered
    async def submit(
        self,
        interaction: discord.Interaction,
        square: str | None = None,
        proof: discord.Attachment | None = None,
        count: Range[int, 1, MAX_NUMBER] = 1,
        note: Range[str, 1, MAX_NOTE_LENGTH] | None = None,
    ) -> None:
        held = Held(
            request_of(interaction), square or "", count, note or "", [proof] if proof else []
        )
        self._held[interaction.id] = held
        if found := await self.which(interaction, "challenge-held", interaction.id, to_play=True):
            await self.send_held(interaction, found.id, interaction.id)

    @submit.autocomplete("square")
    async def _squares(self, interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return await self.suggest_squares(interaction, typed)

    @action("challenge-held")
    async def send_held(
        self, interaction: discord.Interaction, challenge_id: int, held_id: int
    ) -> None:
        held = self._held.pop(held_id, None)
        if held is None:
            raise RuleError("I no longer hold that proof. If I did not confirm it, send it again.")
        if held_id != interaction.id:  # it is sent now, or holding one would reserve a square
            held = replace(held, request=request_of(interaction))
        found, picked = await self.db.read(finding.get, challenge_id), chosen(interaction)
        found.check_in_time(held.request.now)
        if held.square or picked:
            square = int(picked[0]) if picked else find_square(held.square, found.board)
            await self._send(interaction, challenge_id, square, held)
        elif held.files or held.note or held.count > 1:
            with _team_first():
                await self.db.read(joining.check_has_team, held.request, found)
            self._held[held_id] = held
            await self._ask_square(interaction, challenge_id, "challenge-held-square", held_id)
        else:
            await self.submit_pressed(interaction, challenge_id)

    @action("challenge-held-square")
    async def square_for_held(
        self, interaction: discord.Interaction, challenge_id: int, held_id: int, _menu: int
    ) -> None:
        await self.send_held(interaction, challenge_id, held_id)

    @action("challenge-submit")
    async def submit_pressed(self, interaction: discord.Interaction, challenge_id: int) -> None:
        await self._ask_square(interaction, challenge_id, "challenge-square")

    async def _ask_square(
        self, interaction: discord.Interaction, challenge_id: int, then: str, *arguments: int
    ) -> None:
        reading = self.db.read(views.team_board, challenge_id, interaction.user.id)
        view = await deferred(interaction, reading, new=True)
        found = view.table.challenge
        found.check_in_time(self.clock.now())
        try:
            await self.db.read(joining.check_has_team, request_of(interaction), found)
        except PickATeamError as error:
            await answer(interaction, which_team(error))
        else:
            await answer(interaction, which_square(view, custom_id(then, challenge_id, *arguments)))

    @action("challenge-square")
    async def square_picked(
        self, interaction: discord.Interaction, challenge_id: int, _menu: int
    ) -> None:
        found, square = await self.db.read(finding.get, challenge_id), int(chosen(interaction)[0])
        found.check_in_time(self.clock.now())
        proving.check_square(found, square)
        title, fields = proof_form(found, square)
        await ask(interaction, title, custom_id("challenge-proof", challenge_id, square), *fields)

    @action("challenge-proof")
    async def form_sent(
        self, interaction: discord.Interaction, challenge_id: int, square: int
    ) -> None:
        request, typed = request_of(interaction), answers(interaction)
        note = typed.get("note", "")
        try:
            held = Held(
                request, "", parse_count(typed.get("count", "")), note, _uploaded(interaction)
            )
            await self._send(interaction, challenge_id, square, held)
        except RuleError as error:
            # The form has closed, and nobody wants to type twice on a phone.
            kept = message("Your note was: {note}", note=plain(note)) if note else ""
            raise RuleError(joined((error.message, kept), "\n")) from None

    async def _send(
        self, interaction: discord.Interaction, challenge_id: int, square: int, held: Held
    ) -> None:
        """Store a proof, and only then confirm it. It counts from when it was sent."""
        proof_pictures.check(held.files)
        with _team_first(), self.posting(interaction):
            await deferred(interaction, self._store(held, challenge_id, square), new=True)
        await answer(interaction, received(await self.db.read(views.proof_view, held.request.id)))

    async def _store(self, held: Held, challenge_id: int, square: int) -> None:
        what = challenge_id, square, held.count, held.note, len(held.files)
        begun = await self.db.write(proving.begin, held.request, *what)
        try:
            pictures = await self._pictures.fetch(held.files)
            await self.db.write(proving.complete, begun, pictures, self.clock.now())
        except Exception:
            await self.db.write(proving.abandon, begun, self.clock.now())
            raise
