import os
import queue
import time
from contextlib import closing
from functools import partial

import pytest

from companion.coach_service.thinker import Task, Thinker
from companion.games.fish.rules.board import Board


def outcome(thinker, work, instead=None):
    outcomes = queue.SimpleQueue()
    task = Task(work, outcomes.put, lambda why: outcomes.put(f"failed: {why}"), instead)
    thinker.take(task, lambda deliver: deliver())
    return outcomes.get(timeout=60)


@pytest.fixture
def thinker():
    with closing(Thinker()) as thinker:
        yield thinker


def test_thinking_is_done_in_another_process_of_low_priority_that_ends_with_the_thinker(thinker):
    pid = outcome(thinker, os.getpid)
    assert pid != os.getpid()
    assert outcome(thinker, partial(os.nice, 0)) >= min(os.nice(0) + 10, 19)
    assert outcome(thinker, partial(Board, [])) == "failed: The board has no tiles."
    assert outcome(thinker, os.getpid) == pid
    thinker.close()
    with pytest.raises(ProcessLookupError):
        os.kill(pid, 0)


@pytest.mark.parametrize("work", [partial(os._exit, 1), partial(divmod, 1, 0), lambda: "cannot be pickled"])
def test_a_task_that_goes_wrong_fails_alone(thinker, work):
    assert outcome(thinker, work) == "failed: The coach could not work that out. Ask again."
    assert outcome(thinker, partial(abs, -2)) == 2


def test_a_process_that_hangs_is_given_up_for_a_quick_answer(monkeypatch):
    monkeypatch.setattr("companion.coach_service.thinker.PATIENCE_SECONDS", 0)
    with closing(Thinker()) as thinker:
        assert outcome(thinker, partial(time.sleep, 600), instead=lambda: "a quick move") == "a quick move"


def test_closing_does_not_wait_for_the_task(thinker):
    reports = []
    outcome(thinker, os.getpid)
    thinker.take(Task(partial(time.sleep, 600), print, print), reports.append)
    thinker.close()
    assert not reports
