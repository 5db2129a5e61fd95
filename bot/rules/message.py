"""Something to tell a person, before it is put into any language.

The functions here are what Babel looks for. Give each a literal: a whole sentence or label, with
`{names}` for its values. A whole number is grouped as the reader's language does.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Value: TypeAlias = "str | int | Message"
_FIGURE, _JOINED = "figure", "joined"


class Wording:
    """English, as the messages are written. A language is a subclass."""

    def template(self, message: "Message") -> str:
        return message.plural if message.plural and message.values["n"] != 1 else message.text

    def figure(self, digits: str) -> str:
        return digits

    def say(self, what: Value) -> str:
        if isinstance(what, str):
            return what
        if isinstance(what, int):
            return self.figure(f"{what:,}")
        if what.context == _FIGURE:
            return self.figure(what.text)
        if what.context == _JOINED:
            return what.text.join(map(self.say, what.values.values()))
        template = self.template(what)
        if not what.values:  # so it may be someone's own text, braces and all
            return template
        return template.format_map({name: self.say(each) for name, each in what.values.items()})


@dataclass(frozen=True)
class Message:
    text: str
    values: Mapping[str, "str | int | Message"] = field(default_factory=dict)
    plural: str = ""  # chosen by the value `n`
    context: str = ""

    def __str__(self) -> str:
        return Wording().say(self)


def message(text: str, /, **values: Value) -> Message:
    return Message(text, values)


def plural(one: str, many: str, n: int, /, **values: Value) -> Message:
    return Message(one, {"n": n, **values}, many)


def term(context: str, name: str, /, **values: Value) -> Message:
    """One of a set of names, such as the patterns'. Any other name stays as it is."""
    return Message(name, values, context=context)


def mark(text: str) -> str:
    """Gets a text into the catalogues, where something else will look it up."""
    return text


def mark_term(context: str, name: str) -> str:
    """The same for a name that is stored in English, and looked up with `term`."""
    return name


def figure(number: float, form: str) -> Message:
    """A number in one of Python's formats, such as '.2%'."""
    return Message(format(number, form), context=_FIGURE)


def joined(parts: Iterable[Value], between: str = ", ") -> Message:
    """A list, or whole sentences one after another. Empty parts are left out."""
    kept = {str(place): part for place, part in enumerate(parts) if part != ""}
    return Message(between, kept, context=_JOINED)


def either(choices: Sequence[Value]) -> Message:
    if len(choices) < 2:
        return joined(choices)
    return message("{others} or {last}", others=joined(choices[:-1]), last=choices[-1])


def code(typed: Value) -> Message:
    """One of our own names, set as something to type."""
    return joined(("`", typed, "`"), "")
