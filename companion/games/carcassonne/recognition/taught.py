"""Tiles that the players have shown to the camera: a small picture of each, kept in the data folder."""

import base64
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
from pydantic import BaseModel, Field, StrictInt

from companion.files.documents import compact, parse_json
from companion.files.texts import read_text, write_text
from companion.games.carcassonne.record import read_tile
from companion.games.carcassonne.rules.box import HUTS_WITH_SMALL_RIVER
from companion.games.carcassonne.rules.part import HUT
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.plain import BadInput, Point
from companion.referee.shapes import checked
from companion.referee.words import tr
from companion.vision.arrays import Floats
from hardware.camera import Picture

FILE_NAME = "carcassonne-taught.json"
VERSION = 1
SIDE, SPAN = 32, 0.96  # a lesson's picture is so many pixels, and so many tiles, across
MOST_LESSONS = 400
MOST_PER_DESIGN = 8
MAX_BYTES = 4_000_000

_SLACK = 2  # pixels by which two views of a tile may be out of line
_ALIKE = 0.8
_WORST_SPOT = 0.9
"""A hut is all that tells some tiles apart, so no part of two pictures may differ by more than this."""
_MEEPLE_RADIUS = 0.27

Offset = Annotated[float, Field(ge=-0.5, le=0.5)]
_saving = threading.Lock()


class _StoredLesson(BaseModel):
    tile: str
    picture: str
    hut: tuple[Offset, Offset] | None = None
    of_a_sheet: bool = False


class _Versioned(BaseModel):
    version: StrictInt = Field(ge=1)


class _Stored(BaseModel):
    lessons: list[_StoredLesson] = Field(max_length=MOST_LESSONS)


@dataclass(frozen=True, eq=False)
class Lesson:
    tile: Tile
    picture: Picture
    hut: Point | None = None
    """Where the hut stands, in tiles from the centre."""
    of_a_sheet: bool = False
    """It was taught together with others, rather than as it turned up in a game."""

    @cached_property
    def pattern(self) -> Floats:
        return _pattern(self.picture)

    @cached_property
    def turns(self) -> list["Lesson"]:
        turns = [self]
        for _ in range(3):
            last = turns[-1]
            hut = last.hut and (-last.hut[1], last.hut[0])
            turns.append(Lesson(last.tile.turned(), np.ascontiguousarray(np.rot90(last.picture, -1)), hut))
        return turns


class Taught:
    """With no data folder, lessons last as long as this object does."""

    def __init__(self, data: Path | None) -> None:
        self._path = data / FILE_NAME if data else None
        self._stamp: tuple[int, int] | None = None
        self.lessons: tuple[Lesson, ...] = ()
        self.trouble = ""
        """Why the file cannot be used. It is then left as it is."""
        self.refresh()

    @property
    def knows_the_huts(self) -> bool:
        """Whether a sheet was taught with as many huts as the smallest game has."""
        return sum(each.of_a_sheet and each.tile.has(HUT) for each in self.lessons) >= HUTS_WITH_SMALL_RIVER

    def refresh(self) -> bool:
        """Reads the file again if it has changed, and says whether it had."""
        stamp = _stamp(self._path)
        if self._path is None or stamp == self._stamp:
            return False
        self._stamp, self.lessons, self.trouble = stamp, (), ""
        try:
            self.lessons = _read(self._path) if stamp else ()
        except BadInput as fault:
            self.trouble = str(fault)
        return True

    def recall(self, picture: Picture, meeples: Iterable[Point] = ()) -> Lesson | None:
        """The lesson that a tile's picture shows, turned as the tile lies. What meeples hide is left out."""
        if not self.lessons:
            return None
        turns = [turn for lesson in self.lessons for turn in lesson.turns]
        shown = np.ones((SIDE, SIDE), np.uint8)
        for x, y in meeples:
            centre = round((x / SPAN + 0.5) * SIDE), round((y / SPAN + 0.5) * SIDE)
            cv2.circle(shown, centre, round(_MEEPLE_RADIUS * SIDE), (0,), -1)
        if shown.mean() < 0.5:
            return None
        pattern = _pattern(picture)
        rough = _standard(np.array([turn.pattern[::2, ::2] for turn in turns]), shown[::2, ::2])
        likeness = (rough * _standard(pattern[None, ::2, ::2], shown[::2, ::2])).sum(axis=(1, 2, 3))
        compared = [(_unlikeness(pattern, turns[i].pattern, shown), i) for i in np.argsort(-likeness)[:6].tolist()]
        worst, index = min(compared)
        return turns[index] if worst < _WORST_SPOT else None

    def learn(self, new: Sequence[Lesson]) -> None:
        """A lesson replaces any that has the same picture and says less, or otherwise. Raises BadInput."""
        with _saving:
            self.refresh()
            lessons = [old for old in self.lessons if not any(_supersedes(lesson, old) for lesson in new)]
            for lesson in new:
                same = [old for old in lessons if old.tile.design == lesson.tile.design]
                lessons = [old for old in lessons if old not in same[: 1 - MOST_PER_DESIGN]] + [lesson]
            if len(lessons) > MOST_LESSONS:
                raise BadInput(tr("I can keep {most} pictures of tiles at most; forget some first.", most=MOST_LESSONS))
            self._keep(lessons)

    def forget(self, tile: Tile) -> None:
        with _saving:
            self.refresh()
            self._keep([lesson for lesson in self.lessons if lesson.tile.design != tile.design])

    def _keep(self, lessons: list[Lesson]) -> None:
        if self.trouble:
            raise BadInput(self.trouble)
        if self._path:
            write_text(self._path, compact({"version": VERSION, "lessons": list(map(write_lesson, lessons))}))
        self.lessons, self._stamp = tuple(lessons), _stamp(self._path)


