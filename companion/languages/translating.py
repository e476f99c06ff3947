"""Puts all the sentences in a reply into one language."""

from collections.abc import Iterator, Mapping
from copy import copy
from typing import Any

from companion.referee.slots import parts
from companion.referee.words import Language, Text


def translated(data: Any, language: Language) -> Any:
    """A sentence with slots, in a language that keeps them, becomes `{"$parts": [...]}`."""
    if isinstance(data, Mapping):
        return {key: translated(value, language) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [translated(item, language) for item in data]
    if not isinstance(data, Text):
        return data
    pieces = parts(told := language.tell(data))
    return told if all(isinstance(piece, str) for piece in pieces) else {"$parts": pieces}


def calls_by_sight(data: Any, language: Language) -> dict[str, Any]:
    """For each sentence that names cells, how it is said without them."""
    by_sight = copy(language)
    by_sight.coordinates = False
    differing = (text for text in _texts(data) if language.tell(text) != by_sight.tell(text))
    return {_plain(language.tell(text)): translated(text, by_sight) for text in differing}


def _plain(told: str) -> str:
    return "".join(piece if isinstance(piece, str) else piece[-1] for piece in parts(told))


def _texts(data: Any) -> Iterator[Text]:
    if isinstance(data, Text):
        yield data
    elif isinstance(data, Mapping | list | tuple):
        for item in data.values() if isinstance(data, Mapping) else data:
            yield from _texts(item)
