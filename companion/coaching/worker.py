"""The process that thinks. It reads pickled tasks from its parent, answers each, and ends when the parent does."""

import os
import pickle
import sys
import traceback
from contextlib import suppress

from companion.referee.plain import BadInput, Illegal

NICENESS = 10


def main() -> None:
    with suppress(AttributeError, OSError):  # Windows has no `nice`
        os.nice(NICENESS)
    tasks, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr
    while True:
        task = pickle.load(tasks)
        try:
            answer = ("answer", task())
        except (BadInput, Illegal) as refusal:
            answer = ("refusal", str(refusal))
        except Exception:
            answer = ("fault", traceback.format_exc())
        pickle.dump(answer, answers)
        answers.flush()


if __name__ == "__main__":
    with suppress(EOFError, BrokenPipeError):
        main()
