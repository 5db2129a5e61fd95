"""These tests recognise the cells that are about a list: headings, totals, counts and numbers.

A list may be in any of our languages, whichever one its host uses, so they are all read at once.
"""

import re

from bot.rules.text import without_accents

_LONGEST = 30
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
    return len(cell) <= _LONGEST and bool(pattern.fullmatch(without_accents(cell)))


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
