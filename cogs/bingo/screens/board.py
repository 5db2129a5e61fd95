"""Everything that has been called."""

from collections.abc import Callable, Mapping

from bot.language import _, ngettext, say
from bot.render.board import draw_board
from bot.rules.bingo.round import Round
from bot.services.bingo.results import Everyone
from bot.ui.screen import Screen, Upload
from bot.ui.text import lines, person, plain, some_of
from cogs.bingo.screens.card import label
from cogs.bingo.screens.controls import (
    auto_daub_controls,
    call_button,
    extend_button,
    my_card_button,
)
from cogs.bingo.screens.results import order_rows


def _heading(round_: Round) -> str:
    calls = len(round_.called)
    if round_.options.phrases:
        text = ngettext("**{n} call**, newest first", "**{n} calls**, newest first", calls)
        return _("That game is over.") + f" {text}" if round_.over else text
    if round_.over:
        return ngettext(
            "That game is over, after **{n} call**, in order",
            "That game is over, after **{n} calls**, in order",
            calls,
        )
    return ngettext("**{n} call**, in order", "**{n} calls**, in order", calls)


def author_lines(of_game: Mapping[int, str], of_lobby: Mapping[int, str]) -> str:
    """Say whose title, prize and phrases a game has, and a lobby that has opened since."""
    game, lobby = (
        some_of([person(*author) for author in each.items()], 180) for each in (of_game, of_lobby)
    )
    return lines(
        game and _("-# This game's title, prize or phrases are from {who}.", who=game),
        lobby and _("-# The new lobby's title, prize or phrases are from {who}.", who=lobby),
    )


def board_screen(round_: Round, everyone: Everyone) -> Screen:
    """Show the calls, and how the players stand. Names that do not fit come in a file."""
    calls, rows = _calls(round_), _everyone(round_, everyone, plain)
    shown = some_of(rows, 600, "\n")
    uploads = list(calls.uploads)
    if shown != "\n".join(rows):
        whole = "\n".join(_everyone(round_, everyone, str)).replace("**", "").replace("`", "")
        uploads.append(Upload("results.txt", whole.encode(), _("Everyone, in order")))
    controls = [] if round_.over else [my_card_button(round_), *auto_daub_controls(round_)]
    if round_.options.crowd_calls and not round_.over:
        controls.append(call_button(round_))
    if round_.ends_at and round_.started and not round_.over:
        controls.append(extend_button(round_))
    return Screen(lines(calls.text, shown), controls, uploads)


def _everyone(round_: Round, everyone: Everyone, show: Callable[[str], str]) -> list[str]:
    rows = [
        _(
            "🏆 {name} won {pattern}",
            name=show(name),
            pattern=show(say(round_.options.stages[win.stage].title)),
        )
        for win, name in everyone.won
        if name and not (everyone.order and win.stage == round_.last_stage)
    ]
    if everyone.order:
        rows.append(_("**How it stood**") if round_.over else _("**The order so far**"))
        rows += order_rows(everyone.order, show)
    if everyone.standings:
        rows.append("**" + _("Standings") + "**")
        rows += [
            f"`{rank}.` {show(name)} · " + ngettext("{n} win", "{n} wins", wins)
            for rank, name, wins in everyone.standings
        ]
    return rows


def _calls(round_: Round) -> Screen:
    """Show the calls. Once a game is over it lists every call, to compare with the seed."""
    if round_.options.on_honour:
        every = some_of(
            [label(round_, ball) for ball in round_.calls.uncalled(round_.options)], 900, " · "
        )
        return Screen(_("Nobody calls in this game. Its phrases are:") + f"\n{every}")
    if not round_.called:
        return Screen(_("That game is over.") if round_.over else _("Nothing has been called yet."))
    history = round_.options.history or round_.over
    shown = round_.called if history else round_.called[-1:]
    calls = [label(round_, ball) for ball in shown]
    if not history:
        text = _(
            "This game has no history, so only the current call is shown: **{call}**", call=calls[0]
        )
    elif round_.options.phrases:
        text = lines(_heading(round_), some_of(calls[::-1], 900, "\n"))
    else:
        text = lines(_heading(round_), " · ".join(calls))
    if round_.options.phrases:
        return Screen(text)
    alt = _(
        "The board of {balls} numbers. Called: {calls}",
        balls=round_.options.balls,
        calls=", ".join(calls),
    )
    picture = draw_board(round_.options.layout, tuple(shown))
    return Screen(text, uploads=[Upload("board.png", picture, alt)])
