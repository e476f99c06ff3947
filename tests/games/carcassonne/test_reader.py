import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.games.carcassonne.game import Carcassonne
from companion.games.carcassonne.recognition import classifier, photo
from companion.games.carcassonne.recognition import reader as reader_module
from companion.games.carcassonne.recognition.detections import detect_tiles, meeples_on
from companion.games.carcassonne.recognition.focus import Focus
from companion.games.carcassonne.recognition.grid import back_in_line
from companion.games.carcassonne.recognition.reader import Reader
from companion.games.carcassonne.recognition.search import find_board
from companion.games.carcassonne.recognition.taught import Taught
from companion.games.carcassonne.recognition.tracked import TrackedTiles
from companion.games.carcassonne.recognition.traits import traits_of
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.scene.troubles import TROUBLES
from companion.referee.referee import Referee
from companion.simulation.camera import VirtualCamera
from companion.simulation.troubles import drawn
from companion.vision import thumbnails
from companion.vision.advice import TOO_BLURRED, TOO_DARK, TOO_SHAKY
from companion.vision.observation import NoBoard
from companion.vision.quads import SQUARE, Pyramid, within
from companion.vision.tracker import Keyframe
from hardware.camera import Frame
from tests.games.carcassonne.games import lay, match
from tests.games.carcassonne.pictured import TILE, VILLAGE, face, picture, pixel
from tests.simulation.trials import carcassonne_trial
from tests.vision.lenses import blurred, dark, hunting, shaking, swaying

pytestmark = pytest.mark.vision

GAME = match(*(lay(tile, *cell, stands=True) for cell, tile in VILLAGE.items()))


def tiles_of(reading):
    return {cell: seen.likeliest.text for cell, seen in reading.tiles.items()}


def readings(reader, pictures, start=0, game=GAME):
    observations = [reader.see(Frame(pixels, start + number / 10), game) for number, pixels in enumerate(pictures)]
    return [observation.reading for observation in observations if observation.reading]


def detections_of(discs, *cells):
    return detect_tiles(
        Pyramid(picture(VILLAGE, discs)), {cell: np.float32(pixel(cell)) + TILE * SQUARE for cell in cells}
    )


def test_a_photo_gives_tiles_where_they_lie_and_meeples_on_their_features():
    found = photo.read(picture(VILLAGE, [("red", (0, 1)), ("blue", (0.25, -0.75)), ("red", (3, 2))]), None).found
    assert len(found["tiles"]) == len(VILLAGE)
    for cell, text in VILLAGE.items():
        (tile,) = [tile for tile in found["tiles"] if np.allclose(tile["at"], pixel(cell), atol=4)]
        assert tile["tile"] == text
    assert {(meeple["colour"], meeple["on"]) for meeple in found["meeples"]} == {("red", "monastery"), ("blue", "city")}


@pytest.mark.parametrize(("angle", "quarters"), [(35, 0), (60, 1), (200, 2)])
def test_north_is_the_direction_nearest_to_up(angle, quarters):
    found = photo.read(picture(VILLAGE, angle=angle), None).found
    assert {tile["tile"] for tile in found["tiles"]} == {Tile.parse(t).turned(quarters).text for t in VILLAGE.values()}


def test_a_bad_join_is_read_as_it_is_and_marked():
    found = photo.read(picture({(0, 0): "city:N road:EW", (1, 0): "road:NS", (0, 1): "monastery"}), None).found
    marked = {tile["tile"]: tile["doubtful"] for tile in found["tiles"]}
    assert marked == {"city:N road:EW": True, "road:NS": True, "monastery": False}


@pytest.mark.parametrize("shape", [(1, 1), (3, 900), (90, 90), (480, 640)])
@pytest.mark.parametrize("kind", ["grass", "noise"])
def test_a_picture_without_tiles_has_no_board(shape, kind):
    pixels = np.full((*shape, 3), (60, 160, 120), np.uint8)
    if kind == "noise":
        pixels = np.random.default_rng(0).integers(0, 256, pixels.shape, np.uint8)
    with pytest.raises(NoBoard):
        photo.read(pixels, None)


