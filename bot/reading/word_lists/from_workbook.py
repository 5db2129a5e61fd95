"""Read .xlsx, .xls and .ods workbooks.

A small file can ask for any amount of memory, with one cell far from the rest, and the library
aborts when it cannot have it. So a workbook is opened in a process of its own, with a cap.
"""

import io
import json
import zipfile
from pathlib import Path

from bot import workers
from bot.reading.word_lists.table import Table
from bot.rules.errors import RuleError
from bot.rules.message import message

_MAX_UNPACKED_BYTES = 10_000_000
_TIMEOUT = 10
_WORKER = Path(__file__).with_name("workbook_worker.py")
_HOW = message("Copy the list to a new workbook, or save it as .csv.")


def _check_unpacked_size(raw: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(raw)) as archive:
            size = sum(member.file_size for member in archive.infolist())
    except (zipfile.BadZipFile, ValueError, NotImplementedError):
        return  # an .xls, or broken, which the worker will find
    if size > _MAX_UNPACKED_BYTES:
        raise RuleError("That workbook is too big: it unpacks to more than 10 MB. {how}", how=_HOW)


def tables(raw: bytes) -> list[Table]:
    _check_unpacked_size(raw)
    try:
        output = workers.run(_WORKER, raw, timeout=_TIMEOUT, max_memory=workers.MAX_RESIDENT)
    except workers.WorkerError:
        raise RuleError(
            "I cannot read that as a workbook: it is damaged, locked, another kind of file, or "
            "has more than 50,000 cells. {how}",
            how=_HOW,
        ) from None
    sheets = json.loads(output)
    return [Table(rows, name if len(sheets) > 1 else "") for name, rows in sheets.items()]
