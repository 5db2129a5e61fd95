"""Play stored clips in a voice channel."""

from functools import cache
from importlib import metadata, util


@cache
def installed() -> bool:
    """Return whether the `voice` extra is usable. With davey 0.2, discord.py never changes keys."""
    found = all(map(util.find_spec, ("nacl", "davey")))
    return found and metadata.version("davey").startswith("0.1.")
