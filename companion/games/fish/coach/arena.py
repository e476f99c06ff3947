"""The board of an endgame: its few tiles, renumbered so that masks are small and tables can be lists."""

from __future__ import annotations

from typing import TypeAlias

from companion.games.fish.coach.ice import Contest, Memo, Step
from companion.games.fish.rules.board import cells

Slide: TypeAlias = tuple[int, int, int]
"""A move: the mask of its end, the mask of both its tiles, and the fish that it gains."""
Region: TypeAlias = tuple[int, int, int]
"""Connected free tiles: their mask, the mask of the tiles that border them, and their fish."""
_BYTE = 255


class Arena:
    """The free tiles come first, the richest at the front, so the lowest bit of any of their masks has the most fish.

    Fish are gained as `FloeSolver` counts them: on landing where last tiles are collected, and otherwise on leaving.
    """

    def __init__(self, contest: Contest) -> None:
        ice, free, penguins = contest.ice, contest.in_play, contest.mine | contest.theirs
        self.ice, self.collect = ice, contest.collect
        self._on_ice = [*sorted(ice.each[free], key=lambda tile: -ice.fish[tile]), *ice.each[penguins]]
        self._bits = {tile: 1 << number for number, tile in enumerate(self._on_ice)}
        self.size, self.free = len(self._on_ice), self.pack(free)
        self.fish = [ice.fish[tile] for tile in self._on_ice]
        self.neighbours = [self.pack(ice.neighbours[tile] & (free | penguins)) for tile in self._on_ice]
        self.numbers: Memo[int, tuple[int, ...]] = Memo(lambda mask: tuple(cells(mask)))
        """The tiles of a mask."""
        self.worth: Memo[int, int] = Memo(lambda mask: sum(self.fish[tile] for tile in cells(mask)))
        self.unpack: Memo[int, int] = Memo(lambda mask: sum(self._on_ice[tile] for tile in cells(mask)))
        self._borders = Memo(self._border)
        self.rays = [
            [[self._bits.get(ice.tiles[cell], 0) for cell in ray] for ray in ice.board.rays[ice.cell[tile]]]
            for tile in self._on_ice
        ]

    def pack(self, on_ice: int) -> int:
        return sum(self._bits[tile] for tile in self.ice.each[on_ice])

    def slide(self, start: int, end: int) -> Slide:
        return 1 << end, 1 << start | 1 << end, self.fish[end if self.collect else start]

    def step(self, slide: Slide) -> Step:
        end, both, _ = slide
        return self.unpack[both ^ end], self.unpack[end]

    def regions(self, free: int) -> list[Region]:
        """Each mask is looked up in two parts, since a part recurs far more often than the whole."""
        borders, worth, regions = self._borders, self.worth, []
        while free:
            tiles, grown, border = 0, free & -free, 0
            while grown != tiles:
                tiles = grown
                border = borders[tiles & _BYTE] | borders[tiles & ~_BYTE]
                grown |= border & free
            regions.append((tiles, border, worth[tiles & _BYTE] + worth[tiles & ~_BYTE]))
            free ^= tiles
        return regions

    def _border(self, tiles: int) -> int:
        border = 0
        for tile in cells(tiles):
            border |= self.neighbours[tile]
        return border
