"""Keeps a tracker's cells up to date: classifies those that have changed, and leaves out those under a hand."""

from collections.abc import Mapping, Set
from itertools import compress
from typing import Any, Generic, TypeVar

import numpy as np

from companion.referee.reading import C
from companion.vision.arrays import Array, project
from companion.vision.hands import Hands
from companion.vision.quads import sizes
from companion.vision.schedule import Rechecks
from companion.vision.shift import find_shift
from companion.vision.thumbnails import Thumbnail, Thumbnails, sharpness
from companion.vision.tracker import BESIDE, BUMPED, UNDER, Keyframe, Tracker
from companion.vision.watch import Region
from hardware.camera import Picture

V = TypeVar("V")

_ASTRAY = 0.7  # of the tiles: with so many altered in a still picture, the lattice is somewhere else
_ZOOM = 3.5  # from one lens of a phone to the next


class Cells(Generic[C]):
    """For one lattice. A look calls `register`, and then `read` unless the picture is of no use."""

    def __init__(self, tracker: Tracker[Any, C, Any]) -> None:
        self.hidden: set[C] = set()
        """Under a hand or beside one."""
        self.changed: set[C] = set()
        """Those that had changed at the last look, and were read."""
        self.stirred: dict[C, float] = {}
        """When each cell was last read with another pattern than before, while most of the others were not."""
        self.shadowed = False
        """What the watch took for an arm at the last look hid nothing."""
        self.rechecks: Rechecks[C] = Rechecks()
        self._tracker, self._hands = tracker, Hands(tracker.around)
        self._thumbnails: Thumbnails[C] = Thumbnails()
        self._now: dict[C, Thumbnail] = {}
        self._picture: Picture | None = None
        self._fitted: tuple[Picture, Array] | None = None
        """The last picture that the lattice fitted, and the homography by which it has been moved since."""
        self._hasty: set[C] = set()
        """Classified amid movement, or in a soft frame."""

    @property
    def sharpness(self) -> float:
        return sharpness(self._tiles())

    def register(self, keyframe: Keyframe, drift: Array | None) -> bool:
        """Moves the lattice as far as the watch has followed the camera. Says whether there was a bump besides."""
        bumped = self._follow_bump(keyframe, drift)
        if keyframe.still and self._altered() > _ASTRAY:
            bumped |= self._follow_zoom(keyframe)
        if self._altered() <= BUMPED:
            self._fitted = keyframe.pyramid.picture, np.eye(3)
        return bumped

    def _altered(self) -> float:
        """The share of the tiles that are not as they were."""
        tiles = self._tiles()
        return sum(tile.is_altered for tile in tiles) / max(1, len(tiles))

    def _follow_zoom(self, keyframe: Keyframe) -> bool:
        """The looks in between may have been blurred, or of the hand that aimed the camera."""
        if self._fitted is None:
            return False
        picture, back, altered = self._fitted[0], np.linalg.inv(self._fitted[1]), self._altered()
        corners = project(back, np.concatenate([tile.quad for tile in self._tiles()]))
        if (shift := find_shift(picture, keyframe.pyramid.picture, corners, _ZOOM)) is None:
            return False
        self._move(keyframe, shift @ back)
        if not (fits := self._altered() < min(altered, _ASTRAY)):
            self._move(keyframe, np.linalg.inv(shift @ back))
        return fits

    def _follow_bump(self, keyframe: Keyframe, drift: Array | None) -> bool:
        before, self._picture = self._picture, keyframe.pyramid.picture
        self._move(keyframe, drift)
        tiles = self._tiles()
        if before is None or sum(tile.is_altered for tile in tiles) <= BUMPED * len(tiles):
            return False
        corners, back = (
            np.concatenate([tile.quad for tile in tiles]),
            np.eye(3) if drift is None else np.linalg.inv(drift),
        )
        shift = find_shift(before, self._picture, project(back, corners))
        if shift is None:  # A few tiles give too little to go by, but the table has most likely moved with them.
            shift = find_shift(before, self._picture)
        if shift is None or np.abs(project(shift @ back, corners) - corners).max() < 0.5:
            return False
        self._move(keyframe, shift @ back)
        # On a bare table the matched features may be a hand's, and then the tiles fit no better than before.
        if keyframe.covered and sum(tile.is_altered for tile in self._tiles()) >= sum(
            tile.is_altered for tile in tiles
        ):
            self._move(keyframe, np.linalg.inv(shift @ back))
            return False
        return True

    def read(self, keyframe: Keyframe, moving: Region, hasty: bool) -> bool:
        """Classifies the cells that have changed or are due again. False if the lattice turned out to be misplaced."""
        tracker, now, t = self._tracker, self._now, keyframe.frame.t
        # A verdict may be waiting for a better look at a doubtful cell, so none is passed up.
        tiles, due = set(tracker.tiles), self.rechecks.take(t) | (tracker.disputed() & tracker.doubtful())
        changed = {cell for cell, thumbnail in now.items() if thumbnail.has_changed(cell in tiles)}
        # An arm in a snapshot cannot be told from whatever else has changed since the last one.
        covered = set() if keyframe.frame.snapshot else self._reached(keyframe.cover, UNDER)
        near_a_moving_arm = set() if keyframe.still else self._reached(keyframe.cover, BESIDE)
        stirring = set() if keyframe.still else self._reached(moving, UNDER)
        wanted = _of(now, (changed | due) - near_a_moving_arm - self.outside(keyframe))
        occlusion = tracker.classify(keyframe, wanted, covered)
        if occlusion.realigned:
            return False
        obscured = occlusion.obscured | {cell for cell in stirring if now[cell].is_altered}
        hidden = self._hands.hide(obscured, tiles, covered, occlusion.bare - stirring, t)
        hidden = hidden.union(occlusion.handled, near_a_moving_arm) - (occlusion.plain - stirring)
        # A patterned cloth that has slipped passes for an arm, but no arm lies on most cells and hides no tile.
        sheer = len(covered) > len(now) / 2 and tiles.isdisjoint(obscured | occlusion.handled)
        harmless = hidden.isdisjoint(now) or (sheer and not all(self._hands.may_clear(cell, t) for cell in obscured))
        self.hidden, self.shadowed = hidden & now.keys(), bool(covered) and keyframe.still and harmless
        done = tracker.keep(keyframe, self.hidden)
        retried = {cell for cell in done if self._hands.may_clear(cell, t)}.difference(tracker.tiles)
        self._thumbnails.keep(_of(wanted, done - retried))
        self.changed = (changed & done) | self._read_growth(keyframe, hidden)
        if self._altered() <= BUMPED:
            self.stirred = self.stirred | {cell: t for cell in changed & done if now[cell].is_altered}
        self._hasty = (self._hasty - done) | (self.changed if hasty else set())
        self.plan_rechecks(t, self.changed)
        return True

    def plan_rechecks(self, t: float, changed: Set[C] = frozenset()) -> None:
        unsettled = self._tracker.disputed() | self._tracker.doubtful() | self._hasty
        self.rechecks.plan(t, unsettled - self.hidden, changed)

    def outside(self, keyframe: Keyframe) -> set[C]:
        return set(compress(self._now, ~keyframe.pyramid.holds(self._quads(), margin=0)))

    def _read_growth(self, keyframe: Keyframe, hidden: Set[C]) -> set[C]:
        """Classifies the cells that new tiles have brought to the lattice, where more may have been laid."""
        read: set[C] = set()
        while new := (quads := self._tracker.quads()).keys() - self._now.keys() - hidden:
            thumbnails = self._thumbnails.take(keyframe.pyramid, _of(quads, new))
            self._now |= thumbnails
            self._tracker.classify(keyframe, thumbnails, frozenset())
            done = self._tracker.keep(keyframe, frozenset())
            self._thumbnails.keep(_of(thumbnails, done))
            read |= done
        self.hidden |= hidden & quads.keys()
        return read

    def _move(self, keyframe: Keyframe, homography: Array | None) -> None:
        if homography is not None:
            self._tracker.move(homography)
            self._thumbnails.move(homography)
            self._fitted = self._fitted and (self._fitted[0], homography @ self._fitted[1])
        self._now = self._thumbnails.take(keyframe.pyramid, self._tracker.quads())

    def _tiles(self) -> list[Thumbnail]:
        return [self._now[cell] for cell in self._tracker.tiles]

    def _quads(self) -> Array:
        return np.array([thumbnail.quad for thumbnail in self._now.values()], np.float32).reshape(-1, 4, 2)

    def _reached(self, region: Region, within: float) -> set[C]:
        """The cells whose centre is within so many cell widths of a region."""
        if not (region and self._now):
            return set()
        quads = self._quads()
        return set(compress(self._now, region.reaches(quads.mean(axis=1), within * float(np.median(sizes(quads))))))


def _of(values: Mapping[C, V], cells: Set[C]) -> dict[C, V]:
    return {cell: value for cell, value in values.items() if cell in cells}
