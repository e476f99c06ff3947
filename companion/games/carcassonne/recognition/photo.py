"""What is on the table in one picture."""

from collections import Counter
from collections.abc import Container, Mapping
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.games.carcassonne.judging.likely import CLEAR_LEAD, Ranking, kind_of, printed, settle, stance
from companion.games.carcassonne.judging.reading import SURE_DETAIL, Reading, SeenMeeple
from companion.games.carcassonne.judging.sizes import odds_of_large
from companion.games.carcassonne.recognition.caveats import caveats
from companion.games.carcassonne.recognition.detections import Detection, detect_tiles
from companion.games.carcassonne.recognition.figures import PLAIN_MEEPLE
from companion.games.carcassonne.recognition.grid import foreshortening
from companion.games.carcassonne.recognition.naming import name, reading_of
from companion.games.carcassonne.recognition.outskirts import Layout, find_layout
from companion.games.carcassonne.recognition.search import FEW, GUESSES_PER_SIZE, find_groups, is_convincing
from companion.games.carcassonne.recognition.taught import Taught
from companion.games.carcassonne.recognition.teams import MEEPLES_OF_A_COLOUR, each_once, with_agreed_colours
from companion.games.carcassonne.rules.board import Board
from companion.games.carcassonne.rules.box import expansion_of, known_designs
from companion.games.carcassonne.rules.play import meeple_on
from companion.games.carcassonne.rules.scoring import Meeple, final_awards, totals
from companion.games.carcassonne.rules.setup import EXPANSIONS, INNS_CATHEDRALS, Setup
from companion.games.carcassonne.rules.sides import Cell
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.plain import Json, counted
from companion.referee.words import listed
from companion.vision.arrays import Floats
from companion.vision.observation import Label, Photo
from companion.vision.quads import SQUARE, Pyramid, sizes, within
from hardware.camera import Picture


def read(picture: Picture, data: Path | None) -> Photo:
    """Raises NoBoard."""
    pyramid, taught = Pyramid(picture), Taught(data)
    found = _with_other_boards(pyramid, find_layout(pyramid))
    grid = dict(sorted(found.grid.items(), key=lambda item: item[0][::-1]))
    leans, _ = foreshortening(grid)
    detections = detect_tiles(pyramid, grid)
    reading = reading_of(detections, {cell: name(cell, detection, taught) for cell, detection in detections.items()})
    rankings = settle(reading, mixed=True)
    if not (mixed := len(_foreign(reading, rankings, printed())) > 1):  # One alone may be misread.
        rankings = settle(reading)
    board = Board({cell: rankings[cell].best for cell in detections})
    foreign = _foreign(reading, rankings, known_designs())
    shown = {expansion_of(tile) for cell, tile in board.items() if not (rankings[cell].doubtful or cell in foreign)}
    expansions = [each for each in EXPANSIONS if each in shown]
    tiles = []
    for cell, detection in detections.items():
        strange = not (mixed or reading.tiles[cell].taught) and kind_of(board[cell]) not in printed()
        doubtful = (
            rankings[cell].doubtful or strange or bool(board.clashes(cell, board[cell])) or detection.confidence < 0.9
        )
        others = [str(tile) for _, tile in rankings[cell].tiles[1:4]]
        about = {"tile": str(board[cell]), "doubtful": doubtful, "others": others, "unknown": cell in foreign}
        tiles.append(describe_tile(cell, detection.quad) | about)
    seen = each_once([meeple for meeple in reading.meeples if meeple.sure], dict(zip(grid, leans, strict=True)))
    seen = with_agreed_colours(seen, _paints(pyramid, seen, detections))
    meeples = _describe_meeples(seen, board)
    if INNS_CATHEDRALS in expansions:
        odds = odds_of_large({index: meeple.size for index, meeple in enumerate(seen) if meeple.size})
        meeples = _with_sizes(meeples, [odds.get(index, 0.0) for index in range(len(seen))], board)
    holes = [describe_tile(cell, quad) for cell, quad in found.holes.items()]
    warnings = caveats(found, board, foreign, (pyramid.width, pyramid.height))
    said = {"tiles": tiles, "meeples": meeples, "holes": holes, "expansions": expansions, "warnings": warnings}
    return Photo(said, "\n".join([_in_words(tiles, meeples, expansions), *warnings]), _labels(tiles, meeples, holes))


