"""The base game, the Abbot and The River."""

import pytest

from tests.games.carcassonne.games import RULES, START, foul, lay, match, played

RING = [(1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, -1), (1, -1)]


def sentences(position):
    return [award.sentence for award in position.awards]


def test_a_completed_city_scores_two_a_tile_and_shield_and_frees_its_meeple():
    moves = lay(START, 0, 0), lay("city:NS+", 0, -1, "city:N"), lay("city:S", 0, -2)
    assert played(*moves[:2]).in_hand("red") == 6
    position = played(*moves)
    assert (position.scores, position.in_hand("red")) == ({"red": 8, "blue": 0}, 7)
    assert sentences(position) == ["City: 2 for each of 3 tiles and 1 shield: 8"]


def test_a_tile_counts_once_in_a_road_that_crosses_it_twice():
    moves = (
        lay("road:E road:S road:W", 0, 0),
        lay("road:SW", 1, 0, "road:S"),
        lay("road:NW", 1, 1),
        lay("road:NE", 0, 1),
    )
    assert sentences(played(*moves)) == ["Road: 1 for each of 4 tiles: 4"]


def test_a_monastery_scores_nine_when_surrounded():
    moves = [lay("grass", 1, 0), lay("monastery", 0, 0, "monastery"), *(lay("grass", *at) for at in RING[1:])]
    assert played(*moves[:-1]).scores["red"] == 0
    assert played(*moves[:-1], finished=True).scores["red"] == 8
    assert sentences(played(*moves)) == ["Monastery: 1, and 1 for each of 8 neighbours: 9"]


def test_a_tie_scores_in_full_and_a_majority_takes_all():
    rivals = lay("grass", 0, 0), lay("city:N", 1, 0, "city:N"), lay("city:N", 2, 0, "city:N")
    assert played(*rivals, lay("city:ES", 1, -1), lay("city:SW", 2, -1)).scores == {"red": 8, "blue": 8}
    more = lay("city:N", 3, 0, "city:N"), lay("city:ES", 1, -1), lay("city:SW", 3, -1), lay("city:ESW", 2, -1)
    position = played(*rivals, *more)
    assert (position.scores, position.meeples) == ({"red": 12, "blue": 0}, ())


def test_final_scoring_pays_for_what_is_unfinished_and_for_fields():
    position = played(
        lay(START, 0, 0),
        lay("city:S", 0, -1, "field:NL"),
        lay("road:EW", 1, 0, "road:E"),
        lay("city:NW+", 0, -2, "city:N"),
        finished=True,
    )
    assert sentences(position) == [
        "Unfinished road: 1 for each of 2 tiles: 2",
        "Unfinished city: 1 for each of 1 tile and 1 shield: 2",
        "Field: 3 for 1 completed city: 3",
    ]
    assert (position.scores, position.winners, position.turn) == ({"red": 5, "blue": 2}, ("red",), None)


def test_a_field_counts_a_city_once_however_often_it_touches_it():
    moves = lay("city:N", 0, 0), lay("city:S", 0, -1), lay("grass", 1, 0, "field"), lay("grass", 1, -1)
    assert played(*moves, finished=True).scores["blue"] == 3


def test_equal_scores_share_the_win_and_an_unfinished_game_has_no_winner():
    assert played(lay(START, 0, 0), finished=True).winners == ("red", "blue")
    assert played(lay(START, 0, 0)).winners == ()


def test_a_tile_that_fits_nowhere_is_discarded_and_the_same_player_draws_again():
    position = played(lay("monastery", 0, 0), {"tile": "city:NESW+", "discard": True})
    assert (position.turn, len(position.board), len(position.discards)) == ("red", 1, 1)


@pytest.mark.parametrize(
    ("reason", "move"),
    [
        ("occupied", lay("road:EW", 0, 0)),
        ("occupied", lay("road:EW", 0, 0, stands=True)),
        ("detached", lay("road:EW", 2, 1)),
        ("mismatch", lay("road:EW", 0, -1)),
        ("claimed", lay("road:EW", -1, 0, "road:W")),
        ("no-such-feature", lay("road:EW", -1, 0, "city:N")),
        ("no-such-feature", lay("road:EW", -1, 0, "road:N")),
        ("tile-fits", {"tile": "road:NS", "discard": True}),
        ("out-of-turn", lay("road:EW", -1, 0, player="red")),
        ("not-playing", lay("road:EW", -1, 0, player="green")),
        ("abbot-only", lay("garden", 0, 1, "garden")),
        ("no-abbot", lay("monastery", 0, 1, "monastery", figure="abbot")),
        ("no-abbot-to-recall", lay("monastery", 0, 1, recall=True)),
        ("no-huts", lay("hut river:S", 0, 1, "hut")),
        ("no-tile", {"at": [5, 5], "meeple": "city:N", "player": "red"}),
    ],
)
def test_fouls_have_their_reasons(reason, move):
    assert foul(lay(START, 0, 0), lay("road:EW", 1, 0, "road:E"), move) == reason


def test_no_meeple_goes_on_the_start_tile():
    assert foul(lay(START, 0, 0, "city:N")) == "start-tile"


def test_nothing_follows_the_end():
    assert foul(lay(START, 0, 0), lay("road:EW", 1, 0), finished=True) == "game-over"


