import pytest

from companion.simulation_controls.auto_answer import AutoAnswer
from tests.table.scripted import DOUBT, MOVES, Room, entries


@pytest.mark.parametrize(("unattended", "played"), [(True, MOVES[:1]), (False, [])])
def test_a_question_that_nobody_is_there_to_answer_gets_the_best_guess(unattended, played):
    room = Room()
    room.vision.listeners.append(AutoAnswer(room.table, lambda: unattended))
    assert room.show(0, *[DOUBT] * 5).verdict.kind == "question"
    assert entries(room.show(*[DOUBT] * 5)) == played
