"""What the cells of a followed board hold now. None stands for a cell without a tile."""

import math
from collections.abc import Collection, Mapping
from dataclasses import replace

import numpy as np

from companion.games.carcassonne.recognition.bare import has_come
from companion.games.carcassonne.recognition.detections import BEYOND_DOUBT, SURE_TILE, Detection, detect_tiles
from companion.games.carcassonne.recognition.figures import NO_SHADOW
from companion.games.carcassonne.recognition.grid import Grid, back_in_line, rim, smoothed
from companion.games.carcassonne.recognition.search import tiles_at
from companion.games.carcassonne.rules.sides import Cell
from companion.referee.stories import SURE_OF_FOUL
from companion.vision.arrays import Floats
from companion.vision.quads import Pyramid, sizes
from companion.vision.thumbnails import Thumbnail

_FEW = 8  # tiles: more at once mean new light or a bump, and are shown to the namer in two turns only
_IN_PLACE = 0.035  # tiles: how well the namer can tell where a tile lies
_PALE_TILE = 0.99  # the namer's chance: a tile under glare reaches it, and a table without a pattern does not
_BARE_TABLE = 0.001  # even a poor picture of a tile has a higher probability than this
_MAY_BE_A_TILE = math.exp(-SURE_OF_FOUL)  # a cell with more is not empty enough for a foul to rest on it
_GRAIN = 0.06  # as a logarithm: wood varies less within a cell, and a checked cloth more


def classify_found(pyramid: Pyramid, found: Grid) -> dict[Cell, Detection]:
    """Those of a search's finds that are tiles."""
    return {cell: detection for cell, detection in _closely(pyramid, {}, found).items() if detection.is_a_tile(sides=2)}


def classify_tiles(
    pyramid: Pyramid, tracked: Mapping[Cell, Detection], cells: Mapping[Cell, Thumbnail]
) -> dict[Cell, Detection | None]:
    """Cells that had a tile. A glimpse settles most of those that have changed; the others are classified in full."""
    # A quad that has drifted off its tile is put back first, since the locator would only drift further from there.
    slipped = back_in_line(_grid(tracked), cells)
    tracked = {**tracked, **{cell: replace(tracked[cell], quad=quad) for cell, quad in slipped.items()}}
    seen: dict[Cell, Detection | None] = {cell: tracked[cell] for cell in cells}
    watched = {cell: tracked[cell].quad for cell in cells if cells[cell].before is not None}
    glimpses = detect_tiles(pyramid, watched, 1, _grid(tracked))
    rechecked = {cell for cell in glimpses if not cells[cell].has_changed(has_tile=True)}
    doubted = {cell: each for cell, each in glimpses.items() if cell in rechecked or not _is_same(each, tracked[cell])}
    unmoved = {cell for cell in doubted if _has_kept_its_pattern(tracked[cell], doubted[cell], cells[cell])}
    staying = unmoved | {cell for cell in rechecked if glimpses[cell].confidence > 0.5}
    seen |= {cell: None for cell in doubted if cell not in staying}
    found = _relocated(pyramid, tracked, doubted, unmoved)
    for cell, detection in _closely(pyramid, tracked, found).items():
        if detection.is_a_tile() or _is_still_there(detection, tracked[cell]):
            seen[cell] = detection if _is_new(cells[cell]) else _by_the_better_look(detection, tracked[cell])
        elif cell in staying and _has_a_new_meeple(cell, detection, tracked[cell]):
            seen[cell] = replace(tracked[cell], figures=detection.figures, picture=detection.picture)
    return seen


def classify_empty_cells(
    pyramid: Pyramid,
    tracked: Mapping[Cell, Detection],
    quads: Grid,
    cells: Mapping[Cell, Thumbnail],
    board: Collection[Cell],
    glimpsed: Collection[Cell],
) -> tuple[dict[Cell, Detection | None], set[Cell]]:
    """Cells that had no tile, and those of them where something like one has come that cannot be read yet.

    The game's `board`, and the cells where such a thing was `glimpsed` before, say where to look hard.
    """
    if not cells:
        return {}, set()
    found = tiles_at(pyramid, list(cells), _stacked([quads[cell] for cell in cells]))
    # Changes next to a newly found tile are only its edges.
    blotted = () if found else [cell for cell, thumbnail in cells.items() if thumbnail.is_blotted(has_tile=False)]
    likely = [c for c in cells if c in board or c in glimpsed or c in blotted or cells[c].share > 0.5]
    # A tile may be so washed out or blurred that the locator has nothing to hold, and the namer still know it.
    missed = {cell: quads[cell] for cell in likely if cell not in found and pyramid.holds(quads[cell][None])[0]}
    glimpses = detect_tiles(pyramid, missed, turns=1)
    pale = {cell: glimpse.quad for cell, glimpse in glimpses.items() if glimpse.confidence > 0.9}
    seen: dict[Cell, Detection | None] = dict.fromkeys(cells)
    unread, beside = set(), rim(tracked) if found or glimpses else []
    for cell, detection in (glimpses | _closely(pyramid, tracked, found | pale)).items():
        # A patterned cloth can look a little like a tile, but it was there before.
        laid = cell in beside and (cell in glimpsed or _is_new(cells[cell]))
        located = cell in found or detection.is_a_tile(_PALE_TILE) or detection.is_a_tile(sides=4)
        least = SURE_TILE if laid else _PALE_TILE if _was_plain(cells[cell]) else BEYOND_DOUBT
        if located and (cell in board or detection.is_a_tile(least)):
            seen[cell] = detection
        elif detection.confidence > _MAY_BE_A_TILE and (laid or (cell in beside and cells[cell].is_replaced)):
            unread.add(cell)
    return seen, unread


