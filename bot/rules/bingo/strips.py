"""Deal 90-ball tickets. A strip is six of them, which between them hold every ball once."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations

ROWS = 3
IN_A_ROW = 5
TICKETS = 6
COLUMNS = (range(1, 10), *(range(tens, tens + 10) for tens in range(10, 80, 10)), range(80, 91))

Sample = Callable[[Sequence[int], int], list[int]]
Counts = tuple[int, ...]

_SPARE = tuple(column for column, balls in enumerate(COLUMNS) for _ in balls[TICKETS:])


def _shares(sample: Sample) -> list[list[int]]:
    """Choose how many numbers each ticket takes from each column, from one to three."""
    each = len(_SPARE) // TICKETS
    while True:
        shares = [[1] * len(COLUMNS) for _ in range(TICKETS)]
        for place, column in enumerate(sample(_SPARE, len(_SPARE))):
            shares[place // each][column] += 1
        if max(map(max, shares)) <= ROWS:
            return shares


def _fillings(numbers: int, room: Counts) -> Iterator[tuple[Counts, Counts]]:
    """Yield each set of rows that a column's numbers could take, and the room that it leaves."""
    for rows in combinations((row for row in range(ROWS) if room[row]), numbers):
        yield rows, tuple(left - (row in rows) for row, left in enumerate(room))


@cache
def _ways(counts: Counts, room: Counts) -> int:
    """Count the ways to place these columns. Their order makes no difference."""
    return sum(_ways(counts[1:], left) for _, left in _fillings(counts[0], room)) if counts else 1


@cache
def _choices(
    numbers: int, counts: Counts, room: Counts
) -> list[tuple[int, Counts, Counts, Counts]]:
    """List the fillings of one of these columns: its ways, its rows, and the columns and room left.

    `counts` is sorted, which keeps the cache to a few hundred entries.
    """
    at = counts.index(numbers)
    rest = counts[:at] + counts[at + 1 :]
    return [(_ways(rest, left), rows, rest, left) for rows, left in _fillings(numbers, room)]


def _lay_out(share: list[int], balls: list[list[int]], sample: Sample) -> tuple[int, ...]:
    """Take a ticket's share from the front of each column's balls, and return it in reading order.

    Each legal arrangement is as likely as the next.
    """
    counts: Counts = tuple(sorted(share))
    room: Counts = (IN_A_ROW,) * ROWS
    (which,) = sample(range(_ways(counts, room)), 1)
    ticket: list[list[int]] = [[] for _ in range(ROWS)]
    for size, column in zip(share, balls, strict=True):
        if size > 1:
            column[:size] = sorted(column[:size])
        for ways, rows, rest, left in _choices(size, counts, room):
            if which < ways:
                for row in rows:
                    ticket[row].append(column.pop(0))
                counts, room = rest, left
                break
            which -= ways
    return tuple(chain.from_iterable(ticket))


def deal_strip(sample: Sample) -> list[tuple[int, ...]]:
    shares = _shares(sample)
    shuffled = [sample(balls, len(balls)) for balls in COLUMNS]
    return [_lay_out(share, shuffled, sample) for share in shares]
