"""Players have the last word: points and turns that the rules do not give."""

import pytest

from companion.games.fish.record import FishRules
from companion.referee.adjustments import with_points_kept
from companion.referee.log import Close, TakeBack
from companion.referee.plain import BadInput, Illegal
from companion.referee.record import read_record, write_record
from tests.games.carcassonne.games import START, foul, lay, match, played
from tests.table.scripted import MOVES, RECORD, entries

WINE = {"points": 7, "player": "red", "reason": "wine"}
ROADS = [lay(START, 0, 0), lay("road:EW", 1, 0, "road:E"), lay("road:EW", 2, 0)]
VOLCANO = [lay("river:E", 0, 0), lay("river:EW", 1, 0), lay("river:W", 2, 0)]


def carcassonne(room, *moves, **header):
    room.send("new", game="carcassonne", players=["red", "blue"], header=header)
    for entry in moves:
        room.send("play", entry=entry)


def scores(status):
    return [player.score for player in status.players]


def test_points_have_their_own_ledger_line_and_are_nobodys_turn(room):
    carcassonne(room, *ROADS)
    status = room.send("points", **WINE)
    assert (entries(status)[-1], scores(status), status.turn) == (WINE, [7, 0], "red")
    assert [(line.points, line.text, line.heading) for line in status.ledger] == [
        (7, "Red gets 7 points: wine.", "By hand")
    ]


def test_a_penalty_below_nothing_outlasts_later_scorings():
    game = match(ROADS[0], {"points": -5, "player": "blue"}, *ROADS[1:], finished=True)
    assert game.position.scores == {"red": 3, "blue": -5}
    assert game.account(2).text == "Blue loses 5 points: agreed at the table."


def test_points_after_the_end_change_the_winner(room):
    carcassonne(room, *ROADS)
    room.send("end")
    status = room.send("points", player="blue", points=10, reason="most cloth")
    assert (status.phase, scores(status), status.winners) == ("over", [3, 10], ("blue",))


def test_fish_are_given_even_once_nobody_can_move(room):
    before = room.tap(len(MOVES))
    status = room.send("points", player="red", points=-99)
    assert (status.phase, status.winners, scores(status)[0]) == ("over", ("blue",), scores(before)[0] - 99)
    assert sum(line.points for line in status.ledger if line.player == "red") == scores(status)[0]
    assert read_record(FishRules(), write_record(room.table.match)).position == room.table.match.position


@pytest.mark.parametrize(
    "fields", [{"player": "green"}, {"points": 0}, {"points": 1.5}, {"points": 10_000}, {"reason": "a\nb"}]
)
def test_points_that_cannot_be_given_are_refused(room, fields):
    room.tap(3)
    with pytest.raises(BadInput):
        room.send("points", **WINE | fields)


def test_a_builder_gives_a_second_turn(room):
    carcassonne(room, *ROADS[:2])
    assert room.send("turn", player="red").turn == "red"
    status = room.send("play", entry=lay("monastery", 0, 1, "monastery"))
    assert [line.player for line in status.turns] == [None, "red", "red", "red"] and status.turn == "blue"
    assert room.table.send({"command": "turn", "player": "blue"}) == {"unchanged": True}


def test_under_a_camera_a_second_turn_keeps_the_order_of_play():
    moves = [lay("road:EW", x, 0, player=("blue", "red")[x % 2]) for x in range(1, 5)]
    game = match(ROADS[0], *moves, {"turn": "blue"}, lay("road:EW", 5, 0), players=(), open_seats=True)
    assert (game.account(7).player, game.position.turn) == ("blue", "red")
    assert played(ROADS[0], {"turn": "green"}, players=(), open_seats=True).turn == "green"


def test_a_penguin_may_be_given_the_turn_unless_it_cannot_play(room):
    room.tap(9)
    assert room.send("turn", player="red").turn == "red"
    room.tap(7)
    with pytest.raises(Illegal, match="no turn to make"):
        room.send("turn", player="red")


@pytest.mark.parametrize("next_player", ["red", "blue"])
def test_after_the_volcano_either_player_may_lay_the_next_tile(next_player):
    position = played(*VOLCANO, lay("monastery", 0, 1, "monastery", player=next_player), expansions=["river-2"])
    assert position.meeples[0].player == next_player != position.turn


def test_a_second_tile_after_the_volcano_may_show_only_later_and_only_once():
    moves = [*VOLCANO, lay("grass", 0, 1), lay("monastery", 1, 1, "monastery", player="red")]
    assert foul(*moves, lay("grass", 2, 1, player="red"), expansions=["river-2"]) == "out-of-turn"
    assert foul(*moves, expansions=["river"]) == "out-of-turn"


def test_points_outlast_the_turn_before_them():
    old = read_record(FishRules(), RECORD | {"moves": [*MOVES[:9], WINE], "finished": False})
    new = with_points_kept(old, old.apply(TakeBack(), TakeBack(), Close("ended")))
    assert ([turn.entry for turn in new.turns], new.closed) == ([*MOVES[:8], WINE], "ended")
    assert with_points_kept(old, old) is old