def out_of_focus(detection: Detection, before: Detection | None, cell: Thumbnail) -> Detection:
    """The namer can be sure that a blurred road is a river, so a tile that was seen sharp stays what it was."""
    if before is None or before.blurred or _is_new(cell):
        return replace(detection, blurred=True)
    return _with_figures_of(detection, before)


def _with_figures_of(detection: Detection, before: Detection) -> Detection:
    return replace(before, figures=detection.figures, traces=detection.traces, picture=detection.picture)


def _has_kept_its_pattern(before: Detection, glimpse: Detection, cell: Thumbnail) -> bool:
    """Blur, dim light or a meeple can make both networks miss a tile, but only lifting it changes the cell's pattern.

    Under glare there was no pattern to change, so a glimpse of bare table overrules that.
    """
    return before.confidence > _PALE_TILE and not _is_new(cell) and glimpse.confidence >= _BARE_TABLE


def _relocated(
    pyramid: Pyramid, tracked: Mapping[Cell, Detection], glimpses: Mapping[Cell, Detection], unmoved: set[Cell]
) -> Grid:
    """Where these tiles lie now. The locator often misses a pale one, which then keeps its quad."""
    plain = {cell: tracked[cell].quad for cell, glimpse in glimpses.items() if glimpse.confidence > _PALE_TILE}
    astray = [cell for cell, glimpse in glimpses.items() if cell not in plain or glimpse.nudge > _IN_PLACE / 2]
    found = plain | tiles_at(pyramid, astray, _stacked([tracked[cell].quad for cell in astray]))
    return found | {cell: tracked[cell].quad for cell in unmoved if cell not in found}


def _closely(pyramid: Pyramid, tracked: Mapping[Cell, Detection], found: Grid) -> dict[Cell, Detection]:
    if not found:
        return {}
    fitted = smoothed(_grid(tracked) | found, found)
    return detect_tiles(pyramid, fitted, 4 if len(found) <= _FEW else 2, _grid(tracked))


def _grid(tracked: Mapping[Cell, Detection]) -> Grid:
    return {cell: detection.quad for cell, detection in tracked.items()}


def _stacked(quads: list[Floats]) -> Floats:
    return np.array(quads, np.float32).reshape(-1, 4, 2)


def _is_new(cell: Thumbnail) -> bool:
    """The grain of a table may run like a tile's road, so a pattern that is much alike can still be another."""
    return cell.has_new_pattern() or cell.share > 0.75


def _was_plain(cell: Thumbnail) -> bool:
    return cell.before is not None and bool(cell.before[:, 3:-3, 3:-3].mean(axis=0).std() < _GRAIN)


def _by_the_better_look(detection: Detection, before: Detection) -> Detection:
    """A much poorer look at the same pattern only tells of its figures."""
    if before.blurred or detection.confidence > BEYOND_DOUBT or 1 - detection.confidence < 10 * (1 - before.confidence):
        return detection
    if np.abs(detection.quad - before.quad).max() > 3 * _IN_PLACE * sizes(before.quad[None])[0]:
        return before  # Its pattern has not moved, so the locator has slid off it.
    return _with_figures_of(detection, before)


def _has_a_new_meeple(cell: Cell, detection: Detection, before: Detection) -> bool:
    """A meeple can hide so much of a cathedral that the namer no longer takes it for a tile."""
    plain = (each for each in detection.figures if each.meeple.certainty > NO_SHADOW and each.meeple.plain_colour)
    return any(has_come(cell, figure, detection, before) for figure in plain)


def _is_still_there(detection: Detection, before: Detection) -> bool:
    """Less is asked of a tile that was there, even if a meeple now hides one of its sides."""
    if detection.confidence > SURE_TILE and any(figure.meeple.sure for figure in detection.figures):
        return not detection.is_another(before)
    return detection.confidence > 0.8 and detection.outline[:4] == before.outline[:4]


def _is_same(glimpse: Detection, detection: Detection) -> bool:
    """Whether a glimpse finds the tile in its place, as it was, with the same meeples where they were."""
    if glimpse.confidence < 0.9 or glimpse.nudge > _IN_PLACE or len(glimpse.figures) != len(detection.figures):
        return False
    for new, old in zip(glimpse.figures, detection.figures, strict=True):
        moved = np.hypot(*np.subtract(new.body, old.body)) > 2 * _IN_PLACE
        if moved or new.meeple.colour != old.meeple.colour or new.meeple.sure != old.meeple.sure:
            return False
    return glimpse.outline == detection.outline
