"""Finds tiles that are laid out to be taught: touching or not, on a table or a printed sheet."""

from math import dist

import cv2
import numpy as np

from companion.games.carcassonne.recognition.detections import detect_tiles
from companion.games.carcassonne.recognition.search import SMALLEST_TILE, find_groups, tiles_at
from companion.referee.plain import Point
from companion.vision.arrays import Floats
from companion.vision.quads import SQUARE, Pyramid, sizes

MOST_TILES = 150
_INK = 0.7  # of the paper's brightness, in the darkest channel


def loose_tiles(pyramid: Pyramid) -> list[Floats]:
    """Part of a tile, or several with the gaps between them, can pass for one, but not for one of the right size."""
    groups = find_groups(pyramid, most=MOST_TILES, guesses=200)
    # A group's shapes are smoothed towards its first tile's, which is often askew on a sheet without seams.
    groups = [group | tiles_at(pyramid, list(group), np.array(list(group.values()))) for group in groups]
    outlined = detect_tiles(pyramid, {(index, 0): quad for index, quad in enumerate(_outlines(pyramid))}).values()
    located = [detection for group in groups for detection in detect_tiles(pyramid, group).values()]
    located.sort(key=lambda detection: (-detection.plain_sides, -detection.confidence))
    plain = [each.quad for each in located if each.plain_sides > 1]
    plain = plain or [each.quad for each in outlined if each.plain_sides > 1]
    if not plain:
        return []
    # The median by area, since the parts of tiles are many and small.
    widths, kept = np.sort(sizes(np.array(plain[: len(plain) // 2 + 1]))), list[Floats]()
    usual = widths[np.searchsorted(np.cumsum(widths**2), np.sum(widths**2) / 2)]
    for quad in (*(detection.quad for detection in outlined if detection.confidence > 0.5), *plain):
        width, centre = sizes(quad[None])[0], quad.mean(axis=0)
        if 0.65 < width / usual < 1.55 and all(dist(centre, other.mean(axis=0)) > 0.7 * width for other in kept):
            kept.append(quad)
    return kept[:MOST_TILES]


def tile_round(pyramid: Pyramid, at: Point, others: Floats) -> Floats:
    """The tile that was tapped. Where none can be made out, it is shaped like the nearest of the others."""
    nearest = min(others, key=lambda quad: dist(at, quad.mean(axis=0)))
    guess = np.asarray(nearest - nearest.mean(axis=0) + at, np.float32)
    for quad in _outlines(pyramid):
        if cv2.pointPolygonTest(quad, at, False) > 0 and 0.65 < sizes(quad[None])[0] / sizes(guess[None])[0] < 1.55:
            return quad
    return tiles_at(pyramid, [(0, 0)], guess[None]).get((0, 0), guess)


def _outlines(pyramid: Pyramid) -> list[Floats]:
    """Four-sided patches of ink with paper all round. On a sheet, they are far more exact than the locator."""
    darkest = pyramid.picture.min(axis=2)
    ink = (darkest < _INK * np.percentile(darkest[::8, ::8], 95)).astype(np.uint8)
    quads = []
    for contour in cv2.findContours(ink, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        hull = cv2.convexHull(contour)
        if len(hull) < 4 or cv2.contourArea(hull) < SMALLEST_TILE**2:
            continue
        quad = np.asarray(cv2.approxPolyN(hull, 4), np.float32).reshape(4, 2)
        sides = np.hypot(*(quad - np.roll(quad, 1, axis=0)).T)
        if cv2.contourArea(hull) > 0.97 * cv2.contourArea(quad) and sides.max() < 1.15 * sides.min():
            quad = quad if cv2.contourArea(quad, oriented=True) > 0 else quad[::-1]
            quads.append(max((np.roll(quad, turn, axis=0) for turn in range(4)), key=lambda q: (q * SQUARE).sum()))
    return quads
