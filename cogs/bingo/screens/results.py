"""Claims, results, the night's recap and the board of calls."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby

from discord import ButtonStyle

from bot.language import _, ngettext, say
from bot.render.results import Step, draw_board, draw_podium
from bot.rules.bingo import events as ev
from bot.rules.bingo import fair
from bot.rules.bingo.layouts import CLASSIC
from bot.rules.bingo.options import Claiming, Winners
from bot.rules.bingo.patterns import Pattern, cells_of
from bot.rules.bingo.round import CLAIM_WINDOW, Round
from bot.rules.bingo.wins import Member, PaperCard, Win
from bot.rules.message import captioned, message
from bot.services.bingo.results import (
    Everyone,
    Finisher,
    Recap,
    RoundResult,
    Runner,
    StageResult,
    Summary,
    WinningCard,
)
from bot.ui.drawing import EmojiPictures
from bot.ui.paging import rows_that_fit
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import heading, lines, mentions, ordinal, person, phrase, plain, some_of
from cogs.bingo.screens.card import (
    alt_text,
    auto_daub_controls,
    call_button,
    extend_button,
    host_button,
    label,
    my_card_button,
    named,
    picture,
    playing_controls,
    quiet_controls,
    reject_button,
    written_out,
)
from cogs.bingo.screens.lobby import standings, up_next
from cogs.bingo.screens.paper import NO_POT

# A claim shown, a stage won, and the end of a game.

_MAX_PINGED = 20
_ENDINGS = {
    ev.Ending.IDLE: message(
        "This game is over: it closed after a long time with nothing happening."
    ),
    ev.Ending.NO_WINNER: message("This game is over: everything was called, and nobody claimed."),
    ev.Ending.BY_HOST: message("This game is over: the host ended it."),
    ev.Ending.TIME_UP: message("This game is over: its time is up."),
    ev.Ending.ALL_FINISHED: message("This game is over: everyone has finished."),
}


def _name(name: str) -> str:
    return plain(name) or _("a former player")


def names_of(finishers: Sequence[Finisher], room: int = 300) -> str:
    return some_of([f"**{_name(name)}**" for _win, name in finishers], room)


def claim_text(who: str, people: int) -> str:
    return ngettext(
        "📣 {who} called bingo! Have it too? You have {seconds} seconds to press **BINGO!** and "
        "share the win.",
        "📣 {who} called bingo! Have it too? You have {seconds} seconds to press **BINGO!** and "
        "share the win.",
        people,
        who=who,
        seconds=CLAIM_WINDOW,
    )


def order_rows(order: Sequence[Runner], show: Callable[[str], str] = plain) -> list[str]:
    rows = []
    for place, name, missing in order:
        row = f"`{place}.` " + (show(name) or _("a former player"))
        if missing:
            row += " · " + ngettext("{n} to go", "{n} to go", missing)
        rows.append(row)
    return rows


def order_text(title: str, order: Sequence[Runner], room: int) -> str:
    rows = order_rows(order)
    if not rows:
        return ""
    shown = some_of(rows, room, "\n")
    return lines(title, shown, _the_rest(shown != "\n".join(rows)))


def _the_rest(cut: bool) -> str:
    return _("-# **Board** lists everyone.") if cut else ""


def _closing_words(round_: Round, result: RoundResult) -> str:
    finished = any(not runner.missing for runner in result.order)
    caption = _("**Winners, in order**") if finished else _("**How it stood**")
    worth_showing = result.rounds > 1 or len(round_.options.stages) > 1
    title = ngettext(
        "Tonight's standings, after {n} round",
        "Tonight's standings, after {n} rounds",
        result.rounds,
    )
    options = round_.options if round_.host_id else round_.options.without_prizes()
    next_up = up_next(options) if round_.began else ""
    tonight = standings(title, result.standings, 400) if worth_showing else ""
    return lines(order_text(caption, result.order, 500), tonight, next_up)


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


def draw_text(round_: Round, ties: Mapping[int, Sequence[str]]) -> str:
    """Show the seed, which is a secret until the game is over."""
    if not round_.over:
        return _("The seed stays secret until the game is over.")
    options = round_.options
    flags = ""
    if options.phrases:
        flags = f" --balls {options.balls}"
    elif options.layout is not CLASSIC:
        flags = f" --layout {options.layout.name}"
    flags += "".join(f" --tie {stage + 1} {len(names)}" for stage, names in ties.items())
    return lines(
        _("Every card and call came from one seed. Its SHA-256 was posted before the first call:"),
        f"`{fair.fingerprint(round_.seed)}`",
        _("To work out both again, install Bingo Hall and run:"),
        f"`bingohall verify {round_.seed.hex()}{flags}`",
        *(
            _(
                "In the draw for stage {stage}: {names}",
                stage=stage + 1,
                names=some_of([f"{n} {_name(name)}" for n, name in enumerate(names, 1)], 250),
            )
            for stage, names in ties.items()
        ),
    )


def who_won(summary: Summary, room: int) -> str:
    stages = summary.round.options.stages
    parts = []
    for stage, won in groupby(summary.won, lambda finisher: finisher.win.stage):
        each = list(won)
        facts = {
            "who": names_of(each, max(room // len(stages), 70)),
            "pattern": named(stages[stage]),
        }
        parts.append(ngettext("{who} won {pattern}", "{who} won {pattern}", len(each), **facts))
    return "; ".join(parts) or _("nobody won")


async def _cards(
    emoji: EmojiPictures, round_: Round, cards: Sequence[WinningCard], pattern: Pattern
) -> tuple[list[Upload], str]:
    """Return winning cards' pictures, and whatever those cannot show."""
    uploads, missing = [], []
    for number, (name, card, covered) in enumerate(cards, 1):
        drawn = await picture(
            emoji, round_, card, covered, pattern, pattern.completed(covered), name
        )
        alt = _("{name}'s winning card.", name=name) + f" {alt_text(round_, card, covered)}"
        uploads.append(Upload(f"winner-{number}.png", drawn, alt))
        which = _("Card {number}", number=number) + ", " if len(cards) > 1 else ""
        missing += [which + line for line in written_out(round_, card).splitlines()]
    return uploads, some_of(missing, 4_000, "\n")


