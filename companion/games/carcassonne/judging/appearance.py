"""What a position looks like: its tiles, its meeples, and the scored ones that nobody has taken home yet."""

from dataclasses import dataclass
from functools import lru_cache

from companion.games.carcassonne.judging.sightings import Sightings, Stand
from companion.games.carcassonne.rules.part import MONASTERY
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.scoring import Meeple
from companion.games.carcassonne.rules.seating import Seating
from companion.games.carcassonne.rules.sides import Cell
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.evidence import MISREAD, Site
from companion.referee.match import Match
from companion.referee.stories import NOTICEABLE, OPEN_TURNS

# Nats.
UNNAMED = 2 * MISREAD
"""For a tile that the game lacks. That a tile is there is far surer than which it is."""
OFF_ITS_TILE = 20.0
"""For each tile's width by which a foot is outside the tile that it is said to stand on."""
KNOCKED = 5.5
"""At most, for a meeple near its place. Farmers get pushed about, and that is likelier than one gone and one come."""
ANOTHER_FIGURE = 3.0
"""For an old meeple that would have had to move just as a new tile came."""
OUT_OF_TURN = 2.5
"""For a meeple that fits no order of play. It decides a doubtful colour, and never a plain one."""
KNOCKED_AS_FAR_AS = 0.65
"""Tiles beyond its own tile."""


@dataclass(frozen=True)
class RollCall:
    """Which stand each meeple is at."""

    found: dict[Meeple, Stand]
    missing: list[Meeple]
    """In the game, but not on the table."""
    lingering: list[Meeple]
    """Scored, but not yet taken back."""
    unclaimed: list[Stand]
    misfit: dict[Site, float]

    @property
    def plainly_missing(self) -> list[Meeple]:
        return [each for each in self.missing if self.misfit.get(self.found.get(each, each), 0) >= NOTICEABLE]


