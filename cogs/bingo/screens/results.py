"""A stage won, and the end of a game."""

from discord import ButtonStyle

from bot.render.card import draw_card
from bot.render.word_card import draw_word_card
from bot.rules.bingo import events as ev
from bot.rules.bingo.layouts import CLASSIC
from bot.rules.bingo.round import Round
from bot.rules.text import count
from bot.services.bingo.results import Result
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import lines, plain, some_of
from cogs.bingo.screens.card import alt_text, undrawn

_CARDS_SHOWN = 4
_ENDINGS = {
    ev.Ending.IDLE: "This game is over: it closed after a long time with nothing happening.",
    ev.Ending.NO_WINNER: "This game is over: everything was called, and nobody claimed.",
    ev.Ending.BY_HOST: "This game is over: the host ended it.",
}


def winners_named(result: Result) -> str:
    return some_of([f"**{plain(winner.name)}**" for winner in result.winners], 300)


def _closing_words(round_: Round, result: Result) -> str:
    standings = [
        f"`{rank}.` {plain(name)} · {count(n, 'win')}" for rank, name, n in result.standings
    ]
    worth_showing = standings and (result.rounds > 1 or len(round_.options.stages) > 1)
    heading = f"**Tonight's standings**, after {count(result.rounds, 'round')}"
    return lines(*([heading, *standings] if worth_showing else []), reveal(round_))


def reveal(round_: Round) -> str:
    balls = f" --balls {round_.options.balls}" if round_.options.phrases else ""
    layout = round_.options.layout
    flags = balls or ("" if layout is CLASSIC else f" --layout {layout.name}")
    return f"-# Check the draw's seed: `bingohall verify {round_.seed.hex()}{flags}`"


def _next_round(round_: Round) -> list[Control]:
    again = button("Next round", "next-round", round_.id, style=ButtonStyle.primary)
    return [again, button("Board", "board", round_.id)] if round_.called else [again]


def result_screen(round_: Round, result: Result, won: ev.StageWon) -> Screen:
    stage = won.stage
    pattern, winners = round_.options.stages[stage], result.winners
    last = stage + 1 == len(round_.options.stages)
    verb = "wins" if len(winners) == 1 else "share the win"
    prize = sum(winner.prize for winner in winners)
    after = (
        ""
        if last
        else f"Next, on the same cards: **{plain(round_.options.stages[stage + 1].name)}**."
    )
    if won.ready:
        after += " Some cards have it already, so claim now!"
    if round_.paused:
        after += "\n⏸️ The game is still paused. The host goes on with `/hall resume`."
    text = lines(
        "## 🎉 BINGO!",
        f"{winners_named(result) or 'A former player'} {verb} with **{plain(pattern.name)}** "
        f"after {count(result.calls, 'call')}.",
        f"Prize: **{count(prize, 'chip')}**{', shared' if len(winners) > 1 else ''}."
        if prize
        else "",
        "A solo game is practice, and is not ranked." if result.practice else "",
        _closing_words(round_, result) if last else after,
    )
    shown, pictures = winners[:_CARDS_SHOWN], []
    for number, winner in enumerate(shown, 1):
        lit = pattern.completed(winner.covered)
        if round_.options.phrases:
            picture = draw_word_card(
                winner.card, winner.covered, pattern, round_.options.phrases, lit
            )
        else:
            picture = draw_card(winner.card, winner.covered, pattern, lit)
        alt = f"{winner.name}'s winning card. {alt_text(round_, winner.card, winner.covered)}"
        pictures.append(Upload(f"winner-{number}.png", picture, alt))
    missing = [
        f"Card {number}, {line}" if len(shown) > 1 else line
        for number, winner in enumerate(shown, 1)
        for line in undrawn(round_, winner.card).splitlines()
    ]
    if missing:
        text += "\n" + some_of(missing, 1900 - len(text), " · ")
    return Screen(text, _next_round(round_) if last else [], pictures)


def closed_screen(round_: Round, result: Result, closed: ev.Closed) -> Screen:
    returned = closed.returned
    text = lines(
        _ENDINGS[closed.reason],
        f"The pot's {count(returned, 'chip')} went back to the players." if returned else "",
        _closing_words(round_, result),
    )
    return Screen(text, _next_round(round_))
