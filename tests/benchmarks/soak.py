"""Fifty simulated games in one process, through the real reader, archive, coach, lights and page, while things fail.

Phones come and go, the camera and the LED controller drop out and return, the clock jumps and the disk fills.
It passes if every game that was announced is in the archive, and memory, threads and open files stay flat. Linux only.
"""

import contextlib
import http.client
import json
import os
import queue
import random
import resource
import socket
import statistics
import tempfile
import threading
import time
from collections import Counter
from pathlib import Path

import click
import cv2

from companion.appliance.box import Box
from companion.archive.archive import Archive
from companion.cli.options import make_games
from companion.coaching.coaching import attach as attach_coach
from companion.settings import Settings
from companion.simulation.camera import VirtualCamera
from companion.table.lookout import Lookout
from companion.table.table import Table
from companion.web.key import TableKey
from companion.web.server import Server

LOOPBACK = "127.0.0.1"
PHONES = 3
FLAT = {"MB": 15, "threads": 2, "files": 6}
"""By how much the last fifth of the games may exceed the second fifth, in the median. The first is for warming up."""


class FlakyCamera:
    """Drops frames as a busy Pi does, so that the games go quickly, and now and then loses its cable."""

    ended = False

    def __init__(self, scene, tally):
        self.trouble, self._camera, self._tally = None, VirtualCamera(scene, speed=None), tally
        self._chance = random.Random(1)

    def read(self, timeout):
        self.trouble = None
        if self._chance.random() < 0.004:
            self._tally["camera outages"] += 1
            self.trouble = "The camera has stopped sending pictures."
            self._skip(20)
            return None
        self._skip(1 if self._camera.scene.stage.clear else 3)
        return self._camera.read()

    def _skip(self, frames):
        for _ in range(frames):
            self._camera.skip()

    def close(self):
        self._camera.close()


class Mishaps:
    """The clock, the disk and the LED controller. Each changes its state between games."""

    def __init__(self, tally):
        self._tally, self._offset, self._chance = tally, 0, random.Random(2)
        self._room = resource.getrlimit(resource.RLIMIT_FSIZE)
        self._controller = self._listen(0)
        self.led_port = self._controller.getsockname()[1]

    def clock(self):
        return time.time() + self._offset

    def before_game(self, number):
        self._offset = self._chance.uniform(-1, 1) * 365 * 86400
        self._tally["clock jumps"] += 1
        if number % 7 in (3, 4):
            resource.setrlimit(resource.RLIMIT_FSIZE, (0, self._room[1]))
            self._tally["games on a full disk"] += 1
        if number % 5 == 1:
            self._controller.close()
            self._tally["LED outages"] += 1
        elif number % 5 == 3:
            self._controller = self._listen(self.led_port)

    def make_room(self):
        resource.setrlimit(resource.RLIMIT_FSIZE, self._room)

    def close(self):
        self.make_room()
        self._controller.close()

    def _listen(self, port):
        controller = socket.socket(type=socket.SOCK_DGRAM)
        controller.bind((LOOPBACK, port))
        return controller


def visit(port, key, tally, stopping, seed):
    """A phone that looks at something, follows the game for a moment, and hangs up without a word."""
    chance = random.Random(seed)
    paths = ("/", "/api/status", "/api/games", "/api/standings", "/api/camera.jpg", "/api/results.csv")
    while not stopping.wait(chance.uniform(0.5, 3)):
        for path in (chance.choice(paths), "/api/events"):
            with contextlib.closing(http.client.HTTPConnection(LOOPBACK, port, timeout=60)) as phone:
                try:
                    phone.request("GET", path, headers={"Authorization": f"Bearer {key}"})
                    with phone.getresponse() as reply:
                        reply.read(20_000 if path == "/api/events" else None)
                        tally["failed requests"] += reply.status >= 500
                except (OSError, http.client.HTTPException):
                    tally["failed requests"] += 1
        tally["phone visits"] += 1


class Witness:
    """Hears what the phones hear, and notes each game as it leaves the table."""

    def __init__(self, tally):
        self.games, self._tally, self._last = queue.SimpleQueue(), tally, None
        self._warnings = ()

    def __call__(self, status):
        for warning in set(status.warnings) - set(self._warnings):
            self._tally[f"warned: {warning[:24]}..."] += 1
        self._warnings = status.warnings
        if self._last and not status.turns and not status.can_redo:
            self.games.put([line.entry for line in self._last.turns])
        self._last = status if status.turns else None


def footprint():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return {
        "MB": pages * os.sysconf("SC_PAGE_SIZE") // 10**6,
        "threads": len(list(Path("/proc/self/task").iterdir())),
        "files": len(list(Path("/proc/self/fd").iterdir())),
    }


def play(folder, game, count, tally):
    """Gives the games as they were announced, and the process's footprint after each."""
    games, witness, announced, footprints = make_games(folder), Witness(tally), [], []
    with contextlib.ExitStack() as stack:
        mishaps = stack.enter_context(contextlib.closing(Mishaps(tally)))
        leds, off = {"driver": f"wled://{LOOPBACK}:{mishaps.led_port}"}, {"enabled": False}
        box = stack.enter_context(Box(Settings(leds=leds, buttons=off, buzzer=off), folder))
        archive = stack.enter_context(Archive(folder, games, clock=mishaps.clock))
        table, key = Table(games, game, journal=archive.journal), TableKey(folder)
        stack.enter_context(attach_coach(table, archive.history.match))
        scene = table.game.scene({"game": game}, 3, 1)
        table.send({"command": "rules", "rules": dict(scene.house_rules)})
        lookout = Lookout(table, box.correct(FlakyCamera(scene, tally)))
        box.attach(table)
        table.listen(witness)
        for part in (table, lookout):
            part.start()
            stack.callback(part.stop)
        server = stack.enter_context(Server(table, archive.history, key, LOOPBACK, 0, box.colours))
        stopping = threading.Event()
        for seed in range(PHONES):
            phone = threading.Thread(target=visit, args=(server.port, key.value, tally, stopping, seed))
            phone.start()
            stack.callback(phone.join)
        stack.callback(stopping.set)
        stack.callback(mishaps.make_room)
        for number in range(1, count + 1):
            mishaps.before_game(number)
            announced.append(witness.games.get(timeout=1800))
            mishaps.make_room()
            footprints.append(footprint())
            print(f"game {number}: {len(announced[-1])} turns, {footprints[-1]}", flush=True)
    return announced, footprints


@click.command(help=__doc__)
@click.option("--games", "count", default=50, type=click.IntRange(min=5))
@click.option("--game", default="fish", type=click.Choice(list(make_games())))
def main(count, game):
    cv2.setNumThreads(1)
    tally = Counter({"failed requests": 0})
    with tempfile.TemporaryDirectory() as name:
        announced, footprints = play(Path(name), game, count, tally)
        with Archive(Path(name), make_games()) as archive:
            stored = [json.loads(line)["moves"] for line in archive.history.export()]
    lost = sum(entries not in stored for entries in announced)
    print(f"{count} games, {lost} lost, in {time.process_time():.0f} CPU s")
    for what, times in sorted(tally.items()):
        print(f"{times:6} {what}")
    fifth, grown = count // 5, False
    for what, allowed in FLAT.items():
        values = [each[what] for each in footprints]
        early, late = statistics.median(values[fifth : 2 * fifth]), statistics.median(values[-fifth:])
        print(f"{what}: {early:g} early, {late:g} late, {max(values)} at most")
        grown |= late - early > allowed
    raise SystemExit(bool(lost or grown or tally["failed requests"]))


if __name__ == "__main__":
    main()
