import json

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.files.pictures import read_picture
from companion.games.fish.recognition.photo import read
from companion.games.fish.recognition.spotter import Spotter
from companion.games.fish.recognition.survey import survey
from companion.vision.observation import NoBoard
from tests.games.fish.views import seen_from
from tests.grading import FILMS, grade

pytestmark = pytest.mark.vision


@pytest.fixture(scope="module")
def real(shared):
    photo = shared / "fish/photos/ffg-opening.jpg"
    return cv2.imread(str(photo)), json.loads(photo.with_suffix(".json").read_text())


def assert_reads(picture, truth, homography):
    at = cv2.perspectiveTransform(np.array([[tile["at"] for tile in truth["tiles"]]], float), homography)[0].tolist()
    tiles = [{**tile, "at": point} for tile, point in zip(truth["tiles"], at, strict=True)]
    passed, figures = grade("photo", {**truth, "tiles": tiles}, [read(picture).found])
    assert passed, figures


@pytest.mark.parametrize("degrees", [0, 13, 30, 47, 90, 161, 205, 284])
def test_the_real_photo_turned(real, degrees):
    turn = np.vstack([cv2.getRotationMatrix2D((750, 800), degrees, 1), [0, 0, 1]])
    assert_reads(cv2.warpPerspective(real[0], turn, (1400, 1400)), real[1], turn)


@pytest.mark.parametrize("moved", [False, True])
def test_the_last_lattice_spares_the_search_only_while_it_fits(real, monkeypatch, moved):
    spotter, searches = Spotter(), []
    last, everywhere = survey(spotter, real[0]), spotter.everywhere
    monkeypatch.setattr(spotter, "everywhere", lambda *given: searches.append(given) or everywhere(*given))
    picture = cv2.copyMakeBorder(real[0], 300 * moved, 0, 300 * moved, 0, cv2.BORDER_REPLICATE)
    assert (len(survey(spotter, picture, last=last).spots), bool(searches)) == (60, moved)


@pytest.mark.parametrize("size", [0.5, 3])
def test_the_real_photo_resized(real, size):
    resized = cv2.resize(real[0], None, fx=size, fy=size, interpolation=cv2.INTER_AREA)
    assert_reads(resized, real[1], np.diag([size, size, 1.0]))


@pytest.mark.parametrize("light", [(0.5, 0.5, 0.5), (0.25, 0.25, 0.25), (0.3, 0.45, 0.6)])
def test_the_real_photo_darker(real, light):
    assert_reads((real[0] * light).astype(np.uint8), real[1], np.eye(3))


@pytest.mark.parametrize("axis", [(1, 0, 0), (0, -1, 0), (-0.707, 0.707, 0)])
def test_the_real_photo_tilted_by_30_degrees(real, axis):
    lens = np.array([[1300, 0, 750], [0, 1300, 800], [0, 0, 1.0]])
    tilt = cv2.Rodrigues(np.radians(30) * np.array(axis, float))[0]
    tilt[:, 2] = (0, 0, 1)
    homography = lens @ tilt @ np.linalg.inv(lens)
    assert_reads(cv2.warpPerspective(real[0], homography, (1400, 1400)), real[1], homography)


def test_the_real_photo_with_an_exif_rotation(real, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(np.rot90(real[0][..., ::-1])).save(tmp_path / "phone.jpg", exif=exif, quality=92)
    assert_reads(read_picture(tmp_path / "phone.jpg"), real[1], np.eye(3))


@pytest.mark.parametrize("style", ["miniature", "skittle", "wooden"])
def test_solid_figures_from_the_side_belong_to_the_tiles_under_their_feet(shared, style):
    picture, truth = seen_from(45, style, 1)
    passed, figures = grade("photo", truth, [read(picture).found])
    assert passed, figures


@pytest.mark.parametrize(
    "name",
    [
        *(f"films/{film}-midgame" for film in FILMS),
        *(f"traced/{film}-midgame" for film in ("kitchen-2p", "propped-phone-3p", "wooden-4p")),
        "traced/low-lamp-still",
        "traced/painted-still",
        "traced/openings/far-edge",
        "art/big-fish",
        "art/big-fish-penguins",
    ],
)
def test_games_in_progress_and_other_printings(shared, name):
    photo = shared / f"fish/{name}.jpg"
    passed, figures = grade("photo", photo.with_suffix(".json"), [read(cv2.imread(str(photo))).found])
    assert passed, figures


@pytest.mark.parametrize(
    "name",
    [
        "not-these-games/catan.jpg",
        "not-these-games/tantrix.jpg",
        "reports/scrabble.jpg",
        "fish/photos/ffg-penguins.jpg",
        "hands/go-still-arm/40.jpg",
    ],
)
def test_other_things_are_no_board(shared, name):
    with pytest.raises(NoBoard):
        read(cv2.imread(str(shared / name)))


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (480, 640)])
@pytest.mark.parametrize("brightest", [1, 256])
def test_darkness_and_noise_are_no_board(shape, brightest):
    with pytest.raises(NoBoard):
        read(np.random.default_rng(0).integers(0, brightest, (*shape, 3), np.uint8))
