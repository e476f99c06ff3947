"""A whole set from its sheet, and sets that are handed on."""

import tempfile
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.files.sheets import decode_sheet
from companion.games.carcassonne.game import Carcassonne
from companion.games.carcassonne.recognition.own_tiles import FILE_NAME
from companion.referee.plain import BadInput
from tests.games.carcassonne.games import played
from tests.games.carcassonne.pictured import SHEET, VILLAGE, as_pdf, picture, pixel, sheet

pytestmark = pytest.mark.vision


def teach_all(game, pixels, name, how=None):
    proposed = game.teach({"lesson": "propose"}, pixels)["tiles"]
    game.teach({"lesson": "learn", "tiles": proposed, "set": name, "how": how}, pixels)
    return [tile["tile"] for tile in proposed]


def stock(game, **header):
    shown = game.view(played(**header))
    return shown["left"] - 72, shown["notes"]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    game = Carcassonne(tmp_path_factory.mktemp("club"))
    pixels = decode_sheet(as_pdf(sheet(SHEET[:6]), sheet(SHEET[6:])), "The sheet").picture
    assert sorted(teach_all(game, pixels, "Fish Huts")) == sorted(SHEET)
    return game


def test_a_printed_sheet_takes_the_place_of_our_list_of_huts(club):
    copies, notes = stock(Carcassonne(), expansions=["fish-huts"])
    assert copies == 10 and "ten of the twelve" in notes[0]
    assert stock(club, expansions=["fish-huts"]) == (12, [])


def test_teaching_a_set_again_changes_no_count(tmp_path):
    game, pixels = Carcassonne(tmp_path), picture({(0, 0): "river:EW", (1, 0): "river:EW"}, pitch=1.5)
    for _ in range(2):
        teach_all(game, pixels, "fluvium")
        assert stock(game, sets=["fluvium"])[0] == 2


def laid_out(*texts):
    return picture({(place - 2, 0): text for place, text in enumerate(texts)}, pitch=1.5)


def test_our_assumed_huts_leave_the_box_and_a_taught_one_can_be_removed(tmp_path):
    game = Carcassonne(tmp_path)
    teach_all(game, laid_out(*SHEET[-3:]), "fish-huts")
    assert stock(game, expansions=["fish-huts"]) == (3, ["Fish Huts, unconfirmed: Your set has 3 of the twelve huts."])
    game.teach({"remove": {"set": "fish-huts", "tile": SHEET[-1]}}, None)
    assert stock(game, expansions=["fish-huts"])[0] == 2


@pytest.mark.parametrize(("how", "copies"), [(None, 4), ("add", 4), ("again", 3), ("replace", 2)])
def test_a_set_from_two_photos_keeps_a_design_that_is_in_both(tmp_path, how, copies):
    game = Carcassonne(tmp_path)
    teach_all(game, laid_out("river:EW", "river:NE"), "fluvium")
    teach_all(game, laid_out("river:EW", "river:EW road:NS"), "fluvium", how)
    assert stock(game, sets=["fluvium"])[0] == copies


def test_tiles_taught_into_the_base_game_leave_the_rest_of_it_in_the_box(tmp_path):
    teach_all(game := Carcassonne(tmp_path), laid_out("city:NW", "road:NS"), "base", "replace")
    assert stock(game)[0] == 0


@given(
    texts=st.lists(st.sampled_from([*SHEET, *VILLAGE.values()]), min_size=1, max_size=12),
    side=st.integers(90, 240),
    gap=st.sampled_from([0, 0.03, 0.16, 0.4]),
    paper=st.integers(200, 255),
    chosen=st.integers(0, 11),
)
@settings(max_examples=12, deadline=None)
def test_whatever_is_proposed_is_learnt(texts, side, gap, paper, chosen):
    pixels = cv2.convertScaleAbs(sheet(texts, side, round(gap * side)), alpha=paper / 255)
    with tempfile.TemporaryDirectory() as folder:
        game = Carcassonne(Path(folder))
        try:
            proposed = game.teach({"lesson": "propose"}, pixels)["tiles"]
        except BadInput:
            return
        for tiles in ([proposed[chosen % len(proposed)]], proposed):
            assert game.teach({"lesson": "learn", "tiles": tiles}, pixels)["taught"]


