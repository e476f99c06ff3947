"""Reads a language's catalogue when a phone first asks for it."""

import gettext
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from babel import Locale
from babel.lists import format_list
from babel.messages.pofile import read_po

from companion.referee.plain import Json
from companion.referee.words import ENGLISH, Language

FOLDER = Path(__file__).parent
CODES = (ENGLISH.code, *sorted(file.stem for file in FOLDER.glob("*.po")))
_PLURAL_PERIOD = 100
"""Past their first hundred numbers, plural rules repeat."""


class Catalogue(Language):
    """A message that is missing or marked fuzzy stays in English."""

    def __init__(self, code: str) -> None:
        self.code = code
        with (FOLDER / f"{code}.po").open("rb") as file:
            catalogue = read_po(file, locale=code)
        self._form = gettext.c2py(catalogue.plural_expr)
        self._forms: dict[str, Sequence[str]] = {}
        self._of_the_page: list[str] = []
        for message in catalogue:
            forms = [message.string] if isinstance(message.string, str) else message.string
            if message.id and forms and all(forms) and not message.fuzzy:
                key = _key(message.id if isinstance(message.id, str) else message.id[0], message.context)
                self._forms[key] = forms
                if any(file.endswith(".js") for file, _ in message.locations):
                    self._of_the_page.append(key)

    def message(self, english: str, context: str | None = None) -> str | None:
        forms = self._forms.get(_key(english, context))
        return forms[0] if forms else None

    def plural(self, one: str, many: str, n: int) -> str:
        forms = self._forms.get(one)
        return forms[self._form(n)] if forms else super().plural(one, many, n)

    def listed(self, words: Sequence[str]) -> str:
        return format_list(list(words), locale=self.code)

    def for_the_page(self) -> Json:
        """The page's security policy forbids eval, so it gets a table of plural forms instead of the rule."""
        forms = "".join(str(self._form(n)) for n in range(2 * _PLURAL_PERIOD))
        return {"forms": forms, "messages": {key: self._forms[key] for key in self._of_the_page}}


@cache
def language(code: str) -> Language:
    """`code` is one of CODES."""
    return ENGLISH if code == ENGLISH.code else Catalogue(code)


@cache
def own_names() -> dict[str, str]:
    """What each language calls itself."""
    return {code: (Locale.parse(code).get_display_name() or code).capitalize() for code in CODES}


def _key(english: str, context: str | None) -> str:
    return f"{context}\x04{english}" if context else english
