"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from companion.games.kit import Game
from companion.games.registry import DEFAULT_GAME, GAMES
from companion.referee.plain import Json

# The code that reads a path says what is wrong with it, in one sentence.
PATH = click.Path(path_type=Path, readable=False)

game = click.option(
    "--game",
    type=click.Choice(list(GAMES), case_sensitive=False),
    help=f"The game.  [default: the one that is seen, or else {DEFAULT_GAME}]",
)
rules = click.option(
    "--rules",
    type=click.Choice(["casual", "printed"], case_sensitive=False),
    help="The rules, in a game that has both.  [default: casual]",
)
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")
config = click.option("--config", type=PATH, metavar="FILE", help="The settings file.")
data = click.option("--data", type=PATH, metavar="DIR", help="The folder for stored games, the key and taught tiles.")
host = click.option("--host", help="The address to listen on.  [default: all]")
port = click.option("--port", type=click.IntRange(0, 65535), metavar="N", help="The page's port.  [default: 8080]")
leds = click.option("--leds", metavar="SPEC", help="The LED strip, such as wled://HOST:PORT, simulated or none.")
browser = click.option("--no-browser", "browser", flag_value=False, default=True, help="Do not open the page.")


def serving(command: Callable[..., None]) -> Callable[..., None]:
    """The options of a command that serves a table."""
    for option in reversed((game, rules, host, port, data, config, leds, browser, as_json)):
        command = option(command)
    return command


def house_rules(of: Game[Any], preset: str | None) -> Json:
    """What `--rules` means for a game: nothing, unless it has such a switch."""
    return {"rules": preset} if preset and has_presets(of) else {}


def has_presets(game: Game[Any]) -> bool:
    return any(option.key == "rules" for option in game.options)
