"""Speaking in a voice channel, from stored clips."""

from functools import cache
from importlib import metadata, util


@cache
def installed() -> bool:
    """Whether the `voice` extra is here. From davey 0.2, discord.py would never change its keys."""
    found = all(map(util.find_spec, ("nacl", "davey")))
    return found and metadata.version("davey").startswith("0.1.")
