"""Finds the board in a picture: one tile anywhere, and from it the rest, neighbour by neighbour."""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from companion.games.carcassonne.judging.likely import opens_a_game
from companion.games.carcassonne.recognition import traits as t
from companion.games.carcassonne.recognition.detections import detect_tiles
from companion.games.carcassonne.recognition.grid import Grid, expected, rim, smoothed, upright
from companion.games.carcassonne.recognition.naming import tile_costs
from companion.games.carcassonne.recognition.networks import locate, read_crops
from companion.games.carcassonne.rules.sides import Cell
from companion.vision.arrays import Array, Floats, chance
from companion.vision.quads import SQUARE, Pyramid, sizes, within

SMALLEST_TILE = 26  # pixels: the networks were trained on none smaller
TILES_ACROSS = (3.2, 4.6, 6.6, 9.5, 13.5, 19.5)  # the picture's shorter side: the locator bridges each step
GUESSES_PER_SIZE = 40  # one good guess is enough, and each costs a millisecond
MOST_TILES = 400  # more than every box together, so that a patterned floor cannot go on for ever
MOST_BOARDS = 6  # groups of tiles: the board, and a few drawn or spare ones
STRAY = 0.36  # how far, in tiles, a tile may lie from where its neighbours put it
FEW = 8  # tiles: so small a lattice may be chance
_NO_CLOTH = 0.995  # the namer's chance of a tile: green checks come close to it


def find_board(pyramid: Pyramid, bare: Pyramid | None = None) -> Grid:
    """The largest group of touching tiles; of lone ones a start tile, or else the most central. Empty if none.

    `bare` is the table with no board on it. On a green cloth, it is all that says where to look for the first tile.
    """
    groups = [_without_cloth(pyramid, group) for group in find_groups(pyramid, bare=bare)]
    return next((group for group in ranked(pyramid, groups) if is_convincing(pyramid, group)), {})


def ranked(pyramid: Pyramid, groups: list[Grid]) -> list[Grid]:
    centre = np.array([pyramid.width, pyramid.height]) / 2

    def merit(grid: Grid) -> tuple[int, bool, float]:
        lone = detect_tiles(pyramid, grid, turns=1).values() if len(grid) == 1 else ()
        opens = any(opens_a_game(next(iter(tile_costs(detection.traits)))) for detection in lone)
        return len(grid), opens, -float(np.hypot(*(np.mean(list(grid.values()), axis=(0, 1)) - centre)))

    return sorted(filter(None, groups), key=merit, reverse=True)


