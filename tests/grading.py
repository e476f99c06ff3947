"""The outside grader in ../shared, for tests and benchmarks."""

import json
import runpy
from functools import cache
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
FILMS = ["calm-2p", "fouls-3p", "family-4p", "evening-3p", "children-3p", "one-colour-fish-2p", "ocean-board-4p"]


@cache
def _grader():
    return runpy.run_path(str(SHARED / "grade.py"))


def grade(kind, truth, said):
    """Whether what was said passes, and the figures. `truth` is a path, or what was read from one."""
    return _grader()[kind](json.loads(truth.read_text()) if isinstance(truth, Path) else truth, said)
