"""What happens at a table besides the game, whichever game it is."""

import math
from collections.abc import Generator, Sequence
from dataclasses import replace

import numpy as np

from companion.referee.plain import Point
from companion.simulation.hands import Hand, Person
from companion.simulation.light import DAYLIGHT, LAMPLIGHT, Strip
from companion.simulation.pieces import Piece, Tile
from companion.simulation.room import frame_of_leds
from companion.simulation.stage import Act, Deed, Stage

_LED_COLOURS = ((255, 0, 0), (0, 255, 0), (0, 60, 255), (255, 190, 0), (255, 255, 255), (0, 0, 0))
_LEDS = 96


def between_turns(stage: Stage, people: Sequence[Person], spot: Point) -> Act:
    """Now and then starts one of the troubles. Most of them go on into the next turn. `spot` is on the board."""
    rng = stage.rng
    if stage.strikes("bumps", 0.04):
        stage.begin(_after(stage, rng.uniform(0, 3), bump(stage)))
    if stage.strikes("lamps", 0.05):
        stage.begin(_after(stage, rng.uniform(0, 3), switch_lamp(stage)))
    if stage.strikes("shadows", 0.1):
        stage.begin(hover(stage, rng.choice(people), spot, rng.uniform(0.2, 5), shadow_only=True))
    if stage.strikes("two-hands", 0.1):
        stage.begin(hover(stage, rng.choice(people), spot, rng.uniform(1, 3)))
    elif stage.strikes("resting-hands", 0.07):
        stage.begin(hover(stage, rng.choice(people), spot, seconds := rng.uniform(3, 9)))
        yield from stage.wait(rng.choice([1, seconds + 2.5]))


def withdraw(stage: Stage, hand: Hand, may_hurry: bool) -> Generator[None, None, bool]:
    """Takes a hand away after a turn, and says whether the next player is reaching in already."""
    if may_hurry and stage.strikes("overlapping-reaches", 0.12):
        stage.begin(stage.leave(hand))
        return True
    yield from stage.leave(hand)
    yield
    return may_hurry and stage.strikes("quick-replies", 0.15)


def bump(stage: Stage) -> Act:
    """Knocks the camera, which swings once and comes to rest a little askew."""
    rng, mounted = stage.rng, stage.mounted
    stage.note(Deed("bump", stage.t))
    aim, turn = stage.near(mounted.aim, 0.5), mounted.turn + math.radians(rng.uniform(-4, 4))
    for swing in (0.3, 0):
        stage.optics.lens = replace(stage.optics.lens, aim=stage.near(aim, swing), turn=turn + swing / 20)
        yield


def switch_lamp(stage: Stage) -> Act:
    lamps, rng = stage.optics.lamps, stage.rng
    stage.note(Deed("lamp", stage.t))
    level, tint = (rng.uniform(0.86, 1), DAYLIGHT) if lamps.level < 0.75 else (rng.uniform(0.45, 0.62), LAMPLIGHT)
    stage.optics.lamps = replace(lamps, level=level, tint=tint, over=stage.near((0, 0), 5))
    yield


def hover(stage: Stage, person: Person, spot: Point, seconds: float, shadow_only: bool = False) -> Act:
    hand = stage.enter(person, spot, left=True)
    hand.flat, hand.shadow_only = True, shadow_only
    yield from stage.glide(hand, spot, 0.8)
    yield from stage.rest(hand, seconds)
    yield from stage.leave(hand)


def pack_up(stage: Stage, people: Sequence[Person]) -> Act:
    """Sweeps everything into the box, a handful at a time."""

    def loose() -> list[Piece]:
        return [piece for piece in stage.resting() if not (isinstance(piece, Tile) and piece.fixed)]

    stage.note(Deed("pack", stage.t))
    while loose():
        hand = stage.enter(stage.rng.choice(people))
        hand.flat = True
        for _ in range(4):
            if nearest := min(loose(), key=lambda piece: math.dist(piece.at, hand.at), default=None):
                yield from stage.glide(hand, nearest.at)
                stage.give(hand, [piece for piece in loose() if piece.is_near(hand.at, 2.2)])
        yield from stage.leave(hand)
    yield from stage.wait(3)
    stage.note(Deed("packed", stage.t))
    yield


def play_of_lights(stage: Stage, reach: Point) -> Act:
    """A strip round the game that changes colour as a referee's would: mostly just after the hands have gone."""
    colours = np.zeros((_LEDS, 3), np.uint8)
    stage.optics.strip = Strip(frame_of_leds((reach[0] + 0.5, reach[1] + 0.5), _LEDS), lambda: colours)
    while True:
        while stage.clear:
            yield
        yield from stage.until_clear()
        for seconds in (0.3, 0.8):
            yield from stage.wait(seconds)
            split = stage.rng.choice([0, stage.rng.randrange(_LEDS)])
            colours[:split], colours[split:] = stage.rng.sample(_LED_COLOURS, 2)


def _after(stage: Stage, seconds: float, act: Act) -> Act:
    yield from stage.wait(seconds)
    yield from act
