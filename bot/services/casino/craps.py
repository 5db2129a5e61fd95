"""A player's craps table, which waits in the database between rolls."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from bot.reading.craps import parse_craps_bet
from bot.reading.stakes import parse_stake
from bot.rules.casino.craps import Craps
from bot.rules.casino.craps_bets import CrapsBet, Kind
from bot.rules.casino.craps_table import CrapsTable, Settled
from bot.rules.casino.stakes import Stake
from bot.rules.errors import RuleError
from bot.rules.message import Value, joined, message
from bot.services import records, server_settings, wallet
from bot.services.casino import plays
from bot.services.request import DM, Request
from data import chips
from data import plays as stored
from data.database import Connection

GAME = "craps"
_MOST_BETS = 10
_ROLLS_KEPT = 20
_STALE = message("That roll has been made already. `/craps` shows your table as it is now.")


@dataclass
class Session:
    """A table, what has happened at it in this game, and what has just happened."""

    table: CrapsTable
    turn: int  # buttons carry this, so that a second press of one does nothing
    rolls: list[int] = field(default_factory=list)
    net: int = 0
    staked: bool = False
    opening: dict[str, int] = field(default_factory=dict)  # this game's first bets
    repeat: dict[str, int] = field(default_factory=dict)  # an earlier game's, if it has none
    games: int = 1

    call: Value = ""
    placed: list[tuple[CrapsBet, int]] = field(default_factory=list)
    settled: list[Settled] = field(default_factory=list)
    taken_down: int | None = None
    balance: int | None = None
    lost_stake: bool = False  # `Again` had no bet that can open a game

    @property
    def finished(self) -> bool:
        return self.table.game.won is not None and not self.table.bets

    def next_game(self) -> None:
        self.table.game.reset()
        self.repeat, self.games = self.opening or self.repeat, self.games + 1
        self.rolls, self.net, self.staked, self.opening = [], 0, False, {}


def load_game(state: dict[str, Any]) -> Craps:
    game = Craps()
    if "point" in state:
        game.point, game.won, game.roll_count = state["point"], state["won"], state["roll_count"]
        game.dice.faces = tuple(state["faces"])
    return game


def game_state(game: Craps) -> dict[str, Any]:
    return {
        "point": game.point,
        "won": game.won,
        "roll_count": game.roll_count,
        "faces": game.dice.faces,
    }


_KEPT = ("rolls", "net", "staked", "opening", "repeat", "games")


def load_session(game: Craps, turn: int, state: dict[str, Any]) -> Session:
    bets = {CrapsBet(Kind(kind), number): n for kind, number, n in state.get("bets", ())}
    table = CrapsTable(game, bets, state.get("working", False))
    return Session(table, turn, **{name: state[name] for name in _KEPT if name in state})


def session_state(session: Session) -> dict[str, Any]:
    return {name: getattr(session, name) for name in _KEPT} | {
        "bets": [(bet.kind, bet.number, n) for bet, n in session.table.bets.items()],
        "working": session.table.working,
        "rolls": session.rolls[-_ROLLS_KEPT:],
    }


def _load(db: Connection, request: Request) -> Session:
    row = stored.craps_table(db, request.guild_id, request.user_id)
    return load_session(load_game(row.state), row.turn if row.state else request.id, row.state)


def _save(db: Connection, request: Request, session: Session) -> Session:
    state, member = (
        game_state(session.table.game) | session_state(session),
        (request.guild_id, request.user_id),
    )
    stored.save_craps_table(db, *member, session.turn, state, session.table.at_stake)
    if session.staked or session.table.at_stake or session.taken_down:
        session.balance = chips.balance(db, *member)
    return session


def look(db: Connection, request: Request, owner: int | None = None, turn: int = 0) -> Session:
    """The player's table, if it is still at the `turn` that a button was made for."""
    settings = server_settings.load(db, request.guild_id)
    if owner not in (None, request.user_id):
        settings.check_on(GAME)
        raise RuleError("That table belongs to someone else. Get your own with `/craps`.")
    session = _load(db, request)
    if not session.table.at_stake:  # chips already on a table can always be played out
        settings.check_on(GAME)
    if turn and session.turn != turn:
        raise RuleError(_STALE)
    return session


def _sit(db: Connection, request: Request, owner: int | None = None, turn: int = 0) -> Session:
    plays.begin(db, request, GAME)
    return look(db, request, owner, turn)


def _place(
    db: Connection, request: Request, session: Session, bets: list[CrapsBet], stake: Stake | None
) -> None:
    """Put bets on the table, each with the stake. `_charge` then takes the chips."""
    rules, table = server_settings.admit(db, request, GAME), session.table
    if table.game.won is not None:
        session.next_game()
    promised = sum(amount for _, amount in session.placed)
    each = plays.afford(db, request, rules, stake, len(bets), table.at_stake, promised)
    for bet in bets:
        spot, amount = table.spot_for(bet), each
        if each and stake == Stake() and (most := table.odds_allowed(spot)) is not None:
            amount = max(min(each, most - table.bets.get(spot, 0)), 1)
        session.placed.append((table.place(spot, amount), amount))
        if not session.rolls and table.odds_allowed(spot) is None:  # odds need a bet to back
            session.opening[spot.name] = session.opening.get(spot.name, 0) + amount


