"""The game clock: by the frames' time under a camera, and by the table's own in a game by taps."""

import json
from contextlib import closing
from itertools import pairwise

import pytest

from companion.archive.archive import Archive
from companion.feedback.cues import cue_for
from companion.files.recordings import open_recording
from companion.games.fish.game import Fish
from companion.referee.log import Amend, Open, Play, TakeBack
from companion.referee.plain import Mark
from companion.referee.record import write_record
from companion.referee.verdict import Verdict
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from tests.table.scripted import MOVES, NEW_BY_TAPS, scripted_games
from tests.web import clients
from tests.web.tables import BOARD, PLACINGS, ToldFish, show


class Tapped:
    """A game by taps with a minute each, and Red's first turn played."""

    def __init__(self, journal=None, fresh=True):
        self.time, self.calls, self.cues = clients.Clock(), [], []
        self.table = Table(scripted_games(), "fish", journal=journal, now=self.time)
        self.table.calls.append(lambda call, t: self.calls.append((call.event, call.details.get("player"))))
        if fresh:
            self.send("rules", rules={"allowance": 60})
            self.table.send(NEW_BY_TAPS)
            self.play(after=500)

    def send(self, command, after=0, **fields):
        self.time.sleep(after)
        self.table.send({"command": command, **fields})
        return self.table.status

    def play(self, after):
        return self.send("play", after, entry=MOVES[len(self.table.status.turns)])

    def wait(self, seconds):
        for _ in range(seconds):
            before = self.table.status
            self.time.sleep(1)
            self.table.tick()
            self.cues += [cue.kind] if (cue := cue_for(before, self.table.status)) else []

    @property
    def left(self):
        clock = self.table.status.clock
        return [clock.left_at(player, self.time.now) for player in clock.left]


@pytest.fixture
def game():
    return Tapped()


def test_each_turn_presses_the_clock_and_laying_out_costs_nothing(game):
    game.play(after=7)
    status = game.play(after=2.5)
    assert write_record(game.table.match)["seconds"] == [0, 7, 2.5]
    assert (status.clock.running, game.left) == ("blue", [57.5, 53])


def test_a_running_clock_needs_no_new_status(game):
    revision = game.table.status.revision
    game.wait(30)
    assert (game.table.status.revision, game.left) == (revision, [60, 30])


def test_a_pause_is_nobodys_time(game):
    assert game.send("pause", after=3).clock.running is None
    game.send("pause", after=600, paused=False)
    assert game.play(after=4).seconds == (0, 7)


def test_a_turn_that_is_undone_goes_on_from_where_it_was(game):
    game.play(after=7)
    game.send("undo", after=20)
    assert game.left == [60, 53]
    assert game.play(after=2).seconds == (0, 9)


def test_redo_and_corrections_leave_the_times_as_they_were(game):
    for seconds in (1, 2, 3):
        game.play(after=seconds)
    for command in ("undo", "undo", "redo", "redo"):
        game.send(command)
    game.send("points", after=4, player="red", points=3, reason="wine")
    assert game.send("play", after=1, entry=MOVES[4]).seconds == (0, 1, 2, 3, 0, 5)
    assert game.send("revert").seconds == (0, 1, 2, 3, 5)


def test_running_out_is_called_once_and_written_down_and_play_goes_on(game):
    game.wait(65)
    assert (game.cues, game.calls) == (["hurry", "out-of-time"], [("out-of-time", "blue")])
    assert (game.table.status.clock.text, game.left) == ("Blue ran out of time.", [60, -5])
    game.play(after=0)
    game.wait(61)
    status = game.send("end")
    assert write_record(game.table.match)["out_of_time"] == list(status.clock.out_of_time) == ["blue", "red"]
    assert [call for call in game.calls if call[0] == "out-of-time"] == [
        ("out-of-time", "blue"),
        ("out-of-time", "red"),
    ]


def test_more_time_takes_running_out_back(game):
    game.play(after=70)
    game.play(after=1)
    assert game.table.match.header["out_of_time"] == ["blue"]
    assert game.send("rules", rules={"allowance": 120}).clock.out_of_time == ()
    assert "out_of_time" not in game.table.match.header


