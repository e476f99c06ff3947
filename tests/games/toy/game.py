"""Threes: players take turns to claim a square, and each line of three scores a point. The smallest whole game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import BaseModel

from companion.games.kit import Option
from companion.referee.adjustments import adjustment_account, adjustment_points, read_adjustment
from companion.referee.plain import BadInput, Entry, GivePoints, Header, Illegal, Json, Mark, not_playing, who
from companion.referee.rules import Account, Points
from companion.referee.shapes import Colour, checked
from companion.referee.words import Text, tr, trn

SIDE = 4
CELLS = {(x, y): f"{'ABCD'[y]}{x + 1}" for y in range(SIDE) for x in range(SIDE)}
STRAIGHT, DIAGONAL = ((1, 0), (0, 1)), ((1, 1), (1, -1))


class Setup(BaseModel):
    players: list[Colour]
    diagonals: bool = True


@dataclass(frozen=True)
class Position:
    players: tuple[str, ...]
    diagonals: bool
    scores: Mapping[str, int]
    turn: str | None
    owners: Mapping[str, str] = field(default_factory=dict)

    @property
    def over(self) -> bool:
        return self.turn is None

    @property
    def winners(self) -> tuple[str, ...]:
        best = max(self.scores.values())
        return tuple(player for player in self.players if self.over and self.scores[player] == best)

    def lines_through(self, cell: str) -> int:
        steps = STRAIGHT + DIAGONAL * self.diagonals
        lines = ([CELLS.get((x + n * dx, y + n * dy), "") for n in range(3)] for x, y in CELLS for dx, dy in steps)
        return sum(cell in line and {self.owners.get(each) for each in line} == {self.owners[cell]} for line in lines)


class Rules:
    finished_unless_said = False

    def start(self, header: Header) -> Position:
        setup = checked(Setup, header, "the record")
        return Position(tuple(setup.players), setup.diagonals, dict.fromkeys(setup.players, 0), setup.players[0])

    def play(self, position: Position, entry: Entry) -> Position:
        if adjustment := read_adjustment(entry):
            named = adjustment.player if isinstance(adjustment, GivePoints) else adjustment.turn
            if named not in position.players:
                raise not_playing(named)
            if isinstance(adjustment, GivePoints):
                return _scored(position, named, adjustment.points)
            return replace(position, turn=position.turn and named)
        if not isinstance(entry, str) or entry not in CELLS.values():
            raise BadInput("A move is a square from A1 to D4.")
        if (player := position.turn) is None:
            raise Illegal("game-over", tr("The game is over."))
        if entry in position.owners:
            raise Illegal("taken", tr("That square is taken."), (Mark(entry, "blocked"),))
        following = position.players[(position.players.index(player) + 1) % len(position.players)]
        owners = {**position.owners, entry: player}
        after = replace(position, owners=owners, turn=following if len(owners) < len(CELLS) else None)
        return _scored(after, player, after.lines_through(entry))

    def finish(self, position: Position) -> Position:
        return replace(position, turn=None)

    def account(self, before: Position, entry: Entry, after: Position) -> Account:
        if adjustment := read_adjustment(entry):
            return adjustment_account(self, adjustment)
        player = after.owners[cell := str(entry)]
        return Account(player, tr("{player} takes {cell}.", player=who(player), cell=cell), (Mark(cell, "to"),))

    def points(self, before: Position, entry: Entry | None, after: Position) -> list[Points]:
        if adjustment := read_adjustment(entry):
            return adjustment_points(self, adjustment)
        gains = ((player, after.scores[player] - before.scores[player]) for player in after.players)
        return [Points(player, gain, tr("Three in a row"), tr("Lines")) for player, gain in gains if gain]

    def in_words(self, score: int) -> Text:
        return trn("{n} point", "{n} points", score)


def _scored(position: Position, player: str, points: int) -> Position:
    return replace(position, scores={**position.scores, player: position.scores[player] + points})


class Threes:
    name = "threes"
    title = tr("Threes")
    seats = range(2, 4)
    options = (Option("diagonals", tr("Diagonals"), ((None, tr("Count")), (False, tr("Do not count")))),)
    static = Path(__file__).parent / "static"
    rules = Rules()

    def view(self, position: Position) -> Json:
        return {"side": SIDE, "cells": [{"name": cell, "owner": position.owners.get(cell)} for cell in CELLS.values()]}