def test_after_a_restart_the_cells_keep_their_names_however_the_board_lies():
    observation = Reader(None).see(Frame(picture(VILLAGE, angle=100, shift=(60, -40)), 0, snapshot=True), GAME)
    assert tiles_of(observation.reading) == VILLAGE
    assert np.allclose(observation.cells["0,0"], np.add(pixel((0, 0)), (60, -40)), atol=4)


@pytest.mark.parametrize("change", [{"shift": (73, 0)}, {"shift": (9, 14), "angle": 5}, {"light": 0.5}])
def test_a_bump_or_a_lamp_changes_nothing(change):
    reader = Reader(None)
    reader.see(Frame(picture(VILLAGE), 0, snapshot=True), GAME)
    assert tiles_of(reader.see(Frame(picture(VILLAGE, **change), 1, snapshot=True), GAME).reading) == VILLAGE


def test_tiles_pushed_out_of_the_picture_are_unseen_rather_than_gone():
    reading = Reader(None).see(Frame(picture(VILLAGE, shift=(400, 0)), 0, snapshot=True), GAME).reading
    assert reading.hidden & VILLAGE.keys() == {(1, -1), (1, 0), (1, 1)}


def test_nothing_is_read_while_an_arm_rests_on_the_board():
    game, bare, laid = Carcassonne(), picture({(0, 0): VILLAGE[0, 0]}), picture(dict(list(VILLAGE.items())[:2]))
    covered = laid.copy()
    covered[320:, 400:530] = (120, 140, 200)
    reader, referee, said = game.reader(), Referee(game.rules, game.judge(), {}), []
    for number, pixels in enumerate([bare] * 4 + [covered] * 20 + [laid] * 4):
        observation = reader.see(Frame(pixels, number / 10), referee.match)
        said += [(call.event, pixels is covered) for call in referee.hear(observation.reading, number / 10)]
        assert pixels is not covered or observation.state == "busy"
    assert said == [("move", False), ("move", False)]


def test_a_tile_is_read_past_an_arm_that_rests_elsewhere():
    lacking = {cell: tile for cell, tile in VILLAGE.items() if cell != (-1, 0)}
    game, reader = match(*(lay(tile, *cell, stands=True) for cell, tile in lacking.items())), Reader(None)
    covered = picture(VILLAGE)
    covered[380:, 490:570] = (120, 140, 200)
    observations = [
        reader.see(Frame(pixels, n / 10), game) for n, pixels in enumerate([picture(lacking)] * 3 + [covered] * 20)
    ]
    reading = [observation.reading for observation in observations if observation.reading][-1]
    assert (1, 1) in reading.hidden and tiles_of(reading) == VILLAGE


def test_a_meeple_that_comes_with_new_light_is_seen():
    reader = Reader(None)
    reader.see(Frame(picture(VILLAGE), 0, snapshot=True), GAME)
    reading = reader.see(Frame(picture(VILLAGE, [("blue", (1.3, -1.3))], light=0.6), 1, snapshot=True), GAME).reading
    assert [meeple.colour for meeple in reading.meeples if meeple.sure] == ["blue"]


def test_a_shield_that_was_seen_is_not_forgotten_under_a_meeple():
    white = face(VILLAGE[0, -1]).min(axis=2) > 230
    reader, shield = Reader(None), np.median(np.argwhere(white), axis=0)[::-1] / len(white) - 0.5 + (0, -1)
    reader.see(Frame(picture(VILLAGE), 0, snapshot=True), GAME)
    assert tiles_of(reader.see(Frame(picture(VILLAGE, [("red", shield)]), 1, snapshot=True), GAME).reading) == VILLAGE


def test_a_tile_that_glare_has_washed_out_to_the_tables_colour_is_seen():
    lacking = {cell: tile for cell, tile in VILLAGE.items() if cell != (1, -1)}
    game, reader = match(*(lay(tile, *cell, stands=True) for cell, tile in lacking.items())), Reader(None)
    reader.see(Frame(picture(lacking), 0, snapshot=True), game)
    washed = (0.5 * face(VILLAGE[1, -1]) + 125).astype(np.uint8)
    assert tiles_of(reader.see(Frame(picture(lacking | {(1, -1): washed}), 1, snapshot=True), game).reading) == VILLAGE


