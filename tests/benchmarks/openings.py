"""The fish game's placing round and first six moves, each seed with one hard trouble besides those drawn."""

import argparse
from collections import Counter

import cv2

from companion.games.fish.scene.troubles import TROUBLES
from companion.simulation.troubles import drawn
from tests.simulation.trials import fish_trial

HARD = ("low-lamp", "steep-view", "blue-table", "wobble", "hunting-focus", "motion-blur", "flicker")
MOVES, FOLLOWED = 6, 9
"""A turn may be announced only when the next ones have been played."""


def faults(seed):
    hard = HARD[seed % len(HARD)]
    others = {name for name in drawn(TROUBLES, seed) if TROUBLES[name].group != (TROUBLES[hard].group or "")}
    trial = fish_trial(seed, others | {hard})
    stage = trial.scene.stage

    def moves():
        return [deed.start for deed in stage.deeds if deed.kind == "move" and deed.shown <= stage.t]

    result = trial.grade(trial.watch(enough=lambda: len(moves()) >= FOLLOWED))
    return [words for t, words in result.faults if t < round(moves()[MOVES], 1)]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("openings", type=int, nargs="?", default=300)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    given, total = parser.parse_args(), Counter()
    cv2.setNumThreads(1)
    for seed in range(given.first, given.first + given.openings):
        found = faults(seed)
        wrong = any(words.startswith(("missed turn", "invented turn", "false foul")) for words in found)
        total.update(openings=1, right=int(not wrong))
        total.update(kind for kind in ("false foul", "question") for words in found if words.startswith(kind))
        print(
            f"seed {seed}: {'WRONG' if wrong else 'right'}, {HARD[seed % len(HARD)]}", *found[:3], sep="; ", flush=True
        )
    print(", ".join(f"{name} {number}" for name, number in total.items()))


if __name__ == "__main__":
    main()