def _pattern(picture: Picture) -> Floats:
    """Lightness and two colour contrasts, as logarithms, so that another lamp only adds to them."""
    blue, green, red = cv2.split(np.log(cv2.GaussianBlur(picture, (0, 0), 0.9).astype(np.float32) + 25))
    return np.asarray(cv2.merge([green + red, 2.5 * (red - green), green - blue]), np.float32)


def _standard(patterns: Floats, shown: Picture) -> Floats:
    """With mean 0 and spread 1 over what is shown, and 0 elsewhere."""
    weight = (shown / np.float32(shown.sum()))[..., None]
    centred = (patterns - (patterns * weight).sum(axis=(1, 2), keepdims=True)) * shown[..., None]
    spread = np.sqrt((centred**2 * weight).sum(axis=(1, 2, 3), keepdims=True))
    return np.asarray(centred / (spread + 1e-6), np.float32)


def _unlikeness(pattern: Floats, taught: Floats, shown: Picture) -> float:
    """How much the most different spot of two patterns differs, once they are in line."""
    inner, reach = np.s_[_SLACK:-_SLACK, _SLACK:-_SLACK], range(2 * _SLACK + 1)
    side, shown = SIDE - 2 * _SLACK, shown[inner]
    here = _standard(pattern[inner][None], shown)
    shifted = _standard(np.array([taught[y : y + side, x : x + side] for y in reach for x in reach]), shown)
    likeness = (shifted * here).sum(axis=(1, 2, 3)) / shown.sum()
    if likeness.max() < _ALIKE:
        return float("inf")
    difference = ((shifted[likeness.argmax()] - here[0]) ** 2).sum(axis=2)
    return float(np.sqrt(cv2.blur(difference, (7, 7)).max()))


def _supersedes(lesson: Lesson, old: Lesson) -> bool:
    whole = np.ones((SIDE, SIDE), np.uint8)
    alike = [turn for turn in old.turns if _unlikeness(lesson.pattern, turn.pattern, whole) < _WORST_SPOT / 2]
    says_more = lesson.hut is not None or (lesson.of_a_sheet and old.hut is None)
    return bool(alike) and (says_more or all(turn.tile != lesson.tile for turn in alike))


def _stamp(path: Path | None) -> tuple[int, int] | None:
    try:
        return (path.stat().st_mtime_ns, path.stat().st_size) if path else None
    except OSError:
        return None


def _read(path: Path) -> tuple[Lesson, ...]:
    return read_lessons(parse_json(read_text(path, MAX_BYTES), FILE_NAME), FILE_NAME)


def read_lessons(document: object, name: str) -> tuple[Lesson, ...]:
    """Raises BadInput."""
    if (version := checked(_Versioned, document, name).version) > VERSION:
        raise BadInput(f"{name} has version {version} of its format, and this program reads {VERSION}.")
    lessons = checked(_Stored, document, name).lessons
    return tuple(
        Lesson(read_tile(each.tile), _decoded(each.picture, name), each.hut, each.of_a_sheet) for each in lessons
    )


def _decoded(text: str, name: str) -> Picture:
    try:
        return np.frombuffer(base64.b64decode(text, validate=True), np.uint8).reshape(SIDE, SIDE, 3)
    except ValueError:
        raise BadInput(f"{name} has a damaged picture; delete the file to start afresh.") from None


def write_lesson(lesson: Lesson) -> dict[str, object]:
    picture = base64.b64encode(lesson.picture.tobytes()).decode()
    return {"tile": lesson.tile.text, "hut": lesson.hut, "of_a_sheet": lesson.of_a_sheet, "picture": picture}
