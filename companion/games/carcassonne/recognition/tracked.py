"""The tiles that a tracker holds: the latest detection of each, and what is made of it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from companion.games.carcassonne.judging.reading import Reading
from companion.games.carcassonne.recognition.bare import (
    Cover,
    cover_of,
    has_come,
    has_lost_its_hut,
    is_untouched,
    with_hindsight,
)
from companion.games.carcassonne.recognition.detections import Detection
from companion.games.carcassonne.recognition.figures import Figure
from companion.games.carcassonne.recognition.grid import Grid
from companion.games.carcassonne.recognition.naming import Named, name, reading_of
from companion.games.carcassonne.recognition.taught import Taught
from companion.games.carcassonne.rules.sides import Cell, around
from companion.referee.plain import Point
from companion.vision.arrays import Array
from companion.vision.tracker import CLOSE_CALL


class TrackedTiles:
    def __init__(self, taught: Taught) -> None:
        self.detections: dict[Cell, Detection] = {}
        """In the order in which the tiles came."""
        self._uncovered: set[Cell] = set()
        """Tiles that were last classified before a meeple just beside them went."""
        self._taught = taught
        self._bare: dict[Cell, Detection] = {}
        """The first of each tile's least covered detections with no meeple on it."""
        self._standing: dict[Cell, tuple[Point, ...]] = {}
        """Where the board had meeples when each tile was last classified."""
        self._named: dict[Cell, Named] = {}
        self._reading: Reading | None = None

    @property
    def grid(self) -> Grid:
        return {cell: detection.quad for cell, detection in self.detections.items()}

    def reading(self) -> Reading:
        """The same object for as long as nothing changes."""
        self._reading = self._reading or reading_of(self.detections, self._named)
        return self._reading

    def take(self, seen: Mapping[Cell, Detection | None]) -> None:
        """None stands for an empty cell."""
        fresh = {cell: detection for cell, detection in seen.items() if detection is not self.detections.get(cell)}
        for cell, detection in fresh.items():
            before = self.detections.get(cell)
            if detection and before:
                detection = replace(
                    detection, figures=tuple(self._dated(cell, each, detection, before) for each in detection.figures)
                )
            self._reading = None
            self._uncovered.discard(cell)
            if detection:
                self.detections[cell] = self._weighed(
                    cell, detection, _overlooked(cell, detection, before) if before else ()
                )
                self._named[cell] = self._name(cell)
            else:
                del self.detections[cell], self._named[cell]
                self._bare.pop(cell, None)
            if before and (gone := _gone(before, self.detections.get(cell))):
                self._forget(gone, [other for other in around(cell) if other in self.detections and other not in seen])
        feet = tuple(
            each.meeple.foot for detection in self.detections.values() for each in detection.figures if each.is_plain
        )
        self._standing |= dict.fromkeys(fresh, feet)

    def move(self, homography: Array) -> None:
        self.detections = {cell: detection.moved(homography) for cell, detection in self.detections.items()}
        self._named = {cell: self._named[cell].placed(detection) for cell, detection in self.detections.items()}
        self._reading = None

    def rename_all(self) -> None:
        """After something was taught."""
        self._named = {cell: self._name(cell) for cell in self.detections}
        self._reading = None

    def close_calls(self) -> set[Cell]:
        """The cells that were blurred, have a close second design or a faint meeple, or have just been uncovered."""
        return self._uncovered | {
            cell
            for cell, seen in self.reading().tiles.items()
            if seen.blurred
            or len({tile.plain for tile, cost in seen.costs.items() if cost < CLOSE_CALL}) > 1
            or not all(figure.meeple.sure for figure in self.detections[cell].figures)
        }

    def _dated(self, cell: Cell, figure: Figure, detection: Detection, before: Detection) -> Figure:
        if old := next(filter(figure.is_one_with, before.figures), None):
            return replace(figure, came_after=old.came_after)
        came_after = self._standing.get(cell, ()) if has_come(cell, figure, detection, before) else ()
        return replace(figure, came_after=came_after)

    def _weighed(self, cell: Cell, detection: Detection, overlooked: tuple[Figure, ...]) -> Detection:
        """The detection with all its meeples, in the light of the tile as it was without them."""
        bare = self._bare.get(cell)
        if bare and not (detection.figures or overlooked) and has_lost_its_hut(detection, bare):
            detection = replace(detection, figures=detection.traces)  # A green meeple in dim light all but vanishes.
        whole = replace(detection, figures=(*detection.figures, *overlooked))
        now, least = cover_of(cell, whole.figures), cover_of(cell, bare.figures) if bare else Cover.STOOD_ON
        if now < least or (bare and now == least and bare.outline != detection.outline):
            bare = self._bare[cell] = whole
        elif bare and detection.is_another(bare):
            bare = None
            del self._bare[cell]
        figures = with_hindsight(cell, detection, bare) if bare and detection.figures else detection.figures
        return replace(detection, figures=(*figures, *overlooked))

    def _forget(self, gone: list[Figure], cells: list[Cell]) -> None:
        """A meeple shows in its neighbours' crops too, which may have changed too little to be looked at again."""
        self._uncovered.update(cell for cell in cells if any(figure.meeple.covers(cell) for figure in gone))
        for cell in cells:
            staying = tuple(figure for figure in self.detections[cell].figures if not _is_among(figure, gone))
            self.detections[cell] = replace(self.detections[cell], figures=staying)

    def _name(self, cell: Cell) -> Named:
        """By the tile as it was before a meeple hid some of it."""
        detection = self.detections[cell]
        clearest = min(detection, self._bare.get(cell, detection), key=lambda each: cover_of(cell, each.figures))
        return name(cell, clearest, self._taught).placed(detection)


def _overlooked(cell: Cell, detection: Detection, before: Detection) -> tuple[Figure, ...]:
    """A meeple that was plain to see stays for as long as its pixels do, whatever the namer now makes of them."""
    missed = (figure for figure in before.figures if figure.is_plain and not _is_among(figure, detection.figures))
    return tuple(figure for figure in missed if is_untouched(cell, figure, detection, before))


def _gone(before: Detection, now: Detection | None) -> list[Figure]:
    """Of those that the crop had well in view."""
    return [f for f in before.figures if f.merit > 0.7 and not (now and _is_among(f, now.figures))]


def _is_among(figure: Figure, others: Iterable[Figure]) -> bool:
    return any(map(figure.is_one_with, others))
