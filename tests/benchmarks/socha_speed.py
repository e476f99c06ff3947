"""Random games by our fish rules against the same games by socha 1.0.8: `./run bench socha_speed`.

socha, a contest's engine for this game, is installed into a folder of this benchmark's own.
"""

import random
import subprocess
import sys
import time
from pathlib import Path

import click
import platformdirs

from companion.games.fish.rules.board import Board
from companion.games.fish.rules.position import PRESETS, Position

SOCHA = ("socha==1.0.8", "setuptools<81")  # It imports pkg_resources.
SIDE = 8
REPEATS = 100
"""Each game is played this often by our rules, so that there is something to time."""


def load_socha(folder):
    if not (folder / "pkg_resources").exists():
        subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, *SOCHA], check=True)
    sys.path.append(str(folder))
    import socha

    return socha


def deal(seed):
    """socha knows only boards of eight by eight."""
    rng = random.Random(seed)
    return [[rng.choice((1, 1, 1, 2, 2, 3)) for _ in range(SIDE)] for _ in range(SIDE)]


def our_game(board, seed):
    """Lists the legal moves at each turn and plays a random one, checked. Gives the moves made and the scores."""
    rng, made = random.Random(seed), []
    position = Position.opening(board, ("red", "blue"), PRESETS["printed"])
    while moves := position.moves():
        made.append((len(moves), move := rng.choice(moves)))
        position = position.play(move)
    return made, list(position.scores.values())


def their_game(socha, fish, made):
    """The same for socha, which has to agree on the number of legal moves. Gives the scores."""
    spots = [socha.CartesianCoordinate(x, y).to_hex() for y in range(SIDE) for x in range(SIDE)]
    fields = [[socha.Field(spots[y * SIDE + x], None, fish[y][x]) for x in range(SIDE)] for y in range(SIDE)]
    first, second = (socha.Team(name, 0, [], []) for name in (socha.TeamEnum.ONE, socha.TeamEnum.TWO))
    first.opponent, second.opponent = second, first
    state = socha.GameState(socha.Board(fields), 0, first, second, None)
    for count, (start, end) in made:
        moves, wanted = state.possible_moves, (None if start is None else spots[start], spots[end])
        assert len(moves) == count
        state = state.perform_move(next(move for move in moves if (move.from_value, move.to_value) == wanted))
    assert not state.possible_moves
    return [state.first_team.fish, state.second_team.fish]


@click.command(help=__doc__)
@click.option("--games", default=10, type=click.IntRange(1), show_default=True)
@click.option("--folder", type=click.Path(path_type=Path), help="Where socha is kept.  [default: in the user's cache]")
def main(games, folder):
    socha = load_socha(folder or platformdirs.user_cache_path("tabletop-companion") / "socha-1.0.8")
    ours = theirs = 0.0
    for seed in range(games):
        fish = deal(seed)
        board = Board([" " * (y % 2) + " ".join(map(str, row)) for y, row in enumerate(fish)])
        began = time.process_time()
        for _ in range(REPEATS):
            made, scores = our_game(board, seed)
        between = time.process_time()
        assert their_game(socha, fish, made) == scores
        ours, theirs = ours + (between - began) / REPEATS, theirs + time.process_time() - between
    print(f"{games} games, with the same numbers of legal moves and the same scores")
    print(f"ours {1000 * ours / games:.2f} ms a game, socha {1000 * theirs / games:.0f} ms")
    print(f"{theirs / ours:.0f} times as fast")


if __name__ == "__main__":
    main()
