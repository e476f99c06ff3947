"""From frames to readings: waits for a clear view of the board, and reads what has changed in it."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Literal

import numpy as np

from companion.games.carcassonne.board import Board
from companion.games.carcassonne.judging.draft import CONFIRMED
from companion.games.carcassonne.likely import kind_of, printed
from companion.games.carcassonne.photo import short
from companion.games.carcassonne.position import Position
from companion.games.carcassonne.reading import Reading
from companion.games.carcassonne.recognition.grid import expected, rim
from companion.games.carcassonne.recognition.networks import View, sizes
from companion.games.carcassonne.recognition.taught import Lesson, Taught
from companion.games.carcassonne.recognition.tracking import Tracker
from companion.games.carcassonne.sides import Cell, cell_name
from companion.referee.match import Match
from companion.referee.plain import BadInput
from companion.vision.advice import advise, too_dark
from companion.vision.sight import Label, Sight
from companion.vision.watch import Region, Watch
from hardware.camera import Frame

SEARCH_EVERY = 1.0
"""Seconds between searches for a board: each one costs as much as several turns."""
SECOND_OPINION_AFTER = 0.25
"""Seconds of stillness after which a supposed arm is checked against the tiles."""

State = Literal["searching", "busy", "clear"]


class Reader:
    def __init__(self, data: Path | None) -> None:
        self._taught = Taught(data)
        self._tracker = Tracker(self._taught)
        self._watch = Watch()
        self._sight: Sight[Reading] = Sight("searching")
        self._read_at = self._stirred_at = -SEARCH_EVERY
        self._on_game = False
        self._learnt: set[Cell] = set()
        self._stale = True
        """A reading is due even if nothing has changed."""

    def see(self, frame: Frame, match: Match[Position] | None) -> Sight[Reading]:
        watch, tracker = self._watch, self._tracker
        watch.see(frame)
        if self._taught.refresh():
            tracker.rename_all()
            self._stale = True
        # Until a game is under way, what was found may be the wrong thing, and the board may turn up anywhere.
        seeking = not (self._on_game and match and match.position.board)
        state: State = "clear" if tracker.looks else "searching"
        if not watch.still:
            self._stirred_at = frame.t
            return self._without_reading("busy" if tracker.looks else state)
        if not (frame.snapshot or self._stale or watch.changed(anywhere=seeking)):
            return self._without_reading(state)
        if too_dark(frame.pixels):
            self._sight = replace(self._sight, advice=advise(frame.pixels))
            return self._without_reading("searching")
        if seeking and not frame.snapshot and 0 <= frame.t - self._read_at < SEARCH_EVERY:
            return self._without_reading(state)
        cover = watch.cover()
        if watch.bump is not None:
            tracker.shift(watch.bump)
            self._mind_board()
        if tracker.looks and not frame.snapshot and watch.covers_board(cover) and not self._sees_through(frame, cover):
            return self._without_reading("busy")
        return self._read(frame, match)

    def _sees_through(self, frame: Frame, cover: Region) -> bool:
        """Shadows and coloured lights can pass for an arm, but they do not hide the tiles under them."""
        if frame.t - self._stirred_at < SECOND_OPINION_AFTER:
            return False
        self._stirred_at = frame.t
        grid = self._tracker.grid
        quads = np.array(list(grid.values()))
        reached = cover.reaches(quads.mean(axis=1), 0.5 * float(np.median(sizes(quads))))
        under = [cell for cell, is_reached in zip(grid, reached, strict=True) if is_reached]
        if not under:
            return True
        if self._tracker.hidden(View(frame.pixels), under) > len(under) // 8:
            return False
        self._watch.accept()
        return True

    def _read(self, frame: Frame, match: Match[Position] | None) -> Sight[Reading]:
        board = match.position.board if match else Board()
        reading = replace(self._tracker.read(View(frame.pixels), board), snapshot=frame.snapshot)
        self._watch.note()
        self._on_game = bool(reading.tiles) and (not board or reading.shows(board))
        self._stale, self._read_at = False, frame.t
        self._mind_board()
        if not reading.tiles:
            self._sight = Sight("searching", advice=advise(frame.pixels))
            return replace(self._sight, reading=reading)
        if match and reading.shows(board):
            self._learn_confirmed(match)
        grid = self._tracker.grid
        quads = np.array(list(grid.values()))
        others = sorted({*rim(grid), *board} - set(grid))
        centres = dict(zip([*grid, *others], np.concatenate([quads, expected(grid, others)]).mean(axis=1), strict=True))
        advice = advise(frame.pixels, quads.mean(axis=1), float(sizes(quads).mean()))
        self._sight = Sight(
            "clear",
            cells={cell_name(cell): (float(x), float(y)) for cell, (x, y) in centres.items()},
            labels=_labels(reading),
            advice=(*advice, *filter(None, [self._taught.trouble])),
        )
        return replace(self._sight, reading=reading)

    def _without_reading(self, state: State) -> Sight[Reading]:
        if state != self._sight.state:
            self._sight = replace(self._sight, state=state)
        return self._sight

    def _mind_board(self) -> None:
        """The next tile will lie beside the board, so those cells are watched too."""
        if grid := self._tracker.grid:
            quads = expected(grid, [*grid, *rim(grid)])
            self._watch.mind(quads.mean(axis=1), float(np.median(sizes(quads))))
        else:
            self._watch.mind(None, 0)

    def _learn_confirmed(self, match: Match[Position]) -> None:
        """Keeps a picture of each unusual tile that the players vouched for, once no meeple hides any of it."""
        entries = [turn.entry for turn in match.turns if isinstance(turn.entry, dict) and CONFIRMED in turn.entry]
        confirmed = {(entry["at"][0], entry["at"][1]) for entry in entries}
        self._learnt &= confirmed
        for cell in confirmed - self._learnt:
            look, tile = self._tracker.looks.get(cell), match.position.board.at(cell)
            if look and tile and not look.figures:
                self._learnt.add(cell)
                if (tile.river or kind_of(tile) not in printed()) and not self._tracker.is_taught(cell):
                    with suppress(BadInput):  # The game goes on, and the tile will be asked about again.
                        self._taught.learn([Lesson(tile, look.picture)])


def _labels(reading: Reading) -> tuple[Label, ...]:
    tiles = (Label(seen.at, short(seen.likeliest.text), seen.corners) for seen in reading.tiles.values())
    meeples = (Label(seen.at, seen.colour, colour=seen.colour) for seen in reading.meeples if seen.sure)
    return (*tiles, *meeples)
