"""What tables really do, as the judge sees it."""

import random

import pytest

from companion.games.fish.record import write_move
from companion.games.fish.rules.board import Board
from companion.referee.log import Close, Edit, TakeBack
from tests.games.fish.tables import BOARD, KitchenTable


@pytest.fixture
def table():
    return KitchenTable.after_placing()


def ending():
    """Red has a row of ice to itself with a fork at its end; Blue has two tiles to go. Six penguins are stuck."""
    rows = ["1 2 3 1 . . 1 . 1 . 1", " . . 2", ". . . . . . 1 . 1 . 1", " .", ". . . . . 1 2 2"]
    return KitchenTable.after_placing(rows, ["A1", "E6", "A7", "C7", "A9", "C9", "A11", "C11"])


class TestStarting:
    def test_the_board_is_read_again_until_the_first_penguin(self):
        table = KitchenTable([*BOARD[:-1], "3 1 2"])
        assert "55 tiles" in table.verdict.text
        table.lay(BOARD)
        assert table.put("green", "D1").look() == ["place green D1"]
        assert table.referee.match.header["board"] == BOARD

    @pytest.mark.parametrize("players", [("blue", "red"), ("green", "red", "blue"), ("red", "black", "teal", "pink")])
    def test_players_and_their_order_come_from_the_placing(self, players):
        table = KitchenTable.after_placing(placings=["D1", "F1", "B6", "G4", "G3"], players=players)
        assert table.referee.match.position.players == players
        assert table.referee.match.position.turn == players[5 % len(players)]

    def test_a_guessed_order_is_mended_by_the_second_round(self):
        table = KitchenTable()
        table.put("red", "F1").put("blue", "D1").look()
        guessed = table.referee.match.position.players
        assert not any(call.startswith("foul") for call in table.put(guessed[1], "B6").look())
        assert table.referee.match.position.players == guessed[::-1]
        assert len(table.entries) == 3

    def test_a_first_penguin_hidden_by_a_hand_may_have_come_earlier(self):
        table = KitchenTable()
        table.put("red", "D1").look()
        table.put("green", "F1").put("blue", "B6").look(hidden=["F1"])
        table.look()
        table.put("red", "G4").look()
        table.put("green", "G3").look()
        assert table.referee.match.position.players == ("red", "green", "blue")
        assert table.entries == ["D1", "F1", "B6", "G4", "G3"]

    @pytest.mark.parametrize(
        ("second_round", "called"),
        [("yellow", False), ("red", False), ("red yellow", False), ("blue", True), ("green", True)],
    )
    def test_a_hand_that_rests_through_two_placings_leaves_only_what_it_hid_in_doubt(self, second_round, called):
        table = KitchenTable()
        table.put("yellow", "D1").put("red", "F1").look(hidden=["D1"])
        table.put("blue", "B6").look(hidden=["D1"])
        table.look()
        table.put("green", "G4").look()
        for player, cell in zip(second_round.split(), ("G3", "B8"), strict=False):
            table.put(player, cell).look()
        assert (table.verdict.reason == "out-of-turn") == called
        order = table.referee.match.position.players
        assert [player for player in order if player != "yellow"] == ["red", "blue", "green"]

    def test_a_first_penguin_taken_off_again_frees_its_seat(self):
        table = KitchenTable()
        table.put("red", "D1").look()
        assert table.lift("D1").look() == []
        assert table.wait(1) == ["takeback"]
        assert table.put("blue", "D1").look() == ["place blue D1"]
        assert table.referee.match.position.players == ("blue",)

    def test_a_penguin_that_comes_with_the_board_has_to_stay(self):
        table = KitchenTable(["1 1"])
        table.board, table.tiles = Board(BOARD), set(Board(BOARD).names)
        assert table.put("pink", "D1").look(newly_laid=True) + table.wait(1) == []
        assert table.wait(3) == ["place pink D1"]

    def test_the_first_round_may_be_begun_again_on_the_same_tiles(self):
        table = KitchenTable.after_placing(placings=["D1", "F1"])
        table.lift("D1").look()
        table.lift("F1").look()
        assert table.put("red", "F1").look() == ["takeback", "takeback", "place red F1"]

    def test_a_placed_penguin_may_be_moved_before_the_next(self):
        table = KitchenTable.after_placing(placings=["D1", "F1", "B6"])
        assert table.slide("B6", "B4").look() == ["takeback", "place red B4"]

    @pytest.mark.parametrize(("rules", "calls"), [("printed", ["foul red not-one-fish"]), ("casual", ["place red A2"])])
    def test_placing_on_two_fish(self, rules, calls):
        assert KitchenTable(rules=rules).put("red", "A2").look() == calls

    def test_a_count_corrected_before_the_start_is_kept(self):
        table = KitchenTable()
        table.referee.correct(Edit({"board": table.board.with_fish(0, 3)}))
        table.put("red", "D1").look(newly_laid=True)
        assert table.referee.match.position.board.fish[0] == 3

    def test_a_game_that_began_unseen_is_not_taken_for_a_new_one(self):
        table = KitchenTable()
        table.referee.match = None
        table.board = Board([BOARD[0], "2 . 3 . 1 . 2 1", *BOARD[2:]])
        table.take("B2", "B4", "B6").put("red", "D1").put("blue", "F1")
        assert table.look(newly_laid=True) == ["join"]
        assert table.referee.match.header["joined"] and len(table.entries) == 1