def test_a_new_game_has_a_full_clock(game):
    game.wait(70)
    game.table.send(NEW_BY_TAPS)
    assert (game.left, game.table.status.clock.out_of_time) == ([60, 60], ())


def test_a_game_without_a_clock_is_timed_all_the_same(game):
    game.send("rules", rules={"allowance": None})
    status = game.play(after=4)
    assert (status.clock, status.seconds) == (None, (0, 4))


@pytest.mark.parametrize(("tidy", "kept"), [(True, 25), (False, 20)])
def test_a_restart_is_nobodys_time_and_a_power_cut_loses_under_ten_seconds(tmp_path, tidy, kept):
    with Archive(tmp_path, scripted_games()) as archive:
        game = Tapped(archive.journal)
        game.play(after=6)
        game.wait(25)
        if tidy:
            game.table.stop()
    with Archive(tmp_path, scripted_games()) as archive:
        again = Tapped(archive.journal, fresh=False)
        assert again.left == [60 - kept, 54]
        again.play(after=1)
        assert json.loads(next(archive.history.export()))["seconds"] == [0, 6, kept + 1]


@pytest.fixture
def filmed():
    table = Table({"fish": ToldFish()}, "fish", {"allowance": 900})
    show(table, Open({"game": "fish", "players": ["red", "blue"], "board": BOARD}), Play(PLACINGS[0]))
    return table


def frames(table, count, *events, verdict=None):
    """A tenth of a second each, with the events in the last."""
    for number in range(1, count + 1):
        show(table, *events * (number == count), verdict=verdict)


@pytest.mark.parametrize(
    ("verdict", "seconds"),
    [
        (Verdict("waiting", "Settling.", reason="settling", marks=(Mark("A2", "differs"),)), 2),
        (Verdict("waiting", "A turn is under way.", reason="settling"), 5),
        (Verdict("question", "Which tile?"), 2),
        (Verdict("foul", "Red's foul.", player="red"), 2),
        (Verdict("foul", "Blue's foul.", player="blue"), 5),
        (Verdict("waiting", "Take the tile.", reason="take-tile"), 5),
    ],
)
def test_doubts_questions_and_the_fouls_of_others_are_nobodys_time(filmed, verdict, seconds):
    frames(filmed, 10)
    frames(filmed, 30, verdict=verdict)
    frames(filmed, 10, Play(PLACINGS[1]))
    assert filmed.status.seconds == (0, seconds)


def test_a_piece_in_the_hand_does_not_stop_the_clock(filmed):
    for _ in range(30):
        show(filmed, verdict=Verdict("waiting", "", reason="settling", marks=(Mark("A1", "differs"),)), state="busy")
    frames(filmed, 10, Play(PLACINGS[1]))
    assert filmed.status.seconds == (0, 4)


@pytest.mark.parametrize("change", [(Amend(2, "A2", corrected=False),), (TakeBack(), Play("A2"))])
def test_a_turn_that_goes_on_after_it_was_called_is_still_that_players_time(filmed, change):
    frames(filmed, 10, Play(PLACINGS[1]))
    frames(filmed, 20, *change)
    frames(filmed, 5, Play(PLACINGS[2]), Play(PLACINGS[3]))
    assert filmed.status.seconds == (0, 3, 0.5, 0)


@pytest.mark.long
@pytest.mark.vision
def test_a_films_clock_agrees_with_its_truth_to_a_second_a_turn(shared):
    table = Table({"fish": Fish()}, "fish", {"rules": "printed"})
    with closing(open_recording(shared / "fish/films/calm-2p.mp4")) as film:
        vision = VisionLoop(table, film)
        while not film.ended:
            vision.step()
    events = json.loads((shared / "fish/films/calm-2p.json").read_text())["events"]
    ends = [event["t"] for event in events if event["event"] in ("place", "move")]
    truth = [end - start for start, end in pairwise(ends)]
    assert table.status.seconds[1 : len(ends)] == pytest.approx(truth, abs=1)
