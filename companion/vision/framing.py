"""Which way to move the camera, while there is still time, when the board is about to leave the picture."""

from collections.abc import Collection, Mapping

import numpy as np

from companion.referee.reading import C
from companion.referee.words import Text, joined, tr
from companion.vision.arrays import Floats

_WAYS = (
    (tr("← Aim the camera further left."), tr("→ Aim the camera further right.")),
    (tr("↑ Aim the camera further up."), tr("↓ Aim the camera further down.")),
)
_BACK = tr("Move the camera further away, or zoom out.")


def advise_framing(size: tuple[int, int], cells: Mapping[C, Floats], tiles: Collection[C], grows: bool) -> Text | None:
    """`cells` has the tiles, and where a board `grows`, the cells round them."""
    quads = np.array(list(cells.values()))
    laid = np.array([cell in tiles for cell in cells])
    if not laid.any():
        return None
    room = _room(quads if grows else quads[laid], size)
    cut_off = _room(quads[laid].mean(axis=1), size).min() < 0
    if not (cut_off or (grows and room.min() < 0)):
        return None
    news = tr("Part of the board is outside the picture.") if cut_off else tr("The board is near the picture's edge.")
    axis, side = np.unravel_index(room.argmin(), room.shape)
    return joined(news, _WAYS[axis][side] if room.sum(axis=1).min() > 0 else _BACK)


def _room(points: Floats, size: tuple[int, int]) -> Floats:
    """Pixels to each edge of the picture: left and right, top and bottom. Negative beyond it."""
    flat = points.reshape(-1, 2)
    return np.stack([flat.min(axis=0), size - flat.max(axis=0)], axis=1)
