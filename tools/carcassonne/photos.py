"""Real tables, with each tile's corners and each meeple's foot. They are model-labelled."""

import json
from collections.abc import Container, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.games.carcassonne.recognition import grid
from companion.games.carcassonne.recognition.traits import COLOURS, GROUNDS
from companion.games.carcassonne.rules.sides import Cell
from companion.vision.arrays import Array, project
from companion.vision.quads import SQUARE, Pyramid, within
from tools.carcassonne.boards import Board, Figure, rows
from tools.carcassonne.faces import SIZE, UNMAPPED, Face, labelled

LABELS = Path(__file__).with_name("photo-labels.jsonl")
NO_GROUND = np.zeros((SIZE, SIZE), np.uint8)
_EMBLEM_SPAN = 0.3  # tiles
MARGIN = 2.5  # tiles of table kept round a board


class LabelledPhoto:
    def __init__(self, folder: Path, labels: dict[str, Any]) -> None:
        self.name: str = labels["photo"]
        self._view = Pyramid(np.asarray(cv2.imread(str(folder / self.name))))
        self._quads = {(x, y): np.array(quad, np.float32).reshape(4, 2) for x, y, _, *quad in labels["tiles"]}
        self._meeples = labels["meeples"]
        self._faces = {
            (x, y): labelled(self._view.crops(self._quads[x, y][None], 0.98, SIZE)[0], notation, NO_GROUND)
            for x, y, notation, *_ in labels["tiles"]
            if notation
        }
        self.emblems = []
        for point in np.array(labels.get("emblems", []), np.float32):
            cell = self._cell_at(point)
            self._faces[cell].emblem = (point - cell + 0.5) * SIZE
            quad = within(self._quads[cell][None], (SQUARE + point - cell)[None])
            self.emblems.append(self._view.crops(quad, _EMBLEM_SPAN, SIZE // 2)[0])
        # Only where every tile was found is the rest known to be bare table.
        self._bare = grid.rim(self._quads) if labels["whole"] else []

    def clear_faces(self, printed: Mapping[bytes, list[Face]]) -> list[Face]:
        """The tiles that no meeple hides any of, each with the ground map of the printed face most like it."""
        points = np.array([meeple[2:] for meeple in self._meeples]).reshape(-1, 2)
        clear = [face for cell, face in self._faces.items() if not (np.abs(points - cell).max(axis=1) < 0.8).any()]
        return [face for face in (_after(face, printed) for face in clear if face.emblem is None) if face]

    def board(self) -> Board:
        """The photo as if from straight above."""
        quads = {cell: self._quads[cell] for cell in self._faces}
        quads |= zip(self._bare, grid.expected(self._quads, self._bare or [(0, 0)]), strict=False)
        cells = np.array(list(self._quads), np.float32)
        side = int((np.ptp(cells, axis=0).max() + 2 * MARGIN) * SIZE)
        flat = (cells[:, None] + SQUARE - (cells.min(axis=0) + cells.max(axis=0)) / 2) * SIZE + side / 2
        to_board, _ = cv2.findHomography(np.concatenate(list(self._quads.values())), flat.reshape(-1, 2))
        level = max(0, int(np.log2(np.mean([cv2.arcLength(quad, True) for quad in quads.values()]) / 4 / SIZE)))
        zoomed = to_board @ np.diag([2**level, 2**level, 1])
        picture = cv2.warpPerspective(self._view.level(level), zoomed, (side, side), borderMode=cv2.BORDER_REPLICATE)
        return Board(
            np.asarray(picture, np.uint8),
            np.full((1, 1), UNMAPPED, np.uint8),
            np.median(grid.foreshortening(self._quads)[0], axis=0),
            {cell: project(to_board, quad).astype(np.float32) for cell, quad in quads.items()},
            {cell: face.answer for cell, face in self._faces.items()},
            figures=rows([self._figure(meeple, to_board) for meeple in self._meeples]),
        )

    def _cell_at(self, point: Array) -> Cell:
        return min(self._quads, key=lambda cell: float(np.abs(point - cell).max()))

    def _figure(self, meeple: list[Any], to_board: Array) -> Figure:
        colour, ground, *numbers = meeple
        points = np.array(numbers, np.float32).reshape(2, 2)
        cell = self._cell_at(points[0])
        foot, body = project(to_board, within(self._quads[cell][None], (points - cell)[None])[0])
        on = GROUNDS.index(ground) if ground else -1
        return Figure(foot[0], foot[1], body[0], body[1], ground == "field", COLOURS.index(colour), on, 0)


def labelled_photos(folder: Path, names: Container[str]) -> list[LabelledPhoto]:
    every = map(json.loads, LABELS.read_text().splitlines())
    return [LabelledPhoto(folder, labels) for labels in every if labels["photo"] in names]


def _after(face: Face, printed: Mapping[bytes, list[Face]]) -> Face | None:
    """With its twin's ground map, and half way to its colours, so that a further tint does not wash it out."""
    twins = printed.get(face.answer.tobytes())
    if not twins:
        return None
    twin = max(
        twins, key=lambda other: float(cv2.matchTemplate(face.picture, other.picture, cv2.TM_CCOEFF_NORMED)[0, 0])
    )
    gains = np.sqrt(twin.picture.mean(axis=(0, 1)) / face.picture.mean(axis=(0, 1)))
    return replace(face, picture=np.asarray(cv2.transform(face.picture, np.diag(gains)), np.uint8), ground=twin.ground)