def test_a_tile_lifted_beside_something_new_is_gone_and_not_under_a_hand():
    lacking = {cell: tile for cell, tile in VILLAGE.items() if cell != (-1, 0)}
    reader = Reader(None)
    for t, pixels in enumerate([picture(lacking), picture(VILLAGE), picture(lacking, [("red", (-2, 0))])]):
        reading = reader.see(Frame(pixels, t, snapshot=True), GAME).reading
    assert tiles_of(reading) == lacking


def test_a_meeple_that_has_gone_from_its_tile_is_not_kept_by_the_neighbour_that_saw_it_too():
    tracked, detections = TrackedTiles(Taught(None)), detections_of([("blue", (0.4, -1))], *VILLAGE)
    tracked.take(detections)
    assert detections[1, -1].figures and len(tracked.reading().meeples) == 1
    tracked.take(detections_of([], (0, -1)))
    assert not tracked.reading().meeples


def test_a_meeple_that_the_namer_misses_stays_until_its_pixels_change():
    tracked, detections = TrackedTiles(Taught(None)), detections_of([("blue", (0.2, 1.2))], (0, 1))
    tracked.take(detections)
    tracked.take({(0, 1): replace(detections[0, 1], figures=())})
    assert [meeple.colour for meeple in tracked.reading().meeples] == ["blue"]
    tracked.take(detections_of([], (0, 1)))
    assert not tracked.reading().meeples


@pytest.mark.parametrize(("colour", "count"), [("blue", 1), ("red", 2)])
def test_two_sightings_close_together_are_two_meeples_only_if_their_colours_differ(colour, count):
    detections = detections_of([("blue", (0.4, -1))], (0, -1)) | detections_of([(colour, (0.6, -1))], (1, -1))
    assert len(meeples_on(detections)) == count


@pytest.mark.parametrize(
    ("colours", "gap"),
    [(("red", "blue"), 0.26), (("blue", "green"), 0.3), (("red", "red"), 0.38), (("blue", "blue"), 0.38)],
)
def test_two_meeples_that_touch_are_both_seen(colours, gap):
    discs = [(colours[0], (0.4 - gap / 2, -1)), (colours[1], (0.4 + gap / 2, -1))]
    assert sorted(meeple.colour for meeple in meeples_on(detections_of(discs, (0, -1), (1, -1)))) == sorted(colours)


def misread(monkeypatch, cell, spoil):
    """From now on the namer errs about one cell, as it does in poor light."""

    def erring(*arguments, **options):
        return {
            each: spoil(detection) if each == cell else detection
            for each, detection in detect_tiles(*arguments, **options).items()
        }

    monkeypatch.setattr(classifier, "detect_tiles", erring)


def test_a_tile_is_looked_at_again_when_a_meeple_just_beside_it_goes(monkeypatch):
    monkeypatch.setattr(thumbnails, "_BLOT", 9)  # what leant over its edge leaves too small a blot
    reader = Reader(None)
    with monkeypatch.context() as patched:
        misread(patched, (0, -1), lambda detection: replace(detection, traits=10 * traits_of("city:ES") - 5))
        reading = reader.see(Frame(picture(VILLAGE, [("blue", (0.64, -1))]), 0, snapshot=True), GAME).reading
    assert tiles_of(reading)[0, -1] == "city:ES"
    assert tiles_of(readings(reader, [picture(VILLAGE)] * 8, start=1)[-1]) == VILLAGE


def test_a_tile_stays_when_a_meeple_hides_one_of_its_sides(monkeypatch):
    tiles = {(0, 0): "city:N road:EW", (0, -1): "city:ESW+ road:N", (1, 0): "road:SW"}
    game, reader = match(*(lay(tile, *cell, stands=True) for cell, tile in tiles.items())), Reader(None)
    reader.see(Frame(picture(tiles), 0, snapshot=True), game)
    misread(monkeypatch, (0, -1), lambda detection: replace(detection, traits=2 * traits_of("city:ESW+") - 1))
    reading = reader.see(Frame(picture(tiles, [("green", (0, -1.32))]), 1, snapshot=True), game).reading
    assert tiles_of(reading) == tiles and [meeple.colour for meeple in reading.meeples] == ["green"]


