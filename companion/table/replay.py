"""Referees a recording in line: the steps of a real table, with no threads, no status and nobody to ask."""

from collections.abc import Callable, Iterator
from typing import Any

from companion.games.kit import Game
from companion.referee.match import Match
from companion.referee.plain import BadInput, Header
from companion.referee.referee import Referee
from companion.referee.verdict import Call
from companion.table.caveats import points_missing
from companion.table.colourless import NO_COLOUR, colourless, no_board_in
from companion.table.guards import GuardedJudge, GuardedReader
from hardware.camera import Camera

_GUESSES_A_FRAME = 8
"""One answer may raise the next question, but a judge that never stops asking must not hang the replay."""


def replay(
    camera: Camera,
    game: Game[Any],
    house_rules: Header,
    progress: Callable[[], object] = lambda: None,
    complain: Callable[[str, float], object] = lambda problem, t: None,
    start: Match[Any] | None = None,
) -> Iterator[tuple[Call, float]]:
    """Each call with its time. Raises NoBoard at the end if the game was never in view, or BadInput.

    `complain` hears why, whenever the view fails or the board nears its edge. `start` is a game under way by then.
    """
    reader = GuardedReader(game)
    referee: Referee[Any, Any] = Referee(game.rules, GuardedJudge(game), house_rules, start)
    found, last, t, problem = False, None, 0.0, None
    try:
        while not camera.ended:
            if (frame := camera.read(1.0)) is None:
                continue
            observation, last, t = reader.see(frame, referee.match), frame.pixels, frame.t
            if observation.reading is not None and observation.cells and colourless(last):
                raise BadInput(NO_COLOUR)
            if (trouble := observation.problem or observation.framing) and trouble != problem:
                complain(trouble, t)
            problem = trouble
            found |= observation.state != "searching"
            calls = referee.hear(observation.reading, t)
            if calls or observation.reading is not None:
                calls += guesses(referee)
            for call in _in_words(calls, referee.match):
                yield _with_caveats(call, referee) if call.event == "end" else call, t
            progress()
    except BadInput:  # A film that is cut short still has its scores so far.
        yield from _unfinished(referee, t)
        raise
    if not found:
        raise no_board_in(last)
    yield from _unfinished(referee, t)


def _unfinished(referee: Referee[Any, Any], t: float) -> Iterator[tuple[Call, float]]:
    """The last call, where a game is under way. A board that has only been laid out is no game yet."""
    if (match := referee.match) and match.turns and not match.over:
        scores = {"scores": dict(match.position.scores), "if_ended": dict(match.rules.finish(match.position).scores)}
        yield _with_caveats(Call("unfinished", scores), referee), t


def _with_caveats(call: Call, referee: Referee[Any, Any]) -> Call:
    """Says with a result whether it lacks points or is in doubt."""
    caveats = {"points_missing": referee.match and points_missing(referee.match.header), "doubts": referee.doubts}
    return Call(call.event, {key: value for key, value in caveats.items() if value} | call.details)


def _in_words(calls: list[Call], match: Match[Any] | None) -> list[Call]:
    """Gives a turn the page's sentence for it. Several at once cannot be told apart, and go without."""
    turns = [call for call in calls if call.event in ("place", "move")]
    if len(turns) != 1 or not match or not match.turns:
        return calls
    account = match.account(len(match.turns))
    if account.player != turns[0].details.get("player"):
        return calls
    return [Call(call.event, {"text": account.text, **call.details}) if call is turns[0] else call for call in calls]


def guesses(referee: Referee[Any, Any]) -> list[Call]:
    calls = []
    for _ in range(_GUESSES_A_FRAME):
        question = referee.verdict
        if question.kind != "question":
            break
        calls += referee.guess()
        if referee.verdict == question:
            break
    return calls
