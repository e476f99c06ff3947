"""What the features with meeples on them are worth, and why."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from companion.games.carcassonne.rules import sums
from companion.games.carcassonne.rules.board import Board, Feature, Spot
from companion.games.carcassonne.rules.part import FIELD, GARDEN, HERD, HUNT, HUT, MONASTERY, PIGSTY, RIVER, ROAD
from companion.games.carcassonne.rules.setup import Setup
from companion.games.carcassonne.rules.sides import Cell, around, corners
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.words import Text

HUT_POINTS = 7
CORNER_POINTS = 2
POINTS_PER_SUPPLIED_CITY = 3


@dataclass(frozen=True, slots=True)
class Meeple:
    """A figure on the board."""

    player: str
    at: Cell
    part: int  # index into the parts of the tile at `at`
    abbot: bool = False
    large: bool = False  # it counts as two for a majority

    @property
    def spot(self) -> Spot:
        return self.at, self.part


@dataclass(frozen=True)
class Award:
    """The scoring of one feature."""

    feature: Feature
    points: int  # for each of `players`
    players: tuple[str, ...]  # those with the most meeples on it
    meeples: tuple[Meeple, ...]  # all that stand on it
    sentence: Text  # "Fish hut: 7, and 2 for each of two river corners: 11"
    helpers: frozenset[Cell]  # other tiles that add to it: neighbours, corners, supplied cities


def is_complete(board: Board, spot: Spot) -> bool:
    """Whether a feature is finished. A field never is."""
    cell, index = spot
    kind = board[cell].parts[index].kind
    if kind == HUT:
        return all(map(board.at, corners(cell)))
    if kind in (MONASTERY, GARDEN):
        return all(map(board.at, around(cell)))
    return kind != FIELD and board.is_closed(spot)


def award(board: Board, spot: Spot, meeples: Iterable[Meeple], setup: Setup) -> Award:
    """What a feature scores now: in full if it is complete, otherwise as at the end of a game."""
    feature = board.feature(spot)
    standing = tuple(meeple for meeple in meeples if meeple.spot in feature.spots)
    strength = Counter(meeple.player for meeple in standing for _ in range(1 + meeple.large))
    most = max(strength.values(), default=0)
    players = tuple(player for player, count in strength.items() if count == most)
    if feature.kind == FIELD:
        points, sum_, cells = _field(board, feature, setup)
    elif feature.kind == HUT:
        points, sum_, cells = _hut(board, spot[0])
    elif feature.kind in (MONASTERY, GARDEN):
        points, sum_, cells = _monastery(board, spot[0], feature.kind)
    else:
        points, sum_, cells = _stretch(board, feature, setup)
    return Award(feature, points, players, standing, sums.with_total(sum_, points), frozenset(cells))


def final_awards(board: Board, meeples: Sequence[Meeple], setup: Setup) -> list[Award]:
    """The final scoring of every feature with a meeple on it; fields come last, as in the rules.

    The board and the meeples may be any loose table, such as one read from a photo.
    """
    features = {board.feature(meeple.spot).spots: meeple.spot for meeple in meeples}
    awards = [award(board, spot, meeples, setup) for spot in features.values()]
    return sorted(awards, key=lambda each: each.feature.kind == FIELD)


def totals(awards: Iterable[Award]) -> Counter[str]:
    """Each player's points from some awards."""
    points: Counter[str] = Counter()
    for each in awards:
        points.update(dict.fromkeys(each.players, each.points))
    return points


def hut_food(tile: Tile) -> str | None:
    """Why a tile at a hut's corner earns the bonus, if it does. A corner counts once."""
    return next(filter(tile.has, (RIVER, PIGSTY, HERD, HUNT)), None)


_Sum = tuple[int, Text, list[Cell]]  # points, how they add up, and the other tiles that count


def _stretch(board: Board, feature: Feature, setup: Setup) -> _Sum:
    tiles = len(feature.cells)
    shields = sum(board[cell].parts[index].shields for cell, index in feature.spots)
    rate = 1 if feature.open or feature.kind == ROAD else 2
    starred = setup.inns_cathedrals and any(board[cell].parts[index].star for cell, index in feature.spots)
    title = sums.title(feature.kind, feature.open, starred)
    if starred and feature.open:
        return 0, title, []
    rate += starred
    return rate * (tiles + shields), sums.stretch(title, rate, tiles, shields), []


def _monastery(board: Board, cell: Cell, kind: str) -> _Sum:
    laid = [neighbour for neighbour in around(cell) if board.at(neighbour)]
    return 1 + len(laid), sums.monastery(sums.title(kind, len(laid) < len(around(cell))), len(laid)), laid


def _hut(board: Board, cell: Cell) -> _Sum:
    laid = [corner for corner in corners(cell) if board.at(corner)]
    if missing := len(corners(cell)) - len(laid):
        return 0, sums.unfinished_hut(missing), []
    food = {corner: name for corner in laid if (name := hut_food(board[corner]))}
    return HUT_POINTS + CORNER_POINTS * len(food), sums.hut(HUT_POINTS, CORNER_POINTS, food.values()), list(food)


def _field(board: Board, feature: Feature, setup: Setup) -> _Sum:
    touched = {
        board.feature((cell, board[cell].index_at[side]))
        for cell, index in feature.spots
        for side in board[cell].parts[index].cities
    }
    cities = [city for city in touched if not city.open]
    cells = [cell for city in cities for cell in city.cells]
    herd = setup.river_2 and setup.herd and any(board[cell].has_herd_in(index) for cell, index in feature.spots)
    rate = POINTS_PER_SUPPLIED_CITY + herd
    return rate * len(cities), sums.field(rate, len(cities), herd), cells
