"""Tell a misspelt setting from a variable that belongs to another program."""

import re
from difflib import SequenceMatcher

_BRAND = "BINGOHALL"
# What people write for each setting, after the prefix and without the underscores.
_SPELLINGS = {
    "BINGOHALL_DATABASE_URL": [
        store + address
        for store in ("DATABASE", "DB", "SQLITE", "POSTGRES")
        for address in ("", "URL", "URI", "DSN", "PATH", "FILE")
    ],
    "BINGOHALL_BACKUP_FOLDER": ["BACKUPFOLDER", "BACKUPDIR", "BACKUPPATH", "BACKUPS"],
    "BINGOHALL_LOG_LEVEL": ["LOGLEVEL", "LOGLVL", "LOGGINGLEVEL"],
    "DISCORD_TOKEN": ["DISCORDTOKEN", "DISCORDBOTTOKEN", "BOTTOKEN", "TOKEN"],
}


def intended_setting(name: str, *, in_file: bool, given: set[str]) -> str | None:
    """Return the setting that this name was meant to be, if any.

    A name with our prefix is ours, even beside the real setting, which the Docker image and the
    systemd unit always give. Any other may be another program's. It counts only while the real
    setting is missing, and in the environment only if it is a slip of the full name.
    """
    if name in _SPELLINGS:
        return None
    letters = _letters(name)
    rest = _after_prefix(letters)
    for setting, spellings in _SPELLINGS.items():
        if rest is not None:
            matches = any(_is_close(rest, spelling) for spelling in spellings)
        elif setting in given:
            matches = False
        elif in_file and setting != "BINGOHALL_BACKUP_FOLDER":  # BACKUP_DIR is often another's
            matches = any(_is_close(letters.removeprefix("BINGO"), s) for s in spellings)
        else:
            matches = _is_close(letters, _letters(setting))
        if matches:
            return setting
    return None


def _letters(name: str) -> str:
    return re.sub(r"[^A-Z0-9]", "", name).replace("POSTGRESQL", "POSTGRES")


def _after_prefix(letters: str) -> str | None:
    """Return what follows our prefix, however that is spelt, or None if it is not there."""
    lengths = range(len(_BRAND) - 1, len(_BRAND) + 2)
    length = max(lengths, key=lambda n: SequenceMatcher(None, letters[:n], _BRAND).ratio())
    return letters[length:] if _is_close(letters[:length], _BRAND) else None


def _is_close(written: str, right: str) -> bool:
    """Allow about one slip in eight letters, which keeps DATABASE_USER from DATABASE_URL."""
    similarity = SequenceMatcher(None, written, right).ratio()
    return similarity >= 7 / 8 and abs(len(written) - len(right)) <= 1
