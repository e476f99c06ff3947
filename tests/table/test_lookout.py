"""The table finds out which game is on it."""

from collections import Counter

import cv2
import numpy as np
import pytest

from companion.games.carcassonne.game import Carcassonne
from companion.games.fish.game import Fish
from companion.table.lookout import PANEL, Lookout
from companion.table.table import Table
from companion.table.vision_loop import NoCamera, VisionLoop
from companion.vision.reader import CameraReader
from hardware.camera import Frame

SIZE = (1280, 720)
FISH, START_TILE, BARE = "fish/photos/ffg-opening.jpg", "carcassonne/game/00.jpg", "clutter/03.jpg"


class Room(NoCamera):
    """A table that works in line, under a camera that is shown one picture after another."""

    trouble = None

    def __init__(self, shared, game="fish", follows=True):
        self.shared, self.t = shared, 0.0
        self.table = Table({"fish": Fish(), "carcassonne": Carcassonne()}, game)
        self.vision = VisionLoop(self.table, self, lookout=Lookout(self.table, follows))

    def read(self, timeout):
        self.t += 0.1
        return Frame(self.picture, self.t)

    def load(self, name):
        """In a frame of one size, as from one camera."""
        picture = cv2.imread(str(self.shared / name))
        scale = min(SIZE[0] / picture.shape[1], SIZE[1] / picture.shape[0])
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return cv2.copyMakeBorder(
            picture, 0, SIZE[1] - picture.shape[0], 0, SIZE[0] - picture.shape[1], cv2.BORDER_CONSTANT, value=(90,) * 3
        )

    def show(self, picture, seconds=4):
        self.picture = self.load(picture) if isinstance(picture, str) else picture
        for _ in range(round(10 * seconds)):
            self.vision.step()
        return self.table.status

    def play_carcassonne(self):
        for number in range(4):
            status = self.show(f"carcassonne/game/{number:02d}.jpg")
        assert (status.game, status.phase, len(status.turns)) == ("carcassonne", "playing", 4)


def test_between_games_it_goes_over_to_the_game_that_is_laid_out(shared):
    room = Room(shared)
    assert room.show(BARE).game == "fish"
    status = room.show(START_TILE, 8)
    assert (status.game, len(status.board["tiles"])) == ("carcassonne", 1)
    status = room.show(FISH, 12)
    assert status.game == "fish"
    assert "The board is ready" in status.verdict.text


def test_in_mid_game_it_only_offers_and_the_offer_goes_with_the_board(shared):
    room = Room(shared)
    room.play_carcassonne()
    status = room.show(FISH, 12)
    assert (status.game, len(status.turns), status.panels[PANEL]["game"]) == ("carcassonne", 4, "fish")
    assert PANEL not in room.show("carcassonne/game/03.jpg", 10).panels


def test_a_game_that_was_named_or_chosen_is_not_overruled(shared):
    status = Room(shared, follows=False).show(START_TILE)
    assert (status.game, status.panels[PANEL]["game"]) == ("fish", "carcassonne")

    room = Room(shared)
    room.show(FISH)
    room.table.send({"command": "new", "game": "carcassonne"})
    status = room.show(FISH)
    assert (status.game, status.panels[PANEL]["game"]) == ("carcassonne", "fish")
    assert PANEL not in room.show(BARE, 8).panels
    assert room.show(FISH, 12).game == "fish"


@pytest.fixture
def searches(monkeypatch):
    """Counts each search of a whole picture, by any game's reader."""
    counted, make = Counter(), CameraReader.__init__

    def spied(reader, tracker):
        search = tracker.search
        tracker.search = lambda *given: counted.update(["all"]) or search(*given)
        make(reader, tracker)

    monkeypatch.setattr(CameraReader, "__init__", spied)
    return counted


@pytest.mark.parametrize("picture", [BARE, FISH])
def test_a_still_table_is_not_searched_again(shared, searches, picture):
    room = Room(shared)
    room.show(picture)
    searches.clear()
    room.show(picture, 30)
    assert not searches


@pytest.mark.long
def test_a_restless_view_with_no_board_is_seldom_searched_and_few_of_its_frames_are_read(shared, searches, monkeypatch):
    room = Room(shared)
    room.show(bare := room.load(BARE))
    searches.clear()
    read, see = [], CameraReader.see
    monkeypatch.setattr(CameraReader, "see", lambda *given: read.append(None) or see(*given))
    for tenth in range(300):
        head = (round(640 + 300 * np.sin(tenth / 9)), 400)
        room.show(cv2.circle(bare.copy(), head, 110, (120, 150, 200), -1), 0.1)
    assert 0 < searches.total() <= 3
    assert 0 < len(read) <= 300 / 4
