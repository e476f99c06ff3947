"""The fish game on the virtual table."""

from companion.games.fish.scene.evening import Scene

__all__ = ["Scene"]
