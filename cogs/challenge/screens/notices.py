"""A challenge's start, its reminder and its news."""

from collections.abc import Mapping

from bot.language import _
from bot.rules.challenge.challenge import Challenge, Phase
from bot.rules.challenge.news import Fact, Feat
from bot.ui.screen import Screen
from bot.ui.text import lines, plain, some_of
from cogs.challenge.screens.wording import (
    controls,
    moment,
    square_with_task,
    team_name,
    title,
)
from data.challenges import Headlines

_ROOM = 1_800


def _deadline(challenge: Challenge) -> str:
    if challenge.phase is Phase.RUNNING:
        return _("Deadline: {when}", when=moment(challenge.deadline))
    return _("It closed {when}.", when=moment(challenge.deadline))


def begun(challenge: Challenge) -> Screen:
    head = _("🏁 **{title}** has begun.", title=plain(title(challenge)))
    return Screen(head, controls(challenge, join=True))


def reminder(challenge: Challenge) -> Screen:
    head = f"⏰ **{plain(title(challenge))}**"
    urge = _("Send your last proofs soon.") if challenge.phase is Phase.RUNNING else ""
    return Screen(lines(head, _deadline(challenge), urge), controls(challenge))


def _fact(challenge: Challenge, names: Mapping[int, str], fact: Fact) -> str:
    team = f"**{plain(team_name(names, fact.team))}**"
    match fact.feat:
        case Feat.LEAD:
            return _("👑 New leader: {team}", team=team)
        case Feat.BOARD:
            return _("🎉 A full board for {team}!", team=team)
        case Feat.LINE:
            line = challenge.board.line_name(fact.which)
            return _("📏 A line for {team}: {line}", team=team, line=line)
    square = square_with_task(challenge, fact.which, 60)
    return _("✅ Done by {team}: {square}", team=team, square=square)


def bulletin(challenge: Challenge, names: Mapping[int, str], news: Headlines) -> Screen:
    """List some news, the biggest first, without whatever has been taken back."""
    rows = [_fact(challenge, names, fact) for fact in news.biggest]
    corrected = _("-# Corrected: some of this news was taken back.") if news.corrected else ""
    return Screen(lines(some_of(rows, _ROOM, "\n", news.unlisted), corrected))
