"""Carcassonne on the virtual table."""

from companion.games.carcassonne.scene.evening import Scene

__all__ = ["Scene"]
