import os
from functools import partial
from pathlib import Path
from typing import Any

import click

from companion.appliance.appliance import Appliance
from companion.camera_switch.phone import PhoneCamera
from companion.camera_switch.switch import CameraSwitch, first_source, goes_by_photos
from companion.cli import options
from companion.cli.serving import assembled
from companion.cli.setup import settings_from
from companion.files.recordings import Paced, open_recording
from companion.referee.plain import BadInput
from companion.table.lookout import Lookout
from companion.table.recorder import Recorder
from companion.table.vision_loop import NoCamera, VisionLoop
from hardware.camera import Camera
from hardware.cameras import is_auto, is_live


@click.command("run")
@click.option(
    "--camera",
    metavar="SOURCE",
    help="auto, picam, a webcam's number or path, a URL, a film, a folder of pictures, or none.  [default: auto]",
)
@click.option("--record", type=options.PATH, metavar="DIR", help="Keep the clear views and the events, to replay.")
@click.option("--https-port", type=click.IntRange(0, 65535), metavar="N", help="For a camera phone.  [default: 8443]")
@options.serving
def command(
    record: Path | None, game: str | None, rules: str | None, browser: bool, as_json: bool, **flags: Any
) -> None:
    """Referee a real table, and serve its page to phones.

    The game that was under way is resumed; between games, it finds out which is on the table.
    With no camera, a phone can be one, or a game is scored by taps.
    """
    settings = settings_from(**flags)
    with assembled(settings, settings.data_folder) as parts:
        appliance, asked = parts.appliance, settings.camera.source
        source = first_source(parts.table, asked)
        # A camera that was named must work. Otherwise taps will do, and one that is plugged in later is picked up.
        own: Camera = NoCamera()
        if goes_by_photos(parts.table, asked):
            own = PhoneCamera("", photos=True)
        elif settings.camera.wanted:
            own = _open(appliance, source, patient=is_auto(asked))
        cameras = CameraSwitch(parts.table, source, own, partial(_open, appliance))
        parts.closing.callback(cameras.close)
        rules_for_later = None if options.has_presets(parts.table.game) else rules
        lookout = Lookout(parts.table, follows=game is None, then=partial(parts.choose, None, rules_for_later))
        corrected = appliance.correct(cameras, behind=own)
        vision = VisionLoop(parts.table, corrected, lookout=lookout)
        if cameras.by_photos:
            parts.table.expect_pictures(snapshots=True)
        corrected.on_new_picture = vision.start_afresh
        cameras.listeners += [appliance.change_camera, lambda _: vision.start_afresh()]
        if record:
            Recorder(record, parts.table, vision)
        parts.choose(game, rules)
        parts.serve(vision, as_json, browser, cameras=cameras)


def _open(appliance: Appliance, source: str, patient: bool = True) -> Camera:
    if is_live(source):
        return appliance.open_camera(source, patient=patient)
    if not os.path.lexists(source):
        cameras = "auto, picam, none, a webcam's number or an address such as http://HOST:PORT/video"
        raise BadInput(f"{source} does not exist as a film or a folder. A camera is {cameras}.")
    return Paced(open_recording(Path(source)))
