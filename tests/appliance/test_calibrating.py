"""Calibration at a running table, through the commands that a phone sends."""

from dataclasses import replace

import numpy as np
import pytest

from calibration import saved
from calibration.saved import Calibration, as_places
from companion.appliance.calibrated import CalibratedCamera
from companion.appliance.steps import as_runs
from companion.feedback.palette import ROLES
from companion.referee.plain import BadInput
from tests.appliance.lit_table import LitTable


def with_true_map(shape="frame"):
    lit = LitTable(shape)
    lit.step()
    lit.view.keep({"leds": as_places(lit.pixels(lit.at))})
    lit.until_read()
    return lit


def test_mapping_names_the_dead_leds_and_shows_the_referee_none_of_the_flashing():
    lit = LitTable("grid", dead=frozenset({4, 20, 21, 22}))
    lit.until_read()
    before, seen = lit.table.seen[0].pixels, []
    lit.vision.listeners.append(lambda frame, observation: lit.view.task and seen.append(frame.pixels is before))
    lit.do("map-leds")
    assert lit.panel["message"] == "Found 140 of 144 LEDs. Dead, hidden or outside the picture: 5 and 21 to 23."
    assert np.nanmax(lit.map_misses()) < 0.25
    assert set(seen) == {True}
    assert lit.appliance.lights.held is None


def test_a_hint_lights_the_corners_of_its_tile_after_the_camera_is_bumped():
    lit = with_true_map("grid")
    lit.scene.audience.playing = True
    lit.until(lambda: len(lit.table.status.turns) >= 2, unseen=1)
    lit.scene.audience.playing = False
    lit.until(lambda: lit.stage.clear)
    lit.optics.lens = replace(lit.optics.lens, aim=(0.4, -0.2), turn=lit.optics.lens.turn + 0.05)
    lit.table.post("coach", {"marks": [{"cell": "D4", "role": "hint"}]})
    for _ in range(12):
        lit.step(unseen=4)
    pointing = lit.at[(lit.appliance.colours() == ROLES["hint"]).all(axis=1)]
    assert len(pointing) == 6
    assert pointing.mean(axis=0) == pytest.approx(lit.optics.lens.spot(lit.table.status.camera.cells["D4"]), abs=0.15)


def test_a_camera_moved_between_games_has_the_leds_found_again_unasked():
    lit = with_true_map()
    lit.optics.lens = replace(lit.optics.lens, aim=(0.5, 0.4))
    lit.until(lambda: lit.panel["message"])
    assert np.nanmax(lit.map_misses()) < 0.25


def test_a_fitted_lens_straightens_the_rows_that_the_referee_sees():
    lit = LitTable()
    lit.optics.lens = replace(lit.optics.lens, barrel=0.6, tile_px=85, tilt=0)
    lit.step()
    lit.do("fit-lens")
    lit.until(lambda: len(lit.table.status.camera.cells) == 60 and lit.table.status.camera.size[0] > 960)
    lit.step(unseen=20)
    row = np.array([lit.table.status.camera.cells[f"H{place}"] for place in range(1, 8)])
    assert lit.panel["lens"]
    assert np.linalg.svd(row - row.mean(axis=0))[1][1] < 5


def test_dragged_corners_show_the_referee_a_board_that_is_seen_too_steeply():
    lit = LitTable()
    lit.optics.lens = replace(lit.optics.lens, tilt=1.0, tile_px=75)
    lit.step()
    x, y = lit.scene.reach
    lit.do("set-corners", corners=(lit.pixels([(-x, -y), (x, y), (x, -y), (-x, y)]) / (960, 720)).tolist())
    lit.until(lambda: len(lit.table.status.camera.cells) == 60)
    lit.do("forget-calibration", part="corners")
    assert (lit.panel["corners"], lit.table.status.camera.size) == (False, (960, 720))


def test_corners_that_are_set_in_mid_game_start_the_reader_afresh_and_play_goes_on(monkeypatch):
    lit = LitTable()
    lit.scene.audience.playing = True
    lit.until(lambda: len(lit.table.status.turns) == 1, unseen=1)
    readers, make = [], lit.table.game.reader
    monkeypatch.setattr(lit.table.game, "reader", lambda: readers.append(make()) or readers[-1])
    x, y = lit.scene.reach
    lit.do("set-corners", corners=(lit.pixels([(-x, -y), (x, y), (x, -y), (-x, y)]) / (960, 720)).tolist())
    lit.until(lambda: len(lit.table.status.turns) == 3, unseen=1)
    assert len(readers) == 1


def test_useless_commands_are_refused_in_words():
    lit = LitTable()
    with pytest.raises(BadInput, match="not given a picture"):
        lit.table.send({"command": "map-leds"})
    lit.view.read(0)
    for corners in ([[0.5, 0.5]] * 4, [[0, 0], [1, 1]], [[0, 0], [1, 0], [1, 1], [float("nan"), 1]]):
        with pytest.raises(BadInput):
            lit.table.send({"command": "set-corners", "corners": corners})
    lit.table.send({"command": "map-leds"})
    with pytest.raises(BadInput, match="Another step"):
        lit.table.send({"command": "fit-lens"})


def test_a_camera_lost_in_mid_survey_gives_the_strip_back():
    lit = LitTable()
    lit.view.read(0)
    lit.table.send({"command": "map-leds"})
    lit.view.read(0)
    lit.camera.trouble, lit.camera.read = "Unplugged.", lambda timeout: None
    lit.view.read(0)
    assert (lit.appliance.lights.held, lit.panel["message"], lit.panel["failed"]) == (None, "Unplugged.", True)


@pytest.mark.parametrize(
    ("stored", "bend", "warning"),
    [
        (Calibration(size=(480, 360), bend=-0.2).model_dump_json(), -0.2, ""),
        (Calibration(size=(1280, 720), bend=-0.2).model_dump_json(), 0, "changed shape"),
        ("{", 0, "damaged"),
    ],
)
def test_a_saved_calibration_is_used_or_warned_of(tmp_path, stored, bend, warning):
    (path := tmp_path / saved.FILE_NAME).write_text(stored)
    lit = LitTable()
    camera = CalibratedCamera(lit.camera, lit.appliance.lights, path)
    assert camera.read(0)
    assert (camera.view.calibration.bend, bool(camera.warning)) == (bend, bool(warning))
    assert warning in (camera.warning or "")
    camera.keep({"bend": -0.1})
    assert saved.load(path).bend == -0.1


def test_runs_of_numbers_read_as_words():
    assert as_runs([1, 2, 7, 9, 10, 11]) == "1, 2, 7 and 9 to 11"
