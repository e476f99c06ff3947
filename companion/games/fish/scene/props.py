"""The tiles and penguins on the virtual table: where each belongs, and how hands get it there."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeAlias

import numpy as np

from companion.games.fish.rules.board import Board, cells
from companion.games.fish.rules.position import PENGUINS, Position
from companion.games.fish.scene import art
from companion.referee.plain import Point, counted
from companion.simulation.hands import Hand, Person
from companion.simulation.lens import towards
from companion.simulation.pieces import Figure, Piece, Pose, Tile
from companion.simulation.stage import Act, Stage

Errand: TypeAlias = tuple[Point, Callable[[Hand], Act]]
"""Where a hand has to go first, and what it does there."""
PITCH = 1.025
SIXTH = math.tau / 6
_EDITIONS = {"one-colour-fish": art.ONE_COLOUR, "ocean-board": art.OCEAN}


def lattice(board: Board) -> dict[int, Point]:
    """Where each tile would lie if it were laid with a ruler, about the middle of the table."""
    spots = {cell: board.spots[cell] for cell in cells(board.tiles)}
    middle_x, middle_y = ((min(axis) + max(axis)) / 2 for axis in zip(*spots.values(), strict=True))
    return {cell: ((x - middle_x) * PITCH / 2, (y - middle_y) * PITCH * 0.866) for cell, (x, y) in spots.items()}


class Props:
    def __init__(self, stage: Stage, board: Board, people: dict[str, Person]) -> None:
        self.stage, self.people, self._rng = stage, people, stage.rng
        self._edition = next((_EDITIONS[name] for name in _EDITIONS if name in stage.troubles), art.THREE_COLOURS)
        drift = [0 if "ocean-board" in stage.troubles else self._rng.uniform(-0.04, 0.04) for _ in board.rows]
        self.places = {
            cell: stage.near((x + drift[board.spots[cell][1]], y), 0.02) for cell, (x, y) in lattice(board).items()
        }
        """Each cell's point on the table."""
        self._fish: dict[Piece, int] = {}
        self._taken_from: dict[Piece, Point] = {}

    def person(self, colour: str) -> Person:
        """Whoever plays a colour, or else the first at the table."""
        return self.people.get(colour) or next(iter(self.people.values()))

    def new_tile(self, fish: int, cell: int) -> Tile:
        name = f"tile with {counted(fish, 'fish', 'fish')}"
        tile = Tile(name, self.laid(cell), art.face(self._edition, fish), art.FACE_WIDTH)
        self._fish[tile] = fish
        return tile

    def new_penguins(self) -> list[Figure]:
        """All four of each colour, though three or four players leave some of them spare."""
        penguins: list[Figure] = []
        white_bellies = "white-bellies" in self.stage.troubles
        for colour in self.people:
            for _ in range(max(PENGUINS.values())):
                penguins.append(art.penguin(colour, self._aside(colour, penguins), white_bellies))
        return penguins

    def align_cells(self, board: Board, seen: Mapping[int, Point]) -> bool:
        """Adopts another board's cell numbers, given some cells' pixels. Returns whether it has the same shape."""
        if len(seen) < 3:
            return False
        spots = np.column_stack([board.spots, np.ones(len(board.spots))])
        fit = np.linalg.lstsq(spots[list(seen)], self.stage.optics.lens.unproject(list(seen.values())), rcond=None)[0]
        found = {cell: self.cell_at(tuple(spots[cell] @ fit)) for cell in cells(board.tiles)}
        if set(found.values()) != set(self.places):
            return False
        self.places = {cell: self.places[old] for cell, old in found.items() if old is not None}
        return True

    def tile_on(self, cell: int) -> Tile | None:
        return next((tile for tile in self.stage.tiles() if tile.is_near(self.places[cell])), None)

    def penguin_on(self, cell: int) -> Figure | None:
        return next((penguin for penguin in self.stage.figures() if penguin.is_near(self.places[cell])), None)

    def cell_at(self, at: Point, within: float = 0.5) -> int | None:
        cell = min(self.places, key=lambda cell: math.dist(self.places[cell], at))
        return cell if math.dist(self.places[cell], at) < within else None

    def spare(self, colour: str) -> Figure | None:
        own = (penguin for penguin in self.stage.figures() if penguin.colour == colour)
        return next((penguin for penguin in own if self.cell_at(penguin.at) is None), None)

    def laid(self, cell: int) -> Pose:
        return Pose(self.places[cell], self._rng.randrange(6) * SIXTH + self._rng.gauss(0, 0.02))

    def standing(self, cell: int) -> Pose:
        tile = self.tile_on(cell)
        spread = 0.27 if self.stage.strikes("off-centre", 0.4) else 0.1
        return self.stage.dropped(tile.at if tile else self.places[cell], spread)

    def stand(self, hand: Hand, penguin: Figure | None, cell: int) -> Act:
        if penguin:
            yield from self.stage.carry(hand, penguin, self.standing(cell))

    def take(self, hand: Hand, taken: Sequence[int], colour: str | None) -> Act:
        """Takes tiles, with any penguins on them, to a player's pile; with no player they go into the box."""
        for cell in taken:
            if pieces := [piece for piece in (self.tile_on(cell), self.penguin_on(cell)) if piece]:
                yield from self.stage.glide(hand, pieces[0].at)
                self.stage.give(hand, pieces)
                self._taken_from[pieces[0]] = self.places[cell]
                self._push_neighbours(cell)
                yield
        for piece in list(hand.holding):
            if isinstance(piece, Figure):
                yield from self.stage.put(hand, piece, self._aside(piece.colour, self.stage.figures()))
            elif colour:
                yield from self.stage.put(hand, piece, self._pile(colour))

    def arrange(self, position: Position, person: Person, leave: int = 0) -> Act:
        """Makes the table show a position, in one reach if there is anything to do, except the cells in `leave`."""
        hand = None
        for errand in (self._bring_tiles, self._bring_penguins, self._remove_tiles):
            for aim, deed in errand(position, [cell for cell in self.places if not leave >> cell & 1]):
                hand = hand or self.stage.enter(person, aim)
                yield from deed(hand)
        if hand:
            yield from self.stage.leave(hand)

    def _bring_tiles(self, position: Position, among: list[int]) -> Iterator[Errand]:
        for tile in self.stage.tiles():
            if self._is_misplaced(tile):
                yield tile.at, partial(self.stage.carry, piece=tile, pose=self._pile(next(iter(self.people))))
        for cell in among:
            if position.ice >> cell & 1 and not self.tile_on(cell):
                fish = position.board.fish[cell]
                won = [
                    tile for tile in self.stage.tiles() if self._fish[tile] == fish and self.cell_at(tile.at) is None
                ]
                own = [tile for tile in won if self._taken_from.get(tile) == self.places[cell]]
                tile = max(own or won, key=lambda tile: tile.pose.height) if won else self.new_tile(fish, cell)
                yield tile.at, partial(self._lay_back, tile=tile, cell=cell)

    def _bring_penguins(self, position: Position, among: list[int]) -> Iterator[Errand]:
        owners = {cell: position.players[seat] for cell in among if (seat := position.owner(cell)) is not None}
        astray = []
        for penguin in self.stage.figures():
            cell = self.cell_at(penguin.at, 0.7)
            if cell is not None and owners.get(cell) == penguin.colour and penguin.is_near(self.places[cell]):
                del owners[cell]
            elif cell in among and (position.ice >> cell & 1 or not self.tile_on(cell)):
                astray.append(penguin)
        for cell, colour in owners.items():
            if found := next((penguin for penguin in astray if penguin.colour == colour), self.spare(colour)):
                astray = [penguin for penguin in astray if penguin is not found]
                yield found.at, partial(self.stand, penguin=found, cell=cell)
        for penguin in astray:
            pose = self._aside(penguin.colour, self.stage.figures())
            yield penguin.at, partial(self.stage.carry, piece=penguin, pose=pose)

    def _remove_tiles(self, position: Position, among: list[int]) -> Iterator[Errand]:
        lost = position.board.tiles & ~position.ice & ~sum(position.won)
        for colour, pile in (*zip(position.players, position.won, strict=True), (None, lost)):
            if taken := [cell for cell in among if pile >> cell & 1 and self.tile_on(cell)]:
                yield self.places[taken[0]], partial(self.take, taken=taken, colour=colour)

    def _is_misplaced(self, tile: Tile) -> bool:
        """Whether a person has dropped the tile on the board between cells, or on top of another."""
        on_board, on_a_cell = (self.cell_at(tile.at, within) is not None for within in (1, 0.3))
        return on_board and (bool(tile.pose.height) or not on_a_cell)

    def _lay_back(self, hand: Hand, tile: Tile, cell: int) -> Act:
        if tile in self.stage.pieces:
            yield from self.stage.pick(hand, tile)
        self.stage.give(hand, [tile])
        yield from self.stage.put(hand, tile, self.laid(cell))

    def _push_neighbours(self, cell: int) -> None:
        if not self.stage.strikes("pushed-tiles", 0.3):
            return
        beside = [other for other, at in self.places.items() if 0 < math.dist(at, self.places[cell]) < 1.2]
        for other in self._rng.sample(beside, min(2, len(beside))):
            if (tile := self.tile_on(other)) and not self.penguin_on(other):
                (x, y), (gap_x, gap_y) = self.places[other], self.places[cell]
                at = towards((x, y), math.atan2(gap_y - y, gap_x - x), self._rng.uniform(0.05, 0.17))
                square = round(tile.pose.angle / SIXTH) * SIXTH
                tile.pose = Pose(at, square + self._rng.uniform(-0.22, 0.22))

    def _pile(self, colour: str) -> Pose:
        loose = "close-piles" in self.stage.troubles
        at = self._beside_board(colour, self._rng.choice([-1.0, -2.2] if loose else [-1.2]), 1.55 if loose else 2.1)
        return self.stage.dropped(at, 0.25 if loose else 0.08)

    def _aside(self, colour: str, others: Sequence[Figure]) -> Pose:
        gap = 1.25 if "close-piles" in self.stage.troubles else 1.8
        spots = [self._beside_board(colour, 0.2 + 0.75 * step, gap) for step in range(6)]
        free = next((at for at in spots if not any(other.is_near(at) for other in others)), spots[-1])
        return self.stage.dropped(free, 0.06)

    def _beside_board(self, colour: str, sideways: float, gap: float) -> Point:
        """The point in front of a player that is `gap` from the nearest tile."""
        seat = self.person(colour).seat
        abreast = towards((0, 0), seat + math.pi / 2, sideways)
        at = towards(abreast, seat, 9)
        while (room := min(math.dist(at, place) for place in self.places.values()) - gap) > 0.05:
            at = towards(at, seat, -room)
            if math.hypot(*at) > 12:  # a small board, which this line passes by
                return towards(abreast, seat, 2)
        return at
