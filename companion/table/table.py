"""The one thread that owns a game."""

from __future__ import annotations

import logging
import queue
import threading
from collections import OrderedDict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import replace
from typing import Any, TypeVar

from companion.games.kit import Game
from companion.referee.log import Amend, Close, Edit, Event, Open, Play, TakeBack
from companion.referee.match import Match
from companion.referee.plain import BadInput, Header, Illegal, Json
from companion.referee.referee import Referee
from companion.referee.shapes import checked
from companion.referee.verdict import Call, Verdict
from companion.table import commands
from companion.table.commands import Command
from companion.table.status import CameraStatus, Status, game_fields
from companion.vision.sight import Sight
from hardware.camera import Frame

C = TypeVar("C", bound=Command)
T = TypeVar("T")
_REMEMBERED_COMMANDS = 256
_log = logging.getLogger(__name__)


class Table:
    """Any thread may call the public methods. Before `start`, they do their work in line, as tests and replays want."""

    def __init__(self, games: Mapping[str, Game[Any]], game: str, house_rules: Header | None = None) -> None:
        self.games = games
        self.game = games[game]
        self.seen: tuple[Frame, Sight[Any]] | None = None
        """The newest frame and what was found in it."""
        self.calls: list[Callable[[Call, float], None]] = []
        self._house_rules = {game: dict(house_rules or {})}
        self._names: dict[str, str] = {}
        self._camera = CameraStatus()
        self._warnings: dict[str, str] = {}
        self._panels: dict[str, Json] = {}
        self._paused = self._by_taps = False
        self._changes = 0
        self._listeners: list[Callable[[Status], None]] = []
        self._offers: dict[str, tuple[type[Any], Callable[[Any], Json | None]]] = {}
        self._replies: OrderedDict[str, Json] = OrderedDict()
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None
        self._news = threading.Condition()
        self._shown: tuple[Match[Any] | None, Mapping[str, str], Json] = (None, {}, {})
        self.referee = self._new_referee()
        self.status = self._status(0)
        self._offer_own_commands()

    @property
    def match(self) -> Match[Any] | None:
        return self.referee.match

    def start(self) -> None:
        self._thread = threading.Thread(target=self._work, name="table", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        if self._thread:
            self._jobs.put(None)
            self._thread.join()
            self._thread = None

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Runs a short job on the table's thread, where it may use `referee`, and publishes what it changed."""
        done: Future[T] = Future()
        if self._thread in (None, threading.current_thread()):
            self._run(job, done)
        else:
            self._jobs.put((job, done))
        return done

    def send(self, command: object) -> Json:
        """Carries out a command as it came from a phone, and waits for it. Raises BadInput or Illegal."""
        return self.submit(lambda: self._obey(command)).result()

    def offer(self, name: str, model: type[C], handler: Callable[[C], Json | None]) -> None:
        """Adds a command. Its handler runs on the table's thread and must be quick."""
        self._offers[name] = (model, handler)

    def listen(self, listener: Callable[[Status], None]) -> None:
        """Calls `listener` with each new status, on the table's thread: it must be quick."""
        self._listeners.append(listener)

    def wait(self, revision: int, timeout: float) -> Status:
        """The status, as soon as it is no longer `revision` or the time is up."""
        with self._news:
            self._news.wait_for(lambda: self.status.revision != revision, timeout)
            return self.status

    def post(self, panel: str, content: Json | None) -> None:
        """Sets or removes an item of `Status.panels`. Its `marks`, if any, are shown on the board and by the lights."""
        self.submit(lambda: _put(self._panels, panel, content))

    def warn(self, about: str, text: str | None) -> None:
        """Sets or clears the warning about one thing."""
        self.submit(lambda: _put(self._warnings, about, text))

    def hear(self, frame: Frame, sight: Sight[Any]) -> None:
        """Takes what the reader made of a frame."""
        self.seen = (frame, sight)
        self.submit(lambda: self._judge(frame, sight))

    def _work(self) -> None:
        while item := self._jobs.get():
            self._run(*item)

    def _run(self, job: Callable[[], T], done: Future[T]) -> None:
        try:
            result = job()
            self._publish()
        except Exception as fault:
            if not isinstance(fault, BadInput | Illegal):
                _log.exception("The table could not finish a job")
            done.set_exception(fault)
        else:
            done.set_result(result)

    def _judge(self, frame: Frame, sight: Sight[Any]) -> None:
        size = (frame.pixels.shape[1], frame.pixels.shape[0])
        self._camera = CameraStatus(sight.state, None, sight.advice, size, sight.cells)
        if not (self._paused or self._by_taps):
            for call in self.referee.hear(sight.reading, frame.t):
                for listener in self.calls:
                    listener(call, frame.t)

    def _new_referee(self) -> Referee[Any, Any]:
        house_rules = self._house_rules.setdefault(self.game.name, {})
        return Referee(self.game.rules, self.game.judge(), house_rules, log=self._logged)

    def _logged(self, events: Sequence[Event], match: Match[Any]) -> None:
        self._changes += 1

    def _publish(self) -> None:
        status = self._status(self.status.revision)
        if status == self.status:
            return
        with self._news:
            self.status = status = replace(status, revision=status.revision + 1)
            self._news.notify_all()
        for listener in self._listeners:
            listener(status)

    def _status(self, revision: int) -> Status:
        match = self.match
        if self._shown[0] is not match or self._shown[1] != self._names:
            self._shown = (match, self._names, game_fields(self.game, match, self._names) if match else {})
        return Status(
            revision,
            self._changes,
            self.game.name,
            self.game.title,
            verdict=Verdict("waiting", "The game is paused.") if self._paused else self.referee.verdict,
            by_taps=self._by_taps,
            paused=self._paused,
            names=self._names,
            camera=self._camera,
            warnings=tuple(self._warnings.values()),
            panels=dict(self._panels),
            **{"phase": "setup", "header": dict(self.referee.house_rules), **self._shown[2]},
        )

    def _obey(self, sent: object) -> Json:
        name = sent.get("command") if isinstance(sent, dict) else None
        if not isinstance(name, str) or name not in self._offers:
            raise BadInput(f'Send an object whose "command" is one of: {", ".join(sorted(self._offers))}.')
        model, handler = self._offers[name]
        command = checked(model, sent, "the command")
        if command.id in self._replies:
            return self._replies[command.id]
        if command.seen not in (None, self._changes):
            raise Illegal("stale", "The game has changed meanwhile. Look again, then decide.")
        reply = handler(command) or {}
        if command.id:
            self._replies[command.id] = reply
            if len(self._replies) > _REMEMBERED_COMMANDS:
                self._replies.popitem(last=False)
        return reply

    def _offer_own_commands(self) -> None:
        self.offer("new", commands.NewGame, self._new_game)
        self.offer("play", commands.PlayTurn, lambda c: self._correct(Play(c.entry, corrected=not self._by_taps)))
        self.offer("undo", Command, lambda c: self._correct(TakeBack()))
        self.offer("redo", Command, self._redo)
        self.offer("amend", commands.AmendTurn, lambda c: self._correct(Amend(c.turn, c.entry)))
        self.offer("edit", commands.EditHeader, lambda c: self._correct(Edit(c.header)))
        self.offer("end", commands.End, lambda c: self._correct(Close(c.how)))
        self.offer("answer", commands.Answer, self._answer)
        self.offer("rules", commands.SetRules, self._set_rules)
        self.offer("names", commands.SetNames, self._set_names)
        self.offer("pause", commands.Pause, self._pause)
        self.offer("teach", commands.Teach, lambda c: self.game.teach(c.lesson, self.seen and self.seen[0].pixels))

    def _correct(self, *events: Event) -> None:
        self.referee.correct(*events)

    def _answer(self, command: commands.Answer) -> None:
        self.referee.answer(command.choice)

    def _redo(self, command: Command) -> None:
        if not self.match or not self.match.undone:
            raise Illegal("nothing-to-redo", "There is no turn to redo.")
        self._correct(Play(self.match.undone[0].entry, self.match.undone[0].corrected))

    def _new_game(self, command: commands.NewGame) -> None:
        if command.game not in (None, *self.games):
            raise BadInput(f"The games are: {', '.join(self.games)}.")
        self.game = self.games[command.game or self.game.name]
        self.referee, self._by_taps, self._paused = self._new_referee(), command.players is not None, False
        self._changes += 1
        if command.players is not None:
            header = {**command.header, "game": self.game.name, "players": command.players}
            self._correct(Open(self.game.deal({**self.referee.house_rules, **header}, self._changes)))

    def _set_rules(self, command: commands.SetRules) -> None:
        if self.match and not self.match.over:
            self._correct(Edit(command.rules))
        for key, value in command.rules.items():
            _put(self._house_rules[self.game.name], key, value)

    def _set_names(self, command: commands.SetNames) -> None:
        self._names = {colour: name for colour, name in {**self._names, **command.names}.items() if name}

    def _pause(self, command: commands.Pause) -> None:
        self._paused = command.paused


def _put(items: dict[str, T], key: str, value: T | None) -> None:
    if value is None:
        items.pop(key, None)
    else:
        items[key] = value
