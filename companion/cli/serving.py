"""What `run` and `simulate` share: a table with its archive, lights, coach and page, until it is told to stop."""

import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import click

from companion.appliance.appliance import Appliance
from companion.archive.archive import Archive
from companion.camera_switch.switch import CameraSwitch
from companion.cli import options
from companion.cli.desktop import open_page
from companion.cli.output import say_call, say_camera_invitation, say_invitation
from companion.cli.running import noted
from companion.coach_service.service import attach
from companion.files.kinds import cause
from companion.files.lock import claim
from companion.games.registry import make_games
from companion.settings import Settings, WebSettings
from companion.table import allocator
from companion.table.report import RecentViews
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from companion.web.key import TableKey
from companion.web.server import Server
from companion.web.webhook import Webhook


@dataclass(frozen=True)
class Parts:
    table: Table
    folder: Path
    appliance: Appliance
    web: WebSettings
    make_server: Callable[..., Server]
    closing: ExitStack
    stopped: threading.Event

    def choose(self, game: str | None, rules: str | None, afresh: bool = False) -> None:
        """Flags count as choices made on a phone. Without them, the table goes on as it was."""
        if afresh or game not in (None, self.table.game.name):
            self.table.send({"command": "new", "game": game})
        if switches := options.house_rules(self.table.game, rules):
            self.table.send({"command": "rules", "rules": switches, "later": True})

    def serve(
        self, vision: VisionLoop, as_json: bool, browser: bool, welcome: str = "", cameras: CameraSwitch | None = None
    ) -> None:
        table, recent = self.table, RecentViews(self.table)
        vision.listeners.append(recent.see)
        table.calls.append(recent.hear)
        # An unread pipe would fill up and block the table, so calls are piped only with --json.
        if as_json or sys.stdout.isatty():
            table.calls.append(lambda call, t: say_call(as_json, table.game, call, t))
        self.appliance.attach(table)
        for part in (table, vision):
            part.start()
            self.closing.callback(part.stop)
        server = self.closing.enter_context(self.make_server(cameras, recent))
        if cameras:
            self._serve_https(server)
        self.closing.enter_context(noted(self.folder, server.host, server.port))
        say_invitation(as_json, server.address, server.invitation)
        if welcome and not as_json:
            click.echo(welcome)
        for warning in table.status.warnings:
            click.echo(warning, err=True)
        if browser and not as_json:
            open_page(server.invitation_here)
        self.appliance.ready()
        phone_wanted = cameras is not None and not as_json
        while not self.stopped.wait(1):  # Windows does not interrupt an endless wait for Ctrl-C.
            if phone_wanted and table.status.camera.state == "none":
                phone_wanted = False
                say_camera_invitation(server.invitation)

    def _serve_https(self, server: Server) -> None:
        try:
            server.serve_https(self.folder, None if self.web.https_port == "auto" else self.web.https_port)
        except OSError as fault:  # The game goes on, and a phone can still send photos.
            click.echo(f"No phone can film the table, since its certificate cannot be kept: {cause(fault)}.", err=True)


@contextmanager
def assembled(settings: Settings, folder: Path) -> Iterator[Parts]:
    """Games, taught tiles and calibrations are kept in `folder`."""
    with ExitStack() as stack:
        allocator.share()
        stopped = stack.enter_context(_until_signalled())
        stack.enter_context(claim(folder))
        games = make_games(folder)
        archive = stack.enter_context(Archive(folder, games))
        table = Table(games, settings.table.game, journal=archive.journal, now=time.monotonic)
        appliance = stack.enter_context(Appliance(settings, folder))
        stack.enter_context(attach(table, archive.history.match))
        web, key = settings.web, TableKey(settings.data_folder)
        table.warn("key", key.warning)
        if web.webhook:
            stack.enter_context(Webhook(table, web.webhook))
        make_server = partial(Server, table, archive.history, key, web.host, web.port, appliance.colours, web.names)
        yield Parts(table, folder, appliance, web, make_server, stack, stopped)


@contextmanager
def _until_signalled() -> Iterator[threading.Event]:
    """Ctrl-C, systemd's stop and a closed terminal all lead to the same tidy end."""
    stopped = threading.Event()
    numbers = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]  # as under nohup
    before = {number: signal.signal(number, lambda *_: stopped.set()) for number in heeded}
    try:
        yield stopped
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
