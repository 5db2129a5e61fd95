"""A claim shown, a stage won, and the end of a game."""

from discord import ButtonStyle

from bot.rules.bingo import events as ev
from bot.rules.bingo.layouts import CLASSIC
from bot.rules.bingo.patterns import Pattern, cells_of
from bot.rules.bingo.players import PLACED
from bot.rules.bingo.round import CLAIM_WINDOW, Round
from bot.rules.text import count
from bot.services.bingo.results import Result
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import lines, ordinal, plain, some_of
from cogs.bingo.screens.card import label
from cogs.bingo.screens.controls import playing_controls, quiet_controls
from cogs.bingo.screens.pictures import alt_text, picture, written_out

_CARDS_SHOWN = 4
_ENDINGS = {
    ev.Ending.IDLE: "it closed after a long time with nothing happening",
    ev.Ending.NO_WINNER: "everything was called, and nobody claimed",
    ev.Ending.BY_HOST: "the host ended it",
    ev.Ending.TIME_UP: "its time is up",
    ev.Ending.ALL_FINISHED: "everyone has finished",
}


def winners_named(result: Result) -> str:
    return some_of([f"**{plain(winner.name)}**" for winner in result.winners], 300)


def _closing_words(round_: Round, result: Result) -> str:
    standings = [
        f"`{rank}.` {plain(name)} · {count(n, 'win')}" for rank, name, n in result.standings
    ]
    worth_showing = standings and (result.rounds > 1 or len(round_.options.stages) > 1)
    heading = f"**Tonight's standings**, after {count(result.rounds, 'round')}"
    places = some_of([f"`{place}.` {plain(name)}" for place, name in result.places], 600, "\n")
    return lines(
        places and f"**Winners, in order**\n{places}",
        *([heading, *standings] if worth_showing else []),
        reveal(round_),
    )


def reveal(round_: Round) -> str:
    balls = f" --balls {round_.options.balls}" if round_.options.phrases else ""
    layout = round_.options.layout
    flags = balls or ("" if layout is CLASSIC else f" --layout {layout.name}")
    return f"-# Check the draw's seed: `bingohall verify {round_.seed.hex()}{flags}`"


def _next_round(round_: Round) -> list[Control]:
    again = button("Next round", "next-round", round_.id, style=ButtonStyle.primary)
    return [again, button("Board", "board", round_.id)] if round_.called else [again]


async def _cards(
    emoji: EmojiPictures, round_: Round, result: Result, pattern: Pattern
) -> tuple[list[Upload], str]:
    """The first few winning cards, and whatever their pictures cannot show."""
    shown, uploads, missing = result.winners[:_CARDS_SHOWN], [], []
    for number, winner in enumerate(shown, 1):
        card, covered = winner.card, winner.covered
        drawn = await picture(emoji, round_, card, covered, pattern, pattern.completed(covered))
        alt = f"{winner.name}'s winning card. {alt_text(round_, card, covered)}"
        uploads.append(Upload(f"winner-{number}.png", drawn, alt))
        which = f"Card {number}, " if len(shown) > 1 else ""
        missing += [which + line for line in written_out(round_, card).splitlines()]
    return uploads, some_of(missing, 4_000, "\n")


async def claim_screen(emoji: EmojiPictures, round_: Round, result: Result, stage: int) -> Screen:
    if not result.winners:
        return Screen("A claim was made, and no longer stands.", playing_controls(round_))
    (winner,), pattern = result.winners, round_.options.stages[-1 if stage == PLACED else stage]
    name, controls = f"**{plain(winner.name)}**", playing_controls(round_)
    text = f"📣 {name} called bingo! Have it too? You have {CLAIM_WINDOW} seconds to share the win."
    if stage == PLACED:
        text = f"🏁 {name} finishes **{ordinal(round_.places[winner.user_id])}**."
    if round_.options.on_honour:
        numbers = [winner.card.cells[cell] for cell in cells_of(pattern.completed(winner.covered))]
        squares = some_of(
            [f"- {label(round_, number)}" for number in numbers if number], 1_400, "\n"
        )
        text = lines(text, squares, "-# On their honour. The host can **Reject** it, now or later.")
        reject = button(
            "Reject", "reject", round_.id, winner.user_id, stage, style=ButtonStyle.danger
        )
        controls.append(reject)
    uploads, missing = await _cards(emoji, round_, result, pattern)
    return Screen(text, controls, uploads, missing)


def _what_follows(round_: Round, won: ev.StageWon) -> str:
    if won.plays_on:
        after = "Play goes on, for places: claim when you have it."
    else:
        after = f"Next, on the same cards: **{plain(round_.options.stages[won.stage + 1].name)}**."
    if won.ready:
        after += " Some cards have it already, so claim now!"
    if round_.paused:
        after += "\n⏸️ The game is still paused. The host goes on with `/hall resume`."
    return after


async def result_screen(
    emoji: EmojiPictures, round_: Round, result: Result, won: ev.StageWon
) -> Screen:
    options, winners = round_.options, result.winners
    pattern, last = (
        options.stages[won.stage],
        won.stage + 1 == len(options.stages) and not won.plays_on,
    )
    verb = "wins" if len(winners) == 1 else "share the win"
    calls = "" if options.on_honour else f" after {count(result.calls, 'call')}"
    who = winners_named(result) or "A former player"
    prize = sum(winner.prize for winner in winners)
    unranked = "A game played on honour" if options.on_honour else "A solo game is practice, and"
    text = lines(
        "## 🎉 BINGO!",
        f"{who} {verb} with **{plain(pattern.name)}**{calls}.",
        f"Prize: **{count(prize, 'chip')}**{', shared' if len(winners) > 1 else ''}."
        if prize
        else "",
        f"{unranked} is not ranked." if result.practice else "",
        _closing_words(round_, result) if last else _what_follows(round_, won),
    )
    uploads, missing = await _cards(emoji, round_, result, pattern)
    return Screen(text, _next_round(round_) if last else quiet_controls(round_), uploads, missing)


def closed_screen(round_: Round, result: Result, closed: ev.Closed) -> Screen:
    returned, some_won = closed.returned, result.places and closed.reason is ev.Ending.NO_WINNER
    text = lines(
        f"This game is over: {'everything was called' if some_won else _ENDINGS[closed.reason]}.",
        f"The pot's {count(returned, 'chip')} went back to the players." if returned else "",
        _closing_words(round_, result),
    )
    return Screen(text, _next_round(round_))
