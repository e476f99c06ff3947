"""Which tiles are still to be drawn. The rules never call a foul on a count: boxes get mixed, and fans make tiles."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from types import MappingProxyType

from companion.games.carcassonne.rules.part import HUT, INN, MONASTERY, ROAD
from companion.games.carcassonne.rules.position import Position
from companion.games.carcassonne.rules.setup import INNS_CATHEDRALS, RIVER_2
from companion.games.carcassonne.rules.tile import Tile
from companion.games.carcassonne.rules.tilesets import TileSet, built_in
from companion.referee.words import tr

OWN = "own"  # the set that a player's line joins if it names none; it is in every game
HUTS = "fish-huts"
JOINED_SETS = (OWN, "base", "river", RIVER_2, INNS_CATHEDRALS, "fishermen", HUTS)  # these need not be chosen
LATEST_INNS = "inns-cathedrals-latest"  # further tiles of one printing: offered, but not counted
HUTS_WITH_SMALL_RIVER = 6
SMALL_RIVER = 12
HUTS_ON_THE_SHEET = 12
HUT_ADVICE = tr("With the 12-tile River, six huts at most are suggested, chosen at random.")

NO_SETS: Mapping[str, TileSet] = MappingProxyType({})


@dataclass(frozen=True)
class Stock:
    sets: tuple[TileSet, ...]
    left: Counter[Tile]
    """Copies still to come, by design; a design that has run out stays, with 0."""
    surplus: Counter[Tile]
    """Tiles that were played though none of the sets had one left."""

    @property
    def certain(self) -> bool:
        return not self.surplus and not any(tile_set.unconfirmed for tile_set in self.sets)


def box(position: Position, own: Mapping[str, TileSet] = NO_SETS) -> Stock:
    """The box as it is now. `own` has the players' sets, which add to ours or stand beside them."""
    sets = tuple(sets_in_play(position, own))
    left: Counter[Tile] = Counter()
    for tile_set in sets:
        left.update(tile_set.tiles)

    played = Counter(tile.design for tile in (*position.board.values(), *position.discards))
    unmatched = played - left
    left.subtract(played - unmatched)
    surplus: Counter[Tile] = Counter()
    for tile in unmatched.elements():  # Editions differ in small things, so take the nearest.
        twin = next((other for other in +left if _in_any_edition(other) == _in_any_edition(tile)), None)
        if twin:
            left[twin] -= 1
        elif not (tile.river and position.setup.fishermen):  # We have no list of Fishermen's tiles.
            surplus[tile] += 1

    if position.board and (position.river_is_closed or (position.river.cut_short and not position.setup.fishermen)):
        left = Counter({tile: count for tile, count in left.items() if not tile.river})
    return Stock(sets, left, surplus)


def river_tiles_left(position: Position) -> list[Tile]:
    """The river tiles that may yet be drawn. Where the sets do not list them all, any of The River's may."""
    listed = [tile for tile in +box(position).left if tile.river]
    return listed + list(built_in()["river-old"].tiles if position.setup.river_set or position.setup.fishermen else ())


def expansion_of(tile: Tile) -> str | None:
    """Inns & Cathedrals or The River II, for a design that is in no other box."""
    return telltale_designs().get(tile.plain.design)


def listed_under(name: str) -> Counter[Tile]:
    """The most copies of each design that any edition of one of our sets has. A set of the players' own has none."""
    most: Counter[Tile] = Counter()
    for each, tile_set in built_in().items():
        if name in JOINED_SETS and re.fullmatch(rf"{name}(-old|-latest|-20\d\d)?", each):
            most |= Counter(tile_set.tiles)
    return most


def tiles_of(name: str, own: Mapping[str, TileSet]) -> Counter[Tile]:
    """The players' tiles of a set, with ours unless theirs are the whole of it."""
    theirs = own.get(name)
    return (Counter() if theirs and theirs.whole else listed_under(name)) + Counter(theirs.tiles if theirs else {})


