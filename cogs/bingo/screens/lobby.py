"""The lobby."""

from discord import ButtonStyle

from bot.render.pattern import draw_stages
from bot.rules.bingo import fair
from bot.rules.bingo.layouts import CLASSIC
from bot.rules.bingo.odds import mean_calls
from bot.rules.bingo.options import Caller, Daub, Options, Winners
from bot.rules.bingo.round import CLAIM_WINDOW, Round
from bot.rules.text import count
from bot.services.bingo.seating import Lobby
from bot.ui.screen import Control, Screen, Upload, button
from bot.ui.text import from_now, lines, plain

_DAUBING = {
    Daub.MANUAL: "you daub",
    Daub.STRICT: "only daubed cells count",
    Daub.AUTO: "the bot daubs",
}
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


def lobby_text(lobby: Lobby) -> str:
    round_, options = lobby.round, lobby.round.options
    stages = ", then ".join(f"**{plain(stage.name)}**" for stage in options.stages)
    if len(options.stages) == 1:
        stages += f": {round_.pattern.about}"
    timing = f"A call every {round_.pace} s, about {count(_minutes(lobby), 'minute')} in all"
    terms = [
        _CALLING.get(options.caller, timing),
        *([f"ends {from_now(round_.ends_at)}"] if round_.ends_at else []),
        *(["everyone plays to the finish"] if options.winners is Winners.EVERYONE else []),
        f"{count(options.cards, 'card')} each",
        _DAUBING[options.daub],
        *([] if options.history else ["no history"]),
    ]
    join = "Press **Join** and I will send your card by DM."
    if options.buyin:
        join = f"**Join** costs {count(options.buyin, 'chip')} and sends your card by DM."
    if round_.over:
        join = "This game is over."
    elif round_.started:
        join = (
            f"Under way! {join}"
            if round_.open_to_newcomers
            else "Under way, and closed to newcomers."
        )
    elif lobby.invited:
        join += f" Last round's {count(lobby.invited, 'player')}: press it to pay in again."
    elif lobby.number > 1 and not options.buyin:
        join = f"Those who played last round are in, with new cards. Anyone else: {join}"
    return lines(
        f"## {_title(options)}" + (f", round {lobby.number}" if lobby.number > 1 else ""),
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
    if not round_.called and (not round_.started or round_.over):
        controls.append(button("Start", "start", round_.id, style=ButtonStyle.primary))
    return controls


def lobby_screen(lobby: Lobby) -> Screen:
    stages = lobby.round.options.stages
    alt = "To win: " + "; then ".join(f"{stage.name}, {stage.about}" for stage in stages)
    picture = Upload("pattern.png", draw_stages(lobby.round.options.layout, stages), alt)
    return Screen(lobby_text(lobby), lobby_controls(lobby.round), [picture])
