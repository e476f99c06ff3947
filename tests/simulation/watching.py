"""Puts one simulated game before a reader, a judge and a referee, in line, and keeps all that they said."""

import time
from dataclasses import dataclass, field

from companion.referee.referee import Referee
from companion.simulation.camera import VirtualCamera
from companion.table.replay import guesses


@dataclass
class Said:
    """A call, with its pixels turned into points on the table."""

    event: str
    t: float
    details: dict
    origin: tuple | None = None
    target: tuple | None = None


@dataclass
class Watched:
    deeds: list = field(default_factory=list)
    said: list = field(default_factory=list)
    match: object = None
    """The referee's game just before the players packed up, and its verdict then."""
    verdict: object = None
    frames: int = 0
    drawing_seconds: float = 0
    watching_seconds: float = 0


def watch(
    game, scene, house_rules, on_frame=lambda frame, observation, referee: None, misread=None, enough=lambda: False
):
    """Plays the scene's first game until it is packed away. Questions get the judge's best guess, as in a replay."""
    camera, reader = VirtualCamera(scene, speed=None), game.reader()
    referee = Referee(game.rules, game.judge(), house_rules)
    watched, stage = Watched(), scene.stage
    while not (enough() or any(deed.kind == "packed" for deed in stage.deeds)):
        began = time.process_time()
        frame = camera.read()
        drawn = time.process_time()
        observation = reader.see(frame, referee.match)
        reading = misread(observation.reading, frame.t, referee.match) if misread else observation.reading
        calls = referee.hear(reading, frame.t)
        if calls or reading is not None:
            calls += guesses(referee)
        watched.frames += 1
        watched.drawing_seconds += drawn - began
        watched.watching_seconds += time.process_time() - drawn
        watched.said += [_on_table(call, frame.t, stage.optics.lens) for call in calls]
        if not any(deed.kind == "pack" for deed in stage.deeds):
            watched.match, watched.verdict = referee.match, referee.verdict
        on_frame(frame, observation, referee)
    watched.deeds = list(stage.deeds)
    return watched


def rehearse(scene, each_frame=lambda: None):
    """The deeds of the scene's first game, played with no camera."""
    camera = VirtualCamera(scene, speed=None)
    while not (scene.stage.deeds and scene.stage.deeds[-1].kind == "packed"):
        camera.skip()
        each_frame()
    return list(scene.stage.deeds)


def _on_table(call, t, lens):
    origin, target = (call.details.get(key) and lens.spot(call.details[key]) for key in ("from_px", "to_px"))
    return Said(call.event, t, call.details, origin, target)