@pytest.mark.parametrize("reach", [0.1, 0.25])
def test_a_tile_that_an_arm_only_grazes_has_not_gone(reach, monkeypatch):
    reader, grazed = Reader(None), picture(VILLAGE)
    edge = pixel((1.5 - reach, 0))[0]
    grazed[: pixel((0, -0.5))[1], edge : edge + 110] = (120, 140, 200)
    for n in range(3):
        reader.see(Frame(picture(VILLAGE), n / 10), GAME)
    misread(monkeypatch, (1, -1), lambda detection: replace(detection, confidence=0.5))
    observations = [reader.see(Frame(grazed, n / 10), GAME) for n in range(3, 11)]
    assert all(tiles_of(observation.reading) == VILLAGE for observation in observations if observation.reading)
    assert observations[-1].state == "busy"


def test_a_faint_meeple_that_its_pixels_bear_out_survives_its_neighbour_going():
    tracked, detection = TrackedTiles(Taught(None)), detections_of([("red", (0.62, -1))], (1, -1))[1, -1]
    faint = tuple(replace(figure, meeple=replace(figure.meeple, certainty=0.5)) for figure in detection.figures)
    tracked.take(detections_of([], (0, -1), (1, -1)))
    tracked.take(detections_of([("blue", (0.42, -1))], (0, -1)) | {(1, -1): replace(detection, figures=faint)})
    tracked.take(detections_of([], (0, -1)))
    tracked.take({(1, -1): replace(detection, figures=())})
    assert [meeple.colour for meeple in tracked.reading().meeples] == ["red"]


@pytest.mark.parametrize(("trace", "sure"), [(None, True), ("blue", True), ("red", False)])
def test_changed_pixels_do_not_bear_out_a_figure_that_the_bare_tile_had_a_trace_of(trace, sure):
    def faintly(colour, certainty):
        detection = detections_of([(colour, (0, 1))], (0, 1))[0, 1]
        figures = tuple(replace(each, meeple=replace(each.meeple, certainty=certainty)) for each in detection.figures)
        return replace(detection, figures=figures)

    tracked, bare = TrackedTiles(Taught(None)), detections_of([], (0, 1))[0, 1]
    tracked.take({(0, 1): replace(bare, traces=faintly(trace, 0.1).figures if trace else ())})
    tracked.take({(0, 1): faintly("red", 0.4)})
    assert [meeple.sure for meeple in tracked.reading().meeples] == [sure]


@pytest.mark.parametrize(("soft", "read_as"), [(True, "road:SW"), (False, "river:SW")])
def test_a_sure_look_out_of_focus_adds_its_meeple_and_does_not_rename_a_tile(soft, read_as, monkeypatch):
    reader = Reader(None)
    reader.see(Frame(picture(VILLAGE), 0, snapshot=True), GAME)
    monkeypatch.setattr(Focus, "is_blurred", lambda *_: soft)
    monkeypatch.setattr("companion.games.carcassonne.recognition.tracked.cover_of", lambda *_: 2)
    misread(monkeypatch, (1, 0), lambda detection: replace(detection, traits=10 * traits_of("river:SW") - 5))
    reading = reader.see(Frame(picture(VILLAGE, [("red", (1.2, -0.2))]), 1, snapshot=True), GAME).reading
    assert tiles_of(reading)[1, 0] == read_as and [meeple.colour for meeple in reading.meeples] == ["red"]


def test_a_misread_that_disagrees_with_the_game_is_put_right_though_nothing_moves(monkeypatch):
    reader = Reader(None)
    with monkeypatch.context() as patched:
        misread(patched, (0, -1), lambda detection: replace(detection, traits=10 * traits_of("city:ES") - 5))
        assert tiles_of(readings(reader, [picture(VILLAGE)] * 12)[-1])[0, -1] == "city:ES"
    assert tiles_of(readings(reader, [picture(VILLAGE)] * 50, start=1.2)[-1]) == VILLAGE


def test_a_calm_table_is_not_classified_again(monkeypatch):
    reader, scanned = Reader(None), []
    readings(reader, [picture(VILLAGE)] * 10)
    monkeypatch.setattr(classifier, "detect_tiles", lambda pyramid, grid, *_: scanned.extend(grid) or {})
    assert not readings(reader, [picture(VILLAGE)] * 200, start=1) and not scanned


