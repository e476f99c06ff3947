"""How long exact hints take with 16 free tiles, and how the solvers agree with brute force: `./run bench endgames`."""

import random
import statistics
import time

import click

from companion.games.fish.board import Board
from companion.games.fish.budget import Budget
from companion.games.fish.floe import best_haul
from companion.games.fish.player import choose, think
from companion.games.fish.rules import PRESETS, Position
from tests.benchmarks.rivals import greedy
from tests.games.fish.positions import brute_force, island, opening, played_down_to

FREE_TILES = 16


def played_by(player):
    def endgame(rng):
        position = opening(rng.getrandbits(32))
        while position.free.bit_count() > FREE_TILES and not position.over:
            position = position.play(player(position, rng))
        return position

    return endgame


def crowded_block(rng):
    """The worst case: a board of four by six, just after all eight penguins are placed."""
    board = Board([" " * (row % 2) + " ".join(rng.choices("111223", k=6)) for row in range(4)])
    return played_down_to(FREE_TILES, Position.opening(board, ("red", "blue"), PRESETS["casual"]), rng)


KINDS = {
    "random play": (played_by(lambda position, rng: rng.choice(position.moves())), 200),
    "greedy play": (played_by(greedy), 200),
    "medium level": (played_by(lambda position, rng: choose(position, "medium", Budget(), rng.getrandbits(32))), 200),
    "one floe, 4 penguins": (lambda rng: island(rng, FREE_TILES, (2, 2)), 50),
    "one floe, 8 penguins": (lambda rng: island(rng, FREE_TILES, (4, 4)), 30),
    "4 by 6 block, 8 penguins": (crowded_block, 10),
}


def unfinished(make, count):
    rng = random.Random(1)
    while count:
        if not (position := make(rng)).over:
            count -= 1
            yield position


def time_endgames():
    for name, (make, count) in KINDS.items():
        seconds = []
        for position in unfinished(make, count):
            began = time.process_time()
            assert think(position, Budget()).exact
            seconds.append(time.process_time() - began)
        in_time = f"{sum(taken < 0.95 for taken in seconds)} of {count} within a hint's second"
        print(f"{name:25} {in_time}; median {statistics.median(seconds):.4f} s, most {max(seconds):.2f} s", flush=True)


def check_endgames(count):
    def small(rng):
        if rng.random() < 0.5:
            return played_down_to(rng.randint(8, 12), opening(rng.getrandbits(32)), rng)
        return island(rng, rng.randint(4, 7), (rng.randint(1, 2), rng.randint(1, 2)), collect=rng.random() < 0.7)

    agreed = 0
    for position in unfinished(small, count):
        final_lead, thought = brute_force(position.seat), think(position, Budget())
        best = final_lead(position)
        agreed += thought.exact and final_lead(position.play(thought.move)) == best and thought.lead in (None, best)
    print(f"{agreed} of {count} endgames agree with brute force", flush=True)


def time_floes(count=40):
    for tiles in (16, 25, 50):
        began, rng = time.process_time(), random.Random(tiles)
        floes = [island(rng, tiles, (rng.randint(1, 4), 0)) for _ in range(count)]
        gaps = [(haul := best_haul(floe, floe.penguins[0])).bound - haul.fish for floe in floes]
        each = (time.process_time() - began) / count
        print(f"floes of {tiles}: {gaps.count(0)} of {count} exact, bound at most {max(gaps)} over, {each:.3f} s each")


@click.command(help=__doc__)
@click.option("--checks", default=1000, show_default=True, help="Endgames to hold against brute force.")
def main(checks):
    time_endgames()
    check_endgames(checks)
    time_floes()


if __name__ == "__main__":
    main()
