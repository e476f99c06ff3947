"""The fish game's part of the reader: follows the game's board, and searches for a new one between games."""

import math
from collections.abc import Mapping, Set

import numpy as np

from companion.games.fish.judging.reading import GAP, TILE, Contents, Reading
from companion.games.fish.recognition.flock import Flock
from companion.games.fish.recognition.spotter import FISH, HAND, Detections, Spotter
from companion.games.fish.recognition.survey import Survey, plane_places, survey
from companion.games.fish.recognition.tracking import Holds, Track, tile_labels
from companion.games.fish.rules.board import cells
from companion.games.fish.rules.position import Position
from companion.referee.match import Match
from companion.vision.arrays import Array, Floats
from companion.vision.observation import Label
from companion.vision.reader import CameraReader
from companion.vision.thumbnails import Thumbnail
from companion.vision.tracker import BESIDE, BUMPED, SEARCH_SECONDS, Keyframe, Occlusion
from hardware.camera import Picture

_SEARCH_SECONDS_AFTER_A_GAME = 7.0  # the next board takes longer than this to lay
_FAR_FLOES = 5  # tile widths round the floe that was found, within which the rest of a game's ice lies
_NEW_BOARD = 12  # tiles together, where the last game had left none, are the next game's board


class Reader(CameraReader[Position, int, Reading]):
    def __init__(self) -> None:
        super().__init__(Tracker())


