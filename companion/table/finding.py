"""Which game a picture or a recording shows: the one of which the most tiles are seen."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.games.kit import Game
from companion.referee.match import Match
from companion.referee.plain import BadInput
from companion.table.guards import GuardedReader
from companion.vision.observation import Label, Observation
from hardware.camera import Camera, Frame

PLENTY = 20
"""So many tiles settle which game it is. A reader may mistake a box lid or clutter for a few."""
_FILM_SECONDS = 3.0  # between the frames of a film that are searched: a game's board is in view for longer


def tiles_in(labels: Iterable[Label]) -> int:
    return sum(bool(label.outline) for label in labels)


def observe_once(game: Game[Any], frame: Frame, match: Match[Any] | None = None) -> Observation[Any]:
    """Reads one frame with a fresh reader."""
    return GuardedReader(game).see(replace(frame, snapshot=True), match)


def tiles_by_game(games: Iterable[Game[Any]], frame: Frame) -> Counter[str]:
    """Tiles for each game that is seen. Stops at the first game with PLENTY."""
    seen: Counter[str] = Counter()
    for game in games:
        seen[game.name] = tiles_in(observe_once(game, frame).labels)
        if seen[game.name] >= PLENTY:
            break
    return +seen


def game_in_recording(games: Mapping[str, Game[Any]], recording: Camera) -> Game[Any] | None:
    """Reads only as far as it takes for one game to lead by plenty."""
    seen: Counter[str] = Counter()
    with suppress(BadInput):  # The replay will come to the damage too, and say so after what goes before it.
        for frame in _samples(recording):
            seen += tiles_by_game(games.values(), frame)
            if 2 * max(seen.values(), default=0) - seen.total() >= PLENTY:
                break
    return games[seen.most_common(1)[0][0]] if seen else None


def _samples(recording: Camera) -> Iterator[Frame]:
    """Every picture of a folder; of a film, a frame now and then, and its last."""
    due, passed = 0.0, None
    while not recording.ended:
        if (frame := recording.read(1.0)) is None:
            continue
        if frame.snapshot or frame.t >= due:
            due, passed = frame.t + _FILM_SECONDS, None
            yield frame
        else:
            passed = frame
    if passed:
        yield passed
