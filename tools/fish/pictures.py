"""Filmed tables with their truth, and the training pictures that are cut from them."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from companion.games.fish.recognition.light import Light
from companion.games.fish.recognition.spotter import PITCH
from companion.vision.arrays import project, scaling
from tools.fish.figures import PARTS
from tools.fish.layout import IGNORED, NONE, PENGUIN, TRACED_PITCH, Layout
from tools.fish.material import Material
from tools.fish.paint import Image, Random
from tools.fish.painter import Painter, Painting
from tools.fish.phone import film
from tools.fish.solids import rotation
from tools.fish.tracer import trace

SIDE, MOST_LABELS = 288, 176


@dataclass(frozen=True)
class Shot:
    layout: Layout
    painting: Painting
    picture: Image
    homography: Image
    """From the table to the picture."""
    blur: float
    """In tile widths."""
    in_view: Image
    """For each of the layout's places, the share of its tile's middle that no figure hides."""


def shots(rng: Random, layout: Layout, material: Material, plain_colours: bool) -> Iterator[Shot]:
    traced = trace(rng, layout)
    painter, plane = Painter(layout, traced, material, plain_colours), layout.camera[:, [0, 1, 3]]
    middles = np.array([place.at for place in layout.places])[:, None] + np.mgrid[-2:3, -2:3].reshape(2, -1).T / 8
    x, y = np.rint(project(plane, middles)).astype(int).clip(0, np.subtract(layout.size, 1)).transpose(2, 0, 1)
    in_view = (traced.paint[y, x] // len(PARTS) == [[place.tile] for place in layout.places]).mean(1)
    while True:
        painting, sixteenths = painter.paint(rng), int(rng.choice([12, 14, 16, 16]))
        picture, blur = film(rng, painting.radiance, tuple(side * sixteenths // 16 for side in layout.size))
        scale = sixteenths / 16
        yield Shot(
            layout, painting, picture, scaling(scale, (scale - 1) / 2) @ plane, blur / (TRACED_PITCH * scale), in_view
        )


def training_picture(rng: Random, shot: Shot) -> tuple[Image, Image, Image]:
    """As the spotter gets it: straightened to read a board, or only scaled to search for one.

    The picture has what hands cover as a fourth channel. The labels are x, y, kind and a figure's colour.
    Last come the width of a tile; whether all hands are known, as those in a photographed table are not; and the
    gains that the spotter would apply.
    """
    in_range = rng.random() < 0.97
    if (searching := rng.random() < 0.25) or not in_range:
        pitch = PITCH * 2 ** (rng.uniform(-0.42, 0.42) if in_range else rng.choice([-1.2, 1.3]))
        centre, *steps = project(shot.homography, np.array([[0, 0], [0.1, 0], [0, 0.1]]))
        width = 10 * abs(np.linalg.det(steps - centre)) ** 0.5
        to_picture = scaling(width / pitch, centre) @ rotation(z=rng.normal(0, 0.3))
    else:
        pitch, askew = PITCH * 2 ** rng.normal(0, 0.05), np.eye(3)
        askew[:2, :2] += rng.normal(0, 0.06 if rng.random() < 0.2 else 0.015, (2, 2))
        to_picture = shot.homography @ askew @ rotation(z=rng.integers(6) * np.pi / 3) @ scaling(1 / pitch)
    to_picture = to_picture @ scaling(1, rng.normal(-SIDE / 2, 8, 2))
    cover = cv2.resize(cv2.convertScaleAbs(shot.painting.cover, alpha=255), shot.picture.shape[1::-1])
    double = cv2.warpPerspective(
        cv2.merge([*cv2.split(shot.picture), cover]),
        to_picture @ scaling(0.5, -0.25),
        (2 * SIDE, 2 * SIDE),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_CONSTANT if searching and rng.random() < 0.5 else cv2.BORDER_REPLICATE,
    )
    picture = cv2.resize(double, (SIDE, SIDE), interpolation=cv2.INTER_AREA)

    filmed_at = project(shot.homography, np.array([place.at for place in shot.layout.places]))
    inside = np.minimum(filmed_at, shot.picture.shape[1::-1] - filmed_at).min(1)
    at, kinds = project(np.linalg.inv(to_picture), filmed_at), shot.painting.kinds.copy()
    x, y = at.clip(0, SIDE - 1).astype(int).T
    hidden = cv2.blur(picture[..., 3], (round(0.35 * pitch),) * 2)[y, x] / 255
    kinds[((hidden > 0.15) | (inside < 6)) & (kinds != NONE)] = IGNORED
    kept = (hidden < 0.6) & (inside > -15) & (np.abs(at - SIDE / 2).max(1) < SIDE / 2 + 10) & in_range
    labels = np.full((MOST_LABELS, 6), NONE, np.float32)
    labels[: kept.sum()] = np.column_stack([at, kinds, shot.painting.colours])[kept][:MOST_LABELS]
    bare = at[kept & (kinds >= 0) & (kinds < PENGUIN) & (not searching)]
    gains = Light(picture[..., :3], bare).gains()
    return picture, labels, np.float32([pitch, not shot.painting.photographed_table, *gains])
