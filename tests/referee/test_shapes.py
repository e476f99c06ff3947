import pytest

from companion.referee.plain import BadInput
from companion.referee.shapes import checked
from companion.simulation_controls.controls import Adjust, Drag
from companion.table import commands


@pytest.mark.parametrize(
    ("model", "given", "place", "why"),
    [
        (commands.SetNames, {"names": {"red": "x" * 41}}, '"red" in "names"', "have at most 40 characters"),
        (commands.SetNames, {"names": []}, '"names"', "be an object"),
        (commands.NewGame, {"players": ["red", 7]}, 'Item 2 of "players"', "be text"),
        (commands.NewGame, {"players": "red"}, '"players"', "be a list"),
        (commands.PlayTurn, {"entry": 7}, '"entry"', "be text or an object"),
        (commands.Resume, {"number": "7"}, '"number"', "be a whole number"),
        (commands.End, {"how": "badly"}, '"how"', 'be "ended" or "abandoned"'),
        (commands.Pause, {"paused": "a bit"}, '"paused"', "be true or false"),
        (Adjust, {"speed": 9}, '"speed"', "be at most 4"),
        (Drag, {"start": [1, 2, 3], "end": [1, 2]}, '"start"', "have at most 2 items"),
    ],
)
def test_a_refusal_names_the_place_and_what_it_must_be(model, given, place, why):
    with pytest.raises(BadInput) as refusal:
        checked(model, given, "the command")
    assert str(refusal.value) == f"{place} in the command cannot be used: it must {why}."


def test_a_missing_item_is_counted_from_one():
    with pytest.raises(BadInput, match='Item 2 is missing from "start" in the command'):
        checked(Drag, {"start": [1], "end": [1, 2]}, "the command")
