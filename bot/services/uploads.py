"""A file's lists are held while its owner is asked which to use, or whether to replace one."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from bot.reading.word_lists import WordList
from bot.rules.errors import RuleError
from bot.services.request import Request
from data import saved
from data.database import Connection
from data.saved import Item, Kind


@dataclass(frozen=True)
class Upload:
    name: str  # to save it under
    lists: list[WordList]
    options: dict[str, Any] | None = None  # or the options of the game to open with it


def hold(db: Connection, request: Request, upload: Upload) -> None:
    """Keep an upload in place of this person's last one. `request.id` gets it back."""
    upload = replace(upload, lists=[replace(words, title="") for words in upload.lists])
    content, owner = {"id": request.id, **asdict(upload)}, request.user_id
    saved.put(db, request.guild_id, Item(Kind.UPLOAD, str(owner), upload.name, owner, content))


def get(db: Connection, request: Request, upload_id: int) -> Upload:
    item = saved.get(db, request.guild_id, Kind.UPLOAD, str(request.user_id))
    if item is None or item.content["id"] != upload_id:
        raise RuleError("That upload is finished with. Send the file again with `/words save`.")
    lists = [WordList(**words) for words in item.content["lists"]]
    return Upload(item.name, lists, item.content["options"])


def discard(db: Connection, request: Request) -> None:
    saved.remove(db, request.guild_id, Kind.UPLOAD, str(request.user_id))
