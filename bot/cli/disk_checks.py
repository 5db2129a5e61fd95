"""Check the disk and the backups, for `bingohall status` and `bingohall doctor`."""

import time

from data import daily_backups
from data.disk import MB, NEARLY_FULL, Disk


def troubles(disk: Disk) -> list[tuple[str, str]]:
    """Return the subject and the details of each thing that is wrong."""
    if disk.database is None:
        return []
    found = []
    if (free := disk.measure().free) < NEARLY_FULL:
        left = max(0, free) // MB
        full = f"The disk that holds {disk.database} is nearly full, with {left} MB free."
        advice = "Free some space or, if it has more, set BINGOHALL_DISK_MB."
        found.append(("Disk", f"{full} {advice}"))
    if stale := daily_backups.trouble(disk.database, disk.backups, time.time()):
        found.append(("Backups", stale))
    return found
