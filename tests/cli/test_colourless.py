"""Black-and-white photos, films and cameras give the right reading, or say what is wrong with them."""

import cv2
import numpy as np
import pytest

from companion.table.colourless import NO_COLOUR, colourless
from companion.table.visibility import FrameReport, Visibility
from companion.vision.observation import Observation
from hardware.camera import Frame

RAMP = np.dstack([np.tile(np.arange(240, dtype=np.uint8), (120, 1))] * 3)


def in_grey(photo, folder):
    cv2.imwrite(str(folder / "1.jpg"), cv2.imread(str(photo), cv2.IMREAD_GRAYSCALE))
    return folder / "1.jpg"


def test_a_grey_board_with_no_figures_is_read(companion, shared, tmp_path):
    [found] = companion("read", in_grey(shared / "fish/photos/ffg-opening.jpg", tmp_path), "--json").objects
    assert sum(tile["fish"] for tile in found["tiles"]) == 100


def test_grey_figures_are_not_given_colours(companion, shared, tmp_path):
    photo = in_grey(shared / "fish/films/family-4p-midgame.jpg", tmp_path)
    for result in (companion("read", photo), companion("replay", tmp_path)):
        assert (result.exit_code, result.stdout, result.stderr) == (2, "", f"{NO_COLOUR}\n")


@pytest.mark.parametrize("game", ["fish", "carcassonne"])
def test_no_board_in_a_grey_picture_names_the_likely_cause(companion, tmp_path, game):
    cv2.imwrite(str(tmp_path / "1.png"), RAMP)
    for result in (
        companion("read", tmp_path / "1.png", "--game", game),
        companion("replay", tmp_path, "--game", game),
    ):
        assert result.exit_code == 1 and NO_COLOUR in result.stderr


def test_a_grey_camera_is_named_on_the_page():
    visibility = Visibility()
    visibility.see(FrameReport.of(Frame(RAMP, 0), Observation("searching")))
    assert visibility.camera.advice == (NO_COLOUR,)


def test_a_blank_picture_and_a_pale_one_are_not_called_grey():
    assert not colourless(np.zeros_like(RAMP))
    assert not colourless(RAMP + np.uint8([0, 0, 6]))
