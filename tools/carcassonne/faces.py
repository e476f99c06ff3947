"""Tile pictures to train on, each with its notation and a map of what lies where on it."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.games.carcassonne.recognition.traits import (
    EXTRA_TRAITS,
    EXTRAS,
    GROUNDS,
    IS_TILE,
    IS_UNKNOWN,
    SIDES,
    TRAITS,
    extras_of,
    traits_of,
)
from companion.games.carcassonne.rules.tile import Tile
from companion.vision.arrays import Floats

Pixels = NDArray[np.uint8]

SIZE = 64
LABELS = Path(__file__).with_name("tile-labels.tsv")
# How much of a picture is frame or drop shadow, in its (left, top, right, bottom).
FRAMES = {
    "c1": (0.03, 0.05, 0.08, 0.08),
    "river-c1": (0.04, 0.05, 0.08, 0.08),
    "c3": (0.04, 0.04, 0.05, 0.05),
    "river-c2": (0.04, 0.04, 0.05, 0.05),
    "river-c3": (0.04, 0.04, 0.05, 0.05),
    "inns-cathedrals-c1": (0.04, 0.05, 0.08, 0.08),
    "river-2-c1": (0.04, 0.05, 0.08, 0.08),
    "inns-cathedrals-c2": (0.04, 0.04, 0.05, 0.05),
    "inns-cathedrals-c3": (0.04, 0.04, 0.05, 0.05),
    "river-2-c2": (0.04, 0.04, 0.05, 0.05),
}
UNSEEN = ("field:", "herd", "pigsty")  # words of a label that are no traits
SHIELD, EMBLEM, TABLE, UNMAPPED = len(GROUNDS), len(GROUNDS) + 1, len(GROUNDS) + 2, 255
"""What a map of a board shows besides the GROUNDS."""
MIDDLES = {"N": (32, 2), "E": (61, 32), "S": (32, 61), "W": (2, 32)}


@dataclass
class Face:
    """One tile's picture, SIZE pixels square. `ground` holds indices into GROUNDS."""

    picture: Pixels
    notation: str
    ground: Pixels
    emblem: Floats | None = None  # where on the picture
    extras: Floats = field(default_factory=lambda: np.zeros(len(EXTRAS), np.float32))

    @cached_property
    def traits(self) -> Floats:
        return traits_of(self.notation)

    @cached_property
    def answer(self) -> Floats:
        """What the namer should say of it."""
        answer = np.zeros(IS_UNKNOWN + 1, np.float32)
        answer[:TRAITS], answer[EXTRA_TRAITS] = self.traits, self.extras
        answer[IS_TILE], answer[IS_UNKNOWN] = 1, self.emblem is not None
        return answer

    @cached_property
    def map(self) -> Pixels:
        marked = self.ground.copy()
        for kind, at in ((SHIELD, self.shield if "+" in self.notation else None), (EMBLEM, self.emblem)):
            if at is not None:
                cv2.circle(marked, at.round().astype(int).tolist(), 6, (kind,), -1)
        return marked

    @cached_property
    def edges(self) -> tuple[int, ...]:
        return tuple(int(edge) for edge in self.traits[:16].reshape(4, 4).argmax(axis=1))

    @cached_property
    def stands(self) -> dict[int, NDArray[np.intp]]:
        """For each kind of ground, the pixels on which a player would put a meeple."""
        places = {}
        for kind in np.unique(self.ground):
            depth = cv2.distanceTransform((self.ground == kind).astype(np.uint8), cv2.DIST_L2, 3)
            depth[:4] = depth[-4:] = depth[:, :4] = depth[:, -4:] = 0
            if depth.max() > 0:
                places[int(kind)] = np.argwhere(depth >= min(6, 0.6 * depth.max()))[:, ::-1]
        return places

    @cached_property
    def shield(self) -> NDArray[np.intp]:
        """The coldest spot of its city: the shield if it has one, and else where a meeple may be hiding none."""
        blue, _, red = cv2.split(cv2.blur(self.picture, (7, 7)).astype(np.float32))
        city = cv2.dilate((self.ground == GROUNDS.index("city")).astype(np.uint8), np.ones((5, 5)))
        return np.array(cv2.minMaxLoc(blue - 0.5 * red, city)[3])

    def _moved(self, picture: Pixels, ground: Pixels, sides: str) -> Face:
        notation = self.notation.translate(str.maketrans(SIDES, sides))
        return Face(np.ascontiguousarray(picture), notation, np.ascontiguousarray(ground), extras=self.extras)

    def poses(self) -> list[Face]:
        """The four turns of the tile and of its mirror image."""
        poses = [self, self._moved(self.picture[:, ::-1], self.ground[:, ::-1], "NWSE")]
        for _ in range(6):
            last = poses[-2]
            turned = np.rot90(last.picture, -1), np.rot90(last.ground, -1)
            poses.append(last._moved(*turned, "ESWN"))
        return poses


