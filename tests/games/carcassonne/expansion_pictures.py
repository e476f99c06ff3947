"""Reads the labelled pictures of single tiles of the two expansions, and the marks on real tables."""

import cv2
import numpy as np

from companion.files.pictures import read_picture
from companion.games.carcassonne.game import Carcassonne
from companion.games.carcassonne.recognition.classifier import classify_found
from companion.games.carcassonne.recognition.naming import name
from companion.games.carcassonne.recognition.taught import Taught
from companion.games.carcassonne.rules.tile import Tile
from companion.vision.quads import SQUARE, Pyramid
from tests.games.carcassonne.real_pictures import photo_path
from tools.carcassonne.faces import unframed

MARKS = ("inn", "cathedral", "herd")
TILE_PIXELS, TABLE_PIXELS = 56, 140


def labels(shared):
    lines = (shared / "carcassonne/tiles/expansion-labels.tsv").read_text().splitlines()
    return [(file, Tile.parse(label)) for file, label in (line.split("\t") for line in lines)]


def on_a_table(face, degrees):
    """The picture of a tile that is turned clockwise, and the corners of the cell that is nearest to upright."""
    small = cv2.resize(face, (TILE_PIXELS, TILE_PIXELS), interpolation=cv2.INTER_AREA)
    move = cv2.getRotationMatrix2D(((TILE_PIXELS - 1) / 2,) * 2, -degrees, 1)
    move[:, 2] += (TABLE_PIXELS - TILE_PIXELS) / 2
    corners = cv2.transform((SQUARE * TILE_PIXELS + (TILE_PIXELS - 1) / 2)[None], move)[0]
    table = cv2.warpAffine(small, move, (TABLE_PIXELS,) * 2, borderValue=(110, 140, 175))
    return table, np.roll(corners, round(degrees / 90), axis=0)


def read_singly(shared):
    """For each picture at four angles: its file, the tile as it lies, and the tile and sure meeples that were read."""
    rng, taught = np.random.default_rng(0), Taught(None)
    for file, label in labels(shared):
        face = unframed(shared / "carcassonne/tiles", file)
        for quarters in range(4):
            table, quad = on_a_table(face, 90 * quarters + rng.uniform(-44, 44))
            detection = classify_found(Pyramid(table), {(0, 0): quad}).get((0, 0))
            read = detection and name((0, 0), detection, taught).seen.likeliest
            yield (
                file,
                label.turned(quarters),
                read,
                sum(each.meeple.sure for each in detection.figures) if detection else 0,
            )


def has_its_marks(tile, read):
    return bool(read) and all(tile.has(mark) == read.has(mark) for mark in MARKS)


def marks_on(shared, photo):
    """How many tiles of a real table were read with each mark, and where."""
    found = Carcassonne().read(read_picture(photo_path(shared, photo))).found
    tiles = [(tile["at"], Tile.parse(tile["tile"])) for tile in found["tiles"]]
    return found, [(mark, at) for at, tile in tiles for mark in (*MARKS, "pigsty") if tile.has(mark)]
