"""Says what a photo may not show, and what to do about it."""

from collections import Counter
from collections.abc import Iterator

import cv2
import numpy as np

from companion.games.fish.recognition.flock import MOST_OF_A_COLOUR, MOST_TEAMS
from companion.games.fish.recognition.spotter import FISH, HAND, STACKED
from companion.games.fish.recognition.survey import Survey, plane_places
from companion.referee.plain import colour_word
from companion.referee.words import joined, listed, tr, trn
from companion.vision.advice import LOWEST_VIEW, steepness
from companion.vision.arrays import Array, distances, project
from companion.vision.places import place_on_board
from companion.vision.quads import SQUARE
from hardware.camera import Picture

_AT_THE_EDGE = 0.3  # tile widths: the spotter misses a tile whose centre is nearer the edge of the picture
_OFF_THE_LATTICE = 0.25  # of the tiles in and round the board: a few are always won ones
_OTHER_COLOUR = 0.4  # as a logarithm: grain and uneven light change a table by less across a board
_HIDDEN = 2  # places near each other: a figure or its shadow covers one
_NEAR = 1.9  # tile widths: a half-hidden tile may lie between them


def warnings(picture: Picture, found: Survey, colours: Counter[str]) -> list[str]:
    return [*_about_the_view(found), *_about_missing_tiles(picture, found), *_about_penguins(colours)]


def _about_the_view(found: Survey) -> Iterator[str]:
    places = plane_places(found.spots)
    if steepness(project(found.homography, places[:, None] + SQUARE)) > LOWEST_VIEW:
        yield tr(
            "The view is too low to trust, since penguins hide the tiles behind them. Take the photo from higher up."
        )
    tiles = found.detections.spots.tiles()
    flat = tiles[(tiles.kinds[:, FISH].sum(1) > 0.5) & (tiles.kinds[:, STACKED] < 0.2)]
    apart = distances(project(np.linalg.inv(found.homography), flat.at), places).min(1)
    if ((apart > 0.3) & (apart < 1.6)).sum() > max(3, _OFF_THE_LATTICE * len(places)):
        yield tr(
            "The tiles do not lie in this game's pattern, so some are left out. Push them together in shifted rows."
        )


def _about_missing_tiles(picture: Picture, found: Survey) -> Iterator[str]:
    seen, pitch = found.detections, np.median(found.tiles.pitch)
    at = project(found.homography, plane_places(found.vacancies))
    in_view = ((at > _AT_THE_EDGE * pitch) & (at < np.array(picture.shape[1::-1]) - _AT_THE_EDGE * pitch)).all(1)
    if not in_view.all():
        yield tr("The board may run out of the picture, and tiles with it. Take the photo from further away.")
    if not len(at := at[in_view]):
        return
    covered = (seen.hand_at(at) > HAND) | _unlike_the_table(picture, found, at)
    covered &= ((distances(at, at) < _NEAR * pitch) & covered).sum(1) >= _HIDDEN
    if covered.any():
        yield tr("Something may hide tiles {place}. Move it away.", place=place_on_board(at[covered], found.tiles.at))
    faint = seen.spots[seen.spots.kinds[:, FISH].sum(1) * seen.spots.sure > 0.15]
    glared = np.logical_or(*seen.glare(np.concatenate([at, found.tiles.at])))[: len(at)]  # set against the tiles
    suspect = ~covered & ((distances(at, faint.at) < 0.3 * pitch).any(1) | glared)
    if suspect.any():
        missing = trn(
            "{n} tile may be missing {place}, where the picture is unclear.",
            "{n} tiles may be missing {place}, where the picture is unclear.",
            int(suspect.sum()),
            place=place_on_board(at[suspect], found.tiles.at),
        )
        yield joined(missing, tr("Look there, and take the photo again from above and without glare."))


def _about_penguins(colours: Counter[str]) -> Iterator[str]:
    too_many = [
        tr("{number} {colour} penguins", number=number, colour=colour_word(colour))
        for colour, number in colours.items()
        if number > MOST_OF_A_COLOUR
    ]
    if len(colours) > MOST_TEAMS:
        too_many.append(tr("{number} colours of penguin", number=len(colours)))
    if too_many:
        misread = tr("A box does not hold {pieces}, so some are misread.", pieces=listed(too_many))
        yield joined(misread, tr("Take the photo again in even, white light."))


def _unlike_the_table(picture: Picture, found: Survey, at: Array) -> Array:
    """Which points have another colour than most of the places round the board and in its holes."""
    side, shore = round(0.7 * np.median(found.tiles.pitch)), project(found.homography, plane_places(found.shore))
    patches = np.array([cv2.getRectSubPix(picture, (side, side), (x, y)) for x, y in [*at.tolist(), *shore.tolist()]])
    colours = np.log(np.percentile(patches, 80, axis=(1, 2)) + 20)  # the lighter part, which no shadow has reached
    alike = np.abs(colours[: len(at), None] - colours[len(at) :]).max(2) < _OTHER_COLOUR
    return np.asarray(alike.mean(1) < 0.35)