class TestMoving:
    def test_a_move_is_due_once_its_tile_is_taken(self, table):
        assert table.slide("B8", "C7").look() == []
        assert table.verdict.kind == "waiting"
        assert table.take("B8").look() == ["move red B8 C7"]
        assert table.scores == {"red": 1, "blue": 0}

    def test_a_forgotten_tile_gets_a_reminder_and_play_goes_on(self, table):
        table.slide("B8", "C7").look()
        table.wait(6)
        assert (table.verdict.kind, table.verdict.text) == ("reminder", "Red, take your tile from B8.")
        assert table.move("A6-A4").look() == ["move red B8 C7", "move blue A6 A4"]
        assert table.verdict.kind == "reminder"
        assert table.take("B8").look() == []
        assert table.verdict.kind == "accepted"

    def test_a_changed_mind(self, table):
        table.slide("D1", "D3").look()
        assert table.slide("D3", "C1").take("D1").look() == ["move red D1 C1"]
        assert table.slide("C1", "D5").look() == ["takeback", "move red D1 D5"]

    def test_several_moves_between_two_views(self, table):
        moves = ["B8-C7", "A6-A4", "D1-C1", "G4-F5", "C7-D8"]
        table.move(*moves).look()
        assert sorted(table.entries[8:]) == sorted(moves)
        assert table.scores == {"red": 5, "blue": 2}

    def test_an_unseen_stop_is_waited_for(self, table):
        assert table.move("D1-D3", "A6-A4").slide("D3", "E3").look() + table.wait(3) == []
        assert table.take("D3").look() == ["move red D1 D3", "move blue A6 A4", "move red D3 E3"]

    def test_several_turns_taken_back_at_once(self, table):
        for move in ("B8-C7", "A6-A4", "D1-C1"):
            table.move(move).look()
        assert table.take_back("D1-C1", "A6-A4").look() == ["takeback", "takeback"]
        assert table.entries[8:] == ["B8-C7"]

    def test_a_take_back_in_two_reaches_raises_no_alarm(self, table):
        table.move("B8-C7").look()
        assert table.slide("C7", "B8").look() + table.wait(5) + table.give_back("B8").look() == ["takeback"]

    def test_a_take_back_of_three_turns_piece_by_piece_brings_no_question(self, table):
        for move in ("B8-C7", "A6-A4", "D1-C1"):
            table.move(move).look()
        calls = table.give_back("D1", "A6", "B8").look() + table.lift("C7").look() + table.lift("C1").look()
        calls += table.slide("A4", "A6").look() + table.put("red", "B8").look() + table.put("red", "D1").look()
        assert calls + table.wait(4) == ["takeback"] * 3

    def test_a_pattern_in_the_gap_that_looks_like_a_penguin(self, table):
        assert table.put("red", "C7").put("orange", "B8").look() == ["move red B8 C7"]

    def test_a_pattern_in_the_gap_that_looks_like_a_penguin_on_the_table(self, table):
        assert table.put("red", "C7").take("B8").look() == ["move red B8 C7"]

    def test_a_penguin_held_in_the_hand_is_waited_for(self, table):
        assert table.lift("B8").look() + table.wait(8) == []
        assert "B8" in table.verdict.text

    def test_a_move_is_judged_past_a_resting_hand(self, table):
        assert table.move("B8-C7").look(hidden=["F1", "G3", "G4", "F4"]) == ["move red B8 C7"]

    def test_nothing_is_made_of_what_a_hand_hides(self, table):
        assert table.move("D1-D3").look(hidden=["D1", "C1"]) + table.wait(20) == []
        assert table.look() == ["move red D1 D3"]

    def test_a_turn_undone_on_the_phone_is_not_accepted_again(self, table):
        table.move("B8-C7").look()
        table.referee.correct(TakeBack())
        assert table.wait(3) == []
        assert table.verdict.reason == "undone"
        table.take_back("B8-C7").look()
        assert table.move("B8-C7").look() == ["move red B8 C7"]

    @pytest.mark.parametrize("seed", range(12))
    def test_whole_games_seen_now_and_then_end_on_the_right_score_or_ask(self, seed):
        rng, table = random.Random(seed), KitchenTable.after_placing()
        position, calls = table.referee.match.position, []
        while not position.over:
            move = rng.choice(position.moves())
            position = position.play(move)
            table.move(write_move(position.board, move))
            if rng.random() < 0.6 or position.over:
                calls += table.look()
        assert table.scores == position.scores
        assert sorted(call for call in calls if not call.startswith("move")) == ["end", "retire blue", "retire red"]


