"""A claim shown, a stage won, and the end of a game."""

from itertools import groupby

from discord import ButtonStyle

from bot.rules.bingo import events as ev
from bot.rules.bingo import fair
from bot.rules.bingo.layouts import CLASSIC
from bot.rules.bingo.options import Claiming
from bot.rules.bingo.patterns import Pattern, cells_of
from bot.rules.bingo.players import PLACED
from bot.rules.bingo.round import CLAIM_WINDOW, Round
from bot.rules.text import count
from bot.services.bingo.results import Recap, Result, Summary
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import heading, lines, mentions, ordinal, phrase, plain, some_of
from cogs.bingo.screens.card import label
from cogs.bingo.screens.controls import quiet_controls, reject_button
from cogs.bingo.screens.lobby import standings
from cogs.bingo.screens.pictures import alt_text, picture, written_out

_CARDS_SHOWN, _MOST_PINGED = 4, 20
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
    places = some_of([f"`{place}.` {plain(name)}" for place, name in result.places], 500, "\n")
    worth_showing = result.rounds > 1 or len(round_.options.stages) > 1
    title = f"Tonight's standings, after {count(result.rounds, 'round')}"
    tonight = standings(title, result.standings, 400) if worth_showing else ""
    return lines(places and f"**Winners, in order**\n{places}", tonight)


def _next_round(round_: Round) -> list[Control]:
    controls = [
        button("Next round", "next-round", round_.id, style=ButtonStyle.primary),
        button("End the night", "end-night", round_.id),
    ]
    looking_back = [
        button("Board", "board", round_.id),
        button("Check the draw", "check-draw", round_.id),
    ]
    return controls + looking_back if round_.began else controls


def draw_text(round_: Round) -> str:
    """The seed, which is a secret until the game is over."""
    if not round_.over:
        return "The seed stays secret until the game is over."
    options = round_.options
    flags = "" if options.layout is CLASSIC else f" --layout {options.layout.name}"
    flags = f" --balls {options.balls}" if options.phrases else flags
    return lines(
        "Every card and call came from one seed. Its SHA-256 was posted before the first call:",
        f"`{fair.fingerprint(round_.seed)}`",
        "To work out both again, install Bingo Hall and run:",
        f"`bingohall verify {round_.seed.hex()}{flags}`",
    )


def who_won(summary: Summary, room: int) -> str:
    stages, parts = summary.round.options.stages, []
    for stage, won in groupby(summary.won, lambda win: win.stage):
        names = some_of([f"**{plain(win.name)}**" for win in won], max(room // len(stages), 70))
        parts.append(f"{names} won {plain(stages[stage].name)}")
    return "; ".join(parts) or "nobody won"


def recap_text(recap: Recap) -> str:
    first = recap.played - len(recap.rounds) + 1
    played = [
        f"Round {n}: {who_won(summary, 200)}" for n, summary in enumerate(recap.rounds, first)
    ]
    return lines(
        heading(
            f"🌙 {phrase(recap.title)}: the recap" if recap.title else "🌙 The night's recap", "##"
        ),
        some_of(played, 1_100, "\n") or "No round was played.",
        standings(f"Final standings, after {count(recap.played, 'round')}", recap.standings, 500),
        "-# Thanks for playing! `/hall open` starts another night.",
    )


async def _cards(
    emoji: EmojiPictures, round_: Round, result: Result, pattern: Pattern
) -> tuple[list[Upload], str]:
    """The first few winning cards, and whatever their pictures cannot show."""
    shown, uploads, missing = result.winners[:_CARDS_SHOWN], [], []
    for number, winner in enumerate(shown, 1):
        card, covered = winner.card, winner.covered
        drawn = await picture(
            emoji, round_, card, covered, pattern, pattern.completed(covered), winner.name
        )
        alt = f"{winner.name}'s winning card. {alt_text(round_, card, covered)}"
        uploads.append(Upload(f"winner-{number}.png", drawn, alt))
        which = f"Card {number}, " if len(shown) > 1 else ""
        missing += [which + line for line in written_out(round_, card).splitlines()]
    return uploads, some_of(missing, 4_000, "\n")


async def claim_screen(emoji: EmojiPictures, round_: Round, result: Result, stage: int) -> Screen:
    if not result.winners:
        return Screen("A claim was made, and no longer stands.", quiet_controls(round_))
    (winner,), pattern = result.winners, round_.options.stages[-1 if stage == PLACED else stage]
    name, controls = f"**{plain(winner.name)}**", quiet_controls(round_)
    text = f"📣 {name} called bingo! Have it too? You have {CLAIM_WINDOW} seconds to share the win."
    if stage == PLACED:
        text = f"🏁 {name} finishes **{ordinal(round_.places[winner.user_id])}**."
    if round_.options.on_honour:
        numbers = [winner.card.cells[cell] for cell in cells_of(pattern.completed(winner.covered))]
        squares = some_of(
            [f"- {label(round_, number)}" for number in numbers if number], 1_400, "\n"
        )
        text = lines(text, squares, "-# On their honour. The host can **Reject** it, now or later.")
        controls.append(reject_button(round_, winner.user_id, stage))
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
    # In a game that plays itself, a winner may not be watching.
    told = [w.user_id for w in winners[:_MOST_PINGED] if options.claim is Claiming.AUTO]
    prize = sum(winner.prize for winner in winners)
    pot = f"{'Pot' if options.prize else 'Prize'}: **{count(prize, 'chip')}**"
    unranked = "A game played on honour" if options.on_honour else "A solo game is practice, and"
    text = lines(
        f"### 🎉 {who} {verb} with **{plain(pattern.name)}**{calls}.",
        f"Prize: **{phrase(options.prize)}**"
        if options.prize and won.stage + 1 == len(options.stages)
        else "",
        f"{pot}{', shared' * (len(winners) > 1)}." if prize else "",
        mentions(told),
        options.title and f"-# {phrase(options.title)}",
        f"{unranked} is not ranked." if result.practice else "",
        _closing_words(round_, result) if last else _what_follows(round_, won),
    )
    uploads, missing = await _cards(emoji, round_, result, pattern)
    return Screen(
        text, _next_round(round_) if last else quiet_controls(round_), uploads, missing, told
    )


def closed_screen(round_: Round, result: Result, closed: ev.Closed) -> Screen:
    returned, some_won = closed.returned, result.places and closed.reason is ev.Ending.NO_WINNER
    text = lines(
        f"This game is over: {'everything was called' if some_won else _ENDINGS[closed.reason]}.",
        f"The pot's {count(returned, 'chip')} went back to the players." if returned else "",
        _closing_words(round_, result),
    )
    return Screen(text, _next_round(round_))