@cache
def known_designs() -> frozenset[Tile]:
    """All that are in any set of ours, without gardens and pigsties."""
    return frozenset(tile.plain.design for tile_set in built_in().values() for tile in tile_set.tiles)


@cache
def telltale_designs() -> Mapping[Tile, str]:
    """The designs that show which of the two expansions is being played, without gardens and pigsties."""
    found: dict[Tile, str] = {}
    common: set[Tile] = set()
    for name, tile_set in built_in().items():
        designs = [tile.plain.design for tile in tile_set.tiles]
        if (expansion := name.removesuffix("-old")) in (INNS_CATHEDRALS, RIVER_2):
            found |= dict.fromkeys(designs, expansion)
        elif name != LATEST_INNS:
            common.update(designs)
    return {design: expansion for design, expansion in found.items() if design not in common}


def sets_in_play(position: Position, own: Mapping[str, TileSet] = NO_SETS) -> list[TileSet]:
    setup = position.setup
    sets = [_joined(f"base-{setup.art}", own, "base")]
    if setup.river:
        sets.append(_river(position, own))
    for name in filter(setup.has, (RIVER_2, INNS_CATHEDRALS)):
        sets.append(_joined(f"{name}-old" if setup.art == "old" else name, own, name))
    if setup.fishermen:
        sets.append(_joined("fishermen", own, "fishermen"))
    if setup.fish_huts:
        sets.append(_huts(own))
    taken = {setup.river_set if setup.river else None}
    return sets + [own[name] for name in dict.fromkeys((OWN, *setup.sets)) if own.get(name) and name not in taken]


def has_small_river(position: Position, own: Mapping[str, TileSet] = NO_SETS) -> bool:
    """Whether this is the River variant of Fish Huts with too short a river for all the huts."""
    setup = position.setup
    huts_on_the_river = setup.river != setup.river_2 and setup.fish_huts and not setup.fishermen
    return huts_on_the_river and (setup.river_2 or len(_river(position, own)) <= SMALL_RIVER)


def too_many_huts(position: Position) -> bool:
    if position.setup.river_set or not has_small_river(position):
        return False
    rivers = [tile for tile in position.board.values() if tile.river]
    huts = sum(tile.has(HUT) for tile in rivers)
    return huts > HUTS_WITH_SMALL_RIVER and len(rivers) - huts <= SMALL_RIVER


def _huts(own: Mapping[str, TileSet]) -> TileSet:
    huts = _joined(HUTS, own, HUTS)
    if len(huts) >= HUTS_ON_THE_SHEET:
        return replace(huts, unconfirmed="")
    if huts.whole:
        return replace(huts, unconfirmed=tr("Your set has {count} of the twelve huts.", count=len(huts)))
    return huts


def _river(position: Position, own: Mapping[str, TileSet]) -> TileSet:
    if name := position.setup.river_set:
        return own.get(name) or TileSet(
            name, name.capitalize(), unconfirmed=tr("Its tiles have not been described here.")
        )
    # Only the 2021 art has a road by the source or a monastery by the lake.
    ends = (tile for tile in position.board.values() if len(tile.river) == 1 and not tile.has(HUT))
    if any(tile.has(ROAD) or tile.has(MONASTERY) for tile in ends):
        return _joined("river-2021", own, "river")
    return _joined("river-old" if position.setup.art == "old" else "river-2014", own, "river")


def _in_any_edition(tile: Tile) -> tuple[Tile, bool]:
    """The junction's inn serves one road in the old art, and two in the new."""
    return (Tile.parse(tile.text.replace("*", "")) if tile.has(INN) else tile).plain.design, tile.has(INN)


def _joined(name: str, own: Mapping[str, TileSet], own_name: str) -> TileSet:
    ours = built_in()[name]
    if not (theirs := own.get(own_name)):
        return ours
    return replace(ours, tiles=theirs.tiles, whole=True) if theirs.whole else ours.plus(theirs.tiles)
