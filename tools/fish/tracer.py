"""Traces the light on a layout with Mitsuba. That is the dear part, so it is done once and painted many times."""

from dataclasses import dataclass
from typing import Any

import cv2
import drjit as dr
import mitsuba as mi
import numpy as np

from tools.fish.figures import PARTS
from tools.fish.layout import FIGURE, Layout
from tools.fish.paint import Image, Random
from tools.fish.solids import mesh

_SHADOW_RAYS, _SKY_RAYS = 2, 4


@dataclass(frozen=True)
class Traced:
    """For each pixel."""

    paint: Image
    """The thing that it shows, times the number of parts, plus the part."""
    x: Image
    y: Image
    up: Image
    """Where on the table it is, and how far its surface faces upwards."""
    light: Image
    """From each lamp, from the room, and bounced off the table."""
    shine: Image
    """Each lamp's highlight."""
    bounce: Image
    bouncer: Image
    """The share of its light that comes off a figure, and that figure's paint."""


def trace(rng: Random, layout: Layout) -> Traced:
    mi.set_variant("llvm_ad_rgb")
    dr.set_thread_count(1)
    parts = [(index, thing, solid) for index, thing in enumerate(layout.things) for solid in thing.solids]
    corners, faces, solid_of = mesh([solid for *_, solid in parts])
    paints = np.array([index * len(PARTS) + solid.part for index, _, solid in parts], np.uint32)[solid_of]
    of_figure = np.array([thing.what == FIGURE for _, thing, _ in parts], np.float32)[solid_of]
    scene, (width, height) = _scene(corners, faces), layout.size

    y, x = np.mgrid[:height, :width].reshape(2, -1)
    ways = (np.linalg.inv(layout.camera[:, :3]) @ np.array([x, y, np.ones_like(x)])).astype(np.float32)
    way = dr.normalize(mi.Vector3f(*ways))
    hit = scene.ray_intersect(mi.Ray3f(mi.Point3f(*_opaque(layout.eye)), way))
    normal, dice = hit.sh_frame.n, mi.load_dict({"type": "independent"})
    dice.seed(int(rng.integers(2**31)), width * height)

    direct, shine = [], []
    on_figure = dr.gather(mi.Float, mi.Float(of_figure), hit.prim_index) > 0
    polish = dr.select(on_figure, *_opaque(np.exp(rng.uniform((2.3, 3), (4.6, 6)))))
    for lamp in layout.lamps:
        far = np.linalg.norm(lamp[:3])
        *place, radius, strength = _opaque(np.append(lamp, far**2 / max(0.4, lamp[2] / far)))
        towards, seen = mi.Point3f(*place) - hit.p, mi.Float(0)
        for _ in range(_SHADOW_RAYS):
            target = mi.Point3f(*place) + radius * mi.warp.square_to_uniform_sphere(dice.next_2d())
            seen += dr.select(scene.ray_test(hit.spawn_ray_to(target)), 0, 1 / _SHADOW_RAYS)
        seen *= strength / dr.squared_norm(towards)
        towards = dr.normalize(towards)
        direct.append(seen * dr.maximum(dr.dot(normal, towards), 0))
        shine.append(seen * dr.exp(polish * (dr.dot(normal, dr.normalize(towards - way)) - 1)))

    sky, bounce, bouncer = mi.Float(0), mi.Float(0), mi.UInt32(0)
    for ray in range(_SKY_RAYS):
        stratum = (dice.next_2d() + mi.Point2f(ray % 2, ray // 2)) / 2
        met = scene.ray_intersect_preliminary(hit.spawn_ray(hit.to_world(mi.warp.square_to_cosine_hemisphere(stratum))))
        figure = dr.gather(mi.Float, mi.Float(of_figure), met.prim_index, met.is_valid())
        sky += dr.select(met.is_valid(), 0, 1 / _SKY_RAYS)
        bounce += figure / _SKY_RAYS
        bouncer = dr.select(figure > 0, met.prim_index, bouncer)

    wanted = [hit.prim_index, bouncer, hit.p.x, hit.p.y, normal.z, *direct, sky, 1 - sky - bounce, *shine, bounce]
    dr.eval(wanted)
    face, bounced, x, y, up, *layers, share = (each.numpy().reshape(height, width) for each in wanted)
    light = cv2.GaussianBlur(cv2.merge(layers[:4]), (3, 3), 0.6)
    return Traced(paints[face], x, y, up, light, cv2.merge(layers[4:]), share, paints[bounced])


def _scene(corners: Image, faces: Image) -> Any:
    shape = mi.Mesh("table", len(corners), len(faces), has_vertex_normals=True)
    buffers = mi.traverse(shape)
    buffers["vertex_positions"] = mi.Float(corners.astype(np.float32).ravel())
    buffers["faces"] = mi.UInt32(faces.astype(np.uint32).ravel())
    buffers.update()
    return mi.load_dict({"type": "scene", "table": shape})


def _opaque(numbers: Image) -> list[Any]:
    """Numbers that are not built into the compiled kernel, so that one kernel serves every layout."""
    return [dr.opaque(mi.Float, float(number)) for number in numbers]
