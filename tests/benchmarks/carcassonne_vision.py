"""How well and how fast real Carcassonne photos and the real game are read, on one thread."""

import statistics
import sys
from collections import Counter

import cv2

from tests.conftest import SHARED
from tests.games.carcassonne.real_pictures import HELD_OUT, TRAINED_ON, read_board, replay_game


def row(name, counts, seconds):
    shares = [f"{counts[f'{kind} right']}/{counts[kind]}" for kind in ("tiles", "meeples")]
    cells = [name, *shares, counts["invented"], counts["marked"], counts["wrong, unmarked"], f"{seconds:.2f} s"]
    print("|", " | ".join(map(str, cells)), "|")


def main():
    if not SHARED.exists():
        sys.exit("This benchmark needs the test pictures in ../shared.")
    cv2.setNumThreads(1)
    print("| board | tiles | meeples | invented | tiles marked | wrong and unmarked | CPU |\n" + "|---" * 7 + "|")
    for title, names in (("trained on", TRAINED_ON), ("held out", HELD_OUT)):
        total, slowest = Counter(), 0
        for name in names:
            counts = read_board(SHARED, name)
            row(name, counts, counts["seconds"])
            total.update(counts)
            slowest = max(slowest, counts["seconds"])
        row(f"**{title}**", total, slowest)
    _, figures, scores, seconds = replay_game(SHARED)
    print(f"\nThe real game: {figures}; {scores}")
    slow = {index: round(1000 * each) for index, each in enumerate(seconds) if each > 0.1}
    print(f"A picture, read and judged: median {1000 * statistics.median(seconds):.0f} ms; over 100 ms: {slow}")


if __name__ == "__main__":
    main()
