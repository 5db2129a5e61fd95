"""Play chips, kept per server."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import time

from bot.rules.calendar import next_occurrence
from bot.rules.errors import RuleError, TooFewChipsError
from bot.rules.message import joined, message, plural
from bot.services import server_settings
from bot.services.request import Request
from data import chips, marks, records
from data.database import Connection

STARTING_CHIPS = 1_000
DAILY_CHIPS = 500
DAY = 86_400
RESTART_KEPT = 7 * DAY  # by when /daily would have given far more than a fresh start


def lock(db: Connection, request: Request) -> int:
    """The player's balance, which nobody else can change until this transaction ends."""
    records.save_name(db, request.guild_id, request.user_id, request.name)
    member = request.guild_id, request.user_id
    if chips.add_wallet(db, *member):
        if restart := marks.get_restart(db, *member, request.now):
            chips.mark_daily(db, *member, 0, restart.daily_until)
            marks.remove_restart(db, *member)
        return move(db, request, restart.chips if restart else STARTING_CHIPS, "welcome")
    return chips.balance(db, request.guild_id, request.user_id, lock=True) or 0


def forget(db: Connection, user_id: int, now: float) -> None:
    """Remember, by a hash, what stops an erasure from making chips."""
    marks.keep_restart(db, user_id, most=STARTING_CHIPS, now=now, until=now + RESTART_KEPT)


def move(db: Connection, request: Request, amount: int, reason: str) -> int:
    member = chips.WalletKey(request.guild_id, request.user_id)
    return chips.move(db, member, amount, ref=request.id, reason=reason, now=request.now)


def balance(db: Connection, request: Request) -> int:
    server_settings.load(db, request.guild_id).check_chips()
    member = request.guild_id, request.user_id
    found = chips.balance(db, *member)
    if found is None:
        restart = marks.get_restart(db, *member, request.now)
        found = restart.chips if restart else STARTING_CHIPS
    return found


def holdings(db: Connection, request: Request) -> tuple[int, int]:
    """The balance, and the chips on tables and in pots."""
    return balance(db, request), chips.in_play_of(db, request.guild_id, request.user_id)


@contextmanager
def advising(db: Connection, request: Request) -> Iterator[None]:
    """Tell someone who has too few chips how, or when, they can have more."""
    try:
        yield
    except TooFewChipsError as error:
        ready = next_daily(db, request.guild_id, request.user_id)
        if ready <= request.now:
            more = message("Collect more with `/daily`.")
        else:
            more = message("More come {when}.", when=f"<t:{int(ready)}:R>")
        raise RuleError(joined((error.message, more), " ")) from None


@dataclass(frozen=True)
class Daily:
    balance: int
    next_at: int


def next_daily(db: Connection, guild_id: int, user_id: int) -> float:
    """Return when `/daily` is next ready: after a midnight in the server's old zone and its new."""
    last = chips.last_daily(db, guild_id, user_id)
    zone = server_settings.load(db, guild_id).zone
    midnight = next_occurrence(last.at, zone, time()) if last.at else 0
    return max(last.until or 0, midnight)


def collect_daily(db: Connection, request: Request) -> Daily:
    settings = server_settings.load(db, request.guild_id)
    settings.check_chips()
    server_settings.check_not_barred(db, request.guild_id, request.user_id)
    before = lock(db, request)
    ready = next_daily(db, request.guild_id, request.user_id)
    if request.now < ready:
        raise RuleError(
            plural(
                "You have {n} chip and have already collected today's. The next are ready {when}.",
                "You have {n} chips and have already collected today's. The next are ready {when}.",
                before,
                when=f"<t:{int(ready)}:R>",
            )
        )
    tomorrow = next_occurrence(request.now, settings.zone, time())
    chips.mark_daily(db, request.guild_id, request.user_id, request.now, tomorrow)
    return Daily(move(db, request, DAILY_CHIPS, "daily"), int(tomorrow))
