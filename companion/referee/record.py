"""The game record: the part of the format that is the same in every game."""

from typing import Annotated, Any

from pydantic import BaseModel, Field, StrictBool, StrictInt, StringConstraints

from companion.referee.log import Close, Play
from companion.referee.match import Match
from companion.referee.open_points import MOST_POINTS, OpenPoint
from companion.referee.plain import BadInput, Json
from companion.referee.rules import P, Rules
from companion.referee.shapes import Colour

VERSION = 1
MAX_MOVES = 5000
MAX_POINTS = 9999
MAX_SECONDS = 10**8
_ABOUT_THE_MOVES = ("moves", "finished", "abandoned", "corrected")

Points = Annotated[StrictInt, Field(ge=0, le=MAX_POINTS)]


class SharedHeader(BaseModel):
    """The keys that every game's header may have."""

    joined: StrictBool = False
    """The camera found the game under way, so the first entry is the table as it stood."""
    carried: dict[Colour, Points] | None = None
    """The points from before the join; None until the players have given them."""
    carried_at: dict[Colour, Annotated[StrictInt, Field(ge=0)]] = Field(default={}, max_length=16)
    """After how many turns each player gave their total."""
    open_points: list[OpenPoint] = Field(default=[], max_length=MOST_POINTS)
    doubts: list[Annotated[str, StringConstraints(max_length=40)]] = Field(default=[], max_length=100)
    """Codes for why the score may be wrong."""
    allowance: Annotated[StrictInt, Field(gt=0, le=MAX_SECONDS)] | None = None
    """The seconds that each player has for the whole game."""
    out_of_time: list[Colour] = Field(default=[], max_length=16)
    serious: StrictBool = False


def read_record(rules: Rules[P], record: Json) -> Match[P]:
    """Referees a written game. Raises IllegalTurn at its first foul, and BadInput where it cannot be read."""
    version, moves, corrected = record.get("version", VERSION), record.get("moves"), record.get("corrected", [])
    if type(version) is not int or version < 1:
        raise BadInput('The record\'s "version" must be a whole number, such as 1.')
    if version > VERSION:
        raise BadInput(f"This record has version {version}; it needs a newer Tabletop Companion.")
    if not isinstance(moves, list):
        raise BadInput('The record needs a list of "moves".')
    if len(moves) > MAX_MOVES:
        raise BadInput(f"The record has {len(moves)} moves; the limit is {MAX_MOVES}.")
    if not isinstance(corrected, list) or any(type(number) is not int for number in corrected):
        raise BadInput('The record\'s "corrected" must be a list of turn numbers.')
    abandoned = _switch(record, "abandoned", False)
    finished = _switch(record, "finished", rules.finished_unless_said)

    header = {key: value for key, value in record.items() if key not in _ABOUT_THE_MOVES}
    marked, seconds = set(corrected), header.pop("seconds") if has_seconds(record) else [None] * len(moves)
    match = Match.open(rules, header, (Play(entry, n in marked, seconds[n - 1]) for n, entry in enumerate(moves, 1)))
    if match.over or not (abandoned or finished):
        return match
    return match.apply(Close("abandoned" if abandoned else "ended"))


def write_record(match: Match[Any]) -> Json:
    """The record from which `read_record` makes the same game again."""
    record = {**match.header, "version": VERSION, "moves": [turn.entry for turn in match.turns]}
    record["finished"] = match.position.over
    if match.closed == "abandoned":
        record["abandoned"] = True
    if corrected := [number for number, turn in enumerate(match.turns, 1) if turn.corrected]:
        record["corrected"] = corrected
    if any(turn.seconds for turn in match.turns):
        record["seconds"] = [round(turn.seconds or 0, 1) for turn in match.turns]
    return record


def has_seconds(record: Json) -> bool:
    """Anything else under that key is another program's, and is kept like any unknown key."""
    seconds = record.get("seconds")
    fits = isinstance(seconds, list) and len(seconds) == len(record["moves"])
    return fits and all(type(each) in (int, float) and 0 <= each <= MAX_SECONDS for each in record["seconds"])


def _switch(record: Json, key: str, default: bool) -> bool:
    value = record.get(key, default)
    if not isinstance(value, bool):
        raise BadInput(f'The record\'s "{key}" must be true or false.')
    return value
