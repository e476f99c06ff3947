"""Huts drawn onto river tiles, as a fan would, since we have no picture of the real Fish Huts."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.games.carcassonne.recognition.traits import GROUNDS
from tools.carcassonne.faces import SIZE, Face

_ZOOM = 4
_WALLS = ((-0.42, 0), (-0.42, 0.42), (0.1, 0.52), (0.44, 0.36), (0.44, -0.05))
_ROOF = ((-0.52, 0.08), (-0.3, -0.42), (0.3, -0.46), (0.1, 0.16))
_GABLE = ((0.3, -0.46), (0.54, 0), (0.1, 0.16))
_DOOR = ((-0.22, 0.22), (-0.22, 0.46), (-0.06, 0.49), (-0.06, 0.25))
_ROOFS = ((40, 70, 115), (70, 150, 185), (50, 85, 185), (85, 95, 105), (60, 110, 150))


def with_hut(rng: Generator, face: Face) -> Face | None:
    """None if the tile has no meadow large enough."""
    room = cv2.distanceTransform(np.pad(face.ground == 0, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    places = np.argwhere(room > 8)[:, ::-1]
    if not len(places):
        return None
    centre, size, angle = rng.choice(places), rng.uniform(14, 27), rng.normal(0, 0.4)
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]) * rng.uniform(0.8, 1.15, (2, 1))
    picture = cv2.resize(face.picture, None, fx=_ZOOM, fy=_ZOOM, interpolation=cv2.INTER_CUBIC)
    roof = np.array(_ROOFS[rng.integers(len(_ROOFS))]) * rng.uniform(0.7, 1.2) * rng.uniform(0.85, 1.15, 3)
    wall = np.array((70, 110, 150)) * rng.uniform(0.6, 1.5)
    for shape, colour in ((_WALLS, wall), (_GABLE, roof * 0.7), (_ROOF, roof), (_DOOR, wall * 0.3)):
        points = ((rng.normal(shape, 0.035) @ turn * size + centre) * _ZOOM).astype(np.int32)
        cv2.fillPoly(picture, [points], colour.tolist(), cv2.LINE_AA)
        cv2.polylines(picture, [points], True, (colour * 0.4).tolist(), 2, cv2.LINE_AA)
    ground = face.ground.copy()
    cv2.circle(ground, centre.tolist(), int(size * 0.45), (GROUNDS.index("hut"),), -1)
    small = np.asarray(cv2.resize(picture, (SIZE, SIZE), interpolation=cv2.INTER_AREA), np.uint8)
    return Face(small, f"{face.notation} hut", ground, extras=face.extras)
