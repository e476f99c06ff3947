"""Cells with truth, from tables that training never gets, read as a live look reads them.

Its seeds, its real tiles, its photographed tables and hands, and one style of figure are its own.
"""

import json
import pickle
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2
import numpy as np

from companion.games.fish.recognition.spotter import FISH, Spotter
from companion.games.fish.recognition.survey import plane_places
from companion.games.fish.recognition.tracking import Holds, Track
from companion.games.fish.rules.board import STANDARD_ROWS, Board
from companion.vision.arrays import distances, project
from companion.vision.colour import colour_name
from companion.vision.watch import Region
from tools.fish import material
from tools.fish.figures import STYLES, UNSEEN_STYLE
from tools.fish.layout import PENGUIN, STRAY, Layout
from tools.fish.paint import Image

_SEED, _LAYOUTS, _PAINTINGS = 7_000_001, 160, 3
_CAREFUL = 130  # of the layouts
_SPOTS = [(2 * place + size % 2, row) for row, size in enumerate(STANDARD_ROWS) for place in range(size)]
_ANGLES = (0, 20, 30, 40, 45, 50, 90)


@dataclass(frozen=True)
class Cell:
    holds: int
    fish: int | None = None
    """Unless a figure hides them."""
    colour: str | None = None


@dataclass(frozen=True)
class Table:
    picture: Image
    homography: Image
    places: Image
    cells: list[Cell | None]
    """None under a hand or outside the picture."""
    conditions: list[str]


def tables(pictures: Path, work: Path) -> list[Table]:
    """Rendered once, and then kept in the folder `work`."""
    kept = work / "fish-benchmark.pickle"
    if not kept.exists():
        work.mkdir(parents=True, exist_ok=True)
        kept.write_bytes(pickle.dumps(list(_rendered(pictures))))
    return [*pickle.loads(kept.read_bytes()), _real(pictures / "fish/photos/ffg-opening.jpg")]


def _rendered(pictures: Path) -> Iterator[Table]:
    from tools.fish.pictures import shots  # only this needs Mitsuba

    held_out = material.for_benchmark(pictures)
    for number in range(_LAYOUTS):
        rng, style = np.random.default_rng([_SEED, number]), (*STYLES, UNSEEN_STYLE)[number % 5]
        layout = Layout(rng, style, whole=True, careless=number >= _CAREFUL)
        apart = distances(layout.cells, np.array([place.at for place in layout.places]))
        steeper = np.searchsorted(_ANGLES, layout.tilt)
        for shot in islice(shots(rng, layout, held_out, plain_colours=True), _PAINTINGS):
            painting, cells = shot.painting, []
            x, y = project(layout.camera[:, [0, 1, 3]], layout.cells).astype(int).T
            covered = np.pad(cv2.dilate(painting.cover, np.ones((55, 55))), 200, constant_values=1)[y + 200, x + 200]
            for place, gap, hand in zip(apart.argmin(1), apart.min(1), covered, strict=True):
                kind = int(painting.kinds[place])
                if hand > 0.1 or gap > 0.4:
                    cells.append(None if hand > 0.1 else Cell(Holds.NOTHING))
                elif kind in (PENGUIN, STRAY):
                    cells.append(Cell(Holds.PENGUIN if kind == PENGUIN else Holds.STRAY, None, painting.teams[place]))
                else:
                    cells.append(Cell(Holds.TILE, kind + 1 if shot.in_view[place] > 0.7 else None))
            conditions = [
                f"angle: {_ANGLES[steeper - 1]:2} and over",
                f"light: {painting.light}",
                f"focus: {'blurred' if shot.blur > 0.02 else 'sharp'}",
                f"printing: {painting.printing}",
                f"figures: {style}",
                f"players: {'careful' if number < _CAREFUL else 'careless'}",
            ]
            yield Table(shot.picture, shot.homography, layout.cells, cells, conditions)


def _real(photo: Path) -> Table:
    tiles, places = json.loads(photo.with_suffix(".json").read_text())["tiles"], plane_places(_SPOTS)
    homography = cv2.findHomography(places, np.array([tile["at"] for tile in tiles], float))[0]
    cells: list[Cell | None] = [Cell(Holds.TILE, tile["fish"]) for tile in tiles]
    return Table(cv2.imread(str(photo)), homography, places, cells, ["the real photo"])


def score(spotter: Spotter, all_tables: list[Table]) -> str:
    """A Markdown table with a row for each condition."""
    results = defaultdict(list)
    for table in all_tables:
        edge = (distances(table.places, table.places) < 1.1).sum(1) < 7
        for truth, (read, chances), outer in zip(table.cells, _read(spotter, table), edge, strict=True):
            if truth is None:
                continue
            missed = read.holds != truth.holds
            miscounted, miscoloured = truth.fish not in (None, read.fish), truth.colour not in (None, read.colour)
            what = f"penguins: {truth.colour}" if truth.colour else f"cells: {Holds(truth.holds).name.lower()}"
            for condition in ("all", *table.conditions, what, *["cells: at the edge"] * int(outer)):
                results[condition].append((missed | miscounted | miscoloured, missed, chances.max()))
    lines = ["| condition | cells | wrong | wrong but for fish and colour | expected of those |", "|---" * 5 + "|"]
    for condition, rows in sorted(results.items()):
        wrong, missed, sure = np.mean(rows, 0)
        lines.append(f"| {condition} | {len(rows)} | {wrong:.2%} | {missed:.2%} | {1 - sure:.2%} |")
    return "\n".join(lines)


def _read(spotter: Spotter, table: Table) -> Iterator[tuple[Cell, Image]]:
    """As in a game, the reader knows the lattice and which tiles were bare."""
    track = Track(Board.from_spots(dict.fromkeys(_SPOTS, 1)), table.homography)
    track.centres = table.places
    track.chances = np.eye(len(Holds))[[cell.holds if cell else Holds.NOTHING for cell in table.cells]]
    spots = track.detect(spotter, table.picture, Region(np.zeros((1, 1), bool), np.eye(3), 1), None).spots
    for apart in distances(table.places, project(np.linalg.inv(table.homography), spots.at)):
        if not len(near := np.flatnonzero(apart < 0.45)):
            yield Cell(Holds.NOTHING), np.eye(len(Holds))[Holds.NOTHING]
            continue
        chances, fish = spots.chances(near[0]), int(spots.kinds[near[0], FISH].argmax()) + 1
        yield Cell(int(chances.argmax()), fish, colour_name(spots.colours[near[0]])), chances
