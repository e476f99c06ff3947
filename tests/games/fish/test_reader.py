"""The reader and judge together, on the virtual table: restarts, bumps, darkness and the next game."""

import cv2
import numpy as np
import pytest

from companion.referee.referee import Referee
from companion.simulation.camera import VirtualCamera
from companion.vision.arrays import scaling
from companion.vision.cells import Cells
from hardware.camera import Frame
from hardware.jpeg import Jpeg
from tests.simulation.trials import fish_trial
from tests.vision.lenses import hand_held, hunting, swaying

pytestmark = pytest.mark.vision


class Sitting:
    """A game of which the referee gets one picture a turn, through a lens that a test may spoil."""

    def __init__(self, seed=1, troubles=("tilt",)):
        trial = fish_trial(seed, troubles)
        self.game, self.stage, self.camera = trial.game, trial.scene.stage, VirtualCamera(trial.scene, speed=None)
        self.reader = self.game.reader()
        self.referee = Referee(self.game.rules, self.game.judge(), trial.house_rules)
        self.lens, self.calls = lambda pixels: pixels, []
        self.until("start")
        self.look()

    def done(self, *kinds):
        return [deed for deed in self.stage.deeds if deed.kind in kinds and deed.shown <= self.stage.t]

    def until(self, *kinds):
        """Lets the players go on unseen until they have done one more such thing and the hands have gone."""
        count = len(self.done(*kinds))
        while len(self.done(*kinds)) == count or self.stage.hands:
            self.camera.skip()

    def look(self, snapshot=True):
        frame = self.camera.read()
        self.observation = self.reader.see(Frame(self.lens(frame.pixels), frame.t, snapshot), self.referee.match)
        self.calls += [call.event for call in self.referee.hear(self.observation.reading, frame.t)]

    def play(self, turns, seen=True):
        for _ in range(turns):
            self.until("place", "move")
            if seen:
                self.look()

    def restart(self):
        self.reader = self.game.reader()
        self.referee = Referee(self.game.rules, self.game.judge(), self.referee.house_rules, self.referee.match)

    def assert_in_step(self):
        assert len(self.referee.match.turns) == len(self.done("place", "move"))
        assert self.referee.verdict.kind in ("accepted", "over")
        assert not {"foul", "ask", "takeback"} & set(self.calls)


def turned(degrees, size=1.0, shift=(0, 0)):
    def lens(pixels):
        height, width = pixels.shape[:2]
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, size)
        turn[:, 2] += shift
        return cv2.warpAffine(pixels, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)

    return lens


@pytest.mark.parametrize("turns", [4, 36])
def test_after_a_restart_the_game_is_found_and_caught_up_with(turns):
    sitting = Sitting()
    sitting.play(turns)
    sitting.restart()
    sitting.lens = turned(170, 0.9)
    sitting.play(2, seen=False)
    sitting.look()
    sitting.assert_in_step()


def test_the_board_is_found_again_after_hard_knocks_early_and_late():
    sitting = Sitting(seed=2)
    for turns, lens in [(10, turned(0, 1, (45, 0))), (15, turned(60, 0.8)), (16, turned(-25, 0.9, (-90, 20)))]:
        sitting.play(turns)
        sitting.lens = lens
        sitting.play(1)
        sitting.assert_in_step()


def test_darkness_is_not_an_empty_table():
    sitting = Sitting()
    sitting.play(12)
    sitting.lens = lambda pixels: pixels // 40
    sitting.play(3)
    assert (sitting.observation.state, sitting.observation.problem) == (
        "searching",
        "It is too dark. Switch on a lamp.",
    )
    sitting.lens = lambda pixels: pixels
    sitting.look()
    sitting.assert_in_step()


def test_a_new_picture_size_is_followed():
    sitting = Sitting()
    sitting.play(12)
    sitting.lens = lambda pixels: cv2.resize(pixels, None, fx=1.5, fy=1.5)
    sitting.play(1)
    sitting.assert_in_step()


def test_a_newly_laid_board_starts_the_next_game():
    sitting = Sitting(seed=3)
    while not sitting.referee.match.over:
        sitting.play(1)
    first = sitting.referee.match
    sitting.until("start")
    assert first.position.scores in sitting.done("end")[0].detail["scores"]
    sitting.look()
    sitting.play(2)
    assert len(sitting.referee.match.turns) == 2
    assert sitting.referee.match.header["board"] != first.header["board"]