def _how_it_stands(round_: Round, win: Win, name: str) -> str:
    who = f"**{plain(name)}**"
    pattern = named(round_.options.stages[win.stage])
    settled = win.stage < round_.stage and not win.for_show
    finishes = ""
    if settled and win.stage == round_.last_stage and round_.options.winners is Winners.EVERYONE:
        finishes = _("🏁 {name} finishes **{nth}**.", name=who, nth=ordinal(round_.wins.place(win)))
    if isinstance(win.who, PaperCard):
        has = _("📝 **{name}** has **{pattern}** on paper.", name=plain(name), pattern=pattern)
        return lines(has, say(NO_POT) if win.for_show else finishes)
    if not settled:
        return claim_text(who, 1)
    return finishes or _("📣 {name} called bingo, with **{pattern}**.", name=who, pattern=pattern)


async def win_screen(
    emoji: EmojiPictures, round_: Round, win: Win | None, shown: WinningCard | None
) -> Screen:
    """Show one card's claim, as it stands now."""
    controls = quiet_controls(round_)
    if win is None:
        return Screen(_("A claim was made, and no longer stands."), controls)
    if shown is None:
        return Screen(_("A former player called bingo."), controls)
    pattern = round_.options.stages[win.stage]
    text = _how_it_stands(round_, win, shown.name)
    if win.marks:
        numbers = [shown.card.cells[cell] for cell in cells_of(pattern.completed(win.marks))]
        squares = some_of([f"- {label(round_, n)}" for n in numbers if n], 1_400, "\n")
        note = _("-# On their honour. The host can **Reject** it, now or later.")
        text = lines(text, squares, note)
    if win.marks or isinstance(win.who, PaperCard):
        controls.append(reject_button(round_, win))
    return Screen(text, controls, *await _cards(emoji, round_, [shown], pattern))


