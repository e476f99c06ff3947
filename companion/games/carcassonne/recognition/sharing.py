"""One of the players' sets as a document to hand on: its tiles, and the pictures that they were taught with."""

from collections import Counter
from dataclasses import replace

from pydantic import BaseModel, Field, StrictInt

from companion.games.carcassonne.recognition.own_tiles import OwnTiles, read_set_name
from companion.games.carcassonne.recognition.taught import VERSION, Taught, read_lessons, write_lesson
from companion.games.carcassonne.record import read_tile
from companion.games.carcassonne.rules.box import tiles_of
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.rules.tilesets import MAX_COPIES, MAX_DESIGNS
from companion.referee.plain import BadInput, Json
from companion.referee.shapes import checked
from companion.referee.words import tr

KIND = "carcassonne-set"
MOST_PICTURES = 200  # so that the document stays under the megabyte that a lesson may have


class _Copies(BaseModel):
    tile: str
    copies: StrictInt = Field(ge=1, le=MAX_COPIES)


class _Set(BaseModel):
    name: str
    tiles: list[_Copies] = Field(min_length=1, max_length=MAX_DESIGNS)


def export_set(name: str, own: OwnTiles, taught: Taught) -> Json:
    """Its counts include the tiles that we list, so that they hold even where our list has grown."""
    owned = own.read()
    if trouble := owned.trouble or taught.trouble:
        raise BadInput(trouble)
    tiles = tiles_of(name, owned.sets)
    if not tiles:
        raise BadInput(f"You have no set called {name}.")
    lessons = [lesson for lesson in reversed(taught.lessons) if lesson.tile.design in tiles]
    designs = [lesson.tile.design for lesson in lessons]
    # The newest picture of every design first, then the second newest, and so on.
    in_turn = sorted(range(len(lessons)), key=lambda index: designs[:index].count(designs[index]))
    return {
        "kind": KIND,
        "version": VERSION,
        "name": name,
        "tiles": [{"tile": tile.text, "copies": copies} for tile, copies in tiles.items()],
        "lessons": [write_lesson(lessons[index]) for index in sorted(in_turn[:MOST_PICTURES], reverse=True)],
    }


def import_set(document: object, own: OwnTiles, taught: Taught) -> Json:
    """Raises BadInput, and then nothing has changed. Importing it again changes no count."""
    if not isinstance(document, dict) or document.get("kind") != KIND:
        raise BadInput(
            tr("That is not a set of Carcassonne tiles; choose a file that was exported under Your own tiles.")
        )
    lessons, given = read_lessons(document, "the set"), checked(_Set, document, "the set")
    name, tiles = read_set_name(given.name), Counter[Tile]()
    for each in given.tiles:
        tiles[read_tile(each.tile).design] += each.copies
    with own.stocking(name, tiles, "again"):
        taught.learn([replace(lesson, of_a_sheet=len(lessons) > 1) for lesson in lessons])
    return {"set": name, "copies": tiles.total(), "pictures": len(lessons)}
