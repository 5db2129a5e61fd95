"""One list of wins, one flag for a pause, and one outbox for every message."""

import secrets
from collections import defaultdict
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_PLACED = 99  # the stage under which a place was stored
_BATCH = 200
_KEPT_TRUE = ("lobby", "result", "shown", "letter")

Rows = list[dict[str, Any]]


def _column(name: str, kind: Any = sa.BigInteger, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, **{"nullable": False, "autoincrement": False, **options})


def _flag(name: str) -> sa.Column[bool]:
    return sa.Column(name, sa.Boolean, nullable=False, server_default=sa.false())


def _create_tables() -> None:
    for table, column in (
        ("rounds", _flag("paused")),
        ("rounds", _flag("scored")),
        ("rounds", _column("wins_made", sa.Integer, server_default="0")),
        ("rounds", sa.Column("paper_skipped", sa.JSON)),
        ("players", _flag("kicked")),
        ("players", _flag("forfeited")),
        ("cards", _flag("rejected")),
        ("cards", _column("marked_at", sa.Double, server_default="0")),
    ):
        op.add_column(table, column)
    owner = sa.ForeignKey("rounds.id", ondelete="CASCADE")
    op.create_table(
        "ordered_wins",
        sa.Column("round_id", sa.BigInteger, owner, primary_key=True, autoincrement=False),
        _column("number", sa.Integer, primary_key=True),
        *(_column(name, sa.Integer) for name in ("stage", "tie", "slot", "calls", "marks")),
        sa.Column("user_id", sa.BigInteger),
        sa.Column("paper", sa.Integer),
        _column("name", sa.Text),
        _column("prize"),
        _column("at", sa.Double),
        _column("for_show", sa.Boolean),
    )
    op.create_table(
        "outbox",
        _column("id", sa.Text, primary_key=True),
        *(_column(name) for name in ("subject", "guild_id")),
        *(sa.Column(name, sa.BigInteger) for name in ("channel_id", "user_id", "message_id")),
        *(_column(name, sa.Integer) for name in ("number", "tries", "edition")),
        *(_column(name, sa.Text) for name in ("kind", "queue", "digest")),
        *(_column(name, sa.Double) for name in ("shown_at", "gap")),
        _column("detail", sa.JSON),
        sa.Column("due_at", sa.Double),
        _column("withdrawn", sa.Boolean),
    )
    op.create_index("ix_outbox_queue", "outbox", ["subject", "queue", "due_at"])
    op.create_index("ix_outbox_kind", "outbox", ["subject", "kind"])
    op.create_index("ix_outbox_number", "outbox", ["subject", "number"])
    op.create_index("ix_outbox_user", "outbox", ["user_id", "subject"])
    post = sa.ForeignKey("outbox.id", ondelete="CASCADE")
    op.create_table(
        "post_addressees",
        sa.Column("post_id", sa.Text, post, primary_key=True),
        _column("user_id", primary_key=True),
    )


def _wins(round_: Any, members: list[Any]) -> Rows:
    """Merge members' claims, paper wins and places into one list, in the order of finishing."""
    blank = {"user_id": None, "paper": None, "slot": 0, "name": "", "marks": 0, "prize": 0}
    found = [{**blank, **row._asdict(), "for_show": False} for row in members]
    for stage, number, name, calls, at in round_.paper_wins or ():
        facts = {"round_id": round_.id, "stage": stage, "paper": number, "name": name}
        for_show = round_.options["buyin"] > 0
        found.append({**blank, **facts, "calls": calls, "at": at, "for_show": for_show})
    found.sort(key=lambda win: (win["stage"], win["at"]))
    ties: dict[int, int] = {}
    for number, win in enumerate(found, 1):
        win["number"] = number
        win["tie"] = number if win["stage"] == _PLACED else ties.setdefault(win["stage"], number)
        win["stage"] = min(win["stage"], len(round_.options["stages"]) - 1)
    return found


def _post(subject: Any, number: int, kind: str, detail: Any, **facts: Any) -> dict[str, Any]:
    """Make a row that is due at once if it has not been sent."""
    sent, dm = facts.get("message_id"), facts.get("user_id")
    return {
        "id": secrets.token_hex(12),
        "subject": subject.id,
        "guild_id": subject.guild_id,
        "number": number,
        "kind": kind,
        "detail": detail,
        **dict.fromkeys(("user_id", "message_id")),
        **dict.fromkeys(("tries", "edition", "shown_at", "gap"), 0),
        "withdrawn": False,
        "digest": "",
        "channel_id": None if dm else subject.channel_id,
        "queue": "dm" if dm else "upkeep" if sent else "post",
        "due_at": None if sent else 0,
        **facts,
    }


