class StorageError(Exception):
    """The database cannot be used just now. The message names the cause and holds no data."""


class DamagedError(StorageError):
    """The file is corrupt, so waiting will not help."""


class UnusableDatabaseError(Exception):
    """The bot must not run on this database. The message tells the host what to do."""
