"""Deal 90-ball tickets. A strip is six of them, which between them hold every ball once."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations

ROWS = 3
IN_A_ROW = 5
TICKETS = 6
COLUMNS = (range(1, 10), *(range(tens, tens + 10) for tens in range(10, 80, 10)), range(80, 91))

Sample = Callable[[Sequence[int], int], list[int]]
Counts = tuple[int, ...]


def _shares(sample: Sample) -> list[Counts]:
    """Choose how many numbers each ticket takes from each column, from one to three."""
    spare = [column for column, balls in enumerate(COLUMNS) for _ in balls[TICKETS:]]
    each = len(spare) // TICKETS
    while True:
        order = sample(spare, len(spare))
        extras = [Counter(order[start : start + each]) for start in range(0, len(spare), each)]
        if all(max(extra.values()) < ROWS for extra in extras):
            return [tuple(1 + extra[column] for column in range(len(COLUMNS))) for extra in extras]


def _fillings(numbers: int, room: Counts) -> Iterator[tuple[Counts, Counts]]:
    """Yield each set of rows that a column's numbers could take, and the room that it leaves."""
    for rows in combinations((row for row in range(ROWS) if room[row]), numbers):
        yield rows, tuple(left - (row in rows) for row, left in enumerate(room))


@cache
def _ways(counts: Counts, room: Counts) -> int:
    """Count the ways to place these columns. Their order makes no difference."""
    return sum(_ways(counts[1:], left) for _, left in _fillings(counts[0], room)) if counts else 1


def _lay_out(columns: list[list[int]], sample: Sample) -> tuple[int, ...]:
    """Pick a legal arrangement, each as likely as the next, and return it in reading order."""
    counts = [len(numbers) for numbers in columns]
    room: Counts = (IN_A_ROW,) * ROWS
    (which,) = sample(range(_ways(tuple(sorted(counts)), room)), 1)
    ticket: list[list[int]] = [[] for _ in range(ROWS)]
    for column, numbers in enumerate(columns):
        rest = tuple(sorted(counts[column + 1 :]))
        for rows, left in _fillings(len(numbers), room):
            if which < _ways(rest, left):
                for row, number in zip(rows, numbers, strict=True):
                    ticket[row].append(number)
                break
            which -= _ways(rest, left)
        room = left
    return tuple(number for row in ticket for number in row)


def deal_strip(sample: Sample) -> list[tuple[int, ...]]:
    shares = _shares(sample)
    shuffled = [iter(sample(balls, len(balls))) for balls in COLUMNS]
    tickets = [
        [sorted(next(balls) for _ in range(n)) for balls, n in zip(shuffled, share, strict=True)]
        for share in shares
    ]
    return [_lay_out(columns, sample) for columns in tickets]
