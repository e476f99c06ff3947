"""The fish network's errors on cells that training never gets: `./run bench spotter [NETWORK.onnx]`.

The first run renders them, which takes two minutes and the `train` extra.
"""

import sys
from pathlib import Path

from companion.games.fish.recognition.spotter import Spotter
from tests.grading import SHARED
from tools.fish import benchmark

if __name__ == "__main__":
    tables = benchmark.tables(SHARED, Path(sys.prefix) / "rendered")
    print(benchmark.score(Spotter(*map(Path, sys.argv[1:])), tables))
