"""Joining and leaving a round."""

from dataclasses import dataclass
from itertools import islice

from bot.rules import fair
from bot.rules.card import Card
from bot.rules.errors import RuleError
from bot.services import wallet
from bot.services.hall import round as stored
from bot.services.hall.round import Round, State
from bot.services.request import Request
from data import records, rounds, seats
from data.database import Connection

MAX_PLAYERS = 2_000
# Late in a game nearly every card has a line, and at the very end all of them do.
_SPARE_CARDS = 1_000


@dataclass(frozen=True)
class Seat:
    round: Round
    new: bool
    paid: int = 0


def _fresh_card(round_: Round, user_id: int, slot: int) -> Card:
    spares = fair.cards_for(round_.seed, user_id, slot, len(round_.options.phrases))
    for card in islice(spares, _SPARE_CARDS):
        covered = round_.covered(card)
        if all(stage.missing(covered) for stage in round_.options.stages):
            return card
    raise RuleError("So much has been called that any new card would have won. Join the next game!")


def deal(db: Connection, round_: Round, names: dict[int, str], order: int) -> None:
    """Seat players, and owe each their cards by DM on behalf of the interaction `order`."""
    key = {"round_id": round_.id}
    players = [
        {**key, "user_id": user_id, "name": name, "paid": round_.options.buyin}
        for user_id, name in names.items()
    ]
    cards = [
        {**key, "user_id": user_id, "slot": slot, "dm_order": order}
        | {"cells": _fresh_card(round_, user_id, slot).cells}
        for user_id in names
        for slot in range(round_.options.cards)
    ]
    if players:
        seats.add(db, players, cards)


def _charge(db: Connection, request: Request, round_: Round) -> None:
    buyin = round_.options.buyin
    if round_.options.host_calls and request.user_id == round_.host_id:
        raise RuleError("You choose the calls in this game, so you cannot play for its pot.")
    balance = wallet.lock(db, request)
    if balance < buyin:
        raise RuleError(
            f"The buy-in is {buyin:,} chips and you have {balance:,}. Collect more with `/daily`."
        )
    wallet.move(db, request, -buyin, "buy-in")
    round_.pot += buyin


def price(db: Connection, round_id: int, user_id: int) -> int:
    """What joining would cost. Someone who left after the start has paid already."""
    return 0 if seats.player(db, round_id, user_id) else stored.live(db, round_id).options.buyin


def join(db: Connection, request: Request, round_id: int) -> Seat:
    with stored.changing(db, round_id) as round_:
        player = seats.player(db, round_id, request.user_id)
        if player and player.seated:
            return Seat(round_, new=False)
        if not player and (round_.stage or round_.state is State.CLAIMING):
            raise RuleError("Someone has already won, so this game is closed. Join the next one!")
        if seats.seated(db, round_id) >= MAX_PLAYERS:
            raise RuleError(f"This hall is full at {MAX_PLAYERS:,}. Open one in another channel.")
        records.save_name(db, request.guild_id, request.user_id, request.name)
        if round_.state is State.LOBBY:
            round_.restart_timer(request.now)
        if player:
            seats.change_player(db, round_id, request.user_id, seated=True)
            seats.change_cards(db, round_id, request.user_id, dm_order=request.id)
            return Seat(round_, new=True)
        if round_.options.buyin:
            _charge(db, request, round_)
        deal(db, round_, {request.user_id: request.name}, request.id)
        return Seat(round_, new=True, paid=round_.options.buyin)


def leave(db: Connection, request: Request, round_id: int) -> Round:
    """Before the start, a buy-in comes back. After it, the cards wait in case of a return."""
    with stored.changing(db, round_id) as round_:
        player = seats.player(db, round_id, request.user_id)
        if not player or not player.seated:
            raise RuleError("You are not in this game. Press `Join` to play.")
        if round_.state is not State.LOBBY:
            seats.change_player(db, round_id, request.user_id, seated=False)
            return round_
        seats.remove(db, round_id, request.user_id)
        round_.restart_timer(request.now)
        if player.paid:
            wallet.move(db, request, player.paid, "refund")
            round_.pot -= player.paid
        return round_


@dataclass(frozen=True)
class Lobby:
    round: Round
    players: int
    number: int  # which round of the night this is
    invited: int  # players from the last round, who have to pay in again


def lobby(db: Connection, round_id: int) -> Lobby | None:
    round_ = stored.find(db, round_id)
    if round_ is None:
        return None
    earlier = [r for r in rounds.of_night(db, round_.guild_id, round_.night_id) if r < round_id]
    invited = len(seats.active(db, earlier[-1])) if earlier and round_.options.buyin else 0
    return Lobby(round_, seats.seated(db, round_id), len(earlier) + 1, invited)
