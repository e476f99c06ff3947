"""Made-up boards with known tiles and meeples, from which the training crops are cut."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

import cv2
import numpy as np
from numpy.random import Generator

from companion.games.carcassonne.recognition.traits import GROUNDS
from companion.games.carcassonne.rules.sides import Cell
from companion.vision.arrays import Floats
from companion.vision.quads import SQUARE
from tools.carcassonne.faces import SIZE, TABLE, UNMAPPED, Face, Pixels
from tools.carcassonne.figures import draw_figure, some_paint
from tools.carcassonne.foreign import with_emblem
from tools.carcassonne.hands import reach_over
from tools.carcassonne.tables import as_pixels, some_back, some_table, some_tint
from tools.carcassonne.view import View, heading, photographed, some_view

CELLS = 6
MARGIN = 72
WIDTH = CELLS * SIZE + 2 * MARGIN
TOUCHING = 0.33 * SIZE
_CARD = 0.045 * SIZE  # a tile's thickness
STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))
# How readily players choose each ground, in the order of GROUNDS.
APPEAL = np.array([1.0, 2.0, 2.0, 0.25, 6.0, 1.0, 4.0])


class Figure(NamedTuple):
    foot_x: float
    foot_y: float
    body_x: float
    body_y: float
    lying: bool
    colour: int
    ground: int
    """Negative where it is not known."""
    height: float
    """In tiles, or 0 where it is not known."""


@dataclass
class Board:
    picture: Pixels
    map: Pixels
    """What is printed where, whatever stands on it, at half the picture's size."""
    lean: Floats
    corners: dict[Cell, Floats] = field(default_factory=dict)  # of empty cells too
    answers: dict[Cell, Floats] = field(default_factory=dict)  # for those with a tile
    askew: set[Cell] = field(default_factory=set)  # a tile lies there that is no part of the board
    figures: Floats = field(default_factory=lambda: rows([]))


def rows(figures: list[Figure]) -> Floats:
    return np.array(figures, np.float32).reshape(-1, len(Figure._fields))


class Box:
    """The tiles of one edition, in every pose."""

    def __init__(self, faces: list[Face]) -> None:
        self.faces = [pose for face in faces for pose in face.poses()]
        self._edges = np.array([face.edges for face in self.faces])

    def draw(self, rng: Generator, wanted: list[int]) -> Face:
        """A tile with the wanted edges (-1 for any), or as near as the box has."""
        misfits = ((self._edges != wanted) & (np.array(wanted) >= 0)).sum(axis=1)
        return self.faces[int(rng.choice(np.flatnonzero(misfits == misfits.min())))]


