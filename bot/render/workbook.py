"""Write a workbook in which text is only ever text: no formula, link or rounded ID."""

import io
from collections.abc import Mapping, Sequence

Cell = str | int

_COLUMN_WIDTH = 20


def write_workbook(sheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    """Write each sheet's rows, of which the first is its headings."""
    import xlsxwriter  # it takes 2 MB, and is seldom needed

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True}) as book:
        bold = book.add_format({"bold": True})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(rows[0]) - 1, _COLUMN_WIDTH)
            for y, row in enumerate(rows):
                for x, cell in enumerate(row):
                    write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                    write(y, x, cell, None if y else bold)
    return file.getvalue()
