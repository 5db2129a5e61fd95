"""What a round says in its channel. None of it grows with the crowd."""

from discord import ButtonStyle

from bot.render.board import draw_board
from bot.render.card import draw_card
from bot.render.pattern import draw_stages
from bot.rules import fair
from bot.rules.bingo_odds import mean_calls
from bot.rules.text import count
from bot.services.hall.clockwork import Post
from bot.services.hall.results import Result
from bot.services.hall.round import CLAIM_WINDOW, Round, State
from bot.services.hall.seating import Lobby
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import plain, some_of
from cogs.bingo.card_screen import alt_text, earlier_calls, label, undrawn

_CARDS_SHOWN = 4
_DAUBING = {"manual": "you daub", "strict": "only daubed cells count", "auto": "the bot daubs"}
_ENDINGS = {
    "idle": "This game is over: it closed after a long time with nothing happening.",
    "no winner": "This game is over: everything was called, and nobody claimed.",
    "ended": "This game is over: the host ended it.",
}


def _lines(*lines: str) -> str:
    return "\n".join(line for line in lines if line)


def _minutes(lobby: Lobby) -> int:
    options = lobby.round.options
    cards = max(lobby.players, 1) * options.cards
    calls = max(mean_calls(stage, cards, options.balls) for stage in options.stages)
    return max(round((calls * lobby.round.pace + CLAIM_WINDOW * len(options.stages)) / 60), 1)


def lobby_text(lobby: Lobby) -> str:
    round_, options = lobby.round, lobby.round.options
    stages = ", then ".join(f"**{plain(stage.name)}**" for stage in options.stages)
    if len(options.stages) == 1:
        stages += f": {round_.pattern.about}"
    timing = f"A call every {round_.pace} s, about {count(_minutes(lobby), 'minute')} in all"
    terms = [
        "The host calls each phrase as it happens" if options.host_calls else timing,
        f"{count(options.cards, 'card')} each",
        _DAUBING[options.daub],
        *([] if options.history else ["no history"]),
    ]
    join = "Press **Join** and I will send your card by DM."
    if options.buyin:
        join = f"**Join** costs {count(options.buyin, 'chip')} and sends your card by DM."
    if round_.over:
        join = "This game is over."
    elif round_.state is not State.LOBBY:
        join = f"Under way! {join}" if round_.stage == 0 else "Under way, and closed to newcomers."
    elif lobby.invited:
        join += f" Last round's {count(lobby.invited, 'player')}: press it to pay in again."
    elif lobby.number > 1 and not options.buyin:
        join = f"Those who played last round are in, with new cards. Anyone else: {join}"
    title = "Word bingo" if options.phrases else "Bingo"
    return _lines(
        f"## {title}" + (f", round {lobby.number}" if lobby.number > 1 else ""),
        f"Playing for {stages}",
        f"**{count(lobby.players, 'player')}** · Host: {plain(round_.host_name)}"
        + (f" · Pot: **{count(round_.pot, 'chip')}**" if round_.pot else ""),
        " · ".join(terms),
        join,
        f"-# Fair draw, SHA-256 of the seed: `{fair.fingerprint(round_.seed)}`",
    )


def lobby_controls(round_: Round) -> list[Control]:
    controls = [
        button("Join", "join", round_.id, style=ButtonStyle.success),
        button("Leave", "leave", round_.id),
    ]
    if not round_.called and (round_.state is State.LOBBY or round_.over):
        controls.append(button("Start", "start", round_.id, style=ButtonStyle.primary))
    return controls


def lobby_screen(lobby: Lobby) -> Screen:
    stages = lobby.round.options.stages
    alt = "To win: " + "; then ".join(f"{stage.name}, {stage.about}" for stage in stages)
    picture = Upload("pattern.png", draw_stages(stages), alt)
    return Screen(lobby_text(lobby), lobby_controls(lobby.round), [picture])


