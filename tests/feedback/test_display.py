from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.feedback.cues import Cue, Kind, cue_for
from companion.feedback.display import Display
from companion.feedback.palette import AMBER, BLUE, GREEN, PLAYERS, RED, ROLES, WHITE
from companion.feedback.sounds import tune_for
from companion.referee.plain import COLOURS, Mark, Role
from companion.referee.verdict import Verdict
from companion.table.status import NO_CAMERA, CameraStatus, ClockStatus, Player, Status

LOOKING = Status(0, 0, "fish", "Fish", "setup", Verdict("waiting", ""))
LATER = 60


def playing(turn="red", turns=1, **scores):
    players = tuple(Player(colour, colour, score) for colour, score in (scores or {"red": 0, "blue": 0}).items())
    verdict = Verdict("accepted", "")
    return replace(
        LOOKING, phase="playing", verdict=verdict, players=players, turn=turn, turns=(None,) * turns, board={}
    )


PLAYING = playing(red=28, blue=8)
FOUL = replace(PLAYING, verdict=Verdict("foul", "", marks=(Mark("A1", "put-back"), Mark("B2", "to"))))
STATES = {
    "looking": LOOKING,
    "ready": replace(LOOKING, board={}),
    "red's turn": PLAYING,
    "blue's turn": playing("blue", 2, red=31, blue=8),
    "foul": FOUL,
    "question": replace(PLAYING, verdict=Verdict("question", "")),
    "reminder": replace(PLAYING, verdict=Verdict("reminder", "")),
    "warning": replace(PLAYING, warnings=("The disk is full.",)),
    "fault": replace(PLAYING, camera=CameraStatus("trouble", "Unplugged.")),
    "winner": replace(PLAYING, phase="over", turn=None, winners=("red",), verdict=Verdict("over", "")),
}


def after(*statuses, count=60):
    """A display that has just been given the last status, at time 0."""
    display = Display(count)
    for status in statuses:
        display.update(status, 0)
    return display


def leds(colours, colour):
    return np.flatnonzero((colours == colour).all(axis=1)).tolist()


def test_each_player_has_a_share_by_score_and_the_turn_is_bright():
    colours = after(PLAYING).colours(0)
    assert leds(colours, RED) == list(range(44))
    assert not colours[44].any()
    assert 0 < colours[45:, 2].min() <= colours[45:, 2].max() < 128


def test_an_accepted_turn_is_green_then_counts_its_points_then_uncovers_the_scores():
    display = after(PLAYING, STATES["blue's turn"])
    assert len(leds(display.colours(0), GREEN)) == 60
    assert len(leds(display.colours(1), WHITE)) == 3
    assert np.array_equal(display.colours(3), after(STATES["blue's turn"]).colours(0))


def test_a_foul_blinks_stands_until_it_is_mended_and_uncovers_the_scores():
    display = after(PLAYING, FOUL)
    assert [len(leds(display.colours(t), RED)) for t in (0, 0.5, 0.9, LATER)] == [60, 0, 60, 30]
    display.update(PLAYING, LATER)
    assert len(leds(display.colours(LATER + 0.3), GREEN)) == 60
    assert np.array_equal(display.colours(2 * LATER), after(PLAYING).colours(0))


def test_a_take_back_is_blue():
    assert len(leds(after(PLAYING, replace(playing(turns=0), can_redo=True)).colours(0), BLUE)) == 60


def test_every_state_looks_different_even_without_colour():
    pictures = {name: after(status).colours(0).max(axis=1) for name, status in STATES.items()}
    assert [pair for pair in combinations(pictures, 2) if np.array_equal(*map(pictures.get, pair))] == []


@pytest.mark.parametrize("name", STATES)
def test_the_light_comes_to_rest_so_that_the_camera_sees_a_still_table(name):
    display = after(PLAYING, STATES[name])
    resting = display.colours(9)
    assert all(np.array_equal(display.colours(t), resting) for t in np.arange(9, 12, 0.1))


def test_marks_are_pointed_at_over_a_dimmed_picture():
    display = after(FOUL)
    display.pointer = {"A1": [4, 5], "B2": [5, 40]}.get
    colours = display.colours(0)
    assert (leds(colours, GREEN), leds(colours, RED)) == ([4, 5], [40])


def test_a_grid_speaks_with_its_rim_and_keeps_the_board_dark_but_for_pointers():
    display = after(PLAYING, FOUL)
    display.rim, display.pointer = list(range(0, 60, 5)), {"A1": [7], "B2": []}.get
    assert leds(display.colours(0), RED) == display.rim
    assert set(np.flatnonzero(display.colours(LATER).any(axis=1))) - set(display.rim) == {7}


