"""How long exact hints take with 16 free tiles, and how the solvers agree with brute force: `./run bench endgames`."""

import random
import statistics
import time
from dataclasses import replace

import click

from companion.games.fish.coach.budget import Budget
from companion.games.fish.coach.floe import best_haul
from companion.games.fish.coach.hints import Coach
from companion.games.fish.coach.ice import Contest
from companion.games.fish.coach.outlook import outlook
from companion.games.fish.coach.player import choose, think
from companion.games.fish.rules.board import Board
from companion.games.fish.rules.position import PRESETS, Position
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
    "one floe, 8 penguins": (lambda rng: island(rng, FREE_TILES, (4, 4)), 50),
    "4 by 6 block, 8 penguins": (crowded_block, 50),
}


def unfinished(make, count):
    rng = random.Random(1)
    while count:
        if not (position := make(rng)).over:
            count -= 1
            yield position


def time_endgames():
    """Each position gets a hint's budget. Where that proves nothing, it is solved again with no limit."""
    for name, (make, count) in KINDS.items():
        seconds, exact, best = [], 0, 0
        for position in unfinished(make, count):
            began = time.thread_time()
            hint = solved = think(position, Coach().budget(1))
            if not hint.exact:
                began = time.thread_time()
                solved = think(position, Budget())
            seconds.append(time.thread_time() - began)
            exact += hint.exact
            best += hint.move == solved.move or exact_lead(position.play(hint.move), position.seat) == solved.lead
        took = f"solved in a median of {statistics.median(seconds):.4f} s, at most {max(seconds):.2f} s"
        print(f"{name:25} of {count} hints {exact} proved and {best} best; {took}", flush=True)


def exact_lead(position, seat):
    if Contest(position, seat).shared:
        return think(position, Budget()).lead * (1 if position.seat == seat else -1)
    safe = list(outlook(position, Budget()).safe.values())
    return safe[seat] - safe[1 - seat]


def check_endgames(count, collect):
    def small(rng):
        if rng.random() < 0.5:
            return island(rng, rng.randint(4, 7), (rng.randint(1, 4), rng.randint(1, 4)), collect)
        start = opening(rng.getrandbits(32))
        start = replace(start, switches=replace(start.switches, collect_last_tiles=collect))
        return played_down_to(rng.randint(8, 12), start, rng)

    agreed = 0
    for position in unfinished(small, count):
        final_lead, thought = brute_force(position.seat), think(position, Budget())
        best = final_lead(position)
        agreed += thought.exact and final_lead(position.play(thought.move)) == best and thought.lead in (None, best)
    print(f"last tiles {'won' if collect else 'lost'}: {agreed} of {count} endgames agree with brute force", flush=True)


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
    for collect in (True, False):
        check_endgames(checks // 2, collect)
    time_floes()


if __name__ == "__main__":
    main()
