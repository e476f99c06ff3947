from dataclasses import replace

import numpy as np
import pytest

from calibration.geometry import CalibrationError
from calibration.led_map import LedMap
from calibration.led_survey import find_leds, still_in_place
from calibration.template import Grid, write_template
from companion.simulation import mishaps
from tests.calibration.led_table import COUNT, LedTable, cheap_camera

DEAD, HIDDEN = {0, 17, 18, 100}, set(range(60, 66))
CHEAP = {"spoil": cheap_camera, "lag_frames": 2}


@pytest.mark.parametrize(
    ("shape", "troubles", "camera"),
    [
        ("frame", {"tilt", "white-table", "auto-exposure"}, {}),
        ("frame", {"tilt", "dim-light", "small-tiles", "patterned-table"}, CHEAP),
        ("grid", {"tilt", "glare", "auto-exposure"}, {}),
    ],
)
def test_every_led_is_within_a_quarter_of_a_tile_and_the_unseen_are_named(shape, troubles, camera):
    table = LedTable(shape, troubles, seed=3, dead=frozenset(DEAD), hidden=frozenset(HIDDEN))
    misses = table.misses(table.survey(find_leds(COUNT), **camera))
    assert set(np.flatnonzero(np.isnan(misses))) == DEAD | HIDDEN
    assert np.nanmax(misses) < 0.25


def reach_in(table, at, seconds):
    stage, person = table.scene.stage, next(iter(table.scene._people.values()))

    def act():
        yield from stage.wait(at)
        yield from mishaps.hover(stage, person, (0, 0), seconds)

    stage.begin(act())


def test_a_passing_hand_is_waited_out():
    table = LedTable("frame")
    reach_in(table, at=12, seconds=3)
    assert table.misses(table.survey(find_leds(COUNT))).max() < 0.25


def test_a_hand_that_stays_ends_the_survey_with_advice():
    table = LedTable("frame")
    reach_in(table, at=5, seconds=60)
    with pytest.raises(CalibrationError, match="Keep hands away"):
        table.survey(find_leds(COUNT))


def test_a_strip_that_is_not_seen_is_said_to_be_so():
    with pytest.raises(CalibrationError, match="cannot see the LEDs"):
        LedTable("frame", {"dim-light"}, dead=frozenset(range(COUNT))).survey(find_leds(COUNT))


def test_one_blink_tells_whether_the_camera_has_moved():
    table = LedTable("frame")
    places = table.pixels(table.at)
    assert table.survey(still_in_place(places))
    table.optics.lens = replace(table.optics.lens, aim=(0.3, 0.3))
    assert not table.survey(still_in_place(places))


def cells_of(table, centres):
    return {str(name): tuple(at) for name, at in enumerate(table.pixels(centres).tolist())}


@pytest.fixture
def centres():
    tiles = Grid(1.025).tiles
    return tiles - (tiles.min(axis=0) + tiles.max(axis=0)) / 2


def mapped(table, centres):
    led_map = LedMap(table.pixels(table.at))
    led_map.follow(cells_of(table, centres), same_board=False)
    return led_map


def test_a_grid_lights_the_six_corners_of_a_tile(centres):
    table = LedTable("grid", {"tilt"})
    leds = mapped(table, centres).pointing_at("26")
    assert np.linalg.norm(table.at[leds] - centres[26], axis=1) == pytest.approx([0.59] * 6, abs=0.01)


@pytest.mark.parametrize("cell", [0, 7, 26, 59])
def test_a_frame_lights_one_led_on_each_side_in_line_with_the_tile(centres, cell):
    table = LedTable("frame", {"tilt"})
    offsets = table.at[mapped(table, centres).pointing_at(str(cell))] - centres[cell]
    assert len(offsets) == 4
    assert np.abs(offsets).min(axis=1).max() < 0.45


def test_only_a_grid_has_a_rim_and_it_runs_round_the_board(centres):
    assert mapped(LedTable("frame", {"tilt"}), centres).rim() is None
    table = LedTable("grid", {"tilt"})
    rim = table.at[mapped(table, centres).rim()]
    assert 40 < len(rim) < 80
    assert np.abs(rim).max(axis=1).min() > 2.5
    assert np.linalg.norm(np.diff(rim, axis=0), axis=1).max() < 2


def test_an_unknown_cell_is_not_pointed_at(centres):
    assert mapped(LedTable("frame"), centres).pointing_at("Z9") == []


@pytest.mark.parametrize("tiles", [60, 8])
def test_the_map_follows_a_bumped_camera(centres, tiles):
    table = LedTable("frame")
    led_map = mapped(table, centres[:tiles])
    for _ in range(3):
        list(mishaps.bump(table.scene.stage))
        led_map.follow(cells_of(table, centres[:tiles]), same_board=True)
        assert table.misses(led_map.places).max() < 0.25


def test_pushed_tiles_and_a_newly_laid_board_leave_the_map_alone(centres):
    table = LedTable("frame")
    led_map = mapped(table, centres)
    centres[:10] += 0.3
    led_map.follow(cells_of(table, centres), same_board=True)
    led_map.follow(cells_of(table, centres + 0.8), same_board=False)
    assert table.misses(led_map.places).max() < 0.01


def test_the_template_has_one_led_at_every_corner_on_one_short_wire(tmp_path):
    grid = Grid(38)
    corners = np.linalg.norm(grid.tiles[:, None] - grid.leds[None], axis=2) < 23
    assert corners.sum(axis=1).tolist() == [6] * 60
    assert np.linalg.norm(np.diff(grid.leds, axis=0), axis=1).max() < 45
    assert write_template(tmp_path / "grid.pdf") == len(grid.leds) == 151
    assert (tmp_path / "grid.pdf").read_bytes().count(b"/MediaBox [ 0 0 595.27") == 4, "four sheets, 210 mm wide"
