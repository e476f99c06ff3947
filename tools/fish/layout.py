"""Lays a table: tiles, figures and piles, with lamps and a camera. Nothing has a colour yet."""

from dataclasses import dataclass

import numpy as np

from companion.games.fish.recognition.survey import plane_places
from companion.games.fish.rules.board import STANDARD_ROWS
from tools.fish.figures import carve
from tools.fish.paint import Image, Random, ring
from tools.fish.solids import Solid, ball, prism, rotation

PENGUIN, STRAY, STACKED, IGNORED, NONE = 3, 4, 5, -1, -2
"""Kinds of label after 0, 1 and 2, the tiles with one to three fish, as in the spotter's `Spots.kinds`."""
TABLE, TILE, FIGURE, ODDMENT = range(4)
TRACED_PITCH = 54  # pixels
STEEPEST = 56  # degrees from straight above
_BOARD = [(2 * place + size % 2 - 7, row - 4) for row, size in enumerate(STANDARD_ROWS) for place in range(size)]
_PLAIN = [(2 * place + 1 - row % 2, row) for row in range(-7, 8) for place in range(-7, 7)]


@dataclass(frozen=True)
class Thing:
    what: int
    solids: list[Solid]
    at: Image
    angle: float = 0.0


@dataclass(frozen=True)
class Place:
    """What the network should mark. A bare tile's kind is 0 until it is printed."""

    at: Image
    kind: int
    tile: int = 0
    figure: int = 0


