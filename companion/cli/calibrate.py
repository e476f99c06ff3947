import re
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import click
import numpy as np
from tqdm import tqdm

from calibration.geometry import Points
from calibration.led_survey import Survey
from calibration.template import TILE_MM, write_template
from companion.appliance import steps
from companion.appliance.appliance import Appliance
from companion.appliance.calibrated import CalibratedCamera
from companion.cli import options
from companion.cli.output import say
from companion.cli.setup import settings_from
from companion.files.kinds import writing
from companion.files.lock import claim, make_folder
from companion.files.pictures import write_picture
from companion.games.kit import watched
from companion.games.registry import make_game
from companion.referee.plain import BadInput
from companion.vision.observation import Label
from companion.vision.overlay import draw_overlay
from hardware.camera import CameraError, Picture
from hardware.pi import Pi

_ADVICE = {
    "lens": "Lay out the tiles under the camera, with no figures, and take your hands away.",
    "leds": "The LEDs will flash for about 20 seconds. Keep hands out of the picture.",
}


@click.command("calibrate")
@click.option("--only", type=click.Choice(["lens", "leds"], case_sensitive=False), help="Do just this step.")
@click.option("--corners", metavar='"X,Y X,Y X,Y X,Y"', help="Only set the board's corners, as --picture shows them.")
@click.option("--forget", is_flag=True, help="Only forget the lens, the corners and the LEDs.")
@click.option("--picture", type=options.PATH, metavar="OUT.png", help="Save the camera's view, with the LEDs marked.")
@click.option("--template", type=options.PATH, metavar="OUT.pdf", help="Only write the true-scale plan of an LED grid.")
@click.option("--tile-mm", type=click.IntRange(20, 80), default=int(TILE_MM), help="A tile's width, for --template.")
@click.option("--camera", metavar="SOURCE", help="The live camera.")
@options.leds
@options.game
@options.data
@options.config
@options.as_json
def command(
    only: str | None,
    corners: str | None,
    forget: bool,
    picture: Path | None,
    template: Path | None,
    tile_mm: int,
    game: str | None,
    as_json: bool,
    **flags: Any,
) -> None:
    """Fit a wide lens, and find where each LED lies.

    A table plays without either. While one is running, the same steps are under Set-up on the phone.
    The exit status is 1 if a step failed.
    """
    if template:
        _write_template(template, tile_mm, as_json)
        return
    dragged = _read_corners(corners) if corners is not None else None
    settings = settings_from(**flags)
    folder = make_folder(settings.data_folder)
    read = watched(make_game(game or settings.table.game, folder)).read
    has_strip = settings.leds.driver_on(Pi()).is_real
    names = [] if forget or corners else [only] if only else ["lens", "leds"] if has_strip else ["lens"]
    with ExitStack() as stack:
        try:
            stack.enter_context(claim(folder))
        except BadInput:
            raise BadInput("A table is running here; calibrate under Set-up on a phone, or stop it first.") from None
        appliance = stack.enter_context(Appliance(settings, folder))
        appliance.lights.ask_controller()
        count = appliance.lights.count
        surveys = {"lens": steps.fit_lens(read, count), "leds": steps.map_leds(count)}
        view = stack.enter_context(closing(appliance.correct(appliance.open_camera(settings.camera.source))))
        height, width = _next_picture(view).shape[:2]
        if forget:
            view.keep({"leds": (), "bend": 0, "corners": None})
            say(as_json, {"step": "forget", "ok": True}, "The calibration is forgotten.")
        if dragged is not None:
            _set_corners(view, dragged / (width, height), as_json)
        worked = [_run_step(view, name, surveys[name], as_json) for name in names]
        if view.warning:
            raise BadInput(view.warning)
        if picture:
            _write_view(view, picture)
    raise click.exceptions.Exit(int(not all(worked)))


def _run_step(camera: CalibratedCamera, name: str, survey: Survey[steps.Outcome], as_json: bool) -> bool:
    if sys.stdin.isatty() and not as_json:
        click.pause(f"{_ADVICE[name]} Press any key to go on.")
    camera.begin(name, survey)
    with tqdm(total=1.0, desc=name, bar_format="{l_bar}{bar}|", leave=False, disable=None) as bar:
        while task := camera.task:
            bar.update(task.progress - bar.n)
            camera.read(1)
    say(as_json, {"step": name, "ok": not camera.failed, "text": camera.message}, camera.message)
    return not camera.failed


def _next_picture(camera: CalibratedCamera) -> Picture:
    if frame := camera.read(10):
        return frame.pixels
    raise CameraError(camera.trouble or "The camera gives no pictures.")


def _read_corners(text: str) -> Points:
    numbers = re.findall(r"-?\d+(?:\.\d+)?", text)
    if len(numbers) != 8:
        raise BadInput('--corners takes four points in pixels, such as "200,90 1050,90 1080,640 180,640".')
    return np.array(numbers, np.float64).reshape(4, 2)


def _set_corners(camera: CalibratedCamera, fractions: Points, as_json: bool) -> None:
    if fractions.min() < 0 or fractions.max() > 1:
        raise BadInput("The corners must lie within the picture; see it with --picture.")
    camera.set_corners(fractions)
    say(as_json, {"step": "corners", "ok": True}, "The board will be looked for within those corners.")


def _write_view(camera: CalibratedCamera, path: Path) -> None:
    pixels = _next_picture(camera)
    places = camera.view.leds.tolist() if camera.view else []
    labels = [Label((x, y), str(number)) for number, (x, y) in enumerate(places, 1) if not np.isnan(x)]
    write_picture(path, draw_overlay(pixels, labels))


def _write_template(path: Path, tile_mm: int, as_json: bool) -> None:
    with writing(path):
        count = write_template(path, tile_mm)
    say(as_json, {"step": "template", "ok": True, "leds": count}, f"Wrote {path}: {count} LEDs for {tile_mm} mm tiles.")