@dataclass(frozen=True)
class Workshop:
    boxes: list[Box]
    tables: list[Pixels]
    hands: list[Pixels]
    emblems: list[Pixels]

    def board(self, rng: Generator) -> tuple[Board, dict[Cell, Face]]:
        view, box = some_view(rng), self.boxes[rng.integers(len(self.boxes))]
        board = Board(some_table(rng, WIDTH, self.tables), np.full((WIDTH // 2,) * 2, TABLE, np.uint8), view.lean)
        faces = self._choose_tiles(rng, board, box)
        _strew(rng, board, box, [cell for cell in board.corners if cell not in faces])
        _lay_tiles(rng, board, faces)
        _stand_figures(rng, board, faces, view)
        if rng.random() < 0.16:
            _hide(board, faces, reach_over(rng, board.picture, self.hands))
        board.picture = photographed(rng, board.picture, view)
        board.answers = {cell: face.answer for cell, face in faces.items()}
        return board, faces

    def _choose_tiles(self, rng: Generator, board: Board, box: Box) -> dict[Cell, Face]:
        faces: dict[Cell, Face] = {}
        density, slack = rng.choice([0.3, 0.65, 0.8, 0.95]), rng.uniform(0, 1) ** 2
        pitch, emblems = SIZE * (1 + 0.05 * slack), 0.3 * (rng.random() < 0.3)
        for index in rng.permutation(CELLS * CELLS):
            x, y = divmod(int(index), CELLS)
            centre = (np.array([x, y]) - (CELLS - 1) / 2) * pitch + WIDTH / 2
            board.corners[x, y] = _square(rng.normal(centre, 0.2 + 1.8 * slack), rng.normal(0, 0.035 * slack))
            if rng.random() < density:
                beside = [faces.get((x + dx, y + dy)) for dx, dy in STEPS]
                wanted = [f.edges[(s + 2) % 4] if f else -1 for s, f in enumerate(beside)]
                # Some tiles do not fit, so that a side is read and not inferred from next door.
                face = box.draw(rng, wanted if rng.random() < 0.8 else [-1] * 4)
                faces[x, y] = with_emblem(rng, face, self.emblems) if rng.random() < emblems else face
        return faces


def _square(centre: Floats, angle: float) -> Floats:
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return np.asarray(SQUARE @ turn * SIZE + centre, np.float32)


def _paste(board: Board, picture: Pixels, corners: Floats) -> None:
    origin = (corners.min(axis=0).astype(int) - 1).clip(0)
    side = int(np.ptp(corners, axis=0).max()) + 4
    patch = board.picture[origin[1] :, origin[0] :][:side, :side]
    place = cv2.getAffineTransform((SQUARE[:3] + 0.5) * SIZE - 0.5, np.asarray(corners[:3] - origin, np.float32))
    laid = cv2.warpAffine(picture, place, patch.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpAffine(np.ones((SIZE, SIZE), np.float32), place, patch.shape[1::-1])
    patch[:] = cv2.blendLinear(laid, patch, cover, 1 - cover)


def _strew(rng: Generator, board: Board, box: Box, empty: list[Cell]) -> None:
    """What lies beside a board: stacks of tiles face down, and a drawn one askew."""
    for cell in empty:
        centre, luck = rng.normal(board.corners[cell].mean(axis=0), 0.12 * SIZE), rng.random()
        if luck < 0.05:
            back, angle = some_back(rng), rng.normal(0, 0.4)
            for level in range(rng.integers(1, 6)):
                corners = _square(rng.normal(centre + board.lean * level * _CARD, 1.5), rng.normal(angle, 0.06))
                _paste(board, back // 2, corners - board.lean * _CARD)
                _paste(board, back, corners)
        elif luck < 0.08:
            corners = _square(centre, rng.uniform(0.43, 1.14))
            _paste(board, box.draw(rng, [-1] * 4).picture, corners)
            cv2.fillConvexPoly(board.map, (corners / 2).astype(np.int32), (UNMAPPED,))
            board.askew.add(cell)


def _lay_tiles(rng: Generator, board: Board, faces: dict[Cell, Face]) -> None:
    side = rng.normal(0, 1.3, 2) * rng.random() - board.lean * _CARD * rng.random()  # the card's edge, or its shadow
    side_colour = [float(rng.choice([25, 60, 110, 170]))] * 3
    for cell in faces:
        outline = ((board.corners[cell] + side) * 16).astype(np.int32)
        cv2.fillConvexPoly(board.picture, outline, side_colour, cv2.LINE_AA, 4)
    seam, variety = max(0, rng.uniform(-0.2, 0.7)), rng.uniform(0.05, 0.35)
    for cell, face in faces.items():
        picture = as_pixels(cv2.transform(face.picture, some_tint(rng, variety)))
        for rim in (picture[0], picture[-1], picture[:, 0], picture[:, -1]):
            rim[:] = rim + ((220 if rng.random() < 0.15 else 20) - rim.astype(np.float32)) * (seam * rng.random())
        _paste(board, picture, board.corners[cell])
        place = cv2.getAffineTransform((SQUARE[:3] + 0.5) * SIZE - 0.5, board.corners[cell][:3] / 2)
        cv2.warpAffine(face.map, place, board.map.shape, board.map, cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)


def _stand_figures(rng: Generator, board: Board, faces: dict[Cell, Face], view: View) -> None:
    places: list[tuple[Floats, int]] = []
    for cell in board.corners:
        if rng.random() < (0.45 if cell in faces else 0.12):
            ground, points = _some_places(rng, faces.get(cell))
            feet = (board.corners[cell].mean(axis=0) + points - SIZE / 2).astype(np.float32)
            others = np.array([(0, 0), *(foot for foot, _ in places)])
            gaps = np.linalg.norm(feet[:, None] - others, axis=2).min(axis=1)
            if gaps.max() >= TOUCHING:
                places.append((feet[np.where(gaps < TOUCHING, np.inf, gaps).argmin()], ground))
    figures = []
    for foot, ground in sorted(places, key=lambda place: -float(place[0] @ view.lean)):  # the furthest first
        lies = rng.random() < (0.75 if GROUNDS[ground] == "field" else 0.05)
        pose = "disc" if rng.random() < 0.08 else "lying" if lies else "standing"
        if pose == "lying" and GROUNDS[ground] == "field":  # A farmer often comes to lie across a road or a wall.
            foot = foot + rng.normal(0, 2.5, 2).astype(np.float32)
        (colour, paint), height = some_paint(rng), 0.29 * 1.9 ** (rng.random() ** 1.2)
        body_x, body_y = draw_figure(rng, board.picture, foot, pose, paint, view, height)
        figures.append(Figure(foot[0], foot[1], body_x, body_y, pose == "lying", colour, ground, height))
    board.figures = rows(figures)


def _some_places(rng: Generator, face: Face | None) -> tuple[int, Floats]:
    """A ground, and points on it. Of several, the nearest to another figure is taken: a pair is hard to see."""
    tries = 12 if rng.random() < 0.3 else 1
    if not face:
        return 0, rng.uniform(8, SIZE - 8, (tries, 2)).astype(np.float32)
    kinds = list(face.stands)
    ground = int(rng.choice(kinds, p=APPEAL[kinds] / APPEAL[kinds].sum()))
    stands = face.stands[ground]
    if GROUNDS[ground] == "city" and rng.random() < 0.35:  # where it leaves a sliver of the shield
        gaps = np.linalg.norm(stands - (face.shield + heading(rng) * rng.uniform(4, 12)), axis=1)
        stands = stands[[gaps.argmin()]]
    scatter = rng.normal(0, 3 if GROUNDS[ground] == "road" else 1.8, (tries, 2))
    return ground, (rng.choice(stands, tries) + scatter).astype(np.float32)


def _hide(board: Board, faces: dict[Cell, Face], hand: Pixels) -> None:
    """A tile under a hand counts as none. One that a finger only grazes is left out, being neither."""

    def hidden(centre: Floats, side: int) -> float:
        return float(cv2.getRectSubPix(hand, (side, side), centre.tolist()).mean()) / 255

    for cell in list(faces):
        if (share := hidden(board.corners[cell].mean(axis=0), SIZE)) > 0.04:
            del faces[cell]
            if share < 0.2:
                del board.corners[cell]
    board.figures = board.figures[[hidden(figure[2:4], SIZE // 3) < 0.5 for figure in board.figures]]
    board.map[hand[::2, ::2] > 127] = TABLE
