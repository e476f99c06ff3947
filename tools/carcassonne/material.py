"""Other people's pictures, which are kept outside the project, parted into training's and the benchmark's."""

from __future__ import annotations

from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np

from tools.carcassonne.boards import Box, Workshop
from tools.carcassonne.drawn import drawn_faces
from tools.carcassonne.faces import Face, Pixels, printed_faces
from tools.carcassonne.foreign import with_more_cities
from tools.carcassonne.hands import hand_photos
from tools.carcassonne.huts import with_hut
from tools.carcassonne.photos import LabelledPhoto, labelled_photos

OLD_PHOTOS = (
    *(f"unlabelled/{number}.jpg" for number in range(1, 8)),
    "boards/c1-river.jpg",
    "unlabelled/8.jpg",
    *(f"boards/c1-{name}.jpg" for name in ("wood", "oblique")),
    *(f"snapshots/c1-{name}.jpg" for name in ("cathedrals", "inns", "tray", "tungsten")),
)
NEW_PHOTOS = ("unlabelled/9.jpg", "unlabelled/10.jpg", "boards/c2-discs.jpg", "boards/c2-bad-join.jpg")
TRAINED_ON = (*OLD_PHOTOS, *NEW_PHOTOS, "boards/c3-glossy.jpg")
HELD_OUT = (
    *(f"snapshots/{name}.jpg" for name in ("c1-low", "c1-traders", "c2-close", "c2-glare")),
    *(f"strangers/c2-{name}.jpg" for name in ("cutout", "loose-tile", "table-edge")),
)
_OLD_INNS = ("inns-cathedrals-c1-large", "inns-cathedrals-c1")
_NEW_INNS = ("inns-cathedrals-c2", "inns-cathedrals-c2-large")
# Each made-up board takes its tiles from one of these mixtures of tile folders and photos.
MIXTURES = (
    *((photo,) for photo in OLD_PHOTOS[1:8:2]),
    *((photo, *_OLD_INNS) for photo in OLD_PHOTOS[0:8:2]),
    (*OLD_PHOTOS[8:], "old extras"),
    OLD_PHOTOS[9:],
    ("c1", "c1-large", "river-c1"),
    ("c1-large", "river-c1", "river-c1", "photographed rivers", "huts"),
    ("river-c1", "photographed rivers", "river-2-c1-large", "river-2-c1", "old extras"),
    (*_OLD_INNS, "river-2-c1-large", "river-2-c1", "more c1-large"),
    (*_OLD_INNS, "more unlabelled/1.jpg", "more unlabelled/2.jpg", "more c1"),
    NEW_PHOTOS,
    (*NEW_PHOTOS[2:], *_NEW_INNS, "new extras"),
    ("c2", "pigsties"),
    ("c2", "pigsties", "pigsties", *_NEW_INNS, "more c2"),
    ("c2", "river-c2", "river-c3", "river-c2", "huts"),
    ("river-c2", "river-c3", "river-2-c2", "river-2-c2-large", "river-2-c2", "huts"),
    (*_NEW_INNS, "river-2-c2", "river-2-c2-large", "river-c2", "more c2"),
    ("c3-scans",),
    ("c3-scans", "boards/c3-glossy.jpg", "new extras"),
    ("c3", "river-c3", "river-c2", "boards/c3-glossy.jpg"),
    ("inns-cathedrals-c3", "inns-cathedrals-c31", "c3"),
    ("drawn",),
    ("drawn", "drawn expansions"),
    ("drawn", "drawn expansions"),
    ("drawn rivers", "drawn twins"),
    ("drawn rivers", "drawn twins", "drawn expansions"),
    ("made up", "drawn expansions"),
    ("made up",),
)
# Parts of photos with no tile in them, as shares of (left, top, right, bottom).
TABLES = (
    ("1.jpg", 0.0, 0.66, 1.0, 0.94),
    ("4.jpg", 0.0, 0.0, 0.24, 1.0),
    ("4.jpg", 0.8, 0.0, 1.0, 1.0),
    ("5.jpg", 0.0, 0.45, 0.16, 1.0),
    ("5.jpg", 0.74, 0.0, 1.0, 0.48),
    ("6.jpg", 0.0, 0.46, 0.24, 1.0),
    ("7.jpg", 0.0, 0.0, 0.18, 1.0),
    ("7.jpg", 0.75, 0.3, 1.0, 1.0),
    ("8.jpg", 0.0, 0.0, 0.3, 0.23),
    ("8.jpg", 0.8, 0.0, 1.0, 1.0),
    ("9.jpg", 0.0, 0.0, 0.22, 1.0),
)


def for_training(pictures: Path, seed: int) -> tuple[Workshop, list[LabelledPhoto]]:
    rng, photos = np.random.default_rng(seed), labelled_photos(pictures / "carcassonne", TRAINED_ON)
    faces = printed_faces(pictures / "carcassonne/tiles")
    printed = _by_answer(faces)
    for art, new in (("old", False), ("new", True)):
        folders = [name for name in faces if ("c1" not in name) == new and "extras" not in name]
        faces[f"{art} extras"] = [face for name in folders for face in faces[name] if face.extras.any()]
    faces |= {photo.name: photo.clear_faces(printed) for photo in photos}
    faces["photographed rivers"] = [face for photo in photos for face in faces[photo.name] if "river" in face.notation]
    rivers = [face for name in faces if "river-" in name or name == "photographed rivers" for face in faces[name]]
    faces["huts"] = [hut for face in rivers if "monastery" not in face.notation and (hut := with_hut(rng, face))]
    for name in ("c1", "c1-large", "c2", *OLD_PHOTOS[:2]):
        faces[f"more {name}"] = with_more_cities(rng, faces[name], 25)
    faces |= drawn_faces(rng)
    boxes = [Box([face for name in mixture for face in faces[name]]) for mixture in MIXTURES]
    emblems = [emblem for photo in photos for emblem in photo.emblems]
    return Workshop(boxes, _table_photos(pictures), hand_photos(pictures), emblems), photos


def for_benchmark(pictures: Path) -> Workshop:
    """The held-out photos' tiles on drawn tables. One photo is left out, as its trade goods are not labelled."""
    photos = labelled_photos(pictures / "carcassonne", [name for name in HELD_OUT if "traders" not in name])
    printed = _by_answer(printed_faces(pictures / "carcassonne/tiles"))
    editions = ([photo for photo in photos if art in photo.name] for art in ("c1", "c2"))
    boxes = [Box([face for photo in edition for face in photo.clear_faces(printed)]) for edition in editions]
    return Workshop(boxes, [], hand_photos(pictures), [])


def _by_answer(folders: dict[str, list[Face]]) -> dict[bytes, list[Face]]:
    alike = defaultdict(list)
    for pose in (pose for faces in folders.values() for face in faces for pose in face.poses()):
        alike[pose.answer.tobytes()].append(pose)
    return alike


def _table_photos(pictures: Path) -> list[Pixels]:
    photos = []
    for name, *shares in TABLES:
        photo = np.asarray(cv2.imread(str(pictures / "carcassonne" / "unlabelled" / name)))
        left, top, right, bottom = (np.array(shares) * (photo.shape[1::-1] * 2)).astype(int)
        photos.append(photo[top:bottom, left:right])
    photos += [np.asarray(cv2.imread(str(path))) for path in sorted(pictures.glob("clutter/*.jpg"))]
    return [_at_most(photo, 700) for photo in photos]


def _at_most(photo: Pixels, side: int) -> Pixels:
    scale = min(1, side / min(photo.shape[:2]))
    return np.asarray(cv2.resize(photo, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
