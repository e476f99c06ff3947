"""Tiles and meeples with truth that training never gets: real photos, and boards that are laid from their tiles.

Each photo is also read mirrored, smaller, in other light and through a worse lens, so its errors are not independent.
"""

import json
import runpy
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.games.carcassonne.game import Carcassonne
from companion.games.carcassonne.judging.likely import stance
from companion.games.carcassonne.judging.reading import Reading
from companion.games.carcassonne.recognition import networks
from companion.games.carcassonne.recognition import traits as t
from companion.games.carcassonne.recognition.detections import detect_tiles
from companion.games.carcassonne.recognition.grid import Grid
from companion.games.carcassonne.recognition.naming import name, reading_of
from companion.games.carcassonne.recognition.taught import Taught
from companion.referee.plain import Json
from companion.vision.observation import NoBoard
from companion.vision.quads import Pyramid
from hardware.camera import Frame, Picture
from tools.carcassonne import material
from tools.carcassonne.boards import WIDTH
from tools.carcassonne.crops import locator_example
from tools.carcassonne.tables import as_pixels, some_tint

_SEED, _BOARDS = 7_000_002, 120
_ANGLES = (0, 30, 45, 55, 90)
_SMALL_TILE = 48  # pixels
_COLUMNS = ("tiles", "tiles wrong", "meeples", "meeples wrong", "silent errors")


@dataclass(frozen=True)
class Case:
    conditions: list[str]
    picture: Picture
    truth: Json
    """As the grader takes a photo's."""
    grid: Grid


