"""The plain types that rules, judges and everything round them share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

Json: TypeAlias = dict[str, Any]
Entry: TypeAlias = str | Json
"""One item of a game record's `moves`."""
Header: TypeAlias = Mapping[str, Any]
"""A game record without its `moves`: the game, players, rules and whatever is laid out before the first turn."""
Point: TypeAlias = tuple[float, float]

COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "black", "grey", "white")

Role: TypeAlias = Literal["from", "to", "blocked", "take", "put-back", "differs", "scored", "hint"]


@dataclass(frozen=True)
class Mark:
    """A cell to point at, on the page and with the lights. Each game names its cells in its own way."""

    cell: str
    role: Role


class Illegal(Exception):
    """An action that the rules forbid: a named reason, and a sentence that a child understands."""

    def __init__(self, reason: str, sentence: str, marks: tuple[Mark, ...] = ()) -> None:
        super().__init__(sentence)
        self.reason = reason
        self.marks = marks


class BadInput(Exception):
    """Something that cannot be used at all, such as a malformed record. The message is one plain sentence."""


def counted(number: int, one: str, many: str | None = None) -> str:
    """A number with its noun: "1 tile", "3 tiles"."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(words: list[str]) -> str:
    """Words as a sentence lists them: "A1, B2 and C3"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))
