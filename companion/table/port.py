"""All that a part may use of the table that it attaches to: the page, the appliance, the coach, the simulation."""

from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import Any, NamedTuple, Protocol, TypeVar

from companion.games.kit import Game
from companion.referee.log import Event
from companion.referee.match import Match
from companion.referee.plain import Entry, Json
from companion.referee.verdict import Call
from companion.table.commands import Command
from companion.table.status import Status
from companion.vision.observation import Observation
from hardware.camera import Frame, Picture

C = TypeVar("C", bound=Command)
T = TypeVar("T")


class Snapshot(NamedTuple):
    """The game on the table at one moment."""

    epoch: int
    """Grows whenever refereeing starts afresh: a game is begun or resumed, or goes over to taps or back."""
    game: Game[Any]
    match: Match[Any] | None


class TablePort(Protocol):
    """Any thread may call these. Handlers, listeners and jobs run on the table's thread, and must be quick.

    Only `send`, `correct`, `teach` and `wait` block, and the first three may wait for the disk.
    """

    # Reading

    @property
    def status(self) -> Status:
        """The newest status. All that it says has been stored."""

    @property
    def games(self) -> Mapping[str, Game[Any]]: ...

    @property
    def current(self) -> Snapshot:
        """Off the table's thread, this may be a turn ahead of the disk and the status."""

    @property
    def seen(self) -> tuple[Frame, Observation[Any]] | None:
        """The newest frame and what was found in it."""

    @property
    def calls(self) -> list[Callable[[Call, float], None]]:
        """Each hears every call, once it is stored, with the time of the newest frame."""

    def listen(self, listener: Callable[[Status], None]) -> None:
        """Calls `listener` with each new status."""

    def wait(self, revision: int, timeout: float) -> Status:
        """The status, as soon as it is no longer `revision` or the time is up."""

    # Changing the game. These raise BadInput or Illegal, and then nothing has changed.

    def send(self, command: object) -> Json:
        """Carries out a command as it came from a phone."""

    def send_aside(
        self, match: Match[Any], names: Mapping[str, str], command: object
    ) -> tuple[Match[Any], dict[str, str], Json]:
        """The same for a game that is not on the table. Gives it and its names as they then are, and the reply."""

    def correct(self, *events: Event) -> None:
        """Applies events on the players' behalf, all or none."""

    def teach(self, lesson: Json, picture: Picture | None = None) -> Json:
        """From a photo, or else the newest frame. It may take seconds, so it runs on the caller's thread."""

    # Adding to the table

    def offer(self, name: str, model: type[C], handler: Callable[[C], Json | None]) -> None:
        """Adds a command."""

    def post(self, panel: str, content: Json | None) -> None:
        """Sets or removes an item of `Status.panels`. Its `marks`, if any, are shown on the board and by the lights."""

    def warn(self, about: str, text: str | None) -> None:
        """Sets or clears the warning about one thing."""

    def dictate(self, entry: Entry | None, player: str | None) -> None:
        """Makes any other turn by `player` a foul, until the game changes. None lifts that."""

    def remember(self, key: str, note: Json) -> None:
        """Keeps something over a restart."""

    def recalled(self, key: str) -> Json | None: ...

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Runs a job on the table's thread, and publishes what it changed."""
