"""Turns frames into readings: decides when to look, and whether to follow the board or search for a new one."""

from dataclasses import replace

import numpy as np

from companion.games.fish.board import cells
from companion.games.fish.flock import Flock
from companion.games.fish.reading import Reading
from companion.games.fish.rules import Position
from companion.games.fish.spotter import FISH, Look, Spotter
from companion.games.fish.survey import survey
from companion.games.fish.tracking import Holds, Track, tile_label
from companion.referee.match import Match
from companion.vision.advice import advise, too_dark
from companion.vision.arrays import Array
from companion.vision.sight import Sight
from companion.vision.watch import Region, Watch
from hardware.camera import Frame

# Seconds between looks.
_WHILE_MOVING = 0.6
_PAST_A_HAND = 1.5
_WHILE_UNSURE = 2.0
_ANYWAY = 10.0
_BETWEEN_ADVICE = 5.0
_HAND_WITHOUT_ARM = 15.0
"""For how long the spotter alone is believed that a hand hides a tile."""
_NEW_BOARD = 12
"""So many tiles together, where the last game had left none, are the next game's board."""


class Reader:
    def __init__(self) -> None:
        self._spotter, self._watch, self._flock = Spotter(), Watch(), Flock()
        self._track: Track | None = None
        self._sight: Sight[Reading] = Sight("searching")
        self._told: Reading | None = None
        self._doubted: Array | None = None
        """What the last look saw, if that has still to be borne out by the next."""
        self._looked_at = self._checked_at = self._advised_at = self._searched_at = self._free_at = -np.inf
        self._hidden = False

    def see(self, frame: Frame, match: Match[Position] | None) -> Sight[Reading]:
        watch = self._watch
        watch.see(frame)
        if not self._worth_checking(frame, laying=match is None or not match.turns or match.over):
            return self._sight if watch.still or self._sight.state != "clear" else replace(self._sight, state="busy")
        self._checked_at = frame.t
        cover = watch.cover()
        if watch.bump is not None and self._track:
            self._track.homography = watch.bump @ self._track.homography
        if (
            watch.covers_board(cover)
            and not frame.snapshot
            and frame.t - max(self._looked_at, self._free_at) < _PAST_A_HAND
        ):
            self._sight = replace(self._sight, state="busy" if self._track else "searching")
            return self._sight
        self._looked_at = frame.t
        watch.note()
        reading = self._read(frame, match, cover)
        if reading is None or reading == self._told:
            return self._sight
        self._told = reading
        return replace(self._sight, reading=reading)

    def _worth_checking(self, frame: Frame, laying: bool) -> bool:
        watch, since = self._watch, frame.t - self._checked_at
        if frame.snapshot or since < 0:
            return True
        if not watch.still:
            return since >= _WHILE_MOVING and np.isfinite(since)
        unsure = self._hidden or self._sight.state != "clear"
        if self._doubted is not None or frame.t - self._looked_at >= (
            _WHILE_UNSURE if unsure and self._track else _ANYWAY
        ):
            return True
        if watch.changed(anywhere=laying) or self._sight.state == "busy":
            return since >= 0.25 or self._sight.state == "clear"
        self._free_at = frame.t if not self._hidden else self._free_at
        return False

    def _read(self, frame: Frame, match: Match[Position] | None, cover: Region) -> Reading | None:
        if too_dark(frame.pixels) and (not self._track or frame.pixels[::16, ::16].max() < 25):
            return self._lose_sight(frame)
        if match is None or not match.turns:
            return self._read_new_board(frame, match, cover) or self._follow(frame, match, cover)
        if self._track is None or (not match.over and not self._track.board.same_shape(match.position.board)):
            if self._told and self._told.newly_laid and not self._told.penguins and self._track:
                return None  # the judge has yet to open the game on it
            if not self._find_game(frame, match):
                return self._read_new_board(frame, match, cover) or self._lose_sight(frame)
        return self._follow(frame, match, cover)

    def _read_new_board(self, frame: Frame, match: Match[Position] | None, cover: Region) -> Reading | None:
        earlier = self._track
        if earlier and self._watch.covers_board(cover) and not self._only_shadow(frame, earlier, cover):
            return None
        found = survey(self._spotter, frame.pixels, earlier.pitch if earlier else None)
        if found is None or (match and match.turns and found.largest_floe < max(_NEW_BOARD, 0.9 * len(found.spots))):
            return None
        if (found.look.hand_at(found.tiles.at) > 0.5).any():
            return None
        self._track = track = Track.of_new_board(found, earlier)
        self._doubted, self._hidden, self._free_at = None, False, frame.t
        return self._report(frame, track, None if match is None or match.over else match, newly_laid=True)

    def _only_shadow(self, frame: Frame, track: Track, cover: Region) -> bool:
        look = track.look(self._spotter, frame.pixels)
        return not self._hidden_cells(frame, track, look, track.recognise(look.spots)[0], cover).any()

    def _find_game(self, frame: Frame, match: Match[Position]) -> bool:
        found = None if match.over else survey(self._spotter, frame.pixels)
        pitch = float(np.median(found.tiles.pitch)) if found else min(frame.pixels.shape[:2]) / 13
        tiles = self._spotter.everywhere(frame.pixels, pitch).spots.tiles()
        track = Track.of_game(match.position, tiles) if len(tiles) and not match.over else None
        self._track = track or self._track
        return track is not None

    def _follow(self, frame: Frame, match: Match[Position] | None, cover: Region) -> Reading | None:
        track = self._track
        if track is None or match is None:
            return self._lose_sight(frame)
        look = track.look(self._spotter, frame.pixels)
        if self._has_shifted(frame, track, look, cover) and self._find_again(frame, track, look, match):
            self._watch.accept()
            assert self._track
            track, cover = self._track, replace(cover, mask=np.zeros_like(cover.mask))
            look = track.look(self._spotter, frame.pixels)
        holds, plain, rows = track.recognise(look.spots)
        hidden = self._hidden_cells(frame, track, look, holds, cover)
        if match.turns and not hidden.any() and _looks_newly_laid(track, look, match):
            if reading := self._read_new_board(frame, match, cover):
                return reading
        holds[hidden] = track.holds[hidden]
        changed = holds != track.holds
        hasty = not frame.snapshot and (hidden.any() or not self._watch.still or not plain[changed].all())
        if changed.any() and hasty and not np.array_equal(holds, self._doubted if self._doubted is not None else ()):
            self._doubted = holds
            return None
        self._doubted, self._hidden = None, bool(hidden.any())
        self._free_at = self._free_at if self._hidden else frame.t
        track.update(holds, look.spots, rows, ~hidden)
        return self._report(frame, track, match, hidden=_mask(hidden))

    def _has_shifted(self, frame: Frame, track: Track, look: Look, cover: Region) -> bool:
        if not self._watch.still:
            return False
        in_view = look.hand_at(track.at) < 0.5
        if len(look.spots.tiles()) and not track.on_ice.any():
            return True
        agreed = track.agreement(look.spots.tiles(), in_view)
        open_cells = in_view & ~cover.reaches(track.at, 0.5 * track.pitch)
        if (track.on_ice & open_cells).sum() >= 5:
            in_view, agreed = open_cells, track.agreement(look.spots.tiles(), open_cells)
        return bool(agreed < 0.72 * (track.on_ice & in_view).sum())

    def _find_again(self, frame: Frame, track: Track, look: Look, match: Match[Position]) -> bool:
        to_beat = track.agreement(look.spots.tiles(), track.on_ice)
        tiles = self._spotter.everywhere(frame.pixels, track.pitch).spots.tiles()
        return track.find_again(tiles, to_beat)

    def _hidden_cells(self, frame: Frame, track: Track, look: Look, holds: Array, cover: Region) -> Array:
        """The cells that a hand hides, or is so close to that it may be holding what is there."""
        at, reach = track.at, track.pitch
        hand = look.hand_at(at)
        under, missing = cover.reaches(at, 0.35 * reach), track.on_ice & (holds == Holds.NOTHING)
        seen = under & ((holds == Holds.TILE) | (holds == Holds.PENGUIN))
        if seen.sum() >= 3 * max(1, (under & missing).sum()) and hand[under].max(initial=0) < 0.5:
            under[:] = False  # the tiles show through it, so it is a shadow or a change of light
            self._watch.accept()
        elif under.any() or cover:
            under = cover.reaches(at, 0.75 * reach)
        if frame.t - self._free_at < _HAND_WITHOUT_ARM and (missing & (hand > 0.7)).any():
            under |= hand > 0.3
        outside = ((at < 0) | (at > frame.pixels.shape[1::-1])).any(1)
        return np.asarray((under | outside & track.on_ice) & (np.array(track.board.fish) > 0))

    def _report(
        self, frame: Frame, track: Track, match: Match[Position] | None, hidden: int = 0, newly_laid: bool = False
    ) -> Reading:
        tiles, penguins, strays = (_mask(track.holds == kind) & ~hidden for kind in list(Holds)[1:])
        position = match.position if match and match.position.board.same_shape(track.board) else None
        players, joining = (position.players, position.seats_open) if position else ((), True)
        colours = self._flock.name({cell: track.colours[cell] for cell in cells(penguins)}, players, joining)
        for player, own in zip(players, position.penguins if position else (), strict=True):
            for cell in cells(own & penguins):
                if player in colours[cell]:
                    self._flock.learn(player, track.colours[cell])

        at, doubts, advice = track.at, track.doubts(), self._sight.advice
        if not hidden and abs(frame.t - self._advised_at) >= _BETWEEN_ADVICE:
            self._advised_at, advice = frame.t, advise(frame.pixels, at[track.on_ice], track.pitch)
        fish = (position.board if position and not newly_laid else track.board).fish
        labels = tuple(
            tile_label(track.homography, at[cell], fish[cell], colours.get(cell, (None,))[0], cell in doubts)
            for cell in cells(tiles | penguins)
        )
        points = tuple((round(x, 1), round(y, 1)) for x, y in at.tolist())
        places = {track.board.names[cell]: points[cell] for cell in cells(track.board.tiles)}
        self._sight = Sight("busy" if hidden else "clear", None, places, labels, advice)
        self._watch.mind(at[list(cells(track.board.tiles))], track.pitch)
        return Reading(track.board, tiles, penguins, strays, hidden, colours, doubts, newly_laid, points)

    def _lose_sight(self, frame: Frame) -> Reading | None:
        self._sight = Sight("searching", advice=advise(frame.pixels))
        return None


def _looks_newly_laid(track: Track, look: Look, match: Match[Position]) -> bool:
    """Whether there are many more tiles than the game has left, or other ones, and next to no penguins."""
    tiles = look.spots.tiles()
    bare = tiles[tiles.kinds[:, FISH].sum(1) > 0.5]
    if len(bare) < _NEW_BOARD or len(tiles) - len(bare) > (1 if match.over else 0):
        return False
    left = match.position.ice | match.position.stood
    old = np.array([bool(left >> cell & 1) for cell in range(len(track.centres))])
    return len(bare) - track.agreement(bare, old) >= _NEW_BOARD


def _mask(flags: Array) -> int:
    return sum(1 << cell for cell in np.flatnonzero(flags).tolist())
