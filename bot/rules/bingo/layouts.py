"""The kinds of card. Nothing else knows a card's size, its balls or how it is dealt."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, combinations, islice

from bot.rules.bingo.fair import Stream
from bot.rules.bingo.patterns import Pattern, pairs_of, rows_of, square_patterns
from bot.rules.errors import RuleError
from bot.rules.message import mark_term

FREE = 0  # what the free cell holds in place of a number
# Late in a game nearly every card has a line, and at the very end all of them do.
_SPARE_CARDS = 1_000
_SPARE_STRIPS = 200

Cells = tuple[int, ...]

# Dealing 90-ball tickets. A strip is six of them, which between them hold every ball once.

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
    if not counts:
        return 1
    return sum(_ways(counts[1:], left) for _, left in _fillings(counts[0], room))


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


# Layouts.


def _even_ranges(columns: int, size: int) -> tuple[range, ...]:
    return tuple(range(n * size + 1, (n + 1) * size + 1) for n in range(columns))


def _covering(cells: int, patterns: tuple[Pattern, ...]) -> Pattern:
    return next(pattern for pattern in patterns if pattern.shapes[0].bit_count() == cells)


@dataclass(frozen=True, eq=False)
class Layout:
    """A grid of cells, each column dealt from its own range of balls.

    A word game uses the same grid, with its phrases numbered from 1 in place of balls.
    """

    name: str  # as people type it, and as it is stored
    rows: int
    letters: str  # one for each column of cells
    ranges: tuple[range, ...]  # the balls of each printed column
    patterns: tuple[Pattern, ...]  # a line comes first
    usual_stages: tuple[Pattern, ...]  # with numbers; words play for a line
    lettered: bool = False  # whether a ball is called with its column's letter
    free: int | None = None
    max_cards: int = 4
    takes_words: bool = True

    @cached_property
    def columns(self) -> int:
        return len(self.letters)

    @cached_property
    def cells(self) -> int:
        return self.rows * self.columns

    @cached_property
    def cell_masks(self) -> tuple[int, ...]:
        return tuple(1 << cell for cell in range(self.cells))

    @cached_property
    def free_mask(self) -> int:
        return 0 if self.free is None else 1 << self.free

    @cached_property
    def full_house(self) -> Pattern:
        """Return the built-in pattern that covers the whole card."""
        return _covering(self.cells, self.patterns)

    @property
    def squares(self) -> int:
        """Return how many numbers or phrases a card holds."""
        return self.cells - self.free_mask.bit_count()

    @property
    def balls(self) -> int:
        return self.ranges[-1][-1]

    def column_of(self, ball: int) -> int:
        return next(column for column, balls in enumerate(self.ranges) if ball in balls)

    def ball_name(self, ball: int) -> str:
        """Name a ball: 7 is 'B07' where balls have letters, and '7' elsewhere."""
        if self.lettered:
            return f"{self.letters[self.column_of(ball)]}{ball:02}"
        return str(ball)

    def cell_name(self, cell: int) -> str:
        """Return the column letter and row, such as 'B1'."""
        return f"{self.letters[cell % self.columns]}{cell // self.columns + 1}"

    def place(self, cell: int, number: int) -> tuple[int, int]:
        """Return the row and printed column of a cell that holds this number."""
        return divmod(cell, self.columns)

    def draw_cells(self, sample: Sample, phrases: int = 0) -> Cells:
        """Draw one card, from any source of chance."""
        if phrases:
            drawn = iter(sample(range(1, phrases + 1), self.squares))
            return tuple(FREE if cell == self.free else next(drawn) for cell in range(self.cells))
        columns = [sample(balls, self.rows) for balls in self.ranges]
        return tuple(
            FREE if cell == self.free else columns[cell % self.columns][cell // self.columns]
            for cell in range(self.cells)
        )

    def deal(
        self, seed: bytes, user_id: int, cards: int, phrases: int, usable: Callable[[Cells], bool]
    ) -> list[Cells] | None:
        """Deal a player's cards as docs/fairness.md says. Return None if none is `usable`."""

        def spares(slot: int) -> Iterator[Cells]:
            stream = Stream(seed, f"card:{user_id}:{slot}")
            while True:
                yield self.draw_cells(stream.sample, phrases)

        firsts = [next(filter(usable, islice(spares(n), _SPARE_CARDS)), ()) for n in range(cards)]
        return firsts if all(firsts) else None

    def printed(self, seed: bytes, number: int, phrases: int) -> Cells:
        """Return the paper card with this number, from 1."""
        return self.draw_cells(Stream(seed, f"paper:{number}").sample, phrases)


