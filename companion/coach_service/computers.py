"""Computer players: which colours they have, and their next move."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from companion.coach_service.seating import seats_open, with_player
from companion.coach_service.thinker import Task
from companion.referee.coach import Level, Opponent
from companion.referee.match import Match
from companion.referee.plain import BadInput, Entry, Illegal, Json, Mark, who
from companion.referee.words import joined, located, tr

PAUSE_SECONDS = 1.2
"""The least time before a computer moves, so that the previous turn can be seen and heard."""
_MOVE_SECONDS = 1.0


@dataclass(frozen=True)
class Announcement:
    player: str
    entry: Entry
    text: str
    marks: tuple[Mark, ...]


@dataclass
class Computers:
    levels: dict[str, Level]
    pause: float
    move: Announcement | None = None
    trouble: str | None = None

    def forget_move(self) -> None:
        self.move = self.trouble = None

    def due(self, match: Match[Any], by_taps: bool) -> str | None:
        """The computer that plays next. An unseated one goes first, since seats close after the first round."""
        position = match.position
        if match.over:
            return None
        newcomers = [colour for colour in self.levels if colour not in position.players]
        if newcomers and not by_taps and seats_open(position):
            return newcomers[0]
        return position.turn if position.turn in self.levels else None

    def task(self, coach: Opponent[Any], match: Match[Any], by_taps: bool, seed: int) -> Task | None:
        colour = self.due(match, by_taps)
        if colour is None or self.move or self.trouble:
            return None
        early = not by_taps and seats_open(match.position)
        try:
            position = (match if colour in match.position.players else with_player(match, colour)).position
        except (BadInput, Illegal) as refusal:
            self._fail(str(refusal))
            return None

        def announce(entry: Entry) -> None:
            account = match.rules.account(position, entry, match.rules.play(position, entry))
            marks = tuple(Mark(mark.cell, "hint") for mark in account.marks)
            now = tr("The computer's move: {turn}", turn=account.text)
            soon = tr("The computer's move, when its turn comes: {turn}", turn=account.text)
            marked = tr("The computer's move for {player} is marked on the board.", player=who(colour))
            self.move = Announcement(colour, entry, soon if early else located(now, marked), marks)

        level = self.levels[colour]
        think = partial(coach.choose, position, level, _MOVE_SECONDS, seed)
        fallback = partial(coach.choose, position, "medium" if level == "strong" else level, 0, seed)
        return Task(think, announce, self._fail, fallback, self.pause)

    def as_json(self, match: Match[Any] | None, by_taps: bool) -> Json:
        panel: Json = {"computers": dict(self.levels)}
        if move := self.move:
            panel["move"] = {"player": move.player, "entry": move.entry, "text": move.text}
            panel["activity"] = (
                tr('Waiting for "Let it play"') if by_taps else tr("Waiting for the computer's move to be made")
            )
        elif self.trouble:
            panel["trouble"] = self.trouble
        elif match and (colour := self.due(match, by_taps)):
            panel["choosing"] = colour
            panel["activity"] = tr("The computer is choosing {player}'s move", player=who(colour))
        return panel

    def _fail(self, why: str) -> None:
        self.trouble = joined(tr("The computer cannot choose a move, so make one for it."), why)
