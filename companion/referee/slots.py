"""Words in a sentence that the page replaces: a colour by its player's name, a compass side by a side of the map."""

import secrets
from collections.abc import Sequence
from typing import TypeAlias

from companion.referee.words import Language, Text

Slot: TypeAlias = list[str]
"""Its kind, its value and its word, such as "player", "red" and "Rot"."""
_FENCE = f"<{secrets.token_hex(8)}>"  # random, so that nothing typed can pass for a slot


def slot(kind: str, value: str, word: Text) -> Text:
    return Text.of(_slot, kind, value, word)


class WithSlots(Language):
    """Another language, with its slots fenced off for `parts`."""

    def __init__(self, language: Language) -> None:
        self.code, self._language = language.code, language

    def message(self, english: str, context: str | None = None) -> str | None:
        return self._language.message(english, context)

    def plural(self, one: str, many: str, n: int) -> str:
        return self._language.plural(one, many, n)

    def listed(self, words: Sequence[str]) -> str:
        return self._language.listed(words)


def parts(told: str) -> list[str | Slot]:
    """A sentence that was told `WithSlots`, as plain text and slots in turn."""
    return [piece.split(" ", 2) if index % 2 else piece for index, piece in enumerate(told.split(_FENCE)) if piece]


def _slot(language: Language, kind: str, value: str, word: Text) -> str:
    told: str = language.tell(word)
    return f"{_FENCE}{kind} {value} {told}{_FENCE}" if isinstance(language, WithSlots) else told
