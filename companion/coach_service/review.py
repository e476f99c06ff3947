"""A finished game, gone through one turn at a time so that a hint never waits for all of it."""

from dataclasses import asdict
from functools import partial
from typing import Any

from companion.coach_service.thinker import Task
from companion.referee.coach import Analyst, Appraisal
from companion.referee.match import Match
from companion.referee.plain import Json

_TURN_SECONDS = 0.3
_NOTABLE_COST = 1.0
_PROGRESS_STEP = 5
"""Every change of the panel goes to every phone, so progress is told in steps of so many turns."""


class Review:
    def __init__(self, coach: Analyst[Any], match: Match[Any], number: int | None = None) -> None:
        self._coach, self.match, self.number = coach, match, number
        self._appraisals: list[Appraisal] = []
        self._trouble: str | None = None
        self._findings: Json = {}

    def task(self) -> Task | None:
        done = len(self._appraisals)
        if self._trouble or done == len(self.match.turns):
            return None
        appraise = partial(self._coach.appraise, self.match.after(done), self.match.turns[done].entry, _TURN_SECONDS)
        return Task(appraise, self._add, self._fail)

    def retry(self) -> None:
        self._trouble = None

    def as_json(self) -> Json:
        done = len(self._appraisals) // _PROGRESS_STEP * _PROGRESS_STEP
        state = {"number": self.number, "turns": len(self.match.turns), "done": done, "trouble": self._trouble}
        return state | self._findings

    def _fail(self, why: str) -> None:
        self._trouble = why

    def _add(self, appraisal: Appraisal) -> None:
        self._appraisals.append(appraisal)
        if len(self._appraisals) == len(self.match.turns):
            costliest = [self._costliest(player) for player in self.match.position.players]
            self._findings = {"done": len(self._appraisals), "balance": self._balance(), "costliest": costliest}

    def _balance(self) -> list[Json]:
        """After each turn, how far each player was expected to end above the mean of the others."""
        players, balance = self.match.position.players, []
        expected = [appraisal.expected for appraisal in self._appraisals]
        if self.match.position.over:
            expected[-1] = self.match.position.scores
        for turn, scores in enumerate(expected, 1):
            if scores:
                total, others = sum(scores.values()), max(1, len(players) - 1)
                leads = {player: round(scores[player] - (total - scores[player]) / others, 1) for player in players}
                balance.append({"turn": turn, "leads": leads})
        return balance

    def _costliest(self, player: str) -> Json:
        own = [turn for turn in range(1, len(self._appraisals) + 1) if self.match.account(turn).player == player]
        turn = max(own, key=lambda turn: self._appraisals[turn - 1].cost, default=None)
        if turn is None or not (worst := self._appraisals[turn - 1]).better or worst.cost < _NOTABLE_COST:
            return {"player": player, "turn": None}
        played = self.match.account(turn)
        return {
            "player": player,
            "turn": turn,
            "cost": round(worst.cost),
            "played": {"entry": self.match.turns[turn - 1].entry, "marks": [asdict(mark) for mark in played.marks]},
            "better": asdict(worst.better),
        }
