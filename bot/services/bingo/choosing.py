"""From the options that a host typed to those that a round plays by."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.reading.durations import parse_lasts
from bot.reading.patterns import parse_stages
from bot.reading.stakes import parse_stake
from bot.rules.bingo.layouts import LAYOUTS, layout_for
from bot.rules.bingo.options import Caller, Daub, Options, Winners
from bot.services import saved, server_settings, wallet
from bot.services.request import Request
from data.database import Connection


@dataclass(frozen=True)
class TypedOptions:
    """The options of `/hall open`, as typed. None is one that was left out."""

    pattern: str | None = None
    pace: int | None = None
    cards: int | None = None
    daub: str | None = None
    history: bool | None = None
    phrases: Sequence[str] | None = None
    free: str | None = None
    caller: str | None = None
    buyin: str | None = None
    tts: bool | None = None
    layout: str | None = None
    lasts: str | None = None
    winners: str | None = None


def choose(
    db: Connection, request: Request, typed: TypedOptions, usual: Options, pace: int
) -> tuple[Options, int]:
    """The options and the pace, with whatever was left out as `usual` has it."""
    readers: dict[str, Any] = {
        "daub": Daub,
        "caller": Caller,
        "winners": Winners,
        "lasts": parse_lasts,
        "layout": LAYOUTS.get,
        "buyin": lambda text: _buyin(db, request, text),
    }
    given = {name: value for name, value in vars(typed).items() if value is not None}
    given = {
        name: readers[name](value) if name in readers else value for name, value in given.items()
    }
    pace, pattern = given.pop("pace", pace), given.pop("pattern", "")
    server_settings.check_pace(pace)
    options = replace(usual, **given)
    layout = layout_for(given.get("layout"), len(options.phrases))
    pattern = pattern or (layout.patterns[0].name if options.phrases else layout.usual_stages)
    stages = parse_stages(pattern, layout, saved.patterns(db, request.guild_id))
    options = replace(options, layout=layout, stages=stages)
    options.check()
    return options, pace


def _buyin(db: Connection, request: Request, text: str) -> int:
    stake, limit = parse_stake(text), server_settings.load(db, request.guild_id).stake_limit
    # A host need not afford a buy-in to set it; `half` and the like are of the host's chips.
    return stake.each(max(wallet.balance(db, request), stake.chips or 0), limit)
