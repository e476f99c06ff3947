"""Pictures of tables made from the simulator's tile art, quickly and without its camera."""

import io

import cv2
import numpy as np
from PIL import Image

from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.scene import art

SIZE = (900, 700)
TILE = 72
VILLAGE = {
    (0, 0): "city:N road:EW",
    (1, 0): "road:SW",
    (-1, 0): "road:E road:S road:W",
    (0, -1): "city:ES+",
    (1, -1): "city:W",
    (0, 1): "monastery",
    (1, 1): "river:EW road:NS",
}
SHEET = [
    *["hut river:NS"] * 3,
    "hut river:NE",
    "hut river:NEW",
    "hut river:EW road:S",
    "hut river:ES road:NW",
    "city:E city:W hut river:NS",
    "hut river:N",
    "city:ES hut river:W",
    "hut river:NS road:EW",
    "city:N hut river:EW",
]
"""The ten huts that we list, and two that we do not."""
PAINTS = {"red": (35, 30, 190), "blue": (170, 80, 25), "green": (60, 140, 50)}


def picture(tiles, discs=(), angle=0, shift=(0, 0), pitch=1.01, light=1.0):
    """A tile is a description, or a picture of its own. A disc is a colour and a point in cells."""
    table = np.full((*SIZE[::-1], 3), (175, 185, 195), np.uint8)
    for cell, tile in tiles.items():
        x, y = (round(along - TILE / 2) for along in pixel(cell, pitch))
        drawn = face(tile) if isinstance(tile, str) else tile
        table[y : y + TILE, x : x + TILE] = cv2.resize(drawn, (TILE, TILE), interpolation=cv2.INTER_AREA)
    for colour, point in discs:
        cv2.circle(table, pixel(point, pitch), round(0.19 * TILE), PAINTS[colour], -1, cv2.LINE_AA)
    move = cv2.getRotationMatrix2D(pixel((0, 0)), -angle, 1) + np.array([[0, 0, shift[0]], [0, 0, shift[1]]])
    return cv2.convertScaleAbs(cv2.warpAffine(table, move, SIZE, borderMode=cv2.BORDER_REPLICATE), alpha=light)


def sheet(texts, side=180, gap=0):
    """An A4 page with tiles of 45 mm edge to edge, three in a row, as fans lay them out for printing."""
    step = side + gap
    page = np.full((max(1188, 240 + 4 * step), 300 + 3 * step, 3), 255, np.uint8)
    for number, text in enumerate(texts):
        x, y = 150 + step * (number % 3), 120 + step * (number // 3)
        page[y : y + side, x : x + side] = art.face(Tile.parse(text), side)
        cv2.rectangle(page, (x, y), (x + side, y + side), (40, 40, 40))
    return page


def as_pdf(*pages):
    first, *others = (Image.fromarray(page[..., ::-1]) for page in pages)
    first.save(file := io.BytesIO(), "PDF", save_all=True, append_images=others)
    return file.getvalue()


def face(text):
    return art.face(Tile.parse(text)).copy()


def pixel(point, pitch=1.01):
    return tuple(round(size / 2 + along * TILE * pitch) for size, along in zip(SIZE, point, strict=True))
