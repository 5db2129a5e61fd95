"""This module writes the board that a host fills in."""

import csv
import io

from bot.language import ENGLISH, _, speaking


def template(language: str) -> bytes:
    """Return a CSV of a 3x3 board, with headings and example tasks in this language."""
    with speaking(language):
        rows = [
            (_("Task"), _("Points"), _("Goal"), _("Description")),
            (_("Watch a sunrise"), 2, 1, _("Send a photo as proof.")),
            (_("Read three books"), 5, 3, ""),
            (_("Cook a new dish"), 2, 1, ""),
            (_("Take five walks"), 3, 5, ""),
            (_("FREE"), "", "", ""),
            (_("Draw a teammate"), 1, 1, ""),
            (_("Visit a museum"), 3, 1, ""),
            (_("Solve a puzzle"), 1, 1, ""),
            (_("Plant a seed"), 1, 1, ""),
        ]
    text = io.StringIO()
    # Excel expects semicolons where decimals have a comma, and needs the BOM to see UTF-8.
    csv.writer(text, delimiter="," if language == ENGLISH else ";").writerows(rows)
    return text.getvalue().encode("utf-8-sig")
