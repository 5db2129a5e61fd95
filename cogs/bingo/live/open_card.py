"""One message that shows a card, and how badly it needs an edit."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from bot.services.bingo.cards import CardView
from cogs.bingo.screens.card import news
from data.seats import CardKey

Edit = Callable[..., Awaitable[object]]


class Need(IntEnum):
    """Why a card needs an edit, with the most urgent reason first."""

    WON = 0
    CLOSE = 1  # one away
    MISLEADS = 2  # it looks live, and no longer is
    HAS_THE_CALL = 3
    BEHIND = 4  # in its picture or its news
    LATEST_CALL = 5  # only its text would change


class Look(NamedTuple):
    """What a card's message shows."""

    picture: tuple[int | str, ...]  # and buttons. It is empty where the picture was shed
    news: tuple[str, bool, bool]
    calls: tuple[int, ...]
    live: bool

    @classmethod
    def of(cls, view: CardView, live: bool) -> "Look":
        round_ = view.round
        status, stage = news(view), min(round_.stage, len(round_.options.stages) - 1)
        picture = view.marks, stage, round_.edition, status.claimable, round_.over, view.language
        calls = len(round_.called), *round_.called[-1:]
        return cls(
            picture,
            (status.text, round_.paused, view.held.daubs < 0),
            calls,
            live and bool(round_.called),
        )


@dataclass(eq=False, slots=True)
class OpenCard:
    key: CardKey
    message_id: int
    dm_channel_id: int | None
    edit: Edit | None = None  # by an interaction's token, which costs none of the rate limit
    edit_until: float = 0
    shown: Look | None = None  # None where that is not known
    embeds: bool = True  # whether the bot may embed where it is
    drawing: int = 0
    crossed: bool = False

    def need(self, view: CardView, live: bool) -> Need | None:
        round_, shown, look = view.round, self.shown, Look.of(view, live)
        if shown == look:
            return None
        behind = shown is None or (shown.picture, shown.news) != (look.picture, look.news)
        missing = round_.pattern.missing(view.covered)
        if behind and missing <= 1 and not round_.over:
            return Need.CLOSE if missing else Need.WON
        if shown and shown.live and not live:
            return Need.MISLEADS
        has_the_call = round_.called and round_.called[-1] in view.held.card
        if has_the_call and not (shown and shown.calls == look.calls):
            return Need.HAS_THE_CALL
        if behind:
            return Need.BEHIND
        return Need.LATEST_CALL if live else None
