"""The steps of calibration, as the phone and `companion calibrate` both run them on the camera's own frames."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np

from calibration.correction import Correction
from calibration.geometry import CalibrationError, Points, size_of
from calibration.led_survey import Step, Survey, find_leds, still_in_place
from calibration.lens import fit_bend
from calibration.saved import as_places
from companion.referee.plain import Json
from companion.referee.words import listed, tr, trn
from companion.vision.observation import NoBoard, Photo
from hardware.camera import Picture

# A very wide lens can bend the board past recognition, so it is also looked for through these guesses.
TRIAL_BENDS = (0.0, -0.15, -0.3, -0.45)


@dataclass(frozen=True)
class Outcome:
    text: str
    changes: Json = field(default_factory=dict)
    """Fields of the Calibration."""


def map_leds(count: int) -> Survey[Outcome]:
    places = as_places((yield from find_leds(count)))
    missing = [number for number, place in enumerate(places, 1) if place is None]  # from 1, as on the template
    if not missing:
        return Outcome(trn("Found all {n} LED.", "Found all {n} LEDs.", count), {"leds": places})
    text = tr(
        "Found {found} of {count} LEDs. Dead, hidden or outside the picture: {missing}.",
        found=count - len(missing),
        count=count,
        missing=as_runs(missing),
    )
    return Outcome(text, {"leds": places})


def check_leds(places: Points) -> Survey[Outcome]:
    """Maps the LEDs again if the camera or the strip was moved while nobody was playing."""
    if (yield from still_in_place(places)):
        return Outcome("")
    return (yield from map_leds(len(places)))


def fit_lens(read: Callable[[Picture], Photo], count: int) -> Survey[Outcome]:
    most = np.empty((0, 2))
    for done, trial in enumerate(TRIAL_BENDS):
        frame = yield Step(np.zeros(count, np.uint8), done / len(TRIAL_BENDS))
        size = size_of(frame.pixels)
        guess = Correction(size, trial)
        try:
            tiles = [label.at for label in read(guess.picture(frame.pixels)).labels if label.colour is None]
        except NoBoard:
            continue
        if len(tiles) > len(most):
            most = guess.to_camera(np.array(tiles, np.float64))
    if not len(most):
        raise CalibrationError(tr("No board was found. Lay out the tiles under the camera, then try again."))
    bend = fit_bend(most, size)
    bends = tr("Judging by {tiles} tiles, the lens bends straight lines, and will be corrected.", tiles=len(most))
    true = tr("Judging by {tiles} tiles, the lens needs no correction.", tiles=len(most))
    return Outcome(bends if bend else true, {"bend": bend})


def as_runs(numbers: list[int]) -> str:
    """Such as "3, 7 and 20 to 24"."""
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return listed(
        [
            word
            for run in runs
            for word in ([tr("{first} to {last}", first=run[0], last=run[-1])] if len(run) > 2 else map(str, run))
        ]
    )
