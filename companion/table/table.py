"""The one thread that owns a game."""

import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from companion.games.kit import Game, Teachable
from companion.referee.log import Event
from companion.referee.match import Match
from companion.referee.plain import BadInput, Entry, Header, Json
from companion.referee.referee import OPEN_POINT
from companion.referee.verdict import Call, Verdict
from companion.referee.words import joined, quoted, tr
from companion.table import close_ups
from companion.table.clock import Clock
from companion.table.commands import Command, Teach
from companion.table.corrections import Corrections
from companion.table.current_game import CurrentGame
from companion.table.dispatcher import Dispatcher
from companion.table.guards import Faults
from companion.table.journal import Journal, Memory
from companion.table.port import Snapshot
from companion.table.status import Status
from companion.table.switches import offered_switches
from companion.table.visibility import FrameReport, Visibility
from companion.table.worker import Worker
from companion.vision.observation import Observation
from hardware.camera import Frame, Picture

C = TypeVar("C", bound=Command)
T = TypeVar("T")

_PAUSED = Verdict("waiting", tr("The game is paused."), reason="paused")
_CAMERA_IS_NEXT = tr("The camera takes over again when you start a new game.")
_FAILING = tr("The referee has run into a fault of its own, and is starting afresh. The game so far is safe.")


class Table:
    """Meets `TablePort`, which describes most methods. Any thread may call them; before `start`, they work in line.

    `game` and `house_rules` hold where the journal recalls nothing. `now` times the games that no camera films.
    """

    def __init__(
        self,
        games: Mapping[str, Game[Any]],
        game: str,
        house_rules: Header | None = None,
        journal: Journal | None = None,
        now: Callable[[], float] = lambda: 0.0,
    ) -> None:
        self.games = games
        self.seen: tuple[Frame, Observation[Any]] | None = None
        self.calls: list[Callable[[Call, float], None]] = []
        """Each hears every call, once it is stored, with the time of the newest frame."""
        self.ticks: list[Callable[[], None]] = []
        """Each runs once a second on the table's thread."""
        self._journal = journal or Journal()
        self._current = CurrentGame(games, Memory(game, house_rules={game: dict(house_rules or {})}), self._journal)
        self._visibility = Visibility()
        self._clock = Clock(self._current, self._visibility, now)
        self._current.stamp = self._clock.press
        self._dispatcher = Dispatcher(self._current)
        self._worker = Worker(self._publish, self._tick)
        self._faults = Faults()
        self._warnings: dict[str, str] = {}
        self._panels: dict[str, Json] = {}
        self._listeners: list[Callable[[Status], None]] = []
        self._news = threading.Condition()
        self._publishing = False
        self._lessons = 0
        Corrections(self._current, self._dispatcher)
        self.offer("teach", Teach, lambda command: self.teach(command.lesson))
        self._journal.save(self._current.memory)
        self._clock.follow(self._verdict())
        self.status = self._status(self._current.memory.changes)

    @property
    def game(self) -> Game[Any]:
        return self._current.game

    @property
    def current(self) -> Snapshot:
        return self._current.snapshot

    @property
    def match(self) -> Match[Any] | None:
        return self._current.match

    def start(self) -> None:
        self._worker.start()

    def stop(self) -> None:
        self.submit(self._clock.store)
        self._worker.stop()

    def submit(self, job: Callable[[], T]) -> Future[T]:
        return self._worker.submit(job)

    def send(self, command: object) -> Json:
        return self.submit(lambda: self._dispatcher.dispatch(command)).result()

    def send_aside(
        self, match: Match[Any], names: Mapping[str, str], command: object
    ) -> tuple[Match[Any], dict[str, str], Json]:
        aside = CurrentGame(self.games, Memory(match.header["game"]), Journal())
        aside.begin(match.header["game"], match, True, names)
        Corrections(aside, dispatcher := Dispatcher(aside))
        reply = dispatcher.dispatch(command)
        return aside.match or match, aside.memory.game_names, reply

    def offer(self, name: str, model: type[C], handler: Callable[[C], Json | None]) -> None:
        self._dispatcher.offer(name, model, handler)

    def correct(self, *events: Event) -> None:
        self.submit(lambda: self._current.correct(*events)).result()

    def teach(self, lesson: Json, picture: Picture | None = None) -> Json:
        game, seen = self.game, self.seen
        if not isinstance(game, Teachable):
            raise BadInput(f"There is nothing to teach in {game.title.rstrip('!')}.")
        reply = game.teach(lesson, seen[0].pixels if seen and picture is None else picture)
        self.submit(self._take_in_lesson).result()
        return reply

    def listen(self, listener: Callable[[Status], None]) -> None:
        self._listeners.append(listener)

    def wait(self, revision: int, timeout: float) -> Status:
        with self._news:
            self._news.wait_for(lambda: self.status.revision != revision, timeout)
            return self.status

    def post(self, panel: str, content: Json | None) -> None:
        self.submit(lambda: _put(self._panels, panel, content))

    def warn(self, about: str, text: str | None) -> None:
        sentence = text and quoted(text, tr("Something at the table needs attention."))
        self.submit(lambda: _put(self._warnings, about, sentence))

    def dictate(self, entry: Entry | None, player: str | None) -> None:
        self.submit(lambda: self._current.dictate(entry, player))

    def remember(self, key: str, note: Json) -> None:
        self.submit(lambda: self._current.note(key, note))

    def recalled(self, key: str) -> Json | None:
        return self._current.memory.notes.get(key)

    def tick(self) -> None:
        """What a started table does by itself once a second."""
        self.submit(self._tick)

    def hear(
        self, frame: Frame, observation: Observation[Any], epoch: int | None = None, failing: bool = False
    ) -> Future[None]:
        """Queues what a reader made of a frame. It is dropped if the `epoch` that it was read for has passed by then.

        A reader reports only what is new, so every reading is kept. Of the frames between, the newest is enough.
        """
        self.seen = (frame, observation)
        report = FrameReport.of(frame, observation, failing)
        return self._worker.submit(
            partial(self._judge, report, epoch), "frame" if observation.reading is None else None
        )

    def expect_pictures(self, snapshots: bool = False) -> None:
        """A camera is starting. Unless a game by taps is under way, it is to find the next one by itself."""

        def expect() -> None:
            self._visibility.expect_pictures(snapshots)
            if self._current.memory.by_taps and self.match and self.match.over:
                self._current.remember(by_taps=False)

        self.submit(expect)

    def lose_camera(self, trouble: str) -> None:
        """Says why there are no pictures, until the next one is heard."""

        def lose() -> None:
            self._visibility.lose(trouble)
            self._current.lose_sight()

        self._worker.submit(lose, "camera trouble")

    def _take_in_lesson(self) -> None:
        """A lesson may have added a set of tiles to choose from, or removed one that was chosen."""
        current, game = self._current, self.game
        switches = offered_switches(game, current.house_rules)
        if switches != current.house_rules:
            current.remember(house_rules={**current.memory.house_rules, game.name: switches})
        self._lessons += 1
        current.refresh_fields()

    def _judge(self, report: FrameReport, epoch: int | None) -> None:
        if epoch not in (None, self.current.epoch):
            return
        self._visibility.see(report)
        if self._visibility.blind:
            self._current.lose_sight()
        self._current.hear(report.observation, report.t)

    def _tick(self) -> None:
        self._journal.catch_up()
        for tick in self.ticks:
            self._faults.attempt("A regular check", tick)

    def _publish(self) -> None:
        """Stores, then announces. What a listener changes is announced once all have heard the status before it."""
        if self._publishing:
            return
        self._publishing = True
        try:
            while self._announce():
                pass
        finally:
            self._publishing = False

    def _announce(self) -> bool:
        if self._journal.forget_deleted():
            self._current.begin(self.game.name, None, False, {})
        self._keep_close_ups()
        self._clock.follow(self._verdict())
        self._journal.save(self._current.memory)
        calls, self._current.calls = self._current.calls, []
        status = self._status(self.status.revision)
        if changed := status != self.status:
            with self._news:
                self.status = status = replace(status, revision=status.revision + 1)
                self._news.notify_all()
            for listener in self._listeners:
                self._faults.attempt("A listener to the status", listener, status)
        for call in calls:
            for hearer in self.calls:
                self._faults.attempt("A listener to the calls", hearer, call, self._visibility.t)
        return changed or bool(calls)

    def _keep_close_ups(self) -> None:
        current = self._current
        kept = current.memory.notes.get(close_ups.NOTE, {})
        wanted = close_ups.updated(kept, current.fields.get("open_points", ()), current.memory.game_id, self.seen)
        if wanted != kept:
            current.note(close_ups.NOTE, wanted)

    def _verdict(self) -> Verdict:
        memory, verdict = self._current.memory, self._current.referee.verdict
        if memory.paused:
            verdict = _PAUSED
        elif not memory.by_taps:
            verdict = self._visibility.explain(verdict, self.match)
        elif verdict.kind == "over" and self._visibility.camera.size:
            verdict = replace(verdict, mend=joined(verdict.mend, _CAMERA_IS_NEXT))
        return verdict

    def _status(self, revision: int) -> Status:
        current, memory, verdict = self._current, self._current.memory, self._verdict()
        failing = (_FAILING,) if current.judge.failing or self._visibility.reader_failing else ()
        history_changes, people = self._journal.past
        awaited: Json = {"winners": ()} if verdict.reason == OPEN_POINT else {}
        return Status(
            revision,
            memory.changes,
            self.game.name,
            self.game.title,
            verdict=verdict,
            by_taps=memory.by_taps,
            paused=memory.paused,
            house_rules=current.house_rules,
            house_rules_by_game=memory.house_rules,
            names=current.names,
            next_names=memory.names,
            people=people,
            game_id=memory.game_id,
            history_changes=history_changes,
            options_changes=self._lessons,
            clock=self._clock.shown,
            started=self._journal.started,
            camera=self._visibility.camera,
            warnings=(*self._journal.warnings, *failing, *self._warnings.values()),
            panels=dict(self._panels),
            **{"phase": "setup", "header": current.house_rules, **current.fields, **awaited},
        )


def _put(items: dict[str, T], key: str, value: T | None) -> None:
    if value is None:
        items.pop(key, None)
    else:
        items[key] = value