class Layout:
    """The tops of the tiles are at z = 0. A `whole` board is the standard one, at some stage of a game.

    With `careless` players, many penguins stand on the rim of their tile, and leave its fish in view.
    """

    def __init__(self, rng: Random, style: str, whole: bool, careless: bool) -> None:
        self._rng, self._thick = rng, rng.uniform(0.025, 0.075)
        self._tall = rng.uniform(0.5, 1.05)
        self._shapes = [carve(rng, style, self._tall) for _ in range(4)]
        self._size = rng.uniform(0.85, 1.12)
        self.things = [Thing(TABLE, [prism((0, 0, -1 - self._thick), (99, 99, 1), 0, sides=4)], np.zeros(2))]
        self.places: list[Place] = []
        self.tilt = rng.uniform(0, 30) if rng.random() < 0.35 else rng.uniform(30, STEEPEST)
        self._aim(6 if whole else 5.1)
        self._hang_lamps()
        self.cells = plane_places(_BOARD if whole else _PLAIN)
        if not whole and rng.random() < 0.7:
            self.cells = self.cells[self.cells @ ring(1, 1.0, rng.uniform(0, 7))[0] < rng.uniform(0, 3.5)]
        self._lay_board(rng.choice([0.12, 0.2, 0.25] if whole else [0.15, 0.3, 0.4]), careless)
        self._lay_surroundings()

    def _aim(self, radius: float) -> None:
        """Sets the camera's place, the picture's size, and the 3 by 4 matrix from the room to the picture."""
        rng, tilt, pitch = self._rng, np.radians(self.tilt), TRACED_PITCH
        turn = rotation(z=rng.uniform(0, 2 * np.pi)) @ rotation(x=np.pi + tilt)
        distance = rng.uniform(10, 24)
        self.eye = -distance * turn[:, 2]
        self.size = (16 * round(radius * pitch / 8), 16 * round((radius * np.cos(tilt) + np.sin(tilt)) * pitch / 8))
        lens = np.array([[pitch * distance, 0, self.size[0] / 2], [0, pitch * distance, self.size[1] / 2], [0, 0, 1]])
        self.camera = lens @ np.column_stack([turn.T, -turn.T @ self.eye])

    def _hang_lamps(self) -> None:
        """Two, as x, y, z and radius. Some are low, and some are where the tiles mirror them."""
        rng, self.lamps = self._rng, np.zeros((2, 4))
        for lamp in self.lamps:
            low, far = np.radians(rng.triangular(0, 60, 76)), rng.uniform(14, 50)
            lamp[:3] = far * np.array([*ring(1, np.sin(low), rng.uniform(0, 7))[0], np.cos(low)])
            if rng.random() < 0.15:
                lamp[:3] = self.eye * (-1, -1, 1) * rng.uniform(1, 2) + (*rng.normal(0, 4, 2), 0)
            lamp[3] = far * rng.choice([0.01, 0.02, 0.04, 0.08, 0.15, 0.3])

    def _lay_board(self, crowded: float, careless: bool) -> None:
        rng = self._rng
        present, sloppy = rng.choice([1, 1, 0.9, 0.75, 0.55, 0.3]), rng.uniform(0.003, 0.05)
        self._width = rng.uniform(0.9, 0.99)
        # Some people set a figure down so that it looks central from the side.
        nearer = self.eye[:2] / self.eye[2] * 0.2 * (rng.random() < 0.15)
        for cell in self.cells:
            if rng.random() > present:
                if rng.random() < 0.08:
                    self._stand_on_table(cell + rng.normal(0, 0.06, 2))
                continue
            pushed = sloppy * (3 if rng.random() < 0.07 else 1)
            at = cell + rng.normal(0, pushed, 2).clip(-0.17, 0.17)
            tile = self._tile(at, rng.integers(6) * np.pi / 3 + rng.normal(0, 1.5 * pushed), rng.uniform(0, 0.004))
            if rng.random() < crowded:
                off = (nearer + rng.normal(0, 0.14 if rng.random() < 0.25 else 0.05, 2)).clip(-0.27, 0.27)
                if careless and rng.random() < 0.3:
                    off = ring(1, rng.uniform(0.25, 0.4), rng.uniform(0, 7))[0]
                self.places.append(Place(at, PENGUIN, tile, self._figure(at + off, 0)))
            else:
                self.places.append(Place(at, 0, tile))

    def _lay_surroundings(self) -> None:
        rng = self._rng
        for start in rng.uniform(-6, 6, (7, 2)):  # figures that wait in rows
            step = ring(1, rng.uniform(0.7, 1.1), rng.uniform(0, 7))[0]
            for at in start + np.arange(rng.integers(1, 5))[:, None] * step:
                if self._room(at) > 0.7 and np.hypot(*(self.cells - at).T).min() > 0.8:
                    self._stand_on_table(at)
        for at in rng.uniform(-6, 6, (9, 2)):
            if min(self._room(at), np.hypot(*(self.cells - at).T).min()) > 1.4:
                self._pile(at) if rng.random() < 0.6 else self._oddment(at)

    def _room(self, at: Image) -> float:
        return float(np.hypot(*(np.array([(99, 99), *(thing.at for thing in self.things[1:])]) - at).T).min())

    def _add(self, thing: Thing) -> int:
        self.things.append(thing)
        return len(self.things) - 1

    def _tile(self, at: Image, angle: float, z: float) -> int:
        radii = (self._width / 3**0.5, self._width / 3**0.5, self._thick / 2)
        return self._add(Thing(TILE, [prism((*at, z - self._thick / 2), radii, 0, rotation(z=angle), 6)], at, angle))

    def _figure(self, at: Image, z: float) -> int:
        rng, solids = self._rng, self._shapes[self._rng.integers(len(self._shapes))]
        if rng.random() < 0.03:  # knocked over
            solids = [solid.moved(rotation(y=np.pi / 2), np.array([-self._tall / 2, 0, 0.17])) for solid in solids]
        turn = rotation(z=rng.uniform(0, 2 * np.pi)) * self._size
        return self._add(Thing(FIGURE, [solid.moved(turn, np.array([*at, z])) for solid in solids], at))

    def _stand_on_table(self, at: Image) -> None:
        self.places.append(Place(at, STRAY, figure=self._figure(at, -self._thick)))

    def _pile(self, centre: Image) -> None:
        rng = self._rng
        count, spread = rng.integers(2, 9), rng.uniform(0.1, 0.45)
        for level, at in enumerate(centre + rng.uniform(-spread, spread, (count, 2))):
            tile = self._tile(at, rng.uniform(0, 7), level * self._thick)
            seems_at = at + (at - self.eye[:2]) * level * self._thick / self.eye[2]
            self.places.append(Place(seems_at, STACKED if level == count - 1 else IGNORED, tile))

    def _oddment(self, at: Image) -> None:
        """A pencil, a cup, a box lid or a sweet."""
        rng = self._rng
        radii = ((1.2, 0.1, 0.1), (0.8, 0.8, 0.7), (1.1, 1.1, 0.3), (0.5, 0.3, 0.1))[kind := rng.integers(4)]
        centre, turn = (*at, radii[2] - self._thick), rotation(z=rng.uniform(0, 7))
        solid = prism(centre, radii, 0, turn, 16 if kind == 1 else 4) if kind < 3 else ball(centre, radii, 0, turn)
        self._add(Thing(ODDMENT, [solid], at))
