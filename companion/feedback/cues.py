"""The changes of status that get a short light and a sound."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from companion.table.status import Status

Kind: TypeAlias = Literal[
    "accepted",
    "taken-back",
    "foul",
    "question",
    "reminder",
    "winner",
    "fault",
    "done",
    "refused",
    "hurry",
    "out-of-time",
]


@dataclass(frozen=True)
class Cue:
    """`done` and `refused` answer a button; the others come from the game."""

    kind: Kind
    points: Mapping[str, int] = field(default_factory=dict)
    """What each player has just won."""


def cue_for(before: Status, after: Status) -> Cue | None:
    """The most urgent cue for this change, if any."""
    if camera_failed(after):
        return None if camera_failed(before) else Cue("fault")
    was, now = before.verdict, after.verdict
    if now.kind in ("foul", "question") and (was.kind, was.player, was.reason) != (now.kind, now.player, now.reason):
        return Cue(now.kind)
    if after.winners and not before.winners:
        return Cue("winner")
    if before.clock and (clock := after.clock) and before.game_id == after.game_id:
        if set(clock.out_of_time) - set(before.clock.out_of_time):
            return Cue("out-of-time")
        if clock.running and clock.urgency(clock.running) > before.clock.urgency(clock.running):
            return Cue("hurry")
    if len(after.turns) > len(before.turns):
        scores = {player.colour: player.score for player in before.players}
        won = {player.colour: player.score - scores.get(player.colour, 0) for player in after.players}
        return Cue("accepted", {colour: points for colour, points in won.items() if points > 0})
    if len(after.turns) < len(before.turns) and after.can_redo:
        return Cue("taken-back")
    if now.kind == "reminder" and was.kind != "reminder":
        return Cue("reminder")
    if was.kind in ("foul", "question") and now.kind in ("accepted", "waiting") and not after.paused:
        return Cue("accepted")
    return None


def camera_failed(status: Status) -> bool:
    return status.camera.failed and not status.by_taps
