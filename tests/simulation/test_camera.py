from dataclasses import replace

import numpy as np
import pytest

from companion.simulation import mishaps
from companion.simulation.camera import VirtualCamera
from companion.simulation.flaws import Flaws
from companion.simulation.hands import Hand
from companion.simulation.light import Strip
from companion.simulation.painter import Painter
from tests.simulation.trials import fish_trial


def camera_on(seed=1, troubles=(), playing=True):
    scene = fish_trial(seed, troubles).scene
    scene.audience.playing = playing
    return VirtualCamera(scene, speed=None)


def around(picture, pixel):
    x, y = map(round, pixel)
    return picture[y - 1 : y + 2, x - 1 : x + 2].mean(axis=(0, 1))


def test_a_seed_fixes_every_pixel():
    one, same, other = camera_on(1), camera_on(1), camera_on(2)
    for _ in range(45):
        frames = one.read(), same.read(), other.read()
    assert frames[0].t == pytest.approx(4.4)
    assert np.array_equal(frames[0].pixels, frames[1].pixels)
    assert not np.array_equal(frames[0].pixels, frames[2].pixels)


def test_frames_of_a_still_table_differ_by_noise_alone():
    camera = camera_on(playing=False)
    first, second = (camera.read().pixels.astype(float) for _ in range(2))
    assert (first - second).std() / 2**0.5 == pytest.approx(camera.scene.stage.optics.noise, rel=0.15)
    assert abs((first - second).mean()) < 0.1


def test_redrawing_only_what_changed_gives_the_picture_of_a_fresh_start():
    camera = camera_on(5, ["tilt", "glare", "pushed-tiles", "led-spill", "close-piles"])
    stage = camera.scene.stage
    stage.optics.noise = 0
    for _ in range(30):
        for _ in range(25):
            camera.skip()
        camera.read()
    while not stage.clear:
        camera.skip()
    assert np.array_equal(camera.read().pixels, Painter(stage).paint())


def test_a_bump_moves_the_picture_and_leaves_the_game_in_it():
    camera = camera_on(3, ["tilt"], playing=False)
    stage, (x, y) = camera.scene.stage, camera.scene.reach
    before = camera.read().pixels
    stage.begin(mishaps.bump(stage))
    after = [camera.read() for _ in range(3)][-1].pixels
    assert np.abs(after.astype(int) - before).mean() > 8
    assert all(stage.optics.lens.shows((x * across, y * down)) for across in (-0.9, 0.9) for down in (-0.9, 0.9))


def test_leds_shine_and_spill_unless_dead():
    camera = camera_on(playing=False)
    optics, colours = camera.scene.stage.optics, np.zeros((2, 3), np.uint8)
    optics.noise, optics.strip = 0, Strip(np.array([(-3, 4.5), (3, 4.5)]), lambda: colours, dead=frozenset({1}))
    dark = camera.read().pixels
    colours[:] = (255, 0, 0)
    gain = camera.read().pixels.astype(int) - dark
    assert around(gain, optics.lens.pixel((-3, 4.5)))[2] > 80
    blue, _, red = around(gain, optics.lens.pixel((-3, 4.8)))
    assert red > blue + 3
    assert not around(gain, optics.lens.pixel((3, 4.5))).any()


def test_auto_exposure_makes_up_for_some_of_a_dimmed_lamp():
    camera = camera_on(troubles=["auto-exposure"], playing=False)
    bright, optics = camera.read().pixels.mean(), camera.scene.stage.optics
    optics.lamps = replace(optics.lamps, level=0.5)
    at_once, *_, later = (camera.read().pixels.mean() for _ in range(25))
    assert at_once * 1.2 < later < bright


def test_a_paced_camera_gives_no_frame_before_its_time():
    camera = VirtualCamera(fish_trial(1, ()).scene, speed=1e-6)
    assert camera.read(0)
    assert camera.read(0) is None
    camera.close()
    assert camera.read(1e6) is None


def reach_of(troubles):
    """The frames of the first reach and of a moment after it, and the number of the first without a hand."""
    camera, frames = camera_on(1, troubles), []
    camera.scene.stage.optics.noise = 0
    while camera.scene.stage.clear:
        camera.skip()
    camera.scene.audience.playing = False
    while not camera.scene.stage.clear:
        frames.append(camera.read().pixels)
    return frames + [camera.read().pixels for _ in range(13)], len(frames)


def detail(picture):
    return np.square(np.diff(picture[::4].astype(float), axis=1)).sum()


def test_the_focus_hunts_after_a_hand_and_then_holds():
    (calm, gone), (hunting, _) = reach_of([]), reach_of(["hunting-focus"])
    assert detail(hunting[gone]) < 0.5 * detail(calm[gone])
    assert np.array_equal(hunting[-1], calm[-1])


def test_only_what_moves_is_smeared():
    (calm, gone), (smeared, _) = reach_of([]), reach_of(["motion-blur"])
    assert detail(smeared[gone - 4]) < detail(calm[gone - 4])
    assert np.array_equal(smeared[gone], calm[gone])


def test_the_table_does_not_show_through_a_smeared_hand_and_a_resting_one_stays_sharp():
    stage = camera_on(1, ["motion-blur"]).scene.stage
    flaws, table = Flaws(stage), np.random.default_rng(0).integers(100, 256, (200, 400, 3), np.uint8)
    resting, moving = Hand(None, (0, 0)), Hand(None, (0, 0))
    for at in (0, 0), (1, 1):
        moving.at, picture = at, table.copy()
        for hand, left in (resting, 50), (moving, 250):
            with flaws.smearing(picture, hand):
                picture[50:150, left : left + 100] = 20
    assert (picture[50:150, 50:150] == 20).all() and (picture[75:125, 275:325] == 20).all()
    assert (picture[50:150, 250] > 40).all()


@pytest.mark.parametrize("trouble", ["wobble", "flicker"])
def test_a_still_table_changes_from_frame_to_frame(trouble):
    camera = camera_on(1, [trouble], playing=False)
    camera.scene.stage.optics.noise = 0
    first, second = (camera.read().pixels.astype(int) for _ in range(2))
    assert 0.5 < np.abs(first - second).mean() < 10


def test_a_low_lamp_casts_long_shadows_and_a_steep_view_is_steep():
    usual, hard = (camera_on(1, troubles).scene.stage.optics for troubles in ([], ["low-lamp", "steep-view"]))
    assert np.hypot(*hard.slant) > 2 * np.hypot(*usual.slant) and 35 <= np.degrees(hard.lens.tilt) <= 55
