"""One piece as the camera sees it, with its shadow, ready to be laid over the table."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from companion.referee.plain import Point
from companion.simulation.lens import Floats, Lens, rotation
from companion.simulation.paint import SQUARE, placed, to_picture
from companion.simulation.pieces import Figure, Piece, Tile
from companion.simulation.solids import SPACING
from hardware.camera import Picture

TILE_GLOSS, FIGURE_GLOSS = 255, 40
_CUT_EDGE = (105, 120, 132)
_SHADOW, _LONG_SHADOW = 0.42, 0.62  # of the light; one lamp alone leaves less in its shadows than a room does
_MARGIN = 4


class Rect(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def round(cls, pixels: Floats, margin: int = 0) -> Rect:
        (left, top), (right, bottom) = pixels.min(axis=0), pixels.max(axis=0)
        return cls(int(left) - margin, int(top) - margin, int(right) + margin + 1, int(bottom) + margin + 1)

    @property
    def size(self) -> tuple[int, int]:
        return self.right - self.left, self.bottom - self.top

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.top, self.bottom), slice(self.left, self.right)

    def moved(self, dx: int, dy: int) -> Rect:
        return Rect(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def overlap(self, other: Rect) -> Rect | None:
        left, right = max(self.left, other.left), min(self.right, other.right)
        top, bottom = max(self.top, other.top), min(self.bottom, other.bottom)
        return Rect(left, top, right, bottom) if left < right and top < bottom else None


@dataclass(frozen=True)
class Sprite:
    """`colour` is added to the share of the background that `through` lets pass. Their fourth channel is gloss."""

    rect: Rect
    colour: Picture
    through: Picture

    def lay(self, picture: Picture, within: Rect) -> None:
        if part := self.rect.overlap(within):
            own, under = part.moved(-self.rect.left, -self.rect.top).slices, picture[part.slices]
            cv2.add(cv2.multiply(under, self.through[own], scale=1 / 255), self.colour[own], dst=under)


def draw(piece: Piece, lens: Lens, slant: Point) -> Sprite:
    """`slant` is where the shadow of a point one tile above the origin falls."""
    if isinstance(piece, Tile):
        return _tile(piece, lens, slant)
    assert isinstance(piece, Figure)
    return _figure(piece, lens, slant)


def _tile(tile: Tile, lens: Lens, slant: Point) -> Sprite:
    at, angle, height, flipped = tile.pose
    face = tile.back if flipped and tile.back is not None else tile.face
    rows, columns = face.shape[:2]
    square = SQUARE * (columns, rows)
    corners = placed(square, at, angle, tile.width / columns)
    cast = corners + np.array(slant) * tile.thickness
    top = lens.pixels(corners, height + tile.thickness)
    foot, shadow = lens.pixels(corners, height), lens.pixels(cast, height)
    rect = Rect.round(np.concatenate([top, foot, shadow]), _MARGIN)
    fine = 2 if columns > 1.3 * tile.width * lens.tile_px else 1
    source = (square - square[0] - 0.5).astype(np.float32)

    def warp(picture: Picture, quad: Floats) -> Floats:
        matrix = cv2.getPerspectiveTransform(source, ((quad - rect[:2] + 0.5) * fine - 0.5).astype(np.float32))
        large = cv2.warpPerspective(picture, matrix, (rect.size[0] * fine, rect.size[1] * fine))
        return np.atleast_3d(cv2.resize(large, rect.size, interpolation=cv2.INTER_AREA)).astype(np.float32)

    outline = np.ascontiguousarray(face[..., 3])
    cover = warp(outline, top) / 255
    side = np.maximum(warp(outline, foot) / 255 - cover, 0)
    colour = warp(face, top)[..., :3] * cover + side * np.array(_CUT_EDGE, np.float32)
    return _sprite(rect, colour, cover + side, _SHADOW * warp(outline, shadow) / 255, TILE_GLOSS)


def _figure(figure: Figure, lens: Lens, slant: Point) -> Sprite:
    at, angle, height, flipped = figure.pose
    solid = (figure.lying if flipped else figure.standing).turned(rotation(angle)).moved((*at, height))
    view = _unit(lens.eye - (*at, height))
    facing = np.flatnonzero(solid.normals @ view > -0.05)
    facing = facing[np.argsort(solid.points[facing] @ view)]  # far points first, so that near ones paint over them
    normals, lamp = solid.normals[facing], _unit(np.array([-slant[0], -slant[1], 1]))
    low = np.clip(0.78 + solid.points[facing, 2] - height, 0, 1)  # little light gets down between the feet
    diffuse = (0.5 + 0.55 * np.clip(normals @ lamp, 0, 1)) * low
    shine = 45 * np.clip(normals @ _unit(lamp + view), 0, 1) ** 40 * (normals[:, 2] < 1)
    colours = np.array(figure.paints)[solid.paints[facing]] * diffuse[:, None] + shine[:, None]

    cast = solid.points[::3, :2] + (solid.points[::3, 2:] - height) * slant
    pixels, shadow = lens.project(solid.points[facing]), lens.pixels(cast, height)
    rect = Rect.round(np.concatenate([pixels, shadow]), _MARGIN)
    fine = 1 / (1.6 * SPACING * lens.tile_px)

    def splat(points: Floats, values: Picture, closing: int) -> Floats:
        canvas = np.zeros((round(rect.size[1] * fine), round(rect.size[0] * fine), values.shape[1]), np.uint8)
        x, y = ((points - rect[:2] + 0.5) * fine).astype(int).T
        canvas[y, x] = values
        closed = cv2.morphologyEx(canvas, cv2.MORPH_CLOSE, np.ones((closing, closing), np.uint8))
        return np.atleast_3d(cv2.resize(closed, rect.size, interpolation=cv2.INTER_AREA)).astype(np.float32)

    body = splat(pixels, to_picture(np.column_stack([colours, np.full(len(colours), 255)])), 1)
    dark = splat(shadow, np.full((len(shadow), 1), 255, np.uint8), 3)
    depth = _LONG_SHADOW if np.hypot(*slant) > 1 else _SHADOW
    return _sprite(rect, body[..., :3], body[..., 3:] / 255, depth * dark / 255, FIGURE_GLOSS)


def _sprite(rect: Rect, colour: Floats, cover: Floats, shadow: Floats, gloss: int) -> Sprite:
    through = (1 - cover) * (1 - np.atleast_3d(cv2.GaussianBlur(shadow, (0, 0), 1.4)))
    layers = (np.dstack([colour, cover * gloss]), np.repeat(through * 255, 4, axis=2))
    return Sprite(rect, *(to_picture(cv2.GaussianBlur(layer, (3, 3), 0.5) + 0.5) for layer in layers))


def _unit(vector: Floats) -> Floats:
    return np.asarray(vector / np.linalg.norm(vector))
