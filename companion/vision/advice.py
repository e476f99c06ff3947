"""What would help the camera, in plain words."""

import cv2
import numpy as np

from companion.referee.words import tr
from companion.vision.arrays import Array, Floats, distances, shrink
from companion.vision.places import place_on_board
from companion.vision.quads import Pyramid, sizes
from hardware.camera import Picture

TOO_DARK = tr("It is too dark. Switch on a lamp.")
TOO_BLURRED = tr("The picture is too blurred. Focus the camera on the board, or wipe its lens.")
TOO_SHAKY = tr("The picture shakes too much. Put the camera on something firm.")
LOWEST_VIEW = 50
"""Degrees from above. A figure then hides most of the cell behind it, and the fish benchmark's errors rise."""

_DARK = 60  # grey levels of the brightest part: below this, noise swamps the print
_SMALLEST_CELL = 38  # pixels: the networks begin to err on smaller tiles
_WASHED_OUT = 190  # grey levels of a tile's darkest print
_MIDDLE, _MIDDLE_SIDE = 0.7, 28  # cells and pixels across the part of a tile that is looked at
_SOFT = 0.72  # of an edge's slope that a further blur leaves: sharp pictures keep under half
_SHADE, _SHADED_TILES = 0.6, 3  # of a neighbour's light, on so many tiles: a dark figure or print darkens fewer


def too_dark(picture: Picture) -> bool:
    return bool(np.percentile(picture[::16, ::16].max(2), 99.5) < _DARK)


def pitch_dark(picture: Picture) -> bool:
    """Whether the light is off or the lens is covered, so that an empty picture says nothing about the table."""
    return bool(np.percentile(picture[::16, ::16].max(2), 99.9) < _DARK / 2.5)


def too_blurred(picture: Picture) -> bool:
    """Whether the picture has strong edges, all so soft already that blurring it further hardly flattens them."""
    grey = cv2.cvtColor(shrink(picture, 480 / max(picture.shape[:2])), cv2.COLOR_BGR2GRAY).astype(np.float32)
    steepest, flattened = (
        np.percentile(cv2.morphologyEx(each, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)), 99.9)
        for each in (grey, cv2.GaussianBlur(grey, (0, 0), 2))
    )
    return bool(flattened > 4 and steepest < 1.35 * flattened)


def steepness(quads: Floats) -> float:
    """Degrees from straight above, by how much the cells are foreshortened."""
    sides = np.stack([quads[:, [1, 2]] - quads[:, [0, 3]], quads[:, [3, 2]] - quads[:, [0, 1]]], axis=1).mean(axis=2)
    longer, shorter = np.linalg.svd(sides, compute_uv=False).T
    return float(np.degrees(np.arccos(np.median(shorter / longer))))


def advise(pyramid: Pyramid, tiles: Floats) -> tuple[str, ...]:
    """Advice on a picture, and on the board in it by the quads of its tiles."""
    advice = [TOO_DARK] if too_dark(pyramid.picture) else []
    if not len(tiles):
        return tuple(advice)
    centres, pitch = tiles.mean(axis=1), float(np.median(sizes(tiles)))
    middles = pyramid.crops(tiles, _MIDDLE, _MIDDLE_SIDE)
    if pitch < _SMALLEST_CELL:
        advice.append(tr("The tiles look small. Move the camera closer."))
    elif _softness(middles) > _SOFT:
        advice.append(TOO_BLURRED)
    if steepness(tiles) > LOWEST_VIEW:
        advice.append(tr("The camera looks from so low that figures hide what is behind them. Raise it."))
    if not pyramid.holds(tiles, margin=0.45).all():
        advice.append(tr("The board is cut off at the edge of the picture. Move it in, or raise the camera."))
    glare = np.percentile(middles.min(3), 3, axis=(1, 2)) > _WASHED_OUT
    if glare.mean() > 0.6:
        advice.append(tr("The picture is too bright. Dim the lamp, or turn it away."))
    elif glare.any():
        place = place_on_board(centres[glare], centres)
        advice.append(tr("There is glare {place}. Move the lamp to one side.", place=place))
    elif (shaded := _in_hard_shadow(middles, centres, pitch)).sum() >= _SHADED_TILES:
        place = place_on_board(centres[shaded], centres)
        advice.append(tr("Hard shadows lie {place}. Raise the lamp, or switch on a second one.", place=place))
    return tuple(advice)


def _softness(middles: Picture) -> float:
    """The share of the print's steepest edges that a further blur leaves: nearly all, if they are soft already."""
    grey = np.concatenate(middles[..., 1]).astype(np.float32)
    sharp, blurred = (np.abs(np.diff(each, axis=1)) for each in (grey, cv2.blur(grey, (5, 1))))
    return float(np.percentile(blurred, 98) / (np.percentile(sharp, 98) + 1e-6))


def _in_hard_shadow(middles: Picture, centres: Array, pitch: float) -> Array:
    """For each tile, whether even its lightest print is far darker than that of a tile beside it."""
    light = np.percentile(middles.max(3), 90, axis=(1, 2))
    beside = distances(centres, centres) < 1.5 * pitch
    return np.asarray(light < _SHADE * (beside * light).max(axis=1))
