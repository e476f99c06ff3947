"""Black-and-white pictures, in which the players cannot be told apart. A reader would guess at their colours."""

from typing import Any

import numpy as np

from companion.games.kit import Game, watched
from companion.referee.plain import BadInput
from companion.referee.words import tr
from companion.vision.observation import NoBoard, Photo
from hardware.camera import Picture

NO_COLOUR = tr("The picture is in black and white, and the referee needs colour.")
_MOST_TINT = 3
"""In grey levels: what compression leaves. A colour camera's noise alone is more."""
_LEAST_CONTRAST = 40


def colourless(picture: Picture) -> bool:
    """A blank picture, as behind a covered lens, says nothing either way."""
    step = max(1, picture.shape[1] // 80)
    sample = picture[::step, ::step]
    blue, green, red = (sample[..., channel].astype(np.int16) for channel in range(3))
    tint = max(np.abs(blue - green).max(), np.abs(red - green).max())
    return bool(tint <= _MOST_TINT and np.ptp(green) > _LEAST_CONTRAST)


def no_board_in(picture: Picture | None) -> NoBoard:
    return NoBoard(NO_COLOUR) if picture is not None and colourless(picture) else NoBoard()


def read_photo(game: Game[Any], picture: Picture) -> Photo:
    """Raises NoBoard, or BadInput where there are figures and no colour to name them by."""
    try:
        photo = watched(game).read(picture)
    except NoBoard:
        raise no_board_in(picture) from None
    if any(label.colour for label in photo.labels) and colourless(picture):
        raise BadInput(NO_COLOUR)
    return photo