class TestFouls:
    @pytest.mark.parametrize(
        ("move", "call"),
        [
            ("D1-E3", "foul red not-straight"),
            ("G3-G5", "foul red over-penguin"),
            ("F1-F2", "foul blue out-of-turn"),
        ],
    )
    @pytest.mark.parametrize("tile_taken", [False, True])
    def test_a_foul_is_called_once_and_clears_when_mended(self, table, move, call, tile_taken):
        start, end = move.split("-")
        table.slide(start, end).take(*[start] * tile_taken)
        assert table.look() + table.wait(30) == [call]
        assert start in table.verdict.mend
        assert table.look(hidden=[start, end]) == []
        assert table.verdict.kind == "foul"
        assert table.take_back(move).look() == []
        assert table.verdict.kind == "accepted"

    def test_a_foul_is_not_retold_as_two_turns_taken_back_and_played_again(self, table):
        table.move("D1-D4").look()
        table.move("A6-A4").look()
        assert table.slide("D4", "B2").look() == ["foul red not-straight"]

    def test_a_stuck_penguin_that_jumps(self):
        table = ending()
        assert table.lift("A9").take("A9").slide("A7", "A4").look() == ["foul red over-gap"]
        assert "A7" in table.verdict.mend

    def test_over_a_gap(self, table):
        table.move("G3-H3").look()
        assert table.slide("G4", "G2").look() == ["foul blue over-gap"]

    def test_onto_a_gap(self, table):
        table.move("G3-H3").look()
        table.move("A6-A7").look()
        assert table.slide("H3", "G3").look() + table.wait(3) == ["foul red onto-gap"]

    def test_the_wrong_tile_swapped_for_the_right_one(self, table):
        assert table.slide("B8", "C7").take("C1").look() == []
        assert table.wait(1) == ["foul red wrong-tile"]
        assert table.give_back("C1").take("B8").look() == ["move red B8 C7"]

    def test_the_last_players_wrong_tile_is_not_retold_as_other_moves(self):
        rows = [". . . 1 . 1 . 1 . 1", " 1", "1 1 1 1 . 1 . 1 . 1 . 1"]
        table = KitchenTable.after_placing(rows, ["B1", "A4", "A6", "A8", "A10", "C6", "C8", "C10"])
        table.move("B1-C2").look()
        assert table.slide("C2", "C4").take("C1").look() + table.wait(1) == ["foul red wrong-tile"]

    def test_a_foul_may_be_let_stand(self, table):
        table.move("D1-E3").look()
        assert table.answer("stand") == ["move red D1 E3"]
        assert table.referee.match.turns[-1].corrected
        assert table.move("A6-A4").look() == ["move blue A6 A4"]

    def test_play_that_goes_on_after_a_foul_becomes_a_question(self, table):
        table.move("D1-E3").look()
        table.move("A6-A4").look()
        assert table.move("B8-C7").look() == ["ask"]
        table.referee.guess()
        assert table.scores == {"red": 2, "blue": 1}


class TestNoStory:
    def test_the_cells_are_named_and_the_question_clears_by_itself(self, table):
        assert table.take("E5").look() + table.wait(15) == ["ask"]
        assert "a tile is missing from E5" in table.verdict.text
        table.give_back("E5").look()
        assert table.verdict.kind == "accepted"

    def test_brisk_play_does_not_put_the_question_off(self, table):
        table.move("D1-E3", "F1-H7").look()
        assert table.move("B8-C7").look() + table.move("A6-A4").look() == ["ask"]

    def test_one_missing_tile_does_not_hold_up_the_game(self, table):
        table.take("E5").look()
        table.wait(3)
        assert table.slide("B8", "C7").look() + table.take("B8").look() == ["move red B8 C7"]
        assert "a tile is missing from E5" in table.verdict.text

    def test_the_table_may_be_accepted_as_it_is(self, table):
        table.move("D1-E3", "F1-H7").take("E5").look()
        table.wait(13)
        table.answer("accept-blue")
        assert table.scores == {"red": 1, "blue": 1}
        assert table.move("A6-A4").look() == ["move blue A6 A4"]

    def test_an_unreadable_tile_is_asked_about_once_it_counts(self, table):
        table.doubts = {"C7": 2}
        assert table.move("B8-C7", "A6-A4").look() == ["move red B8 C7", "move blue A6 A4"]
        assert table.move("C7-D8").look() == ["move red C7 D8"]
        assert (table.scores["red"], table.referee.doubts) == (3, ["tile-value"])
        table.answer("tile-value@C7/fish-1")
        assert (table.scores["red"], table.referee.doubts, table.verdict.kind) == (2, ["box"], "accepted")  # 31 ones


