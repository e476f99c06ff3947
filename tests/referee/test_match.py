import pytest

from companion.games.fish.record import FishRules
from companion.referee.log import Amend, Close, Edit, Play, TakeBack
from companion.referee.match import Match
from companion.referee.plain import Illegal
from companion.referee.record import read_record, write_record
from tests.games.fish.tables import BOARD, PLACINGS


@pytest.fixture
def match():
    header = {"game": "fish", "players": ["red", "blue"], "board": BOARD}
    return Match.open(FishRules(), header, map(Play, [*PLACINGS, "B8-C7", "A6-A4", "C7-D8"]))


def test_undone_turns_can_be_redone_until_another_is_played(match):
    undone = match.apply(TakeBack(), TakeBack())
    assert [turn.entry for turn in undone.undone] == ["A6-A4", "C7-D8"]
    assert [turn.entry for turn in undone.apply(Play("A6-A4")).undone] == ["C7-D8"]
    assert undone.apply(Play("A6-A5")).undone == ()


def test_a_corrected_tile_rescores_the_game(match):
    board = match.position.board
    assert match.position.scores["red"] == 4
    assert match.apply(Edit({"board": board.with_fish(board.named["C7"], 1)})).position.scores["red"] == 2


def test_an_amended_turn_is_marked(match):
    amended = match.apply(Amend(10, "A6-A5"))
    assert [turn.corrected for turn in amended.turns[-3:]] == [False, True, False]


def test_an_amendment_that_spoils_a_later_turn_names_it(match):
    with pytest.raises(Illegal, match="Turn 11: There is no penguin on C7"):
        match.apply(Amend(9, "B8-A7"))


@pytest.mark.parametrize(("how", "winners"), [("ended", ("red",)), ("abandoned", ())])
def test_a_closed_game_is_written_whole_and_can_be_opened_again(match, how, winners):
    closed = match.apply(Amend(10, "A6-A5"), Close(how))
    again = read_record(FishRules(), write_record(closed))
    assert (again.closed, again.turns, again.position.winners) == (how, closed.turns, winners)
    assert not closed.apply(TakeBack()).over
