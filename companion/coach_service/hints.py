"""The hint that the players have asked for on this turn."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.coach_service.seating import seats_open, with_player
from companion.coach_service.thinker import Task
from companion.referee.coach import Coach, Hint
from companion.referee.match import Match
from companion.referee.plain import COLOURS, Json
from companion.referee.words import tr

_HINT_SECONDS = 1.0


@dataclass
class Request:
    given: Json
    """What the position cannot know, such as the tile in hand."""
    hint: Hint | None = None
    trouble: str | None = None

    def task(self, coach: Coach[Any], match: Match[Any]) -> Task | None:
        if self.hint or self.trouble:
            return None
        position = match.position
        if position.turn is None and seats_open(position):  # the hint is for somebody whose colour is not known yet
            position = with_player(match, next(colour for colour in COLOURS if colour not in position.players)).position
        return Task(partial(coach.hint, position, _HINT_SECONDS, self.given), self._take, self._fail)

    def as_json(self) -> Json:
        if self.hint:
            return {"entry": self.hint.entry, "reason": self.hint.reason, "exact": self.hint.exact}
        return {"trouble": self.trouble} if self.trouble else {}

    def _take(self, hint: Hint | None) -> None:
        self.hint, self.trouble = hint, None if hint else tr("There is no move to suggest.")

    def _fail(self, why: str) -> None:
        self.trouble = why
