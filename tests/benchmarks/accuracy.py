"""How well the fish game is refereed over seeded simulated games, with troubles drawn at random."""

from companion.games.fish.scene.troubles import TROUBLES
from tests.simulation.sweep import command
from tests.simulation.trials import fish_trial


def falls_short(total):
    counts = total.counts
    return (
        counts["turns right"] - counts["invented turn"] < 0.999 * counts["turns"]
        or counts["fouls called"] < 0.99 * counts["fouls"]
        or counts["false foul"] + counts["question"] >= counts["games"] / 10
        or counts["wrong score, silent"]
    )


if __name__ == "__main__":
    command(fish_trial, TROUBLES, 100, falls_short)()
