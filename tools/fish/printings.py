"""Tiles of made-up editions, so that the network learns what any edition has in common, and reprints of real ones."""

import cv2
import numpy as np

from tools.fish.paint import Image, Random, clouds, fill, hsv, ring, stroke, turned

PITCH = 64
"""The width of a tile in a sprite."""
SIZE = 80
_CORNER = PITCH / 3**0.5


class Edition:
    def __init__(self, rng: Random, painted: list[Image]) -> None:
        """Nearly half of all editions have some of the `painted` fish, if there are any, in other sizes and colours."""
        self.rng, between = rng, rng.uniform
        self.ice = hsv(rng.choice([45, 205]) + between(-20, 20), between(0, 0.16), between(0.78, 0.98))
        if rng.random() < 0.07:
            self.ice = hsv(between(185, 220), between(0.15, 0.4), between(0.75, 0.95))
        self.rim = hsv(between(190, 228), between(0.08, 0.6), between(0.58, 0.92))
        if rng.random() < 0.15:
            self.rim = hsv(between(180, 228), between(0.5, 0.9), between(0.5, 0.85))
        self.floe = between(0.3, 0.41) if rng.random() < 0.5 else 0.0
        self.inner = between(0.78, 0.97)
        self.edge = self.rim * between(0.4, 1.15) if rng.random() < 0.6 else None
        self.mottle, self.uneven = between(0, 0.035), between(0, 0.08)
        alike, large = rng.random() < 0.3, rng.random() < 0.35
        painted = painted if rng.random() < 0.45 else []
        first = _Fish(rng, 3, large, painted)
        self.fish = {count: first if alike else _Fish(rng, count, large, painted) for count in (1, 2, 3)}

    def tile(self, count: int) -> Image:
        """A tile with so many fish, or its back."""
        rng, centre = self.rng, SIZE / 2
        sprite = np.zeros((SIZE, SIZE, 4), np.float32)
        sprite[..., :3] = self.rim
        if self.floe:
            shore = PITCH * self.floe * (1 + 0.055 * rng.standard_normal(18))
            fill(sprite, centre + ring(18, shore * 1.16), (self.rim + self.ice * rng.random()) / 2 + 0.1)
            fill(sprite, centre + ring(18, shore), self.ice)
        else:
            fill(sprite, centre + ring(6, _CORNER * self.inner, np.pi / 2), self.ice)
        if self.edge is not None:
            stroke(sprite, centre + ring(6, _CORNER - 1, np.pi / 2), self.edge, rng.choice([1, 1, 2]))
        if count:
            self.fish[count].draw(rng, sprite, count)
        sprite[..., :3] *= (1 + self.mottle * clouds(rng, SIZE, 12) + self.uneven * rng.uniform(-1.5, 0.7))[..., None]
        return sprite


class _Fish:
    def __init__(self, rng: Random, most: int, large: bool, painted: list[Image]) -> None:
        between = rng.uniform
        self.colour = hsv(between(0, 360), between(0.4, 1), between(0.35, 0.95))
        if rng.random() < 0.35:
            self.colour = hsv(between(0, 360), between(0, 0.45), between(0.15, 0.62))
        self.length = between(0.25, 0.56 if most == 1 and rng.random() < 0.4 else 0.4 if most < 3 else 0.36) * PITCH
        self.girth = between(0.14, 0.38)
        self.layout = rng.choice(["round", "round", "outward", "side by side", "any"])
        self.bend = 0.0
        if most == 2 and rng.random() < 0.45:  # a slim pair that curl round each other
            self.layout, self.bend, self.girth = "round", between(0.3, 0.9), between(0.1, 0.18)
            self.length = between(0.36, 0.52) * PITCH
        if large:
            self.length = between(*{1: (0.5, 0.8), 2: (0.42, 0.62), 3: (0.3, 0.4)}[most]) * PITCH
            self.girth = min(self.girth, 0.4 if most == 1 else 0.24)
        elif rng.random() < 0.15:
            self.length *= 0.8
        self.spread = between(1.0, 1.5)
        self.markings = rng.choice(["none", "none", "stripes", "spots", "shaded"])
        self.second = self.colour * between(0.3, 0.7) + between(0, 0.45) * hsv(between(0, 360), between(0, 1), 1)
        self.outline = self.colour * between(0.2, 0.7) if rng.random() < 0.5 else None
        self.belly, self.eye, self.fins = rng.random() < 0.4, rng.random() < 0.6, rng.random() < 0.5
        self.art = _recoloured(rng, painted[rng.integers(len(painted))]) if painted else None

    def draw(self, rng: Random, sprite: Image, count: int) -> None:
        wide = self.girth * self.length
        radius = max(wide * (1.15 if count == 2 else 1.3), 0.095 * PITCH)
        if self.layout != "side by side" and not self.bend:
            radius = max(radius, self.length * (0.42 if count == 3 or self.layout != "round" else 0.3))
        radius = min(radius * self.spread * (1.1 if self.bend else 1), 0.24 * PITCH) * (count > 1)
        phase = rng.uniform(0, 2 * np.pi)
        places = ring(count, radius, phase)
        if self.layout == "side by side" and count == 3 and wide < 0.08 * PITCH and rng.random() < 0.4:
            places = turned(np.array([[-0.2, 0], [0, 0], [0.2, 0]]) * PITCH, phase)
        for index, place in enumerate(places + rng.normal(0, 0.6, places.shape) + rng.normal(0, 1.2, 2)):
            outward = phase + index * 2 * np.pi / count
            heading = {"round": outward + np.pi / 2, "outward": outward, "side by side": phase + np.pi / 2}
            angle = heading.get(self.layout, rng.uniform(0, 2 * np.pi)) + rng.normal(0, 0.12)
            self._draw_one(sprite, place + SIZE / 2, angle)

    def _draw_one(self, sprite: Image, at: Image, angle: float) -> None:
        def placed(points: Image) -> Image:
            bent = np.column_stack([points[:, 0], points[:, 1] + self.bend * points[:, 0] ** 2])
            result: Image = at + turned(bent * self.length, angle)
            return result

        if self.art is not None:
            height, width = self.art.shape[:2]
            corners = turned(np.array([[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5]]) * (1, 2 * self.girth + 0.15), angle)
            own = np.float32([[0, 0], [width, 0], [0, height]])
            warp = cv2.getAffineTransform(own, np.float32(at + corners * self.length))
            art = cv2.warpAffine(self.art, warp, (SIZE, SIZE))
            sprite[..., :3] += art[..., :3] - sprite[..., :3] * art[..., 3:]
            return
        body = ring(14, 1.0) * (0.37, self.girth) + (0.13, 0)
        tail = np.array([[-0.18, 0], [-0.5, -0.17], [-0.43, 0], [-0.5, 0.17]])
        fins = np.array([[0.2, 0], [0, -self.girth - 0.12], [0.05, 0], [0, self.girth + 0.12]])
        for part in (tail, *[fins] * self.fins, body):
            fill(sprite, placed(part), self.colour)
            if self.outline is not None:
                stroke(sprite, placed(part), self.outline, 1)
        if self.markings == "shaded":
            for share in (0.8, 0.55, 0.3):
                fill(sprite, placed(body * share + (0.04, 0)), self.colour * share + self.second * (1 - share))
        for along in (-0.05, 0.1, 0.25):
            if self.markings == "stripes":
                stroke(sprite, placed(np.array([[along, -0.8], [along, 0.8]]) * (1, self.girth)), self.second, 1)
            elif self.markings == "spots":
                fill(sprite, placed(ring(6, 0.04) + np.array([along, along % 0.1 - 0.04])), self.second)
        if self.belly:
            fill(sprite, placed(body * (0.7, 0.4) + (0.04, self.girth * 0.3)), self.colour * 0.6 + 0.38)
        if self.eye:
            fill(sprite, placed(ring(6, 0.06) + np.array([0.32, 0])), np.ones(3))


