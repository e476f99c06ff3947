"""Our own drawings of tiles and meeples, in the natural colours that the real ones have."""

import math
from functools import cache, lru_cache

import numpy as np

from companion.games.carcassonne.rules.part import (
    CATHEDRAL,
    GARDEN,
    HERD,
    HUNT,
    HUT,
    INN,
    MONASTERY,
    PIGSTY,
    RIVER,
    ROAD,
)
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.scene.plan import WIDTHS, Plan, plan, quarters
from companion.referee.plain import Point
from companion.simulation.lens import Floats, rotation
from companion.simulation.paint import PLASTICS, SQUARE, Brush, Colour, bgr, ellipse, mottle, placed, shaded, to_picture
from companion.simulation.pieces import Figure, Pose
from companion.simulation.solids import Solid, slab
from hardware.camera import Picture

_GRASS, _BUSH, _EARTH, _STONE = bgr("#7da338"), bgr("#45702a"), bgr("#bd9058"), bgr("#b9a88c")
_TIMBER = bgr("#6e553a")
_ROOFS = tuple(map(bgr, ("#b4552f", "#a5482c", "#c26a3a", "#96603c")))
_WAYS = {RIVER: (bgr("#5e86a8"), bgr("#8fb8dc")), ROAD: (bgr("#77784a"), bgr("#e9e4cf"))}
_SHIELD = np.array([(-1, -1), (1, -1), (1, 0.3), (0.6, 0.95), (0, 1.3), (-0.6, 0.95), (-1, 0.3)]) * 0.08
_HALF_MEEPLE = [
    (0.1, -0.5),
    (0.18, -0.4),
    (0.17, -0.22),
    (0.48, -0.1),
    (0.5, 0.04),
    (0.26, 0.07),
    (0.48, 0.5),
    (0.13, 0.5),
]
_HALF_ABBOT = [(0.02, -0.62), (0.17, -0.4), (0.15, -0.2), (0.34, -0.1), (0.3, 0.1), (0.38, 0.5), (0.1, 0.5)]
_SIZE = 96
_MEEPLE_SIZE = 0.36
_LARGE = 1.27


