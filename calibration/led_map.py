"""Which LEDs point at which cell, kept right when the camera is bumped."""

from collections.abc import Mapping

import cv2
import numpy as np
from numpy.typing import NDArray

from calibration.geometry import Points, project, seen_leds, spacing

Cells = Mapping[str, tuple[float, float]]

# In tile widths. A tile's corners are 0.58 from its centre if it is a hexagon, and 0.71 if it is a square.
CORNER_REACH = 0.85
MIN_BUMP = 0.15
RANSAC_TOLERANCE = 0.2
MIN_GRID_LEDS = 49


class LedMap:
    """The LEDs' places and the cells' centres, in one picture."""

    def __init__(self, places: Points) -> None:
        self.places = places
        self._cells: Cells = {}
        self._anchors: dict[str, tuple[float, float]] = {}
        """Where each cell was when `places` was last right."""

    def follow(self, cells: Cells, *, same_board: bool) -> bool:
        """Takes the cells' newest places, and says whether they have moved as one.

        Nobody shifts a whole game in play, so with the `same_board` it is the camera that has moved, and the LEDs'
        places go with it. Otherwise the board may have been laid anew, and the map stays.
        """
        if not cells or cells == self._cells:
            return False
        self._cells = cells
        comparable = same_board or cells.keys() == self._anchors.keys()
        shared = [name for name in cells if comparable and name in self._anchors]
        before, after = (np.array([at[name] for name in shared], np.float64) for at in (self._anchors, cells))
        bump = _bump(before, after) if len(shared) >= 2 else None
        if bump is not None and same_board:
            self.places = project(bump, self.places)
        self._anchors = {**cells, **self._anchors} if same_board and bump is None else dict(cells)
        return bump is not None

    def rim(self) -> list[int] | None:
        """The LEDs round the edge of a grid, clockwise; None for a frame or a line, which is all edge."""
        seen = seen_leds(self.places)
        places = self.places[seen]
        if len(seen) < MIN_GRID_LEDS:
            return None
        hull = cv2.convexHull(places.astype(np.float32))
        depths = np.array([cv2.pointPolygonTest(hull, place, True) for place in places.tolist()])
        outer = depths < 1.2 * spacing(places)
        middle = (places.min(axis=0) + places.max(axis=0)) / 2
        is_mostly_edge = outer.mean() > 0.7
        is_hollow = np.linalg.norm(places - middle, axis=1).min() > 2 * spacing(places)
        if is_mostly_edge or is_hollow:
            return None
        x, y = (places[outer] - middle).T
        return [int(led) for led in seen[outer][np.argsort(np.arctan2(y, x))]]

    def pointing_at(self, cell: str) -> list[int]:
        """The LEDs round a cell if it lies on a grid of them, or else those of the frame that are in line with it."""
        cells, places = self._cells, self.places  # Another thread may be replacing them.
        seen = seen_leds(places)
        if cell not in cells or len(seen) < 2:
            return []
        centres = np.array(list(cells.values()), np.float64)
        tile = spacing(centres) if len(centres) > 1 else 3 * spacing(places[seen])
        offsets = places[seen] - cells[cell]
        near = np.linalg.norm(offsets, axis=1) < CORNER_REACH * tile
        # A frame that passes close by is all on one side, and does not surround the cell.
        if near.sum() >= 2 and np.linalg.norm(offsets[near].mean(axis=0)) < 0.5 * tile:
            return [int(led) for led in seen[near]]
        return sorted({int(seen[index]) for index in _crosshair(offsets, tile)})


def _crosshair(offsets: Points, tile: float) -> list[int]:
    """The LED best in line with the origin towards each side of the frame."""
    angle = np.radians(cv2.minAreaRect(offsets.astype(np.float32))[2])
    chosen = []
    for turn in angle + np.arange(4) * np.pi / 2:
        ahead, aside = offsets @ [np.cos(turn), np.sin(turn)], np.abs(offsets @ [-np.sin(turn), np.cos(turn)])
        in_line = np.flatnonzero((ahead > 0) & (aside < tile / 2))
        if len(in_line):
            chosen.append(int(in_line[aside[in_line].argmin()]))
    return chosen or [int(np.linalg.norm(offsets, axis=1).argmin())]


def _bump(before: Points, after: Points) -> NDArray[np.float64] | None:
    """The movement that most cells share; None if they stayed, or if only some were pushed."""
    tile = spacing(before)
    if np.median(np.linalg.norm(after - before, axis=1)) < MIN_BUMP * tile:
        return None
    # Perspective fitted to a few cells would misplace distant LEDs.
    if len(before) >= 20:
        movement, inliers = cv2.findHomography(before, after, cv2.RANSAC, RANSAC_TOLERANCE * tile)
    else:
        movement, inliers = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=RANSAC_TOLERANCE * tile)
    if movement is None or np.asarray(inliers).mean() < 0.7:
        return None
    return np.vstack([movement, [0, 0, 1]])[:3].astype(np.float64)