def test_only_where_something_has_moved_is_touched():
    reader, laid = Reader(None), picture(VILLAGE, [("red", (0, 1))])
    touched = readings(reader, [picture(VILLAGE)] * 10 + [laid] * 3)[-1].touched
    assert touched[0, 1] == 1 > touched[0, -1]


@pytest.mark.parametrize("lens", [swaying, hunting])
def test_a_tile_is_read_through_sway_and_a_hunting_focus(lens):
    lacking = {cell: tile for cell, tile in VILLAGE.items() if cell != (-1, 0)}
    game, reader = match(*(lay(tile, *cell, stands=True) for cell, tile in lacking.items())), Reader(None)
    pictures = [lens(pixels, n / 10) for n, pixels in enumerate([picture(lacking)] * 30 + [picture(VILLAGE)] * 30)]
    seen = readings(reader, pictures, game=game)
    assert all(tiles_of(reading) in (lacking, VILLAGE) for reading in seen)
    assert tiles_of(seen[-1]) == VILLAGE and not seen[-1].hidden


@pytest.mark.parametrize(("lens", "problem"), [(shaking, TOO_SHAKY), (blurred, TOO_BLURRED), (dark, TOO_DARK)])
def test_a_view_that_is_of_no_use_says_why_and_is_no_empty_table(lens, problem):
    reader, pixels = Reader(None), picture(VILLAGE)
    readings(reader, [pixels] * 5)
    observations = [reader.see(Frame(lens(pixels, n / 10), n / 10), GAME) for n in range(5, 75)]
    assert observations[-1].problem == problem
    assert all(tiles_of(observation.reading) == VILLAGE for observation in observations if observation.reading)
    observation = [reader.see(Frame(pixels, n / 10), GAME) for n in range(75, 110)][-1]
    assert (observation.state, observation.problem) == ("clear", None)


@pytest.mark.parametrize("seed", [2, 3, 4, 7, 15, 19, 24])
def test_the_start_tile_is_found_alone_on_a_green_checked_cloth(seed):
    troubles = {each for each in drawn(TROUBLES, seed) if "table" not in each} | {"patterned-table"}
    camera = VirtualCamera(carcassonne_trial(seed, troubles).scene, speed=None)
    stage, bare = camera.scene.stage, camera.read().pixels
    while len(stage.deeds) < 2 or stage.t < stage.deeds[1].shown + 1.4 or not stage.clear:
        camera.skip()
    (quad,) = find_board(Pyramid(camera.read().pixels), Pyramid(bare)).values()
    assert np.allclose(quad.mean(axis=0), stage.optics.lens.pixel(stage.deeds[1].target), atol=4)


def test_a_blurred_look_does_not_overrule_a_sharp_one(monkeypatch):
    reader, river = Reader(None), 10 * traits_of("river:SW") - 5
    reader.see(Frame(picture(VILLAGE), 0, snapshot=True), GAME)
    misread(monkeypatch, (1, 0), lambda detection: replace(detection, traits=river, confidence=0.99))
    reading = reader.see(Frame(picture(VILLAGE, [("blue", (1.3, -0.3))]), 1, snapshot=True), GAME).reading
    assert tiles_of(reading) == VILLAGE and [meeple.colour for meeple in reading.meeples] == ["blue"]


def test_a_new_tile_that_cannot_be_read_yet_is_unseen_rather_than_absent(monkeypatch):
    lacking = {cell: tile for cell, tile in VILLAGE.items() if cell != (-1, 0)}
    game, reader = match(*(lay(tile, *cell, stands=True) for cell, tile in lacking.items())), Reader(None)
    readings(reader, [picture(lacking)] * 3, game=game)
    with monkeypatch.context() as patched:
        misread(patched, (-1, 0), lambda detection: replace(detection, confidence=0.8))
        assert readings(reader, [picture(VILLAGE)] * 10, start=1, game=game)[-1].hidden == {(-1, 0)}
    misread(monkeypatch, (-1, 0), lambda detection: replace(detection, confidence=0.99))
    reading = readings(reader, [picture(VILLAGE)] * 60, start=2, game=game)[-1]
    assert tiles_of(reading) == VILLAGE and not reading.hidden


