"""Carcassonne's errors on pictures that training never gets, and the time that a photo and a turn take on one thread.

`./run bench carcassonne_vision [NAMER.onnx]`
"""

import statistics
import sys
from pathlib import Path

import cv2

from companion.games.carcassonne.recognition.networks import FOLDER
from tests.conftest import SHARED
from tests.games.carcassonne.real_pictures import BOARDS, SNAPSHOTS, read_board, replay_game
from tools.carcassonne import benchmark


def main():
    if not SHARED.exists():
        sys.exit("This benchmark needs the test pictures in ../shared.")
    cv2.setNumThreads(1)
    print(benchmark.naming(Path(sys.argv[1]) if sys.argv[1:] else FOLDER / "namer.onnx", SHARED))
    photos = [read_board(SHARED, name)["seconds"] for name in (*BOARDS, *SNAPSHOTS)]
    print(f"\nA photo takes a median of {statistics.median(photos):.2f} s, and at most {max(photos):.2f}.")
    _, figures, scores, (_, *turns) = replay_game(SHARED)
    print(f"The real game: {figures}; {scores}")
    print(f"A turn is read and judged in a median of {statistics.median(turns):.3f} s, and at most {max(turns):.3f}.")


if __name__ == "__main__":
    main()