def test_a_field_is_claimed_even_by_way_of_the_new_tiles_other_field():
    # The monastery's field runs round the road's end and so joins both of the new tile's fields.
    moves = lay("monastery road:E", 0, 0), lay("city:E", 0, 1), lay("city:W", 1, 1, "field")
    assert foul(*moves, lay("road:EW", 1, 0, "field:NL")) == "claimed"


def test_farmers_can_be_switched_off():
    assert foul(lay(START, 0, 0), lay("road:EW", 1, 0, "field:NL"), farmers=False) == "no-farmers"


def test_an_eighth_meeple_is_a_foul_even_if_this_turn_would_bring_one_back():
    row = [lay("city:N", x, 0, "city:N" if x % 2 else None) for x in range(15)]
    assert foul(*row, lay("city:S", 1, -1, "field:NL")) == "no-meeple-left"


def test_no_count_is_a_foul():
    assert len(played(*(lay("monastery", x, 0) for x in range(10))).board) == 10


def test_a_turn_is_told_with_its_award_and_its_cells():
    account = match(lay(START, 0, 0), lay("city:S", 0, -1, "city:S")).account(2)
    assert account.text == ("Red lays a tile, with a knight in the city. City: 2 for each of 2 tiles: 4 for Red.")
    assert {(mark.cell, mark.role) for mark in account.marks} == {
        ("0,-1", "to"),
        ("0,-1", "scored"),
        ("0,0", "scored"),
        ("0,-1", "take"),
    }


class TestAbbot:
    OPENING = lay("grass", 1, 0), lay("garden", 0, 0, "garden", figure="abbot"), lay("grass", 1, 1)

    def test_a_garden_scores_as_a_monastery_and_takes_no_meeple_from_the_hand(self):
        assert played(*self.OPENING, expansions=["abbot"]).in_hand("red") == 7
        position = played(*self.OPENING, *(lay("grass", *at) for at in RING[2:]), expansions=["abbot"])
        assert (position.scores["red"], position.abbot_of("red")) == (9, None)

    def test_a_recall_pays_what_it_is_worth_with_the_new_tile(self):
        position = played(*self.OPENING, lay("grass", 0, 1, recall=True), expansions=["abbot"])
        assert (position.scores["red"], position.meeples) == (4, ())

    def test_a_recall_with_the_completing_tile_pays_once(self):
        moves = *(lay("grass", *at) for at in [*RING[2:-1], (2, 0)]), lay("grass", *RING[-1], recall=True)
        assert played(*self.OPENING, *moves, expansions=["abbot"]).scores["red"] == 9

    @pytest.mark.parametrize(
        ("reason", "move"),
        [
            ("abbot-in-use", lay("monastery", 0, 1, "monastery", figure="abbot")),
            ("abbot-misplaced", lay("city:S", 0, 1, "city:S", figure="abbot")),
            ("recall-and-place", lay("city:S", 0, 1, "city:S", recall=True)),
        ],
    )
    def test_fouls(self, reason, move):
        assert foul(*self.OPENING, move, expansions=["abbot"]) == reason


class TestRiver:
    SOURCE = lay("river:E", 0, 0)

    @pytest.mark.parametrize(
        ("reason", "moves"),
        [
            ("source-first", [lay(START, 0, 0)]),
            ("river-first", [SOURCE, lay("monastery", 0, 1)]),
            ("river-first", [SOURCE, {"tile": "monastery", "discard": True}]),
            ("river-broken", [SOURCE, lay("river:EW", 0, 1)]),
            ("u-turn", [SOURCE, lay("river:SW", 1, 0), lay("river:NW", 1, 1)]),
            ("on-river", [SOURCE, lay("river:EW", 1, 0, "river:E")]),
            ("lake-last", [SOURCE, lay("river:W", 1, 0), lay("river:EW", 0, 1)]),
        ],
    )
    def test_fouls(self, reason, moves):
        assert foul(*moves, expansions=["river"]) == reason

    def test_the_river_may_turn_back_after_a_straight_tile(self):
        moves = self.SOURCE, lay("river:SW", 1, 0), lay("river:NS", 1, 1), lay("river:NW", 1, 2)
        assert len(played(*moves, expansions=["river"]).board) == 4

    def test_the_river_divides_fields_but_they_close_round_the_source(self):
        bank = [self.SOURCE, lay("river:EW", 1, 0, "field:NL")]
        assert foul(*bank, lay("river:EW", 2, 0, "field:SL"), expansions=["river"]) == "claimed"
        bank = lay("river:EW", 0, 0), lay("river:EW", 1, 0, "field:NL"), lay("river:EW", 2, 0, "field:SL")
        assert len(played(*bank).meeples) == 2

    def test_the_2021_source_has_a_road_and_the_lake_a_monastery(self):
        moves = (
            lay("river:S road:NE", 0, 0),
            lay("river:N monastery", 0, 1, "monastery"),
            lay("road:EW", 1, 0, "road:E"),
        )
        assert played(*moves, expansions=["river"], finished=True).scores == {"red": 3, "blue": 2}

    def test_a_river_tile_that_cannot_go_on_is_discarded(self):
        position = RULES.start({"players": ["red", "blue"], "expansions": ["river"]})
        for move in self.SOURCE, lay("city:S", 1, -1, stands=True), {"tile": "river:EW", "discard": True}:
            position = RULES.play(position, move)
        assert len(position.discards) == 1
