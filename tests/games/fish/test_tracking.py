from types import SimpleNamespace

import numpy as np
import pytest

from companion.games.fish.recognition.counting import evidence
from companion.games.fish.recognition.spotter import Spots
from companion.games.fish.recognition.tracking import Holds, Track
from companion.games.fish.rules.board import Board
from companion.vision.thumbnails import Thumbnail

LIKE_ONE_FISH, LIKE_TWO_FISH, A_PENGUIN = (0.6, 0, 0, 0.4, 0, 0), (0, 0.6, 0, 0.4, 0, 0), (0, 0, 0, 1, 0, 0)


def holds(*kinds, changed=True):
    """What bare tiles in a row, each seen with two fish, hold after the spotter has given these kinds."""
    track = Track(Board.from_spots({(2 * place, 0): 2 for place in range(len(kinds))}), np.eye(3))
    track._fish_seen = evidence(np.tile([0.0, 1.0, 0.0], (len(kinds), 1)))
    ones, no_glare = np.ones(len(kinds)), np.zeros((2, len(kinds)), bool)
    spots = Spots(track.at, ones, ones, np.array(kinds, float), np.zeros((len(kinds), 3)))
    thumbnail = Thumbnail(np.zeros((4, 2)), np.zeros(1), np.zeros(1), share=0.2 * changed)
    found = SimpleNamespace(spots=spots, glare=lambda points: no_glare)
    chances, _ = track.recognise(found, dict.fromkeys(range(len(kinds)), thumbnail))
    assert chances.sum(1) == pytest.approx(1)
    return chances.argmax(1).tolist()


def test_what_is_either_a_penguin_or_other_fish_than_the_tile_has_is_a_penguin():
    assert holds(LIKE_ONE_FISH) == [Holds.PENGUIN]
    assert holds(LIKE_TWO_FISH) == [Holds.TILE]


def test_other_fish_alone_make_no_penguin():
    assert holds((0.999, 0, 0, 0.001, 0, 0)) == [Holds.TILE]
    assert holds(LIKE_ONE_FISH, changed=False) == [Holds.TILE]


def test_a_fish_that_a_neighbours_head_hides_makes_no_penguin():
    assert holds(A_PENGUIN, LIKE_ONE_FISH) == [Holds.PENGUIN, Holds.TILE]
