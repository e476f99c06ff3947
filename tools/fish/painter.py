"""Gives a traced layout its tiles, table, figures and lamps, each time other ones."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.arrays import project
from tools.fish import tables
from tools.fish.figures import PARTS, livery, team_colours
from tools.fish.hands import reach_in
from tools.fish.layout import FIGURE, NONE, TABLE, TILE, TRACED_PITCH, Layout
from tools.fish.material import Material
from tools.fish.paint import Image, Random, clouds, fill, hsv, ring, stroke, turned
from tools.fish.printings import PITCH, SIZE, Edition, other_game_tile, reprinted
from tools.fish.tracer import Traced

_TABLE, _TABLE_PITCH, _FACES = 512, 40, 6
_PALETTE = _TABLE + SIZE
"""One sheet holds the table, under it the tiles' faces, and from this row on a pixel for each plain paint."""


@dataclass(frozen=True)
class Painting:
    radiance: Image
    cover: Image
    """By hands, sleeves and heads."""
    kinds: Image
    colours: Image
    teams: list[str]
    """For each of the layout's places: its kind of label, and its figure's paint and that paint's name."""
    light: str
    printing: str
    photographed_table: bool


class Painter:
    def __init__(self, layout: Layout, traced: Traced, material: Material, plain_colours: bool) -> None:
        self._layout, self._traced, self._material, self._plain = layout, traced, material, plain_colours
        things = traced.paint // len(PARTS)
        what = np.array([thing.what for thing in layout.things])[things]
        self._faced = np.where((what == TILE) & (traced.up > 0.9), things, 0)
        centres = np.complex64([complex(*thing.at) for thing in layout.things])
        turns = np.complex64([PITCH * np.exp(-1j * thing.angle) for thing in layout.things])
        on_tile = (traced.x + 1j * traced.y - centres[things]) * turns[things] + complex(SIZE / 2, _TABLE + SIZE / 2)
        self._x, self._y = (
            np.select([what == TABLE, self._faced > 0], [_mirrored(table), tile], plain).astype(np.float32)
            for table, tile, plain in (
                (traced.x, on_tile.real, traced.paint % _TABLE),
                (traced.y, on_tile.imag, _PALETTE + traced.paint // _TABLE),
            )
        )
        self._bounce = cv2.merge([traced.bounce] * 3)

    def paint(self, rng: Random) -> Painting:
        layout, traced = self._layout, self._traced
        sheet = np.zeros((_PALETTE + 4, _TABLE, 4), np.float32)
        palette = sheet[_PALETTE:].reshape(-1, 4)[: len(layout.things) * len(PARTS)].reshape(-1, len(PARTS), 4)
        teams = team_colours(rng, int(rng.choice([2, 3, 4] if self._plain else [2, 3, 4, 12, 12])), self._plain)
        sheet[:_TABLE, :, :3], photographed = self._table(rng, teams[0][1])
        sheet[:_TABLE, :, 3] = rng.uniform(0, 0.5)
        faces, printing = self._faces(rng)
        sheet[_TABLE:_PALETTE, : _FACES * SIZE, :3] = np.hstack([face[..., :3] for face in faces])
        sheet[_TABLE:_PALETTE, :, 3] = rng.uniform(0, 0.45 if rng.random() < 0.8 else 1)

        face_of, team_of = (rng.integers(count, size=len(layout.things)) for count in (_FACES, len(teams)))
        card, gloss, shared = faces[0][0, 0, :3] * 0.5 + hsv(35, 0.3, rng.uniform(0, 0.4)), rng.random(), livery(rng)
        for paints, thing, team in zip(palette, layout.things, team_of, strict=True):
            if thing.what == FIGURE:
                paints[:, :3], paints[:, 3] = [shared.get(part, teams[team][1]) for part in PARTS], 0.85 * gloss
            else:
                paints[:, :3] = card if thing.what == TILE else rng.random(3)
        face_of[0] = 0
        sheet = cv2.add(cv2.multiply(sheet, sheet), (0.01, 0.01, 0.01, 0), dst=sheet)  # from sRGB, nearly
        surface = cv2.remap(sheet, self._x + np.float32(face_of * SIZE).take(self._faced), self._y, cv2.INTER_LINEAR)

        hand = reach_in(rng, layout.size, TRACED_PITCH, self._material.hands) if rng.random() < 0.4 else None
        lamps, light = _lamps(rng)
        falls = self._shaded(rng, hand, light == "sun")
        bounced = sheet[:_PALETTE:16, ::16, :3].mean((0, 1)) * 0.6 + 0.2
        shining = lamps.T @ (0.7, 0.7, 1)
        lit = cv2.transform(falls, np.column_stack([lamps.T, bounced * shining]))
        lit += (palette.reshape(-1, 4)[:, :3] * np.float32(0.6 * shining)).take(traced.bouncer, 0) * self._bounce
        radiance = lit * cv2.cvtColor(surface, cv2.COLOR_BGRA2BGR)
        radiance += cv2.transform(
            traced.shine * cv2.merge([cv2.extractChannel(surface, 3)] * 2), np.float32(1.5 * lamps[:2].T)
        )
        cover = np.zeros(radiance.shape[:2], np.float32)
        if hand is not None and rng.random() < 0.85:
            cover, skin = cv2.extractChannel(hand, 3), cv2.cvtColor(hand, cv2.COLOR_BGRA2BGR)
            alpha = cv2.merge([cover] * 3)
            radiance += cv2.transform(skin * skin / (alpha + 1e-3), np.diag(shining)) - radiance * alpha

        places = layout.places
        kinds = np.array([NONE if printing == "foreign" else p.kind or face_of[p.tile] % 3 for p in places])
        names, colours = zip(*(teams[team_of[place.figure]] for place in places), strict=True)
        return Painting(radiance, cover, kinds, np.array(colours), list(names), light, printing, photographed)

    def _table(self, rng: Random, team: Image) -> tuple[Image, bool]:
        if rng.random() < 0.2:
            photo = self._material.tables[rng.integers(len(self._material.tables))]
            view = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 360), rng.uniform(0.5, 2.5))
            view[:, 2] = rng.uniform(0, 2000, 2)
            return cv2.warpAffine(photo, view, (_TABLE, _TABLE), borderMode=cv2.BORDER_REFLECT), True
        sea, like_a_team = rng.random() < 0.13, team * np.float32(rng.uniform(0.5, 1)) if rng.random() < 0.2 else None
        table = tables.table(rng, _TABLE, sea, like_a_team)
        if sea:
            ink, width = hsv(rng.uniform(190, 220), rng.uniform(0, 0.6), rng.uniform(0.4, 1)), rng.uniform(1, 2.5)
            for cell in self._layout.cells:
                stroke(table, (cell + ring(6, 3**-0.5, np.pi / 2)) * _TABLE_PITCH + _TABLE / 2, ink, width)
        return table, False

    def _faces(self, rng: Random) -> tuple[list[Image], str]:
        if (kind := rng.random()) < 0.02 and not self._plain:
            return [other_game_tile(rng) for _ in range(_FACES)], "foreign"
        if kind < 0.4:
            real = [(some := self._material.faces[face % 3])[rng.integers(len(some))] for face in range(_FACES)]
            return real if self._plain else reprinted(rng, real), "real"
        edition = Edition(rng, self._material.fish)
        return [edition.tile(face % 3 + 1) for face in range(_FACES)], "made-up"

    def _shaded(self, rng: Random, hand: Image | None, sun: bool) -> Image:
        """The traced light, less what a window frame or an arm keeps from the first lamp."""
        size, first, *others = self._layout.size, *cv2.split(self._traced.light)
        if sun:
            panes, angle = np.zeros(size[::-1], np.float32), rng.uniform(0, 7)
            pane, corner = rng.uniform(1.5, 6, 2), rng.uniform(-5, 2, 2)
            for step in ((0, 0), (0, 1), (1, 0), (1, 1)):
                outline = turned((ring(4, 0.62, np.pi / 4) + step) * pane + corner, angle)
                fill(panes, project(self._layout.camera[:, [0, 1, 3]], outline), np.ones(1))
            first = first * cv2.blur(panes, (int(rng.integers(3, 20)),) * 2)
        if hand is not None:
            fall, soft = np.column_stack([np.eye(2), rng.normal(0, 45, 2)]), int(rng.integers(3, 60))
            shadow = cv2.blur(cv2.warpAffine(cv2.extractChannel(hand, 3), fall, size), (soft, soft))
            first = first * (1 - rng.uniform(0.4, 1) * shadow)
        uneven = cv2.resize(np.exp(rng.uniform(0, 0.25) * clouds(rng, 16, 3)), size)
        return cv2.merge([first * uneven, *others])


