"""Write a workbook in which text is only ever text: no formula, link or rounded ID."""

import io
from collections.abc import Iterable, Mapping, Sequence

Cell = str | int

_COLUMN_WIDTH = 20


class Workbook:
    """A workbook that is written a few rows at a time, and holds none of them in memory."""

    def __init__(self) -> None:
        import xlsxwriter  # it takes 2 MB, and is seldom needed

        self._file = io.BytesIO()
        self._book = xlsxwriter.Workbook(self._file, {"constant_memory": True})
        self._bold = self._book.add_format({"bold": True})
        self._next_row = 0

    def add_sheet(self, name: str, rows: Sequence[Sequence[Cell]]) -> None:
        """Begin a sheet with these rows, of which the first is its headings."""
        self._sheet = self._book.add_worksheet(name)
        self._next_row = 0
        self._sheet.freeze_panes(1, 0)
        self._sheet.set_column(0, len(rows[0]) - 1, _COLUMN_WIDTH)
        self.add_rows(rows)

    def add_rows(self, rows: Iterable[Sequence[Cell]]) -> None:
        """Add to the latest sheet."""
        sheet = self._sheet
        for row in rows:
            for x, cell in enumerate(row):
                write = sheet.write_string if isinstance(cell, str) else sheet.write_number
                write(self._next_row, x, cell, None if self._next_row else self._bold)
            self._next_row += 1

    def finish(self) -> bytes:
        self._book.close()
        return self._file.getvalue()


def write_workbook(sheets: Mapping[str, Sequence[Sequence[Cell]]]) -> bytes:
    book = Workbook()
    for name, rows in sheets.items():
        book.add_sheet(name, rows)
    return book.finish()
