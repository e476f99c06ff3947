"""A fish board on the virtual table with 144 LEDs round it or under it."""

from collections import deque

import cv2
import numpy as np

from calibration.template import Grid
from companion.games.fish.game import Fish
from companion.games.fish.scene import Scene
from companion.games.fish.scene.props import PITCH
from companion.simulation.camera import VirtualCamera
from companion.simulation.light import Strip
from companion.simulation.room import frame_of_leds
from hardware.camera import Frame

COUNT = 144


def leds_of(shape, scene):
    if shape == "frame":
        return frame_of_leds((scene.reach[0] + 0.35, scene.reach[1] + 0.35), COUNT)
    grid = Grid(PITCH)
    return (grid.leds - (grid.tiles.min(axis=0) + grid.tiles.max(axis=0)) / 2)[:COUNT]


class LedTable:
    """Nobody plays until `scene.audience.playing` is set. `faults` are those of the virtual strip."""

    def __init__(self, shape, troubles=(), seed=1, players=2, **faults):
        self.scene = Scene(Fish().deal({"rules": "printed"}, seed), players, seed, frozenset(troubles))
        self.scene.audience.playing = False
        self.optics, self.at = self.scene.stage.optics, leds_of(shape, self.scene)
        self.colours = lambda: np.zeros((COUNT, 3), np.uint8)
        self.optics.strip = Strip(self.at, lambda: self.colours(), **faults)
        self.camera = VirtualCamera(self.scene, speed=None)

    def pixels(self, points):
        return self.optics.lens.project(np.column_stack([points, np.zeros(len(points))]))

    def misses(self, places):
        """How far each LED's place is from the truth, in tile widths on the table."""
        return np.linalg.norm(self.optics.lens.unproject(places) - self.at, axis=1)

    def survey(self, survey, lag_frames=0, spoil=lambda pixels: pixels):
        """Runs a survey at two frames a second, which saves painting frames that it would only wait through."""
        step, queued = next(survey), deque()
        self.colours = lambda: np.repeat(step.whites[:, None], 3, axis=1)
        try:
            while True:
                for _ in range(4):
                    self.camera.skip()
                frame = self.camera.read()
                queued.append(spoil(frame.pixels))
                step = survey.send(Frame(queued.popleft() if len(queued) > lag_frames else queued[0], frame.t))
        except StopIteration as finished:
            return finished.value


def cheap_camera(pixels):
    """Out of focus, and hard compressed."""
    jpeg = cv2.imencode(".jpg", cv2.GaussianBlur(pixels, (0, 0), 2), [cv2.IMWRITE_JPEG_QUALITY, 60])[1]
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
