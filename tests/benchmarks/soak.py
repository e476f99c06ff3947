"""Fifty simulated games in one process, through the real reader, archive, coach, lights and page, while things fail.

Every tenth game, from the third on, is Carcassonne. Phones come and go, the camera and the LED controller drop out and
return, the clock jumps and the disk fills. It passes if every game that was announced is in the archive, and memory,
threads and open files stay flat. Linux only.
"""

import contextlib
import json
import os
import queue
import statistics
import tempfile
import threading
from collections import Counter
from pathlib import Path

import click
import cv2

from companion.appliance.appliance import Appliance
from companion.archive.archive import Archive
from companion.coach_service.service import attach as attach_coach
from companion.games.registry import make_games
from companion.settings import Settings
from companion.table.table import Table
from companion.table.vision_loop import VisionLoop
from companion.web.key import TableKey
from companion.web.server import Server
from tests.benchmarks.hardships import LOOPBACK, Disk, FlakyCamera, JumpyClock, LedController, visit

PHONES, PLAYERS = 3, 3
FLAT = {"MB": 15, "threads": 2, "files": 6}
"""By how much the last fifth of the games may exceed the second fifth, in the median. The first is for warming up."""
FAULTS = ("failed requests", "LED controllers left dark")


def game_for(number):
    return "carcassonne" if number % 10 == 3 else "fish"


class Evening:
    """Hears what the phones hear, notes each game as it leaves the table, and changes boxes when that is due."""

    def __init__(self, table, tally):
        self.games, self._table, self._tally = queue.SimpleQueue(), table, tally
        self._number, self._last, self._warnings = 1, None, ()
        self.camera = FlakyCamera(self._new_scene(), tally)
        table.listen(self._hear)

    def _hear(self, status):
        for warning in set(status.warnings) - set(self._warnings):
            self._tally[f"warned: {warning[:24]}..."] += 1
        self._warnings, last = status.warnings, self._last
        self._last = status if status.turns else None
        if last and not status.turns and not status.can_redo:
            self._number += 1
            self.games.put(last)
        elif last and status.phase == "over":
            self.camera.soon(self._change_box)

    def _change_box(self):
        """The same game again is found by the camera. Another is chosen, as on a phone."""
        wanted = game_for(self._number + 1)
        if self._table.status.phase == "over" and wanted != self._table.game.name:
            self._table.send({"command": "new", "game": wanted})
            self.camera.show(self._new_scene())

    def _new_scene(self):
        game = self._table.game
        scene = game.scene({"game": game.name}, PLAYERS, self._number)
        self._table.send({"command": "rules", "rules": dict(scene.house_rules)})
        return scene


def footprint():
    pages = int(Path("/proc/self/statm").read_text().split()[1])
    return {
        "MB": pages * os.sysconf("SC_PAGE_SIZE") // 10**6,
        "threads": len(list(Path("/proc/self/task").iterdir())),
        "files": len(list(Path("/proc/self/fd").iterdir())),
    }


def play(folder, count, tally):
    """Gives the games as they were announced, and the process's footprint after each."""
    games, disk, announced, footprints = make_games(folder), Disk(tally), [], []
    with contextlib.ExitStack() as stack:
        controller = stack.enter_context(contextlib.closing(LedController(tally)))
        leds, off = {"driver": f"wled://{LOOPBACK}:{controller.port}"}, {"enabled": False}
        appliance = stack.enter_context(Appliance(Settings(leds=leds, buttons=off, buzzer=off), folder))
        archive = stack.enter_context(Archive(folder, games, clock=JumpyClock(tally)))
        table, key = Table(games, game_for(1), journal=archive.journal), TableKey(folder)
        stack.enter_context(attach_coach(table, archive.history.match))
        evening = Evening(table, tally)
        vision = VisionLoop(table, appliance.correct(evening.camera))
        appliance.attach(table)
        for part in (table, vision):
            part.start()
            stack.callback(part.stop)
        server = stack.enter_context(Server(table, archive.history, key, LOOPBACK, 0, appliance.colours))
        stopping = threading.Event()
        for seed in range(PHONES):
            phone = threading.Thread(target=visit, args=(server.port, key.value, tally, stopping, seed))
            phone.start()
            stack.callback(phone.join)
        stack.callback(stopping.set)
        stack.callback(disk.make_room)
        for number in range(1, count + 1):
            if number % 7 in (3, 4):
                disk.fill()
            if number % 5 == 2:
                controller.switch_off()
            elif number % 5 == 4:
                controller.switch_on()
            last = evening.games.get(timeout=600)
            disk.make_room()
            announced.append([line.entry for line in last.turns])
            footprints.append(footprint())
            tally["games followed to their end"] += bool(last.winners)
            print(f"game {number}: {last.game}, {len(last.turns)} turns, {footprints[-1]}", flush=True)
    return announced, footprints


@click.command(help=__doc__)
@click.option("--games", "count", default=50, type=click.IntRange(min=5))
def main(count):
    cv2.setNumThreads(1)
    tally = Counter(dict.fromkeys(FAULTS, 0))
    with tempfile.TemporaryDirectory() as name:
        announced, footprints = play(Path(name), count, tally)
        with Archive(Path(name), make_games()) as archive:
            stored = [json.loads(line)["moves"] for line in archive.history.export()]
    lost = sum(entries not in stored for entries in announced)
    print(f"{count} games, {lost} lost, in {sum(os.times()[:4]):.0f} CPU s")
    for what, times in sorted(tally.items()):
        print(f"{times:6} {what}")
    fifth, grown = count // 5, False
    for what, allowed in FLAT.items():
        values = [each[what] for each in footprints]
        early, late = statistics.median(values[fifth : 2 * fifth]), statistics.median(values[-fifth:])
        print(f"{what}: {early:g} early, {late:g} late, {max(values)} at most")
        grown |= late - early > allowed
    raise SystemExit(bool(lost or grown or any(tally[fault] for fault in FAULTS)))


if __name__ == "__main__":
    main()
