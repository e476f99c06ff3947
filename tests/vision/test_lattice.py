import numpy as np
import pytest

from companion.vision.arrays import project, scaling
from companion.vision.lattice import HEXAGONAL, find_lattice, find_pattern

pytestmark = pytest.mark.vision


def view(angle, tilt):
    turn = np.array([[np.cos(angle), -np.sin(angle), 0], [np.sin(angle), np.cos(angle), 0], [0, 0, 1]])
    return scaling(60, np.array([640, 480])) @ np.array([[1, 0, 0], [0, 1 - 4 * tilt, 0], [0, tilt, 1]]) @ turn


def board(rng, tiles):
    steps = np.array([(across - down // 2, down) for across in range(-4, 4) for down in range(-4, 4)])
    return rng.permutation(steps)[:tiles] @ HEXAGONAL + rng.normal(0, 0.04, (tiles, 2))


@pytest.mark.parametrize("seed", range(8))
def test_a_hand_laid_board_with_holes_is_found_under_perspective(seed):
    rng = np.random.default_rng(seed)
    points = project(view(rng.uniform(0, 7), 0.035), board(rng, 40))
    clutter = np.array([[20, 20], [1260, 30], [1250, 940]])
    lattice = find_lattice(np.vstack([points, clutter]), np.full(43, 58.0))
    assert sorted(lattice.members) == list(range(40))
    assert np.abs(project(lattice.homography, lattice.steps @ HEXAGONAL) - points[lattice.members]).max() < 15


@pytest.mark.parametrize("seed", range(8))
def test_a_late_board_is_found_again_after_any_turn_of_the_camera(seed):
    rng = np.random.default_rng(seed)
    pattern, kinds = board(rng, 14), rng.integers(3, size=14)
    points = project(view(rng.uniform(0, 7), 0.02), pattern) + rng.uniform(-150, 150, 2)
    alike = np.where(kinds[:, None] == kinds[1:], 1, 0.1)
    homography, agreed = find_pattern(pattern, points[1:], alike, 58, view(0, 0.02))
    assert agreed == 13
    assert np.abs(project(homography, pattern) - points).max() < 12
