import random
from contextlib import closing
from typing import Any

import click

from calibration.geometry import Points
from companion.cli import options
from companion.cli.running import SIMULATION_FOLDER
from companion.cli.serving import assembled
from companion.cli.setup import settings_from
from companion.games.kit import simulated
from companion.games.registry import make_game
from companion.simulation.scene import Scene
from companion.simulation_controls.auto_answer import AutoAnswer
from companion.simulation_controls.controls import attach
from companion.table.vision_loop import VisionLoop
from companion.table.written import check_seats

_WELCOME = "Computer players are playing at a virtual table. To see it or to join in, open Table on the page."
_GONE_SECONDS = 60


@click.command("simulate")
@click.option("--players", type=int, default=2, show_default=True, metavar="N", help="How many play.")
@click.option("--seed", type=click.IntRange(0, 2**32 - 1), metavar="N", help="The same seed plays the same games.")
@click.option("--led-grid", is_flag=True, help="Put the LEDs in a grid under the board, and find them.")
@options.serving
def command(
    players: int,
    seed: int | None,
    led_grid: bool,
    game: str | None,
    rules: str | None,
    browser: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Referee a virtual table, and serve its page to phones.

    It needs no hardware, and keeps its games apart from the real ones.
    """
    settings = settings_from(**flags)
    chosen = game or settings.table.game
    simulated(made := make_game(chosen))
    check_seats(made, players)
    with assembled(settings, settings.data_folder / SIMULATION_FOLDER) as parts:
        status = parts.table.status
        # The virtual table is laid anew at each start, so only a game by taps can go on.
        goes_on = status.by_taps and status.phase != "over"
        parts.choose(game if goes_on else chosen, rules, afresh=not goes_on)
        seed = random.getrandbits(30) if seed is None else seed

        def to_camera(pixels: Points) -> Points:
            return camera.view.correction.to_camera(pixels) if camera.view else pixels

        interrupted = status.phase == "playing" and not goes_on
        lights = parts.appliance.lights
        virtual = attach(parts.table, players, seed, lights.colours, to_camera, interrupted, lights.set_count)
        if led_grid:
            parts.table.send({"command": "sim-set", "grid": True})
        camera = parts.closing.enter_context(closing(parts.appliance.correct(virtual, virtual=True)))
        vision = VisionLoop(parts.table, camera)
        camera.on_new_picture = vision.start_afresh
        vision.listeners.append(AutoAnswer(parts.table, lambda: _only_watched(virtual.scene)))
        parts.serve(vision, as_json, browser, _WELCOME)


def _only_watched(scene: Scene) -> bool:
    audience = scene.audience
    return audience.playing and audience.person is None and scene.stage.t - audience.touched > _GONE_SECONDS
