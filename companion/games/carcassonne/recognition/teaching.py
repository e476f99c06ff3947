"""Lessons from the phone: what the tiles in a picture are, so that the camera knows them from then on."""

from collections import Counter
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field

from companion.games.carcassonne.judging.likely import UNHEARD_OF, kind_of, printed, rank
from companion.games.carcassonne.recognition.detections import detect_tiles
from companion.games.carcassonne.recognition.loose import MOST_TILES, loose_tiles, tile_round
from companion.games.carcassonne.recognition.naming import name
from companion.games.carcassonne.recognition.own_tiles import How, OwnTiles, read_set_name
from companion.games.carcassonne.recognition.photo import describe_tile
from companion.games.carcassonne.recognition.search import SMALLEST_TILE
from companion.games.carcassonne.recognition.sharing import export_set, import_set
from companion.games.carcassonne.recognition.taught import Lesson, Offset, Taught
from companion.games.carcassonne.record import read_tile
from companion.games.carcassonne.rules.box import expansion_of, tiles_of
from companion.games.carcassonne.rules.part import HUT
from companion.referee.plain import BadInput, Json
from companion.referee.shapes import checked
from companion.referee.words import tr
from companion.vision.arrays import Floats
from companion.vision.quads import SQUARE, Pyramid, sizes
from hardware.camera import Picture
from hardware.jpeg import data_url

CLOSE_UP = 256  # pixels
_HIDDEN = 0.3  # the namer's chance of a tile: well below that of any which is proposed

_Pixel = Annotated[float, Field(ge=-1e5, le=1e5)]
_Corner = tuple[_Pixel, _Pixel]


class _Shown(BaseModel):
    tile: str
    corners: tuple[_Corner, _Corner, _Corner, _Corner]
    hut: tuple[Offset, Offset] | None = None


class _Lesson(BaseModel):
    lesson: Literal["propose", "show", "learn", "list", "forget", "export", "import"]
    tiles: list[_Shown] = Field(default=[], max_length=MOST_TILES)
    tile: str | None = None
    set: str | None = None
    how: How | None = None
    at: _Corner | None = None
    with_picture: bool = False


def teach(lesson: Json, picture: Picture | None, data: Path | None, own: OwnTiles | None = None) -> Json:
    """Raises BadInput. `learn`, `forget` and `list` answer with what is known afterwards."""
    given, taught, own = checked(_Lesson, lesson, "the lesson"), Taught(data), own or OwnTiles(data)
    if given.lesson == "propose":
        pyramid = _pyramid(picture)
        quads = [tile_round(pyramid, given.at, _quads(given.tiles))] if given.at else loose_tiles(pyramid)
        tiles = _proposals(pyramid, quads, taught)
        return {"tiles": tiles} | (_for_the_page(pyramid.picture) if given.with_picture else {})
    if given.lesson == "show":
        return _close_up(_pyramid(picture), _quads(given.tiles)[:1])
    if given.lesson != "list" and data is None:
        raise BadInput(tr("Tiles cannot be taught here, because there is no data folder."))
    if given.lesson == "export":
        return export_set(read_set_name(given.set or ""), own, taught)
    if given.lesson == "import":
        return import_set(lesson.get("document"), own, taught)
    boxed: Json = {}
    if given.lesson == "learn":
        lessons = _lessons(_pyramid(picture), given.tiles)
        copies, into = Counter(each.tile.design for each in lessons), given.set and read_set_name(given.set)
        with own.stocking(into, copies, given.how) if into else nullcontext():
            taught.learn(lessons)
        if into:
            tiles = [{"tile": tile.text, "copies": n} for tile, n in tiles_of(into, own.read().sets).items()]
            boxed = {"set": into, "tiles": tiles}
    elif given.lesson == "forget":
        taught.forget(read_tile(given.tile))
    designs = list(dict.fromkeys(each.tile.design.text for each in taught.lessons))
    return {"taught": designs, "knows_the_huts": taught.knows_the_huts, "trouble": taught.trouble} | boxed


def _pyramid(picture: Picture | None) -> Pyramid:
    if picture is None:
        raise BadInput(tr("There is no picture to learn from; take a photo of the tiles."))
    return Pyramid(picture)


def _proposals(pyramid: Pyramid, quads: list[Floats], taught: Taught) -> list[Json]:
    """A set that is laid out does not fit together, so each tile is read alone."""
    grid = {(index, 0): quad for index, quad in enumerate(quads) if pyramid.holds(quad[None]).all()}
    detections = detect_tiles(pyramid, grid)
    named = {cell: name(cell, detection, taught).seen for cell, detection in detections.items()}
    of_huts = sum(seen.likeliest.has(HUT) for seen in named.values()) > 2 / 3 * len(named)
    tiles: list[Json] = []
    for cell, seen in named.items():
        # On a sheet of huts, a shed by the river is one more.
        costs = {tile: cost + UNHEARD_OF * (of_huts and not tile.has(HUT)) for tile, cost in seen.costs.items()}
        ranking = rank(replace(seen, costs=costs), (None,) * 4, dict.fromkeys(map(kind_of, costs), 1))
        unusual = not (kind_of(ranking.best) in printed() or expansion_of(ranking.best)) or ranking.doubtful
        doubts = {"tile": ranking.best.text, "taught": seen.taught, "doubtful": unusual and not seen.taught}
        tiles.append(describe_tile(cell, grid[cell]) | doubts)
    if not tiles:
        raise BadInput(tr("I can see no tiles in that picture. Lay them face up and take it from above."))
    return sorted(tiles, key=lambda tile: tile["at"][::-1])


def _close_up(pyramid: Pyramid, quads: Floats) -> Json:
    """One tile as the camera has it now, for the players to mark."""
    return _for_the_page(pyramid.crops(quads, 1, CLOSE_UP)[0]) | {"corners": ((SQUARE + 0.5) * CLOSE_UP).tolist()}


def _for_the_page(picture: Picture) -> Json:
    return {"picture": data_url(picture), "size": [picture.shape[1], picture.shape[0]]}


def _quads(shown: list[_Shown]) -> Floats:
    if not shown:
        raise BadInput('The lesson needs "tiles": each with its description and its corners in the picture.')
    quads = np.array([each.corners for each in shown], np.float32)
    if sizes(quads).min() < SMALLEST_TILE / 2:
        raise BadInput(tr("Those corners are too close together to be a tile's."))
    return quads


def _lessons(pyramid: Pyramid, shown: list[_Shown]) -> list[Lesson]:
    """Cut out at the corners that the players saw. They vouch for the tiles, unless nothing at all is there."""
    quads = _quads(shown)
    detections = detect_tiles(pyramid, {(index, 0): quad for index, quad in enumerate(quads)})
    if not pyramid.holds(quads, margin=0).all() or max(each.confidence for each in detections.values()) < _HIDDEN:
        raise BadInput(tr("I cannot see that tile just now. Take your hands away and try again."))
    tiles = [read_tile(each.tile) for each in shown]
    return [
        Lesson(tile, detection.picture, each.hut if tile.has(HUT) else None, of_a_sheet=len(shown) > 1)
        for tile, detection, each in zip(tiles, detections.values(), shown, strict=True)
    ]