@lru_cache(maxsize=256)
def face(tile: Tile, size: int = _SIZE, seed: int = 0) -> Picture:
    """The tile as it lies. The seed changes its houses and bushes, but not where its features are."""
    layout, rng = plan(tile.design), np.random.default_rng(seed)
    brush = Brush(_ground(_GRASS, size, rng), size)
    spots = layout.open_spots(0.07)
    for spot in rng.permutation(spots)[: len(spots) // 220]:
        for at in rng.normal(spot, 0.014, (3, 2)):
            brush.fill(ellipse(at, 0.018), shaded(_BUSH, rng.uniform(0.9, 1.3)))
    _draw_ways(brush, layout)
    _draw_cities(brush, layout, rng)
    if layout.junction:
        for at in ellipse(layout.junction, 0.09, corners=8)[1::2]:
            _house(brush, at, rng.uniform(0, 3), 0.085, _ROOFS[rng.integers(4)])
    for kind, at in layout.sites.items():
        _SITES[kind](brush, at)
    return np.ascontiguousarray(np.rot90(brush.picture, -quarters(tile)))


@cache
def back() -> Picture:
    brush = Brush(_ground(bgr("#a59c88"), _SIZE, np.random.default_rng(0)), _SIZE)
    brush.line(SQUARE * 0.84, bgr("#7d745f"), 0.025, closed=True)
    brush.line(placed(SQUARE, (0, 0), math.pi / 4, 0.36), bgr("#7d745f"), 0.05, closed=True)
    return cut_out(brush.picture)


def cut_out(picture: Picture) -> Picture:
    """Adds the outline of a cardboard square."""
    outline = np.full(picture.shape[:2], 255, np.uint8)
    outline[[0, 0, -1, -1], [0, -1, 0, -1]] = 0
    return np.dstack([picture, outline])


def meeple(colour: str, pose: Pose, kind: str = "meeple") -> Figure:
    """`kind` is meeple, abbot or large meeple."""
    return Figure(f"{colour} {kind}", pose, colour, *_shapes(kind), (PLASTICS[colour],))


@cache
def _shapes(kind: str) -> tuple[Solid, Solid]:
    abbot, scale = kind == "abbot", _LARGE if kind == "large meeple" else 1
    half = np.array(_HALF_ABBOT if abbot else _HALF_MEEPLE)
    outline = np.concatenate([half, [(0, 0.5 if abbot else 0.27)], half[::-1] * (-1, 1)])
    lying = slab(outline * _MEEPLE_SIZE * scale, 0.21 * scale)
    return lying.turned(rotation(-math.pi / 2, (1, 2))).grounded(), lying


def _ground(colour: Colour, size: int, rng: np.random.Generator) -> Picture:
    patches, grain = mottle(rng, (size, size), (size / 4, size / 4)), mottle(rng, (size, size), (2, 2))
    return to_picture(np.array(colour) * (1 + 0.04 * grain[..., None] + patches[..., None] * (0.02, 0.035, 0.07)))


def _draw_ways(brush: Brush, layout: Plan) -> None:
    for kind, (bank, middle) in _WAYS.items():
        for colour, narrower in ((bank, -0.012), (middle, 0.022)):
            for part, path in layout.ways:
                if part.kind == kind:
                    brush.line(path, colour, WIDTHS[kind] - narrower)
            for pond in layout.ponds if kind == RIVER else ():
                centre = pond.mean(axis=0)
                brush.fill(centre + (pond - centre) * (1 - 4 * narrower), colour)


def _draw_cities(brush: Brush, layout: Plan, rng: np.random.Generator) -> None:
    if not layout.cities:
        return
    town = Brush(_ground(_EARTH, len(brush.picture), rng), brush.scale)
    for x in np.arange(-0.43, 0.5, 0.145):
        for y in np.arange(-0.43, 0.5, 0.145):
            if rng.random() < 0.7:
                at = (x + rng.normal(0, 0.02), y + rng.normal(0, 0.02))
                _house(town, at, rng.uniform(0, 3), rng.uniform(0.07, 0.11), _ROOFS[rng.integers(4)])
    for outline in layout.cities.values():
        inside = brush.mask(outline) > 100
        brush.picture[inside] = town.picture[inside]
    for wall in layout.walls:
        brush.line(wall, shaded(_STONE, 0.5), 0.055)
        brush.line(wall, _STONE, 0.028)
        for tower in wall[3:-2:5]:
            brush.fill(ellipse(tower, 0.038), _STONE, shaded(_STONE, 0.5))
            brush.fill(ellipse(tower, 0.02), _ROOFS[0])
    for city, outline in layout.cities.items():
        for corner in _shield_spots(outline, layout.stand(city))[: city.shields]:
            brush.fill(_SHIELD + corner, bgr("#f0f0ee"), bgr("#22356e"))
            for quarter in ((-0.036, -0.038), (0.034, 0.034)):
                brush.fill(SQUARE * 0.065 + corner + quarter, bgr("#2a4fa8"))


def _shield_spots(outline: Floats, stand: Point) -> list[Floats]:
    """Well inside the city and clear of its meeple: in a corner that it owns, or else by one of its sides."""
    mask = Brush(np.zeros((40, 40), np.uint8), 40).mask(outline)
    spots = [*(SQUARE * 0.64), *ellipse((0, 0), 0.35, corners=4)]

    def inside(spot: Floats) -> bool:
        column, row = ((spot + 0.5) * 40).astype(int)
        return bool(mask[row - 3 : row + 4, column - 3 : column + 4].all())

    return sorted(spots, key=lambda spot: (not inside(spot), -math.dist(spot, stand)))


def _house(brush: Brush, at: Point, angle: float, size: float, roof: Colour) -> None:
    brush.fill(placed(SQUARE * (1, 0.7) + (0.1, 0.2), at, angle, size), bgr("#d9c9a5"), _TIMBER)
    brush.fill(placed(SQUARE * (1, 0.65), at, angle, size), roof)
    brush.fill(placed(SQUARE * (1, 0.25) + (0, -0.18), at, angle, size), shaded(roof, 0.8))


def _monastery(brush: Brush, at: Point) -> None:
    x, y = at
    tower = (x - 0.11, y - 0.06)
    brush.fill(ellipse(at, 0.21, corners=9), bgr("#b5ad72"), _BUSH)
    _house(brush, at, 0, 0.3, bgr("#c23f2c"))
    _house(brush, (x + 0.04, y - 0.02), math.pi / 2, 0.25, bgr("#cf4a30"))
    brush.fill(placed(SQUARE, tower, 0, 0.1), bgr("#e4dcc4"), _TIMBER)
    brush.fill(placed(SQUARE, tower, math.pi / 4, 0.05), bgr("#a33324"))


def _hut(brush: Brush, at: Point) -> None:
    """A thatched smoking hut, with fish on a rack before it."""
    x, y = at
    brush.fill(ellipse(at, 0.16), bgr("#a9a05e"))
    _house(brush, (x, y - 0.03), 0, 0.2, bgr("#6b4a2a"))
    brush.line([(x - 0.11, y + 0.1), (x + 0.11, y + 0.1)], bgr("#4a3520"), 0.01)
    for step in (-0.07, 0, 0.07):
        brush.fill(ellipse((x + step, y + 0.125), 0.011, 0.027), bgr("#cfd6da"))
    brush.fill(ellipse((x + 0.06, y - 0.1), 0.028), bgr("#d5d5d0"))


def _garden(brush: Brush, at: Point) -> None:
    brush.fill(ellipse(at, 0.13), bgr("#9dbb55"))
    brush.line(ellipse(at, 0.13), _BUSH, 0.03, closed=True)
    for number, flower in enumerate(ellipse(at, 0.065, corners=6)):
        brush.fill(ellipse(flower, 0.015), bgr("#f2efe6" if number % 2 else "#d9738f"))


def _pigsty(brush: Brush, at: Point) -> None:
    brush.fill(placed(SQUARE, at, 0.2, 0.2), bgr("#9a7c4c"), bgr("#4a3520"))
    for pig in ellipse(at, 0.045, corners=2):
        brush.fill(ellipse(pig, 0.022, 0.036), bgr("#e6aca0"))


def _boar(brush: Brush, at: Point) -> None:
    brush.fill(ellipse(at, 0.07, 0.04), bgr("#4b3a2c"))
    brush.fill(ellipse((at[0] + 0.07, at[1] + 0.01), 0.035, 0.025), bgr("#3c2e24"))


def _herd(brush: Brush, at: Point) -> None:
    for pig in (*ellipse(at, 0.12, corners=5), at):
        brush.fill(ellipse(pig, 0.036, 0.022), bgr("#dfa590"), bgr("#8a6a48"))


def _inn(brush: Brush, at: Point) -> None:
    """A house by a pond."""
    x, y = at
    shore = ellipse((0, 0), 0.15, 0.085) * (1 + 0.14 * np.sin(np.arange(24) * math.pi / 4))[:, None]
    brush.fill(placed(shore, (x, y + 0.05)), _WAYS[RIVER][1], _WAYS[RIVER][0])
    _house(brush, (x + 0.03, y - 0.09), 0.2, 0.12, _ROOFS[0])


def _cathedral(brush: Brush, at: Point) -> None:
    """A nave, a transept and two towers, on an open square."""
    x, y = at
    brush.fill(ellipse(at, 0.39, corners=11), shaded(_EARTH, 1.08))
    brush.fill(placed(SQUARE * (0.58, 0.28), at), bgr("#e4dcc4"), _TIMBER)
    for along in np.linspace(-0.24, 0.24, 7):
        brush.line([(x + along, y - 0.14), (x + along, y + 0.14)], _TIMBER, 0.012)
    _house(brush, (x + 0.1, y), math.pi / 2, 0.2, _ROOFS[2])
    brush.fill(placed(SQUARE * (0.54, 0.11), at), _ROOFS[0], shaded(_ROOFS[0], 0.6))
    for across in (-0.19, 0.19):
        _house(brush, (x + 0.1, y + across), math.pi / 2, 0.14, _ROOFS[2])
        brush.fill(ellipse((x - 0.26, y + across * 0.7), 0.05, corners=6), _STONE, _TIMBER)


_SITES = {
    MONASTERY: _monastery,
    HUT: _hut,
    GARDEN: _garden,
    PIGSTY: _pigsty,
    HUNT: _boar,
    HERD: _herd,
    INN: _inn,
    CATHEDRAL: _cathedral,
}