class TestEnding:
    def test_stuck_penguins_may_be_lifted_early_or_left_standing(self):
        table = ending()
        assert table.lift("A7").take("A7").look() + table.wait(20) == []
        table.move("A1-A4").look()
        table.move("E6-E7").look()
        table.move("A4-A2").look()
        table.move("E7-E8").look()
        assert table.move("A2-A3").look() == ["move red A2 A3", "retire blue"]
        assert table.move("A3-B3").look() == ["move red A3 B3", "retire red", "end"]
        assert table.scores == {"red": 12, "blue": 8}

    def test_a_last_run_with_the_penguin_lifted_at_its_end(self):
        table = ending()
        table.move("A1-A2").look()
        table.move("E6-E8").look()
        table.move("A2-A3").look()
        table.move("E8-E7").look()
        assert table.move("A3-A4", "A4-B3").lift("B3").take("B3").look()[-1] == "end"
        assert table.scores["red"] == 12

    def test_a_floe_is_not_scored_while_a_hand_hides_some_of_it(self):
        rows = [". 1 . . 1 . 1 . 1", " 1", ". 3 . . 1 . 1 . 1", " .", ". . . . 1 1 1"]
        table = KitchenTable.after_placing(rows, ["B1", "E5", "A5", "C5", "A7", "C7", "A9", "C9"])
        assert table.lift("B1").take("B1", "A2", "C2").look(hidden=["C2"]) + table.wait(5) == []
        table.look()
        table.wait(3)
        assert table.scores["red"] == 1 + 3 + 3

    def test_a_scooped_floe_counts_for_what_it_is_really_worth(self):
        rows = [". 3 . . 1 . 1 . 1", " 1", ". 2 . . 1 . 1 . 1", " .", ". . . . 1 1 1"]
        table = KitchenTable.after_placing(rows, ["B1", "E5", "A5", "C5", "A7", "C7", "A9", "C9"])
        assert table.lift("B1").take("B1", "A2", "C2").look() + table.wait(4) == ["scoop red", "retire red"]
        assert table.scores["red"] == 1 + 3 + 3
        assert "The other 2" in table.verdict.text

    @pytest.mark.parametrize("move", ["E5-E6", "A2-A1"])
    def test_a_scoop_may_count_as_the_turn_or_not(self, move):
        rows = ["1 1 . . 1 . 1 . 1 2 3", " .", ". . . . 1 . 1 . 1", " .", ". . . . 1 1 1"]
        table = KitchenTable.after_placing(rows, ["A2", "E5", "A5", "C5", "A7", "C7", "A9", "C9"])
        table.lift("A9").take("A9", "A10", "A11").look()
        assert table.scores["red"] == 6
        assert table.move(move).look()[0].startswith("move")
        assert table.entries[-1] == move

    def test_sweeping_up_ends_the_game_quietly_and_a_cloth_does_not(self, table):
        table.move("B8-C7").look()
        tiles, penguins = set(table.tiles), dict(table.penguins)
        assert table.lift(*penguins).take(*tiles).look() + table.wait(10) == []
        assert table.referee.match.closed == "abandoned"
        table.tiles, table.penguins = tiles, penguins
        table.look()
        assert not table.referee.match.over

    def test_packing_up_takes_no_turn_back(self):
        table = ending()
        table.move("A1-A2").look()
        table.move("E6-E7").look()
        assert table.lift("A2", "E7").take("A2", "A3", "E7").look().count("takeback") == 0
        assert table.entries[8:10] == ["A1-A2", "E6-E7"]

    def test_a_game_ended_on_the_phone_stays_ended(self, table):
        table.referee.correct(Close("ended"))
        assert table.look() + table.move("B8-C7").look() == []
        assert table.referee.match.over

    def test_a_newly_laid_board_starts_the_next_game(self, table):
        table.referee.correct(Close("ended"))
        table.lay([BOARD[2], *BOARD[1:2], BOARD[0], *BOARD[3:]])
        assert table.put("green", "D1").look() == ["place green D1"]
        assert table.entries == ["D1"]
