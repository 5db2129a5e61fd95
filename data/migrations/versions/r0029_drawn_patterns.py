"""Name the cells of the patterns that were drawn under schema 0009, and drop an unread column."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0029"
down_revision = "0028"

_UNNAMED = "the cells shown"
_COLUMN_LETTERS = {"5x5": "BINGO", "4x4": "ABCD", "3x3": "ABC", "90-ball": "ABCDE"}


def _with_cells_named(stage: dict[str, Any], layout: str) -> dict[str, Any]:
    if stage["about"] != _UNNAMED:
        return stage
    letters = _COLUMN_LETTERS[layout]
    shape = stage["shapes"][0]
    names = []
    for cell in range(shape.bit_length()):
        if shape >> cell & 1:
            row, column = divmod(cell, len(letters))
            names.append(f"{letters[column]}{row + 1}")
    return {**stage, "about": "cells " + ", ".join(names), "shapes": [shape]}


def _name_cells(name: str) -> None:
    db = op.get_bind()
    table = sa.table(name, sa.column("id", sa.BigInteger), sa.column("options", sa.JSON))
    drawn = sa.select(table.c.id).where(sa.cast(table.c.options, sa.Text).contains(_UNNAMED))
    for row_id in db.scalars(drawn).all():
        which = table.c.id == row_id
        options = db.execute(sa.select(table.c.options).where(which)).scalar_one()
        stages = [_with_cells_named(stage, options["layout"]) for stage in options["stages"]]
        db.execute(sa.update(table).where(which).values(options={**options, "stages": stages}))


def upgrade() -> None:
    _name_cells("rounds")
    _name_cells("schedules")
    op.drop_column("wallets", "daily_day")
