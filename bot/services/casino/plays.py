"""A play of any game that one turn settles."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from bot.reading.stakes import parse_stake
from bot.rules.casino.bets import Bet
from bot.rules.casino.stakes import Stake
from bot.rules.errors import RuleError
from bot.rules.game import Game
from bot.rules.message import Message, Value, joined, message, term
from bot.services import records, server_settings, wallet
from bot.services.request import DM, AlreadyHandledError, Request
from bot.services.server_settings import ServerSettings
from data import plays
from data.database import Connection
from data.records import save_name

_NAMED = 5  # bets, in a summary


@dataclass(frozen=True)
class Wager:
    game: Game
    bets: Sequence[Bet] = ()
    turns: int = 1  # bets ride on the first
    hint: Value = ""  # how to add a bet, for someone who staked on nothing


@dataclass(frozen=True)
class Played:
    results: list[str]
    bets: list[tuple[Bet, bool]]  # each bet, and whether it won
    stake: int  # on each bet
    net: int
    balance: int | None  # None when no chips were staked
    nth: int  # in a row, by `Again`


def begin(db: Connection, request: Request, game: str) -> None:
    """Make sure that this interaction plays only once."""
    if not plays.begin(db, request.id, request.guild_id, request.user_id, game, request.now):
        raise AlreadyHandledError
    if request.guild_id != DM:
        save_name(db, request.guild_id, request.user_id, request.name)


def complete(
    db: Connection, request: Request, summary: Value, net: int, wager: dict[str, Any] | None = None
) -> None:
    plays.complete(db, request.id, summary, net, wager or {})


def staked_on(stake: int, bets: Sequence[Bet]) -> Message:
    names = joined([*(bet.title for bet in bets[:_NAMED]), "…" * (len(bets) > _NAMED)])
    if stake:
        return message("{chips} on {bet}", chips=stake, bet=names)
    return message("bet on {bets}", bets=names)


def afford(
    db: Connection,
    request: Request,
    rules: ServerSettings,
    stake: Stake | None,
    bets: int,
    placed: int = 0,
    promised: int = 0,
) -> int:
    """The chips on each bet, or 0 for fun. Those `promised` are placed, but not yet charged."""
    if stake is None or request.guild_id == DM:
        return 0
    rules.check_chips()
    with wallet.advising(db, request):
        return stake.each(wallet.lock(db, request) - promised, rules.stake_limit, bets, placed)


def recall(
    db: Connection, request: Request, game: str, play_id: int
) -> tuple[str | None, dict[str, Any]]:
    """The stake and options of the player's own earlier play."""
    server_settings.admit(db, request, game)
    earlier = plays.get(db, play_id)
    if earlier is None:
        raise RuleError("I no longer have that play. Start afresh with `/{game}`.", game=game)
    if earlier.user_id != request.user_id:
        raise RuleError(
            "That button belongs to someone else. Play your own with `/{game}`.", game=game
        )
    stake = earlier.wager["stake"]
    return str(stake) if stake else None, earlier.wager["typed"]


def play(
    db: Connection,
    request: Request,
    game: str,
    wager: Wager,
    stake_text: str | None,
    typed: dict[str, Any],
    repeats: int | None = None,
) -> Played:
    """Take the stakes, play and pay. `repeats` is the play whose `Again` was pressed."""
    rules = server_settings.admit(db, request, game)
    begin(db, request, game)
    if repeats is not None and not plays.mark_repeated(db, repeats):
        raise RuleError(
            "That was already played again; `/stats` has the result. Try `/{game}`.", game=game
        )
    earlier = plays.get(db, repeats) if repeats else None
    nth = earlier.wager.get("nth", 1) + 1 if earlier else 1
    asked, balance = None if stake_text is None else parse_stake(stake_text), None
    if asked and not wager.bets:
        raise RuleError("A stake needs something to ride on. {hint}", hint=wager.hint)
    stake = afford(db, request, rules, asked, len(wager.bets))

    results = [wager.game.play_a_turn() for _ in range(wager.turns)]
    bets = [(bet, bet.returns(results[0], 1) > 0) for bet in wager.bets]
    net = sum(bet.returns(results[0], stake) - stake for bet in wager.bets)
    if stake:
        balance = wallet.move(db, request, net, game)
    if request.guild_id != DM:
        gain = sum(bet.returns(results[0], 1) - 1 for bet in wager.bets)
        won = gain > 0 if gain else None
        score = records.Score(request.user_id, won=won, net=net, biggest_win=net, staked=stake > 0)
        records.keep(db, request.guild_id, game, request.now, [score])
    summary: Value = term(game, results[0]) if len(results) == 1 else ", ".join(results)
    if wager.bets:
        summary = joined((summary, " (", staked_on(stake, wager.bets), ")"), "")
    complete(db, request, summary, net, {"stake": stake, "typed": typed, "nth": nth})
    return Played(results, bets, stake, net, balance, nth)
