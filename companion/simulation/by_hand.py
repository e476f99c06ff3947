"""A person's hand on the virtual table. It moves any piece anywhere, and leaves the judging to the camera."""

import math
from collections import deque
from collections.abc import Callable

from companion.referee.plain import Point
from companion.referee.words import located, quoted, tr
from companion.simulation.hands import Hand, Person
from companion.simulation.paint import bgr
from companion.simulation.pieces import Figure, Piece, Pose
from companion.simulation.scene import Scene
from companion.simulation.stage import Act

_SMALLEST_TARGET = 0.3
"""In tile widths: a fingertip cannot aim more finely."""


class Visitor:
    """Carries out a person's wishes one after another, and tells them what came of each."""

    def __init__(self, scene: Scene, tell: Callable[[str], None]) -> None:
        self._scene, self._stage, self._tell = scene, scene.stage, tell
        self._person = Person(math.pi / 2 - scene.stage.mounted.turn, bgr("#e0ac88"), bgr("#6a5a8c"), 0.9)
        self._wishes: deque[tuple[Point, Point | None]] = deque()
        self._stage.begin(self._serve())

    @property
    def waiting(self) -> int:
        return len(self._wishes)

    def wish(self, start: Point, end: Point | None) -> None:
        """To move the piece seen at one pixel to another, or with no `end` to turn it where it is."""
        self._wishes.append((start, end))
        self._scene.audience.touched, self._scene.audience.took_part = self._stage.t, True

    def _serve(self) -> Act:
        stage = self._stage
        while True:
            hand = None
            while self._wishes:
                start, end = self._wishes.popleft()
                if piece := self._piece_at(start):
                    hand = hand or stage.enter(self._person, piece.at)
                    yield from self._move(hand, piece, end)
                else:
                    self._tell(tr("There is nothing to pick up there."))
            if hand:
                yield from stage.leave(hand)
                self._scene.audience.touched = stage.t
            yield

    def _move(self, hand: Hand, piece: Piece, end: Point | None) -> Act:
        at, angle, _, flipped = piece.pose
        if end:
            pose = Pose(self._stage.optics.lens.spot(end), angle)
        elif isinstance(piece, Figure):
            pose = Pose(at, angle, flipped=not flipped)
        else:
            pose = Pose(at, angle if flipped else angle + math.pi / 2)
        yield from self._stage.pick(hand, piece)
        yield from self._stage.put(hand, piece, self._scene.settle(piece, pose))
        named = f"You {'moved' if end else 'turned'} a {piece.name}."
        self._tell(located(quoted(named), tr("You moved a piece.") if end else tr("You turned a piece.")))

    def _piece_at(self, pixel: Point) -> Piece | None:
        """A figure before the tile under it, and the top of a pile before the rest."""
        lens = self._stage.optics.lens

        def off(piece: Piece, lift: float) -> float:
            return math.dist(lens.pixel(piece.at, piece.pose.height + lift), pixel) / lens.tile_px

        nearest = min(self._stage.figures(), key=lambda figure: off(figure, 0.2), default=None)
        if nearest and off(nearest, 0.2) < _SMALLEST_TARGET + nearest.standing.points[:, 2].max() / 4:
            return nearest
        tiles = [tile for tile in self._stage.tiles() if off(tile, 0) < 0.6]
        return max(tiles, key=lambda tile: (tile.pose.height, -off(tile, 0)), default=None)
