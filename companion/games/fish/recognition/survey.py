"""Finds a board in a picture that nothing is known about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.games.fish.recognition.spotter import FISH, PENGUIN, PITCH, STACKED, Detections, Spots, Spotter
from companion.games.fish.rules.board import DIRECTIONS, MAX_SIDE, STANDARD_ROWS, Spot
from companion.vision.arrays import Array, distances, project
from companion.vision.lattice import HEXAGONAL, Lattice, find_lattice, fit
from hardware.camera import Picture

_FEWEST_TILES = 6  # fewer lie on a lattice by chance
_PLENTY = 20  # tiles: no other tile width need be tried after so many
_MOST = 0.8  # of the tiles first found: a view that is rightly straightened shows more
_SMALLEST_PITCH = 26  # pixels: the fish on smaller tiles cannot be counted
_STANDARD = np.array([(2 * place + size % 2, row) for row, size in enumerate(STANDARD_ROWS) for place in range(size)])
_STEPS_TO_SPOTS = np.array([[2, 0], [1, 1]])
_SIXTH_TURN = np.array([[0, 1], [-1, 1]])


@dataclass(frozen=True)
class Survey:
    homography: Array
    """From the table's plane, in tile widths, to the picture."""
    spots: list[Spot]
    tiles: Spots
    """What was seen on each of those."""
    detections: Detections

    @property
    def occupied(self) -> Array:
        return np.asarray(self.tiles.kinds[:, PENGUIN] > self.tiles.kinds[:, FISH].sum(1))

    @property
    def largest_floe(self) -> int:
        return max(map(len, _floes(self.spots)))

    @property
    def shore(self) -> list[Spot]:
        """The empty places beside the tiles."""
        return sorted({(x + dx, y + dy) for x, y in self.spots for dx, dy in DIRECTIONS} - set(self.spots))

    @property
    def vacancies(self) -> list[Spot]:
        """Those of them that may have had a tile: all, unless the tiles fit the standard board and they do not."""
        if not _within_standard(np.array(self.spots)).all():
            return self.shore
        return [spot for spot in self.shore if _within_standard(np.array([*self.spots, spot])).all()]

    def with_glared(self, seen_before: Spots) -> "Survey":
        """With those of the tiles seen before that glare has now made a hole of."""
        apart = distances(seen_before.at, self.tiles.at) / np.median(self.tiles.pitch)
        in_a_hole = (apart.min(1) > 0.7) & ((apart < 1.3).sum(1) >= 3)
        glared = seen_before[in_a_hole & self.detections.glare(seen_before.at)[0]]
        steps = np.rint(project(np.linalg.inv(self.homography), glared.at) @ np.linalg.inv(HEXAGONAL)).astype(int)
        spots = [(x, y) for x, y in (steps @ _STEPS_TO_SPOTS).tolist()]
        return replace(self, spots=self.spots + spots, tiles=self.tiles + glared)


def plane_places(spots: Sequence[Spot] | Array) -> Array:
    return np.asarray(np.reshape(spots, (-1, 2)) * (0.5, HEXAGONAL[1, 1]))


def survey(
    spotter: Spotter, picture: Picture, likely_pitch: float | None = None, last: Survey | None = None
) -> Survey | None:
    """From low down a search may hit on the wrong lattice, so that of the `last` survey is tried first."""
    rough = (last and _as_before(spotter, picture, last)) or _search(spotter, picture, likely_pitch)
    if rough is None:
        return None
    tiles, lattice = rough
    for look in range(3):  # each is straighter than the last, and may show that the board goes on further
        known = len(lattice.members)
        detections = _straightened(spotter, picture, tiles, lattice)
        if look == 0 and _plain_tiles(detections) < _MOST * known:
            others = (_straightened(spotter, picture, tiles, other) for other in _sheared(lattice))
            detections = max(detections, *others, key=_plain_tiles)
        if not (found := _on_a_lattice(detections, picture)):
            return None
        tiles, lattice = found
        if len(lattice.members) <= known + 2:
            break
    tiles = tiles[lattice.members]
    spots, kept = _arrange(lattice, tiles)
    if len(kept) < _FEWEST_TILES or np.median(tiles.sure[kept]) < 0.8 or tiles.kinds[kept, FISH].sum() < 2:
        return None
    tiles = tiles[kept]
    return Survey(fit(plane_places(spots), tiles.at, float(np.median(tiles.pitch))), spots, tiles, detections)


def has_another_board(spotter: Spotter, picture: Picture, found: Survey) -> bool:
    pitch = float(np.median(found.tiles.pitch))
    tiles = spotter.everywhere(picture, pitch).spots.tiles()
    rest = tiles[(distances(tiles.at, found.tiles.at).min(1) > pitch) & (tiles.kinds[:, STACKED] < 0.5)]
    lattice = find_lattice(rest.at, rest.pitch)
    return lattice is not None and len(lattice.members) >= _PLENTY


def _as_before(spotter: Spotter, picture: Picture, last: Survey) -> tuple[Spots, Lattice] | None:
    if len(places := plane_places(last.spots)) < _PLENTY:
        return None
    detections = spotter.from_above(picture, last.homography, places, 0.8, places[~last.occupied])
    return _on_a_lattice(detections, picture) if _plain_tiles(detections) >= _MOST * len(places) else None


