"""Every correction does only what it says, and can be taken back."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.referee.log import Timed
from companion.referee.plain import BadInput, Illegal
from companion.referee.record import write_record
from tests.games.carcassonne.games import START, lay
from tests.table.scripted import MOVES, Room, entries
from tests.table.test_adjustments import WINE, carcassonne, scores
from tests.table.test_amending import ICE, PLACED, fish
from tests.web.tables import deal

LAID = [lay(START, 0, 0), lay("road:EW", 1, 0), lay("city:S", 0, -1, "city:S"), lay("monastery", 0, 1, "monastery")]
TWO_FISH_AT_B1 = [ICE[0], " 2 2 3 1 2 1", *ICE[2:]]


def test_later_meeples_and_points_keep_their_owners(room):
    carcassonne(room, *LAID)
    status = room.send("remove", turn=2)
    assert (scores(status), status.turn) == ([0, 4], "blue")
    assert [meeple.player for meeple in room.table.match.position.meeples] == ["red"]


def test_later_penguins_keep_their_owners(room):
    deal(room.table, entries=PLACED[:4], board=ICE)
    status = room.send("remove", turn=2)
    owners = {line.entry: line.player for line in status.turns if isinstance(line.entry, str)}
    assert owners == {"B1": "red", "A1": "red", "E1": "blue"}


@pytest.mark.parametrize(
    ("command", "fields"),
    [
        ("amend", {"turn": 9, "entry": "B1-B3"}),
        ("amend", {"turn": 9, "entry": "B1-C1", "drop_later": True}),
        ("remove", {"turn": 10}),
        ("edit", {"header": {"board": TWO_FISH_AT_B1}}),
        ("points", WINE),
        ("turn", {"player": "red"}),
    ],
)
def test_each_correction_is_reverted_whole(room, command, fields):
    fish(room, "B1-B2", "D1-D2", "B2-B5")
    before = write_record(room.table.match)
    assert room.send(command, **fields).can_revert and write_record(room.table.match) != before
    assert not room.send("revert").can_revert and write_record(room.table.match) == before
    with pytest.raises(Illegal, match="no correction"):
        room.send("revert")


def test_turns_played_since_outlast_a_revert(room):
    carcassonne(room, *LAID[:3])
    room.send("points", **WINE)
    room.send("play", entry=LAID[3])
    assert entries(room.send("revert")) == LAID


def test_a_correction_that_was_undone_is_not_reverted_again(room):
    carcassonne(room, *LAID)
    room.send("points", **WINE)
    assert not room.send("undo").can_revert


def test_a_tile_that_a_penguin_started_on_is_corrected_to_two_fish(room):
    room.send("new", players=["red", "blue"], header={"board": ICE, "rules": "printed"})
    for entry in (*PLACED, "B1-B2"):
        room.send("play", entry=entry)
    assert scores(room.send("edit", header={"board": TWO_FISH_AT_B1})) == [2, 0]
    assert entries(room.send("revert")) == [*PLACED, "B1-B2"]


def test_turns_keep_their_seconds_through_corrections(room):
    fish(room, "B1-B2", "D1-D2", "B2-B5")
    room.table.correct(*(Timed(number, number) for number in range(1, 12)))
    room.send("amend", turn=9, entry="B1-B3")
    room.send("remove", turn=10)
    assert write_record(room.table.match)["seconds"][7:] == [8, 9, 0, 11]
    room.send("revert")
    assert write_record(room.table.match)["seconds"] == list(range(1, 12))


_CORRECTIONS = st.one_of(
    st.fixed_dictionaries({"command": st.just("remove"), "turn": st.integers(1, 14), "drop_later": st.booleans()}),
    st.fixed_dictionaries({"command": st.just("turn"), "player": st.sampled_from(["red", "blue"])}),
    st.just({"command": "points", **WINE}),
)


@settings(max_examples=40, deadline=None)
@given(st.lists(_CORRECTIONS, max_size=4), st.sampled_from([5, 14, len(MOVES)]), st.booleans())
def test_any_corrections_are_reverted_in_turn(commands, turns, ended):
    room = Room()
    if room.tap(turns).phase != "over" and ended:
        room.send("end")
    records = []
    for command in commands:
        before = write_record(room.table.match)
        with suppress(Illegal, BadInput):
            if not room.table.send(command).get("unchanged"):
                records.append(before)
    for before in reversed(records):
        room.send("revert")
        assert write_record(room.table.match) == before
