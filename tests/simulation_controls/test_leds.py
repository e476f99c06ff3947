"""The LED grid under the virtual board."""

import numpy as np
import pytest

from companion.referee.plain import BadInput
from tests.simulation_controls.grid import GridTable


def test_the_grid_is_found_unasked_lights_a_tiles_six_corners_and_gives_way_to_the_frame():
    grid = GridTable()
    grid.until(lambda status: status.panels["calibrate"]["step"])
    with pytest.raises(BadInput, match="being calibrated"):
        grid.send("sim-set", grid=False)
    grid.until(lambda status: status.turns)
    status, stage = grid.table.status, grid.camera.scene.stage
    assert (status.panels["simulation"]["grid"], len(grid.lights.colours())) == (True, 151)
    assert all(status.panels["calibrate"]["leds"])
    for cell, pixel in status.camera.cells.items():
        corners = stage.optics.strip.at[grid.lights.display.pointer(cell)]
        assert np.linalg.norm(corners - stage.optics.lens.spot(pixel), axis=1) == pytest.approx([0.59] * 6, abs=0.12)

    grid.send("new", game="carcassonne")
    grid.until(lambda status: status.panels["simulation"]["grid"] is None)
    assert len(grid.lights.colours()) == len(grid.camera.scene.stage.optics.strip.at) == 60


def test_the_frame_follows_a_count_that_is_set_on_the_phone():
    grid = GridTable()
    grid.send("sim-set", grid=False)
    grid.send("set-leds", leds={"count": 24})
    grid.until(lambda _: len(grid.camera.scene.stage.optics.strip.at) == 24, frames=5)
