"""Other people's pictures, which are kept outside the project, parted into training's and the benchmark's."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from tools.fish.hands import keyed_hand
from tools.fish.paint import Image
from tools.fish.printings import PITCH, SIZE


@dataclass(frozen=True)
class Material:
    faces: list[list[Image]]
    """Real tiles with one, two and three fish."""
    fish: list[Image]
    """Single fish from them, lying along x."""
    tables: list[Image]
    hands: list[Image]


def for_training(pictures: Path) -> Material:
    faces = [[_art(pictures / f"fish/art/{count}-fish.png")] for count in ("one", "two", "three")]
    tables = _photos(pictures, "clutter/*.jpg", "carcassonne/boards/*.jpg", "carcassonne/unlabelled/*.jpg")
    hands = [keyed_hand(path) for path in sorted(pictures.glob("hands/photos/more/*.jpg"))]
    fish = [fish for count, (face,) in enumerate(faces, 1) for fish in _fish(face, count)]
    return Material(faces, fish, tables, hands)


def for_benchmark(pictures: Path) -> Material:
    tables = _photos(pictures, "carcassonne/snapshots/*.jpg", "carcassonne/strangers/*.jpg")
    hands = [keyed_hand(path) for path in sorted(pictures.glob("hands/photos/*.png"))]
    return Material(_photographed(pictures / "fish/photos/ffg-opening.jpg"), [], tables, hands)


def _photos(pictures: Path, *patterns: str) -> list[Image]:
    photos = [_read(path) for pattern in patterns for path in sorted(pictures.glob(pattern))]
    return [cv2.resize(p, None, fx=(f := 800 / min(p.shape[:2])), fy=f, interpolation=cv2.INTER_AREA) for p in photos]


def _read(path: Path, mode: int = cv2.IMREAD_COLOR) -> Image:
    return np.asarray(cv2.imdecode(np.fromfile(path, np.uint8), mode), np.float32) / 255


def _art(path: Path) -> Image:
    art = _read(path, cv2.IMREAD_UNCHANGED)
    art[art[..., 3] < 0.9] = art[len(art) // 2, 4]
    return _cut(art[..., :3].copy(), np.divide(art.shape[1::-1], 2), art.shape[1])


def _fish(face: Image, count: int) -> Iterator[Image]:
    """The largest patches that are dark or not blue."""
    ink = np.maximum(4 * (face[..., 2] - face[..., 0] + 0.15), 4 * (0.65 - face.max(2))).clip(0, 1)
    ink *= np.hypot(*(np.mgrid[:SIZE, :SIZE] - SIZE / 2)) < 0.36 * PITCH
    _, numbers, sizes, _ = cv2.connectedComponentsWithStats(np.uint8(ink > 0.75))
    for number in 1 + np.argsort(-sizes[1:, cv2.CC_STAT_AREA])[:count]:
        own = cv2.dilate(np.uint8(numbers == number), np.ones((3, 3)))
        centre, sides, angle = cv2.minAreaRect(cv2.findNonZero(own))
        turn = cv2.getRotationMatrix2D(centre, angle + 90 * (sides[0] < sides[1]), 1)
        size = round(max(sides)), round(min(sides))
        turn[:, 2] += np.divide(size, 2) - centre
        yield cv2.warpAffine(np.dstack([face, ink * own]), turn, size)


def _photographed(photo: Path) -> list[list[Image]]:
    """The half of each kind that glare has spared most, with the lamp's colour taken out."""
    picture, tiles = _read(photo), json.loads(photo.with_suffix(".json").read_text())["tiles"]
    at = np.array([tile["at"] for tile in tiles], float)
    pitch = np.median(np.sort(np.linalg.norm(at[:, None] - at, axis=2))[:, 1])
    kinds = []
    for fish in (1, 2, 3):
        faces = [_cut(picture, np.array(tile["at"], float), pitch) for tile in tiles if tile["fish"] == fish]
        faces = [face * np.float32(0.92 / np.percentile(face[20:60, 20:60], 80, axis=(0, 1))) for face in faces]
        kinds.append(sorted(faces, key=lambda face: -face[20:60, 20:60].std())[: len(faces) // 2])
    return kinds


def _cut(picture: Image, centre: Image, pitch: float) -> Image:
    side = round(SIZE * pitch / PITCH)
    return cv2.resize(
        cv2.getRectSubPix(picture, (side, side), centre.tolist()), (SIZE, SIZE), interpolation=cv2.INTER_AREA
    )
