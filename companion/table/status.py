"""Everything there is to show about a table at one moment. `GET /api/status` is this, as JSON."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, TypeAlias

from companion.games.kit import Game
from companion.referee.match import Match
from companion.referee.plain import Entry, Header, Json, Mark, Point
from companion.referee.verdict import Verdict

VERSION = 1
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


@dataclass(frozen=True)
class CameraStatus:
    state: Literal["none", "searching", "busy", "clear", "trouble"] = "none"
    trouble: str | None = None
    advice: tuple[str, ...] = ()
    size: tuple[int, int] | None = None
    """Width and height of the picture."""
    cells: Mapping[str, Point] = field(default_factory=dict)
    """Each cell's centre in the picture, under the name that marks use."""


@dataclass(frozen=True)
class Status:
    revision: int
    """Grows with every new status."""
    changes: int
    """Grows whenever the game's log does."""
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
    can_undo: bool = False
    can_redo: bool = False
    header: Header = field(default_factory=dict)
    """The game's record less its moves; before there is a game, the rule switches for the next."""
    board: Json | None = None
    names: Mapping[str, str] = field(default_factory=dict)
    camera: CameraStatus = CameraStatus()
    warnings: tuple[str, ...] = ()
    panels: Mapping[str, Json] = field(default_factory=dict)
    """What other parts have posted, such as the coach, the simulation or the LED calibration."""

    def as_json(self) -> Json:
        status = asdict(replace(self, verdict=replace(self.verdict, choices=())))
        status["verdict"]["choices"] = [{"id": choice.id, "label": choice.label} for choice in self.verdict.choices]
        return {"version": VERSION, **status}


def game_fields(game: Game[Any], match: Match[Any], names: Mapping[str, str]) -> Json:
    """The fields of a Status that follow from the match."""
    position = match.position
    scores = position.scores
    return {
        "phase": "over" if match.over else "playing" if match.turns else "setup",
        "players": tuple(Player(c, names.get(c) or c.capitalize(), scores[c]) for c in position.players),
        "turn": None if match.over else position.turn,
        "winners": position.winners,
        "turns": tuple(turn_line(match, number) for number in range(1, len(match.turns) + 1)),
        "can_undo": bool(match.turns or match.closed),
        "can_redo": bool(match.undone) and not match.over,
        "header": match.header,
        "board": game.view(position),
    }


def turn_line(match: Match[Any], number: int) -> TurnLine:
    turn, account = match.turns[number - 1], match.account(number)
    scores = dict(turn.after.scores)
    return TurnLine(number, account.player, account.text, turn.entry, turn.corrected, scores, account.marks)
