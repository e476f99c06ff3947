"""Whole games in composited films, graded from outside."""

import pytest

from companion.files.recordings import open_recording
from companion.games.fish.game import Fish
from companion.table.replay import replay
from tests.grading import FILMS, grade

pytestmark = pytest.mark.vision

EVERY_TIME = "family-4p"
"""The film with the most going on."""


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.long] * (name != EVERY_TIME)) for name in FILMS]
)
def test_every_turn_foul_and_score(shared, name, caplog):
    film = open_recording(shared / f"fish/films/{name}.mp4")
    said = [{"event": call.event, "t": t, **call.details} for call, t in replay(film, Fish(), {"rules": "printed"})]
    film.close()
    passed, figures = grade("film", shared / f"fish/films/{name}.json", said)
    assert passed, figures
    assert not caplog.records
