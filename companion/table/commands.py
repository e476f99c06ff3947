"""What phones and buttons may ask of a table. Other parts add commands of their own through `Table.offer`."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, StringConstraints

from companion.referee.shapes import Colour

Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40, pattern=r"^\P{Cc}*$")]


class Command(BaseModel):
    """Sent as `{"command": NAME, ...}`."""

    id: Annotated[str, StringConstraints(max_length=64)] | None = None
    """Chosen by the sender. A command that arrives twice with one id is carried out once."""
    seen: int | None = None
    """The `changes` of the status that the sender saw. If the game has changed since, the command is refused."""


class NewGame(Command):
    """With `players` the game is scored by taps; without, the camera finds the board and the players."""

    game: str | None = None
    players: list[Colour] | None = None
    header: dict[str, Any] = {}


class PlayTurn(Command):
    entry: str | dict[str, Any]


class AmendTurn(Command):
    turn: int
    entry: str | dict[str, Any]


class EditHeader(Command):
    """Changes the game under way, such as a tile's fish in `board`, and rescores it."""

    header: dict[str, Any]


class SetRules(Command):
    """Rule switches, by the keys of the game's options, for this game and later ones."""

    rules: dict[str, Any]


class SetNames(Command):
    names: dict[Colour, Name] = Field(max_length=16)


class Answer(Command):
    choice: str


class Pause(Command):
    paused: bool = True


class End(Command):
    how: Literal["ended", "abandoned"] = "ended"


class Teach(Command):
    lesson: dict[str, Any]
