"""The fish game's network beside a plain method, on the real photo and the composited ones: `./run bench spotter`.

The plain method is handed each tile's true centre. It whitens the ice, takes a large patch of ink for a penguin, and
otherwise counts the blots. Its two thresholds are the best of a grid on these very pictures, which flatters it.

Then the real photo with drawn solid figures and shadows, from lower and lower down.
"""

import json
import re
from itertools import product

import cv2
import numpy as np

from companion.games.fish.recognition.photo import read
from companion.vision.observation import NoBoard
from tests.games.fish.views import seen_from
from tests.grading import FILMS, SHARED, grade
from tools.fish_model.figures import STYLES


def plain(picture, at, pitch, ink_level, penguin_share):
    side = round(0.62 * pitch)
    patch = cv2.resize(cv2.getRectSubPix(picture, (side, side), tuple(at)), (40, 40), interpolation=cv2.INTER_AREA)
    inside = np.hypot(*(np.mgrid[:40, :40] - 19.5)) < 20
    ink = ((patch / np.percentile(patch[inside], 90, axis=0)).min(2) < ink_level) & inside
    if ink.sum() > penguin_share * inside.sum():
        return None
    blots = cv2.connectedComponentsWithStats(ink.astype(np.uint8))[2][1:, cv2.CC_STAT_AREA]
    return int(np.clip((blots > 0.3 * blots.max(initial=0)).sum(), 1, 3))


def from_the_side(degrees, boards=12):
    totals = np.zeros(5, int)
    for seed in range(boards):
        picture, truth = seen_from(degrees, STYLES[seed % len(STYLES)], 100 + seed)
        try:
            found = read(picture).found
        except NoBoard:
            found = {"warnings": ["no board"]}
        passed, figures = grade("photo", truth, [found])
        totals += [passed, *map(int, re.findall(r"(?:tiles|penguins|invented|errors) (\d+)", figures))]
    whole, tiles, penguins, invented, silent = totals
    print(
        f"{degrees} degrees: boards {whole}/{boards}, tiles {tiles}/{60 * boards}, penguins {penguins}/{8 * boards}, "
        f"invented {invented}, silent errors {silent}"
    )


def main():
    photos = [SHARED / "fish/photos/ffg-opening.jpg", *(SHARED / f"fish/films/{film}-midgame.jpg" for film in FILMS)]
    cases, spotted = [], 0
    for photo in photos:
        picture, tiles = cv2.imread(str(photo)), json.loads(photo.with_suffix(".json").read_text())["tiles"]
        found, centres = read(picture).found["tiles"], np.array([tile["at"] for tile in tiles])
        pitch = np.median(np.sort(np.linalg.norm(centres[:, None] - centres, axis=2))[:, 1])
        for tile in tiles:
            cases.append((picture, tile["at"], pitch, tile["fish"]))
            near = [other for other in found if np.hypot(*np.subtract(other["at"], tile["at"])) < pitch / 2]
            spotted += [other["fish"] for other in near] == [tile["fish"]]
    best = max(
        sum(plain(picture, at, pitch, *thresholds) == fish for picture, at, pitch, fish in cases)
        for thresholds in product((0.4, 0.5, 0.6, 0.7, 0.8), (0.3, 0.4, 0.5, 0.6))
    )
    print(f"{len(cases)} tiles: the network reads {spotted} right, the plain method {best}")
    for degrees in (0, 30, 40, 45, 50, 55, 60):
        from_the_side(degrees)


if __name__ == "__main__":
    main()
