"""Everything that has been called."""

from bot.render.board import draw_board
from bot.rules.bingo.round import Round
from bot.rules.text import count
from bot.ui.screen import Screen, Upload
from bot.ui.text import some_of
from cogs.bingo.screens.card import label


def board_screen(round_: Round) -> Screen:
    """Once a game is over it shows every call, to compare with the seed."""
    if round_.options.on_honour:
        every = some_of([label(round_, ball) for ball in round_.uncalled], 1800, " · ")
        return Screen(f"Nobody calls in this game. Its phrases are:\n{every}")
    if not round_.called:
        return Screen("That game is over." if round_.over else "Nothing has been called yet.")
    history = round_.options.history or round_.over
    shown = round_.called if history else round_.called[-1:]
    calls = [label(round_, ball) for ball in shown]
    if not history:
        text = f"This game has no history, so only the current call is shown: **{calls[0]}**"
    elif round_.options.phrases:
        text = f"**{count(len(calls), 'call')}**, newest first\n" + some_of(calls[::-1], 1800, "\n")
    else:
        text = f"**{count(len(calls), 'call')}**, in order\n" + " · ".join(calls)
    if round_.over:
        text = f"That game is over, after {text}"
    if round_.options.phrases:
        return Screen(text)
    alt = f"The board of {round_.options.balls} numbers. Called: " + ", ".join(calls)
    picture = draw_board(round_.options.layout, tuple(shown))
    return Screen(text, uploads=[Upload("board.png", picture, alt)])