def labelled(picture: Pixels, label: str, ground: Pixels | None = None) -> Face:
    """`label` is a tile's whole description. Without a `ground`, that is told from the picture's colours."""
    notation = " ".join(word for word in label.replace("*", "").split() if not word.startswith(UNSEEN))
    ground = _ground(picture, notation) if ground is None else ground
    return Face(picture, notation, ground, extras=extras_of(Tile.parse(label)))


def unframed(folder: Path, name: str) -> Pixels:
    picture = np.asarray(cv2.imread(str(folder / name)))
    height, width = picture.shape[:2]
    frame = np.array(FRAMES.get(name.partition("/")[0], (0.01,) * 4)) * (width, height, width, height)
    left, top, right, bottom = frame.round().astype(int)
    return picture[top : height - bottom, left : width - right]


def printed_faces(folder: Path) -> dict[str, list[Face]]:
    """The labelled pictures of printed tiles, by the sub-folder that holds them."""
    faces: dict[str, list[Face]] = {}
    for line in (LABELS.read_text() + (folder / "expansion-labels.tsv").read_text()).splitlines():
        name, label = line.split("\t")
        small = cv2.resize(unframed(folder, name), (SIZE, SIZE), interpolation=cv2.INTER_AREA).astype(np.uint8)
        faces.setdefault(name.partition("/")[0], []).append(labelled(small, label))
    return faces


def _ground(picture: Pixels, notation: str) -> Pixels:
    """Tells grass, city, road and water apart by colour, knowing which sides they reach."""
    hue, saturation, value = cv2.split(cv2.cvtColor(cv2.GaussianBlur(picture, (3, 3), 0), cv2.COLOR_BGR2HSV))
    grass = (hue > 28) & (hue < 80) & (saturation > 55)
    looks = {
        "city": _opened(~grass, 11 if "road" in notation else 5),  # wider than any road, which is no grass either
        "river": _opened((hue >= 85) & (hue < 135), 3),
        "road": (saturation < 70) & (value > 125) & ((hue < 85) | (saturation < 30)),
    }
    ground = np.zeros((SIZE, SIZE), np.uint8)
    for kind, mask in looks.items():
        words = [word for word in notation.split() if word.startswith(kind)]
        if kind == "road":
            mask = mask & (ground != GROUNDS.index("city"))
        for side in set("".join(words)) & set(SIDES):
            ground[_patch_at(mask, MIDDLES[side])] = GROUNDS.index(kind)
        if kind == "city" and "river" in notation:
            ground[looks["river"] & _opened(looks["river"], 5)] = 0
    if "monastery" in notation:
        walls = _opened(~grass & (ground != GROUNDS.index("river")), 7)
        ground[_patch_at(walls, (32, 30))] = GROUNDS.index("monastery")
    if "garden" in notation:
        beds = cv2.blur((~grass & (ground == 0)).astype(np.float32), (11, 11))
        cv2.circle(ground, cv2.minMaxLoc(beds)[3], 8, (GROUNDS.index("garden"),), -1)
    return ground


def _opened(mask: NDArray[np.bool_], size: int) -> NDArray[np.bool_]:
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (size, size))
    whole = cv2.medianBlur(mask.astype(np.uint8), 3)
    return np.asarray(cv2.morphologyEx(whole, cv2.MORPH_OPEN, disc) > 0)


def _patch_at(mask: NDArray[np.bool_], point: tuple[int, int]) -> NDArray[np.bool_]:
    """The connected part of a mask that is largest around a point."""
    _, parts = cv2.connectedComponents(mask.astype(np.uint8))
    x, y = point
    near = parts[max(0, y - 7) : y + 8, max(0, x - 7) : x + 8]
    if not near.any():
        return np.zeros_like(mask)
    return np.asarray(parts == np.bincount(near[near > 0]).argmax())