def test_the_next_board_is_found_in_another_place_and_size():
    sitting = Sitting(seed=3)
    while not sitting.referee.match.over:
        sitting.play(1)
    sitting.until("start")
    sitting.lens = turned(40, 0.6, (-260, 0))
    sitting.look()
    sitting.play(2)
    assert len(sitting.referee.match.turns) == 2
    assert sitting.referee.match.position.board.tiles.bit_count() == 60


def test_a_noisy_camera_is_not_taken_for_movement():
    trial, rng = fish_trial(1, ()), np.random.default_rng(0)
    pixels, reader = VirtualCamera(trial.scene, speed=None).read().pixels, trial.game.reader()
    noisy = [(pixels * 0.5 + rng.normal(0, 12, pixels.shape)).clip(0, 255).astype(np.uint8) for _ in range(3)]
    states = [reader.see(Frame(noisy[number % 3], number / 10), None).state for number in range(40)]
    assert set(states[-10:]) == {"clear"}


@pytest.mark.long
def test_a_whole_messy_game():
    troubles = ("fouls", "resting-hands", "sleeves", "led-spill", "bumps", "lamps", "white-bellies", "other-layout")
    assert fish_trial(1001, troubles).grade().faults == []


def test_a_hand_that_comes_down_as_the_table_is_knocked_is_no_hole_in_the_board():
    sitting = Sitting(409, None)
    while len(sitting.done("place")) < 4 or sitting.stage.hands or sitting.observation.state != "clear":
        sitting.look(snapshot=False)
    assert sitting.done("bump")
    assert sitting.referee.match.position.board.tiles.bit_count() == 60
    sitting.assert_in_step()


def test_a_tile_that_glare_washes_out_before_the_first_penguin_stays_on_the_board():
    trial = fish_trial(551)
    camera, reader = VirtualCamera(trial.scene, speed=None), trial.game.reader()
    referee, sizes = Referee(trial.game.rules, trial.game.judge(), trial.house_rules), set()
    while not (referee.match and referee.match.turns):
        frame = camera.read()
        referee.hear(reader.see(frame, referee.match).reading, frame.t)
        sizes.add(referee.match and referee.match.position.board.tiles.bit_count())
    assert "glare" in trial.troubles and sizes - {None} == {60}


def hand_held_stream(pixels, t):
    """Its frames are watched at a reduced size."""
    return Jpeg(cv2.imencode(".jpg", hand_held(pixels, t))[1].tobytes())


@pytest.mark.parametrize("lens", [swaying, hunting, hand_held, hand_held_stream])
def test_an_unsteady_camera_is_followed(lens):
    sitting = Sitting(seed=2)
    sitting.play(7)
    sitting.lens = lambda pixels: lens(pixels, sitting.stage.t)
    while len(sitting.done("move")) < 4 or sitting.stage.hands:
        sitting.look(snapshot=False)
    for _ in range(3):
        sitting.look(snapshot=False)
    sitting.assert_in_step()


@pytest.mark.parametrize(
    ("seed", "trouble"), [(3018, "low-lamp"), (4030, "low-lamp"), (4036, "low-lamp"), (4035, "steep-view white-table")]
)
def test_a_penguins_shadow_or_head_on_the_next_tile_is_no_penguin(seed, trouble):
    sitting = Sitting(seed, ("tilt", *trouble.split()))
    for placed in range(1, 9):
        sitting.play(1)
        assert sum(bool(label.colour) for label in sitting.observation.labels) == placed
    sitting.assert_in_step()


def test_penguins_go_with_a_view_that_creeps_too_slowly_for_the_watch():
    sitting = Sitting(seed=2)
    sitting.play(9)
    tracker = sitting.reader._tracker
    places, pitch = tracker._track.at, tracker._track.pitch
    for _ in range(6):
        tracker._track.homography = scaling(1, (0, 0.07 * pitch)) @ tracker._track.homography
        sitting.reader._cells = Cells(tracker)
        sitting.look()
    assert np.hypot(*(tracker._track.at - places).T).max() < 0.15 * pitch