@pytest.mark.parametrize("share", [0.16, 0.9], ids=["washed out", "like the grain"])
def test_a_lifted_tile_has_gone_though_the_table_has_much_the_same_pattern(share, monkeypatch):
    monkeypatch.setattr(thumbnails, "_unlike", lambda now, before: share * (abs(now - before).mean((1, 2, 3)) > 0.2))
    monkeypatch.setattr(thumbnails.Thumbnail, "has_new_pattern", lambda self: False)
    lacking, reader = {cell: tile for cell, tile in VILLAGE.items() if cell != (-1, 0)}, Reader(None)
    reader.see(Frame(picture(VILLAGE), 0, snapshot=True), GAME)
    assert tiles_of(readings(reader, [picture(lacking)] * 50, start=1)[-1]) == lacking


def test_a_faint_meeple_is_not_its_own_shadow():
    detection = detections_of([("red", (0.2, 1.2))], (0, 1))[0, 1]
    figures = tuple(replace(figure, meeple=replace(figure.meeple, certainty=0.9)) for figure in detection.figures)
    assert [meeple.certainty for meeple in meeples_on({(0, 1): replace(detection, figures=figures)})] == [0.9]


def test_from_low_down_a_meeple_stands_in_front_of_where_its_body_shows():
    camera = VirtualCamera(carcassonne_trial(3019, ["steep-view"]).scene, speed=None)
    stage = camera.scene.stage
    while sum("meeple" in (deed.detail or {}) for deed in stage.deeds) < 7 or not stage.clear:
        camera.skip()
    reading = Reader(None).see(Frame(camera.read().pixels, 0, snapshot=True), None).reading
    assert len(reading.meeples) >= 3
    errors, lens = [], stage.optics.lens
    for meeple in reading.meeples:
        cell = min(reading.tiles, key=meeple.beyond)
        foot = within(np.float32([reading.tiles[cell].corners]), np.subtract([[meeple.foot]], cell))[0, 0]
        errors.append(min(math.dist(lens.pixel(each.at, each.pose.height), foot) for each in stage.figures()))
    assert np.median(errors) < 0.04 * lens.tile_px


@pytest.mark.parametrize("seen_bare", [False, True])
def test_a_painted_meeple_is_beyond_doubt_only_where_its_tile_was_seen_bare(seen_bare):
    tracked, detection = TrackedTiles(Taught(None)), detections_of([("blue", (0.2, 1.2))], (0, 1))[0, 1]
    figures = tuple(replace(figure, meeple=replace(figure.meeple, certainty=0.96)) for figure in detection.figures)
    tracked.take(detections_of([], (0, 1)) if seen_bare else {})
    tracked.take({(0, 1): replace(detection, figures=figures)})
    assert (tracked.reading().meeples[0].certainty > 0.995) == seen_bare


def test_a_tile_too_pale_to_have_a_pattern_is_seen_on_a_plain_table(monkeypatch):
    lacking = {cell: tile for cell, tile in VILLAGE.items() if cell != (-1, 0)}
    game, reader = match(*(lay(tile, *cell, stands=True) for cell, tile in lacking.items())), Reader(None)
    reader.see(Frame(picture(lacking), 0, snapshot=True), game)
    monkeypatch.setattr(thumbnails, "_unlike", lambda now, before: np.zeros(len(now)))
    monkeypatch.setattr(thumbnails.Thumbnail, "has_new_pattern", lambda self: False)
    misread(monkeypatch, (-1, 0), lambda detection: replace(detection, confidence=0.995))
    assert tiles_of(reader.see(Frame(picture(VILLAGE), 1, snapshot=True), game).reading) == VILLAGE


def test_a_tile_stays_in_line_with_its_neighbours_though_the_locator_slides_off_it(monkeypatch):
    reader, step = Reader(None), np.float32([0.3 * TILE, 0])
    reader.see(Frame(picture(VILLAGE), 0, snapshot=True), GAME)
    monkeypatch.setattr(classifier, "tiles_at", lambda _, cells, quads: dict(zip(cells, quads + step, strict=True)))
    misread(monkeypatch, (0, 0), lambda detection: replace(detection, nudge=0.05, confidence=0.985))
    for number, discs in enumerate([[("red", (0.4, 0.4))], [], [("blue", (0.4, 0.4))]], 1):
        reading = reader.see(Frame(picture(VILLAGE, discs), number, snapshot=True), GAME).reading
    assert np.allclose(reading.tiles[0, 0].at, pixel((0, 0)), atol=4)


