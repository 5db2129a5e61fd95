"""A script: a workbook on standard input, and its visible sheets as JSON on standard output."""

import io
import json
import sys

from python_calamine import CalamineWorkbook, SheetVisibleEnum

_MOST_MEMORY, _MOST_CELLS, _LONGEST_CELL = 256 * 2**20, 50_000, 300


def _text(cell: object) -> str:
    return str(int(cell) if isinstance(cell, float) and cell.is_integer() else cell)[:_LONGEST_CELL]


def main() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (_MOST_MEMORY, _MOST_MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    shown = [
        sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible
    ]
    sheets = [book.get_sheet_by_name(name) for name in shown]
    if sum(sheet.height * sheet.width for sheet in sheets) > _MOST_CELLS:
        sys.exit("too many cells")
    rows = {sheet.name: [[*map(_text, row)] for row in sheet.to_python()] for sheet in sheets}
    json.dump(rows, sys.stdout)


if __name__ == "__main__":
    main()
