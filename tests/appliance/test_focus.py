"""When the camera is told to focus."""

from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from companion.appliance.focus import FocusPanel
from companion.games.fish.game import Fish
from companion.referee.plain import BadInput
from companion.table.status import CameraStatus
from companion.table.table import Table
from companion.vision.advice import TOO_BLURRED
from hardware.camera import Frame

BARE = np.full((240, 320, 3), 120, np.uint8)
BOARD = BARE.copy()
BOARD[60:180, 80:240] = 220
NOISE = np.random.default_rng(0).integers(0, 12, (23, *BARE.shape[:2], 1), np.uint8).repeat(3, axis=3)


class Scene:
    """A table whose status is told, and a camera that notes when it focused."""

    can_focus = True

    def __init__(self):
        self._table = Table({"fish": Fish()}, "fish")
        self.offer, self.post, self.send = self._table.offer, self._table.post, self._table.send
        self.status, self.t, self.times = self._table.status, 0.0, []
        self._panel, self._noise = FocusPanel(self, self), cycle(NOISE)

    def focus(self):
        self.times.append(self.t)

    def run(self, seconds, picture, state, advice=(), hand=False, **fields):
        """Gives how often it focused meanwhile."""
        self.status = replace(self._table.status, camera=CameraStatus(state, advice=advice), **fields)
        before = len(self.times)
        for _ in range(2 * seconds):
            self.t += 0.5
            pixels = picture + next(self._noise)
            if hand:
                left = round(40 * self.t) % 280
                pixels[:150, left : left + 40] = 30
            self._panel.see(Frame(pixels, self.t))
        return len(self.times) - before


@pytest.fixture
def scene():
    scene = Scene()
    assert scene.run(600, BARE, "searching") == 0, "a bare table is left alone"
    return scene


def test_it_focuses_once_the_board_lies_still_and_once_it_is_found_and_then_holds_through_a_game(scene):
    assert scene.run(30, BOARD, "searching", hand=True) == 0
    assert scene.run(5, BOARD, "searching") == 1
    assert scene.run(60, BOARD, "clear", board={"a": "board"}) == 1
    for _ in range(20):
        assert scene.run(3, BOARD, "busy", hand=True, board={"a": "board"}, turns=("a turn",)) == 0
        assert scene.run(10, BOARD, "clear", board={"a": "board"}, turns=("a turn",)) == 0


def test_a_lamp_is_no_new_scene(scene):
    assert scene.run(60, BARE + 60, "searching") == 0


def test_a_soft_picture_is_focused_ever_more_seldom_and_not_under_a_hand(scene):
    soft = {"advice": (TOO_BLURRED,), "turns": ("a turn",)}
    assert scene.run(60, BOARD, "busy", **soft) == 0
    assert scene.run(2, BOARD, "clear", **soft) == 1
    scene.run(1000, BOARD, "clear", **soft)
    assert np.diff(scene.times).tolist() == [30, 60, 120, 240, 300]


def test_a_phone_may_ask_for_it_if_the_camera_can(scene):
    assert "focus" in scene._table.status.panels
    scene.send({"command": "focus"})
    assert scene.run(1, BARE, "searching") == 1
    scene.can_focus = False
    assert scene.run(60, BOARD, "searching") == 0
    assert "focus" not in scene._table.status.panels
    with pytest.raises(BadInput):
        scene.send({"command": "focus"})
