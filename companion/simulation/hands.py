"""Arms and hands, and how they and their shadows are drawn."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import cv2
import numpy as np

from companion.referee.plain import Point
from companion.simulation.lens import Floats, Lens, towards
from companion.simulation.light import COARSE
from companion.simulation.paint import SHIFT, Colour, fixed, placed
from companion.simulation.pieces import Piece
from companion.simulation.sprites import Rect
from hardware.camera import Picture

# A right hand from above, in tile widths. Each limb is a run of joints (x, y, radius); the grip is at the origin and
# the arm runs along x. Fingers come first, as they curl away under the back of the hand.
_PINCHING = (
    ((2.0, -1.2, 0.22), (1.35, -1.5, 0.2), (1.05, -1.42, 0.17)),
    ((1.8, -0.9, 0.25), (0.95, -1.2, 0.22), (0.55, -1.08, 0.18)),
    ((1.7, -0.5, 0.26), (0.7, -0.85, 0.23), (0.15, -0.68, 0.19)),
    ((1.7, -0.05, 0.28), (0.65, -0.42, 0.23), (-0.05, -0.3, 0.18)),
    ((2.7, 0.15, 0.48), (1.35, 0.62, 0.29), (0.25, 0.38, 0.2)),
)
_FLAT = (
    ((2.0, -1.2, 0.22), (1.15, -1.6, 0.2), (0.5, -1.85, 0.17)),
    ((1.8, -0.9, 0.25), (0.7, -1.12, 0.22), (-0.2, -1.28, 0.18)),
    ((1.7, -0.5, 0.26), (0.5, -0.58, 0.23), (-0.45, -0.62, 0.19)),
    ((1.7, -0.05, 0.28), (0.6, -0.02, 0.23), (-0.25, 0.02, 0.18)),
    ((2.7, 0.15, 0.48), (1.85, 0.8, 0.29), (1.1, 1.15, 0.2)),
)
_ARM = ((2.25, -0.5, 0.92), (3.7, -0.35, 0.66), (8, -0.35, 0.95), (40, -0.35, 1.3))
_SLEEVE = ((5.2, -0.35, 0.88), (8.5, -0.35, 1.15), (40, -0.35, 1.5))
_ROUNDING = ((1, 0.74), (0.88, 0.84), (0.72, 0.92), (0.52, 0.97), (0.3, 1.0))
"""Limbs look round when drawn several times, each narrower and brighter."""
_HALF_CIRCLE = np.linspace(-math.pi / 2, math.pi / 2, 8)
_HEIGHT = 0.9


@dataclass(frozen=True)
class Person:
    seat: float
    """The direction from the middle of the table in which they sit."""
    skin: Colour
    sleeve: Colour | None
    size: float = 1

    @property
    def shoulder(self) -> Point:
        return towards((0, 0), self.seat, 22)


@dataclass(eq=False)
class Hand:
    person: Person
    at: Point
    left: bool = False
    flat: bool = False
    shadow_only: bool = False
    """It passes between the lamp and the table, outside the camera's view."""
    holding: list[Piece] = field(default_factory=list)

    @property
    def heading(self) -> float:
        """The direction from the fingers to the elbow."""
        x, y = towards(self.person.shoulder, self.person.seat + math.pi / 2, 4 if self.left else -4)
        return math.atan2(y - self.at[1], x - self.at[0])


def draw_hand(picture: Picture, hand: Hand, lens: Lens, light: Colour) -> None:
    grip, angle, scale = _placing(hand, lens, hand.at, _HEIGHT)
    parts = [(hand.person.skin, _SKINS[hand.flat])]
    if hand.person.sleeve:
        parts.append((hand.person.sleeve, _SLEEVES))
    for colour, layers in parts:
        for outlines, (width, brightness) in zip(layers, _ROUNDING, strict=True):
            shade = [own * lamp * brightness for own, lamp in zip(colour, light, strict=True)]
            for outline in fixed(placed(_sided(outlines, hand), grip, angle, scale)):
                cv2.fillConvexPoly(picture, outline, shade, cv2.LINE_AA if width == 1 else cv2.LINE_8, SHIFT)


def cast_shadow(picture: Picture, hand: Hand, lens: Lens, slant: Point) -> None:
    height, softness, depth = (4.0, 9, 0.36) if hand.shadow_only else (1.5, 5, 0.3)
    grip, angle, scale = _placing(hand, lens, (hand.at[0] + slant[0] * 1.5, hand.at[1] + slant[1] * 1.5), 0)
    scale *= 1 + height / 16
    mask = np.zeros((picture.shape[0] // COARSE, picture.shape[1] // COARSE), np.uint8)
    for outline in fixed(placed(_sided(_SKINS[hand.flat][0], hand), grip, angle, scale) / COARSE):
        cv2.fillConvexPoly(mask, outline, (255 * depth,), cv2.LINE_8, SHIFT)
    soft = cv2.blur(mask, (softness, softness))
    x, y, width, rows = cv2.boundingRect(soft)
    if width:
        rect = Rect(x * COARSE, y * COARSE, (x + width) * COARSE, (y + rows) * COARSE)
        passing = cv2.resize(cv2.bitwise_not(soft[y : y + rows, x : x + width]), rect.size)
        under = picture[rect.slices]
        cv2.multiply(under, cv2.cvtColor(passing, cv2.COLOR_GRAY2BGR), dst=under, scale=1 / 255)


def _placing(hand: Hand, lens: Lens, at: Point, height: float) -> tuple[Point, float, float]:
    """The grip's pixel, the arm's direction in the picture, and the pixels to one unit of the hand."""
    heading = hand.heading
    grip, along, across = lens.pixels(
        [at, towards(at, heading, 1), towards(at, heading + math.pi / 2, 1)], height
    ).tolist()
    scale = hand.person.size * (math.dist(grip, along) + math.dist(grip, across)) / 2
    return (grip[0], grip[1]), math.atan2(along[1] - grip[1], along[0] - grip[0]), scale


def _sided(outlines: Floats, hand: Hand) -> Floats:
    return outlines * (1, -1) if hand.left else outlines


def _layers(*limbs: tuple[tuple[float, float, float], ...]) -> list[Floats]:
    """For each step of the rounding, the outline of every bone."""
    bones = [bone for limb in limbs for bone in pairwise(limb)]
    return [np.array([_bone(start, end, width) for start, end in bones]) for width, _ in _ROUNDING]


def _bone(start: tuple[float, float, float], end: tuple[float, float, float], width: float) -> Floats:
    angle = math.atan2(end[1] - start[1], end[0] - start[0])
    cap = np.column_stack([np.cos(_HALF_CIRCLE), np.sin(_HALF_CIRCLE)]) * width
    return np.concatenate([placed(cap, end[:2], angle, end[2]), placed(cap, start[:2], angle + math.pi, start[2])])


_SKINS = {False: _layers(*_PINCHING, _ARM), True: _layers(*_FLAT, _ARM)}
_SLEEVES = _layers(_SLEEVE)
