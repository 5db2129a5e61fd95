"""Report on the bot for `bingohall status`. This asks the database, so it needs no token."""

import time

import click

from bot.cli import disk_checks
from bot.cli.environment import load_settings
from bot.rules.text import count
from data import migrations, outbox, rounds, status, timers
from data.database import Connection, Database
from data.shards import Shards

_TOO_FAR_BEHIND = 120


def _describe(db: Connection, now: float) -> tuple[bool, list[str]]:
    if migrations.current(db) != migrations.revisions()[0] or not (states := status.read(db)):
        return False, ["Running, but still starting, or it is another release."]
    silent = [s for s in states if s.next_word_by is not None and s.next_word_by < now]
    connected = sum(state.connected for state in states if state not in silent)
    shards = states[0].shard_count
    if connected == shards:
        headline = "Running and connected."
    elif len(silent) == len(states):
        headline = "Running, but it has stopped responding."
    else:
        some = f" on {shards - connected} of {shards} shards" if connected else ""
        headline = f"Running, but not connected to Discord{some}."
    games = rounds.open_games(db)
    behind = max([0, *(now - timer.due_at for timer in timers.agenda(db, Shards())[:1])])
    lines = [
        headline,
        f"{count(len(games), 'game')} open, {sum(game.started for game in games)} under way.",
        f"{behind:.1f} s behind, with {count(outbox.count_unsent(db, now), 'post')} waiting.",
    ]
    if busy := max(state.busy_seconds for state in states):
        lines.append(f"Overloaded for {busy} s of the last minute: taps got no new picture.")
    return connected == shards and behind < _TOO_FAR_BEHIND, lines


async def show() -> bool:
    """Print how the bot is doing, and say whether all is well."""
    settings = load_settings()
    db = Database(
        settings.database_url, backup_folder=settings.backup_folder, disk_mb=settings.disk_mb
    )
    try:
        db.check_files()
        well, lines = False, [f"Not running on {db}."]
        if (not db.path or db.path.exists()) and await db.in_use():
            well, lines = await db.read(_describe, time.time())
    finally:
        await db.close()
    troubles = [details for _, details in disk_checks.troubles(db.disk)]
    click.echo("\n".join([*lines, *troubles]))
    return well and not troubles
