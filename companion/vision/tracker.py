"""What a game supplies to the reader: its lattice, and a classifier for the cells."""

from collections.abc import Collection, Mapping, Set
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from companion.referee.match import Match
from companion.referee.reading import C
from companion.referee.rules import P
from companion.vision.arrays import Array, Floats
from companion.vision.observation import Label
from companion.vision.quads import Pyramid
from companion.vision.thumbnails import Thumbnail
from companion.vision.watch import Region
from hardware.camera import Frame

R_co = TypeVar("R_co", covariant=True)

UNDER, BESIDE = 0.5, 0.75  # cell widths from a cell's centre to an arm: over it, and perhaps holding what is there
BUMPED = 0.3  # of the tiles: no turn alters so many at once
CLOSE_CALL = 2.3  # nats: the next label is more than a tenth as likely
SEARCH_SECONDS = 1.0  # between searches for a board, each of which costs as much as several turns


@dataclass(frozen=True)
class Keyframe:
    """A frame that has been chosen to be read. Most are only watched for movement."""

    frame: Frame
    pyramid: Pyramid
    cover: Region
    """What the watch takes for arms."""
    covered: bool
    """Some of that is over the board."""
    still: bool


@dataclass(frozen=True)
class Occlusion(Generic[C]):
    """What a classifier can say about hands that hide cells."""

    obscured: Set[C] = frozenset()
    """Cells that show neither what they did nor anything that it can name."""
    bare: Set[C] = frozenset()
    """Those of them that look like the table under their tile."""
    handled: Set[C] = frozenset()
    """Cells that it knows to be under or beside a hand."""
    plain: Set[C] = frozenset()
    """Cells that are beyond doubt, even beside a hand."""
    realigned: bool = False
    """The lattice was out of place and has been moved, so the cells have yet to be classified."""


class Tracker(Protocol[P, C, R_co]):
    """Follows one game's board. The match says where to look and what cells are called, never what is seen."""

    @property
    def lost(self) -> bool:
        """Whether the lattice has ceased to fit the picture, so that what its cells show means nothing."""

    @property
    def tiles(self) -> Collection[C]:
        """The cells that had a tile when last seen."""

    @property
    def advice(self) -> tuple[str, ...]:
        """Besides the advice on the picture."""

    def attend(self, match: Match[P] | None) -> bool:
        """Is told the match at every frame. Says whether it has a new reading though the table has not changed."""

    def quads(self) -> Mapping[C, Floats]:
        """The cells to be watched; none without a board."""

    def around(self, cell: C) -> Collection[C]: ...

    def name(self, cell: C) -> str: ...

    def move(self, homography: Array) -> None:
        """The whole view has shifted."""

    def classify(self, keyframe: Keyframe, cells: Mapping[C, Thumbnail], covered: Set[C]) -> Occlusion[C]:
        """Nothing is remembered until `keep`."""

    def keep(self, keyframe: Keyframe, hidden: Set[C]) -> Set[C]:
        """Takes in what was just classified, but for the hidden cells. Gives the cells that it is done with."""

    def disputed(self) -> Set[C]:
        """The cells that are not as the match has them."""

    def doubtful(self) -> Set[C]:
        """The cells that were a close call."""

    def seconds_between_searches(self, hidden: Set[C]) -> float:
        """Infinite while the board that is followed is the right one."""

    def search(self, keyframe: Keyframe, hidden: Set[C]) -> bool:
        """Looks for a board in the whole picture. Says whether the lattice has been replaced or given up."""

    def report(self, keyframe: Keyframe, hidden: frozenset[C]) -> tuple[R_co | None, tuple[Label, ...]]: ...
