"""A message is something to tell a person, before it is put into any language.

The functions here are what Babel looks for. Give each a literal: a whole sentence or label, with
`{names}` for its values. A whole number is grouped as the reader's language does.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

Value: TypeAlias = "str | int | Message"
_FIGURE = "figure"
_JOINED = "joined"
_PUBLIC = "public"


class Wording:
    """Puts messages into English, as they are written. Each language is a subclass."""

    def template(self, message: "Message") -> str:
        if message.plural and message.values["n"] != 1:
            return message.plural
        return message.text

    def figure(self, digits: str) -> str:
        return digits

    def in_public(self) -> "Wording":
        """Return the wording of the channel that the reader is looking at."""
        return self

    def say(self, what: Value) -> str:
        if isinstance(what, str):
            return what
        if isinstance(what, int):
            return self.figure(f"{what:,}")
        if what.context == _FIGURE:
            return self.figure(what.text)
        if what.context == _PUBLIC:
            return self.in_public().say(what.values["label"])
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
    """Name one of a set of things, such as the patterns. An unknown name is not translated."""
    return Message(name, values, context=context)


def mark(text: str) -> str:
    """Mark a text for the catalogues, and return it untranslated."""
    return text


def mark_term(context: str, name: str) -> str:
    """Mark a name for the catalogues. It is stored in English, and looked up with `term`."""
    return name


def figure(number: float, form: str) -> Message:
    """Write a number in one of Python's formats, such as '.2%'."""
    return Message(format(number, form), context=_FIGURE)


def joined(parts: Iterable[Value], between: str = ", ") -> Message:
    """Join the items of a list, or whole sentences. Empty parts are left out."""
    present = {str(place): part for place, part in enumerate(parts) if part != ""}
    return Message(between, present, context=_JOINED)


def captioned(caption: Value, what: Value) -> Message:
    """Put a colon between the two, spaced as the reader's language does."""
    return message("{caption}: {what}", caption=caption, what=what)


def public(label: Message) -> Message:
    """Name a button that is in the channel, and so in the server's language."""
    return Message("", {"label": label}, context=_PUBLIC)


def names_public(what: Value) -> bool:
    """Return whether saying this takes the server's language as well as the reader's."""
    return isinstance(what, Message) and (
        what.context == _PUBLIC or any(map(names_public, what.values.values()))
    )


def either(choices: Sequence[Value]) -> Message:
    if len(choices) < 2:
        return joined(choices)
    return message("{others} or {last}", others=joined(choices[:-1]), last=choices[-1])


def code(typed: Value) -> Message:
    """Format one of our own names as something to type."""
    return joined(("`", typed, "`"), "")
