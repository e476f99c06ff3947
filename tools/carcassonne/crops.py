"""Crops of the boards, each in one of the eight poses and with the answer that a network should give for it."""

from __future__ import annotations

import cv2
import numpy as np
from numpy.random import Generator

from companion.games.carcassonne.recognition import traits as t
from companion.games.carcassonne.recognition.traits import CROP, SPOTS
from companion.games.carcassonne.rules.sides import Cell
from companion.vision.arrays import Array, Floats
from companion.vision.quads import SQUARE
from tools.carcassonne.boards import Board, Figure
from tools.carcassonne.faces import SIZE, Pixels

MOST_FIGURES = 6
MAP = 2 * SPOTS  # pixels across a crop's map
_POSES = [(np.arange(4) * way + first) % 4 for way in (1, -1) for first in range(4)]
"""The corners of a cell that become a crop's NW, NE, SE and SW."""
_TRAITS = [t.traits_seen_from(tuple(pose if number < 4 else np.roll(pose, -1))) for number, pose in enumerate(_POSES)]
_NO_TILE = np.zeros(t.IS_UNKNOWN + 1, np.float32)


def locator_example(rng: Generator, board: Board, tint: Floats) -> tuple[Pixels, Floats]:
    """A view that may be anything from exact to half a tile out, turned and of the wrong size."""
    while (cell := _some_cell(rng, board, 0.6)) in board.askew:
        pass
    corners, error = board.corners[cell][_POSES[rng.integers(8)]], rng.choice([0.12, 0.4, 1.0], p=[0.25, 0.35, 0.4])
    turn, zoom, *shift = rng.uniform(-1, 1, 4) * (0.75, 0.36, 0.5, 0.5) * error
    quad = _disturbed(rng, corners, np.array(shift), turn, zoom, warp=0.13 * error)
    centre, slant = quad.mean(axis=0), np.hypot(*board.lean)
    if error == 1 and slant > 0.3 and rng.random() < 0.6:  # A first guess is square in the picture, not on the table.
        way, stretch = board.lean / slant, min(2, np.hypot(1, slant))
        longer = np.eye(2) + (stretch - 1) * np.outer(way, way)
        quad = (centre + (quad - centre) @ longer / stretch**0.5).astype(np.float32)
    if wrong_size := rng.random() < 0.07:
        quad = (quad - centre) * float(rng.choice([0.3, 0.42, 0.52, 1.9])) + centre
    crop, to_tile = _cut(rng, board, quad, t.LOCATOR_SPAN, tint)
    target = np.zeros(t.CORNERS.stop, np.float32)
    if cell in board.answers and not wrong_size:
        offsets = _mapped(corners, to_tile) - SQUARE
        target[t.ON_TILE] = 1
        target[t.ALIGNED] = np.clip((0.2 - np.hypot(*offsets.T).mean()) / 0.1, 0, 1)
        target[t.CORNERS] = offsets.ravel()
    return crop, target


def namer_example(rng: Generator, board: Board, tint: Floats) -> tuple[Pixels, Floats, Floats, Floats, Pixels]:
    """One cell, about as well aligned as the locator leaves it: its crop, lean, answer, figures and map.

    The figures' places are in spots. The lean is as uncertain as a lattice tells it, and at times not told at all.
    """
    cell, pose = _some_cell(rng, board, 0.84), rng.integers(8)
    corners = board.corners[cell][_POSES[pose]]
    turn, zoom, *shift = rng.normal(0, (0.03, 0.03, 0.035, 0.035)) * (2.2 if rng.random() < 0.12 else 1)
    quad = _disturbed(rng, corners, np.array(shift), turn, zoom, warp=0.025)
    crop, to_tile = _cut(rng, board, quad, t.NAMER_SPAN, tint)
    answer = board.answers.get(cell, _NO_TILE).copy()
    answer[: t.TRAITS] = answer[_TRAITS[pose]]
    answer[t.NUDGE] = (_mapped(corners, to_tile) - SQUARE).ravel()

    centre, figures = quad.mean(axis=0), np.full((MOST_FIGURES, len(Figure._fields)), 99, np.float32)
    gaps = np.abs(board.figures[:, 2:4] - centre).max(axis=1)
    if len(near := board.figures[np.argsort(gaps)[: min(MOST_FIGURES, (gaps < 1.1 * SIZE).sum())]]):
        near[:, :4] = (_mapped(near[:, :4].reshape(-1, 2), to_tile).reshape(-1, 4) / t.NAMER_SPAN + 0.5) * SPOTS
        near[:, -1] /= np.exp(zoom)
        figures[: len(near)] = near

    told = rng.uniform(0.55, 1.15) * (-1 if rng.random() < 0.04 else rng.random() < 0.8)
    lean = rng.normal(told * (SQUARE.T @ corners / SIZE) @ board.lean, 0.25 * rng.random())
    to_map = _zoom(MAP, t.NAMER_SPAN) @ to_tile @ np.diag([2, 2, 1])
    printed = cv2.warpPerspective(board.map, to_map, (MAP, MAP), None, cv2.INTER_NEAREST, cv2.BORDER_REPLICATE)
    return crop, lean.astype(np.float32), answer, figures, np.asarray(printed, np.uint8)


def _some_cell(rng: Generator, board: Board, tiled: float) -> Cell:
    cells = list(board.answers) if rng.random() < tiled else [c for c in board.corners if c not in board.answers]
    cells = cells or list(board.corners)
    return cells[rng.integers(len(cells))]


def _disturbed(rng: Generator, corners: Floats, shift: Array, angle: float, zoom: float, warp: float) -> Floats:
    """`zoom` is a logarithm."""
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    shape = rng.normal(SQUARE @ rng.normal(turn * np.exp(zoom), warp), warp * 0.08)
    return np.asarray(corners.mean(axis=0) + (shape + shift) @ (SQUARE.T @ corners), np.float32)


def _zoom(side: int, span: float) -> Array:
    return np.array([[side / span, 0, (side - 1) / 2], [0, side / span, (side - 1) / 2], [0, 0, 1]])


def _cut(rng: Generator, board: Board, quad: Floats, span: float, tint: Floats) -> tuple[Pixels, Array]:
    to_tile = cv2.getPerspectiveTransform(quad, SQUARE)
    crop = cv2.warpPerspective(
        board.picture, _zoom(CROP, span) @ to_tile, (CROP, CROP), borderMode=cv2.BORDER_REPLICATE
    )
    if rng.random() < 0.05:  # Now and then the picture ends at the tile's edge, or just before it.
        edge, turned = round(CROP / 2 + CROP / span * rng.uniform(0.27, 0.6)), np.rot90(crop, int(rng.integers(4)))
        turned[edge:] = turned[edge - 1]
    return np.asarray(cv2.transform(crop, tint), np.uint8), to_tile


def _mapped(points: Floats, matrix: Array) -> Floats:
    return np.asarray(cv2.perspectiveTransform(points[None], matrix)[0], np.float32)
