"""Whole games in composited films, graded from outside."""

from contextlib import closing

import pytest

from companion.files.recordings import open_recording
from companion.games.fish.game import Fish
from companion.table.replay import replay
from tests.grading import FILMS, grade

pytestmark = pytest.mark.vision


def graded(kind, path):
    with closing(open_recording(path)) as film:
        said = [{"event": call.event, "t": t, **call.details} for call, t in replay(film, Fish(), {"rules": "printed"})]
    return grade(kind, path.with_suffix(".json"), said)


@pytest.mark.long
@pytest.mark.parametrize("name", FILMS)
def test_every_turn_foul_and_score(shared, name, caplog):
    passed, figures = graded("film", shared / f"fish/films/{name}.mp4")
    assert passed, figures
    assert not caplog.records


@pytest.mark.long
@pytest.mark.parametrize(
    "name", ["kitchen-2p", "propped-phone-3p", "wooden-4p", "openings/blue-on-blue", "openings/pale-on-white"]
)
def test_a_path_traced_film(shared, name):
    passed, figures = graded("film", shared / f"fish/traced/{name}.mp4")
    assert passed, figures


@pytest.mark.parametrize("name", ["one-move-late", "half-way"])
@pytest.mark.long
def test_a_game_under_way_is_joined(shared, name):
    passed, figures = graded("joined", shared / f"reports/{name}.mp4")
    assert passed, figures