def _mirrored(along: Image) -> Image:
    """Where a point of the table lies on its picture, which is mirrored at its edges."""
    return np.asarray(_TABLE - np.abs((along * _TABLE_PITCH + _TABLE / 2) % (2 * _TABLE) - _TABLE)).clip(0, _TABLE - 1)


def _lamps(rng: Random) -> tuple[Image, str]:
    """The colours of the two lamps and of the room, a row each, and a name for that light."""
    light = str(rng.choice(["soft", "hard", "mixed", "sun", "coloured"], p=(0.22, 0.4, 0.2, 0.08, 0.1)))
    between = rng.uniform
    strengths = {
        "soft": (between(0, 1), between(0, 0.5), 1),
        "hard": (1, between(0, 0.1), between(0.04, 0.25)),
        "sun": (between(1, 4), between(0, 0.3), 1),
    }.get(light, (1, between(0.3, 1), between(0.1, 0.6)))
    warmth = rng.normal(0, 0.35 if light in ("mixed", "sun") else 0.12, 3)
    lamps = np.exp(warmth[:, None] * (-1.1, 0, 0.7))
    if light == "coloured":  # as from the LED strip
        lamps[1] = hsv(between(0, 360), between(0.4, 0.9), between(0.4, 1))
    return lamps * np.array(strengths)[:, None], light
