"""What befalls a table in the soak: its camera, clock, disk, LED controller and phones."""

import contextlib
import http.client
import json
import random
import resource
import socket
import time

from companion.simulation.camera import VirtualCamera

LOOPBACK = "127.0.0.1"


class FlakyCamera(VirtualCamera):
    """Drops frames as a busy Pi does, so that the games go quickly, and now and then loses its cable."""

    def __init__(self, scene, tally):
        super().__init__(scene, speed=None)
        self._tally, self._chance = tally, random.Random(1)

    def read(self, timeout=0):
        lost = self._chance.random() < 0.004
        self._tally["camera outages"] += lost
        self.trouble = "The camera has stopped sending pictures." if lost else None
        for _ in range(20 if lost else 1 if self.scene.stage.clear else 3):
            self.skip()
        return None if lost else super().read()


class JumpyClock:
    """Now and then it is set by up to a year, either way, as on a Pi that has no battery."""

    def __init__(self, tally):
        self._tally, self._offset, self._chance = tally, 0, random.Random(2)

    def __call__(self):
        if self._chance.random() < 0.03:
            self._offset = self._chance.uniform(-1, 1) * 365 * 86400
            self._tally["clock jumps"] += 1
        return time.time() + self._offset


class Disk:
    """It is full when no file may grow: the system then refuses every write."""

    def __init__(self, tally):
        self._tally, self._room = tally, resource.getrlimit(resource.RLIMIT_FSIZE)

    def fill(self):
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, self._room[1]))
        self._tally["games on a full disk"] += 1

    def make_room(self):
        resource.setrlimit(resource.RLIMIT_FSIZE, self._room)


class LedController:
    def __init__(self, tally):
        self._tally, self._socket, self.port = tally, None, 0
        self.switch_on()

    def switch_on(self):
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.bind((LOOPBACK, self.port))
        self.port = self._socket.getsockname()[1]

    def switch_off(self):
        """Notes first whether the table had found it again since it was last switched on."""
        try:
            self._socket.recv(1, socket.MSG_DONTWAIT)
        except BlockingIOError:
            self._tally["LED controllers left dark"] += 1
        self._tally["LED outages"] += 1
        self.close()

    def close(self):
        self._socket.close()


def visit(port, key, tally, stopping, seed):
    """A phone that looks at something, answers any question, follows the game for a moment and hangs up."""
    chance = random.Random(seed)
    paths = ("/", "/api/games", "/api/standings", "/api/camera.jpg", "/api/results.csv")
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}

    def ask(path, command=None):
        with contextlib.closing(http.client.HTTPConnection(LOOPBACK, port, timeout=60)) as phone:
            phone.request("POST" if command else "GET", path, command and json.dumps(command), headers)
            with phone.getresponse() as reply:
                tally["failed requests"] += reply.status >= 500
                return reply.read(20_000 if path == "/api/events" else None)

    while not stopping.wait(chance.uniform(0.5, 3)):
        try:
            ask(chance.choice(paths))
            status = json.loads(ask("/api/status"))
            if status["verdict"]["kind"] == "question" and (choices := status["verdict"]["choices"]):
                ask("/api/commands", {"command": "answer", "choice": choices[0]["id"], "seen": status["changes"]})
                tally["questions answered"] += 1
            ask("/api/events")
        except (OSError, http.client.HTTPException):
            tally["failed requests"] += 1
        tally["phone visits"] += 1
