"""The one place that names the games."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from companion.games.carcassonne.game import Carcassonne
from companion.games.fish.game import Fish
from companion.games.kit import Game

GAMES: dict[str, Callable[[Path | None], Game[Any]]] = {
    "fish": Fish,
    "carcassonne": Carcassonne,
}
DEFAULT_GAME = "fish"
