"""Big pasts and big servers, written straight into the database."""

from sqlalchemy import insert, literal, select

from data import tables
from tests.wire import payloads

FIRST_MEMBER = 10_000_000


def copies(db, table, times, **columns):
    """Insert many rows in one statement. A column may be a function of the row's number."""
    numbers = select(literal(1).label("n")).cte(recursive=True)
    numbers = numbers.union_all(select(numbers.c.n + 1).where(numbers.c.n < times))
    values = [
        value(numbers.c.n) if callable(value) else literal(value, table.c[name].type)
        for name, value in columns.items()
    ]
    db.execute(insert(table).from_select(list(columns), select(*values).select_from(numbers)))


def big_server(db, guild_id, size):
    """Every member has a wallet, and a record in one game for each period."""
    who = {"guild_id": guild_id, "user_id": lambda n: n + FIRST_MEMBER}
    copies(db, tables.members, size, **who, name="Test")
    copies(db, tables.wallets, size, **who, balance=lambda n: n * 7919 % 5000)
    totals = dict.fromkeys(("plays", "wins", "net", "streak", "best_streak", "biggest_win"), 1)
    for period in ("all", "2026-01", "2026-W01"):
        copies(db, tables.records, size, **who, season=0, game="coin", period=period, **totals)


def clone_game(db, game, rooms):
    """Give each room a copy of the game in the room `game`."""
    swaps = [{game.round_id: payloads.snowflake(), game.id: room.id} for room in rooms]
    for key in (
        tables.rounds.c.id,
        tables.players.c.round_id,
        tables.cards.c.round_id,
        tables.timers.c.subject,
        tables.outbox.c.subject,
    ):
        rows = db.execute(select(key.table).where(key == game.round_id)).mappings().all()
        clones = [
            {name: swap.get(v, v) if isinstance(v, int) else v for name, v in row.items()}
            for swap in swaps
            for row in rows
        ]
        if key.table is tables.outbox:
            for post in clones:
                post["id"] = f"{post['subject']}:{post['id']}"
        db.execute(insert(key.table), clones)