def _posts(
    round_: Any, old: dict[str, list[Any]], wins: Rows, timers: set[str]
) -> tuple[Rows, Rows]:
    live, last = round_.live_channel_id is not None, len(round_.options["stages"]) - 1
    posts, addressees = [], []
    for row in sorted(old["posts"], key=lambda row: row.number):
        kind, detail = row.kind, row.detail
        people = [each.user_id for each in old["addressees"] if each.number == row.number]
        if kind in ("shown", "paper"):
            whose = (detail.get("number"), None) if kind == "paper" else (None, [*people, 0][0])
            same = (w for w in wins if (w["paper"], w["user_id"]) == whose)
            numbers = [w["number"] for w in same if w["stage"] == min(detail["stage"], last)]
            kind, detail, people = "shown", {"win": numbers[0] if numbers else 0}, []
        detail.pop("plays_on", None)
        # The nonce stays, in case the post went out just before the bot stopped.
        post = _post(round_, row.number, kind, detail, message_id=row.message_id, tries=row.tries)
        post["id"] = f"{round_.id:x}-{row.number:x}"
        if kind in _KEPT_TRUE and (live or "tidy" in timers):
            post["due_at"] = 0
        posts.append(post)
        addressees += [{"post_id": post["id"], "user_id": user_id} for user_id in people]
    dms = [(row.user_id, "card", {"slot": row.slot}) for row in old["cards"] if live]
    for row in old["letters"] if live else ():
        dms.append((row.user_id, "told", {"user_id": row.user_id, "letter": row.letter}))
    if "apology" in timers and round_.host_id:
        dms.append((round_.host_id, "channel lost", {}))
    first = max((row.number for row in old["posts"]), default=0) + 1
    for number, (user_id, kind, detail) in enumerate(dms, first):
        posts.append(_post(round_, number, kind, detail, user_id=user_id))
    return posts, addressees


def _move_rounds(db: sa.Connection, tables: Any) -> None:
    rounds, last = tables["rounds"], -1
    timers = defaultdict(set)
    for timer in db.execute(sa.select(tables["timers"])):
        timers[timer.subject].add(timer.kind)
    page = sa.select(rounds).order_by(rounds.c.id).limit(_BATCH)
    while batch := db.execute(page.where(rounds.c.id > last)).all():
        old: dict[int, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
        for name in ("wins", "posts", "addressees", "letters", "cards"):
            table = tables[name]
            query = sa.select(table).where(table.c.round_id.in_([row.id for row in batch]))
            if name == "cards":
                query = query.where(table.c.dm_order.is_not(None))
            for row in db.execute(query.order_by(*table.primary_key)):
                old[row.round_id][name].append(row)
        new: dict[str, Rows] = defaultdict(list)
        for round_ in batch:
            wins = _wins(round_, old[round_.id]["wins"])
            posts, addressees = _posts(round_, old[round_.id], wins, timers[round_.id])
            new["ordered_wins"] += wins
            new["outbox"] += posts
            new["post_addressees"] += addressees
        for name, rows in new.items():
            if rows:
                db.execute(sa.insert(tables[name]), rows)
        last = batch[-1].id


def _move_tables(db: sa.Connection, tables: Any) -> None:
    for table in db.execute(sa.select(tables["shared_tables"])).all():
        facts = {"message_id": table.message_id or None, "queue": "upkeep", "due_at": 0, "gap": 2}
        db.execute(
            sa.insert(tables["outbox"]), _post(table, 1, "table", {"game": table.game}, **facts)
        )
    for column in ("message_id", "edition", "shown", "shown_at"):
        op.drop_column("shared_tables", column)


_STATEMENTS = (
    "UPDATE rounds SET paused = true WHERE phase LIKE 'paused%'",
    "UPDATE rounds SET phase = CASE phase WHEN 'paused' THEN 'calling' "
    "WHEN 'paused holding' THEN 'holding' ELSE 'claiming' END WHERE paused",
    "UPDATE rounds SET scored = true WHERE stage > 0",
    "UPDATE rounds SET wins_made = (SELECT count(*) FROM ordered_wins WHERE round_id = rounds.id)",
    "UPDATE players SET kicked = true WHERE EXISTS (SELECT 1 FROM roles WHERE role = 'kicked' "
    "AND roles.round_id = players.round_id AND roles.user_id = players.user_id)",
    # Someone who came back free after a kick has to pay in before playing on.
    "UPDATE players SET seated = false WHERE paid = 0 AND round_id IN "
    "(SELECT id FROM rounds WHERE began AND pot > 0)",
    "DELETE FROM ordered_wins WHERE EXISTS (SELECT 1 FROM rounds "
    "JOIN players ON players.round_id = id "
    "WHERE id = ordered_wins.round_id AND rounds.stage = ordered_wins.stage AND pot > 0 "
    "AND players.user_id = ordered_wins.user_id AND paid = 0)",
    "INSERT INTO timers SELECT 'round', subject, guild_id, due_at FROM timers WHERE kind = 'tidy' "
    "AND subject NOT IN (SELECT subject FROM timers WHERE kind = 'round')",
    "DELETE FROM timers WHERE kind IN ('tidy', 'deal', 'apology')",
    "INSERT INTO timers SELECT queue, subject, min(guild_id), min(due_at) FROM outbox "
    "WHERE due_at IS NOT NULL GROUP BY queue, subject",
)


def upgrade() -> None:
    _create_tables()
    db, schema = op.get_bind(), sa.MetaData()
    schema.reflect(db)
    _move_rounds(db, schema.tables)
    _move_tables(db, schema.tables)
    for statement in _STATEMENTS:
        db.execute(sa.text(statement))
    rounds = schema.tables["rounds"]
    for round_ in db.execute(sa.select(rounds).where(rounds.c.live_channel_id > 0)).all():
        if round_.options["caller"] == "host" and round_.called:
            caller = {
                "round_id": round_.id,
                "user_id": round_.host_id,
                "role": "caller",
                "name": "",
            }
            db.execute(sa.insert(schema.tables["roles"]), caller)
    for table in ("wins", "posts", "addressees", "letters"):
        op.drop_table(table)
    op.drop_column("rounds", "paper_wins")
    op.drop_column("cards", "dm_order")
    op.rename_table("ordered_wins", "wins")
    op.rename_table("post_addressees", "addressees")
    op.create_index("ix_wins_user", "wins", ["user_id"])