def _on_a_lattice(straightened: Detections, picture: Picture) -> tuple[Spots, Lattice] | None:
    tiles = straightened.spots.tiles()
    tiles = tiles[((tiles.at > 0) & (tiles.at < picture.shape[1::-1])).all(1)]
    found = find_lattice(project(straightened.to_seen, tiles.at), np.full(len(tiles), PITCH))
    if found is None or len(found.members) < _FEWEST_TILES or np.ptp(found.steps, axis=0).max() > MAX_SIDE - 10:
        return None
    return tiles, replace(found, homography=np.linalg.inv(straightened.to_seen) @ found.homography)


def _straightened(spotter: Spotter, picture: Picture, tiles: Spots, lattice: Lattice) -> Detections:
    places = lattice.steps @ HEXAGONAL
    bare = places[tiles.kinds[lattice.members, FISH].sum(1) > 0.5]
    return spotter.from_above(picture, lattice.homography, places, 2.2, bare)


def _plain_tiles(detections: Detections) -> float:
    return float((detections.spots.sure**4).sum())


def _sheared(lattice: Lattice) -> Iterator[Lattice]:
    """The other lattices through the same points. From low down, a tile two rows on is as near as the next one."""
    for turns in range(3):
        steps, to_old = np.linalg.matrix_power(_SIXTH_TURN, turns) @ np.array([[1, 0], [1, 1]]), np.eye(3)
        to_old[:2, :2] = np.linalg.inv(np.linalg.inv(HEXAGONAL) @ steps @ HEXAGONAL).T
        yield Lattice(lattice.homography @ to_old, lattice.members, lattice.steps @ steps)


def _search(spotter: Spotter, picture: Picture, likely_pitch: float | None) -> tuple[Spots, Lattice] | None:
    """Tries tile widths from large to small, which is from cheap to dear."""
    pitches = [likely_pitch] if likely_pitch else []
    pitch = min(picture.shape[:2]) / 5
    while pitch >= max(_SMALLEST_PITCH, max(picture.shape[:2]) / 48):
        pitches.append(pitch)
        pitch /= 1.45
    best, most = None, 0.0
    for pitch in pitches:
        tiles = spotter.everywhere(picture, pitch).spots.tiles()
        lattice = find_lattice(tiles.at, tiles.pitch)
        if lattice and len(lattice.members) >= 4 and (found := tiles.sure[lattice.members].sum()) > most:
            best, most = (tiles, lattice), found
            if most >= _PLENTY and abs(np.log2(np.median(tiles.pitch) / pitch)) < 0.33:
                break
    return best


def _arrange(lattice: Lattice, tiles: Spots) -> tuple[list[Spot], Array]:
    """Chooses which way the rows run, and leaves out won tiles that lie on the lattice by chance.

    Rows run as in the standard board where the tiles fit one, and otherwise as nearly left to right as they can.
    """
    middle = (lattice.steps @ HEXAGONAL).mean(0)
    options = []
    for turns in range(6):
        steps = lattice.steps @ np.linalg.matrix_power(_SIXTH_TURN, turns)
        spots = steps @ _STEPS_TO_SPOTS
        along = np.linalg.matrix_power(_SIXTH_TURN, 6 - turns)[0] @ HEXAGONAL
        start, end = project(lattice.homography, np.array([middle, middle + along]))
        inside = _within_standard(spots)
        options.append((inside.sum() + 0.4 * (end - start)[0] / np.hypot(*(end - start)), spots, inside))
    _, spots, inside = max(options, key=lambda option: option[0])

    floes = _floes([(x, y) for x, y in spots.tolist()])
    main = max(floes, key=len)
    standard = inside[main].mean() > 0.9 and not _beyond(spots[main], tiles[main], inside[main])
    pitch, kept = np.median(tiles.pitch), []
    for floe in floes:
        if standard:
            kept += [tile for tile in floe if inside[tile]]
        elif floe is main or (
            distances(tiles.at[floe], tiles.at[main]).min() < (3 if len(floe) > 3 else 2.2) * pitch
            and tiles.kinds[floe, STACKED].mean() < 0.3
            and len(main) + len(floe) <= len(_STANDARD)
        ):
            kept += floe
    return [(x, y) for x, y in spots[kept].tolist()], np.array(kept)


def _beyond(spots: Array, tiles: Spots, inside: Array) -> bool:
    """Whether tiles outside the standard board are laid to it, rather than won ones or spare penguins that touch it."""
    if inside.sum() == len(_STANDARD):
        return bool((~inside).sum() > 3)
    touching = (distances(plane_places(spots), plane_places(spots)) < 1.1).sum(1) - 1
    return bool((~inside & (touching > 1) & (tiles.kinds[:, FISH].sum(1) > 0.8)).any())


def _within_standard(spots: Array) -> Array:
    """Which spots lie within the standard board, laid where it takes in most of them."""
    shifts = (spots[:, None] - _STANDARD) @ (1, 1000)
    values, counts = np.unique(shifts, return_counts=True)
    return np.asarray((shifts == values[counts.argmax()]).any(1))


def _floes(spots: list[Spot]) -> list[list[int]]:
    """The indexes of the spots, by the floe that they belong to."""
    spare, floes = {spot: index for index, spot in enumerate(spots)}, []
    while spare:
        floe = [spare.popitem()[1]]
        for index in floe:
            x, y = spots[index]
            floe += [spare.pop((x + dx, y + dy)) for dx, dy in DIRECTIONS if (x + dx, y + dy) in spare]
        floes.append(floe)
    return floes
