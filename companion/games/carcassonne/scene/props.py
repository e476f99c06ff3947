"""The tiles and meeples on the virtual table: where each belongs, and how hands get it there."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

import numpy as np

from companion.games.carcassonne.rules.board import Board
from companion.games.carcassonne.rules.part import FIELD
from companion.games.carcassonne.rules.position import MEEPLES_EACH, Position
from companion.games.carcassonne.rules.scoring import Meeple
from companion.games.carcassonne.rules.setup import Setup
from companion.games.carcassonne.rules.sides import Cell
from companion.games.carcassonne.rules.tile import Tile as Design
from companion.games.carcassonne.scene import art, plan
from companion.referee.plain import Point
from companion.simulation.hands import Hand, Person
from companion.simulation.lens import towards
from companion.simulation.paint import placed, placed_point
from companion.simulation.pieces import Figure, Pose, Tile
from companion.simulation.stage import Act, Stage

PITCH = 1.02
QUARTER = math.pi / 2
COLUMNS, ROWS = range(-6, 7), range(-5, 6)
"""The cells of the table that the players use."""
REACH = (6.6, 5.6)
_STACK = Pose((-7.9, -4.2), 0.2)
_MEEPLE_WIDTH = 0.35
_STACK_HEIGHT = 0.4


class Laid(NamedTuple):
    tile: Design
    piece: Tile
    pose: Pose


class Props:
    def __init__(self, stage: Stage, people: dict[str, Person], setup: Setup) -> None:
        self.stage, self.people, self._rng = stage, people, stage.rng
        self._kinds = ["meeple"] * MEEPLES_EACH + ["abbot"] * setup.abbot + ["large meeple"] * setup.inns_cathedrals
        self._slack = 0.035 if "crooked-tiles" in stage.troubles else 0.012
        self._origin: Point = (0, 0)
        self._turns = 0
        """Where the game's cell 0,0 lies, and its quarter turns from the table's north. Both follow the referee's."""
        self._designs: dict[Tile, Design] = {}
        self._laid: dict[Cell, Laid | None] = {}

    def stack(self) -> Tile:
        return Tile("stack", _STACK, art.back(), thickness=_STACK_HEIGHT, fixed=True)

    def new_meeples(self, colour: str) -> list[Figure]:
        spots = zip(self._kinds, self._supply(colour), strict=False)
        return [art.meeple(colour, self._loose(at), kind) for kind, at in spots]

    def offer(self, tile: Design) -> Tile:
        """Puts this tile face down on top of the stack, in place of any other, and returns its piece."""
        top = next((piece for piece in self.stage.tiles() if piece.pose.flipped), None)
        if top and self._designs[top] == tile.design:
            return top
        if top:
            self.stage.pieces.remove(top)
        face = art.cut_out(art.face(tile.design, seed=self._rng.randrange(3)))
        top = Tile("tile", _STACK._replace(height=_STACK_HEIGHT, flipped=True), face, back=art.back())
        self._designs[top] = tile.design
        self.stage.pieces.append(top)
        return top

    def place(self, cell: Cell) -> Point:
        return placed_point(cell, self._origin, self._turns * QUARTER, PITCH)

    def in_reach(self, at: Point) -> bool:
        return abs(at[0]) < REACH[0] and abs(at[1]) < REACH[1]

    def align_cells(self, seen: Mapping[Cell, Point]) -> bool:
        """Adopts the referee's origin and north, given some cells' pixels. Returns whether they fit the table."""
        if len(seen) < 2:
            return False
        points = self.stage.optics.lens.unproject(list(seen.values()))
        for turns in range(4):
            origins = points - placed(list(seen), (0, 0), turns * QUARTER, PITCH)
            x, y = np.round(np.median(origins, axis=0) / PITCH) * PITCH
            if np.abs(origins - (x, y)).max() < 0.5:
                if (self._origin, self._turns) != ((x, y), turns):
                    self._origin, self._turns, self._laid = (float(x), float(y)), turns, {}
                return True
        return False

    def tile_on(self, cell: Cell) -> Tile | None:
        at = self.place(cell)
        return min(
            (tile for tile in self.stage.tiles() if tile.is_near(at)), key=lambda tile: tile.pose.height, default=None
        )

    def designs(self, cells: Iterable[Cell]) -> dict[Cell, Design]:
        return {cell: self._designs[tile] for cell in cells if (tile := self.tile_on(cell))}

    def lay(self, hand: Hand, tile: Design, cell: Cell, piece: Tile | None = None) -> Act:
        """Lays `piece` on the cell, or by default the tile from the top of the stack."""
        piece = piece or self.offer(tile)
        yield from self.stage.pick(hand, piece)
        angle = (plan.quarters(tile) + self._turns) * QUARTER + self._rng.uniform(-self._slack, self._slack)
        piece.pose = piece.pose._replace(angle=angle, flipped=False)
        yield from self.stage.put(hand, piece, Pose(self.stage.near(self.place(cell), self._slack), angle))

    def claim(self, hand: Hand, board: Board, meeple: Meeple) -> Act:
        spares = [
            figure for figure in self.stage.figures() if not self.in_reach(figure.at) and _matches(figure, meeple)
        ]
        if spares:
            farmer = board[meeple.at].parts[meeple.part].kind == FIELD
            at = self._clear_of_others(self.stage.near(self._stand(board, meeple), 0.025))
            yield from self.stage.carry(hand, spares[0], Pose(at, self._rng.uniform(0, math.tau), flipped=farmer))

    def arrange(self, position: Position, person: Person, forgotten: Collection[Meeple] = ()) -> Act:
        """Makes the table show a position, in one reach if there is anything to do."""
        stage, board = self.stage, position.board
        strays = [figure for figure in stage.figures() if self.in_reach(figure.at)]
        missing = []
        for meeple in (*position.meeples, *forgotten):
            at = self.place(meeple.at)
            if there := [f for f in strays if _matches(f, meeple) and max(np.abs(np.subtract(f.at, at))) < 0.55]:
                strays.remove(there[0])
            elif meeple not in forgotten:
                missing.append(meeple)
        known = self._remember(board)
        lying = [laid.piece for laid in known.values() if laid]
        extra = [tile for tile in stage.tiles() if self.in_reach(tile.at) and tile not in lying]
        wrong = {cell: laid for cell, laid in known.items() if not laid or laid.piece.pose != laid.pose}
        if not (strays or missing or extra or wrong):
            return
        hand = stage.enter(person)
        for figure in strays:
            supply = self._supply(figure.colour)
            free = (at for at in supply if not any(f.is_near(at, 0.2) for f in stage.figures()))
            yield from stage.carry(hand, figure, self._loose(next(free, supply[-1])))
        for tile in extra + [laid.piece for laid in wrong.values() if laid]:
            yield from stage.pick(hand, tile)
        for cell, laid in wrong.items():
            yield from stage.put(hand, laid.piece, laid.pose) if laid else self.lay(hand, board[cell], cell)
            self._laid[cell] = laid and laid._replace(pose=laid.piece.pose)
        for meeple in missing:
            yield from self.claim(hand, board, meeple)
        yield from stage.leave(hand)

    def _remember(self, board: Board) -> dict[Cell, Laid | None]:
        """Each cell's piece and its pose when the game first had that tile there, whatever became of it since."""
        known = {}
        for cell, tile in board.items():
            laid = self._laid.get(cell)
            if not laid or laid.tile != tile or laid.piece not in self.stage.pieces:
                piece = self.tile_on(cell)
                laid = Laid(tile, piece, piece.pose) if piece else None
            known[cell] = laid
        self._laid = known
        return known

    def _stand(self, board: Board, meeple: Meeple) -> Point:
        piece = self.tile_on(meeple.at)
        middle = piece.at if piece else self.place(meeple.at)
        return placed_point(plan.stand(board[meeple.at], meeple.part), middle, self._turns * QUARTER)

    def _clear_of_others(self, at: Point) -> Point:
        """Moves a point clear of other meeples, which may stand just across a tile's edge."""
        for other in self.stage.figures():
            if other.is_near(at, _MEEPLE_WIDTH):
                at = towards(other.at, math.atan2(at[1] - other.at[1], at[0] - other.at[0]), _MEEPLE_WIDTH)
        return at

    def _supply(self, colour: str) -> list[Point]:
        """Two rows in front of a player, beyond the reach of the board."""
        seat = self.people[colour].seat
        edge = min(REACH[0] / abs(math.cos(seat)), REACH[1] / abs(math.sin(seat)))
        rows = [towards((0, 0), seat, edge + gap) for gap in (1.2, 1.7)]
        spots = [towards(row, seat + QUARTER, along) for along in (-0.75, -0.25, 0.25, 0.75, 1.25) for row in rows]
        return spots[: max(MEEPLES_EACH + 1, len(self._kinds))]

    def _loose(self, at: Point) -> Pose:
        return self.stage.dropped(at, 0.05)._replace(flipped=self._rng.random() < 0.4)


def _matches(figure: Figure, meeple: Meeple) -> bool:
    kind = "abbot" if meeple.abbot else "large meeple" if meeple.large else "meeple"
    return figure.name == f"{meeple.player} {kind}"
