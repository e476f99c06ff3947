"""What phones and buttons may ask of the coach."""

from pydantic import BaseModel, ConfigDict, Field

from companion.referee.coach import Level
from companion.referee.shapes import Colour
from companion.table.commands import Command


class AskHint(Command):
    """Further keys are for the game's coach, such as the `tile` in the player's hand."""

    model_config = ConfigDict(extra="allow")


class AllowHints(Command):
    allowed: bool


class ShowReach(Command):
    """`cell` narrows it to one piece, for this turn."""

    shown: bool = True
    cell: str | None = Field(default=None, max_length=20)


class SeatComputer(Command):
    """A level of null gives the colour back to a person."""

    colour: Colour
    level: Level | None = "medium"


class AskReview(Command):
    number: int | None = Field(None, ge=1, le=999_999_999)
    """A stored game; without it, the game on the table."""


class Kept(BaseModel):
    """What outlasts a restart."""

    hints: bool = True
    reach: bool = False
    computers: dict[Colour, Level] = {}
