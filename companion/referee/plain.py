"""The plain types that rules, judges and everything round them share."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from companion.referee.slots import slot
from companion.referee.words import Language, Text, tr

Json: TypeAlias = dict[str, Any]
Entry: TypeAlias = str | Json
"""One item of a game record's `moves`."""
Header: TypeAlias = Mapping[str, Any]
"""A game record without its `moves`: the game, players, rules and whatever is laid out before the first turn."""
Point: TypeAlias = tuple[float, float]

_PLAYERS = {
    "red": tr("Red"),
    "orange": tr("Orange"),
    "yellow": tr("Yellow"),
    "green": tr("Green"),
    "teal": tr("Teal"),
    "blue": tr("Blue"),
    "purple": tr("Purple"),
    "pink": tr("Pink"),
    "black": tr("Black"),
    "grey": tr("Grey"),
    "white": tr("White"),
}
COLOURS = tuple(_PLAYERS)

Role: TypeAlias = Literal["from", "to", "blocked", "take", "put-back", "differs", "scored", "hint", "reach"]


@dataclass(frozen=True)
class Mark:
    """A cell to point at, on the page and with the lights. Each game names its cells in its own way."""

    cell: str
    role: Role


@dataclass(frozen=True)
class GivePoints:
    """For trade goods, a penalty or a house rule. It is nobody's turn."""

    points: int
    player: str
    reason: str = ""


@dataclass(frozen=True)
class GiveTurn:
    """As after a builder. Play goes on round the table from that player."""

    turn: str


Adjustment: TypeAlias = GivePoints | GiveTurn


class Illegal(Exception):
    """An action that the rules forbid: a named reason, and a sentence that a child understands."""

    def __init__(self, reason: str, sentence: Text, marks: tuple[Mark, ...] = ()) -> None:
        super().__init__(sentence)
        self.reason = reason
        self.sentence = sentence
        self.marks = marks


class BadInput(Exception):
    """Something that cannot be used at all, such as a malformed record. The message is one plain sentence."""


def not_playing(player: str) -> BadInput:
    return BadInput(tr("{player} is not in this game.", player=who(player)))


def who(colour: str) -> str:
    """A player as a sentence names them: "Red". The page puts the person's name in its place."""
    return slot("player", colour, _PLAYERS[colour]) if colour in _PLAYERS else colour.capitalize()


def colour_word(colour: str) -> Text:
    """A colour within a sentence, where no name takes its place: "red"."""
    return Text.of(_lower_case, _PLAYERS.get(colour, colour))


def _lower_case(language: Language, word: str) -> str:
    return str(language.tell(word)).lower()


def counted(number: int, one: str, many: str | None = None) -> str:
    """A number with its noun, where only English is needed: "1 tile", "3 tiles"."""
    return f"{number} {one if number == 1 else many or one + 's'}"
