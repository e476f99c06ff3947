"""Reads the real photos and the real game, and grades them with the grader that comes with them."""

import json
import re
import runpy
import time
from dataclasses import dataclass
from functools import cache

import cv2

from companion.files.pictures import read_picture
from companion.games.carcassonne.game import Carcassonne
from companion.referee.open_points import listed_points
from companion.referee.referee import Referee
from hardware.camera import Frame

BOARDS = ("c1-oblique", "c1-wood", "c2-discs", "c1-river", "c2-bad-join", "c3-glossy")
SNAPSHOTS = ("c1-cathedrals", "c1-inns", "c1-low", "c1-traders", "c1-tray", "c1-tungsten", "c2-close", "c2-glare")
HALF_HIDDEN = 42
"""The real game's picture whose tile comes with a meeple on its shield, and is never seen without."""


@dataclass(frozen=True)
class Copy:
    """A picture as it may have been saved again."""

    quality: int | None = None
    scale: float = 1
    flip_x: bool = False
    flip_y: bool = False

    def picture(self, pixels):
        pixels = pixels[:: -1 if self.flip_y else 1, :: -1 if self.flip_x else 1]
        pixels = cv2.resize(pixels, None, fx=self.scale, fy=self.scale, interpolation=cv2.INTER_AREA)
        if self.quality:
            return cv2.imdecode(cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, self.quality])[1], 1)
        return pixels

    def truth(self, truth, width, height):
        """`width` and `height` are the copy's."""
        sides = str.maketrans("EW" * self.flip_x + "NS" * self.flip_y, "WE" * self.flip_x + "SN" * self.flip_y)

        def moved(thing):
            x, y = (self.scale * value for value in thing["at"])
            at = [width - x if self.flip_x else x, height - y if self.flip_y else y]
            return thing | {"at": at} | ({"tile": thing["tile"].translate(sides)} if thing.get("tile") else {})

        things = {kind: list(map(moved, truth[kind])) for kind in ("tiles", "meeples")}
        return truth | things | {"pitch": truth["pitch"] * self.scale}


AS_IT_IS = Copy()


@cache
def grader(shared):
    return runpy.run_path(str(shared / "grade.py"))


def photo_path(shared, name):
    return shared / "carcassonne" / ("snapshots" if name in SNAPSHOTS else "boards") / f"{name}.jpg"


def read_board(shared, name):
    """The grader's counts for one labelled photo, and the CPU seconds that it took."""
    path = photo_path(shared, name)
    truth, picture = json.loads(path.with_suffix(".json").read_text()), read_picture(path)
    began = time.process_time()
    found = Carcassonne().read(picture).found
    seconds = time.process_time() - began
    _, figures = grader(shared)["photo"](truth, [found])
    names = ("tiles right", "tiles", "meeples right", "meeples", "invented", "silent errors", "doubtful", "warnings")
    return dict(zip(names, map(int, re.findall(r"\d+", figures)), strict=True)) | {"seconds": seconds}


def grade_game(shared, truth, said, is_open):
    """The half-hidden shield may be missed only if its tile `is_open`."""
    tiles = [each | {"tile": each["tile"].rstrip("+")} if each["t"] == HALF_HIDDEN else each for each in truth["tiles"]]
    passed, figures = grader(shared)["stills"](truth, said)
    return passed or (is_open and grader(shared)["stills"](truth | {"tiles": tiles}, said)[0]), figures


def replay_game(shared, copy=AS_IT_IS):
    """The grader's word on the balcony game, its final scores, and the CPU seconds that each picture took."""
    game, folder = Carcassonne(), shared / "carcassonne" / "game"
    reader, referee = game.reader(), Referee(game.rules, game.judge(), {})
    said, seconds, unclear = [], [], []
    for index, path in enumerate(sorted(folder.glob("*.jpg"))):
        frame, began = Frame(copy.picture(read_picture(path)), index, snapshot=True), time.process_time()
        calls = referee.hear(reader.see(frame, referee.match).reading, index) + referee.guess()
        seconds.append(time.process_time() - began)
        said += [{"event": call.event, "t": index, **call.details} for call in calls]
        unclear.append({each.cells[0] for each in listed_points(referee.match) if each.kind == "unclear-tile"})
    truth = copy.truth(json.loads(folder.with_suffix(".json").read_text()), *frame.pixels.shape[1::-1])
    cell = next(each["cell"] for each in said if each["t"] >= HALF_HIDDEN and each["event"] == "move")
    passed, figures = grade_game(shared, truth, said, all(cell in cells for cells in unclear[HALF_HIDDEN:]))
    return passed, figures, game.rules.finish(referee.match.position).scores, seconds
