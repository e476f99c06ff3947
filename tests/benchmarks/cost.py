"""What refereeing the fish game costs on one thread: `./run bench cost [FILM...]`.

CPU time of each film's replay beside that of decoding it, the dearest frames, and memory over games in a row.
"""

import argparse
import resource
import statistics
import time
from pathlib import Path

import cv2

from companion.games.fish.game import Fish
from companion.referee.referee import Referee
from hardware.camera import Frame
from tests.grading import FILMS, SHARED, grade


def watch(path, reader, referee, began=0.0):
    """Decoding and refereeing take turns frame by frame, so that a busy machine slows both alike."""
    film = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
    fps, decoding, costs, said = film.get(cv2.CAP_PROP_FPS), 0.0, [], []
    while True:
        before = time.process_time()
        found, pixels = film.read()
        decoded = time.process_time()
        if not found:
            return decoding, costs, said
        t, had_board = len(costs) / fps, referee.match is not None
        calls = referee.hear(reader.see(Frame(pixels, began + t), referee.match).reading, began + t) + referee.guess()
        moved = any(call.event == "move" for call in calls)
        costs.append((time.process_time() - decoded, "turn" if moved else referee.match and not had_board and "board"))
        decoding += decoded - before
        said += [{"event": call.event, "t": t, **call.details} for call in calls]


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="*", default=FILMS)
    parser.add_argument("--in-a-row", type=int, metavar="N", help="one referee watches N films, and memory is shown")
    arguments = parser.parse_args()
    cv2.setNumThreads(1)
    game, reader, referee = Fish(), None, None
    for number in range(arguments.in_a_row or len(arguments.films)):
        name = arguments.films[number % len(arguments.films)]
        if reader is None or not arguments.in_a_row:
            reader, referee = game.reader(), Referee(game.rules, game.judge(), {"rules": "printed"})
        decoding, costs, said = watch(SHARED / f"fish/films/{name}.mp4", reader, referee, 1000.0 * number)
        turns = [1000 * cost for cost, kind in costs if kind == "turn"] or [float("nan")]
        board = [f", finding the board {1000 * cost:.0f} ms" for cost, kind in costs if kind == "board"]
        passed, figures = grade("film", SHARED / f"fish/films/{name}.json", said)
        print(
            f"{name}: {1 + sum(cost for cost, _ in costs) / decoding:.2f} x decoding, "
            f"a turn {statistics.median(turns):.0f} ms (at most {max(turns):.0f}){''.join(board)}, "
            f"{megabytes():.0f} MB; {'passes' if passed else figures}",
            flush=True,
        )
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
