"""The seeded games of the accuracy sweeps. A seed fixes the players, the rules, the troubles and every pixel."""

from dataclasses import dataclass

from companion.games.fish import scene as fish
from companion.games.fish.game import Fish
from companion.games.fish.scene.troubles import TROUBLES as FISH_TROUBLES
from companion.simulation.troubles import drawn
from tests.simulation.grading import grade
from tests.simulation.watching import watch


@dataclass
class Trial:
    game: object
    scene: object
    house_rules: dict
    troubles: frozenset

    def watch(self, **options):
        return watch(self.game, self.scene, self.house_rules, **options)

    def grade(self, watched=None):
        return grade(watched or self.watch())


def fish_trial(seed, troubles=None):
    """With no `troubles`, they are drawn by the seed."""
    troubles = drawn(FISH_TROUBLES, seed) if troubles is None else frozenset(troubles)
    game, rules = Fish(), {"rules": "casual" if seed % 4 == 3 else "printed"}
    return Trial(game, fish.Scene(game.deal(rules, seed), 2 + seed % 3, seed, troubles), rules, troubles)
