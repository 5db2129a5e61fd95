"""Joining a challenge."""

from bot.language import _, ngettext
from bot.rules.challenge.challenge import Challenge
from bot.services.challenge.joining import PickATeamError
from bot.ui.screen import Screen, button, custom_id, menu
from bot.ui.text import plain
from cogs.challenge.screens.wording import controls
from data.challenges import Entrant


def which_team(choice: PickATeamError) -> Screen:
    options = [
        (team.number, team.name, ngettext("{n} player", "{n} players", size))
        for team in choice.teams
        for size in [choice.sizes.get(team.number, 0)]
    ]
    challenge_id = choice.challenge.id
    return Screen(
        _("Pick your team, or let me put you in the smallest."),
        [
            menu(custom_id("challenge-team", challenge_id), _("Pick a team"), options),
            button(_("Any team"), "challenge-any-team", challenge_id),
        ],
    )


def joined_screen(challenge: Challenge, who: Entrant, already: bool) -> Screen:
    team = next((team for team in challenge.options.teams if team.number == who.team), None)
    parts = [_("You are already in this game.") if already else _("You're in!")]
    if team:
        parts.append(_("Your team is **{team}**.", team=plain(team.name)))
    if team and already:
        parts.append(_("Only the host can move you."))
    if not challenge.began:
        return Screen(" ".join([*parts, _("The board is shown at the start.")]))
    return Screen(" ".join(parts), controls(challenge))