def _with_other_boards(pyramid: Pyramid, found: Layout) -> Layout:
    """A search spends all its guesses on the best-lit board, so it is painted out before the search for others."""
    quads = np.array([quad for grid in (found.grid, *found.apart) for quad in grid.values()])
    rest = pyramid.picture.copy()
    for quad in within(quads, 1.5 * SQUARE[None]):
        cv2.fillConvexPoly(rest, quad.round().astype(np.int32), (128, 128, 128))
    others = Pyramid(rest)
    groups = find_groups(others, guesses=GUESSES_PER_SIZE // 4)
    boards = [group for group in groups if len(group) > FEW and is_convincing(others, group)]
    return replace(found, apart=found.apart + boards)


def _foreign(reading: Reading, rankings: Mapping[Cell, Ranking], usual: Container[Tile]) -> list[Cell]:
    """The untaught tiles that bear an emblem, or plainly have none of the usual designs."""

    def is_strange(cell: Cell) -> bool:
        return kind_of(rankings[cell].best) not in usual and not rankings[cell].doubtful

    return [cell for cell, seen in reading.tiles.items() if seen.unknown or (not seen.taught and is_strange(cell))]


def _paints(pyramid: Pyramid, meeples: list[SeenMeeple], detections: Mapping[Cell, Detection]) -> Floats:
    """The colour of each figure where it is better lit, since any paint is black on the side away from a lamp."""
    if not meeples:
        return np.zeros((0, 3), np.float32)
    square = SQUARE * np.median(sizes(np.array([detection.quad for detection in detections.values()])))
    middles = pyramid.crops(np.array([square + meeple.at for meeple in meeples], np.float32), 0.18, 8)
    return np.asarray(np.percentile(middles, 75, axis=(1, 2)), np.float32)


def describe_tile(cell: Cell, quad: Floats) -> Json:
    return {"at": _pixel(quad.mean(axis=0).tolist()), "cell": list(cell), "corners": list(map(_pixel, quad.tolist()))}


def _describe_meeples(meeples: list[SeenMeeple], board: Board) -> list[Json]:
    stances = [stance(meeple, board) for meeple in meeples]
    on_cell, of_colour = Counter(cell for cell, _, _ in stances), Counter(meeple.colour for meeple in meeples)
    described = []
    for meeple, (cell, place, unsure) in zip(meeples, stances, strict=True):
        faint = meeple.certainty < PLAIN_MEEPLE or sorted(meeple.colours.values())[1] < CLEAR_LEAD
        too_many = on_cell[cell] > 1 or of_colour[meeple.colour] > MEEPLES_OF_A_COLOUR
        where = {"at": _pixel(meeple.at), "cell": list(cell), "on": place.partition(":")[0], "place": place}
        described.append(where | {"colour": meeple.colour, "doubtful": unsure or faint or too_many})
    return described


def _with_sizes(meeples: list[Json], odds: list[float], board: Board) -> list[Json]:
    """A colour's largest figure may be its large meeple. A close call is doubtful only where a majority rests on it."""
    standing = [meeple_on(board, tuple(each["cell"]), each["place"], each["colour"]) for each in meeples]

    def with_large(figures: list[Meeple], chosen: int, large: bool) -> list[Meeple]:
        colour = figures[chosen].player
        return [replace(f, large=large and i == chosen) if f.player == colour else f for i, f in enumerate(figures)]

    def scores(figures: list[Meeple]) -> Counter[str]:
        return +totals(final_awards(board, figures, Setup(inns_cathedrals=True)))

    for index in sorted((i for i in range(len(odds)) if odds[i] > 0), key=odds.__getitem__):
        standing = with_large(standing, index, True)
    sized = []
    for index, (meeple, figure) in enumerate(zip(meeples, standing, strict=True)):
        rival = max([0.0, *(odds[i] for i, f in enumerate(standing) if i != index and f.player == figure.player)])
        close = abs(odds[index] - rival) < SURE_DETAIL
        decides = close and scores(with_large(standing, index, not figure.large)) != scores(standing)
        sized.append(
            meeple | {"doubtful": meeple["doubtful"] or decides} | ({"figure": "large"} if figure.large else {})
        )
    return sized


def _pixel(point: tuple[float, ...] | list[float]) -> list[int]:
    return [round(point[0]), round(point[1])]


def _in_words(tiles: list[Json], meeples: list[Json], expansions: list[str]) -> str:
    lines = [f"{counted(len(tiles), 'tile')} and {counted(len(meeples), 'meeple')}. Cells are column, row from 0."]
    for tile in tiles:
        standing = [
            f"{'large ' * ('figure' in meeple)}{meeple['colour']} on the {meeple['on']}{'?' * meeple['doubtful']}"
            for meeple in meeples
            if meeple["cell"] == tile["cell"]
        ]
        x, y = tile["cell"]
        lines.append(f"{x:3},{y:<3} {tile['tile'] + '?' * tile['doubtful']:30} {', '.join(standing)}".rstrip())
    if expansions:
        lines.append(f"The table has tiles of {listed([EXPANSIONS[each] for each in expansions])}.")
    if doubts := sum(thing["doubtful"] for thing in (*tiles, *meeples)):
        lines.append(f"{counted(doubts, 'reading')} marked ? may be wrong, or may not fit a neighbour.")
    return "\n".join(lines)


def _labels(tiles: list[Json], meeples: list[Json], holes: list[Json]) -> tuple[Label, ...]:
    labels = [
        Label(tuple(tile["at"]), short(tile["tile"]), tuple(map(tuple, tile["corners"])), doubtful=tile["doubtful"])
        for tile in tiles
    ]
    labels += [Label(tuple(m["at"]), m["on"], colour=m["colour"], doubtful=m["doubtful"]) for m in meeples]
    labels += [Label(tuple(hole["at"]), "", tuple(map(tuple, hole["corners"])), doubtful=True) for hole in holes]
    return tuple(labels)


def short(notation: str) -> str:
    """A tile in few enough letters to be written on it: `city:NW+ road:ES` gives `cNW+ rES`."""
    for word, letter in {"city:": "c", " road:": " r", "road:": "r", "river:": "~", "monastery": "M"}.items():
        notation = notation.replace(word, letter)
    notation = " ".join(word for word in notation.split() if not word.startswith("field:"))
    first, *roads = notation.replace("pigsty", "P").replace("garden", "G").split(" r")
    return first + (" r" if roads and not first.startswith("r") else "," * bool(roads)) + ",".join(roads)
