"""Tables for testing the page and its routes, whose rulings come from the test and not from pictures."""

import random

import numpy as np

from companion.games.fish.game import Fish
from companion.referee.verdict import Ruling
from companion.vision.observation import Observation
from hardware.camera import Frame

BOARD = [" 1 2 3", "2 1 1 3", " 3 1 2", "1 2 1 1"]
PLACINGS = ["A1", "A3", "B1", "B4", "C1", "C3", "D1", "D4"]


class ToldFish(Fish):
    """The fish game with a judge for which a reading is the ruling itself, until the game changes."""

    def judge(self):
        return _ToldJudge()


class _ToldJudge:
    def __init__(self):
        self._first_put = (None, None)

    def rule(self, match, reading, waited):
        if self._first_put[0] is not reading:
            self._first_put = (reading, match)
        return reading if self._first_put[1] is match else Ruling()


def show(table, *events, verdict=None, state="clear", picture=None, **observation):
    """Has the table hear a frame in which its judge finds these events and this verdict."""
    pixels = np.full((90, 160, 3), 120, np.uint8) if picture is None else picture
    frame = Frame(pixels, table.seen[0].t + 0.1 if table.seen else 0.0)
    table.hear(frame, Observation(state, Ruling(events, verdict=verdict), **observation)).result()


def deal(table, players=("red", "blue"), entries=(), **header):
    """Starts a game by taps."""
    table.send({"command": "new", "players": list(players), "header": header})
    for entry in entries:
        table.send({"command": "play", "entry": entry})


def play_on(table, turns=1000, seed=1):
    """Plays random turns of the fish game, to its end unless told otherwise."""
    dice = random.Random(seed)
    for _ in range(turns):
        if table.status.phase == "over":
            return
        table.send({"command": "play", "entry": dice.choice(table.status.board["moves"])})
