"""No wrong total in silence. `tests.benchmarks.damaged` plays as many of these games as one likes."""

import pytest

from tests.simulation import damage

CASES = [(damage.fish, fault) for fault in damage.FISH_FAULTS]
CASES += [(damage.carcassonne, fault) for fault in damage.CARCASSONNE_FAULTS]


@pytest.mark.long
@pytest.mark.parametrize(("play", "fault"), CASES)
def test_a_damaged_game_is_right_or_in_doubt_and_its_events_add_up(play, fault):
    outcome = play(len(fault), fault)
    assert (outcome.right or outcome.doubted) and outcome.folds
    if fault == "missed":
        assert not outcome.events["foul"] and outcome.events["ask"] <= 2


@pytest.mark.parametrize("play", [damage.fish, damage.carcassonne])
def test_an_undamaged_game_is_right_and_in_no_doubt(play):
    outcome = play(0)
    assert outcome.right and outcome.folds and not outcome.doubted


def test_a_last_move_whose_tile_stays_is_not_dropped_in_silence():
    assert damage.fish(20049, "tile-stays").doubted


def test_a_last_placing_in_another_colour_than_its_team_leaves_a_doubt():
    assert damage.fish(30609, "colour").doubted