def _recoloured(rng: Random, art: Image) -> Image:
    inks = cv2.cvtColor(art[..., :3], cv2.COLOR_BGR2HSV)
    inks[..., 0] = (inks[..., 0] + rng.normal(0, 10 if rng.random() < 0.5 else 120)) % 360
    colours = cv2.cvtColor(inks, cv2.COLOR_HSV2BGR) ** rng.uniform(0.7, 1.3)
    return np.dstack([colours * art[..., 3:], art[..., 3]])


def reprinted(rng: Random, faces: list[Image]) -> list[Image]:
    """Real art as another press, a smaller cut or years of sun would leave it."""
    zoom = cv2.getRotationMatrix2D((SIZE / 2, SIZE / 2), 0, rng.uniform(0.92, 1.22))
    inks = cv2.cvtColor(
        np.hstack([cv2.warpAffine(f, zoom, (SIZE, SIZE), borderMode=cv2.BORDER_REPLICATE) for f in faces]),
        cv2.COLOR_BGR2HSV,
    )
    blue = (np.abs(inks[..., 0] - 200) < 30).astype(np.float32)
    inks[..., 0] += blue * rng.uniform(-5, 32) + (1 - blue) * rng.normal(0, 8 if rng.random() < 0.8 else 90)
    inks[..., 0] %= 360
    inks[..., 1] *= rng.uniform(0.6, 1.1) * (1 - blue * rng.uniform(0, 0.5))
    printed = cv2.cvtColor(inks, cv2.COLOR_HSV2BGR).clip(0, 1) ** rng.uniform(0.6, 1.25)
    return np.hsplit(printed + (0.92 - printed) * rng.uniform(0, 0.5) ** 2, len(faces))


def other_game_tile(rng: Random) -> Image:
    """A hexagon that is not ours: land with a numbered disc, or coloured tracks."""
    sprite, centre = np.zeros((SIZE, SIZE, 4), np.float32), SIZE / 2
    tracks = rng.random() < 0.4
    ground = hsv(
        rng.uniform(-60, 150), rng.uniform(0.1, 0.9), rng.uniform(0.05, 0.3) if tracks else rng.uniform(0.3, 0.9)
    )
    sprite[..., :3] = ground if tracks else hsv(42, rng.uniform(0.2, 0.5), 0.9)
    fill(sprite, centre + ring(6, _CORNER * 0.9, np.pi / 2), ground)
    sprite[..., :3] *= 1 + rng.uniform(0, 0.25) * clouds(rng, SIZE, 20)[..., None]
    if tracks:
        for ends in rng.permutation(ring(6, PITCH / 2 - 3)).reshape(3, 2, 2):
            path = np.array([ends[0], ends.mean(0) * 0.6, ends[1]])
            stroke(sprite, centre + path, hsv(rng.uniform(0, 360), 0.85, 0.85), 6, closed=False)
    else:
        fill(sprite, centre + ring(16, rng.uniform(0.13, 0.21) * PITCH), hsv(42, rng.uniform(0.05, 0.4), 0.92))
        cv2.putText(digits := np.zeros((SIZE, SIZE), np.uint8), str(rng.integers(2, 13)), (33, 45), 0, 0.4, 255, 1)
        sprite[digits > 128, :3] = 0.1
    return sprite
