"""`/selftest` tries the bot in a channel, asks what only a person can see, and reports."""

from contextlib import suppress

import discord
from discord import app_commands

from bot.client import BingoBot
from bot.language import _, say
from bot.rules.errors import RuleError
from bot.rules.message import mark, message
from bot.ui.cog import BaseCog, action, answered
from bot.ui.direct import DirectMessages
from bot.ui.drawing import off_loop
from bot.ui.places import check_invited
from bot.ui.press import Press
from bot.ui.screen import DISCORD_ERRORS, Control, Screen, button, reply, update
from bot.ui.text import lines
from cogs.selftest.trial import Trial, sample_card

_LASTS = 600
_ROW, _PICTURE = "five buttons in a row", "picture readable"
_LOOKS_WRONG = message("Something looks wrong on your screen. Please report it, with a screenshot.")
_NO_TAP = message("No tap came from your DMs. Run `/selftest` again, and tap the card's button.")


def _problems(trial: Trial) -> str:
    return lines(*(f"❌ {say(each)}" for each in trial.advice))


def _yes_or_no(trial: Trial, name: str) -> list[Control]:
    return [button(_("Yes"), name, trial.id, 1), button(_("No"), name, trial.id, 0)]


def _about_the_row(trial: Trial) -> Screen:
    text = lines(
        _problems(trial),
        _("I have sent you a card by DM. Tap its button, then come back.") if trial.dm else "",
        _("**Are the five numbered buttons on one row?**"),
    )
    row = [button(str(n), "selftest-sample", n, disabled=True) for n in (12, 24, 36, 48, 72)]
    return Screen(text, [*row, *_yes_or_no(trial, "selftest-row")])


class SelfTest(BaseCog):
    def __init__(self, bot: BingoBot) -> None:
        super().__init__(bot)
        self._presence = bot.presence
        self._dms = DirectMessages(bot, bot.clock)
        self._trials: dict[int, Trial] = {}
        self.router.direct["selftest-tap"] = self._tap

    @app_commands.command(description=mark("Check that I work in this channel"))
    @app_commands.default_permissions(manage_guild=True)
    @app_commands.allowed_contexts(guilds=True, dms=False)
    @answered
    async def selftest(self, interaction: discord.Interaction) -> None:
        if not interaction.permissions.manage_guild:
            raise RuleError("`/selftest` takes the **Manage Server** permission.")
        check_invited(self._presence, interaction)
        with self.posting(interaction):
            await reply(interaction, _("Testing…"))
        trial = self._trials[interaction.id] = Trial(interaction.id, await off_loop(sample_card))
        self.tasks.start(self._expire(trial))
        trial.check_permissions(interaction)
        trial.check_fonts()
        async with self.publicly(interaction.guild_id):
            text = _("Testing…")
        channel = self.services.get_partial_messageable(interaction.channel_id or 0)
        await trial.try_channel(channel, text)
        await trial.try_dm(self._dms, interaction.user.id)
        await update(interaction, _about_the_row(trial))

    async def _expire(self, trial: Trial) -> None:
        await self.clock.sleep(_LASTS)
        self._trials.pop(trial.id, None)
        await trial.clean_up()

    def _trial(self, trial_id: int) -> Trial:
        if trial_id not in self._trials:
            raise RuleError("That test is over. `/selftest` starts another.")
        return self._trials[trial_id]

    @action("selftest-tap")
    async def tap(self, interaction: discord.Interaction, trial_id: int) -> None:
        await self._tap(Press(interaction), trial_id)

    async def _tap(self, press: Press, trial_id: int) -> None:
        """Answer as a daub is answered: by the same path, and with a new picture."""
        if trial := self._trials.get(trial_id):
            worked = Screen(_("That worked. Go back to the channel."), uploads=[trial.card])
            await trial.try_tap(press, worked)
            return
        interaction = press.interaction
        await update(interaction, _("That test is over. `/selftest` starts another."))
        if interaction.message:  # which a restart left behind
            with suppress(*DISCORD_ERRORS):
                await interaction.message.delete()

    @action("selftest-row")
    async def row(self, interaction: discord.Interaction, trial_id: int, fits: int) -> None:
        trial = self._trial(trial_id)
        trial.note(_ROW, None if fits else _LOOKS_WRONG)
        if not interaction.app_permissions.attach_files:
            await self._finish(interaction, trial)
            return
        question = _("**Does each square show writing or emoji, with no empty boxes?**")
        controls = _yes_or_no(trial, "selftest-picture")
        await update(interaction, Screen(question, controls, [trial.card]))

    @action("selftest-picture")
    async def picture(self, interaction: discord.Interaction, trial_id: int, clear: int) -> None:
        trial = self._trial(trial_id)
        trial.note(_PICTURE, None if clear else _LOOKS_WRONG)
        await self._finish(interaction, trial)

    async def _finish(self, interaction: discord.Interaction, trial: Trial) -> None:
        if trial.dm and "tap" not in trial.results:
            trial.note("tap", _NO_TAP)
        text = lines(
            _problems(trial) or _("✅ Everything works here."),
            _("You can paste this into a bug report. It holds no names or IDs."),
        )
        await update(
            interaction, Screen(text, appendix=f"```\n{trial.report()}\n```").without_embed()
        )
        self._trials.pop(trial.id, None)
        await trial.clean_up()


async def setup(bot: BingoBot) -> None:
    await bot.add_cog(SelfTest(bot))
