"""Kills a playing table again and again, and prints what it had announced and what it then resumed with.

A program of its own, so that it can fork a fresh table in a moment: the test runner has threads, and must not.
"""

import itertools
import json
import os
import random
import signal
import sys
import threading
from pathlib import Path

from companion.archive.archive import Archive
from companion.table.table import Table
from tests.table.scripted import MOVES, NEW_BY_TAPS, scripted_games

TURNS_A_GAME = 12


def progress(archive, status):
    """How many turns there have been in all, which only ever grows."""
    records = map(json.loads, archive.history.export())
    return sum(len(record["moves"]) for record in records if record.get("abandoned")) + len(status.turns)


def play(folder, pipe, delay):
    games = scripted_games()
    killer = threading.Timer(abs(delay), os.kill, (os.getpid(), signal.SIGKILL))
    if delay < 0:  # These deaths come while the archive is being made, checked or copied.
        killer.start()
    archive = Archive(folder, games)
    table = Table(games, "fish", journal=archive.journal)
    counts = itertools.count(progress(archive, table.status) + 1)
    table.listen(lambda status: status.turns and os.write(pipe, b"%d\n" % next(counts)))
    table.start()
    if delay >= 0:
        killer.start()
    while True:
        turns = len(table.status.turns)
        fresh = table.match is None or turns == TURNS_A_GAME
        table.send(NEW_BY_TAPS if fresh else {"command": "play", "entry": MOVES[turns]})


def resume(folder):
    games = scripted_games()
    with Archive(folder, games) as archive:
        status = Table(games, "fish", journal=archive.journal).status
        return {"resumed": progress(archive, status), "warnings": status.warnings}


def main(folder, kills):
    chance = random.Random(4)
    for _ in range(kills):
        (reading, writing), delay = os.pipe(), chance.uniform(-0.008, 0.03)
        if not (child := os.fork()):
            play(folder, writing, delay)
        os.close(writing)
        with os.fdopen(reading) as pipe:
            announced = max(map(int, pipe), default=0)
        ending = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        print(json.dumps({"ending": ending, "announced": announced, **resume(folder)}), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
