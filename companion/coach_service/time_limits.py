from dataclasses import dataclass


@dataclass(frozen=True)
class TimeLimits:
    """The seconds that the coach takes over each thing."""

    hint: float = 1.0
    move: float = 1.0
    outlook: float = 0.3
    reviewed_turn: float = 0.3
    pause: float = 1.2
    """The least time before a computer moves, so that the previous turn can be seen and heard."""
