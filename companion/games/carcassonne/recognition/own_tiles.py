"""The players' own tiles: one text file in the data folder, which they edit by hand or from the phone."""

import os
import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, StrictInt

from companion.files.migration import to_utf_8_once
from companion.files.texts import read_text, write_text
from companion.games.carcassonne.record import read_tile
from companion.games.carcassonne.rules.box import HUTS, OWN, listed_under
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.rules.tilesets import (
    MAX_COPIES,
    VERSION,
    TileSet,
    TileSetError,
    read_sets,
    set_name,
    without,
    write_line,
)
from companion.referee.plain import BadInput, Json
from companion.referee.shapes import checked
from companion.referee.words import tr

FILE_NAME = "carcassonne-tiles.txt"

How = Literal["add", "again", "replace"]

_OPENING = f"""version {VERSION}
# Your own Carcassonne tiles, one a line, such as:
# fish-huts: 1 x hut river:NS city:E
"""


class _Change(BaseModel):
    tile: str
    set: str = OWN
    copies: StrictInt = Field(default=1, ge=1, le=MAX_COPIES)


@dataclass(frozen=True)
class Owned:
    sets: Mapping[str, TileSet] = field(default_factory=dict)
    trouble: str = ""
    """Why the file cannot be used. A game goes on without it."""


class OwnTiles:
    def __init__(self, data: Path | None) -> None:
        self._path = data / FILE_NAME if data else None
        self._lock = threading.Lock()
        self._latest: tuple[str, Owned] = ("", Owned())

    def read(self) -> Owned:
        """The file as it is now, so that an edit needs no restart."""
        if self._path:
            to_utf_8_once(self._path)
        try:
            text, latest = self._text(), self._latest
            if text != latest[0]:
                self._latest = latest = text, Owned(_sets_in(text))
        except BadInput as fault:
            return Owned(trouble=str(fault))
        return latest[1]

    def change(self, lesson: Json) -> Json:
        """Adds or removes a design: `{"add": {"tile", "set", "copies"}}`. The other lines stay as they are."""
        adding = "add" in lesson
        change = checked(_Change, lesson["add" if adding else "remove"], "the tile")
        tile = read_tile(change.tile).design
        name = read_set_name(change.set)
        with self._rewriting(name, [] if adding else [tile], {tile: change.copies} if adding else {}):
            return {"set": name, "tile": tile.text}

    def stocking(self, name: str, tiles: Counter[Tile], how: How | None) -> AbstractContextManager[None]:
        """Puts tiles in a set if the block ends well. Raises BadInput.

        Unless told `how`, tiles most of which the set has are taken as shown again, and others as a further page.
        Our list of the huts is only assumed, so it gives way to them.
        """
        theirs = _sets_in(self._text()).get(name, TileSet(name, ""))
        whole = theirs.whole or name == HUTS
        ours = Counter[Tile]() if whole else listed_under(name)
        had = ours + Counter(theirs.tiles)
        how = how or ("again" if whole != theirs.whole or (had & tiles).total() > tiles.total() / 2 else "add")
        wanted = {"add": had + tiles, "again": had | tiles, "replace": tiles}[how]
        return self._rewriting(name, list(theirs.tiles), wanted - ours, whole)

    @contextmanager
    def _rewriting(
        self, name: str, removed: list[Tile], added: Mapping[Tile, int], whole: bool = False
    ) -> Iterator[None]:
        if self._path is None:
            raise BadInput(tr("Tiles cannot be stored here, because there is no data folder."))
        with self._lock:
            text = self._text() or _OPENING
            had = _sets_in(text).get(name)  # a file that we cannot read, or a newer one, is left alone
            for tile in (tile for tile in removed if had and tile in had.tiles):
                text = without(text, OWN, name, tile)
            lines = [f"whole {name}"] if whole and not (had is not None and had.whole) else []
            lines += [write_line(name, {tile: copies}) for tile, copies in added.items()]
            text = "\n".join([*text.splitlines(), *lines, ""])
            try:
                read_sets(text, OWN)
            except TileSetError as fault:
                raise BadInput(fault.sentence) from None
            yield
            write_text(self._path, text)

    def _text(self) -> str:
        return read_text(self._path) if self._path and os.path.lexists(self._path) else ""


def _sets_in(text: str) -> dict[str, TileSet]:
    try:
        return read_sets(text, OWN)
    except TileSetError as fault:
        raise BadInput(f"{FILE_NAME}, {fault}") from None


def read_set_name(text: str) -> str:
    try:
        return set_name(text)
    except TileSetError as fault:
        raise BadInput(fault.sentence) from None
