"""Our own drawings of ice, fish, sea and penguins, in the manner of the game's several editions."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from companion.referee.plain import Point
from companion.simulation.lens import Floats, rotation
from companion.simulation.paint import PLASTICS, Brush, Colour, bgr, ellipse, mottle, placed, shaded, to_picture
from companion.simulation.pieces import Figure, Pose, Tile
from companion.simulation.solids import Solid, egg, slab
from hardware.camera import Picture

FACE_WIDTH = 1.2
_SCALE = 110
_HEXAGON = placed(ellipse((0, 0), 1 / math.sqrt(3), corners=6), (0, 0), math.pi / 6)
_FISH_BODY = np.column_stack([np.linspace(-0.6, 1, 14), 0.43 * np.sin(np.linspace(0.25, math.pi, 14)) ** 0.75])
_FISH = np.concatenate(
    [[(-0.85, 0), (-1.05, 0.4)], np.nan_to_num(_FISH_BODY), _FISH_BODY[::-1] * (1, -1), [(-1.05, -0.4)]]
)
_SHOALS = {
    1: [((0.0, 0.0), 0.0)],
    2: [((0.02, -0.13), 0.15), ((-0.02, 0.13), math.pi + 0.15)],
    3: [((0.18 * math.cos(angle), 0.18 * math.sin(angle)), angle + 1.75) for angle in (0, 2.094, 4.189)],
}


@dataclass(frozen=True)
class Edition:
    rim: Colour
    floe: float
    """How much of the tile is ice, the rest being its rim."""
    fish: tuple[Colour, Colour, Colour]
    fish_length: float


THREE_COLOURS = Edition(bgr("#6f9bd0"), 0.78, (bgr("#5d6b4f"), bgr("#b23a78"), bgr("#f08a24")), 0.34)
ONE_COLOUR = Edition(bgr("#a9cde4"), 0.9, (bgr("#d9702e"),) * 3, 0.3)
OCEAN = Edition(bgr("#b5d6ea"), 0.93, (bgr("#7b8794"), bgr("#e3b422"), bgr("#cf3038")), 0.29)


@cache
def face(edition: Edition, fish: int) -> Picture:
    rng, side = np.random.default_rng(fish), round(FACE_WIDTH * _SCALE)
    water = np.array(edition.rim) * (1 + 0.04 * mottle(rng, (side, side), (9, 9)))[..., None]
    brush = Brush(to_picture(water), _SCALE)
    shore = np.concatenate([np.linspace(a, b, 4)[:3] for a, b in zip(_HEXAGON, np.roll(_HEXAGON, -1, 0), strict=True)])
    shore *= edition.floe * (1 + (1 - edition.floe) * rng.uniform(-0.22, 0.14, (len(shore), 1)))
    brush.fill(shore * 1.05, bgr("#c6dcee"))
    brush.fill(shore, bgr("#e9eff3"))
    for at in rng.uniform(-0.27, 0.27, (7, 2)):
        brush.line([at, at + rng.uniform(-0.08, 0.08, 2)], bgr("#dbe6ee"), 0.012)
    ring = [((x, y), math.atan2(y, x) + 1.75) for x, y in ellipse((0, 0), 0.23, corners=fish)]
    for at, angle in _SHOALS.get(fish, ring):
        _draw_fish(brush, at, angle, edition.fish_length / 2 * min(1, 3.2 / fish), edition.fish[min(fish, 3) - 1])
    return np.dstack([brush.picture, brush.mask(_HEXAGON * 0.99)])


def ocean_board(places: list[Point], reach: Point) -> Tile:
    """A printed sea with the outline of each tile's place."""
    scale, rng = 56, np.random.default_rng(0)
    shape = (round(2 * (reach[1] + 0.3) * scale), round(2 * (reach[0] + 0.3) * scale))
    waves = 1 + 0.1 * mottle(rng, shape, (34, 7)) + 0.06 * mottle(rng, shape, (120, 90))
    brush = Brush(to_picture(np.array(bgr("#1f6cab")) * waves[..., None]), scale)
    for at in places:
        brush.line(_HEXAGON + at, bgr("#6fb0d8"), 0.03, closed=True)
    picture = np.asarray(cv2.cvtColor(brush.picture, cv2.COLOR_BGR2BGRA), np.uint8)
    return Tile("sea", Pose((0, 0)), picture, shape[1] / scale, 0.01, fixed=True)


def penguin(colour: str, pose: Pose, white_belly: bool) -> Figure:
    own = PLASTICS[colour]
    paints = (own, PLASTICS["white"], bgr("#e89a2a")) if white_belly else (own, own, own)
    return Figure(f"{colour} penguin", pose, colour, *_penguin_shapes(), paints)


@cache
def _penguin_shapes() -> tuple[Solid, Solid]:
    """Standing on its round base, and toppled."""
    standing = slab(ellipse((0, 0), 0.29), 0.06) + egg((0, 0, 0.33), (0.18, 0.19, 0.28))
    standing += egg((0.07, 0, 0.31), (0.145, 0.145, 0.22), paint=1) + egg((0.02, 0, 0.64), (0.125, 0.12, 0.12))
    standing += egg((0.17, 0, 0.63), (0.08, 0.04, 0.03), paint=2)
    for side in (-1, 1):
        flipper = egg((0, 0, 0), (0.07, 0.035, 0.16)).turned(rotation(side * 0.85, (1, 2)))
        standing += flipper.moved((0, side * 0.23, 0.39)) + egg((0.16, side * 0.08, 0.08), (0.08, 0.05, 0.03), paint=2)
    return standing, standing.turned(rotation(1.8, (0, 2))).grounded()


def _draw_fish(brush: Brush, at: Point, angle: float, size: float, colour: Colour) -> None:
    def here(shape: Floats) -> Floats:
        return placed(shape, at, angle, size)

    brush.fill(here(_FISH), colour, shaded(colour, 0.6))
    brush.fill(here(ellipse((0.15, 0.15), 0.45, 0.1)), shaded(colour, 1.25))
    brush.fill(here(ellipse((0.62, -0.08), 0.09)), bgr("#f4f4f0"))
    brush.fill(here(ellipse((0.64, -0.08), 0.03)), bgr("#202020"))
