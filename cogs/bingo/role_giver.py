"""The timer's job that gives winner roles, and takes them back."""

from collections import defaultdict

import discord

from bot.client import BingoBot
from bot.rules.message import Message, joined, message
from bot.services.bingo import winner_roles
from bot.services.scheduler import Job
from bot.ui.cog import BaseCog
from bot.ui.pacing import Lane, lane
from bot.ui.screen import DISCORD_ERRORS, is_final
from bot.ui.text import mentions
from cogs.bingo import role_checks
from cogs.bingo.audience import UNKNOWN_MEMBER
from data import winner_roles as grants
from data.timers import TimerKind
from data.winner_roles import Grant

_MAX_TRIES = 30
_MAX_NAMED = 50  # which fit in one message
_REFUSED = message("Discord refused, or did not answer for half an hour.")


class RoleGiver(BaseCog):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._bot = bot
        bot.scheduler.jobs[TimerKind.WINNER_ROLES] = Job(self._run)

    async def _run(self, guild_id: int) -> None:
        guild = self._bot.get_guild(guild_id)
        failed: dict[tuple[int, int, bool], list[Grant]] = defaultdict(list)
        reasons: dict[int, Message] = {}
        for grant in await self.db.read(winner_roles.pending, guild_id):
            if why := await self._attempt(guild, grant):
                failed[grant.cause_id, grant.role_id, grant.deserved].append(grant)
                reasons[grant.role_id] = why
        for (_, role_id, deserved), alike in failed.items():
            who = mentions([grant.user_id for grant in alike[:_MAX_NAMED]])
            if deserved:
                what = message("I could not give the winner role to {who}.", who=who)
            else:
                what = message("I could not take the winner role back from {who}.", who=who)
            news = joined((what, reasons[role_id]), " ")
            await self.db.write(winner_roles.give_up, alike, news, self.clock.now())
        await self.db.write(winner_roles.rest, guild_id, self.clock.now())

    async def _attempt(self, guild: discord.Guild | None, grant: Grant) -> Message | None:
        """Give the role or take it back. Return the reason if that has failed for good."""
        if guild is None or guild.unavailable:
            return await self._later(grant)
        role = guild.get_role(grant.role_id)
        if not grant.deserved and not (role and grant.given):
            await self.db.write(grants.remove, grant)
            return None
        if role is None:
            return role_checks.DELETED
        # The role may have gained permissions since it was planned.
        if grant.deserved and (unfit := role_checks.why_unfit(role)):
            return unfit
        try:
            with lane(Lane.MESSAGE):
                await self._apply(await guild.fetch_member(grant.user_id), role, grant)
        except DISCORD_ERRORS as error:
            if getattr(error, "code", 0) == UNKNOWN_MEMBER:
                await self.db.write(grants.remove, grant)
            elif is_final(error):
                return role_checks.why_bot_cannot_give(role) or _REFUSED
            else:
                return await self._later(grant)
        return None

    async def _later(self, grant: Grant) -> Message | None:
        await self.db.write(grants.note_try, grant, pending=True)
        return _REFUSED if grant.tries >= _MAX_TRIES else None

    async def _apply(self, member: discord.Member, role: discord.Role, grant: Grant) -> None:
        has_it = member.get_role(role.id) is not None
        if not grant.deserved:
            if has_it:
                await member.remove_roles(role)
            await self.db.write(grants.remove, grant)
            return
        if not has_it:
            # Noted first, or after a crash the role would look like someone else's gift.
            await self.db.write(grants.set_given, grant, True)
            await member.add_roles(role)
        await self.db.write(grants.note_try, grant, pending=False)
