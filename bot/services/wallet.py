"""Play chips, kept per server."""

from dataclasses import dataclass

from bot.rules.errors import RuleError
from bot.services import server_settings
from bot.services.request import Request
from data import chips, records
from data.database import Connection

STARTING_CHIPS = 1_000
DAILY_CHIPS = 500
DAY = 86_400


def lock(db: Connection, request: Request) -> int:
    """The player's balance, which nobody else can change until this transaction ends."""
    records.save_name(db, request.guild_id, request.user_id, request.name)
    if chips.add_wallet(db, request.guild_id, request.user_id):
        return move(db, request, STARTING_CHIPS, "welcome")
    return chips.balance(db, request.guild_id, request.user_id, lock=True) or 0


def move(db: Connection, request: Request, amount: int, reason: str) -> int:
    return chips.move(
        db, request.guild_id, request.user_id, amount, request.id, reason, request.now
    )


def balance(db: Connection, request: Request) -> int:
    server_settings.load(db, request.guild_id).check_chips()
    found = chips.balance(db, request.guild_id, request.user_id)
    return STARTING_CHIPS if found is None else found


@dataclass(frozen=True)
class Daily:
    balance: int
    next_at: int


def collect_daily(db: Connection, request: Request) -> Daily:
    server_settings.load(db, request.guild_id).check_chips()
    before = lock(db, request)
    today = int(request.now // DAY)
    tomorrow = (today + 1) * DAY
    if not chips.mark_daily(db, request.guild_id, request.user_id, today):
        raise RuleError(
            f"You have {before:,} chips and have already collected today's. "
            f"The next are ready <t:{tomorrow}:R>, at midnight UTC."
        )
    return Daily(move(db, request, DAILY_CHIPS, "daily"), tomorrow)
