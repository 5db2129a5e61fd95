"""Messages that are only text, and are sent once."""

from dataclasses import dataclass

from bot.rules.message import Message
from bot.services import outbox
from bot.services.outbox import Subject
from data.database import Connection


@dataclass(frozen=True)
class Notice:
    kind = "notice"
    text: Message
    fallback_channel_id: int = 0  # where it goes if its person's DMs are closed


def tell_person(
    db: Connection,
    subject: Subject,
    user_id: int,
    text: Message,
    now: float,
    *,
    or_channel: bool = False,
) -> None:
    notice = Notice(text, subject.channel_id if or_channel else 0)
    outbox.send_dms(db, subject, [(user_id, notice)], now)


def tell_channel(db: Connection, subject: Subject, text: Message, now: float) -> None:
    outbox.post(db, subject, Notice(text), now, in_order=False)
