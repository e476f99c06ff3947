"""Photos are read at the size that is needed, and what is found is given in their own pixels."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.files.pictures import Reduced
from companion.games.kit import Game, Watchable
from companion.table.colourless import no_board_in, read_photo
from companion.table.finding import PLENTY, tiles_in
from companion.vision.observation import Label, NoBoard, Photo

_PIXEL_KEYS = ("at", "corners")


def read_in_full(game: Game[Any], reduced: Reduced) -> Photo:
    """Raises NoBoard or BadInput."""
    photo, factor = read_photo(game, reduced.picture), reduced.factor
    return replace(photo, found=rescaled(photo.found, factor), labels=rescaled_labels(photo.labels, factor))


def read_any(games: Iterable[Game[Any]], reduced: Reduced) -> tuple[Game[Any], Photo]:
    """As the game of which most tiles are seen. Raises NoBoard or BadInput."""
    read: list[tuple[Game[Any], Photo]] = []
    for game in (each for each in games if isinstance(each, Watchable)):
        with suppress(NoBoard):
            read.append((game, read_in_full(game, reduced)))
            if tiles_in(read[-1][1].labels) >= PLENTY:
                break
    if not read:
        raise no_board_in(reduced.picture)
    return max(read, key=lambda each: tiles_in(each[1].labels))


def rescaled_labels(labels: tuple[Label, ...], factor: float) -> tuple[Label, ...]:
    return tuple(replace(label, at=_times(label.at, factor), outline=_times(label.outline, factor)) for label in labels)


def rescaled(found: Any, factor: float) -> Any:
    """A reading or a lesson with its pixels multiplied."""
    if isinstance(found, dict):
        return {key: (_times if key in _PIXEL_KEYS else rescaled)(value, factor) for key, value in found.items()}
    return [rescaled(each, factor) for each in found] if isinstance(found, list) else found


def _times(points: Any, factor: float) -> Any:
    if isinstance(points, list | tuple):
        return type(points)(_times(each, factor) for each in points)
    if factor == 1 or type(points) not in (int, float) or not abs(points) < 1e9:  # left for the game to refuse
        return points
    return round(points * factor) if isinstance(points, int) else round(points * factor, 1)
