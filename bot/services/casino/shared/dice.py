"""One point and one pair of dice for everyone. The first seat in the queue is the shooter's."""

from collections.abc import Collection
from dataclasses import replace
from fractions import Fraction
from math import ceil

from bot.rules.casino.craps import Craps
from bot.rules.casino.craps_bets import CrapsBet, Kind
from bot.rules.casino.craps_table import Settled, roll_for
from bot.rules.errors import RuleError
from bot.services import records, server_settings
from bot.services.casino import craps
from bot.services.casino.craps import GAME, Session
from bot.services.casino.shared import seating
from bot.services.casino.shared.seating import View
from bot.services.request import Request
from data import chips, shared
from data.database import Connection
from data.shared import Seat, SharedTable

SHOOTER_WAIT = 30
_TIME_TO_BET = 5  # between games, where there are others at the table


def session_of(table: SharedTable, seat: Seat, game: Craps | None = None) -> Session:
    """A seat's bets, and the latest roll that decided any."""
    session = craps.load_session(game or craps.load_game(table.state), table.turn, seat.state)
    if last := seat.state.get("last"):
        session.settled = [
            Settled(CrapsBet(Kind(kind), number), stake, Fraction(rate), stays)
            for kind, number, stake, rate, stays in last["settled"]
        ]
    return session


def _keep(db: Connection, seat: Seat, session: Session) -> None:
    seat.state |= craps.session_state(replace(session, opening={}, repeat={}))
    seat.at_stake = session.table.at_stake
    shared.save_seat(db, seat)


def _changed(
    db: Connection, request: Request, table: SharedTable, seat: Seat, session: Session
) -> Session:
    _keep(db, seat, session)
    if session.table.bets and not table.state.get("live"):
        table.state["live"], table.due_at = True, request.now + SHOOTER_WAIT
    seating.store(db, table)
    if session.table.at_stake or session.taken_down:
        session.balance = chips.balance(db, table.guild_id, seat.user_id)
    return session


def look(db: Connection, request: Request, table_id: int) -> Session:
    table = seating.locked(db, table_id)
    return session_of(table, seating.seat_of(db, request, table))


def bet(
    db: Connection, request: Request, table_id: int, text: str | None, stake: str | None
) -> Session:
    table, seat = seating.sit(db, request, table_id)
    session = replace(session_of(table, seat), settled=[])
    craps.add_bets(db, request, session, text, stake)
    if session.staked and any(amount for _, amount in session.placed):
        seat.state["play_id"] = request.id
    return _changed(db, request, table, seat, session)


def take_down(db: Connection, request: Request, table_id: int, names: Collection[str]) -> Session:
    table, seat = seating.sit(db, request, table_id)
    session = replace(session_of(table, seat), settled=[])
    craps.hand_back(db, request, session, names)
    return _changed(db, request, table, seat, session)


def set_working(db: Connection, request: Request, table_id: int, on: bool) -> Session:
    table, seat = seating.sit(db, request, table_id)
    session = session_of(table, seat)
    session.table.working = on
    return _changed(db, request, table, seat, session)


def shoot(db: Connection, request: Request, table_id: int, turn: int) -> View:
    table = seating.locked(db, table_id)
    seats = shared.seats(db, table_id=table_id)
    if not any(seat.at_stake for seat in seats):
        server_settings.load(db, table.guild_id).check_on(GAME)
    if not any(seat.user_id == request.user_id for seat in seats):
        raise RuleError("Press **Add bet** first, which puts you in line for the dice.")
    if seats[0].user_id != request.user_id:
        raise RuleError(
            "{who} has the dice. They pass on after a seven-out.", who=f"<@{seats[0].user_id}>"
        )
    if turn != table.turn:
        raise RuleError("That roll has been made already.")
    ready = table.state.get("rolled_at", 0) + _TIME_TO_BET
    if len(seats) > 1 and table.state.get("won") is not None and request.now < ready:
        raise RuleError("Give everyone a moment to bet. Roll {when}.", when=f"<t:{ceil(ready)}:R>")
    table.state["lapses"] = 0
    roll(db, table, seats, request.now)
    seating.store(db, table)
    return View(table, shared.seats(db, table_id=table_id))


def _pass_dice(db: Connection, seats: list[Seat]) -> None:
    seats[0].place = seats[-1].place + 1
    shared.save_seat(db, seats[0])


def lapse(db: Connection, table: SharedTable, seats: list[Seat], now: float) -> None:
    """The shooter is away. The next has a turn, and after that the house rolls as well."""
    lapses = table.state["lapses"] = table.state.get("lapses", 0) + 1
    table.due_at, first = now + SHOOTER_WAIT, seats[:1]
    for seat in seats:
        if not seat.state.get("bets"):
            shared.unseat(db, table_id=table.id, user_id=seat.user_id)
    betting = [seat for seat in seats if seat.state.get("bets")]
    if betting and betting[:1] == first:
        _pass_dice(db, betting)
    if lapses > 1 or len(seats) <= 1 or not betting:
        roll(db, table, shared.seats(db, table_id=table.id), now)


def roll(db: Connection, table: SharedTable, seats: list[Seat], now: float) -> None:
    game, scores = craps.load_game(table.state), []
    betting = sorted((s for s in seats if s.state.get("bets")), key=lambda seat: seat.user_id)
    sessions = [session_of(table, seat, game) for seat in betting]
    results = roll_for(game, [session.table for session in sessions])
    seating.remember(table, game.dice.total)
    for seat, session, settled in zip(betting, sessions, results, strict=True):
        net = sum(outcome.profit for outcome in settled)
        seating.pay(db, table, seat, sum(outcome.returned for outcome in settled), net, now)
        session.net += net
        score = craps.score(session, seat.user_id, net)
        if game.won is not None or not session.table.bets:  # their play is over
            won = session.net > 0 if session.net else None
            if not session.staked and (rates := sum(outcome.rate for outcome in settled)):
                won = rates > 0
            score = replace(score, plays=1, won=won, biggest_win=session.net)
            session.net, session.staked = 0, session.table.at_stake > 0
        scores.append(score)
        rows = [(s.bet.kind, s.bet.number, s.stake, str(s.rate), s.stays) for s in settled]
        if settled:
            gain = net if any(s.stake for s in settled) else sum(s.rate for s in settled)
            last = {"turn": table.turn, "net": net, "won": gain > 0 if gain else None}
            seat.state["last"] = {**last, "settled": rows}
        _keep(db, seat, session)
    records.keep(db, table.guild_id, GAME, now, scores)
    live = any(session.table.bets for session in sessions)
    table.state |= craps.game_state(game) | {
        "live": live,
        "rolled_at": now,
    }
    table.due_at = now + (SHOOTER_WAIT if live else seating.IDLE)
    if seats and game.won is False and game.point is not None:
        _pass_dice(db, seats)
