"""Back up a SQLite database each day, for as long as `bingohall run` has it."""

import asyncio
import logging
import sqlite3
import threading
from concurrent.futures import Future
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from data import daily_backups
from data.disk import Disk
from data.errors import StorageError, UnusableDatabaseError

log = logging.getLogger(__name__)

_FIRST_SECONDS = 60  # games catch up first
_EVERY_SECONDS = 3_600
_one_at_a_time = threading.Lock()


async def _make(database: Path, disk: Disk) -> Path | None:
    """Back up on a thread that the process does not wait for. SQLite's checks cannot be stopped."""
    made: Future[Path | None] = Future()
    made.set_running_or_notify_cancel()

    def work() -> None:
        try:
            with _one_at_a_time:
                today = datetime.now(UTC).date()
                made.set_result(daily_backups.make(database, disk.backups, today, disk))
        except Exception as error:
            made.set_exception(error)

    threading.Thread(target=work, daemon=True).start()
    try:
        return await asyncio.wrap_future(made)
    except asyncio.CancelledError:
        with suppress(OSError, sqlite3.Error):  # or else the next backup does it
            daily_backups.delete_unfinished(database, disk.backups)
        raise


async def back_up_daily(database: Path, disk: Disk | None) -> None:
    await asyncio.sleep(_FIRST_SECONDS)
    while True:
        try:
            if made := await _make(database, disk or Disk(database)):
                log.info("Saved today's backup as %s", made)
            daily_backups.note_outcome(database, None)
        except (StorageError, UnusableDatabaseError) as error:
            log.error("Today's backup failed, and will be tried again in an hour: %s", error)
            daily_backups.note_outcome(database, str(error))
        await asyncio.sleep(_EVERY_SECONDS)
