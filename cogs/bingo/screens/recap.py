"""The end of a night: who won what, above the podium."""

from collections.abc import Iterator
from itertools import accumulate, groupby

from bot.language import _, ngettext
from bot.render.podium import Step, draw_podium
from bot.services.bingo.results import Recap, Summary
from bot.ui.screen import Screen, Upload, button
from bot.ui.text import heading, lines, phrase, some_of
from cogs.bingo.screens.card import named
from cogs.bingo.screens.results import names_of

_ROOM = 1_400
_APPENDIX_ROOM = 3_900
_MOST_STEPS = 5


def _stages(summary: Summary) -> Iterator[str]:
    options = summary.round.options
    for stage, group in groupby(summary.won, lambda finisher: finisher.win.stage):
        winners = list(group)
        takers = summary.takers.get(stage) or winners
        facts = {"who": names_of(takers, 200), "pattern": named(options.stages[stage])}
        text = ngettext("{who} won {pattern}", "{who} won {pattern}", len(takers), **facts)
        if prize := options.prizes[stage]:
            text += f" · 🎁 **{phrase(prize)}**"
        if tied := [each for each in winners if each not in takers]:
            text += " " + _("(drawn, after a tie with {names})", names=names_of(tied, 100))
        yield text


def _podium(recap: Recap) -> Upload:
    placed = [
        Step(rank, name, ngettext("{n} win", "{n} wins", wins))
        for rank, name, wins in recap.standings
        if rank <= 3
    ]
    if len(rest := placed[_MOST_STEPS - 1 :]) > 1:
        more = ngettext("and {n} more", "and {n} more", len(rest))
        placed[_MOST_STEPS - 1 :] = [rest[0]._replace(name=more)]
    players = ngettext("{n} player", "{n} players", recap.turnout)
    turnout = players + " · " + ngettext("{n} round", "{n} rounds", recap.played)
    alt = " ".join([*(f"{s.place}. {s.name}, {s.score}." for s in placed), turnout])
    return Upload("podium.png", draw_podium(placed, turnout), alt)


def recap_screen(recap: Recap) -> Screen:
    title = _("🌙 The night's recap")
    if recap.title:
        title = _("🌙 {title}: the recap", title=phrase(recap.title))
    rows = [
        _("Round {number}: {result}", number=number, result=result)
        for number, summary in enumerate(recap.rounds, recap.played - len(recap.rounds) + 1)
        for result in [*_stages(summary)] or [_("nobody won")]
    ]
    fit = sum(length <= _ROOM for length in accumulate(len(row) + 1 for row in rows))
    text = lines(
        heading(title, "##"),
        lines(*rows[:fit]) if rows else _("No round was played."),
        _("-# Thanks for playing! `/hall open` starts another night."),
    )
    if not rows:
        return Screen(text)
    export = button(_("Export"), "export-night", recap.rounds[-1].round.id)
    return Screen(text, [export], [_podium(recap)], some_of(rows[fit:], _APPENDIX_ROOM, "\n"))
