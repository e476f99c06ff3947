"""Tile sets, and the file in which players keep their own."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.carcassonne.game import Carcassonne
from companion.games.carcassonne.recognition.own_tiles import FILE_NAME, OwnTiles
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.rules.tilesets import TileSetError, built_in, read_sets
from companion.referee.plain import BadInput
from tests.games.carcassonne.games import played

HUT = Tile.parse("hut river:NS city:E").design
HUTS = {"expansions": ["fishermen", "fish-huts"]}


def test_the_boxes_hold_what_they_should():
    sizes = {name: len(tile_set) for name, tile_set in built_in().items()}
    rivers = dict.fromkeys(["river-old", "river-2014", "river-2021", "river-2", "river-2-old"], 12)
    bases = dict.fromkeys(["base-old", "base-2014", "base-2021"], 72)
    inns = {"inns-cathedrals": 18, "inns-cathedrals-old": 18, "inns-cathedrals-latest": 6}
    assert sizes == {"fish-huts": 10, "fishermen": 0, **bases, **rivers, **inns}


@pytest.mark.parametrize(
    ("line", "name", "copies"),
    [
        ("hut river:NS city:E", "own", 1),
        ("river:NS hut city:E  # the missing one", "own", 1),
        ("hut river: NS city: E", "own", 1),
        ("2 hut river:NS city:E", "own", 2),
        ("Fish Huts : 2X HUT RIVER:ew CITY:s", "fish-huts", 2),
        ("river: 3 x hut river:NS city:E", "river", 3),
        ("river: hut river:NS city:E", "river", 1),
        ("Long River: 2 x hut river:NS city:E", "long-river", 2),
        ("fluvium: hut river:NS city:E; 2 x hut river:NS city:W;", "fluvium", 3),
    ],
)
def test_one_line_adds_a_tile_or_a_set(line, name, copies):
    assert read_sets(line, "own")[name].tiles == {HUT: copies}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("version 2\nhut", "line 1: This is version 2"),
        ("version one", "must be a number"),
        ("\n\nfluvium: rivr:NS", "line 3: 'rivr:ns' is not on any tile"),
        ("fluvium:", "A tile is missing"),
        ("0 x hut", "1 to 200"),
        ("999999 x hut", "1 to 200"),
        ("\n".join(f"set {n}: hut" for n in range(60)), "50 sets"),
        ("x" * 50 + ": hut", "40 at most"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(text, cause):
    with pytest.raises(TileSetError, match=cause):
        read_sets(text, "own")


@given(st.text() | st.lists(st.sampled_from([*"12x;:#\n _", "river", "NS", "hut", "version", "title"])).map("".join))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(TileSetError):
        assert "own" in read_sets(text, "own")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_the_file_is_read_as_people_save_it(tmp_path, encoding):
    text = "Version 1\r\n\r\n  FISH-HUTS: 2 \N{MULTIPLICATION SIGN} Hut River:ns City:e  # für uns\r\n"
    (tmp_path / FILE_NAME).write_bytes(text.encode(encoding))
    assert {"tile": HUT.text, "left": 2} in Carcassonne(tmp_path).view(played(**HUTS))["box"]


def test_a_file_in_windows_1252_is_converted_once_and_later_code_pages_are_refused(tmp_path):
    file, old = tmp_path / FILE_NAME, "Zoë: pigsty\r\n".encode("cp1252") + "José: pigsty\r\n".encode()
    file.write_bytes(old)
    assert list(OwnTiles(tmp_path).read().sets) == ["own", "zoë", "josé"]
    assert file.read_bytes() == "Zoë: pigsty\r\nJosé: pigsty\r\n".encode()
    assert (tmp_path / f"{FILE_NAME}.old").read_bytes() == old
    file.write_bytes(later := "# Łukasz\n".encode("cp1250"))
    assert "save it as UTF-8" in OwnTiles(tmp_path).read().trouble
    assert file.read_bytes() == later


def test_a_folder_that_had_no_file_takes_no_older_code_page(tmp_path):
    assert OwnTiles(tmp_path).read().trouble == ""
    (tmp_path / FILE_NAME).write_bytes("# Łukasz\n".encode("cp1250"))
    assert "save it as UTF-8" in OwnTiles(tmp_path).read().trouble


def test_a_tile_added_on_the_phone_is_kept_offered_and_can_be_removed(tmp_path):
    (tmp_path / FILE_NAME).write_text("# ours\nfish-huts: pigsty; hut river:NS city:W\n")
    Carcassonne(tmp_path).teach({"add": {"set": "Fish Huts", "tile": "hut river:NS city:E"}}, None)
    game = Carcassonne(tmp_path)
    assert {"left": 2, "ways": [tile.text for tile in HUT.rotations]} in game.ask(played(**HUTS), {"ask": "fits"})[
        "tiles"
    ]
    assert game.view(played())["left"] == 72
    game.teach({"remove": {"set": "fish-huts", "tile": HUT.text}}, None)
    assert (tmp_path / FILE_NAME).read_text() == "# ours\nfish-huts: 1 x pigsty\n"


def test_a_new_file_has_a_version_and_a_new_set_becomes_a_switch(tmp_path):
    game = Carcassonne(tmp_path / "data")
    game.teach({"add": {"set": "Fluvium", "tile": "river:NS", "copies": 20}}, None)
    assert (tmp_path / "data" / FILE_NAME).read_text().startswith("version 1\n")
    assert {option.key: option.values[-1] for option in game.options[4:]} == dict.fromkeys(
        ["river_set", "sets"], ("fluvium", "Fluvium")
    )
    assert game.view(played(sets=["fluvium"]))["left"] == 92


@pytest.mark.parametrize("name", ["city", "road", "river", "field", "hut", "Version", "title page", "unconfirmed", "n"])
def test_a_set_added_on_the_phone_reads_back_whatever_its_name(tmp_path, name):
    game = Carcassonne(tmp_path)
    added = game.teach({"add": {"set": name, "tile": "hut"}}, None)
    assert [(each["name"], each["tiles"]) for each in game.ask(None, {"ask": "sets"})["own"]] == [
        (added["set"], [{"tile": "hut", "copies": 1}])
    ]


@pytest.mark.parametrize(("text", "cause"), [("version 2\n", "version 2"), ("hut\nhutt\n", "line 2")])
def test_an_unreadable_file_is_reported_and_left_alone_and_the_game_goes_on(tmp_path, text, cause):
    (tmp_path / FILE_NAME).write_text(text)
    game = Carcassonne(tmp_path)
    assert cause in game.view(played())["trouble"]
    with pytest.raises(BadInput, match=cause):
        game.teach({"add": {"tile": "pigsty"}}, None)
    assert (tmp_path / FILE_NAME).read_text() == text


def test_nothing_is_stored_without_a_data_folder():
    with pytest.raises(BadInput, match="no data folder"):
        Carcassonne().teach({"add": {"tile": "pigsty"}}, None)


def test_an_accent_written_apart_from_its_letter_names_the_same_set():
    assert len(read_sets("bru\u0308cken: road:NS\nBr\u00fccken: road:NS", "own")["br\u00fccken"]) == 2
