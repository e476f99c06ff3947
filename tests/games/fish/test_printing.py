"""Tiles that look alike vote on each other's fish."""

import cv2
import numpy as np
import pytest

from companion.games.fish.recognition.printing import with_lookalikes
from companion.games.fish.recognition.spotter import FISH, Spotter
from companion.games.fish.recognition.survey import survey
from companion.vision.arrays import project

pytestmark = pytest.mark.vision


@pytest.mark.parametrize("name", ["art/big-fish", "photos/ffg-opening"])
def test_a_miscounted_tile_is_outvoted_and_stays_as_likely_to_be_bare(shared, name):
    found = survey(Spotter(), cv2.imread(str(shared / f"fish/{name}.jpg")))
    seen, fish = found.detections, found.tiles.kinds[:, FISH].argmax(1)
    chances = 0.85 * np.eye(3)[fish]
    chances[::12] = 0.3 * chances[::12] + 0.7 * np.roll(chances[::12], 1, axis=1)
    voted = with_lookalikes(seen.seen, project(seen.to_seen, found.tiles.at), found.tiles.sure, chances)
    assert (voted.argmax(1) == fish).all()
    assert voted.sum(1) == pytest.approx(0.85)
