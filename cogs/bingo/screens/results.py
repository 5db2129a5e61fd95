"""A claim shown, a stage won, and the end of a game."""

from itertools import groupby

from discord import ButtonStyle

from bot.language import _, ngettext, say
from bot.rules.bingo import events as ev
from bot.rules.bingo import fair
from bot.rules.bingo.layouts import CLASSIC
from bot.rules.bingo.options import Claiming
from bot.rules.bingo.patterns import Pattern, cells_of
from bot.rules.bingo.players import PLACED
from bot.rules.bingo.round import CLAIM_WINDOW, Round
from bot.rules.message import message
from bot.services.bingo.results import Recap, Result, Summary
from bot.ui.emoji import EmojiPictures
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import heading, lines, mentions, ordinal, phrase, plain, some_of
from cogs.bingo.screens.card import label, named
from cogs.bingo.screens.controls import quiet_controls, reject_button
from cogs.bingo.screens.lobby import standings
from cogs.bingo.screens.pictures import alt_text, picture, written_out

_CARDS_SHOWN, _MOST_PINGED = 4, 20
_ENDINGS = {
    ev.Ending.IDLE: message(
        "This game is over: it closed after a long time with nothing happening."
    ),
    ev.Ending.NO_WINNER: message("This game is over: everything was called, and nobody claimed."),
    ev.Ending.BY_HOST: message("This game is over: the host ended it."),
    ev.Ending.TIME_UP: message("This game is over: its time is up."),
    ev.Ending.ALL_FINISHED: message("This game is over: everyone has finished."),
}


def winners_named(result: Result) -> str:
    return some_of([f"**{plain(winner.name)}**" for winner in result.winners], 300)


def shouted(who: str, people: int) -> str:
    return ngettext(
        "📣 {who} called bingo! Have it too? You have {seconds} seconds to press **BINGO!** and "
        "share the win.",
        "📣 {who} called bingo! Have it too? You have {seconds} seconds to press **BINGO!** and "
        "share the win.",
        people,
        who=who,
        seconds=CLAIM_WINDOW,
    )


def _closing_words(round_: Round, result: Result) -> str:
    places = some_of([f"`{place}.` {plain(name)}" for place, name in result.places], 500, "\n")
    worth_showing = result.rounds > 1 or len(round_.options.stages) > 1
    title = ngettext(
        "Tonight's standings, after {n} round",
        "Tonight's standings, after {n} rounds",
        result.rounds,
    )
    tonight = standings(title, result.standings, 400) if worth_showing else ""
    return lines(places and lines(_("**Winners, in order**"), places), tonight)


def _next_round(round_: Round) -> list[Control]:
    controls = [
        button(_("Next round"), "next-round", round_.id, style=ButtonStyle.primary),
        button(_("End the night"), "end-night", round_.id),
    ]
    looking_back = [
        button(_("Board"), "board", round_.id),
        button(_("Check the draw"), "check-draw", round_.id),
    ]
    return controls + looking_back if round_.began else controls


def draw_text(round_: Round) -> str:
    """The seed, which is a secret until the game is over."""
    if not round_.over:
        return _("The seed stays secret until the game is over.")
    options = round_.options
    flags = "" if options.layout is CLASSIC else f" --layout {options.layout.name}"
    flags = f" --balls {options.balls}" if options.phrases else flags
    return lines(
        _("Every card and call came from one seed. Its SHA-256 was posted before the first call:"),
        f"`{fair.fingerprint(round_.seed)}`",
        _("To work out both again, install Bingo Hall and run:"),
        f"`bingohall verify {round_.seed.hex()}{flags}`",
    )


