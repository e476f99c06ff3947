"""Whole simulated games with the table's own lights in the picture: ./run bench lit_games [GAMES [frame] [grid] [dark]]

The LEDs are mapped first, so they point at fouls. Each game is also played with dead LEDs, for comparison.
"""

import sys

import cv2
import numpy as np

from tests.appliance.lit_table import LitTable
from tests.calibration.led_table import COUNT
from tests.simulation.grading import Grade, grade

TROUBLES = {"fouls", "late-tiles", "take-backs", "tilt", "bumps", "auto-exposure"}
FOLLOWING_SECONDS = 2


def play(lights, seed):
    faults = {"dead": frozenset(range(COUNT))} if lights == "dark" else {}
    lit = LitTable("grid" if lights == "grid" else "frame", TROUBLES, seed, 2 + seed % 3, **faults)
    lit.until_read()
    lit.do("map-leds")
    misses, changes = [0.0], [None]

    def just_bumped():
        return any(deed.kind == "bump" and lit.stage.t - deed.start < FOLLOWING_SECONDS for deed in lit.stage.deeds)

    def measure_map_at_each_turn():
        if lit.panel["leds"] and lit.table.status.changes != changes[0] and not just_bumped():
            changes[0] = lit.table.status.changes
            misses.append(np.nanmax(lit.map_misses()))

    result = grade(lit.play(each_frame=measure_map_at_each_turn))
    for t, fault in result.faults[:5]:
        print(f"  {lights}, seed {seed}, {t} s: {fault}", flush=True)
    return result, max(misses), sum(deed.kind == "bump" for deed in lit.stage.deeds)


def main(games=4, *kinds):
    cv2.setNumThreads(1)
    for lights in kinds or ("frame", "grid", "dark"):
        grades, misses, bumps = zip(*(play(lights, seed) for seed in range(int(games))), strict=True)
        counts = sum(grades, Grade()).counts
        print(
            f"{lights}: {counts['turns right']} of {counts['turns']} turns, {counts['fouls called']} of "
            f"{counts['fouls']} fouls, {counts['false foul']} false fouls, {counts['question']} questions, "
            f"{counts['scores right']} of {games} scores; map within {max(misses):.2f} tiles, {sum(bumps)} bumps",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
