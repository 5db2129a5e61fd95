"""A player's craps table, which waits in the database between rolls."""

from dataclasses import dataclass, field
from typing import Any

from bot.reading.craps import parse_craps_bet
from bot.reading.stakes import parse_stake
from bot.rules.casino.craps import Craps
from bot.rules.casino.craps_bets import CrapsBet, Kind
from bot.rules.casino.craps_table import CrapsTable, Settled
from bot.rules.casino.stakes import Stake
from bot.rules.errors import RuleError
from bot.services import records, server_settings, wallet
from bot.services.casino import plays
from bot.services.request import DM, Request
from data import chips
from data import plays as stored
from data.database import Connection

GAME = "craps"
_MOST_BETS = 10
_ROLLS_KEPT = 20
_STALE = "That roll has been made already. `/craps` shows your table as it is now."


@dataclass
class Session:
    """A table, what has happened at it in this game, and what has just happened."""

    table: CrapsTable
    turn: int  # buttons carry this, so that a second press of one does nothing
    rolls: list[int] = field(default_factory=list)
    net: int = 0
    staked: bool = False
    opening: dict[str, int] = field(default_factory=dict)  # the bets that `Again` repeats

    call: str = ""
    placed: list[tuple[CrapsBet, int]] = field(default_factory=list)
    settled: list[Settled] = field(default_factory=list)
    taken_down: int | None = None
    balance: int | None = None

    @property
    def finished(self) -> bool:
        return self.table.game.won is not None and not self.table.bets

    def next_game(self) -> None:
        self.table.game.reset()
        self.rolls, self.net, self.staked, self.opening = [], 0, False, {}


def _load(db: Connection, request: Request) -> Session:
    row = stored.craps_table(db, request.guild_id, request.user_id)
    game, state = Craps(request.name), row.state
    if not state:
        return Session(CrapsTable(game), request.id)
    game.point, game.won, game.roll_count = state["point"], state["won"], state["roll_count"]
    game.dice.faces = tuple(state["faces"])
    table = CrapsTable(game, {CrapsBet(Kind(kind), number): n for kind, number, n in state["bets"]})
    return Session(table, row.turn, state["rolls"], state["net"], state["staked"], state["opening"])


def _save(db: Connection, request: Request, session: Session) -> Session:
    game = session.table.game
    state: dict[str, Any] = {
        "point": game.point,
        "won": game.won,
        "roll_count": game.roll_count,
        "faces": game.dice.faces,
        "bets": [(bet.kind, bet.number, n) for bet, n in session.table.bets.items()],
        "rolls": session.rolls[-_ROLLS_KEPT:],
        "net": session.net,
        "staked": session.staked,
        "opening": session.opening,
    }
    stored.save_craps_table(db, request.guild_id, request.user_id, session.turn, state)
    if session.staked or session.table.at_stake or session.taken_down:
        session.balance = chips.balance(db, request.guild_id, request.user_id)
    return session


def check_owner(request: Request, owner: int | None) -> None:
    if owner not in (None, request.user_id):
        raise RuleError("That table belongs to someone else. Get your own with `/craps`.")


def _sit(db: Connection, request: Request, owner: int | None = None) -> Session:
    check_owner(request, owner)
    plays.begin(db, request, GAME)
    return _load(db, request)


def _place(
    db: Connection, request: Request, session: Session, bets: list[CrapsBet], stake: Stake | None
) -> None:
    """Put bets on the table, each with the stake. `_charge` then takes the chips."""
    rules, table = server_settings.admit(db, request, GAME), session.table
    if table.game.won is not None:
        session.next_game()
    each = 0
    if stake is not None and request.guild_id != DM:
        rules.check_chips()
        free = wallet.lock(db, request) - sum(amount for _, amount in session.placed)
        each = stake.each(free, rules.stake_limit, len(bets), table.at_stake)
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
        names = ", ".join(f"{amount:,} on {spot.name}" for spot, amount in session.placed)
        plays.complete(db, request, f"put {names}", 0)


def visit(
    db: Connection,
    request: Request,
    bet_text: str | None,
    stake_text: str | None,
    owner: int | None = None,
) -> Session:
    """Go back to the table or start a game, and add any bets. A bare stake is on the pass line."""
    session = _sit(db, request, owner)
    if session.finished:
        session.next_game()
        session.turn = request.id
    if bet_text is None and stake_text is None:
        if not session.table.at_stake:  # chips already on a table can always be played out
            server_settings.admit(db, request, GAME)
        return _save(db, request, session)
    stake = None if stake_text is None else parse_stake(stake_text)
    texts = [text for text in (bet_text or "pass").split(",", _MOST_BETS) if text.strip()]
    if not 1 <= len(texts) <= _MOST_BETS:
        raise RuleError(f"Add 1 to {_MOST_BETS} bets at a time, such as `field, hard 8`.")
    _place(db, request, session, [parse_craps_bet(text) for text in texts], stake)
    _charge(db, request, session)
    return _save(db, request, session)


def again(db: Connection, request: Request, owner: int, turn: int) -> Session:
    """A new game with the bets that opened the last one, and its come-out roll."""
    session = _sit(db, request, owner)
    if session.turn != turn or not session.finished:
        raise RuleError(_STALE)
    opening = session.opening
    server_settings.admit(db, request, GAME)
    session.next_game()
    for name, amount in opening.items():
        _place(db, request, session, [parse_craps_bet(name)], Stake(amount) if amount else None)
    _charge(db, request, session)
    _roll(db, request, session, whole_game=False)
    return _save(db, request, session)


def roll(db: Connection, request: Request, owner: int, turn: int, whole_game: bool) -> Session:
    session = _sit(db, request, owner)
    if session.turn != turn or session.finished:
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
    # Net counts roll by roll, so that walking away from a bad game does not hide it.
    score = records.Score(request.user_id, plays=0, net=net)
    if table.game.won is not None:
        won = (session.net > 0 if session.net else None) if session.staked else table.game.won
        score = records.Score(request.user_id, won=won, net=net, biggest_win=session.net)
    records.keep(db, request.guild_id, GAME, request.now, [score])
    plays.complete(db, request, session.call, net)


def take_down(db: Connection, request: Request, owner: int) -> Session:
    session = _sit(db, request, owner)
    session.taken_down = session.table.take_down()
    if not session.rolls:
        session.opening = {}
    if session.taken_down:
        wallet.move(db, request, session.taken_down, "craps take-down")
        plays.complete(db, request, f"took down {session.taken_down:,}", 0)
    return _save(db, request, session)
