"""Notices that another game lies on the table than the one that is being refereed. It runs on the vision thread.

A search is dear. So there is none while the table's own game is in view, and else only when something new has come to
rest. To pay for that, the game's own reader is given few frames of an empty table.
"""

import math
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import cv2
import numpy as np

from companion.referee.plain import BadInput, Illegal, Json
from companion.table.finding import PLENTY, tiles_by_game, tiles_in
from companion.table.port import Snapshot, TablePort
from companion.vision.arrays import Array
from companion.vision.observation import Observation
from hardware.camera import Frame

PANEL = "other-game"
# Seconds.
_BETWEEN_GLANCES = 0.5
_SHORTEST_WAIT, _LONGEST_WAIT = 1.0, 4.0  # between searches; it doubles with each
_HIDDEN = 6.0  # a board that stays "covered" for longer may have been replaced by another game

_PATIENCE = 4  # the wait is this many times longer while anything moves
_GLANCES = 3  # a change counts once it is the same in this many thumbnails
_GLANCE_PIXELS = (64, 48)  # the smallest readable tile still fills a pixel
_CHANGED = 14  # grey levels: above a camera's noise in so small a picture
_NOTHING: Observation[Any] = Observation("searching")


class Lookout:
    """Between games it goes over to the game that it sees, if it `follows`. Otherwise it offers to, in a panel."""

    def __init__(self, table: TablePort, follows: bool = True, then: Callable[[], object] = lambda: None) -> None:
        """`then` is called on the table's thread when it has gone over."""
        self._table, self._follows, self._then = table, follows, then
        self._current, self._observation = table.current, _NOTHING
        self._offer: Json | None = None
        self._open_at = 0.0
        self._overruled = False
        """People have chosen the table's game while another's board was in view, and that has yet to be cleared."""
        self.start_afresh()

    def start_afresh(self) -> None:
        self._glances: deque[Array] = deque(maxlen=_GLANCES)
        self._searched: Array | None = None
        self._glanced_at = self._searched_at = -math.inf
        self._wait = _SHORTEST_WAIT

    def attend(self, current: Snapshot) -> None:
        """Is told the table's game before each frame is read."""
        if current.epoch != self._current.epoch:
            self._overruled = current.game is not self._current.game and bool(self._observation.labels)
            self._post(None)
            self.start_afresh()
        self._current = current

    def passes_over(self, frame: Frame) -> bool:
        """Whether the frame need not be read."""
        empty = self._observation.state == "searching" and not _is_under_way(self._current)
        return empty and not self._is_glance_due(frame)

    def goes_over(self, frame: Frame, observation: Observation[Any]) -> bool:
        """Takes what the game's reader made of the frame. Says whether the table has another game now."""
        self._observation = observation
        if observation.state != "busy":
            self._open_at = frame.t
        enough = 1 if _is_under_way(self._current) else PLENTY
        if tiles_in(observation.labels) >= enough and frame.t - self._open_at < _HIDDEN:
            self._overruled = False
            self._post(None)
            self.start_afresh()
            return False
        return (frame.snapshot or self._is_search_due(frame)) and self._search(frame)

    def _is_glance_due(self, frame: Frame) -> bool:
        return frame.snapshot or not 0 <= frame.t - self._glanced_at < _BETWEEN_GLANCES

    def _is_search_due(self, frame: Frame) -> bool:
        if not self._is_glance_due(frame):
            return False
        self._glanced_at = frame.t
        self._glances.append(glance := _glance(frame))
        if len(self._glances) < _GLANCES:
            return False
        if self._searched is None:
            self._searched = glance
            return True
        stirred = np.ptp(self._glances, axis=0) > _CHANGED
        new = (cv2.absdiff(glance, self._searched) > _CHANGED) & ~stirred
        if not new.any() or abs(frame.t - self._searched_at) < self._wait * (_PATIENCE if stirred.any() else 1):
            return False
        self._searched = np.where(stirred, self._searched, glance)
        return True

    def _search(self, frame: Frame) -> bool:
        current = self._current
        self._searched_at, self._wait = frame.t, min(2 * self._wait, _LONGEST_WAIT)
        seen = tiles_by_game((game for game in self._table.games.values() if game is not current.game), frame)
        name, tiles = seen.most_common(1)[0] if seen else ("", 0)
        if tiles < self._tiles_to_beat():
            self._overruled = False
            self._post(None)
        elif self._overruled or not self._follows or _is_under_way(current):
            self._post({"game": name, "title": self._table.games[name].title})
        elif self._table.submit(lambda: self._go_over(name, current.epoch)).result():
            self._observation = _NOTHING
            return True
        return False

    def _tiles_to_beat(self) -> int:
        """A few tiles may be a misreading, so they do not oust a game that has begun and can still be seen."""
        own, match = tiles_in(self._observation.labels), self._current.match
        return PLENTY if own and match and match.turns and not match.over else min(own + 1, PLENTY)

    def _go_over(self, game: str, epoch: int) -> bool:
        with suppress(BadInput, Illegal):
            if self._table.current.epoch == epoch and not _is_under_way(self._table.current):
                self._table.send({"command": "new", "game": game})
                self._then()
                return True
        return False

    def _post(self, offer: Json | None) -> None:
        if offer != self._offer:
            self._offer = offer
            self._table.post(PANEL, offer)


def _is_under_way(current: Snapshot) -> bool:
    """One turn is not enough: it may be a stray tile that was taken for the start tile."""
    return current.match is not None and len(current.match.turns) > 1 and not current.match.over


def _glance(frame: Frame) -> Array:
    width, height = _GLANCE_PIXELS
    sampled = cv2.resize(frame.glance, (4 * width, 4 * height), interpolation=cv2.INTER_NEAREST)
    grey = cv2.cvtColor(sampled, cv2.COLOR_BGR2GRAY)
    return np.asarray(cv2.resize(grey, _GLANCE_PIXELS, interpolation=cv2.INTER_AREA))
