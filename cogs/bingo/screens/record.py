"""Who has joined, and a night's results as a workbook."""

from collections.abc import Sequence

from bot.language import _, ngettext, say
from bot.reading.plans import write_round
from bot.render.workbook import Cell, write_workbook
from bot.rules.bingo.plan import PlannedRound
from bot.rules.bingo.players import Player
from bot.rules.message import term
from bot.services.bingo.record import Played
from bot.ui.screen import Screen, Upload
from bot.ui.text import lines, person, some_of

_ROOM = 1_800
_COLUMNS = (
    term("column", "date"),
    term("column", "round"),
    term("column", "pattern"),
    term("column", "name"),
    term("column", "id"),
    term("column", "place"),
    term("column", "calls"),
    term("column", "prize"),
)


def players_screen(players: Sequence[Player]) -> Screen:
    """List the players. If they do not all fit, a file has them."""
    count = ngettext("{n} player", "{n} players", len(players))
    rows = [person(each.user_id, each.name) for each in players]
    shown = some_of(rows, _ROOM, "\n")
    whole = "".join(f"{each.name}\t{each.user_id}\n" for each in players)
    files = [] if shown == "\n".join(rows) else [Upload("players.txt", whole.encode(), count)]
    return Screen(lines(f"**{count}**", shown), [], files)


def workbook(night: Sequence[Played]) -> Upload:
    rows: list[list[Cell]] = [[*map(say, _COLUMNS)]]
    for number, (day, stages, entries) in enumerate(night, 1):
        pattern = write_round(PlannedRound(stages, tuple("" for _stage in stages)))
        rows += [
            [
                day.isoformat(),
                number,
                pattern,
                entry.name or _("a former player"),
                str(entry.user_id or ""),
                entry.place or "",
                entry.calls or "",
                " | ".join(entry.prizes),
            ]
            for entry in entries
        ]
    return Upload("results.xlsx", write_workbook({_("Results"): rows}), _("Results"))
