"""People's names. A game owns those of its players, and the table remembers names for the next game."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from companion.referee.plain import colour_word, who
from companion.referee.words import tr

_APOSTROPHES = re.compile("[`\u00b4\u02b9\u02bb\u02bc\u2018\u2019\u201b\u2032]")
_UNSEEN = re.compile("[\u034f\ufe00-\ufe0f]|(?<=i)\u0307")
"""Marks that only choose a glyph, and the dot that a Turkish capital I leaves in lower case."""


def name_of(colour: str, names: Mapping[str, str]) -> str:
    name = names.get(colour)
    return name if name and person(name) else who(colour)


def person(name: str) -> str:
    """What two spellings of one person's name have in common."""
    folded = unicodedata.normalize("NFKC", _APOSTROPHES.sub("'", name)).casefold()
    visible = "".join(letter for letter in _UNSEEN.sub("", folded) if unicodedata.category(letter) != "Cf")
    return " ".join(visible.split())


def told_apart(players: Iterable[str], names: Mapping[str, str]) -> dict[str, str]:
    """Each player's name. Two of one name in a game are two people, and go by their colours too."""
    plain = {colour: name_of(colour, names) for colour in players}
    bearers = Counter(map(person, plain.values()))
    return {
        colour: name if bearers[person(name)] == 1 else tr("{name} ({colour})", name=name, colour=colour_word(colour))
        for colour, name in plain.items()
    }


def renamed(names: Mapping[str, str], changes: Mapping[str, str]) -> dict[str, str]:
    """An empty name is forgotten."""
    return {colour: name for colour, name in {**names, **changes}.items() if name}
