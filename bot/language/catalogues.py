"""Load the languages: English, and one for each gettext catalogue in this folder."""

import gettext
import io
from contextvars import ContextVar
from functools import cache, cached_property
from pathlib import Path

from babel import Locale
from babel.messages import Catalog, mofile, pofile
from babel.numbers import get_decimal_symbol, get_group_symbol

from bot.rules.message import Message, Wording

ENGLISH = "en"
FOLDER = Path(__file__).parent
public_code: ContextVar[str] = ContextVar("public language", default="")


class Language(Wording):
    """A language compiles its catalogue when first needed, so an edit needs only a restart."""

    def __init__(self, code: str, file: Path | None = None) -> None:
        self.code, self._file = code, file

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.code, sep="-")

    @cached_property
    def _compiled(self) -> tuple[gettext.NullTranslations, dict[str, dict[str, str]]]:
        catalogue = Catalog(self.locale, fuzzy=False)
        if self._file:
            catalogue = pofile.read_po(io.BytesIO(self._file.read_bytes()), self.locale)
        compiled = io.BytesIO()
        mofile.write_mo(compiled, catalogue)
        terms: dict[str, dict[str, str]] = {}
        for entry in catalogue:
            if entry.context and entry.string and not entry.fuzzy:
                terms.setdefault(entry.context, {})[str(entry.id)] = str(entry.string)
        return gettext.GNUTranslations(io.BytesIO(compiled.getvalue())), terms

    def terms(self, context: str) -> dict[str, str]:
        """Return the translations of a set of terms, by their English names."""
        return self._compiled[1].get(context, {})

    def template(self, message: Message) -> str:
        if message.context:
            return self.terms(message.context).get(message.text, message.text)
        if message.plural:
            n = message.values["n"]
            assert isinstance(n, int)
            return self._compiled[0].ngettext(message.text, message.plural, n)
        return self._compiled[0].gettext(message.text)

    def in_public(self) -> Wording:
        return languages().get(public_code.get(), self)

    @cached_property
    def _marks(self) -> dict[int, str]:
        return {ord(","): get_group_symbol(self.locale), ord("."): get_decimal_symbol(self.locale)}

    def figure(self, digits: str) -> str:
        return digits.translate(self._marks)


@cache
def languages() -> dict[str, Language]:
    """Return the languages by their codes, as Discord writes them."""
    files = {file.stem.replace("_", "-"): file for file in sorted(FOLDER.glob("*.po"))}
    return {code: Language(code, file) for code, file in {ENGLISH: None, **files}.items()}
