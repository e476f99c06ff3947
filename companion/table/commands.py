"""What phones and buttons may ask of a table. Other parts add commands of their own through `Table.offer`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, FiniteFloat, StrictInt, StringConstraints

from companion.files.limits import MAX_NAME_LENGTH
from companion.referee.adjustments import PointsFields
from companion.referee.plain import Json
from companion.referee.record import Points
from companion.referee.shapes import Colour, one_line

Name = Annotated[str, *one_line(MAX_NAME_LENGTH)]


class Command(BaseModel):
    """Sent as `{"command": NAME, ...}`."""

    id: Annotated[str, StringConstraints(max_length=64)] | None = None
    """Chosen by the sender. A command that arrives twice with one id is carried out once."""
    seen: int | None = None
    """The `changes` of the status that the sender saw. If the game has changed since, the command is refused."""
    game_id: int | None = None
    """That of the status which the sender saw. If another game has come to the table since, it is refused."""
    expires: FiniteFloat | None = None
    """By the table's clock, when the sender gives up. After that the command is refused."""


@dataclass(frozen=True)
class Aside:
    """A command about a stored game. The table sees to its `id`, `seen` and `expires` as for its own."""

    number: int
    command: Json
    changed_at: int
    """The table's `changes` once that game had last changed."""
    carry_out: Callable[[], Json]


class NewGame(Command):
    """With `players` the game is scored by taps; without, the camera finds the board and the players."""

    game: str | None = None
    players: list[Colour] | None = None
    header: dict[str, Any] = {}


class Resume(Command):
    """Puts a stored game back on the table."""

    number: StrictInt
    by_taps: bool = False


class ByTaps(Command):
    """Goes on with the same game by taps, or by camera again."""

    by_taps: bool = True


class PlayTurn(Command):
    entry: str | dict[str, Any]
    corrected: bool = False
    """It was forgotten at the time. In a game that was ended by hand, it goes before the final scoring."""


class Revert(Command):
    drop_later: bool = False
    """Takes back the turns from the first that no longer fits, where the change would otherwise be refused."""


class RemoveTurn(Revert):
    turn: StrictInt


class AmendTurn(RemoveTurn):
    entry: str | dict[str, Any]


class AddPoints(Command, PointsFields):
    """In a game that was ended by hand, they go before the final scoring."""


class SetTurn(Command):
    player: Colour


class EditHeader(Command):
    """Changes the game under way, such as its `board`, and rescores it."""

    header: dict[str, Any]


class SetScores(Command):
    """What each player of a joined game has now. Null forgets what was given for a colour."""

    scores: dict[Colour, Points | None] = Field(min_length=1, max_length=16)


class SetRules(Command):
    """Rule switches, by the keys of the game's options, for this game and later ones."""

    rules: dict[str, Any]
    later: bool = False
    """Leaves a game that has had a turn as it is."""


class SetNames(Command):
    names: dict[Colour, Name] = Field(max_length=16)
    later: bool = False
    """For the next game alone, as after the end of a game."""
    this_game: bool = False
    """For the game on the table alone, even after its end."""


class Answer(Command):
    choice: str


class Pause(Command):
    paused: bool = True


class End(Command):
    how: Literal["ended", "abandoned"] = "ended"


class Teach(Command):
    lesson: dict[str, Any]
