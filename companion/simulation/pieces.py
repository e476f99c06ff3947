"""The things that lie and stand on the table."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from companion.referee.plain import Point
from companion.simulation.paint import Colour
from companion.simulation.solids import Solid
from hardware.camera import Picture

CARDBOARD = 0.05
"""The thickness of a tile."""


class Pose(NamedTuple):
    at: Point
    angle: float = 0
    height: float = 0
    """Of the piece's underside, as on top of a pile."""
    flipped: bool = False
    """A figure lies on its back, or a tile on its face."""


@dataclass(eq=False)
class Piece:
    name: str
    """For people, such as "red penguin"."""
    pose: Pose

    @property
    def at(self) -> Point:
        return self.pose.at

    def is_near(self, point: Point, within: float = 0.5) -> bool:
        return math.dist(self.at, point) < within


@dataclass(eq=False)
class Tile(Piece):
    """Anything flat. Its pictures have a fourth channel for their outline, and `width` spans them from side to side."""

    face: Picture
    width: float = 1
    thickness: float = CARDBOARD
    back: Picture | None = None
    fixed: bool = False
    """Part of the furniture, which nobody picks up."""


@dataclass(eq=False)
class Figure(Piece):
    colour: str
    standing: Solid
    lying: Solid
    paints: tuple[Colour, ...]