class Ticket(Layout):
    """A ticket whose cells are its numbers, five to a row, each in the column of its tens."""

    def place(self, cell: int, number: int) -> tuple[int, int]:
        return cell // self.columns, self.column_of(number)

    def draw_cells(self, sample: Sample, phrases: int = 0) -> Cells:
        return deal_strip(sample)[0]

    def deal(
        self, seed: bytes, user_id: int, cards: int, phrases: int, usable: Callable[[Cells], bool]
    ) -> list[Cells] | None:
        stream = Stream(seed, f"strip:{user_id}")
        hands = (deal_strip(stream.sample)[:cards] for _ in range(_SPARE_STRIPS))
        return next((hand for hand in hands if all(map(usable, hand))), None)

    def printed(self, seed: bytes, number: int, phrases: int) -> Cells:
        strip, ticket = divmod(number - 1, TICKETS)
        return deal_strip(Stream(seed, f"paper-strip:{strip}").sample)[ticket]


_ROWS = rows_of(ROWS, IN_A_ROW)
_TICKET_PATTERNS = (
    Pattern(mark_term("pattern", "line"), mark_term("shape", "any one row"), _ROWS),
    Pattern(mark_term("pattern", "two lines"), mark_term("shape", "any two rows"), pairs_of(_ROWS)),
    Pattern(
        mark_term("pattern", "full house"), mark_term("shape", "all three rows"), (sum(_ROWS),)
    ),
)

_3X3 = square_patterns(3)
_4X4 = square_patterns(4)
_5X5 = square_patterns(5)

# The names are stored. A word list takes the first that it can fill.
CLASSIC = Layout("5x5", 5, "BINGO", _even_ranges(5, 15), _5X5, _5X5[:1], lettered=True, free=12)
LAYOUTS = {
    layout.name: layout
    for layout in (
        CLASSIC,
        Layout("4x4", 4, "ABCD", _even_ranges(4, 20), _4X4, _4X4[:1]),
        Layout("3x3", 3, "ABC", _even_ranges(3, 10), _3X3, (_covering(9, _3X3),)),
        Ticket(
            "90-ball",
            ROWS,
            "ABCDE",
            COLUMNS,
            _TICKET_PATTERNS,
            usual_stages=_TICKET_PATTERNS,
            max_cards=TICKETS,
            takes_words=False,
        ),
    )
}
FOR_WORDS = tuple(layout for layout in LAYOUTS.values() if layout.takes_words)
MIN_PHRASES = min(layout.squares for layout in FOR_WORDS)


def layout_for(asked: Layout | None, phrases: int) -> Layout:
    """Return the layout asked for, if it will do. A word list gets the largest that it fills."""
    if not phrases:
        return asked or CLASSIC
    filled = [layout for layout in FOR_WORDS if layout.squares <= phrases]
    if not filled:
        raise RuleError(
            "A game takes {fewest} phrases. Add more with `/words edit`.", fewest=MIN_PHRASES
        )
    if asked is None or asked in filled:
        return asked or filled[0]
    sizes = {"asked": asked.name, "fitting": filled[0].name}
    if not asked.takes_words:
        raise RuleError("A {asked} card holds only numbers. Try `layout: {fitting}`.", **sizes)
    raise RuleError(
        "A {asked} card takes {squares} phrases, and this list has {phrases}. "
        "Try `layout: {fitting}`.",
        squares=asked.squares,
        phrases=phrases,
        **sizes,
    )