def test_a_tile_that_has_slid_is_put_back_where_its_neighbours_have_it():
    grid = {cell: np.float32(pixel(cell)) + TILE * SQUARE for cell in VILLAGE}
    moved = back_in_line(grid | {(0, 0): grid[0, 0] + (0.6 * TILE, 0)}, VILLAGE)
    assert np.allclose(moved[0, 0], grid[0, 0], atol=2) and not back_in_line(grid, VILLAGE)


@pytest.mark.parametrize("came_later", [False, True])
def test_a_black_meeple_is_no_shadow_of_one_that_stood_before_it_came(came_later):
    tracked, red = TrackedTiles(Taught(None)), ("red", (0.3, -1))
    detections = detections_of([red, ("blue", (0.72, -1))], (0, -1), (1, -1))
    (figure,) = (each for each in detections[1, -1].figures if each.meeple.colour == "blue")
    colours = dict.fromkeys(figure.meeple.colours, 9.0) | {"black": 0.0}
    black = replace(figure, meeple=replace(figure.meeple, certainty=0.8, colours=colours))
    tracked.take(detections_of([red] * came_later, (0, -1), (1, -1)))
    tracked.take({(0, -1): detections_of([red], (0, -1))[0, -1], (1, -1): replace(detections[1, -1], figures=(black,))})
    assert {meeple.colour for meeple in tracked.reading().meeples if meeple.sure} == {"red", *["black"] * came_later}


def test_a_black_meeple_is_no_shadow_of_one_that_came_after_it():
    tracked, blue = TrackedTiles(Taught(None)), ("blue", (0.72, -1))
    first = detections_of([blue], (0, -1), (1, -1))
    (figure,) = first[1, -1].figures
    colours = dict.fromkeys(figure.meeple.colours, 9.0) | {"black": 0.0}
    black = replace(figure, meeple=replace(figure.meeple, certainty=0.93, colours=colours))
    tracked.take({(0, -1): replace(first[0, -1], figures=()), (1, -1): replace(first[1, -1], figures=(black,))})
    later = detections_of([blue, ("red", (0.3, -1))], (0, -1))[0, -1]
    tracked.take({(0, -1): replace(later, figures=tuple(f for f in later.figures if f.meeple.colour == "red"))})
    assert {meeple.colour for meeple in tracked.reading().meeples if meeple.sure} == {"red", "black"}


def test_a_tile_that_a_neighbours_meeple_leans_over_keeps_its_name_under_its_own_meeple():
    tracked, neighbour = TrackedTiles(Taught(None)), ("red", (0.3, 0.41))
    tracked.take(detections_of([neighbour], (0, 0), (0, 1)))
    assert tracked.reading().is_covered((0, 1))
    covered = detections_of([neighbour, ("blue", (0, 1))], (0, 1))[0, 1]
    tracked.take({(0, 1): replace(covered, traits=12 * traits_of("garden") - 6)})
    assert tiles_of(tracked.reading())[0, 1] == VILLAGE[0, 1]


def test_a_meeple_is_seen_though_its_tile_no_longer_looks_like_one(monkeypatch):
    reader = Reader(None)
    reader.see(Frame(picture(VILLAGE), 0, snapshot=True), GAME)
    misread(monkeypatch, (0, -1), lambda detection: replace(detection, confidence=0.2))
    reading = reader.see(Frame(picture(VILLAGE, [("blue", (0.3, -0.75))]), 1, snapshot=True), GAME).reading
    assert tiles_of(reading) == VILLAGE and [meeple.colour for meeple in reading.meeples] == ["blue"]


@pytest.mark.parametrize("width", [1, 9])
def test_a_tile_that_is_first_seen_out_of_focus_is_marked(width):
    lacking = {cell: tile for cell, tile in VILLAGE.items() if cell != (-1, 0)}
    game, reader = match(*(lay(tile, *cell, stands=True) for cell, tile in lacking.items())), Reader(None)
    for number, discs in enumerate([[], [("red", (0, 1))]]):
        reader.see(Frame(picture(lacking, discs), number, snapshot=True), game)
    reading = reader.see(Frame(cv2.blur(picture(VILLAGE), (width, width)), 2, snapshot=True), game).reading
    assert reading.tiles[-1, 0].blurred == (width > 1)