class Landscape:
    """The evidence at one moment, set against any number of games."""

    def __init__(self, sightings: Sightings, over: bool) -> None:
        self.sightings, self.evidence, self.over = sightings, sightings.evidence, over
        labels = self.evidence.labels()
        self.tiles: dict[Cell, Tile] = {s: label for s, label in labels.items() if label and not isinstance(s, Stand)}
        self.occupied = {s: cost for s in sightings.meeples if (cost := self.evidence.cost(s, None))}
        self._newest = self.evidence.since(*self.tiles)
        self._near: dict[tuple[Meeple, Tile], list[tuple[float, Stand]]] = {}
        self._best_place: dict[Stand, float] = {}
        self._tile_costs: dict[tuple[Cell, str], float] = {}

    def misfit(self, match: Match[Position]) -> dict[Site, float]:
        board, evidence = match.position.board, self.evidence
        misfit = self.roll_call(match).misfit
        for cell, tile in board.items():
            if (cost := self._tile_costs.get((cell, tile.text))) is None:
                cost = self._tile_costs[cell, tile.text] = evidence.cost(cell, tile.plain)
            if cost:
                misfit[cell] = cost
        misfit |= {cell: evidence.cost(cell, None) * UNNAMED / MISREAD for cell in self.tiles if not board.at(cell)}
        for number in range(max(1, len(match.turns) - 2 * OPEN_TURNS), len(match.turns)):
            entry = match.turns[number].entry
            player = entry.get("player") if isinstance(entry, dict) and "tile" in entry else None
            if player and not may_be_next(match.after(number).seating, player):
                misfit[number] = OUT_OF_TURN
        return misfit

    def roll_call(self, match: Match[Position]) -> RollCall:
        """Pairs meeples and stands off, the best pairs first."""
        position = match.position
        scored = {m for turn in match.turns for award in turn.after.awards for m in award.meeples}
        absence = dict.fromkeys(scored, 0.0)
        # Where the tile is hidden or has dropped out of sight, nothing is known of its meeple.
        absence |= {m: MISREAD if m.at in self.tiles and not self.over else 0.0 for m in position.meeples}
        pairs = [
            (cost - self.occupied.get(stand, 0) - absent, index, cost, meeple, stand)
            for index, (meeple, absent) in enumerate(absence.items())
            if (tile := position.board.at(meeple.at))
            for cost, stand in self._stands_near(meeple, tile)
            if cost < KNOCKED or meeple in position.meeples
        ]
        # One that still shows in its place, however faintly, has not been knocked to where a plainer figure stands.
        in_place = {meeple for _, _, cost, meeple, stand in pairs if cost < NOTICEABLE and stand in self.occupied}
        pairs = [pair for pair in pairs if pair[2] < KNOCKED or pair[3] not in in_place]
        found: dict[Meeple, Stand] = {}
        misfit: dict[Site, float] = {}
        for gain, _, cost, meeple, stand in sorted(pairs, key=lambda pair: pair[:2]):
            if gain < 0 and meeple not in found and stand not in misfit:
                found[meeple], misfit[stand] = stand, cost
        unclaimed = [stand for stand in self.occupied if stand not in misfit]
        misfit |= {stand: self.occupied[stand] for stand in unclaimed}
        misfit |= {meeple: absence[meeple] for meeple in position.meeples if meeple not in found}
        there = {meeple for meeple, stand in found.items() if stand in self.occupied}
        missing = [meeple for meeple in position.meeples if meeple not in there and absence[meeple]]
        lingering = [meeple for meeple in there if meeple not in position.meeples]
        return RollCall(found, missing, lingering, unclaimed, {site: cost for site, cost in misfit.items() if cost})

    def last_stand(self, cell: Cell) -> Stand | None:
        """The place on a tile that changed last."""
        stands = (stand for stand, seen in self.sightings.meeples.items() if seen.beyond(cell) < 0)
        return max(stands, key=self.evidence.since, default=None)

    def place_costs(self, stand: Stand, cell: Cell, tile: Tile) -> dict[int, float]:
        """For each part of a tile, against the best place that the picture offers."""
        if stand not in self._best_place:
            near = sorted(self.tiles, key=self.sightings.meeples[stand].beyond)[:2]
            offered = (cost for at in near for cost in self._place_costs(stand, at, self.tiles[at]).values())
            self._best_place[stand] = min(offered, default=0.0)
        # Costs are relative to the best place. The ground is read from the tile's own pixels, and must not count twice.
        best = self._best_place[stand]
        costs = {part: max(0.0, cost - best) for part, cost in self._place_costs(stand, cell, tile).items()}
        unseen = cell in self.tiles and not self.tiles[cell].has(MONASTERY)
        if unseen and (monastery := tile.find(MONASTERY)) is not None and self.sightings.meeples[stand].is_amid(cell):
            costs[monastery] = 0.0  # If there is one, the meeple hides it, and so the ground cannot show it either.
        return costs

    def _place_costs(self, stand: Stand, cell: Cell, tile: Tile) -> dict[int, float]:
        seen = self.sightings.meeples[stand]
        away = OFF_ITS_TILE * max(0.0, seen.beyond(cell))
        return {tile.parts.index(part): cost + away for cost, part in seen.places(cell, tile)}

    def _stands_near(self, meeple: Meeple, tile: Tile) -> list[tuple[float, Stand]]:
        if (meeple, tile) not in self._near:
            self._near[meeple, tile] = [
                (self._cost_at(meeple, tile, stand), stand)
                for stand, seen in self.sightings.meeples.items()
                if stand not in self.evidence.hidden and seen.beyond(meeple.at) < KNOCKED_AS_FAR_AS
            ]
        return self._near[meeple, tile]

    def _cost_at(self, meeple: Meeple, tile: Tile, stand: Stand) -> float:
        evidence = self.evidence
        place = self.place_costs(stand, meeple.at, tile)[meeple.part]
        with_a_newer_tile = evidence.since(meeple.at) < self._newest <= evidence.since(stand)
        moved = ANOTHER_FIGURE if with_a_newer_tile and evidence.since(stand.cell) == self._newest else 0.0
        return evidence.cost(stand, meeple.player) + min(place + moved, KNOCKED)


@lru_cache(maxsize=256)
def may_be_next(seating: Seating, player: str) -> bool:
    return seating.may_be_next(player)