def _what_follows(round_: Round, won: ev.StageWon, calls: int) -> str:
    if round_.over or round_.stage != won.stage + 1:
        return ""
    if round_.playing_for_places:
        after = _("Play goes on, for places: claim when you have it.")
    else:
        after = _("Next, on the same cards: **{pattern}**.", pattern=named(round_.pattern))
    if won.ready and len(round_.called) == calls:
        after += " " + _("Some cards have it already, so claim now!")
    if round_.paused:
        after += "\n" + _("⏸️ The game is still paused.")
    return after


def _headline(round_: Round, winners: Sequence[Finisher], pattern: Pattern, calls: int) -> str:
    facts = {"who": names_of(winners), "pattern": named(pattern)}
    if round_.options.on_honour:
        return ngettext(
            "{who} wins with **{pattern}**.",
            "{who} share the win with **{pattern}**.",
            len(winners),
            **facts,
        )
    if len(winners) > 1:
        return ngettext(
            "{who} share the win with **{pattern}** after {n} call.",
            "{who} share the win with **{pattern}** after {n} calls.",
            calls,
            **facts,
        )
    return ngettext(
        "{who} wins with **{pattern}** after {n} call.",
        "{who} wins with **{pattern}** after {n} calls.",
        calls,
        **facts,
    )


