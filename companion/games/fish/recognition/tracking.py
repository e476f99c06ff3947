"""Follows one board from picture to picture: each tile's own centre, what is on it, and the board after a bump."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from dataclasses import replace
from enum import IntEnum
from itertools import compress

import numpy as np

from companion.games.fish.recognition.counting import SURE, count_fish, evidence
from companion.games.fish.recognition.spotter import FISH, PENGUIN, PITCH, STACKED, Detections, Spots, Spotter
from companion.games.fish.recognition.survey import Survey, plane_places
from companion.games.fish.rules.board import Board, cells
from companion.games.fish.rules.position import Position
from companion.vision.arrays import Array, Floats, distances, project, scaling
from companion.vision.lattice import agreement, find_pattern, fit, pitch_at
from companion.vision.observation import Label
from companion.vision.quads import SQUARE
from companion.vision.thumbnails import Thumbnail
from companion.vision.tracker import CLOSE_CALL
from companion.vision.watch import Region
from hardware.camera import Picture

_HEXAGON = 0.54 * np.array([(np.sin(corner), np.cos(corner)) for corner in np.arange(6) * np.pi / 3])
_PUSHED = 0.45  # tile widths: a tile this far from where it was is still nearer its own cell than the next
_CROWD, _DRIFT = 5, 0.05  # tiles, and tile widths: so many are not all pushed the same way by so much
_LEAST_CHANCE = 1e-5  # the spotter is wrong at least this often, however sure it is
_FAINT = 0.1  # the chance of nothing: such a mark may be a shadow on the table, where a tile has just gone
_LONGEST_SHADOW = 2.3  # tile widths: it ends on the next tile but one
_UNCALLED_FOR = 50  # times less likely: a penguin that something else accounts for, or a tile with other fish
_BOLDNESS = 2.0  # times its log-odds, which are true of very hard scenes and give a plain penguin only 4 to 7 nats


class Holds(IntEnum):
    NOTHING = 0
    TILE = 1
    PENGUIN = 2
    STRAY = 3


class Track:
    def __init__(self, board: Board, homography: Array) -> None:
        self.board = board
        self.homography = homography
        self.centres = plane_places(board.spots)
        """In the table's plane."""
        self.real = np.array(board.fish) > 0
        """Which cells had a tile when the board was laid."""
        self.chances = np.eye(len(Holds))[np.where(self.real, Holds.TILE, Holds.NOTHING)]
        """For each cell, of each thing that it may hold."""
        self.figures: dict[int, Array] = {}
        """The colour of whatever may be a penguin."""
        self._laid = self.centres.copy()
        self._fish_seen = np.zeros((len(board.spots), 3))
        self._times_seen = np.zeros(len(board.spots))

    @classmethod
    def of_new_board(cls, found: Survey, earlier: Track | None) -> Track:
        """A tile already under a penguin keeps the fish that it had `earlier`, or gets what the box has left."""
        seen, bare = np.zeros((len(found.spots), 3)), found.tiles[~found.occupied]
        seen[~found.occupied] = evidence(bare.kinds[:, FISH])
        if earlier:
            apart = distances(found.tiles.at, earlier.at) / earlier.pitch
            before, same_place = earlier._fish_seen[apart.argmin(1)], apart.min(1) < _PUSHED
            seen[same_place & found.occupied] = before[same_place & found.occupied]
            unswapped = same_place & (np.exp(seen + before).sum(1) > 0.05)
            seen[unswapped] = (seen[unswapped] + before[unswapped]) / 2
        board = Board.from_spots(dict(zip(found.spots, count_fish(seen)[0].tolist(), strict=True)))
        corner = np.min(found.spots, 0) - np.min([board.spots[cell] for cell in cells(board.tiles)], 0)
        own = [board.at[x, y] for x, y in (found.spots - corner).tolist()]
        track = cls(board, found.homography @ scaling(1, plane_places([tuple(corner)])[0]))
        track.centres[own] = track._laid[own] = project(np.linalg.inv(track.homography), found.tiles.at)
        track.chances[own] = np.eye(len(Holds))[np.where(found.occupied, Holds.PENGUIN, Holds.TILE)]
        track._fish_seen[own], track._times_seen[own] = seen, ~found.occupied
        return track

    @classmethod
    def of_game(cls, position: Position, tiles: Spots, plane: Array | None = None) -> Track | None:
        """Finds a game under way again, as after a restart, even if some turns were made meanwhile.

        `plane` is a homography from the table, in tile widths, to the picture, if one is known.
        """
        if not len(tiles):
            return None
        if plane is not None:
            plane = plane @ scaling(1 / PITCH)
            straight = replace(tiles, at=project(np.linalg.inv(plane), tiles.at), pitch=np.full(len(tiles), PITCH))
            if found := cls.of_game(position, straight):
                found.homography = plane @ found.homography
            return found
        track = cls(position.board, scaling(float(np.median(tiles.pitch))))
        holds = np.full(len(track.centres), Holds.NOTHING)
        holds[list(cells(position.ice))] = Holds.TILE
        holds[list(cells(sum(position.penguins)))] = Holds.PENGUIN
        track.chances = np.eye(len(Holds))[holds]
        track._fish_seen = evidence(np.eye(3)[np.array(position.board.fish).clip(1, 3) - 1])
        return track if track.find_again(tiles, 0) else None

    @property
    def at(self) -> Array:
        return project(self.homography, self.centres)

    @property
    def pitch(self) -> float:
        return pitch_at(self.homography, self.centres.mean(0))

    @property
    def holds(self) -> Array:
        return np.asarray(self.chances.argmax(1))

    @property
    def costs(self) -> Array:
        return _nats(self.chances).round(1)

    @property
    def close_calls(self) -> Array:
        return self.is_close_call(self.chances)

    @staticmethod
    def is_close_call(chances: Array) -> Array:
        return np.asarray((_nats(chances) < CLOSE_CALL).sum(1) > 1)

    @property
    def on_ice(self) -> Array:
        """Which cells had a tile when last seen."""
        return np.asarray((self.holds == Holds.TILE) | (self.holds == Holds.PENGUIN))

    @property
    def laid_tiles(self) -> Spots:
        """As the spotter would give them, by what has been seen so far."""
        ones, nothing = np.ones(len(self.centres)), np.zeros((len(self.centres), 3))
        kinds = np.hstack([np.exp(self._fish_seen), nothing])
        return Spots(self.at, ones, self.pitch * ones, kinds, nothing)[self.real]

    def quads(self) -> dict[int, Floats]:
        real = np.flatnonzero(self.real)
        quads = project(self.homography, self.centres[real, None] + SQUARE).astype(np.float32)
        return dict(zip(real.tolist(), quads, strict=True))

    def detect(self, spotter: Spotter, picture: Picture, cover: Region, only: list[int] | None) -> Detections:
        bare = (self.holds == Holds.TILE) & ~cover.reaches(self.at, 0.4 * self.pitch)
        places = None if only is None else self.centres[only]
        return spotter.from_above(picture, self.homography, self.centres, 0.8, self.centres[bare], places)

    def explains(self, found: Survey) -> bool:
        """Whether a survey shows this board, with no tile added or exchanged."""
        bare = found.tiles[~found.occupied]
        apart = distances(bare.at, self.at) / self.pitch + ~self.real
        same_fish = bare.kinds[np.arange(len(bare)), np.array(self.board.fish)[apart.argmin(1)] - 1] > 0.02
        return bool((same_fish & (apart.min(1) < _PUSHED)).all()) and len(found.spots) >= self.real.sum() - 1

    def seems_shifted(self, found: Detections, cover: Region) -> bool:
        """Whether too few tiles are where they were for hands and turns to account for it."""
        tiles, in_view = found.spots.tiles(), found.hand_at(self.at) < 0.5
        uncovered = in_view & ~cover.reaches(self.at, 0.5 * self.pitch)
        if (self.on_ice & uncovered).sum() >= 5:
            in_view = uncovered
        return bool(self.agreement(tiles, in_view) < 0.72 * (self.on_ice & in_view).sum())

    def is_lost(self, found: Detections) -> bool:
        """Whether many tiles lie between the cells, so that what the cells hold means nothing."""
        tiles = found.spots.tiles()
        astray = (distances(tiles.at, self.at).min(1) > 0.3 * self.pitch) & (tiles.kinds[:, STACKED] < 0.5)
        return bool(astray.sum() >= max(4, 0.35 * len(tiles)))

    def agreement(self, tiles: Spots, among: Array) -> float:
        """How many tiles of the cells `among` are still seen where and as they were."""
        known = self.on_ice & among
        return agreement(self.homography, self.centres[known], tiles.at, self._alike(tiles)[known], self.pitch)

    def find_again(self, tiles: Spots, to_beat: float) -> bool:
        """Looks for the board among all the tiles of a picture, and moves there if that is clearly better."""
        known = self.on_ice
        if known.sum() < 3 or len(tiles) < 3:
            return False
        pitch = float(np.median(tiles.pitch))
        found = find_pattern(self.centres[known], tiles.at, self._alike(tiles)[known], pitch, self.homography)
        if found is None or found[1] < max(2.6, 0.6 * known.sum(), 1.15 * to_beat + 0.5):
            return False
        self.homography = found[0]
        return True

    def recognise(self, found: Detections, classified: Mapping[int, Thumbnail]) -> tuple[Array, Array]:
        """The chances with the classified cells renewed, and for every cell the row of its spot or else -1."""
        spots, holds, rows = found.spots, self.holds, np.full(len(self.centres), -1)
        plane = project(np.linalg.inv(self.homography), spots.at)
        apart = np.minimum(distances(plane, self.centres), distances(plane, self._laid)) + ~self.real
        near = np.flatnonzero(apart.min(1, initial=np.inf) < _PUSHED)[::-1]
        rows[apart[near].argmin(1)] = near  # the surest spot is written last
        chances, (glared, burnt_out) = self.chances.copy(), found.glare(self.at)
        for cell, thumbnail in classified.items():
            new = spots.chances(rows[cell]) if rows[cell] >= 0 else np.eye(len(Holds))[Holds.NOTHING]
            on_its_tile = holds[cell] == Holds.TILE and new[Holds.NOTHING] < _FAINT
            if on_its_tile or (holds[cell] == Holds.PENGUIN and not thumbnail.is_replaced):
                # A penguin at the edge of its tile hides much of it, but nobody takes a tile from under one.
                new[[Holds.PENGUIN, Holds.STRAY]] = new[Holds.PENGUIN :].sum(), 0
            vanished = holds[cell] == Holds.TILE and new.argmax() == Holds.NOTHING
            dazzled = burnt_out[cell] or (glared[cell] and not thumbnail.is_altered)
            if not (vanished and dazzled):
                chances[cell] = new
        explained = self._explained_away(chances, classified)
        chances[explained, Holds.PENGUIN] /= _UNCALLED_FOR
        for cell in classified.keys() - explained:
            if rows[cell] >= 0:
                chances[cell] = self._given_its_fish(cell, chances[cell], spots.kinds[rows[cell], FISH])
        return chances / chances.sum(1, keepdims=True), rows

    def _given_its_fish(self, cell: int, chances: Array, fish: Array) -> Array:
        """A tile's fish never change, so what would be a bare tile only with other fish is likelier a figure."""
        alike = max(np.average(np.exp(self._fish_seen[cell]), weights=fish + _LEAST_CHANCE), 1 / _UNCALLED_FOR)
        nothing, tile, penguin, stray = chances
        penguin *= (tile + penguin) / max(alike * tile + penguin, _LEAST_CHANCE)
        return np.array([nothing, 1 - nothing - penguin - stray, penguin, stray])

    def _explained_away(self, chances: Array, classified: Mapping[int, Thumbnail]) -> list[int]:
        """A hand brings one penguin. What comes with a surer one, or with no change, is likelier a shadow or a head."""
        bare = [cell for cell in classified if self.holds[cell] == Holds.TILE]
        come = chances[bare, Holds.PENGUIN]
        near = distances(self.centres[bare], self.centres[bare]) < _LONGEST_SHADOW
        outshone = (near & (come > come[:, None].clip(0.5))).any(1)
        unchanged = np.array([not classified[cell].has_changed(has_tile=True) for cell in bare], bool)
        return list(compress(bare, outshone | unchanged))

    def update(self, found: Detections, classified: Mapping[int, Thumbnail], hidden: Set[int]) -> None:
        """Takes in what the classified cells hold, and follows pushed tiles and a creeping camera."""
        classified = {cell: thumbnail for cell, thumbnail in classified.items() if cell not in hidden}
        spots, (self.chances, rows) = found.spots, self.recognise(found, classified)
        for cell in classified:
            self.figures.pop(cell, None)
            if rows[cell] >= 0 and spots.may_be_figures[rows[cell]]:
                self.figures[cell] = spots.colours[rows[cell]]
        bare = (self.holds == Holds.TILE) & (rows >= 0)
        bare[list(hidden)] = False
        bare[bare] = spots.kinds[rows[bare], FISH].sum(1) > 0.5
        tiles = spots[rows[bare]]
        self._times_seen[bare] += 1
        share = 1 / self._times_seen[bare, None].clip(max=10)
        self._fish_seen[bare] += share * (evidence(tiles.kinds[:, FISH]) - self._fish_seen[bare])
        if len(tiles) >= max(4, self.on_ice.sum() / 2):
            moved = project(np.linalg.inv(self.homography), tiles.at) - self.centres[bare]
            if np.median(np.hypot(*moved.T)) > 0.08:
                self.homography = self._nudged(self.centres[bare], tiles.at)
        moved = project(np.linalg.inv(self.homography), tiles.at) - self.centres[bare]
        self.centres[bare] += moved * (np.hypot(*moved.T) > 0.06)[:, None]
        self._recentre()

    def doubts(self) -> dict[int, int]:
        """The tiles whose fish are unsure, or have come to look other than the board says, with the best guess."""
        real = np.flatnonzero(self.real)
        counts, margins = count_fish(self._fish_seen[real])
        unsure = (margins < SURE / 2) | ((counts != np.array(self.board.fish)[real]) & (margins > SURE))
        return dict(zip(real[unsure].tolist(), counts[unsure].tolist(), strict=True))

    def _recentre(self) -> None:
        """What most bare tiles have moved by, a few at a time, is the view's drift. Penguins and gaps go with it."""
        bare = self.holds == Holds.TILE
        if bare.sum() < _CROWD:
            return
        drift = np.median((self.centres - self._laid)[bare], axis=0)
        if np.hypot(*drift) > _DRIFT:
            self.homography = self.homography @ scaling(1, drift)
            self.centres[bare] -= drift

    def _nudged(self, centres: Array, at: Array) -> Array:
        """The homography after a small shift. The old perspective is kept, since few tiles may be left to give it."""
        before = project(self.homography, centres) / self.pitch
        return np.asarray(fit(before, at, self.pitch) @ scaling(1 / self.pitch) @ self.homography)

    def _alike(self, tiles: Spots) -> Array:
        """For each cell and tile, how well they match. A penguin may have come or gone; the fish never change."""
        fish = np.array(self.board.fish).clip(1, 3) - 1
        same_fish, occupied = tiles.kinds[:, fish].T, tiles.kinds[:, PENGUIN]
        was_occupied = (self.holds == Holds.PENGUIN)[:, None]
        return np.asarray(0.1 + 0.9 * np.where(was_occupied, occupied + 0.5 * same_fish, same_fish + 0.5 * occupied))


def _nats(chances: Array) -> Array:
    return np.asarray(_BOLDNESS * np.log(chances.max(1, keepdims=True) / chances.clip(_LEAST_CHANCE)))


def tile_labels(
    homography: Array, at: Array, marks: Iterable[tuple[int | None, str | None, bool]]
) -> tuple[Label, ...]:
    """`marks` has each tile's fish, the colour of its penguin, and whether it is doubtful."""
    outlines = project(homography, project(np.linalg.inv(homography), at)[:, None] + _HEXAGON).tolist()
    return tuple(
        Label((x, y), colour or str(fish), tuple(map(tuple, outline)), colour, doubtful)
        for (x, y), outline, (fish, colour, doubtful) in zip(at.tolist(), outlines, marks, strict=True)
    )
