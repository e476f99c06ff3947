"""How often the fish player's levels beat simple rivals and each other: `./run bench strength`.

Each seeded board is played twice under the printed rules, with the seats swapped. Moves are budgeted in CPU time.
"""

import json
import random
from pathlib import Path

import click

from companion.games.fish.coach.budget import Budget
from companion.games.fish.coach.floe import best_haul
from companion.games.fish.coach.ice import Contest
from companion.games.fish.coach.player import choose
from companion.referee.coach import LEVELS
from tests.benchmarks.rivals import greedy, tree_search
from tests.games.fish.positions import opening

PAIRINGS = ("strong:tree-search", "strong:greedy", "strong:medium", "medium:easy", "greedy:easy")


def level(name):
    return lambda position, rng, seconds: choose(position, name, Budget(seconds=seconds), rng.getrandbits(32))


PLAYERS = {"greedy": greedy, "tree-search": tree_search} | {name: level(name) for name in LEVELS}


def surely_wins(position, seat):
    """Whether the players are apart, and `seat` would win even if the other collected every fish in reach.

    Only the strong level is trusted to collect its own floes, which it does by the same solver.
    """
    if position.placing or Contest(position, seat).shared:
        return False
    own, other = (best_haul(position, position.penguins[s], steps=300) for s in (seat, 1 - seat))
    won = [position.board.worth(pile) for pile in position.won]
    return own.exact and won[seat] + own.fish > won[1 - seat] + other.bound


def play(pairing, game, seconds):
    """The result for the first of the pairing."""
    seat, names = game % 2, pairing.split(":")
    position, rng = opening(game // 2), random.Random(game)
    while not position.over:
        if names[0] == "strong" and surely_wins(position, seat):
            return "won"
        position = position.play(PLAYERS[names[position.seat != seat]](position, rng, seconds))
    return "drawn" if position.winners[1:] else "won" if position.players[seat] in position.winners else "lost"


def totals(pairing, results):
    counts = ", ".join(f"{results.count(result)} {result}" for result in ("won", "drawn", "lost"))
    return f"{pairing:20} {len(results):4} games: {counts} ({results.count('won') / len(results):.1%} won)"


@click.command(help=__doc__)
@click.option("--games", default=200, type=click.IntRange(1), show_default=True)
@click.option("--seconds", default=0.2, show_default=True, help="CPU time for a move.")
@click.option("--pairing", "pairings", multiple=True, default=PAIRINGS, type=click.Choice(PAIRINGS))
@click.option("--keep", type=click.Path(path_type=Path), help="A file of results, from which a stopped run goes on.")
def main(games, seconds, pairings, keep):
    kept = json.loads(keep.read_text()) if keep and keep.exists() else {}
    results = {pairing: kept.setdefault(f"{pairing} {seconds}", []) for pairing in pairings}
    for game in range(games):
        for pairing in pairings:
            if len(results[pairing]) == game:
                results[pairing].append(play(pairing, game, seconds))
        if keep:
            keep.with_suffix(".new").write_text(json.dumps(kept))
            keep.with_suffix(".new").replace(keep)
        if game % 10 == 9 or game == games - 1:
            print(*(totals(pairing, results[pairing][: game + 1]) for pairing in pairings), "", sep="\n", flush=True)


if __name__ == "__main__":
    main()