def who_won(summary: Summary, room: int) -> str:
    stages, parts = summary.round.options.stages, []
    for stage, won in groupby(summary.won, lambda win: win.stage):
        each = [f"**{plain(win.name)}**" for win in won]
        facts = {
            "who": some_of(each, max(room // len(stages), 70)),
            "pattern": named(stages[stage]),
        }
        parts.append(ngettext("{who} won {pattern}", "{who} won {pattern}", len(each), **facts))
    return "; ".join(parts) or _("nobody won")


def recap_text(recap: Recap) -> str:
    first = recap.played - len(recap.rounds) + 1
    played = [
        _("Round {number}: {result}", number=n, result=who_won(summary, 200))
        for n, summary in enumerate(recap.rounds, first)
    ]
    return lines(
        heading(
            _("🌙 {title}: the recap", title=phrase(recap.title))
            if recap.title
            else _("🌙 The night's recap"),
            "##",
        ),
        some_of(played, 1_100, "\n") or _("No round was played."),
        standings(
            ngettext(
                "Final standings, after {n} round",
                "Final standings, after {n} rounds",
                recap.played,
            ),
            recap.standings,
            500,
        ),
        _("-# Thanks for playing! `/hall open` starts another night."),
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
        alt = _("{name}'s winning card.", name=winner.name) + f" {alt_text(round_, card, covered)}"
        uploads.append(Upload(f"winner-{number}.png", drawn, alt))
        which = _("Card {number}", number=number) + ", " if len(shown) > 1 else ""
        missing += [which + line for line in written_out(round_, card).splitlines()]
    return uploads, some_of(missing, 4_000, "\n")


async def claim_screen(emoji: EmojiPictures, round_: Round, result: Result, stage: int) -> Screen:
    if not result.winners:
        return Screen(_("A claim was made, and no longer stands."), quiet_controls(round_))
    (winner,), pattern = result.winners, round_.options.stages[-1 if stage == PLACED else stage]
    name, controls = f"**{plain(winner.name)}**", quiet_controls(round_)
    text = shouted(name, 1)
    if stage == PLACED:
        text = _(
            "🏁 {name} finishes **{nth}**.", name=name, nth=ordinal(round_.places[winner.user_id])
        )
    if round_.options.on_honour:
        numbers = [winner.card.cells[cell] for cell in cells_of(pattern.completed(winner.covered))]
        squares = some_of(
            [f"- {label(round_, number)}" for number in numbers if number], 1_400, "\n"
        )
        text = lines(
            text, squares, _("-# On their honour. The host can **Reject** it, now or later.")
        )
        controls.append(reject_button(round_, winner.user_id, stage))
    uploads, missing = await _cards(emoji, round_, result, pattern)
    return Screen(text, controls, uploads, missing)


def _what_follows(round_: Round, won: ev.StageWon) -> str:
    if won.plays_on:
        after = _("Play goes on, for places: claim when you have it.")
    else:
        after = _(
            "Next, on the same cards: **{pattern}**.",
            pattern=named(round_.options.stages[won.stage + 1]),
        )
    if won.ready:
        after += " " + _("Some cards have it already, so claim now!")
    if round_.paused:
        after += "\n" + _("⏸️ The game is still paused. The host goes on with `/hall resume`.")
    return after


def _headline(round_: Round, result: Result, pattern: Pattern) -> str:
    who, name, calls = winners_named(result) or _("A former player"), named(pattern), result.calls
    if round_.options.on_honour:
        return ngettext(
            "{who} wins with **{pattern}**.",
            "{who} share the win with **{pattern}**.",
            len(result.winners) or 1,
            who=who,
            pattern=name,
        )
    if len(result.winners) > 1:
        return ngettext(
            "{who} share the win with **{pattern}** after {n} call.",
            "{who} share the win with **{pattern}** after {n} calls.",
            calls,
            who=who,
            pattern=named(pattern),
        )
    return ngettext(
        "{who} wins with **{pattern}** after {n} call.",
        "{who} wins with **{pattern}** after {n} calls.",
        calls,
        who=who,
        pattern=named(pattern),
    )


def _chips_won(round_: Round, result: Result) -> str:
    chips = sum(winner.prize for winner in result.winners)
    if round_.options.prize:
        text = ngettext("Pot: **{n} chip**", "Pot: **{n} chips**", chips)
    elif len(result.winners) > 1:
        text = ngettext("Prize: **{n} chip**, shared", "Prize: **{n} chips**, shared", chips)
    else:
        text = ngettext("Prize: **{n} chip**", "Prize: **{n} chips**", chips)
    return text if chips else ""


async def result_screen(
    emoji: EmojiPictures, round_: Round, result: Result, won: ev.StageWon
) -> Screen:
    options, winners = round_.options, result.winners
    pattern, last = (
        options.stages[won.stage],
        won.stage + 1 == len(options.stages) and not won.plays_on,
    )
    # In a game that plays itself, a winner may not be watching.
    told = [
        w.user_id for w in winners[:_MOST_PINGED] if w.user_id and options.claim is Claiming.AUTO
    ]
    unranked = (
        _("A game played on honour is not ranked.")
        if options.on_honour
        else _("A solo game is practice, and is not ranked.")
    )
    text = lines(
        f"### 🎉 {_headline(round_, result, pattern)}",
        _("Prize: **{prize}**", prize=phrase(options.prize))
        if options.prize and won.stage + 1 == len(options.stages)
        else "",
        _chips_won(round_, result),
        mentions(told),
        options.title and f"-# {phrase(options.title)}",
        unranked if result.practice else "",
        _closing_words(round_, result) if last else _what_follows(round_, won),
    )
    uploads, missing = await _cards(emoji, round_, result, pattern)
    return Screen(
        text, _next_round(round_) if last else quiet_controls(round_), uploads, missing, told
    )


def closed_screen(round_: Round, result: Result, closed: ev.Closed) -> Screen:
    returned, some_won = closed.returned, result.places and closed.reason is ev.Ending.NO_WINNER
    why = say(_ENDINGS[closed.reason])
    if some_won:
        why = _("This game is over: everything was called.")
    elif result.ended_by:
        why = _("This game is over: **{name}** ended it.", name=plain(result.ended_by))
    text = lines(
        why,
        ngettext(
            "The pot's {n} chip went back to the players.",
            "The pot's {n} chips went back to the players.",
            returned,
        )
        if returned
        else "",
        _closing_words(round_, result),
    )
    return Screen(text, _next_round(round_))