def _call(round_: Round, ball: int, position: int, one_away: int) -> Screen:
    options = round_.options
    facts = f"Call {position} of {options.balls} · Playing for {plain(round_.pattern.name)}"
    # Read aloud, the earlier calls would sound like new ones.
    earlier = "" if options.tts else earlier_calls(round_, position)
    close = f"🔥 {count(one_away, 'card')} {'is' if one_away == 1 else 'are'} one away"
    text = _lines(
        f"# {label(round_, ball)}",
        facts,
        earlier and f"Before that: {earlier}",
        close if one_away and options.history else "",
        "That was the last call. You have a minute to claim." if position == options.balls else "",
    )
    controls = [
        button("BINGO!", "claim", round_.id, style=ButtonStyle.success),
        button("My card", "card", round_.id, style=ButtonStyle.primary),
        button("Board", "board", round_.id),
    ]
    return Screen(text, controls)


def _names(result: Result) -> str:
    return some_of([f"**{plain(winner.name)}**" for winner in result.winners], 300)


def _closing_words(round_: Round, result: Result) -> str:
    standings = [
        f"`{rank}.` {plain(name)} · {count(n, 'win')}" for rank, name, n in result.standings
    ]
    worth_showing = standings and (result.rounds > 1 or len(round_.options.stages) > 1)
    heading = f"**Tonight's standings**, after {count(result.rounds, 'round')}"
    return _lines(*([heading, *standings] if worth_showing else []), _reveal(round_))


def _reveal(round_: Round) -> str:
    balls = f" --balls {round_.options.balls}" if round_.options.phrases else ""
    return f"-# Check the draw's seed: `bingohall verify {round_.seed.hex()}{balls}`"


def _next_round(round_: Round) -> list[Control]:
    again = button("Next round", "next-round", round_.id, style=ButtonStyle.primary)
    return [again, button("Board", "board", round_.id)] if round_.called else [again]


def _result(round_: Round, result: Result, stage: int, ready: bool) -> Screen:
    pattern, winners = round_.options.stages[stage], result.winners
    last = stage + 1 == len(round_.options.stages)
    verb = "wins" if len(winners) == 1 else "share the win"
    prize = sum(winner.prize for winner in winners)
    after = (
        ""
        if last
        else f"Next, on the same cards: **{plain(round_.options.stages[stage + 1].name)}**."
    )
    if ready:
        after += " Some cards have it already, so claim now!"
    text = _lines(
        "## 🎉 BINGO!",
        f"{_names(result) or 'A former player'} {verb} with **{plain(pattern.name)}** "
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
        picture = draw_card(winner.card, winner.covered, pattern, round_.options.phrases, lit)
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


def post_screen(post: Post) -> Screen:
    round_, result = post.round, post.result
    window = f"You have {CLAIM_WINDOW} seconds to press **BINGO!**"
    if post.lobby:
        return lobby_screen(post.lobby)
    if post.kind == "call":
        return _call(round_, **post.detail)
    if post.kind == "undone":
        return Screen(f"↩️ The host took back **{label(round_, post.detail['ball'])}**.")
    if post.kind == "closing":
        return Screen(f"📣 The host is ending the game, but a card has the pattern. {window}")
    if post.kind == "reopened":
        return Screen(f"📣 I was away for a moment, so claims are open again. {window}")
    assert result is not None
    if post.kind == "claimed":
        who = _names(result) or "Someone"
        return Screen(f"📣 {who} called bingo! Have it too? {window} and share the win.")
    if post.kind == "result":
        return _result(round_, result, **post.detail)
    returned = post.detail["returned"]
    text = _lines(
        _ENDINGS[post.detail["reason"]],
        f"The pot's {count(returned, 'chip')} went back to the players." if returned else "",
        _closing_words(round_, result),
    )
    return Screen(text, _next_round(round_))


def bare_text(post: Post) -> str:
    """A post with nobody's name or phrase in it, for when Discord refuses the real one."""
    news = {
        "lobby": "A bingo game is open. **Join** sends your card by DM.",
        "call": "There is a new call, and **Board** has it.",
        "undone": "The host took back a call.",
        "result": "Bingo! We have a winner.",
        "closed": "This game is over.",
    }
    return _lines(
        news.get(post.kind, f"Claims are open for {CLAIM_WINDOW} seconds."),
        "-# Discord would not let me say more.",
        _reveal(post.round) if post.round.over else "",
    )


def board_screen(round_: Round) -> Screen:
    """Once a game is over it shows every call, to compare with the seed."""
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
    alt = "The board of 75 numbers. Called: " + ", ".join(calls)
    return Screen(text, uploads=[Upload("board.png", draw_board(tuple(shown)), alt)])
