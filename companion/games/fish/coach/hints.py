"""The fish game's coach, in the terms of the game record."""

import random

from companion.games.fish.coach.budget import Budget, thinking_clock
from companion.games.fish.coach.outlook import outlook
from companion.games.fish.coach.player import Choice, choose, think
from companion.games.fish.coach.reasons import reason
from companion.games.fish.coach.review import cost, expected_scores
from companion.games.fish.record import FishRules, read_move, write_move
from companion.games.fish.rules.position import Position
from companion.referee.coach import Appraisal, Hint, Level, Outlook
from companion.referee.plain import BadInput, Entry, Json, Mark
from companion.referee.words import tr

MAX_STEPS = 1_000_000
"""Keeps the transposition tables within a Pi's memory, however much time is allowed."""


class Coach:
    def budget(self, seconds: float) -> Budget:
        return Budget(MAX_STEPS, seconds, thinking_clock())

    def hint(self, position: Position, seconds: float, given: Json) -> Hint | None:
        if position.over:
            return None
        _require_legal_move(position)
        return _hint(position, think(position, self.budget(seconds), random.Random(0)))

    def reach(self, position: Position, cell: str | None) -> tuple[Mark, ...]:
        if position.placing and not position.switches.place_on_one_fish:
            return ()  # any tile will do
        board, moves = position.board, position.moves()
        chosen = [move for move in moves if cell and move.start == board.named.get(cell, -1)]
        return tuple(Mark(board.names[end], "reach") for end in sorted({move.end for move in chosen or moves}))

    def choose(self, position: Position, level: Level, seconds: float, seed: int = 0) -> Entry:
        _require_legal_move(position)
        return write_move(position.board, choose(position, level, self.budget(seconds), seed))

    def outlook(self, position: Position, seconds: float) -> Outlook | None:
        return None if position.placing or position.over else outlook(position, self.budget(seconds))

    def appraise(self, before: Position, entry: Entry, seconds: float) -> Appraisal:
        after, budget = FishRules().play(before, entry), self.budget(seconds)
        expected = expected_scores(after, budget.share(0.3))
        if isinstance(entry, str):  # a scooped floe or a correction is nobody's choice of move
            choice, played = think(before, budget.share(0.5)), read_move(before.board, entry)
            if choice.move != played and (lost := cost(before, before.play(choice.move), after, budget)) > 0:
                return Appraisal(expected, lost, _hint(before, choice))
        return Appraisal(expected)


def _require_legal_move(position: Position) -> None:
    if not position.moves():
        raise BadInput(
            tr("It is not known whose turn it is.") if position.turn is None else tr("There is no move to make.")
        )


def _hint(position: Position, choice: Choice) -> Hint:
    marks = tuple(Mark(position.board.names[cell], "hint") for cell in choice.move if cell is not None)
    return Hint(write_move(position.board, choice.move), reason(position, choice), choice.exact, marks)
