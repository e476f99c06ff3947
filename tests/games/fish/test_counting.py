import numpy as np

from companion.games.fish.recognition.counting import SURE, count_fish, evidence

BOX = np.repeat([1, 2, 3], [30, 20, 10])


def plainly(fish):
    return evidence(np.eye(3)[fish - 1] + 0.001)


def test_a_tile_wiped_out_by_glare_is_what_the_box_has_left():
    seen = plainly(BOX)
    seen[55] = 0
    fish, margins = count_fish(seen)
    assert (fish == BOX).all()
    assert margins.min() > SURE


def test_two_unseen_tiles_of_different_kinds_are_doubtful():
    seen = plainly(BOX)
    seen[[3, 55]] = 0
    assert np.flatnonzero(count_fish(seen)[1] < SURE).tolist() == [3, 55]


def test_the_box_overrules_a_glance_but_not_a_plain_sight():
    seen = plainly(BOX)
    seen[0] = evidence(np.array([[0.3, 0.7, 0]]))
    assert count_fish(seen)[0][0] == 1
    mixed = np.repeat([1, 2, 3], 20)
    assert (count_fish(plainly(mixed))[0] == mixed).all()
