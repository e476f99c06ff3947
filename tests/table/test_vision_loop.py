import pytest

from companion.table import allocator
from companion.table.replay import replay
from companion.table.table import Table
from companion.table.vision_loop import FRAMES_PER_TRIM, NoCamera, VisionLoop
from companion.vision.observation import NoBoard
from tests.table.scripted import (
    BAD_RULING,
    DARK,
    DOUBT,
    HANDS,
    JUDGE_FAULT,
    MOVES,
    NO_BOARD,
    READER_FAULT,
    GreyCamera,
    ScriptedFish,
    entries,
    scripted_games,
)


def test_readings_become_turns(room):
    status = room.show(0, HANDS, 1, 1, HANDS, 3, 2)
    assert (entries(status), status.camera.state, status.camera.size) == (MOVES[:2], "clear", (16, 16))
    assert room.calls == ["move", "move", "move", "takeback"]


def test_what_was_played_in_a_pause_counts_afterwards(room):
    room.show(1)
    assert room.send("pause").verdict.reason == "paused"
    assert entries(room.show(2, 3, 3)) == MOVES[:1]
    assert entries(room.send("pause", paused=False)) == MOVES[:3]


def test_a_pause_that_ends_under_hands_waits_for_the_clear_view(room):
    room.show(1)
    room.send("pause")
    room.show(3, HANDS)
    assert entries(room.send("pause", paused=False)) == MOVES[:1]
    assert entries(room.show(3)) == MOVES[:3]


def test_a_hand_that_stays_is_named_and_a_passing_one_is_not(room):
    assert room.show(2, *[HANDS] * 5).verdict.kind == "accepted"
    assert room.show(*[HANDS] * 6).verdict.reason == "hands"
    assert room.show(2).verdict.kind == "accepted"


def test_a_hand_does_not_hide_a_question(room):
    assert room.show(0, DOUBT, *[HANDS] * 20).verdict.kind == "question"


def test_a_lost_board_is_named(room):
    assert room.show(2, NO_BOARD).verdict.kind == "accepted"
    assert room.show(*[NO_BOARD] * 3).verdict.reason == "board-lost"
    assert room.show(2).verdict.kind == "accepted"


def test_a_view_that_is_of_no_use_is_named_even_before_a_game(room):
    verdict = room.show(*[DARK] * 5).verdict
    assert (verdict.reason, verdict.text) == ("poor-view", "It is too dark.")
    assert room.show(2).verdict.kind == "accepted"


def test_turns_tapped_while_the_camera_is_out_are_not_undone_by_its_last_picture(room):
    room.show(2)
    room.camera.trouble = "The cable is out."
    status = room.show(2)
    assert (status.camera.state, status.verdict.text) == ("trouble", "The cable is out.")
    assert entries(room.send("play", entry=MOVES[2])) == MOVES[:3]
    room.camera.trouble = None
    status = room.show(4)
    assert (entries(status), status.camera.trouble) == (MOVES[:4], None)


def test_a_camera_game_goes_on_by_taps_and_back(room):
    room.show(2)
    room.send("taps")
    room.send("play", entry=MOVES[2])
    assert entries(room.show(2, 0)) == MOVES[:3]
    room.send("taps", by_taps=False)
    assert entries(room.show(4)) == MOVES[:4]


@pytest.mark.parametrize("fault", [READER_FAULT, JUDGE_FAULT, BAD_RULING])
def test_a_failing_part_is_shown_logged_once_and_recovered_from(room, fault, caplog):
    status = room.show(2, fault, fault, fault)
    assert (status.verdict.reason, len(status.warnings), entries(status)) == ("referee-fault", 1, MOVES[:2])
    assert len(caplog.records) == 1
    status = room.show(3)
    assert (status.verdict.kind, status.warnings, entries(status)) == ("accepted", (), MOVES[:3])


def test_a_correction_works_while_the_judge_is_failing(room):
    room.show(2, JUDGE_FAULT)
    assert entries(room.send("undo")) == MOVES[:1]


def test_a_reader_that_hangs_is_reported(room):
    room.show(2)
    room.camera.t += 60
    room.table.tick()
    assert "far too long" in room.table.status.verdict.text
    assert room.show(2).verdict.kind == "accepted"


def test_a_new_game_gets_a_new_reader(room):
    room.show(2)
    assert room.send("new").turns == ()
    assert entries(room.show(2)) == MOVES[:2]


def test_a_sight_that_was_read_for_the_game_before_is_dropped(room):
    room.vision.listeners.append(lambda frame, observation: room.send("new", game="carcassonne"))
    room.camera.greys.append(2)
    room.vision.step()
    assert (room.table.match, room.table.status.warnings) == (None, ())


def test_a_table_without_a_camera_says_so():
    table = Table(scripted_games(), "fish")
    VisionLoop(table, NoCamera())
    assert (table.status.camera.state, table.status.verdict.reason) == ("none", "no-camera")


def test_the_threads_play_a_recording_to_its_end_through_a_failing_camera():
    class Stumbling(GreyCamera):
        def read(self, timeout=0):
            if self.greys[:1] == [None]:
                self.greys.pop(0)
                raise OSError
            return super().read()

    table = Table(scripted_games(), "fish")
    vision = VisionLoop(table, Stumbling(0, 1, None, 2, 3))
    table.start()
    vision.start()
    status = table.status
    while "its end" not in status.verdict.text:
        revision, status = status.revision, table.wait(status.revision, 30)
        assert status.revision != revision
    vision.stop()
    table.stop()
    assert entries(status) == MOVES[:3]


def test_a_replay_guesses_at_questions_and_survives_a_fault():
    calls = replay(GreyCamera(0, DOUBT, READER_FAULT, 2), ScriptedFish(), {})
    assert [(call.event, t) for call, t in calls] == [("ask", 2), ("place", 2), ("move", 4), ("unfinished", 4)]


def test_a_replay_that_never_sees_the_board_says_so():
    with pytest.raises(NoBoard):
        list(replay(GreyCamera(NO_BOARD, NO_BOARD), ScriptedFish(), {}))


def test_freed_memory_is_given_back_now_and_then(room, monkeypatch):
    trims, trim = [], allocator.trim
    monkeypatch.setattr(allocator, "trim", lambda: trims.append(trim()))
    assert entries(room.show(*[2] * (2 * FRAMES_PER_TRIM))) == MOVES[:2]
    assert len(trims) == 2
