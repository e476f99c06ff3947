"""The virtual players are the yardstick of the sweeps, so what they note must be what they do."""

import math
from collections import Counter

import pytest

from companion.games.fish.scene.troubles import TROUBLES
from companion.simulation.camera import VirtualCamera
from companion.simulation.pieces import Figure, Tile
from companion.simulation.troubles import drawn
from tests.simulation.grading import standing
from tests.simulation.trials import fish_trial
from tests.simulation.watching import rehearse

HABITS = [name for name, trouble in TROUBLES.items() if not trouble.group and name != "sweeping-up"]


def play_to_the_end(scene):
    camera = VirtualCamera(scene, speed=None)
    while not (scene.stage.deeds and scene.stage.deeds[-1].kind == "end" and scene.stage.clear):
        camera.skip()


@pytest.mark.parametrize("seed", range(1, 4))
def test_the_fish_in_front_of_each_player_are_their_score(seed):
    scene = fish_trial(seed, set(HABITS) - {"left-standing"}).scene
    play_to_the_end(scene)
    props, piles = scene._props, Counter()
    for tile in scene.stage.pieces:
        if isinstance(tile, Tile) and not tile.fixed and props.cell_at(tile.at) is None:
            bearing = math.atan2(tile.at[1], tile.at[0]) + 0.3  # piles lie to one side of their owners
            owner = max(scene.colours, key=lambda colour: math.cos(props.person(colour).seat - bearing))
            piles[owner] += int(tile.name.split()[2])
    assert piles == scene.stage.deeds[-1].detail["scores"][0]
    assert not [piece for piece in scene.stage.pieces if isinstance(piece, Figure) and props.cell_at(piece.at)]


@pytest.mark.parametrize("seed", range(1, 4))
def test_each_noted_move_starts_where_a_penguin_of_that_colour_was_left(seed):
    penguins = {}
    for deed in standing(rehearse(fish_trial(seed, HABITS).scene), lambda deed: deed.kind):
        assert deed.origin is None or penguins.pop(deed.origin) == deed.player
        assert deed.target not in penguins
        assert deed.start < deed.shown < math.inf
        penguins[deed.target] = deed.player


def test_every_kind_of_foul_is_committed_and_left_in_view():
    fouls = [deed for seed in (1, 2, 4, 5, 6, 8) for deed in rehearse(fish_trial(seed, ["fouls"]).scene)]
    fouls = [deed for deed in fouls if deed.kind == "foul"]
    kinds = {"not-one-fish", "not-straight", "over-penguin", "over-gap", "out-of-turn", "wrong-tile"}
    assert {foul.detail["reason"] for foul in fouls} == kinds
    assert all(foul.shown + 3 < foul.end < math.inf for foul in fouls)


def test_the_table_is_cleared_and_the_next_game_laid():
    scene = fish_trial(1, ["other-layout"]).scene
    camera, stage = VirtualCamera(scene, speed=None), scene.stage
    for kind, count, pieces in (("packed", 1, 0), ("start", 2, 60 + 4 * 3)):
        while sum(deed.kind == kind for deed in stage.deeds) < count:
            camera.skip()
        assert len(stage.pieces) == pieces


def test_a_sweep_meets_every_trouble_and_never_two_of_a_group():
    games = [drawn(TROUBLES, seed) for seed in range(1, 101)]
    assert set().union(*games) == set(TROUBLES)
    for troubles in games:
        groups = [TROUBLES[name].group for name in troubles if TROUBLES[name].group]
        assert len(groups) == len(set(groups))
