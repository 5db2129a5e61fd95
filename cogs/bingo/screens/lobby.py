"""The lobby."""

from collections.abc import Sequence
from math import ceil

from discord import ButtonStyle

from bot.render.pattern import draw_stages
from bot.rules.bingo import fair
from bot.rules.bingo.layouts import CLASSIC
from bot.rules.bingo.odds import mean_calls
from bot.rules.bingo.options import Caller, Claiming, Daub, Options, Winners
from bot.rules.bingo.round import CLAIM_WINDOW, Round
from bot.rules.text import count
from bot.services.bingo.seating import Lobby
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import from_now, heading, lines, phrase, plain, some_of
from data.wins import Leader

_CALLING = {
    Caller.HOST: "The host calls each phrase as it happens",
    Caller.PLAYERS: "Nobody calls: players mark what they see, on their honour",
}


def _minutes(lobby: Lobby) -> int:
    options = lobby.round.options
    cards = max(lobby.players, 1) * options.cards
    calls = max(
        mean_calls(options.layout, stage, cards, len(options.phrases)) for stage in options.stages
    )
    return max(round((calls * lobby.round.pace + CLAIM_WINDOW * len(options.stages)) / 60), 1)


def _title(options: Options) -> str:
    layout = options.layout
    if options.phrases:
        return "Word bingo" if layout is CLASSIC else f"Word bingo, {layout.name}"
    if layout is CLASSIC:
        return "Bingo"
    balls = f"{layout.balls}-ball"
    return f"Bingo, {balls}" if layout.name == balls else f"Bingo, {layout.name} ({balls})"


def _terms(lobby: Lobby) -> list[str]:
    """How long it takes, and then only what differs from the usual."""
    round_, options = lobby.round, lobby.round.options
    timing = f"A call every {round_.pace} s, about {count(_minutes(lobby), 'minute')} in all"
    terms = (
        (True, _CALLING.get(options.caller, timing)),
        (round_.ends_at, f"ends {from_now(round_.ends_at or 0)}"),
        (options.cards > 1, f"{options.cards} cards each"),
        (options.daub is Daub.STRICT, "only daubed cells count"),
        (options.daub is Daub.AUTO, "the bot daubs"),
        (options.claim is Claiming.AUTO, "the bot claims"),
        (options.winners is Winners.EVERYONE, "everyone plays to the finish"),
        (not options.history, "no history"),
    )
    return [text for applies, text in terms if applies]


def _how_to_join(lobby: Lobby) -> str:
    round_, buyin = lobby.round, lobby.round.options.buyin
    join = "Press **Join** and I will send your card by DM."
    if buyin:
        join = f"**Join** costs {count(buyin, 'chip')} and sends your card by DM."
    if round_.over:
        return "This game is over."
    if round_.started:
        return (
            f"Under way! {join}"
            if round_.open_to_newcomers
            else "Under way, and closed to newcomers."
        )
    if lobby.missing:
        return f"{join}\nYet to pay in: {some_of([plain(name) for name in lobby.missing], 300)}"
    if lobby.number > 1 and not buyin:
        return f"Last round's players are in, with new cards. Anyone else: {join}"
    return join


def lobby_text(lobby: Lobby) -> str:
    round_, options = lobby.round, lobby.round.options
    stages = ", then ".join(f"**{plain(stage.name)}**" for stage in options.stages)
    if len(options.stages) == 1:
        stages += f": {round_.pattern.about}"
    game = _title(options) + (f", round {lobby.number}" if lobby.number > 1 else "")
    cohosts = (
        f", with {some_of([plain(name) for name in lobby.cohosts], 100)}" if lobby.cohosts else ""
    )
    starts = round_.starts_at
    return lines(
        heading(phrase(options.title), "##") + f"\n{game}" if options.title else f"## {game}",
        f"Playing for {stages}",
        options.prize and f"Prize: **{phrase(options.prize)}**",
        f"⏰ Starts {from_now(starts)}, at <t:{ceil(starts)}:t>" if starts else "",
        f"**{count(lobby.players, 'player')}** · Host: {plain(round_.host_name)}{cohosts}"
        + (f" · Pot: **{count(round_.pot, 'chip')}**" if round_.pot else ""),
        " · ".join(_terms(lobby)),
        standings("Standings", lobby.standings, 300),
        _how_to_join(lobby),
        f"-# Fair draw, SHA-256 of the seed: `{fair.fingerprint(round_.seed)}`",
    )


def standings(title: str, leaders: Sequence[Leader], room: int) -> str:
    rows = [f"`{rank}.` {plain(name)} · {count(wins, 'win')}" for rank, name, wins in leaders]
    return lines(f"**{title}**", some_of(rows, room, "\n")) if rows else ""


def lobby_controls(round_: Round) -> list[Control]:
    controls = [
        button("Join", "join", round_.id, style=ButtonStyle.success),
        button("Leave", "leave", round_.id),
        button("Start", "start", round_.id, style=ButtonStyle.primary),
        button("Options", "options", round_.id),
    ]
    return [] if round_.over else controls[:2] if round_.started else controls


def lobby_screen(lobby: Lobby) -> Screen:
    stages = lobby.round.options.stages
    alt = "To win: " + "; then ".join(f"{stage.name}, {stage.about}" for stage in stages)
    picture = Upload("pattern.png", draw_stages(lobby.round.options.layout, stages), alt)
    return Screen(lobby_text(lobby), lobby_controls(lobby.round), [picture])
