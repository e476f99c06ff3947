"""Referees a recording in line: the steps of a real table, with no threads, no status and nobody to ask."""

from collections.abc import Callable, Iterator
from typing import Any

from companion.games.kit import Game
from companion.referee.plain import Header
from companion.referee.referee import Referee
from companion.referee.verdict import Call
from companion.table.guards import GuardedJudge, GuardedReader
from companion.vision.sight import NoBoard
from hardware.camera import Camera

_GUESSES_A_FRAME = 8
"""One answer may raise the next question, but a judge that never stops asking must not hang the replay."""


def replay(
    camera: Camera, game: Game[Any], house_rules: Header, progress: Callable[[], object] = lambda: None
) -> Iterator[tuple[Call, float]]:
    """Each call with its time. Raises NoBoard at the end if the game was never in view."""
    reader = GuardedReader(game)
    referee: Referee[Any, Any] = Referee(game.rules, GuardedJudge(game), house_rules)
    found = False
    while not camera.ended:
        if (frame := camera.read(1.0)) is None:
            continue
        sight = reader.see(frame, referee.match)
        found |= sight.state != "searching"
        calls = referee.hear(sight.reading, frame.t)
        if calls or sight.reading is not None:
            calls += _guesses(referee)
        yield from ((call, frame.t) for call in calls)
        progress()
    if not found:
        raise NoBoard


def _guesses(referee: Referee[Any, Any]) -> list[Call]:
    calls = []
    for _ in range(_GUESSES_A_FRAME):
        question = referee.verdict
        if question.kind != "question":
            break
        calls += referee.guess()
        if referee.verdict == question:
            break
    return calls
