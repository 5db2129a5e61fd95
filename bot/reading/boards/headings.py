"""This module recognises a board's headings, in all of our languages at once."""

import re
from enum import Enum, auto

from bot.rules.text import without_accents


class Role(Enum):
    POINTS = auto()
    GOAL = auto()
    DESCRIPTION = auto()
    TASK = auto()
    SQUARE = auto()  # it holds the task, unless another column does
    NAME = auto()  # the same, but it could as well head a list of teams


_WORDS = {
    Role.POINTS: "point|pt|score|value|worth|punkt|punktzahl|pkt|wert|valeur|punto|puntuacion"
    "|puntaje|valor|ponto|pontuacao",
    Role.GOAL: "goal|count|amount|quantity|qty|target|required|needed|ziel|anzahl|menge|objectif"
    "|but|quantite|meta|objetivo|cantidad|quantidade|qtd|contagem",
    Role.DESCRIPTION: "description|desc|detail|note|instruction|beschreibung|hinweis|notiz"
    "|descripcion|detalle|nota|descricao|descricoes|detalhe",
    Role.TASK: "task|challenge|prompt|objective|quest|aufgabe|herausforderung|tache|defi|tarea"
    "|reto|desafio|tarefa",
    Role.SQUARE: "tile|square|item|phrase|feld|felder|kachel|case|tuile|casilla|casa|quadrado"
    "|frase",
    Role.NAME: "name|title|text|label|titel|nom|titre|texte|nombre|titulo|texto|nome",
}
_PATTERNS = {role: re.compile(rf"(?:{words})(?:e?s|e?n|e)?") for role, words in _WORDS.items()}
_FILLER = re.compile(r"bingo|of|per|the|de[rsl]?|d[aou]|la")
_MAX_LENGTH = 60


def _words(cell: str) -> list[str]:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|\(.*\)", " ", cell[:_MAX_LENGTH])  # JSON has `tileName`
    return [without_accents(word) for word in re.findall(r"[^\W_]+", spaced)]


def mentioned(cell: str) -> Role | None:
    """Return the role that any word of a cell names, as in `Points awarded`."""
    words = _words(cell)
    return next((role for role in Role if any(map(_PATTERNS[role].fullmatch, words))), None)


def role(cell: str) -> Role | None:
    """Return a cell's role if it is a heading throughout, which `Count a heron` is not."""
    known = all(mentioned(word) or _FILLER.fullmatch(word) for word in _words(cell))
    return mentioned(cell) if known else None
