"""Tile sets as text: the files that come with the game, and the lines that players add.

A line is `[SET:] [COUNT x] TILE`, with `;` between further tiles of the same set. A line `whole SET` says that
our own list of that set is left out.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from importlib import resources
from types import MappingProxyType

from companion.games.carcassonne.rules.notation import NotationError
from companion.games.carcassonne.rules.part import FIELD, JOINING
from companion.games.carcassonne.rules.tile import Tile

VERSION = 1
MAX_COPIES = 200
MAX_DESIGNS = 500
MAX_SETS = 50
MAX_NAME = 40

_HEADER = re.compile(r"(version|title|unconfirmed)(?:\s*=|\s+|:(?=\s*[0-9]+$))\s*(.*)", re.IGNORECASE)
_WHOLE = re.compile(r"whole\s+([\w-]+)", re.IGNORECASE)
_NAMED = re.compile(r"([^\W\d][\w -]*?)\s*:(.*)")
_COUNTED = re.compile(r"\s*(?:([0-9]{1,9})\s*[x*\N{MULTIPLICATION SIGN}]?)?(.*)", re.IGNORECASE)


class TileSetError(ValueError):
    """A tile set that cannot be read. The message is one sentence."""

    def __init__(self, sentence: str, line: int | None = None) -> None:
        super().__init__(f"line {line}: {sentence}" if line else sentence)
        self.sentence = sentence


@dataclass(frozen=True)
class TileSet:
    name: str
    title: str
    tiles: Mapping[Tile, int] = field(default_factory=dict)  # copies of each design
    unconfirmed: str = ""  # what we are not sure of, for the players
    whole: bool = False  # it stands in for our set of its name, instead of adding to it

    def __len__(self) -> int:
        return sum(self.tiles.values())

    def plus(self, tiles: Mapping[Tile, int]) -> "TileSet":
        return replace(self, tiles=Counter(self.tiles) + Counter(tiles))


@cache
def built_in() -> Mapping[str, TileSet]:
    """The sets that come with the game, by name: `base-2014`, `river-old`, `fish-huts`, ..."""
    sets: dict[str, TileSet] = {}
    folder = resources.files("companion.games.carcassonne.rules") / "sets"
    for file in sorted(folder.iterdir(), key=lambda file: file.name):
        if file.name.endswith(".txt"):
            sets |= read_sets(file.read_text(encoding="utf-8"), file.name.removesuffix(".txt"))
    return MappingProxyType(sets)


def read_sets(text: str, default: str) -> dict[str, TileSet]:
    """The sets in a file. Lines that name no set belong to the set called `default`."""
    sets = {default: _empty(default)}
    for number, raw in enumerate(text.splitlines(), start=1):
        line = raw.partition("#")[0].strip()
        try:
            if header := _HEADER.fullmatch(line):
                sets[default] = _with_header(sets[default], header[1].lower(), header[2])
            elif whole := _WHOLE.fullmatch(line):
                name = set_name(whole[1])
                sets[name] = replace(sets.get(name, _empty(name)), whole=True)
                _check_size(sets)
            elif line:
                name, tiles = read_line(line, default)
                sets[name] = sets.get(name, _empty(name)).plus(tiles)
                _check_size(sets)
        except (NotationError, TileSetError) as fault:
            raise TileSetError(str(fault), number) from None
    return sets


def read_line(line: str, default: str) -> tuple[str, Counter[Tile]]:
    """The name of the set that a line adds to, and the copies of each design."""
    name, named = default, _NAMED.fullmatch(_composed(line.strip()))
    if named and _names_a_set(named[1], named[2]):
        name, line = set_name(named[1]), named[2]
    tiles: Counter[Tile] = Counter()
    for item in filter(str.strip, line.split(";")):
        counted = _COUNTED.match(item)
        count, text = counted.groups() if counted else (None, item)
        design = Tile.parse(text.strip()).design
        tiles[design] += int(count or 1)
        if not 1 <= tiles[design] <= MAX_COPIES:
            raise TileSetError(f"A set can have 1 to {MAX_COPIES} copies of a tile.")
        if len(tiles) > MAX_DESIGNS:
            raise TileSetError(f"There can be {MAX_DESIGNS} different tiles at most.")
    if not tiles:
        raise TileSetError("A tile is missing; write a line such as 'fish-huts: 1 x hut river:NS'.")
    return name, tiles


def write_line(name: str, tiles: Mapping[Tile, int]) -> str:
    return f"{name}: {'; '.join(f'{copies} x {tile}' for tile, copies in tiles.items())}"


def without(text: str, default: str, name: str, design: Tile) -> str:
    """A readable file's text, less one design of one set."""
    kept = []
    for raw in text.splitlines():
        line = raw.partition("#")[0].strip()
        has_tiles = line and not (_HEADER.fullmatch(line) or _WHOLE.fullmatch(line))
        its_set, tiles = read_line(line, default) if has_tiles else (None, Counter())
        if its_set != name or tiles.pop(design, None) is None:
            kept.append(raw)
        elif tiles:
            kept.append(write_line(name, tiles))
    return "\n".join([*kept, ""])


def set_name(text: str) -> str:
    """A set's name as we store it: `Fish Huts` gives `fish-huts`."""
    name = "-".join(re.findall(r"[^\W_]+", _composed(text.lower())))
    if not name or name[0].isdigit() or len(name) > MAX_NAME:
        raise TileSetError(f"A set's name starts with a letter and has {MAX_NAME} at most.")
    return name


def _composed(text: str) -> str:
    """A Mac may write an accent apart from its letter."""
    return unicodedata.normalize("NFC", text)


def _names_a_set(before: str, after: str) -> bool:
    """Tells `river: 2 x river:NS` (the set called river) from `hut river: NS` (a tile)."""
    last_word = before.lower().split()[-1]
    return last_word not in (*JOINING, FIELD) or not re.match(r"\s*[neswlr]+(?![a-z])", after, re.IGNORECASE)


def _with_header(tile_set: TileSet, key: str, value: str) -> TileSet:
    if key == "title":
        return replace(tile_set, title=value[:80])
    if key == "unconfirmed":
        return replace(tile_set, unconfirmed=value[:300])
    if not re.fullmatch("[0-9]{1,9}", value):
        raise TileSetError(f"The version must be a number, as in 'version {VERSION}'.")
    if int(value) > VERSION:
        raise TileSetError(f"This is version {int(value)} of the tile format, and this program reads {VERSION}.")
    return tile_set


def _check_size(sets: Mapping[str, TileSet]) -> None:
    if len(sets) > MAX_SETS:
        raise TileSetError(f"There can be {MAX_SETS} sets at most.")
    if sum(len(tile_set.tiles) for tile_set in sets.values()) > MAX_DESIGNS:
        raise TileSetError(f"There can be {MAX_DESIGNS} different tiles at most.")


def _empty(name: str) -> TileSet:
    return TileSet(name, name.replace("-", " ").capitalize())
