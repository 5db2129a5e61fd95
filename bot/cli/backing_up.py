"""Back up a SQLite database each day, for as long as `bingohall run` has it."""

import asyncio
import logging
from datetime import UTC, datetime
from pathlib import Path

from data import daily_backups
from data.errors import StorageError, UnusableDatabaseError

log = logging.getLogger(__name__)

_FIRST_SECONDS = 60  # games catch up first
_EVERY_SECONDS = 3_600


async def back_up_daily(database: Path, chosen: Path | None) -> None:
    folder = daily_backups.folder_for(database, chosen)
    await asyncio.sleep(_FIRST_SECONDS)
    while True:
        today = datetime.now(UTC).date()
        try:
            if made := await asyncio.to_thread(daily_backups.make, database, folder, today):
                log.info("Saved today's backup as %s", made)
        except (StorageError, UnusableDatabaseError) as error:
            log.error("Today's backup failed, and will be tried again in an hour: %s", error)
        await asyncio.sleep(_EVERY_SECONDS)
