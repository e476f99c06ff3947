"""The advice on where to aim the camera, and following it there."""

import cv2
import numpy as np
import pytest

from companion.vision.arrays import project
from companion.vision.framing import advise_framing
from companion.vision.shift import find_shift

SQUARE = np.array([(-20, -20), (20, -20), (20, 20), (-20, 20)], np.float32)


@pytest.mark.parametrize(
    ("middle", "size", "grows", "advice"),
    [
        ((200, 150), (400, 300), True, None),
        ((350, 150), (400, 300), True, "The board is near the picture's edge. → Aim the camera further right."),
        ((200, 50), (400, 300), True, "The board is near the picture's edge. ↑ Aim the camera further up."),
        (
            (50, 50),
            (100, 300),
            True,
            "The board is near the picture's edge. Move the camera further away, or zoom out.",
        ),
        ((350, 150), (400, 300), False, None),
        ((200, 310), (400, 300), False, "Part of the board is outside the picture. ↓ Aim the camera further down."),
    ],
)
def test_the_way_to_move_is_told_while_there_is_time(middle, size, grows, advice):
    cells = {(x, y): SQUARE + middle + (40 * x, 40 * y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
    assert advise_framing(size, cells, [(0, 0)], grows) == advice


@pytest.mark.parametrize("zoom", [0.5, 2.0])
def test_another_lens_is_followed(zoom):
    blots = np.random.default_rng(0).integers(0, 255, (45, 60, 3), np.uint8)
    before = cv2.resize(blots, (960, 720), interpolation=cv2.INTER_CUBIC)
    move = cv2.getRotationMatrix2D((480, 360), 3, zoom)
    board = np.array([(240.0, 180.0), (720.0, 180.0), (720.0, 540.0), (240.0, 540.0)])
    shift = find_shift(before, cv2.warpAffine(before, move, (960, 720)), board, zoom=3.5)
    points = np.array([(400.0, 300.0), (560.0, 420.0)])
    assert project(shift, points) == pytest.approx(points @ move[:, :2].T + move[:, 2], abs=3)
