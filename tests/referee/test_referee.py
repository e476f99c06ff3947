from tests.games.fish.tables import KitchenTable


def test_a_dictated_move_is_the_only_one_accepted():
    table = KitchenTable.after_placing()
    table.referee.dictated, table.referee.dictated_for = "B8-C7", "red"
    assert table.move("D1-D2").look() == ["foul red not-the-computers-move"]
    assert table.take_back("D1-D2").move("B8-C7").look() == ["move red B8 C7"]


def test_another_move_than_the_dictated_one_may_be_kept():
    table = KitchenTable.after_placing()
    table.referee.dictated = "B8-C7"
    table.move("D1-D2").look()
    assert table.answer("keep") == ["move red D1 D2"]


def test_the_log_hears_of_a_turn_before_the_match_has_it():
    table, heard = KitchenTable.after_placing(), []
    table.referee._log = lambda events, match: heard.append((len(match.turns), len(table.entries)))
    table.move("B8-C7").look()
    assert heard == [(9, 8)]