def _winning_cells(round_: Round, cards: Sequence[WinningCard], pattern: Pattern) -> str:
    """Name the cells that won, for anyone who cannot see the pictures."""
    rows = []
    for name, card, covered in cards:
        numbers = [card.cells[cell] for cell in cells_of(pattern.completed(covered))]
        cells = some_of([label(round_, n, 40) for n in numbers if n], 480 // len(cards), " · ")
        if not cells:
            continue
        if len(cards) > 1:
            cells = say(captioned(plain(name), cells))
        rows.append(f"-# {cells}")
    return lines(*rows)


def _prize(prize: str, result: StageResult) -> str:
    if len(result.takers) in (0, len(result.winners)):
        return prize and _("Prize: **{prize}**", prize=phrase(prize))
    who = names_of(result.takers)
    return _("🎁 **{prize}** goes to {who}, by the draw.", prize=phrase(prize), who=who)


def _chips_won(round_: Round, winners: Sequence[Finisher]) -> str:
    chips = sum(winner.win.prize for winner in winners)
    if not chips:
        return ""
    if any(round_.options.prizes):
        return ngettext("Pot: **{n} chip**", "Pot: **{n} chips**", chips)
    if len(winners) > 1:
        return ngettext("Prize: **{n} chip**, shared", "Prize: **{n} chips**, shared", chips)
    return ngettext("Prize: **{n} chip**", "Prize: **{n} chips**", chips)


def _why_unranked(round_: Round, result: StageResult, members: Sequence[int]) -> str:
    if round_.options.on_honour:
        return _("A game played on honour is not ranked.") if members else ""
    if round_.options.crowd_calls:
        return _("A game that the crowd calls is not ranked.") if members else ""
    if result.solo:
        return _("A solo game is practice, and is not ranked.")
    if not round_.calls.callers.isdisjoint(members):
        return _("A win by someone who chose the calls is not ranked.")
    return ""


async def result_screen(
    emoji: EmojiPictures,
    round_: Round,
    won: ev.StageWon,
    result: StageResult,
    ending: RoundResult | None,
) -> Screen:
    """Show who has won a stage. If that ended the game, this leads on to the next round."""
    options = round_.options
    winners = result.winners
    closing = ""
    controls: list[Control] = []
    if ending and won.stage == round_.last_stage and round_.ending is ev.Ending.WON:
        closing = _closing_words(round_, ending)
        controls = _next_round(round_)
    elif not round_.over:
        controls = [*playing_controls(round_), host_button(round_)]
    if not winners:
        return Screen(lines(_("A claim was made, and no longer stands."), closing), controls)
    pattern = options.stages[won.stage]
    calls = max(each.win.calls for each in winners)
    members = [win.who.user_id for win, name in winners if name and isinstance(win.who, Member)]
    # In a game that plays itself, a winner may not be watching.
    told = members[:_MAX_PINGED] if options.claim is Claiming.AUTO else []
    text = lines(
        f"### 🎉 {_headline(round_, winners, pattern, calls)}",
        _the_rest(names_of(winners) != names_of(winners, 10**6)),
        _winning_cells(round_, result.cards, pattern) if len(winners) <= len(result.cards) else "",
        _prize(options.prizes[won.stage], result),
        _chips_won(round_, winners),
        mentions(told),
        options.title and f"-# {phrase(options.title)}",
        _why_unranked(round_, result, members),
        closing or _what_follows(round_, won, calls),
    )
    uploads, missing = await _cards(emoji, round_, result.cards, pattern)
    return Screen(text, controls, uploads, missing, told)


def closed_screen(round_: Round, result: RoundResult, closed: ev.Closed) -> Screen:
    why = say(_ENDINGS[closed.reason])
    if round_.playing_for_places and closed.reason is ev.Ending.NO_WINNER:
        why = _("This game is over: everything was called.")
    elif result.ended_by:
        why = _("This game is over: **{name}** ended it.", name=plain(result.ended_by))
    returned = ngettext(
        "The pot's {n} chip went back to the players.",
        "The pot's {n} chips went back to the players.",
        closed.returned,
    )
    if closed.forfeited:
        returned += " " + _("A player who ends a game, or has it ended, forfeits their stake.")
    text = lines(why, returned if closed.returned else "", _closing_words(round_, result))
    return Screen(text, _next_round(round_))


# The end of a night: who won what, above the podium.

_MAX_LENGTH = 1_400
_MAX_APPENDIX_LENGTH = 3_900
_MAX_STEPS = 5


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
    rest = placed[_MAX_STEPS - 1 :]
    if len(rest) > 1:
        more = ngettext("and {n} more", "and {n} more", len(rest))
        placed[_MAX_STEPS - 1 :] = [rest[0]._replace(name=more)]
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
    fit = rows_that_fit(rows, _MAX_LENGTH)
    text = lines(
        heading(title, "##"),
        lines(*rows[:fit]) if rows else _("No round was played."),
        _("-# Thanks for playing! `/hall open` starts another night."),
    )
    if not rows:
        return Screen(text)
    export = button(_("Export"), "export-night", recap.rounds[-1].round.id)
    return Screen(text, [export], [_podium(recap)], some_of(rows[fit:], _MAX_APPENDIX_LENGTH, "\n"))


# Everything that has been called.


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
    game = some_of([person(*author) for author in of_game.items()], 180)
    lobby = some_of([person(*author) for author in of_lobby.items()], 180)
    return lines(
        game and _("-# This game's title, prize or phrases are from {who}.", who=game),
        lobby and _("-# The new lobby's title, prize or phrases are from {who}.", who=lobby),
    )


def board_screen(round_: Round, everyone: Everyone) -> Screen:
    """Show the calls, and how the players stand. Names that do not fit come in a file."""
    calls = _calls(round_)
    rows = _everyone(round_, everyone, plain)
    shown = some_of(rows, 600, "\n")
    uploads = list(calls.uploads)
    if shown != "\n".join(rows):
        whole = "\n".join(_everyone(round_, everyone, str)).replace("**", "").replace("`", "")
        uploads.append(Upload("results.txt", whole.encode(), _("Everyone, in order")))
    controls = []
    if not round_.over:
        controls = [my_card_button(round_), *auto_daub_controls(round_)]
        if round_.options.crowd_calls:
            controls.append(call_button(round_))
        if round_.ends_at and round_.started:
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