def _charge(db: Connection, request: Request, session: Session) -> None:
    if total := sum(amount for _, amount in session.placed):
        session.staked = True
        wallet.move(db, request, -total, "craps bet")
        bets = joined(message("{chips} on {bet}", chips=n, bet=b.title) for b, n in session.placed)
        plays.complete(db, request, message("new bets: {bets}", bets=bets), 0)


def add_bets(
    db: Connection, request: Request, session: Session, bet_text: str | None, stake_text: str | None
) -> None:
    """A bare stake is on the pass line."""
    stake = None if stake_text is None else parse_stake(stake_text)
    texts = [text for text in (bet_text or "pass").split(",", _MOST_BETS) if text.strip()]
    if not 1 <= len(texts) <= _MOST_BETS:
        raise RuleError(
            "Add 1 to {most_bets} bets at a time, such as `field, hard 8`.", most_bets=_MOST_BETS
        )
    _place(db, request, session, [parse_craps_bet(text) for text in texts], stake)
    _charge(db, request, session)


def visit(
    db: Connection,
    request: Request,
    bet_text: str | None,
    stake_text: str | None,
    owner: int | None = None,
    turn: int = 0,
) -> Session:
    """Go back to the table or start a game, and add any bets."""
    session = _sit(db, request, owner, turn)
    if session.finished:
        session.next_game()
        session.turn, session.repeat, session.games = request.id, {}, 1
    if bet_text is not None or stake_text is not None:
        add_bets(db, request, session, bet_text, stake_text)
    elif not session.table.at_stake:
        server_settings.admit(db, request, GAME)
    return _save(db, request, session)


def again(db: Connection, request: Request, owner: int, turn: int) -> Session:
    """A new game with the bets that opened the last one, and its come-out roll."""
    session = _sit(db, request, owner, turn)
    if not session.finished:
        raise RuleError(_STALE)
    server_settings.admit(db, request, GAME)
    was_staked = session.staked
    session.next_game()
    for name, amount in session.repeat.items():
        _place(db, request, session, [parse_craps_bet(name)], Stake(amount) if amount else None)
    session.lost_stake = was_staked and not session.table.at_stake
    _charge(db, request, session)
    _roll(db, request, session, whole_game=False)
    return _save(db, request, session)


def roll(db: Connection, request: Request, owner: int, turn: int, whole_game: bool) -> Session:
    session = _sit(db, request, owner, turn)
    if session.finished:
        raise RuleError(_STALE)
    _roll(db, request, session, whole_game)
    return _save(db, request, session)


def _roll(db: Connection, request: Request, session: Session, whole_game: bool) -> None:
    table = session.table
    if table.game.won is not None:
        session.next_game()
    session.turn = request.id
    session.staked |= table.at_stake > 0
    while True:
        session.call, settled = table.roll()
        session.rolls.append(table.game.dice.total)
        session.settled += settled
        if not whole_game or table.game.won is not None:
            break
    net = sum(outcome.profit for outcome in session.settled)
    session.net += net
    if returned := sum(outcome.returned for outcome in session.settled):
        wallet.move(db, request, returned, "craps win")
    if request.guild_id == DM:
        return
    records.keep(db, request.guild_id, GAME, request.now, [score(session, request.user_id, net)])
    plays.complete(db, request, session.call, net)


def score(session: Session, user_id: int, net: int) -> records.Score:
    """For one roll. Net counts roll by roll, so that walking away does not hide a bad game."""
    game, staked = session.table.game, session.staked
    if game.won is None:
        return records.Score(user_id, plays=0, net=net, staked=staked)
    won = (session.net > 0 if session.net else None) if staked else game.won
    return records.Score(user_id, won=won, net=net, biggest_win=session.net, staked=staked)


def hand_back(
    db: Connection, request: Request, session: Session, names: Collection[str] | None
) -> None:
    session.taken_down = session.table.take_down(names)
    if not session.rolls:
        standing = {bet.name for bet in session.table.bets}
        session.opening = {name: n for name, n in session.opening.items() if name in standing}
    if session.taken_down:
        wallet.move(db, request, session.taken_down, "craps take-down")
        plays.complete(db, request, message("took down {chips}", chips=session.taken_down), 0)


def take_down(
    db: Connection,
    request: Request,
    owner: int,
    turn: int = 0,
    names: Collection[str] | None = None,
) -> Session:
    session = _sit(db, request, owner, turn)
    hand_back(db, request, session, names)
    return _save(db, request, session)


def set_working(db: Connection, request: Request, owner: int, turn: int, on: bool) -> Session:
    session = _sit(db, request, owner, turn)
    session.table.working = on
    return _save(db, request, session)
