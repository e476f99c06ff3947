import cv2
import numpy as np
import pytest

from companion.vision.arrays import project
from companion.vision.arrivals import Arrivals
from companion.vision.shift import find_shift

pytestmark = pytest.mark.vision
POINTS = np.array([(200, 150), (600, 150), (600, 450), (200, 450)], np.float32)


def mottled(seed):
    return cv2.resize(np.random.default_rng(seed).integers(0, 256, (60, 80, 3), np.uint8), (800, 600))


@pytest.mark.parametrize(("angle", "shift", "scale"), [(0, (3, 0), 1), (6, (90, -40), 1), (-3, (0, 0), 0.8)])
def test_a_view_that_has_moved_or_changed_its_size_is_followed_to_a_pixel(angle, shift, scale):
    move = scale * (cv2.getRotationMatrix2D((400, 300), angle, 1) + np.c_[np.zeros((2, 2)), shift])
    now = cv2.warpAffine(mottled(0), move, (round(800 * scale), round(600 * scale)))
    found = find_shift(mottled(0), now, POINTS)
    assert np.abs(project(found, POINTS) - cv2.transform(POINTS[None], move)[0]).max() < 1


def test_another_view_or_a_blank_one_has_no_shift():
    assert find_shift(mottled(0), mottled(1)) is None
    assert find_shift(mottled(0), np.zeros((600, 800, 3), np.uint8)) is None


def test_a_thing_arrives_when_it_first_shows_and_not_when_a_hand_passes():
    arrivals, table = Arrivals(), np.full((40, 60, 3), 200, np.uint8)
    for t in range(10):
        picture = table.copy()
        picture[10:20, 10:20] = (120, 140, 210) if t in (2, 3, 7) else (40, 150, 90) if t > 3 else 200
        picture[10:20, 40:50] = (50, 150, 100) if t == 1 else (40, 150, 90) if t > 5 else 200
        arrivals.see(t, picture)
    assert (arrivals.time_of((14.5, 14.5), 7), arrivals.time_of((44.5, 14.5), 7)) == (4, 6)