def real(pictures: Path) -> Iterator[Case]:
    pitch = _grader(pictures)["pitch"]
    for photo in material.HELD_OUT:
        path = pictures / "carcassonne" / photo
        picture, truth = as_pixels(cv2.imread(str(path))), json.loads(path.with_suffix(".json").read_text())
        tile = pitch([each["at"] for each in truth["tiles"]])
        noise = np.random.default_rng(_SEED).normal(0, 2 + tile / 40, picture.shape)
        copies = {
            "as taken": (picture, 1, False),
            "mirrored": (picture, 1, True),
            "small": (picture, min(0.9, _SMALL_TILE / tile), False),
            "warm": (cv2.transform(picture, np.diag([0.55, 0.85, 1])), 1, True),
            "dim": ((0.4 * picture + noise).clip(0, 255), 1, False),
            "blurred": (cv2.GaussianBlur(picture, (0, 0), tile / 50), 1, True),
        }
        for copy, (pixels, scale, mirrored) in copies.items():
            pixels = cv2.resize(as_pixels(pixels), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            moved = {
                kind: [_moved(each, scale, pixels.shape[1] * mirrored) for each in truth[kind]]
                for kind in ("tiles", "meeples")
            }
            yield Case([path.stem, copy], as_pixels(cv2.flip(pixels, 1) if mirrored else pixels), moved, {})


def _moved(thing: Json, scale: float, mirror: int) -> Json:
    (x, y), tile = (scale * each for each in thing["at"]), thing.get("tile")
    swapped = {"tile": tile.translate(str.maketrans("EW", "WE"))} if tile and mirror else {}
    return thing | {"at": (mirror - x if mirror else x, y)} | swapped


def rendered(pictures: Path) -> Iterator[Case]:
    """Each is foreshortened as its camera would see it, with the figures leaning towards the top of the picture."""
    rng, workshop = np.random.default_rng(_SEED), material.for_benchmark(pictures)
    for _ in range(_BOARDS):
        board, faces = workshop.board(rng)
        (x, y), tilt = board.lean / np.hypot(*board.lean), np.arctan(np.hypot(*board.lean))
        view = 1.5 * np.diag([1, np.cos(tilt)]) @ np.array([[-y, x], [-x, -y]])
        move = np.column_stack([view, WIDTH - view @ (WIDTH / 2, WIDTH / 2)])
        tinted = cv2.transform(board.picture, some_tint(rng, 0.5))
        picture = cv2.warpAffine(tinted, move, (2 * WIDTH,) * 2, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        grid = {cell: cv2.transform(board.corners[cell][None], move)[0] for cell in faces}
        tiles = [{"at": grid[cell].mean(axis=0).tolist(), "tile": face.notation} for cell, face in faces.items()]
        meeples = [
            {"at": (move @ (*row[2:4], 1)).tolist(), "colour": t.COLOURS[int(row[5])], "on": t.GROUNDS[int(row[6])]}
            for row in board.figures
            if any(np.abs(board.corners[cell].mean(axis=0) - row[:2]).max() < 34 for cell in faces)
        ]
        angle = _ANGLES[np.searchsorted(_ANGLES, np.degrees(tilt)) - 1]
        if len(tiles) > 1:
            yield Case([f"from {angle:2} degrees"], as_pixels(picture), {"tiles": tiles, "meeples": meeples}, grid)


def as_a_photo(case: Case) -> Json:
    try:
        return Carcassonne().read(case.picture).found
    except NoBoard:
        return {"tiles": [], "meeples": [], "warnings": ["no board"]}


def as_a_first_look(case: Case) -> Json:
    """A game's, which has no earlier look and no judge to help it."""
    return _found(Carcassonne().reader().see(Frame(case.picture, 0, snapshot=True), None).reading)


def cell_by_cell(case: Case) -> Json:
    detections, taught = detect_tiles(Pyramid(case.picture), case.grid), Taught(None)
    return _found(reading_of(detections, {cell: name(cell, each, taught) for cell, each in detections.items()}))


def _found(reading: Reading | None) -> Json:
    reading = reading or Reading(tiles={})
    tiles = {cell: seen.likeliest for cell, seen in reading.tiles.items()}
    sure = (each for each in reading.meeples if each.sure)
    return {
        "tiles": [{"at": reading.tiles[cell].at, "tile": tile.text} for cell, tile in tiles.items()],
        "meeples": [{"at": m.at, "colour": m.colour, "on": stance(m, tiles)[1].partition(":")[0]} for m in sure],
    }


def _grader(pictures: Path) -> dict[str, Any]:
    return runpy.run_path(str(pictures / "grade.py"))


def score(title: str, cases: Iterable[Case], read: Callable[[Case], Json], pictures: Path) -> str:
    """A Markdown table with a row for each condition. What is invented counts as wrong."""
    grader, rows = _grader(pictures), defaultdict[str, Counter[str]](Counter)
    for case in cases:
        found, counts = read(case), Counter[str]()
        within = grader["pitch"]([each["at"] for each in case.truth["tiles"]]) / 2
        for kind in ("tiles", "meeples"):
            for true, seen in grader["paired"](case.truth[kind], found[kind], within):
                right = true and seen and all(true.get(key) in (None, seen.get(key)) for key in ("colour", "on"))
                wrong = not (right and (kind == "meeples" or grader["same_face"](true, seen)))
                marked = seen.get("doubtful") if seen else found.get("warnings")
                counts.update({kind: bool(true), f"{kind} wrong": wrong, "silent errors": wrong and not marked})
        for condition in ("all", *case.conditions):
            rows[condition].update(counts)
    columns = _COLUMNS if read is as_a_photo else _COLUMNS[:-1]
    lines = [(title, *columns), ("---",) * (1 + len(columns))]
    lines += [(condition, *(f"{row[each]:d}" for each in columns)) for condition, row in sorted(rows.items())]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def naming(model: Path, pictures: Path) -> str:
    networks.namer().load(model)
    tables = (
        score("real, as a photo", real(pictures), as_a_photo, pictures),
        score("real, as a game's first look", real(pictures), as_a_first_look, pictures),
        score("rendered, cell by cell", rendered(pictures), cell_by_cell, pictures),
    )
    return "\n\n".join(tables)


def locating(model: Path, pictures: Path) -> str:
    networks.locator().load(model)
    rng, workshop = np.random.default_rng(_SEED), material.for_benchmark(pictures)
    boards = (workshop.board(rng)[0] for _ in range(_BOARDS))
    examples = [locator_example(rng, board, some_tint(rng, 0.5)) for board in boards for _ in range(50)]
    crops, true = (np.stack(part) for part in zip(*examples, strict=True))
    (said,), there = networks.locator()(crops), true[:, t.ON_TILE] > 0
    found, misses = said[:, t.ON_TILE] > 0, np.abs(said - true)[there, t.CORNERS].mean(axis=1)
    return (
        f"Of {len(crops):,} rough guesses on rendered boards, it misses the tile in {1 - found[there].mean():.1%} of "
        f"those that have one, and finds one in\n{found[~there].mean():.1%} of the others. Its corners are out by a "
        f"median of {np.median(misses):.3f} of a tile, and by over a tenth in {(misses > 0.1).mean():.1%}."
    )
