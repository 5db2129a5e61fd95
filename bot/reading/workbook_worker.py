"""A worker script that reads a workbook, and writes its visible sheets as JSON."""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetVisibleEnum

_MAX_CELLS = 50_000
_MAX_TEXT = 2_000_000


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)


def main() -> None:
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    shown = [
        sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
    ]
    sheets = [book.get_sheet_by_name(name) for name in shown]
    if sum(sheet.height * sheet.width for sheet in sheets) > _MAX_CELLS:
        sys.exit("too many cells")
    rows = {sheet.name: [[*map(_text, row)] for row in sheet.to_python()] for sheet in sheets}
    if sum(len(cell) for sheet in rows.values() for row in sheet for cell in row) > _MAX_TEXT:
        sys.exit("too much text")
    json.dump(rows, sys.stdout)


if __name__ == "__main__":
    main()