def is_convincing(pyramid: Pyramid, grid: Grid) -> bool:
    """Leaves behind a fence may pass for a lattice, but the namer cannot say what is on most of its tiles.

    Any busy print is most like a tile that is all city, and no board is made of those.
    """
    sample = detect_tiles(pyramid, dict(list(grid.items())[:: 1 + len(grid) // 12])).values()
    plain = (each for each in sample if each.plain_sides == 4 and each.confidence > _NO_CLOTH)
    return sum(set(each.outline[:4]) != {t.EDGES.index("city")} for each in plain) >= len(sample) / 2


def _without_cloth(pyramid: Pyramid, group: Grid) -> Grid:
    """A lattice can grow on over a checked cloth. Of a small or doubtful one, only the first plain tiles stay."""
    if len(group) > FEW and is_convincing(pyramid, group):
        return group
    detections = detect_tiles(pyramid, dict(list(group.items())[:FEW]))
    plain = {cell: detection.quad for cell, detection in detections.items() if detection.is_a_tile(_NO_CLOTH)}
    if not plain or len(plain) == len(group):
        return plain
    return tiles_at(pyramid, list(plain), np.array(list(plain.values())))  # Their quads were smoothed with the cloth's.


def find_groups(
    pyramid: Pyramid, most: int = MOST_BOARDS, guesses: int = GUESSES_PER_SIZE, bare: Pyramid | None = None
) -> list[Grid]:
    """Groups of touching tiles."""
    groups: list[Grid] = []
    for seed in _seeds(pyramid, guesses, bare):
        if len(groups) < most and not any(_covers(group, seed) for group in groups):
            groups.append(upright(smoothed(grow(pyramid, {(0, 0): seed}))))
    return groups


def grow(pyramid: Pyramid, start: Grid) -> Grid:
    """Adds every tile that can be reached. A cell is tried again once more is known round it."""
    grid = dict(start)
    tried: Counter[Cell] = Counter()
    while len(grid) < MOST_TILES:
        support = Counter((x + dx, y + dy) for x, y in grid for dx in (-1, 0, 1) for dy in (-1, 0, 1))
        cells = [cell for cell in rim(grid) if support[cell] > tried[cell]]
        if not cells:
            break
        for cell in cells:
            tried[cell] = support[cell] + 1
        grid |= tiles_at(pyramid, cells, expected(grid, cells))
    return grid


def tiles_at(pyramid: Pyramid, cells: Sequence[Cell], guesses: Floats) -> Grid:
    """Those of the cells that hold a tile near the guess, with its measured quad."""
    kept = np.flatnonzero(pyramid.holds(guesses) & _is_squarish(guesses))
    quads = guesses[kept]
    for step, least in ((locate, 0.1), (locate, 0.3), (_confirmed, 0.5)):
        if len(kept):
            quads, confidence, *_ = step(pyramid, quads)
            stray = np.hypot(*(quads - guesses[kept]).mean(axis=1).T) / sizes(guesses[kept])
            good = (confidence > least) & (stray < STRAY) & (np.abs(np.log(sizes(quads) / sizes(guesses[kept]))) < 0.25)
            kept, quads = kept[good], quads[good]
    return {cells[index]: quad for index, quad in zip(kept.tolist(), quads, strict=True)}


def _confirmed(pyramid: Pyramid, quads: Floats) -> tuple[Floats, Floats]:
    """The namer's answer: finer quads, and the chance that each is a tile."""
    answers, _ = read_crops(pyramid.crops(quads, t.NAMER_SPAN, t.CROP))
    return within(quads, SQUARE + answers[:, t.NUDGE].reshape(-1, 4, 2)), chance(answers[:, t.IS_TILE])


def _seeds(pyramid: Pyramid, guesses: int, bare: Pyramid | None) -> list[Floats]:
    """Single tiles, the surest first. The locator pulls rough guesses onto them."""
    shorter = min(pyramid.width, pyramid.height)
    tried = [_guesses(pyramid, shorter / n, guesses, bare) for n in TILES_ACROSS if shorter / n >= SMALLEST_TILE]
    quads = np.concatenate([np.zeros((0, 4, 2), np.float32), *tried])
    for share in (0.5, 0.6, 0.7, 1, 1):
        if not len(quads):
            return []
        quads, confidence, aligned = locate(pyramid, quads)
        merit = confidence * (0.2 + aligned) * _is_squarish(quads) * pyramid.holds(quads)
        best = np.argsort(-merit)[: int(share * len(quads)) + 1]
        best = best[merit[best] > 0.04]
        quads, aligned = quads[best], aligned[best]
    quads = quads[aligned > 0.6]
    if not len(quads):
        return []
    quads, confidence = _confirmed(pyramid, quads)
    return [*quads[confidence > _NO_CLOTH], *quads[(confidence > 0.9) & (confidence <= _NO_CLOTH)]]


def _guesses(pyramid: Pyramid, size: float, count: int, bare: Pyramid | None) -> Floats:
    """Squares of one size, on the places that look most like drawn-on grass."""
    small = _thumbnail(pyramid, size)
    blue, green, red = cv2.split(small)
    grass = np.clip(np.minimum(green - blue, green - red + 0.12) * 6, 0, 1)
    detail = sum(np.abs(plane - cv2.blur(plane, (3, 3))) for plane in (green, 2 * (red - green), blue - green))
    promise = cv2.blur(grass, (8, 8)) ** 0.5 * np.minimum(cv2.blur(np.asarray(detail), (6, 6)), 0.15)
    if bare and bare.picture.shape == pyramid.picture.shape:
        change = small - _thumbnail(bare, size)
        promise *= 1 + 20 * cv2.blur(np.abs(change - cv2.blur(change, (25, 25))).max(axis=2), (7, 7))
    centres = []
    for _ in range(count):
        _, best, _, (x, y) = cv2.minMaxLoc(promise)
        if best < 0.004:
            break
        centres.append((x + 0.5, y + 0.5))
        promise[max(0, y - 5) : y + 6, max(0, x - 5) : x + 6] = 0
    return np.asarray(np.reshape(centres, (-1, 1, 2)) * size / 8 + SQUARE * size, np.float32)


def _thumbnail(pyramid: Pyramid, size: float) -> Floats:
    """The picture as logarithms, with eight pixels to a tile of this size."""
    level = pyramid.level(max(0, int(np.log2(size / 10))))
    shape = round(pyramid.width * 8 / size), round(pyramid.height * 8 / size)
    return np.asarray(np.log(cv2.resize(level, shape, interpolation=cv2.INTER_AREA).astype(np.float32) + 10))


def _is_squarish(quads: Floats) -> Array:
    """Whether a camera could see a square so: large enough, and not too flat."""
    longest = np.hypot(*(quads - np.roll(quads, 1, axis=1)).T).max(axis=0)
    size = sizes(quads)
    return np.asarray((size > 0.7 * SMALLEST_TILE) & (longest < 1.8 * size))


def _covers(grid: Grid, seed: Floats) -> bool:
    quads = np.array(list(grid.values()))
    gaps = np.hypot(*(quads.mean(axis=1) - seed.mean(axis=0)).T) / sizes(quads)
    return bool(gaps.min() < 0.3)
