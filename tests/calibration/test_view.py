import json

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration import saved
from calibration.correction import Correction, clockwise
from calibration.geometry import CalibrationError, fit_homography, project
from calibration.lens import fit_bend
from calibration.saved import Calibration
from calibration.template import Grid
from companion.simulation.lens import Lens

SIZE = (960, 720)
HEXAGONS = Grid(1).tiles - Grid(1).tiles.mean(axis=0)
SQUARES = np.array([(x, y) for x in range(-4, 5) for y in range(-3, 4) if (x * y) % 7 != 3], float)


def photograph(points, **lens):
    return Lens(SIZE, 85, distance=10, **lens).project(np.column_stack([points, np.zeros(len(points))]))


def crookedness(board, pixels):
    return np.linalg.norm(project(fit_homography(board, pixels), board) - pixels, axis=1).max()


def laid_by_hand(board, seed):
    rng = np.random.default_rng(seed)
    _, rows = np.unique(board[:, 1].round(3), return_inverse=True)
    return board + rng.normal(0, 0.015, board.shape) + np.outer(rng.uniform(-0.04, 0.04, 8)[rows], (1, 0))


@pytest.mark.parametrize("board", [HEXAGONS, SQUARES], ids=["hexagons", "squares"])
@pytest.mark.parametrize("barrel", [0.25, 0.5])
def test_a_wide_lens_is_fitted_from_a_hand_laid_board(board, barrel):
    lens = {"barrel": barrel, "tilt": 0.3, "turn": 0.5}
    bend = fit_bend(photograph(laid_by_hand(board, 1), **lens), SIZE)
    pixels = photograph(board, **lens)
    assert crookedness(board, Correction(SIZE, bend).from_camera(pixels)) < crookedness(board, pixels) / 4


@pytest.mark.parametrize("seed", range(5))
def test_a_true_lens_is_left_alone(seed):
    assert fit_bend(photograph(laid_by_hand(HEXAGONS, seed), tilt=0.1 * seed, turn=seed), SIZE) == 0


def test_too_few_tiles_get_advice():
    with pytest.raises(CalibrationError, match="at least 20 tiles"):
        fit_bend(photograph(HEXAGONS[:12]), SIZE)


@pytest.mark.parametrize("corners", [None, np.array([[60, 40], [250, 50], [280, 200], [40, 190]], float)])
def test_pictures_and_points_are_corrected_alike(corners):
    picture, spot = np.zeros((240, 320, 3), np.uint8), np.array([[230.0, 70.0]])
    cv2.circle(picture, (230, 70), 4, (255, 255, 255), -1)
    correction = Correction((320, 240), -0.3, corners)
    rows, columns = np.nonzero(correction.picture(picture)[..., 0] > 127)
    assert [columns.mean(), rows.mean()] == pytest.approx(correction.from_camera(spot)[0], abs=0.5)
    assert correction.to_camera(correction.from_camera(spot)) == pytest.approx(spot)


def test_corners_in_any_order_square_up_a_steep_view():
    area = np.array([[3, 2], [-3, -2], [-3, 2], [3, -2]], float)
    pixels = photograph(area, tilt=0.8)
    flat = Correction(SIZE, 0, clockwise(pixels, SIZE)).from_camera(pixels)
    width, height = flat[0] - flat[1]
    assert width / height == pytest.approx(1.5, rel=0.08), "as near as a guessed focal length allows"
    assert flat[2] == pytest.approx([flat[1, 0], flat[0, 1]], abs=0.01)


@given(st.lists(st.tuples(st.integers(0, 960), st.integers(0, 720)), min_size=4, max_size=4))
def test_any_corners_are_refused_or_give_a_picture_of_sane_size(corners):
    try:
        corners = clockwise(np.array(corners, float), SIZE)
    except CalibrationError:
        return
    assert all(16 < side < 2000 for side in Correction(SIZE, 0, corners).size)


CALIBRATION = Calibration(
    size=SIZE, bend=-0.2, corners=[(99, 99), (800, 99), (800, 600), (99, 600)], leds=[(4, 6), None]
)


def test_a_calibration_is_saved_with_its_version(tmp_path):
    path = tmp_path / "new" / saved.FILE_NAME
    assert saved.load(path) is None
    saved.save(CALIBRATION, path)
    assert saved.load(path) == CALIBRATION
    assert json.loads(path.read_text())["version"] == 1


def test_a_newer_file_is_refused_by_name_and_kept(tmp_path):
    path = tmp_path / saved.FILE_NAME
    path.write_text('{"version": 2}')
    with pytest.raises(CalibrationError, match="version 2"):
        saved.save(CALIBRATION, path)
    assert path.read_text() == '{"version": 2}'


@pytest.mark.parametrize(
    "text", ["", "[]", "[" * 5000, '{"size": [0, 0]}', '{"size": [99, 99], "bend": NaN}', "\udcff"]
)
def test_a_damaged_file_is_a_sentence_and_can_be_replaced(tmp_path, text):
    path = tmp_path / saved.FILE_NAME
    path.write_text(text, errors="surrogateescape")
    with pytest.raises(CalibrationError, match="damaged"):
        saved.load(path)
    saved.save(CALIBRATION, path)
    assert saved.load(path) == CALIBRATION


def test_it_scales_with_the_picture_but_not_to_another_shape():
    assert CALIBRATION.resized((480, 360)).leds == ((2, 3), None)
    assert CALIBRATION.resized((1280, 720)) is None