def test_a_panels_marks_are_pointed_at_as_a_hint():
    display = after(replace(PLAYING, panels={"coach": {"marks": [{"cell": "A1", "role": "to"}]}, "other": {}}))
    display.pointer = {"A1": [7]}.get
    assert leds(display.colours(0), ROLES["hint"]) == [7]


def test_the_places_in_a_beginners_reach_have_their_own_colour():
    marks = [{"cell": cell, "role": "reach"} for cell in ("A1", "A2")]
    display = after(replace(PLAYING, panels={"coach": {"marks": marks}}))
    display.pointer = {"A1": [7], "A2": [9]}.get
    assert leds(display.colours(0), ROLES["reach"]) == [7, 9]


def test_a_lost_camera_outranks_a_foul_but_does_not_trouble_a_game_by_taps():
    lost = replace(FOUL, camera=STATES["fault"].camera)
    assert leds(after(lost).colours(0), AMBER) == [*range(7), *range(53, 60)]
    assert cue_for(PLAYING, replace(STATES["fault"], by_taps=True)) is None


def test_only_a_camera_that_was_wanted_is_missed():
    without, missing = (replace(LOOKING, camera=CameraStatus("none", why)) for why in (NO_CAMERA, "None was found."))
    assert cue_for(LOOKING, without) is None
    assert np.array_equal(after(without).colours(0), after(LOOKING).colours(0))
    assert cue_for(LOOKING, missing) == Cue("fault")


@given(st.lists(st.tuples(st.sampled_from(list(STATES.values())), st.integers(1, 12)), max_size=25))
def test_nothing_flashes_more_than_three_times_a_second(story):
    display, t, changes, shown = Display(12), 0.0, [], None
    for status, ticks in story:
        display.update(status, t)
        for _ in range(ticks):
            t += 0.03
            if not np.array_equal(colours := display.colours(t), shown):
                changes, shown = [*changes, t], colours
    assert all(later - first >= 1 for first, later in zip(changes, changes[6:], strict=False))


@pytest.mark.parametrize("count", [1, 2, 3, 7, 8, 144, 1500])
def test_a_strip_of_any_length_shows_whose_turn_it_is(count):
    crowd = playing("teal", red=90, teal=0, black=5, green=0, pink=200)
    assert leds(after(crowd, count=count).colours(0), PLAYERS["teal"][0])
    for status in STATES.values():
        assert all(after(crowd, status, count=count).colours(t).shape == (count, 3) for t in (0, 1, LATER))


def test_every_colour_and_role_has_a_light():
    assert (set(PLAYERS), set(ROLES)) == (set(COLOURS), set(get_args(Role)))


def test_the_same_foul_is_announced_once():
    assert cue_for(PLAYING, FOUL) == Cue("foul")
    assert cue_for(FOUL, replace(FOUL, revision=9)) is None


def test_every_cue_has_its_own_rhythm_within_the_buzzers_range():
    tunes = [tune_for(Cue(kind)) for kind in get_args(Kind)]
    assert len({tuple(note.seconds for note in tune) for tune in tunes}) == len(tunes)
    assert all(note.hertz == 0 or 55 <= note.hertz <= 3520 for tune in tunes for note in tune)


def against_the_clock(left, out=()):
    return replace(PLAYING, clock=ClockStatus(900, {"red": left, "blue": 900}, "red", 0, out))


@pytest.mark.parametrize(("left", "lit", "colour"), [(900, 11, WHITE), (450, 5, WHITE), (61, 1, WHITE), (0, 1, RED)])
def test_the_last_fifth_of_the_strip_is_the_time_of_the_player_to_move(left, lit, colour):
    colours = after(against_the_clock(left)).colours(LATER).tolist()
    assert colours[48:] == [[0, 0, 0]] * (12 - lit) + [list(colour)] * lit
    assert colours[:48] == after(PLAYING, count=48).colours(LATER).tolist()


def test_the_last_minute_the_last_ten_seconds_and_running_out_each_sound_once():
    clocks = [*map(against_the_clock, (61, 60, 30, 10, 5)), *[against_the_clock(0, ("red",))] * 2]
    cues = [cue and cue.kind for cue in map(cue_for, clocks, clocks[1:])]
    assert cues == ["hurry", None, "hurry", None, "out-of-time", None]
    assert tuple(after(clocks[2]).colours(1)[-1]) == AMBER
