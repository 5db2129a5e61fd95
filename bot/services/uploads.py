"""A file's lists are a draft while its owner is asked which to use, or whether to replace one."""

from dataclasses import dataclass
from typing import ClassVar

from bot.reading.word_lists import WordList
from bot.rules.errors import RuleError
from bot.services import drafts
from bot.services.bingo.choosing import TypedOptions
from bot.services.request import Request
from data.database import Connection


@dataclass(frozen=True)
class Upload:
    kind: ClassVar[str] = "upload"
    name: str  # to save it under
    lists: list[WordList]
    options: TypedOptions | None = None  # or the options of the game to open with it


def keep(db: Connection, request: Request, upload: Upload) -> None:
    """Keep an upload, which `request.id` gets back."""
    drafts.keep(db, request, request.id, upload)


def get(db: Connection, request: Request, upload_id: int) -> Upload:
    upload = drafts.get(db, request, Upload, upload_id)
    if upload is None:
        raise RuleError("That upload is finished with. Send the file again with `/words save`.")
    return upload


def discard(db: Connection, request: Request, upload_id: int) -> None:
    drafts.take(db, request, Upload, upload_id)
