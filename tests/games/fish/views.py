"""The real photo's board with drawn solid figures on it, under drawn lamps, seen from any height."""

import json

import cv2
import numpy as np

from companion.vision.arrays import distances, project, scaling
from companion.vision.colour import named_colour
from tests.games.fish.figures import Figure, carve
from tests.games.fish.lamps import hang_lamps, stand
from tests.grading import SHARED

PITCH, SIDE = 72, 900
TEAMS = ("red", "yellow", "green", "blue") * 2


def seen_from(degrees, style, seed):
    """A picture of 1280 by 720 pixels and its truth."""
    rng, photo = np.random.default_rng(seed), SHARED / "fish/photos/ffg-opening.jpg"
    tiles = json.loads(photo.with_suffix(".json").read_text())["tiles"]
    at = np.array([tile["at"] for tile in tiles], float)
    size = PITCH / np.median(np.sort(distances(at, at))[:, 1])
    turn = np.vstack([cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), size), [0, 0, 1]])
    to_table = scaling(1, SIDE / 2) @ turn @ scaling(1, -at.mean(0))
    table = cv2.warpPerspective(cv2.imread(str(photo)), to_table, (SIDE, SIDE)).astype(np.float32) / 255
    at, occupied = project(to_table, at), rng.choice(len(tiles), len(TEAMS), replace=False).tolist()

    feet = at[occupied] - SIDE / 2 + rng.normal(0, 0.05 * PITCH, (len(TEAMS), 2))
    figures = [carve(rng, style).placed(foot, rng.uniform(0, 2 * np.pi), PITCH) for foot in feet]
    paint = np.concatenate([f.painted(np.array(named_colour(t)), {}) for f, t in zip(figures, TEAMS, strict=True)])
    tilt = np.radians(degrees)
    stand(rng, table, Figure.crowd(figures), paint, np.array([0, -np.tan(tilt)]), np.eye(2), hang_lamps(rng))

    away = 18 * PITCH
    pose = np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -np.sin(tilt), away]]) @ scaling(1, -SIDE / 2)
    camera = np.array([[0.95 * away, 0, 640], [0, 0.95 * away, 360], [0, 0, 1]]) @ pose
    large = cv2.warpPerspective(table, scaling(2, 0.5) @ camera, (2560, 1440), borderMode=cv2.BORDER_REPLICATE)
    picture = (cv2.resize(large, (1280, 720), interpolation=cv2.INTER_AREA).clip(0, 1) * 255).astype(np.uint8)
    at = project(camera, at).tolist()
    return picture, {
        "tiles": [{"at": at[i], "fish": None if i in occupied else tile["fish"]} for i, tile in enumerate(tiles)],
        "penguins": [{"at": at[tile], "colour": team} for tile, team in zip(occupied, TEAMS, strict=True)],
    }
