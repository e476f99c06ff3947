"""Solid figures of made-up editions, as points on their surfaces. Lengths are in tile widths, and z is up."""

from dataclasses import dataclass, fields

import cv2
import numpy as np

from tools.fish.paint import Image, Random, turned

STYLES = ("miniature", "skittle", "wooden")
BODY, BASE, BELLY, FEET, BACK = range(5)
"""The parts that may be painted apart."""
_STEP = 1 / 44  # between points: about two pixels of a scene as it is drawn
_X, _Y, _Z = np.meshgrid(
    *np.array([np.arange(-22, 23)] * 2, np.float32) * _STEP, np.arange(52, dtype=np.float32) * _STEP
)


@dataclass(frozen=True)
class Figure:
    points: Image
    normals: Image
    parts: Image
    openness: Image
    """How much of the room's light reaches each point, which is little in a fold."""

    @staticmethod
    def crowd(figures: list["Figure"]) -> "Figure":
        return Figure(*(np.concatenate([getattr(each, field.name) for each in figures]) for field in fields(Figure)))

    def placed(self, foot: Image, angle: float, size: float) -> "Figure":
        turn = np.eye(3, dtype=np.float32)
        turn[:2, :2] = turned(np.eye(2), angle)
        points = self.points @ (turn * size) + np.array([*foot, 0], np.float32)
        return Figure(points, self.normals @ turn, self.parts, self.openness)

    def painted(self, colour: Image, shared_paint: dict[int, Image]) -> Image:
        return np.array([shared_paint.get(part, colour) for part in range(BACK + 1)]).take(self.parts, 0)

    def toppled(self) -> "Figure":
        turn = np.array([[0, 0, 1], [0, 1, 0], [-1, 0, 0]], np.float32)
        points = self.points @ turn
        points -= (points[:, 0].mean(), 0, points[:, 2].min())
        return Figure(points, self.normals @ turn, self.parts, self.openness)


def carve(rng: Random, style: str) -> Figure:
    """A figure that faces along x."""
    tall = rng.uniform(0.5, 1.02)
    solid, parts = _wooden(rng, tall * 0.9) if style == "wooden" else _rounded(rng, tall, style == "miniature")
    filled = solid.astype(np.float32)
    smooth, folds = _smoothed(filled, 1), _smoothed(filled, 5)
    skin = solid & (smooth < 0.9)
    normals = -np.stack([np.gradient(smooth, axis=axis)[skin] for axis in (1, 0, 2)], 1)
    normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-6
    points = np.stack([_X[skin], _Y[skin], _Z[skin]], 1)
    if style == "miniature":  # feathers and folds
        ripples = np.sin(points @ rng.normal(0, 28, (3, 12))) @ rng.normal(0, rng.uniform(0, 0.16), (12, 3))
        normals += ripples.astype(np.float32) * (parts[skin] != BASE)[:, None]
        normals /= np.linalg.norm(normals, axis=1, keepdims=True) + 1e-6
    return Figure(points, normals, parts[skin], (2.1 * (1 - folds[skin])).clip(0.1, 1))


def _smoothed(filled: Image, reach: int) -> Image:
    level = cv2.blur(filled, (2 * reach + 1,) * 2)
    smooth: Image = cv2.blur(level.reshape(-1, filled.shape[2]), (2 * reach + 1, 1)).reshape(filled.shape)
    return smooth


def _lump(centre: tuple[float, ...], radii: tuple[float, ...]) -> Image:
    axes = _X[:1, :, :1], _Y[:, :1, :1], _Z[:1, :1]
    return np.asarray(sum(((axis - c) / r) ** 2 for axis, c, r in zip(axes, centre, radii, strict=True)) < 1)


def _rounded(rng: Random, tall: float, based: bool) -> tuple[Image, Image]:
    between = rng.uniform
    girth, stoop = between(0.14, 0.25) if based else between(0.2, 0.33), rng.normal(0.02, 0.06) * based
    head = girth * between(0.55, 0.8)
    solid = _lump((0, 0, tall * (0.42 if based else 0.3)), (girth * between(0.85, 1.1), girth, tall * 0.44))
    solid |= _lump((stoop, rng.normal(0, 0.03), tall - head), (head, head, head * 1.15))
    for _ in range(rng.integers(0, 6 if based else 3)):  # wings, a tail, an armful of fish
        way, root, rise = between(0, 2 * np.pi), between(0.3, 0.8) * tall, between(-1.2, 1.2)
        thick = between(0.04, 0.08)
        for far in np.linspace(0, between(0.05, 0.18), 4):
            at = ((girth + far - 0.03) * np.cos(way), (girth + far - 0.03) * np.sin(way), root + rise * far)
            solid |= _lump(at, (thick, thick, thick * 1.4))
    parts = np.full(solid.shape, BODY, np.uint8)
    parts[(tall * between(0.5, 0.8) < _Z) | (between(-0.15, 0) > _X)] = BACK
    parts[_lump((girth * 0.7, 0, tall * 0.4), (girth * 0.7, girth * between(0.6, 0.9), tall * 0.32))] = BELLY
    feet, foot = _lump((stoop + head, 0, tall - head), (between(0.06, 0.14), 0.04, 0.04)), between(0.06, 0.13)
    for side in (-0.6, 0.6):
        feet |= _lump((girth * 0.7, side * girth, 0.08 * based + 0.02), (foot * 1.5, foot, 0.05))
    base = (np.hypot(_X, _Y) < between(0.23, 0.37)) & (between(0.04, 0.1) > _Z) & based
    parts[base], parts[feet] = BASE, FEET
    return solid | base | feet, parts


def _wooden(rng: Random, tall: float) -> tuple[Image, Image]:
    """An outline sawn from a plank: in profile, or from the front with its wings out."""
    between = rng.uniform
    girth, head = between(0.17, 0.3), between(0.1, 0.17)
    outline = _lump((0, 0, tall * 0.36), (9, girth, tall * 0.45))
    outline |= _lump((0, rng.normal(0, 0.03), tall - head), (9, head, head))
    outline |= _lump((0, 0, 0), (9, girth * between(0.8, 1.3), 0.09))
    reach = between(0.1, 0.2)
    outline |= _lump((0, head, tall - head), (9, reach, 0.05)) & (rng.random() < 0.5)
    outline |= _lump((0, 0, tall * between(0.35, 0.6)), (9, girth + reach * 0.7, 0.09)) & (rng.random() < 0.6)
    parts = np.full(outline.shape, BODY, np.uint8)
    half = between(0.07, 0.17)
    parts[_lump((0, 0, tall * 0.36), (9, girth * 0.65, tall * 0.28)) & (np.abs(_X) > half - 0.04)] = BELLY
    return outline & (np.abs(_X) < half), parts
