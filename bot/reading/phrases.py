"""A table's cells, and the phrases that they hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.rules.errors import RuleError
from bot.rules.message import Message, Value, mark_term
from bot.rules.text import emoji_named, shorten, without_accents, without_case, without_controls

# Every format is read into tables, before any phrase is chosen.

Dropped = list[tuple[str, str]]  # each with the reason

MAX_COLUMNS, MAX_CELLS = 1_000, 50_000
# A file that starts with this line is taken as it is.
EXACT = "# Bingo Hall list: each line is one phrase, exactly as written"
TITLE, HEADING = mark_term("dropped", "a title"), mark_term("dropped", "a heading")


@dataclass
class Table:
    """A table holds its cells whole. A plain list is a table with one column."""

    rows: list[list[str]]  # with the empty ones, which can set a title apart
    name: Value = ""
    headings: list[str] | None = None  # where the format says what they are
    dropped: Dropped = field(default_factory=list)
    exact: bool = False
    centre: bool = False  # the last row is a free space that the file gave apart from the rest
    width: int = 0  # of a grid whose cells have become one row each


def check_shape(columns: int, cells: int) -> None:
    if columns > MAX_COLUMNS or cells > MAX_CELLS:
        raise RuleError(
            "That table is too big: I read up to {columns} columns and {cells} cells. Put one "
            "phrase on each line.",
            columns=MAX_COLUMNS,
            cells=MAX_CELLS,
        )


# These tests recognise the cells that are about a list: headings, totals, counts and numbers.
#
# A list may be in any of our languages, whichever one its host uses, so they are all read at once.

_MAX_LENGTH = 30
_PHRASES = re.compile(
    r"(bingo-?)?(phrase|word|term|item|square|text|prompt|begriff|wort|worter|satz|satze|feld"
    r"|felder|mot|expression|frase|palabra|termino|casilla|texto|palavra|termo)(e|n|s|es)?"
    r"(liste?)?:?"
)
_OTHER_HEADING = re.compile(
    r"(name|title|entry|entries|moment|event|cell|tile|list|question|category|categories"
    r"|description|titel|eintrag|ereignis|liste|frage|kategorie|nom|titre|evenement|categorie"
    r"|nombre|titulo|evento|lista|pregunta|categoria|nome|pergunta)s?:?"
)
# Above one column, each of these could as well be a phrase.
_COLUMN_HEADING = re.compile(
    r"#|id|n[or]\.?|notes?|answer|author|points|weight|antwort|punkte|reponse|respuesta|puntos"
    r"|resposta|pontos|english|german|french|spanish|portuguese|deutsch|englisch|francais|anglais"
    r"|espanol|ingles|portugues"
)
_TOTAL = r"(?:grand |sub)?(?:total|sum|count|summe|gesamt|anzahl|somme|suma|soma)s?"
_TOTAL_ROW = re.compile(rf"{_TOTAL} ?[:=\t]\W*+\d.*|\d++ \w++ in (?:total|all)", re.IGNORECASE)
_COUNT = re.compile(rf"(?:\w++: ?|{_TOTAL} )?(\d{{1,5}})(?: (\w++))?", re.IGNORECASE)
_NUMERIC = re.compile(r"(?=\D*+\d)[\d\s.,:%/#$€£+()TZ-]++|https?://\S++")


def _is(pattern: re.Pattern[str], cell: str) -> bool:
    return len(cell) <= _MAX_LENGTH and bool(pattern.fullmatch(without_accents(cell)))


def is_numeric(cell: str) -> bool:
    return bool(_NUMERIC.fullmatch(cell))


def names_the_phrases(cell: str) -> bool:
    return _is(_PHRASES, cell)


def heads_a_list(cell: str) -> bool:
    return names_the_phrases(cell) or _is(_OTHER_HEADING, cell)


def heads_a_column(cell: str) -> bool:
    return heads_a_list(cell) or _is(_COLUMN_HEADING, cell)


def is_total(row: list[str]) -> bool:
    words_first = sorted(filter(None, row), key=is_numeric)
    return bool(_TOTAL_ROW.fullmatch("\t".join(words_first)))


def counts(cell: str, phrases: int) -> bool:
    """Return whether a cell gives this number of phrases, as `30` or `30 words` does."""
    count = _COUNT.fullmatch(cell)
    return bool(count and int(count[1]) == phrases and (not count[2] or heads_a_list(count[2])))


# This module turns one column's cells into phrases.

MAX_PHRASES = 500
MAX_PHRASE_LENGTH = 100
_MAX_LENGTH_WITH_EMOJI = 250  # a server's own emoji counts as its name, but is stored with its ID

_SPACE = (
    r"(?:free[ _-]?(?:space|square|cell|spot|tile)|frei(?:es )?feld|case (?:libre|gratuite)"
    r"|(?:casilla|espacio) libre|(?:casa|espaço) livre)"
)
_MARK = rf"(?:free|frei|libre|(?-i:LIVRE)|{_SPACE})"  # in French, a livre is a book
_FREE = re.compile(
    rf"(?:free|(?-i:FREI|LIBRE|LIVRE)|{_SPACE})!?|{_MARK} ?[:=] ?(.*)|{_SPACE} ?[-–—] ?(.+)"
    rf"|{_SPACE} ?\((.+)\)|(.+?) ?[(\[]{_SPACE}[)\]]|[(\[]{_SPACE}[)\]] ?(.*)",
    re.IGNORECASE,
)
_ESCAPE = "\\"
_OUR_NOTE = re.compile(r"DROPPED \(.+?\): .*")


@dataclass(frozen=True)
class WordList:
    name: str = ""  # of its column, sheet or array
    phrases: list[str] = field(default_factory=list)
    free: str = ""  # the centre's text
    dropped: Dropped = field(default_factory=list)
    title: str | int | Message = field(default="", compare=False)  # in a menu of a file's lists

    def missing(self) -> dict[str, str]:
        """Return what could be put back, with the reasons. A repeat is in the list already."""
        present = set(map(without_case, self.phrases))
        return {
            text: reason
            for text, reason in self.dropped
            if text and without_case(fitted(text)) not in present
        }

    def as_text(self) -> str:
        """Write the list so that `read_lines` gives it back."""
        phrases = [_ESCAPE + each if _needs_escape(each) else each for each in self.phrases]
        free = [f"FREE: {self.free}"] if self.free else []
        dropped = [f"DROPPED ({reason}): {text}" for text, reason in self.dropped]
        return "\n".join([*phrases, *free, *dropped])


def _needs_escape(phrase: str) -> bool:
    ours = phrase == EXACT or phrase.startswith(_ESCAPE) or _OUR_NOTE.fullmatch(phrase)
    return bool(ours or _free(phrase))


def _free(cell: str) -> re.Match[str] | None:
    plain = cell.replace("*", "").replace("__", "")  # the mark may be in bold
    return _FREE.fullmatch(cell) or (_FREE.fullmatch(plain) if plain != cell else None)


def names_free_space(cell: str) -> bool:
    return bool(_free(without_controls(cell)))


def _too_long(phrase: str) -> bool:
    return len(phrase) > MAX_PHRASE_LENGTH and (
        len(phrase) > _MAX_LENGTH_WITH_EMOJI or len(emoji_named(phrase)) > MAX_PHRASE_LENGTH
    )


def fitted(text: str) -> str:
    """Return dropped text as a phrase, which is cut if it is too long for a square."""
    text = without_controls(text)
    return shorten(emoji_named(text), MAX_PHRASE_LENGTH) if _too_long(text) else text


def clean(name: Value, cells: Iterable[str], dropped: Dropped, *, exact: bool = False) -> WordList:
    """Make a list. In `exact` cells, a backslash in front marks a phrase, however it looks."""
    phrases: dict[str, str] = {}
    free, dropped = "", list(dropped)
    for phrase in filter(None, map(without_controls, cells)):
        centre = None
        if exact and phrase.startswith(_ESCAPE) and _needs_escape(phrase[1:]):
            phrase = phrase[1:]
        elif phrase == EXACT or _OUR_NOTE.fullmatch(phrase):
            continue
        elif centre := _free(phrase):
            phrase = next(filter(None, centre.groups()), phrase)
        if _too_long(phrase):
            dropped.append((phrase, mark_term("dropped", "over 100 characters")))
        elif centre and any(centre.groups()) and not free:
            free = phrase
        elif centre:
            dropped.append((centre[0], mark_term("dropped", "the free space")))
        elif (key := without_case(phrase)) in phrases:
            dropped.append((phrase, mark_term("dropped", "a repeat")))
        else:
            phrases[key] = phrase
    return WordList(str(name), list(phrases.values()), free, dropped, name)
