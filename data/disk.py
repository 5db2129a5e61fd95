"""Measure the space that the database and its backups have."""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

MB = 1_000_000
NEARLY_FULL = 50 * MB

# Where the size cannot be known, it is the cheapest host's, less what the program itself takes.
_CHEAPEST = 1_000 * MB
_ASSUMED = 700 * MB
_PANEL = "P_SERVER_UUID"  # set by Pterodactyl and Pelican, whose quotas the system does not show


class Space(NamedTuple):
    size: int  # what the database and its backups take, and what is free
    free: int  # negative where a quota has been passed

    @property
    def spare(self) -> int:
        """Return what pictures, copies and rebuilds may take. The rest is kept for games."""
        return self.free - min(NEARLY_FULL, self.size // 20)


def _existing(folder: Path) -> Path:
    return next(each for each in (folder, *folder.parents) if os.path.exists(each))


def _bytes_in(folder: Path, prefix: str) -> int:
    total = 0
    with suppress(OSError), os.scandir(folder) as entries:
        for entry in entries:
            with suppress(OSError):  # it has just been deleted
                if entry.name.startswith(prefix):
                    total += entry.stat().st_size
    return total


class Disk:
    """The disk of a SQLite file, or with no `database`, one that the bot cannot see."""

    def __init__(
        self, database: Path | None, backups: Path | None = None, megabytes: int | None = None
    ) -> None:
        self.database = database
        if backups is None:
            beside = database.parent if database else Path()
            backups = beside / "backups"
        self.backups = backups.resolve()
        self._quota = megabytes * MB if megabytes else None
        self._holds_backups = self._holds(self.backups)

    @property
    def known(self) -> bool:
        return bool(self.database or self._quota)

    def _holds(self, folder: Path) -> bool:
        if self.database is None:
            return False
        return _existing(folder).stat().st_dev == _existing(self.database.parent).stat().st_dev

    def measure(self) -> Space:
        if self.database is None:
            return Space(self._quota or _ASSUMED, self._quota or _ASSUMED)
        used = _bytes_in(self.database.parent, self.database.name)
        if self._holds_backups:
            used += _bytes_in(self.backups, f"{self.database.stem}-")
        size = used + shutil.disk_usage(_existing(self.database.parent)).free
        if self._quota:
            size = min(size, self._quota)
        elif _PANEL in os.environ and used < _CHEAPEST:  # or the plan is evidently larger
            size = min(size, _ASSUMED)
        return Space(size, size - used)

    def spare_in(self, folder: Path) -> int:
        """Return how large a new file in a folder may be."""
        if self._holds(folder):
            return self.measure().spare
        return shutil.disk_usage(_existing(folder)).free
