"""How well LED mapping works on virtual tables with troubles drawn at random: ./run bench leds [TABLES]"""

import random
import sys
import time

import cv2
import numpy as np

from calibration.geometry import CalibrationError
from calibration.led_survey import find_leds, still_in_place
from companion.simulation import mishaps
from companion.simulation.troubles import ANY_TABLE, drawn
from tests.calibration.led_table import COUNT, LedTable, cheap_camera


def measure(shape, seed):
    rng = random.Random(seed)
    run = rng.randrange(COUNT - 6)
    dead, hidden = frozenset(rng.sample(range(COUNT), 3)), frozenset(range(run, run + 6))
    table = LedTable(shape, drawn(ANY_TABLE, seed) - {"led-spill"}, seed, dead=dead, hidden=hidden)
    camera = {"spoil": cheap_camera, "lag_frames": 2} if seed % 2 else {}
    working = np.array([led not in dead | hidden for led in range(COUNT)])
    try:
        places = table.survey(find_leds(COUNT), **camera)
    except CalibrationError as error:
        print(f"  seed {seed}: {error}")
        return working.sum(), 0, 0, (~working).sum(), 0, 0, 0
    misses = table.misses(places)
    checks = table.survey(still_in_place(places), **camera)
    list(mishaps.bump(table.scene.stage))
    moved = np.nanmedian(table.misses(places)) > 0.25
    checks &= not (moved and table.survey(still_in_place(places), **camera))
    found, named = (misses[working] <= 0.25).sum(), np.isnan(misses[~working]).sum()
    if found < working.sum() or named < (~working).sum() or not checks:
        print(f"  seed {seed}: {found} of {working.sum()} found, {named} of {(~working).sum()} named, checks {checks}")
    return working.sum(), found, (misses > 0.25).sum(), (~working).sum(), named, checks, np.nanmax(misses)


def main(tables=20):
    cv2.setNumThreads(1)
    for shape in ("frame", "grid"):
        began = time.process_time()
        results = np.array([measure(shape, seed) for seed in range(int(tables))], float)
        working, found, misplaced, unseen, named, checks, _ = results.sum(axis=0).astype(int)
        print(
            f"{shape}: {found} of {working} LEDs within a quarter of a tile (worst {results[:, -1].max():.2f}), "
            f"{misplaced} misplaced, {named} of {unseen} dead or hidden ones named, the check right on {checks} of "
            f"{tables} tables; {(time.process_time() - began) / int(tables):.1f} s of CPU a table, painting included"
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
