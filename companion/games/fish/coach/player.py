"""Chooses a move: by the floe solver, an endgame solver or the search, whichever suits the position."""

from __future__ import annotations

import random
from contextlib import suppress
from dataclasses import dataclass, replace

from companion.games.fish.coach.budget import Budget, OutOfBudget
from companion.games.fish.coach.endgame import MultiplayerSolver, TwoPlayerSolver
from companion.games.fish.coach.floe import MAX_DEPTH, best_haul, haul_within
from companion.games.fish.coach.ice import Contest
from companion.games.fish.coach.search import PASS, Search
from companion.games.fish.rules.position import PENGUINS, Move, Position
from companion.referee.coach import Level

SMALL_ENDGAME, LARGE_ENDGAME, MULTIPLAYER_ENDGAME = 16, 24, 11
"""The most free tiles for each solver. A large two-player endgame is worth a try, as its ice is often split."""
_PRIVATE_FLOE_STEPS = 300


@dataclass(frozen=True)
class Choice:
    move: Move
    exact: bool = False
    """No other move ends with a better lead."""
    lead: int | None = None
    """The final lead over the best rival that the move makes sure of, where that is known."""


def choose(position: Position, level: Level, budget: Budget, seed: int = 0) -> Move:
    """Only the strong level uses the budget; the others answer at once, and alike for the same position and seed."""
    rng = random.Random(f"{seed} {position.ice:x} {position.free:x}")
    if level == "easy":
        return rng.choice(position.moves())
    if level == "medium":
        return _look_ahead(position, Contest(position, position.seat), Budget(), 1, rng)
    return think(position, budget, rng).move


def think(position: Position, budget: Budget, rng: random.Random | None = None) -> Choice:
    """The best move that the budget finds for the player whose turn it is."""
    contest = Contest(position, position.seat)
    if not position.placing:
        if not contest.shared:
            haul = haul_within(position, position.penguins[position.seat], position.free, budget)
            return Choice(haul.first_move or position.moves()[0], haul.exact)
        with suppress(OutOfBudget):
            if solved := solve(position, contest, budget):
                return solved
    return Choice(_look_ahead(position, contest, budget, MAX_DEPTH, rng))


def placings_left(position: Position, seat: int) -> int:
    """The turns until all penguins are on the ice, as a search of `seat` against the rest counts them."""
    if not position.placing:
        return 0
    seats = max(len(position.players), min(PENGUINS))
    own = PENGUINS[seats] - position.penguins[seat].bit_count()
    return 2 * own - (seat == seats - 1) if seat == position.seat else 2 * own + (seat < seats - 1)


def solve(position: Position, contest: Contest, budget: Budget) -> Choice | None:
    """A move on contested ice and its guaranteed lead, or None if the ice is too large. Raises OutOfBudget."""
    tiles = contest.in_play.bit_count()
    if len(position.players) > 2:
        if tiles > MULTIPLAYER_ENDGAME:
            return None
        move, lead = MultiplayerSolver(position.seat, budget.share(0.7)).solve(position)
        return Choice(move, True, lead)
    if tiles > LARGE_ENDGAME:
        return None
    small, found = tiles <= SMALL_ENDGAME, None
    lead = position.banked(position.seat) - position.banked(1 - position.seat)
    solver = TwoPlayerSolver(contest, budget.share(0.95 if small else 0.5))
    try:
        for step, to_come in solver.improving_steps():
            found = Choice(contest.ice.move(step), False, lead + to_come)
    except OutOfBudget:
        # About half of the work only shows that no move is better, so a small endgame cut short keeps its best.
        return found if small else None
    return found and replace(found, exact=True)


def _look_ahead(position: Position, contest: Contest, budget: Budget, depth: int, rng: random.Random | None) -> Move:
    ice, free, mine, theirs, spare = contest.ice, contest.free, contest.mine, contest.theirs, None
    if position.placing:
        steps = [(0, ice.tiles[move.end]) for move in position.moves()]
    else:  # Penguins on private ice can wait, and the floe solver plays them better than the search would.
        free = ice.flood((mine | theirs) & ice.spread(contest.shared), free)
        mine, theirs = mine & ice.spread(free), theirs & ice.spread(free)
        on_private_ice = sum(1 << ice.cell[penguin] for penguin in ice.each[contest.mine ^ mine])
        spare = best_haul(position, on_private_ice, _PRIVATE_FLOE_STEPS).first_move
        steps = ice.steps(mine, free)
    if rng:
        rng.shuffle(steps)
    if spare:
        steps.append(PASS)
    step = Search(contest, budget).best(free, mine, theirs, placings_left(position, position.seat), steps, depth)
    return spare if spare and step == PASS else ice.move(step)
