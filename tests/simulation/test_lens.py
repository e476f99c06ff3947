import math

import numpy as np
import pytest

from companion.simulation.lens import Lens


@pytest.mark.parametrize("barrel", [0, 0.2])
def test_pixels_lead_back_to_their_points_on_the_table(barrel):
    lens = Lens(tilt=math.radians(30), turn=2, aim=(0.4, -0.2), barrel=barrel)
    points = np.random.default_rng(0).uniform(-5, 5, (50, 2))
    assert lens.unproject(lens.project(np.column_stack([points, np.zeros(50)]))) == pytest.approx(points, abs=1e-6)


def test_far_tiles_look_smaller_and_figures_lean_away_from_the_lens():
    lens = Lens(tilt=math.radians(30))
    far, middle, near = (math.dist(lens.pixel((0, y)), lens.pixel((1, y))) for y in (-4, 0, 4))
    assert far < middle == pytest.approx(lens.tile_px)
    assert middle < near
    assert lens.pixel((0, 0), height=0.7)[1] < lens.pixel((0, 0))[1]
    assert Lens().pixel((4, 0), height=0.7)[0] > Lens().pixel((4, 0))[0]


def test_a_wide_lens_pulls_the_edges_in():
    assert Lens().size[0] / 2 < Lens(barrel=0.2).pixel((7, 0))[0] < Lens().pixel((7, 0))[0]
