class StorageError(Exception):
    """The database cannot be used just now. The message names the cause and holds no data."""


class DamagedError(StorageError):
    """The file is corrupt, so waiting will not help."""


class NoSpaceError(StorageError):
    """A copy was not begun, because it would have filled the disk."""


class UnusableDatabaseError(Exception):
    """The bot must not run on this database. The message tells the host what to do."""