class Tracker:
    advice: tuple[str, ...] = ()

    def __init__(self) -> None:
        self.lost = False
        self._spotter, self._flock = Spotter(), Flock()
        self._match: Match[Position] | None = None
        self._track: Track | None = None
        self._survey: Survey | None = None
        self._no_hands: Array = np.zeros(0)
        """What the spotter takes for hands on the clear table."""
        self._doubts: dict[int, int] = {}
        self._classified: tuple[Detections, Mapping[int, Thumbnail]] | None = None
        self._newly_laid = self._seems_relaid = False

    @property
    def tiles(self) -> set[int]:
        return _flagged(self._track.on_ice) if self._track else set()

    @property
    def _position(self) -> Position | None:
        """The game's, if it is played on the board that is followed."""
        match, track = self._match, self._track
        return match.position if match and track and match.position.board.same_shape(track.board) else None

    @property
    def _game(self) -> Match[Position] | None:
        """The match, once its first penguin has been placed."""
        return self._match if self._match and (self._match.turns or self._match.position.placed) else None

    def attend(self, match: Match[Position] | None) -> bool:
        renewed, self._match = match is not self._match, match
        if match and not match.over and (renewed or self._newly_laid):
            if self._position:
                self._newly_laid = False
            elif self._game and renewed:
                self._track = None
        return False

    def quads(self) -> dict[int, Floats]:
        return self._track.quads() if self._track else {}

    def around(self, cell: int) -> list[int]:
        return list(cells(self._track.board.neighbours[cell])) if self._track else []

    def name(self, cell: int) -> str:
        assert self._track
        return self._track.board.names[cell]

    def move(self, homography: Array) -> None:
        if self._track:
            self._track.homography = homography @ self._track.homography

    def classify(self, keyframe: Keyframe, cells: Mapping[int, Thumbnail], covered: Set[int]) -> Occlusion[int]:
        track, self._classified = self._track, None
        if track is None or not (cells or (covered and keyframe.still)):
            return Occlusion()
        playing = self._game is not None and not self._game.over
        altered = {cell for cell in self.tiles if _has_altered(cell, cells)}
        whole_board = self.lost or not playing or len(altered - covered) > BUMPED * len(self.tiles - covered)
        only = None if whole_board else [*cells, *_flagged(keyframe.cover.reaches(track.at, track.pitch))]
        found = track.detect(self._spotter, keyframe.pyramid.picture, keyframe.cover, only)
        over = bool(self._match and self._match.over)
        if whole_board and keyframe.still and not over and track.seems_shifted(found, keyframe.cover):
            just_found = all(thumbnail.before is None for thumbnail in cells.values())
            if not just_found and self._find_again(keyframe, track, found):
                self.lost = False
                return Occlusion(realigned=True)
            self.lost = track.is_lost(found)
        elif keyframe.still:
            self.lost = False
        self._classified = found, cells
        return self._hands(keyframe, track, found, cells)

    def keep(self, keyframe: Keyframe, hidden: Set[int]) -> Set[int]:
        if self._track is None or self._classified is None or self.lost:
            return set()
        found, classified = self._classified
        self._seems_relaid = not hidden and _looks_newly_laid(self._track, found, self._game)
        if not hidden and not keyframe.covered:
            self._no_hands = found.hands_over(self._no_hands)
        self._track.update(found, classified, hidden)
        return classified.keys() - hidden

    def disputed(self) -> set[int]:
        position, track = self._position, self._track
        if position is None or track is None or position.over:
            return set()
        ice, penguins = _mask(track.on_ice), _mask(track.holds >= Holds.PENGUIN)
        differs = set(cells((ice ^ position.ice | penguins ^ sum(position.penguins)) & ~position.stood))
        return differs | self._flock.miscoloured(position)

    def doubtful(self) -> set[int]:
        return _flagged(self._track.close_calls) | (self._doubts.keys() & self.tiles) if self._track else set()

    def seconds_between_searches(self, hidden: Set[int]) -> float:
        if self._track is None or self.lost:
            return SEARCH_SECONDS
        if hidden and not (self._match and self._match.over):
            return math.inf
        if self._game is None or self._seems_relaid:
            return 0
        # The next board may be laid anywhere, and the camera moved for it.
        return _SEARCH_SECONDS_AFTER_A_GAME if self._game.over else math.inf

    def search(self, keyframe: Keyframe, hidden: Set[int]) -> bool:
        game, earlier, picture = self._game, self._track, keyframe.pyramid.picture
        last = None if game else self._survey
        found = self._survey = survey(self._spotter, picture, earlier.pitch if earlier else None, last)
        if game and not game.over and earlier is None:
            self._track = self._find_game(picture, found, game.position)
        if self._track is earlier and found:
            if earlier and game is None:
                found = found.with_glared(earlier.laid_tiles)
            if self._is_new_board(keyframe, found):
                self._track, self._newly_laid = Track.of_new_board(found, earlier), True
        self._seems_relaid = False
        self.lost &= self._track is earlier
        return self._track is not earlier

    def report(self, keyframe: Keyframe, hidden: frozenset[int]) -> tuple[Reading | None, tuple[Label, ...]]:
        track = self._track
        if track is None:
            return None, ()
        position = None if self._newly_laid and self._game else self._position
        plainest_first = sorted(track.figures, key=lambda cell: -track.chances[cell, Holds.PENGUIN])
        colours = self._flock.costs({cell: track.figures[cell] for cell in plainest_first}, position)
        costs = {
            cell: _costs(nats, colours.get(cell) or dict.fromkeys(position.players if position else (), 0.0))
            for cell, nats in enumerate(track.costs.tolist())
            if track.real[cell] and cell not in hidden
        }
        doubts = self._doubts = track.doubts()
        at, fish = track.at, (position or track).board.fish
        penguins = {cell: next(iter(colours[cell])) for cell in _flagged(track.holds == Holds.PENGUIN) & colours.keys()}
        shown = sorted(self.tiles - hidden)
        labels = tile_labels(track.homography, at[shown], ((fish[c], penguins.get(c), c in doubts) for c in shown))
        points = tuple((x, y) for x, y in at.round(1).tolist())
        reading = Reading(
            board=track.board, costs=costs, hidden=hidden, doubts=doubts, newly_laid=self._newly_laid, at=points
        )
        return reading, labels

    def _hands(
        self, keyframe: Keyframe, track: Track, found: Detections, cells: Mapping[int, Thumbnail]
    ) -> Occlusion[int]:
        """The spotter marks hands too. With the watch it is believed; either alone only makes a change suspect."""
        at, cover = track.at, keyframe.cover
        chances, _ = track.recognise(found, cells)
        holds = chances.argmax(1)
        missing = track.on_ice & (holds == Holds.NOTHING)
        suspect = missing | ((holds != track.holds) & track.is_close_call(chances))
        under = cover.reaches(at, 0.35 * track.pitch)
        seen_to_be_a_hand = bool(cover) and found.shows_a_hand and (found.hand_at(cover.points) > HAND).sum() >= 3
        shows_through = (under & track.on_ice & ~missing).sum() >= 4 * max(1, (under & missing).sum())
        obscured = suspect & under & (not shows_through)
        if found.hand_has_come(self._no_hands):
            obscured |= suspect & (found.hand_at(at, 0.25) > HAND)
        handled = set()
        # After a zoom the watch may take the whole table for an arm, which bears out no hand.
        if seen_to_be_a_hand and not (shows_through and under[track.real].mean() > 0.5):
            # The watch's arm may take in its shadow, where tiles look as they did.
            in_view = {c for c in _flagged(track.on_ice & (found.hand_at(at, 1) < HAND)) if not _has_altered(c, cells)}
            handled = _flagged(cover.reaches(at, BESIDE * track.pitch)) - in_view
        return Occlusion(obscured=_flagged(obscured & track.real) - handled, handled=handled)

    def _find_again(self, keyframe: Keyframe, track: Track, found: Detections) -> bool:
        picture, game = keyframe.pyramid.picture, self._game
        to_beat = track.agreement(found.spots.tiles(), track.on_ice)
        if track.find_again(self._spotter.everywhere(picture, track.pitch).spots.tiles(), to_beat):
            return True
        if game and to_beat < 0.3 * game.position.ice.bit_count() and not keyframe.covered:  # perhaps at another size
            self._track = self._find_game(picture, survey(self._spotter, picture), game.position) or track
        return self._track is not track

    def _find_game(self, picture: Picture, found: Survey | None, position: Position) -> Track | None:
        """On the straightened table if a lattice gives its perspective, since the pattern is sought undistorted."""
        if found:
            places = plane_places(found.spots)
            wide = self._spotter.from_above(picture, found.homography, places, _FAR_FLOES, places[~found.occupied])
            if track := Track.of_game(position, wide.spots.tiles(), found.homography):
                return track
        pitch = float(np.median(found.tiles.pitch)) if found else min(picture.shape[:2]) / 13
        return Track.of_game(position, self._spotter.everywhere(picture, pitch).spots.tiles())

    def _is_new_board(self, keyframe: Keyframe, found: Survey) -> bool:
        near_hand = found.detections.hand_at(found.tiles.at, BESIDE) > HAND
        being_handled = (keyframe.covered and near_hand.any()) or (
            found.occupied & (near_hand | (not keyframe.still))
        ).any()
        if being_handled:
            return False
        if (game := self._game) is None:
            # The first penguin is better judged on the board as it was seen without it.
            return not (self._track and found.occupied.any() and self._track.explains(found))
        if found.largest_floe < max(_NEW_BOARD, 0.9 * len(found.spots)):
            return False
        far_more_tiles = len(found.spots) >= _on_table(game).bit_count() + _NEW_BOARD
        if game.over and not self._seems_relaid and not self.lost:
            return far_more_tiles and not (self._newly_laid and self._track and self._track.explains(found))
        return bool(found.occupied.sum() <= game.over)


