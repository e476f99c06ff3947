from companion.referee.evidence import MISREAD, Evidence

EMPTY, PIECE = {"empty": 0, "piece": 20}, {"empty": 20, "piece": 0}
LONG_AGO = {"a": -100, "b": -100}


def settled():
    evidence = Evidence()
    evidence.add({"a": EMPTY, "b": EMPTY}, (), {}, {}, 0)
    return evidence


def test_no_look_is_so_sure_that_it_cannot_be_a_misread():
    assert (settled().cost("a", "empty"), settled().cost("a", "piece")) == (0, MISREAD)


def test_a_hidden_site_is_no_evidence():
    evidence = settled()
    evidence.add({"a": PIECE}, ["a"], {}, {}, 10)
    assert (evidence.cost("a", "empty"), evidence.cost("a", "piece"), evidence.labels()) == (0, 0, {"b": "empty"})


def test_what_a_hand_leaves_counts_at_once():
    evidence = settled()
    evidence.add({"a": PIECE}, (), {"a": 9.5}, {}, 10)
    assert (evidence.labels()["a"], evidence.by_hand("a"), evidence.since("a")) == ("piece", True, 10)


def test_a_flicker_with_no_hand_changes_nothing():
    evidence = settled()
    evidence.add({"a": PIECE}, (), LONG_AGO, {}, 60)
    evidence.add({"a": EMPTY}, (), LONG_AGO, {}, 60.5)
    evidence.wait(62)
    assert (evidence.labels()["a"], evidence.since("a")) == ("empty", 0)


def test_a_lasting_change_with_no_hand_gains_weight_slowly():
    evidence = settled()
    evidence.add({"a": PIECE}, (), LONG_AGO, {}, 60)
    costs = []
    for t in (65, 70, 120, 600):
        evidence.wait(t)
        costs.append(evidence.cost("a", "empty"))
    assert (evidence.labels()["a"], evidence.by_hand("a")) == ("piece", False)
    assert costs == sorted(set(costs)) and costs[1] < 2 and costs[-1] > MISREAD - 2


def test_two_changes_have_an_order_only_if_it_was_seen():
    together, apart = settled(), settled()
    together.add({"a": PIECE, "b": PIECE}, (), {}, {}, 5)
    apart.add({"a": PIECE, "b": EMPTY}, (), {}, {}, 5)
    apart.add({"a": PIECE, "b": PIECE}, (), {}, {}, 6)
    assert not together.came_before("a", "b") and not together.came_before("b", "a")
    assert apart.came_before("a", "b") and not apart.came_before("b", "a")


def test_of_two_changes_that_show_together_the_one_hidden_first_seems_the_earlier():
    evidence = settled()
    evidence.add({"b": EMPTY}, ["a"], {}, {}, 3)
    evidence.add({"b": PIECE}, ["a"], {}, {}, 6)
    evidence.add({"a": PIECE, "b": PIECE}, (), {}, {}, 6.2)
    assert evidence.seems_before("a", "b") and not evidence.seems_before("b", "a")
