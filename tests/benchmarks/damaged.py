"""Randomly damaged games, fed to the judge as readings: `python -m tests.benchmarks.damaged fish 1000`."""

import argparse
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import islice

from tests.simulation import damage

GAMES = {"fish": (damage.fish, damage.FISH_FAULTS), "carcassonne": (damage.carcassonne, damage.CARCASSONNE_FAULTS)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAMES)
    parser.add_argument("games", type=int)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--faults", nargs="+", help="only these; `none` leaves a game undamaged")
    given = parser.parse_args()
    totals = defaultdict(Counter)
    with suppress(KeyboardInterrupt):
        add_up(totals, given)
    for fault, counts in totals.items():
        print(f"{fault}: " + ", ".join(f"{name} {number}" for name, number in counts.items()))


def add_up(totals, given):
    play, faults = GAMES[given.game]
    for seed, fault, outcome in islice(damage.games(play, given.faults or faults, given.first), given.games):
        marks = {
            "games": True,
            "right": outcome.right,
            "doubted": outcome.doubted,
            "SILENTLY WRONG": not (outcome.right or outcome.doubted),
            "EVENTS DIFFER": not outcome.folds,
            "with a foul": outcome.events["foul"],
            "with over two questions": outcome.events["ask"] > 2,
        }
        totals[fault].update(name for name, there in marks.items() if there)
        if notable := [name for name in list(marks)[3:] if marks[name]]:
            print(seed, fault, *notable, flush=True)


if __name__ == "__main__":
    main()
