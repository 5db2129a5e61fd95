"""Tell a challenge's channel what is new, and correct the bulletins that are no longer true.

The news is worked out away from the writer. It is stored only if the challenge has not changed.
"""

from dataclasses import dataclass

from bot.rules.challenge import news
from bot.rules.challenge.challenge import Challenge
from bot.rules.challenge.news import Fact, Feat
from bot.services import outbox
from bot.services.challenge import posts, running
from bot.services.challenge.posts import Bulletin, Result
from bot.services.challenge.views import Table
from bot.services.scheduler import EPSILON
from data import challenges
from data.database import Connection

_BULLETIN_SECONDS = 600  # for so long, further news is added to the last bulletin
_BATCH = 1_000


@dataclass(frozen=True)
class Untold:
    """How the standings differ from what the channel has been told."""

    challenge: Challenge  # as it was counted
    changed: list[tuple[float, Fact]]  # no longer true, or true again, each with its bulletin
    new: list[Fact]
    last_bulletin: float

    @property
    def batches(self) -> range:
        return range(0, max(len(self.changed), len(self.new)), _BATCH)


def due(db: Connection, challenge_id: int, now: float) -> Challenge | None:
    """Return a challenge if it is time for its news."""
    challenge = challenges.get(db, challenge_id)
    ready = challenge and challenge.recount_at and challenge.recount_at <= now + EPSILON
    return challenge if ready else None


def untold(db: Connection, table: Table) -> Untold:
    told, true = challenges.told(db, table.challenge.id), news.facts(table.standings)
    return Untold(
        table.challenge,
        sorted((was.bulletin, fact) for fact, was in told.items() if was.holds != (fact in true)),
        [fact for fact in true - told.keys() if news.worth_telling(fact, table.standings)],
        max((was.bulletin for was in told.values()), default=0),
    )


def tell(db: Connection, found: Untold, start: int, now: float) -> None:
    """Store one of the news's batches."""
    challenge = challenges.get(db, found.challenge.id, lock=True)
    if challenge is None or challenge.edition != found.challenge.edition:
        return
    changed = found.changed[start : start + _BATCH]
    challenges.flip_facts(db, challenge.id, [fact for _, fact in changed])
    stale = {at for at, _ in changed}
    if new := found.new[start : start + _BATCH]:
        at = found.last_bulletin
        if abs(now - at) >= _BULLETIN_SECONDS:
            at = now
        if any(fact.feat is Feat.LEAD for fact in new):  # a bulletin names its last leader
            challenges.drop_facts(db, challenge.id, Feat.LEAD, at)
        challenges.add_facts(db, challenge.id, new, at)
        if at == found.last_bulletin or start:
            outbox.redraw_one(db, posts.bulletin_key(challenge, at), now)
        else:
            posts.post(db, challenge, Bulletin(at), now, posts.bulletin_key(challenge, at))
    for at in stale:
        outbox.redraw_one(db, posts.bulletin_key(challenge, at), now)


def conclude(db: Connection, found: Untold, now: float) -> None:
    """Post the result if it is due. If the challenge changed meanwhile, plan another recount."""
    challenge = challenges.get(db, found.challenge.id, lock=True)
    if challenge is None:
        return
    current = challenge.edition == found.challenge.edition
    challenge.recount_at = None if current else now + running.RECOUNT_AFTER
    if challenge.result_due and found.challenge.result_due:
        challenge.result_due = False
        posts.post(db, challenge, Result(), now)
    running.store(db, challenge, now)
