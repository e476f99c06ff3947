"""What can happen in a game, one entry of its record each."""

from dataclasses import dataclass
from typing import TypeAlias

from companion.games.carcassonne.rules.board import Board
from companion.games.carcassonne.rules.scoring import Meeple
from companion.games.carcassonne.rules.sides import Cell
from companion.games.carcassonne.rules.tile import Tile
from companion.referee.plain import Adjustment


@dataclass(frozen=True)
class Lay:
    """A turn: a tile, and then a meeple, the abbot, the abbot's recall or nothing."""

    tile: Tile
    at: Cell
    meeple: str | None = None
    """Where it stands: `city:N`, `field:ER`, `hut`."""
    abbot: bool = False
    recall: bool = False
    player: str | None = None
    """Needed only while the order of play is unknown."""
    stands: bool = False
    """The table lets this stand even if it is a foul."""
    large: bool = False
    """The meeple is the large one."""


@dataclass(frozen=True)
class Discard:
    """A tile that fits nowhere. The same player draws again."""

    tile: Tile
    stands: bool = False


@dataclass(frozen=True)
class LateMeeple:
    """A forgotten meeple, put on an earlier tile now. It is nobody's turn."""

    player: str
    at: Cell
    meeple: str
    abbot: bool = False
    stands: bool = False
    large: bool = False


@dataclass(frozen=True)
class LateRecall:
    """An abbot taken back between two tiles."""

    player: str


@dataclass(frozen=True)
class AcceptTable:
    """The table as it is, however it came about. The scores so far are kept."""

    board: Board
    meeples: tuple[Meeple, ...]


Move: TypeAlias = Lay | Discard | LateMeeple | LateRecall | AcceptTable | Adjustment