def _has_altered(cell: int, thumbnails: Mapping[int, Thumbnail]) -> bool:
    return cell in thumbnails and (thumbnails[cell].before is None or thumbnails[cell].is_altered)


def _costs(nats: list[float], colours: Mapping[str, float]) -> dict[Contents, float]:
    gap, tile, penguin, stray = nats
    costs = {GAP: gap, TILE: tile}
    for colour, cost in colours.items():
        costs |= {Contents(True, colour): penguin + cost, Contents(False, colour): stray + cost}
    least = min(costs.values())
    return {contents: cost - least for contents, cost in costs.items()}


def _looks_newly_laid(track: Track, found: Detections, game: Match[Position] | None) -> bool:
    """Whether there are many more tiles than the game has left, or other ones, and next to no penguins."""
    tiles = found.spots.tiles()
    bare = tiles[tiles.kinds[:, FISH].sum(1) > 0.5]
    if game is None or len(bare) < _NEW_BOARD or len(tiles) - len(bare) > game.over:
        return False
    if game.over and len(tiles) == len(bare) >= 0.95 * track.real.sum():
        return True
    left = np.isin(np.arange(len(track.centres)), list(cells(_on_table(game))))
    return len(bare) - track.agreement(bare, left) >= _NEW_BOARD


def _on_table(match: Match[Position]) -> int:
    """The tiles that may still be lying there."""
    return match.position.ice | match.position.stood


def _flagged(flags: Array) -> set[int]:
    return set(np.flatnonzero(flags).tolist())


def _mask(flags: Array) -> int:
    return sum(1 << cell for cell in _flagged(flags))
