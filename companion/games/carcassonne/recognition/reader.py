"""Carcassonne's part of the reader: follows a board that grows, and classifies its cells one by one."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Set
from contextlib import suppress
from dataclasses import replace
from itertools import chain, compress
from pathlib import Path

from companion.games.carcassonne.judging.likely import kind_of, printed
from companion.games.carcassonne.judging.reading import CONFIRMED, Reading
from companion.games.carcassonne.recognition.alignment import in_line
from companion.games.carcassonne.recognition.classifier import (
    classify_empty_cells,
    classify_found,
    classify_tiles,
    out_of_focus,
)
from companion.games.carcassonne.recognition.detections import Detection, detect_tiles
from companion.games.carcassonne.recognition.focus import Focus
from companion.games.carcassonne.recognition.grid import Grid, expected
from companion.games.carcassonne.recognition.naming import name, warm_up
from companion.games.carcassonne.recognition.photo import short
from companion.games.carcassonne.recognition.search import find_board
from companion.games.carcassonne.recognition.taught import Lesson, Taught
from companion.games.carcassonne.recognition.tracked import TrackedTiles
from companion.games.carcassonne.rules.board import Board
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.sides import Cell, around, cell_name
from companion.referee.match import Match
from companion.referee.plain import BadInput
from companion.vision.advice import too_dark
from companion.vision.arrays import Array, Floats
from companion.vision.hands import PATIENCE
from companion.vision.observation import Label
from companion.vision.quads import Pyramid
from companion.vision.reader import CameraReader
from companion.vision.thumbnails import Thumbnail
from companion.vision.tracker import SEARCH_SECONDS, Keyframe, Occlusion

_SEARCH_SECONDS_WHILE_HIDDEN = 3.0  # an arm hides a small board far more often than a bump does


class Reader(CameraReader[Position, Cell, Reading]):
    def __init__(self, data: Path | None) -> None:
        super().__init__(Tracker(Taught(data)))


class Tracker:
    around, name = staticmethod(around), staticmethod(cell_name)

    def __init__(self, taught: Taught) -> None:
        self.lost = False
        self._taught, self._tracked = taught, TrackedTiles(taught)
        self._match: Match[Position] | None = None
        self._board = Board()
        """The game's, if that is what the table shows."""
        self._quads: Grid | None = None
        self._classified: dict[Cell, Detection | None] = {}
        self._unread: Set[Cell] = set()
        self._glimpsed: dict[Cell, float] = {}
        """When each of the cells first showed something like a tile, which has yet to be read."""
        self._thumbnails: Mapping[Cell, Thumbnail] = {}
        self._table: dict[Cell, Floats] = {}
        """The thumbnail of what lies under each tile."""
        self._focus = Focus()
        self._empty_table: Pyramid | None = None
        self._learnt: set[Cell] = set()
        warm_up()

    @property
    def tiles(self) -> Collection[Cell]:
        return self._tracked.detections

    @property
    def advice(self) -> tuple[str, ...]:
        return (self._taught.trouble,) if self._taught.trouble else ()

    def attend(self, match: Match[Position] | None) -> bool:
        if match is not self._match:
            self._match = match
            self._compare_with_match()
        if taught := self._taught.refresh():
            self._tracked.rename_all()
        return taught

    def quads(self) -> Grid:
        """The tiles, the cells that touch one even at a corner, and any of the game's that were lost."""
        if self._quads is None:
            grid = self._tracked.grid
            empty = sorted({*self._board, *chain(*map(around, grid))}.difference(grid)) if grid else []
            self._quads = grid | dict(zip(empty, expected(grid, empty) if empty else (), strict=True))
        return self._quads

    def move(self, homography: Array) -> None:
        self._tracked.move(homography)
        self._focus.move(homography)
        self._quads = None

    def classify(self, keyframe: Keyframe, cells: Mapping[Cell, Thumbnail], covered: Set[Cell]) -> Occlusion[Cell]:
        tracked, self._thumbnails = self._tracked.detections, cells
        seen = classify_tiles(
            keyframe.pyramid, tracked, {cell: each for cell, each in cells.items() if cell in tracked}
        )
        empty = {cell: each for cell, each in cells.items() if cell not in tracked}
        new, self._unread = classify_empty_cells(
            keyframe.pyramid, tracked, self.quads(), empty, self._board, self._glimpsed
        )
        seen = self._classified = seen | new
        fresh = {cell: each for cell, each in seen.items() if each and each is not tracked.get(cell)}
        gone = {cell for cell in cells if cell in tracked and not seen[cell]}
        if blurred := bool(fresh or gone) and self._focus.is_blurred(keyframe, self._tracked.grid):
            seen |= {cell: out_of_focus(each, tracked.get(cell), cells[cell]) for cell, each in fresh.items()}
        obscured = {cell for cell, each in cells.items() if each.is_replaced and not seen.get(cell)}
        alone = len(gone & obscured) == 1  # A sleeve is as smooth as a table, but hides more than one tile.
        bare = {cell for cell in gone & obscured if self._shows_table(cell, in_any_light=alone)}
        # An arm that only grazes a tile leaves most of its pattern, but spoils the namer's view of it.
        grazed = {cell for cell in gone & covered - obscured if not self._shows_table(cell, in_any_light=True)}
        unclear = gone if gone and too_dark(keyframe.pyramid.picture) else gone - bare if blurred else set()
        plain = {cell for cell, detection in seen.items() if detection and self._adds_plainly(cell, detection)}
        return Occlusion(obscured, bare, grazed | unclear, plain)

    def keep(self, keyframe: Keyframe, hidden: Set[Cell]) -> Set[Cell]:
        seen = {cell: each for cell, each in self._classified.items() if cell not in hidden}
        tracked = self._tracked.detections
        strange = sum(not each or each.is_another(tracked[cell]) for cell, each in seen.items() if cell in tracked)
        self.lost = strange > len(tracked) / 2
        if self.lost:
            return set()
        for cell in (cell for cell, each in seen.items() if each and cell not in tracked):
            if (before := self._thumbnails[cell].before) is not None:
                self._table[cell] = before
        for cell, detection in seen.items():
            if cell in self._unread:
                self._glimpsed.setdefault(cell, keyframe.frame.t)
            elif detection or self._thumbnails[cell].is_replaced:
                self._glimpsed.pop(cell, None)
        self._tracked.take(seen)
        self._compare_with_match()
        return seen.keys()

    def disputed(self) -> set[Cell]:
        reading, board = self._tracked.reading(), self._board
        if self._match is None or not board:
            return set()
        misread = {c for c, seen in reading.tiles.items() if c in board and seen.likeliest.plain != board[c].plain}
        played = Counter((meeple.at, meeple.player) for meeple in self._match.position.meeples)
        seen = Counter((meeple.nearest(reading.tiles), meeple.colour) for meeple in reading.meeples)
        return misread | (reading.tiles.keys() ^ board.keys()) | {cell for cell, _ in (played - seen) + (seen - played)}

    def doubtful(self) -> set[Cell]:
        return self._tracked.close_calls() | self._glimpsed.keys()

    def seconds_between_searches(self, hidden: Set[Cell]) -> float:
        if hidden and self.tiles:
            # A board that has moved too far to be followed looks like one that is all hidden.
            return _SEARCH_SECONDS_WHILE_HIDDEN if all(cell in hidden for cell in self.tiles) else math.inf
        # Until a game is under way, what was found may be the wrong thing, and the board may turn up anywhere.
        return math.inf if self._board and not self.lost else SEARCH_SECONDS

    def search(self, keyframe: Keyframe, hidden: Set[Cell]) -> bool:
        pyramid, found = keyframe.pyramid, TrackedTiles(self._taught)
        if grid := find_board(pyramid, self._empty_table):
            glimpses = detect_tiles(pyramid, grid, turns=1)
            tiles = {cell: name(cell, glimpse, self._taught).seen.likeliest for cell, glimpse in glimpses.items()}
            board = self._match.position.board if self._match else Board()
            found.take(classify_found(pyramid, in_line(grid, tiles, board, self._tracked.grid)))
        elif self.tiles or self._empty_table is None:
            self._empty_table = pyramid
        if (hidden and len(found.detections) < len(self.tiles)) or not (found.detections or self.tiles):
            return False
        self._tracked, self._table, self._glimpsed, self.lost = found, {}, {}, False
        self._focus = Focus()
        self._compare_with_match()
        return True

    def report(self, keyframe: Keyframe, hidden: frozenset[Cell]) -> tuple[Reading, tuple[Label, ...]]:
        reading = self._tracked.reading()
        # A tile that cannot be read yet counts as hidden. As empty, it would later seem to have come with no hand.
        hidden |= {cell for cell, since in self._glimpsed.items() if keyframe.frame.t - since < PATIENCE}
        if missing := [cell for cell in self._board if cell not in reading.tiles]:
            hidden |= set(
                compress(missing, ~keyframe.pyramid.holds(expected(self._tracked.grid, missing), margin=0.45))
            )
        if self._match and self._board and not keyframe.covered:
            self._learn_confirmed(self._match, hidden)
        tiles = (Label(seen.at, short(seen.likeliest.text), seen.corners) for seen in reading.tiles.values())
        meeples = (Label(seen.at, seen.colour, colour=seen.colour) for seen in reading.meeples if seen.sure)
        return replace(reading, hidden=hidden, knows_the_huts=self._taught.knows_the_huts), (*tiles, *meeples)

    def _compare_with_match(self) -> None:
        board = self._match.position.board if self._match else Board()
        self._board, self._quads = board if self._tracked.reading().shows(board) else Board(), None

    def _shows_table(self, cell: Cell, in_any_light: bool) -> bool:
        return cell in self._table and self._thumbnails[cell].shows(self._table[cell], in_any_light)

    def _adds_plainly(self, cell: Cell, detection: Detection) -> bool:
        """A new tile or its meeple shows even beside a hand. Anything else there may be the work of a fingertip."""
        if not (detection.is_a_tile(0.999, sides=4) and all(each.meeple.plain_colour for each in detection.figures)):
            return False
        tracked = self._tracked.detections
        before = tracked.get(cell)
        return not before or (cell == next(reversed(tracked)) and len(detection.figures) > len(before.figures))

    def _learn_confirmed(self, match: Match[Position], hidden: Set[Cell]) -> None:
        """Keeps a picture of each unusual tile that the players vouched for, once no meeple hides any of it."""
        entries = [turn.entry for turn in match.turns if isinstance(turn.entry, dict) and CONFIRMED in turn.entry]
        confirmed = {(entry["at"][0], entry["at"][1]) for entry in entries}
        self._learnt &= confirmed
        for cell in confirmed - self._learnt - hidden:
            detection, tile = self._tracked.detections.get(cell), match.position.board.at(cell)
            if detection and tile and not detection.figures:
                self._learnt.add(cell)
                if (tile.river or kind_of(tile) not in printed()) and not self._tracked.reading().tiles[cell].taught:
                    with suppress(BadInput):  # The game goes on, and the tile will be asked about again.
                        self._taught.learn([Lesson(tile, detection.picture)])