def test_a_view_that_stays_soft_is_no_longer_marked():
    focus, grid = Focus(), find_board(Pyramid(picture(VILLAGE)))

    def is_blurred(width, t):
        frame = Frame(cv2.blur(picture(VILLAGE), (width, width)), t)
        return focus.is_blurred(Keyframe(frame, Pyramid(frame.pixels), None, covered=False, still=True), grid)

    looks = [(1, 0), (9, 60), (9, 65), (9, 71), (9, 72), (1, 73), (9, 74)]
    assert [is_blurred(*look) for look in looks] == [False, True, True, True, False, False, True]


def test_looks_that_are_nearly_sharp_do_not_make_a_blurred_one_the_standard(monkeypatch):
    focus, pyramid = Focus(), Pyramid(picture(VILLAGE))
    details, kept = iter([0.85, 0.4, 0.85, 0.4]), []
    monkeypatch.setattr("companion.games.carcassonne.recognition.focus.sharpness", lambda _: next(details))
    monkeypatch.setattr(thumbnails.Thumbnails, "keep", kept.append)
    looks = (Keyframe(Frame(pyramid.picture, t), pyramid, None, covered=False, still=True) for t in (0, 20, 40, 60))
    assert [focus.is_blurred(look, {}) for look in looks] == [False, True, False, True]
    assert not kept


def test_a_tile_is_not_said_to_have_gone_on_a_blurred_look(monkeypatch):
    reader = Reader(None)
    for number, discs in enumerate([[], [("red", (0, 1))]]):
        reader.see(Frame(picture(VILLAGE, discs), number, snapshot=True), GAME)
    monkeypatch.setattr(
        reader_module, "classify_tiles", lambda _, tracked, cells: {c: tracked[c] for c in cells} | {(0, 1): None}
    )
    reading = reader.see(Frame(cv2.blur(picture(VILLAGE), (9, 9)), 2, snapshot=True), GAME).reading
    assert (0, 1) in reading.tiles and (0, 1) in reading.hidden


def test_a_cloth_that_the_watch_takes_for_an_arm_hides_nothing_for_long(monkeypatch):
    def on_cloth(offset, discs=()):
        pixels, (y, x) = picture(VILLAGE, discs), np.mgrid[:700, :900]
        checks = ((x + offset) // 24 + y // 24) % 2 > 0
        pixels[checks & (picture(VILLAGE) == picture({})).all(axis=2)] = (170, 110, 70)
        return pixels

    reader = Reader(None)
    readings(reader, [on_cloth(0)] * 3)
    monkeypatch.setattr(reader._watch._steadier, "is_disturbed", lambda small: False)
    slipped = [on_cloth(12)] * 20 + [on_cloth(12, [("red", (0, 1))])] * 160
    reading = readings(reader, slipped, start=0.3)[-1]
    assert not reading.hidden and [meeple.colour for meeple in reading.meeples] == ["red"]


@pytest.mark.parametrize(("confidence", "hidden"), [(0.001, False), (0.2, True)])
def test_a_new_thing_beside_the_board_is_not_taken_for_an_empty_cell_if_it_may_be_a_tile(
    confidence, hidden, monkeypatch
):
    lacking = {cell: tile for cell, tile in VILLAGE.items() if cell != (-1, 0)}
    game, reader = match(*(lay(tile, *cell, stands=True) for cell, tile in lacking.items())), Reader(None)
    reader.see(Frame(picture(lacking), 0, snapshot=True), game)
    monkeypatch.setattr(classifier, "tiles_at", lambda *_: {})
    misread(monkeypatch, (-1, 0), lambda detection: replace(detection, confidence=confidence))
    reading = reader.see(Frame(picture(VILLAGE), 1, snapshot=True), game).reading
    assert tiles_of(reading) == lacking and ((-1, 0) in reading.hidden) == hidden


def test_the_judge_is_told_how_sure_the_namer_is_that_there_is_a_tile():
    tracked, detection = TrackedTiles(Taught(None)), detections_of([], (0, 0))[0, 0]
    tracked.take({(0, 0): replace(detection, confidence=0.98)})
    assert tracked.reading().tiles[0, 0].certainty == 0.98
