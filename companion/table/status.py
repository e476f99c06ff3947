"""Everything there is to show about a table at one moment. `GET /api/status` is this, as JSON."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from companion.games.kit import Game
from companion.referee.ledger import Line, carried_lines, final_lines, turn_lines
from companion.referee.match import Match, Turn
from companion.referee.plain import Entry, Header, Json, Mark, Point
from companion.referee.verdict import Verdict
from companion.referee.words import tr
from companion.table.caveats import caveats, open_points
from companion.table.names import told_apart
from companion.table.switches import is_serious, permitted

VERSION = 1
WARNING_SECONDS = (60, 10)
NO_CAMERA = tr("This table has no camera.")
Phase: TypeAlias = Literal["setup", "playing", "over"]


@dataclass(frozen=True)
class Player:
    colour: str
    name: str
    score: int


@dataclass(frozen=True)
class TurnLine:
    number: int
    player: str | None
    text: str
    entry: Entry
    corrected: bool
    scores: Mapping[str, int]
    """After the turn."""
    marks: tuple[Mark, ...]
    ledger: tuple[Line, ...]

    def as_json(self) -> Json:
        return {key: value for key, value in vars(self).items() if key != "ledger"} | {"marks": as_dicts(self.marks)}


Described: TypeAlias = tuple[tuple[Turn[Any], ...], tuple[TurnLine, ...]]


@dataclass(frozen=True)
class CameraStatus:
    state: Literal["none", "searching", "busy", "clear", "trouble"] = "none"
    """`none` where no camera has given a picture; `trouble` where one has stopped."""
    trouble: str | None = None
    advice: tuple[str, ...] = ()
    size: tuple[int, int] | None = None
    """Width and height of the picture."""
    cells: Mapping[str, Point] = field(default_factory=dict)
    """Each cell's centre in the picture, under the name that marks use."""
    snapshots: bool = False
    """The pictures are taken one by one."""

    @property
    def failed(self) -> bool:
        """Having no camera by choice is no failure."""
        return self.trouble not in (None, NO_CAMERA)


@dataclass(frozen=True)
class ClockStatus:
    allowance: float
    left: Mapping[str, float]
    """Each player's seconds at the time `at`; below 0 for one who plays on."""
    running: str | None
    at: float
    """By `time.monotonic`."""
    out_of_time: tuple[str, ...] = ()
    text: str = ""

    def left_at(self, player: str, now: float) -> float:
        return self.left[player] - (now - self.at if player == self.running else 0)

    def urgency(self, player: str) -> int:
        """How many of its warnings a player's clock has passed."""
        return sum(self.left.get(player, self.allowance) <= mark < self.allowance for mark in WARNING_SECONDS)


@dataclass(frozen=True)
class Status:
    revision: int
    """Grows with every new status."""
    changes: int
    """Grows whenever the game's log does, and never repeats after a restart."""
    game: str
    title: str
    phase: Phase
    verdict: Verdict
    by_taps: bool = False
    paused: bool = False
    players: tuple[Player, ...] = ()
    turn: str | None = None
    winners: tuple[str, ...] = ()
    turns: tuple[TurnLine, ...] = ()
    ledger: tuple[Line, ...] = ()
    can_undo: bool = False
    can_redo: bool = False
    can_revert: bool = False
    header: Header = field(default_factory=dict)
    """The game's record less its moves; before there is a game, the rule switches for the next."""
    house_rules: Header = field(default_factory=dict)
    """The rule switches for the next game."""
    house_rules_by_game: Mapping[str, Header] = field(default_factory=dict)
    joined: bool = False
    """The camera found this game under way."""
    points_missing: bool = False
    """The players have yet to give their points from before that."""
    doubts: tuple[str, ...] = ()
    doubt_text: str = ""
    """Why the score needs checking: as codes, and in a sentence."""
    open_points: tuple[Json, ...] = ()
    """What the referee has not seen, each as a question with its answers."""
    board: Json | None = None
    serious: bool = False
    """Hints and other aids are withheld until the game is over."""
    clock: ClockStatus | None = None
    started: str | None = None
    seconds: tuple[float, ...] = ()
    """What each turn took."""
    names: Mapping[str, str] = field(default_factory=dict)
    """The game's own for its players, and for other colours those that the table remembers."""
    next_names: Mapping[str, str] = field(default_factory=dict)
    people: tuple[str, ...] = ()
    """Names from earlier games, the latest first. Only a phone with the key is sent them."""
    game_id: int = 0
    """Changes with each game that comes to the table."""
    history_changes: int = 0
    options_changes: int = 0
    """These change when the stored games do, and when the games' rule switches do."""
    camera: CameraStatus = CameraStatus()
    warnings: tuple[str, ...] = ()
    panels: Mapping[str, Json] = field(default_factory=dict)
    """What other parts have posted, such as the coach, the simulation or the LED calibration."""

    def as_json(self) -> Json:
        choices = [{"id": choice.id, "label": choice.label} for choice in self.verdict.choices]
        return {
            "version": VERSION,
            **vars(self),
            "verdict": {**vars(self.verdict), "marks": as_dicts(self.verdict.marks), "choices": choices},
            "players": as_dicts(self.players),
            "turns": [line.as_json() for line in self.turns],
            "ledger": as_dicts(self.ledger),
            "header": dict(self.header),
            "house_rules": dict(self.house_rules),
            "clock": self.clock and dict(vars(self.clock)),
            "camera": {**vars(self.camera), "cells": dict(self.camera.cells)},
        }


def game_fields(game: Game[Any], match: Match[Any], names: Mapping[str, str], described: Described = ((), ())) -> Json:
    """The fields of a Status that follow from the match. Turns that are `described` already keep their lines."""
    position = match.position
    scores = position.scores
    kept = [line for turn, old, line in zip(match.turns, *described, strict=False) if turn is old]
    lines = (*kept, *(turn_line(match, number) for number in range(len(kept) + 1, len(match.turns) + 1)))
    called = told_apart(position.players, names)
    return {
        "phase": "over" if match.over else "playing" if match.turns else "setup",
        "players": tuple(Player(colour, name, scores[colour]) for colour, name in called.items()),
        "turn": None if match.over else position.turn,
        "winners": position.winners,
        "turns": lines,
        "ledger": ledger(match, lines),
        "can_undo": bool(match.turns or match.closed),
        "can_redo": bool(match.undone) and not match.over,
        "can_revert": bool(match.corrections),
        "header": match.header,
        "board": permitted(game, match, game.view(position)),
        "serious": is_serious(match),
        "seconds": tuple(turn.seconds or 0 for turn in match.turns),
        "open_points": open_points(match),
        **caveats(match.header),
    }


def turn_line(match: Match[Any], number: int) -> TurnLine:
    turn, account = match.turns[number - 1], match.account(number)
    scores, won = dict(turn.after.scores), turn_lines(match, number)
    return TurnLine(number, account.player, account.text, turn.entry, turn.corrected, scores, account.marks, won)


def ledger(match: Match[Any], turns: Sequence[TurnLine]) -> tuple[Line, ...]:
    return (*carried_lines(match), *(line for turn in turns for line in turn.ledger), *final_lines(match))


def as_dicts(items: Iterable[Mark | Player | Line]) -> list[Json]:
    return [dict(vars(item)) for item in items]
