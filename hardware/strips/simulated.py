"""A strip that exists only in memory, for a table that has no real one."""

from hardware.strip import Colours, StripOptions


class SimulatedStrip:
    """`colours` is what was last shown. It is replaced whole, so any thread may read it."""

    def __init__(self, options: StripOptions) -> None:
        self._options = options
        self.colours = options.dark()

    def show(self, colours: Colours) -> None:
        self.colours = colours.copy()

    def close(self) -> None:
        self.colours = self._options.dark()
