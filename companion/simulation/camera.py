"""The virtual table as a camera."""

import queue
import threading
import time
from collections.abc import Callable

from companion.simulation.painter import Painter
from companion.simulation.scene import Scene
from hardware.camera import Frame

FPS = 10


class VirtualCamera:
    """Every frame is a tenth of a second after the last, so a slow reader slows the players down and misses nothing.

    `speed` is how many times faster than life the frames come; None gives them as fast as they are asked for.
    """

    trouble: str | None = None
    ended = False

    def __init__(self, scene: Scene, speed: float | None = 1) -> None:
        self.speed = speed
        self._frames = 0
        self._due = 0.0
        self._closed = threading.Event()
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self.show(scene)

    def show(self, scene: Scene) -> None:
        """Turns to another table. The clock runs on."""
        self.scene, self._painter = scene, Painter(scene.stage)
        scene.stage.t = self._frames / FPS
        scene.stage.begin(scene.play())

    def soon(self, job: Callable[[], None]) -> None:
        """Runs a job before the next frame: the only way for another thread to touch the scene."""
        self._jobs.put(job)

    @property
    def jobs(self) -> int:
        return self._jobs.qsize()

    def skip(self) -> None:
        """Lets the time of one frame pass unseen."""
        while not self._jobs.empty():
            self._jobs.get()()
        self.scene.stage.advance(self._frames / FPS)
        self._frames += 1

    def read(self, timeout: float = 0) -> Frame | None:
        if self.speed:
            early = max(self._due - time.monotonic(), 0)
            if self._closed.wait(min(early, timeout)) or early > timeout:
                return None
            self._due = max(self._due + 1 / (FPS * self.speed), time.monotonic())
        self.skip()
        return Frame(self._painter.paint(), self.scene.stage.t)

    def close(self) -> None:
        self._closed.set()
