"""The virtual table's LEDs: a frame round the game, or the drilled grid under it."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from calibration.template import Grid
from companion.simulation import room
from companion.simulation.lens import Floats
from companion.simulation.light import Strip
from companion.simulation.scene import OnGrid, Scene

Lights: TypeAlias = Callable[[], NDArray[np.uint8]]
_SPILL = 0.1


class VirtualLeds:
    """`set_count` tells the lights how many LEDs there are; without it there can be no grid."""

    def __init__(self, lights: Lights | None, set_count: Callable[[int], None] | None) -> None:
        self.grid_wanted = False
        self.unmapped = False
        """A grid has been laid, and the camera has yet to find it."""
        self.laid = 0
        self._lights, self._set_count = lights, set_count
        self._frame_count: int | None = None
        """Kept while the grid takes the frame's place."""

    @property
    def count(self) -> int:
        return len(self._lights()) if self._lights else 0

    def has_grid_for(self, scene: Scene) -> bool:
        return self._set_count is not None and isinstance(scene, OnGrid)

    def lay(self, scene: Scene) -> None:
        if self._lights is None:
            return
        if self._set_count and self.grid_wanted and isinstance(scene, OnGrid):
            places = _grid_of_leds(scene.grid_pitch)
            if self._frame_count is None:
                self._frame_count, self.unmapped = self.count, True
            self.laid = len(places)
            self._set_count(len(places))
        else:
            self.laid = self._frame_count or self.count
            if self._set_count and self._frame_count:
                self._set_count(self.laid)
            self._frame_count, self.unmapped = None, False
            places = room.frame_of_leds((scene.reach[0] + 0.45, scene.reach[1] + 0.45), self.laid)
        lights, count = self._lights, self.laid
        # The count may change between one frame and the next.
        scene.stage.optics.strip = Strip(places, lambda: np.resize(lights(), (count, 3)), spill=_SPILL)


def _grid_of_leds(pitch: float) -> Floats:
    """The printed template's holes, about the middle of the table."""
    grid = Grid(pitch)
    return np.asarray(grid.leds - (grid.tiles.min(axis=0) + grid.tiles.max(axis=0)) / 2)
