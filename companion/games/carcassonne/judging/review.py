"""Opens a point for whatever in a Carcassonne game rests on a poor look, and closes it after a better one."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from companion.games.carcassonne.judging.appearance import Landscape, RollCall, may_be_next
from companion.games.carcassonne.judging.details import Details
from companion.games.carcassonne.judging.likely import CLEAR_LEAD, kind_of, rarity, without_shields
from companion.games.carcassonne.judging.meeple_steps import CLOSE_PLACE, places
from companion.games.carcassonne.judging.open_points import cell_of, surplus_tiles
from companion.games.carcassonne.judging.reading import Reading
from companion.games.carcassonne.judging.sightings import Stand
from companion.games.carcassonne.judging.tile_steps import SURE_OF_HUT, readings, rival_readings, tiles_left, with_tile
from companion.games.carcassonne.judging.turns import Game, entry_of, is_vouched_for, points_left_lying, turn_of
from companion.games.carcassonne.rules.box import box
from companion.games.carcassonne.rules.part import HUT, MONASTERY
from companion.games.carcassonne.rules.scoring import is_complete
from companion.games.carcassonne.rules.sides import Cell, cell_name
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.evidence import MISREAD
from companion.referee.open_points import OpenPoint, listed_points, revised
from companion.referee.stories import NOTICEABLE, OPEN_TURNS, TURN

LAST_TILES = 10
"""A game that ends with no more than these in the box was meant to be played out."""
_FROM_THE_PICTURE = (
    "unclear-tile",
    "tile-moved",
    "unknown-tile",
    "place",
    "stray-figure",
    "faint-figure",
    "missing-figure",
    "tile-mark",
    "size",
)


def accounted_for(match: Game) -> set[tuple[str, Cell]]:
    """The figures that no story needs to explain: an open point does, or the players have."""
    return {
        (point.kind, cell)
        for point in listed_points(match)
        if (point.kind == "stray-figure" or point.state == "settled") and (cell := cell_of(point))
    }


@dataclass
class Review:
    match: Game
    land: Landscape
    reading: Reading
    calm: bool
    """Nothing has changed for a while, so nobody is in the middle of a turn."""
    excused: set[Stand]

    def revised(self, details: Details) -> Game:
        match = self.match
        unclear = {
            self._point("size" if detail.kind == "size" else "tile-mark", detail.at, detail.player): detail
            for detail in details.doubts(self.reading)
        }
        found = [
            *self._tiles(),
            *self._unknown(),
            *self._strays(),
            *self._faint(),
            *self._missing(),
            *self._places(),
            *self._from_the_game(),
            *unclear,
        ]
        ids, listed = {point.id: point for point in found}, {point.id: point for point in listed_points(match)}
        closing = [
            point
            for point in listed.values()
            if point.kind in _FROM_THE_PICTURE
            and (ids[point.id].options != point.options if point.id in ids else self._is_cleared_up(point))
        ]
        for point, detail in unclear.items():  # Until somebody answers, the likelier stands.
            if point.id not in listed and details.lead(detail, self.reading) > 0:
                return revised(detail.other or match, found, closing)
        return revised(match, found, closing)

    @cached_property
    def _roll(self) -> RollCall:
        return self.land.roll_call(self.match)

    def _point(self, kind: str, cell: Cell, player: str | None = None, *options: str) -> OpenPoint:
        return OpenPoint(
            kind=kind, cells=(cell_name(cell),), player=player, turn=len(self.match.turns), options=options
        )

    def _is_cleared_up(self, point: OpenPoint) -> bool:
        """Of a point that the table no longer raises: whether that is because it can be seen to be right."""
        position, cell = self.match.position, cell_of(point)
        if cell not in position.board:
            return True
        if cell not in self.land.tiles or not cell:
            return False
        if point.kind == "stray-figure":  # If its feature is finished, it may have gone home with the points.
            return all(stand.cell != cell for stand in self._roll.unclaimed) and not self._is_finished(point, cell)
        if point.kind == "faint-figure":  # It has shown plainly, or has gone with nothing scored.
            looks = self.land.sightings.plainest.items()
            plain = any(stand.cell == cell and nats >= CLEAR_LEAD for stand, nats in looks)
            return plain or not self._is_finished(point, cell)
        if point.kind in ("missing-figure", "place"):  # Once it has been scored, there will be no better look.
            return any(each.at == cell and each not in self._roll.missing for each in position.meeples)
        return True

    def _is_finished(self, point: OpenPoint, cell: Cell) -> bool:
        """Of the feature that a point's figure was seen on."""
        board = self.match.position.board
        part = board[cell].find(point.options[0]) if point.options else None
        return part is not None and is_complete(board, (cell, part))

    def _tiles(self) -> Iterator[OpenPoint]:
        match, evidence, board = self.match, self.land.evidence, self.match.position.board
        in_the_box, surplus = tiles_left(match.position), surplus_tiles(match)
        for cell, tile in board.items():
            others = rival_readings(self.land, self.reading, board, cell)
            differs = evidence.cost(cell, tile.plain) >= NOTICEABLE
            if not (others or differs or cell in surplus):
                continue
            laid = turn_of(match, cell)
            if laid and is_vouched_for(laid.turn):
                continue
            if differs and (self.calm or cell != match.position.last):
                yield self._point("tile-moved", cell)
            left = in_the_box.copy()
            left[kind_of(tile)] += cell not in surplus
            left.update(kind_of(board[other]) for other in self._hiding_shields if other != cell)
            rivals = [other for other in others if self._may_be(cell, other, left)]
            if cell in surplus and without_shields(tile) not in (tile, *rivals):
                rivals.append(without_shields(tile))  # Trade goods look like shields.
            if rivals and laid:
                lays = (with_tile(match, self.land, laid.lay, other) for other in rivals)
                options = sorted(f"{lay.tile}|{lay.meeple or ''}" for lay in lays)
                yield self._point("unclear-tile", cell, laid.lay.player or laid.before.turn, *options)

    def _may_be(self, cell: Cell, other: Tile, left: Counter[Tile]) -> bool:
        """Whether the tile that the game has is not clearly likelier than another."""
        tile, evidence = self.match.position.board[cell], self.land.evidence
        lead = evidence.cost(cell, other.plain) - evidence.cost(cell, tile.plain)
        if self.match.position.setup.fish_huts and other.has(HUT) != tile.has(HUT):
            return lead < SURE_OF_HUT and not self.reading.knows_the_huts  # No list of huts can be relied on.
        needed = NOTICEABLE if self._never_bare(cell) and without_shields(other).plain == tile.plain else CLEAR_LEAD
        return lead + rarity(other, left) - rarity(tile, left) < needed

    def _never_bare(self, cell: Cell) -> bool:
        return self.land.sightings.first[cell][1] and self.reading.is_covered(cell)

    @cached_property
    def _hiding_shields(self) -> list[Cell]:
        """Where a meeple may hide a shield. The box's count cannot tell which of two such tiles has it."""

        def twins(cell: Cell, tile: Tile) -> int:
            close = (each for each in readings(self.land, self.reading, cell) if cost(cell, each.plain) < NOTICEABLE)
            return sum(without_shields(each).plain == without_shields(tile).plain for each in close)

        cost, board = self.land.evidence.cost, self.match.position.board
        return [cell for cell, tile in board.items() if twins(cell, tile) > 1 and self._never_bare(cell)]

    def _unknown(self) -> Iterator[OpenPoint]:
        """The first such tile stands for them all, since one check of the score settles an expansion."""
        cells = [
            cell for cell, seen in self.reading.tiles.items() if seen.unknown and cell in self.match.position.board
        ]
        if cells:
            yield self._point("unknown-tile", min(cells, key=lambda cell: self.land.sightings.came.get(cell, 0)))

    def _strays(self) -> Iterator[OpenPoint]:
        evidence = self.land.evidence
        for stand in self._roll.unclaimed:
            played_on = any(evidence.came_before(stand, cell) for cell in self.land.tiles)
            if self.land.occupied[stand] >= CLEAR_LEAD and stand not in self.excused and (played_on or self.calm):
                cost, cell, part = places(self.match, self.land, stand)[0]
                if cost < MISREAD - TURN:
                    yield self._point("stray-figure", cell, self.land.sightings.meeples[stand].colour, part.name)

    def _faint(self) -> Iterator[OpenPoint]:
        """What has never been plainly a meeple, and is not plainly none, where its colour could have put one."""
        sightings, counted = self.land.sightings, set(self._roll.found.values())
        earlier = self.match.after(max(0, len(self.match.turns) - OPEN_TURNS)).board
        for stand, seen in sightings.meeples.items():
            if sightings.plainest[stand] >= CLEAR_LEAD or stand in self.land.evidence.hidden:
                continue
            if self.land.evidence.cost(stand, seen.colour) < CLEAR_LEAD and (laid := turn_of(self.match, stand.cell)):
                _, cell, part = places(self.match, self.land, stand)[0]
                theirs = not laid.lay.meeple and laid.before.turn in (None, seen.colour)
                parts = earlier[cell].parts if cell in earlier else ()
                if part in parts and is_complete(earlier, (cell, parts.index(part))):
                    theirs = False  # A meeple would have gone home by now, so it is print.
                if cell == stand.cell and (stand in counted or theirs):
                    yield self._point("faint-figure", cell, seen.colour, part.name)

    def _missing(self) -> Iterator[OpenPoint]:
        """Only once play has gone on without the meeple, since the final scoring takes meeples off too."""
        for meeple in self._roll.plainly_missing:
            stand = self.land.last_stand(meeple.at)
            if not stand or any(self.land.evidence.came_before(stand, cell) for cell in self.land.tiles):
                yield self._point("missing-figure", meeple.at, meeple.player)

    def _places(self) -> Iterator[OpenPoint]:
        position = self.match.position
        for meeple, stand in self._roll.found.items():
            if meeple in position.meeples and stand in self.land.occupied:
                own = position.board[meeple.at].parts[meeple.part]
                if own.kind == MONASTERY and self.land.sightings.meeples[stand].is_amid(meeple.at):
                    continue  # Nobody puts a farmer in the middle of a monastery.
                close = (each for each in places(self.match, self.land, stand) if each[0] < CLOSE_PLACE)
                if others := sorted(part.name for _, cell, part in close if cell == meeple.at and part != own):
                    yield self._point("place", meeple.at, meeple.player, *others)

    def _from_the_game(self) -> Iterator[OpenPoint]:
        """What the turns themselves raise. Such a point is moot once they no longer do."""
        match, unwatched = self.match, self.land.sightings.unwatched
        for number in range(max(2, len(match.turns) - 2 * OPEN_TURNS), len(match.turns) + 1):
            entry, before = entry_of(match.turns[number - 1]), match.after(number - 1)
            if "tile" not in entry or not (cell := match.after(number).last):
                continue
            if "player" in entry and not may_be_next(before.seating, entry["player"]):
                yield self._point("whose-figure", cell, entry["player"])
            if free := points_left_lying(match, cell):
                yield self._point("free-points", cell, before.turn)
                if cell in unwatched or not self.land.sightings.came_unseen.isdisjoint(free.feature.cells):
                    yield self._point("unwatched", cell, before.turn)
        if surplus_tiles(match):
            yield OpenPoint(kind="extra-tile")
        if box(match.position).left.total() <= LAST_TILES:
            yield OpenPoint(kind="tiles-left")