@pytest.mark.parametrize("name", ["white-sheet.jpg", "white-sheet.pdf"])
def test_a_clean_white_sheet_is_taught_whole(shared, tmp_path, name):
    game, pixels = Carcassonne(tmp_path), decode_sheet((shared / "reports" / name).read_bytes(), name).picture
    assert len(teach_all(game, pixels, "fluvium")) == stock(game, sets=["fluvium"])[0] == 12
    assert all(tile["taught"] for tile in game.teach({"lesson": "propose"}, pixels)["tiles"])


@pytest.mark.parametrize("drawn", ["river:NE", np.full((96, 96, 3), (160, 60, 160), np.uint8)], ids=["plain", "odd"])
def test_a_tile_that_was_missed_is_added_by_a_tap(tmp_path, drawn):
    game, pixels, (x, y) = Carcassonne(tmp_path), laid_out("river:EW", "city:NW", drawn), pixel((0, 0))
    tiles = sorted(game.teach({"lesson": "propose"}, pixels)["tiles"], key=lambda tile: tile["at"])[:2]
    (added,) = game.teach({"lesson": "propose", "at": [x + 9, y - 7], "tiles": tiles}, pixels)["tiles"]
    assert added["at"] == pytest.approx([x, y], abs=3)
    lesson = {"lesson": "learn", "tiles": [*tiles, added | {"tile": "garden"}]}
    assert "garden" in game.teach(lesson, pixels)["taught"]


def test_a_set_is_handed_on_with_what_was_taught(club, tmp_path):
    document, member = club.teach({"lesson": "export", "set": "fish-huts"}, None), Carcassonne(tmp_path)
    for _ in range(2):
        answer = member.teach({"lesson": "import", "document": document}, None)
        assert (answer["set"], answer["copies"]) == ("fish-huts", 12)
        assert stock(member, expansions=["fish-huts"]) == (12, [])
    assert all(tile["taught"] for tile in member.teach({"lesson": "propose"}, sheet(SHEET))["tiles"])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"kind": "record"}, "not a set"),
        ({"version": 2}, "version 2"),
        ({"name": "2"}, "starts with a letter"),
        ({"tiles": [{"tile": "dragon", "copies": 1}]}, "dragon"),
        ({"lessons": [{"tile": "hut", "picture": "AAAA"}]}, "damaged picture"),
    ],
)
def test_a_set_that_cannot_be_imported_changes_nothing(club, tmp_path, change, words):
    document = club.teach({"lesson": "export", "set": "fish-huts"}, None) | change
    with pytest.raises(BadInput, match=words):
        Carcassonne(tmp_path).teach({"lesson": "import", "document": document}, None)
    assert not list(tmp_path.iterdir())


def test_nothing_is_imported_beside_a_file_of_tiles_that_cannot_be_read(club, tmp_path):
    (tmp_path / FILE_NAME).write_text("version 9")
    document = club.teach({"lesson": "export", "set": "fish-huts"}, None)
    with pytest.raises(BadInput, match="version 9"):
        Carcassonne(tmp_path).teach({"lesson": "import", "document": document}, None)
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]


@pytest.mark.parametrize(
    ("data", "words"),
    [(b"%PDF-1.4 and no more", "damaged"), (as_pdf(*[picture({})[:50, :50]] * 7), "7 pages")],
    ids=["damaged", "long"],
)
def test_a_document_that_cannot_be_read_is_named(data, words):
    with pytest.raises(BadInput, match=words):
        decode_sheet(data, "The sheet")
