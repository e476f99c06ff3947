"""Makes pictures of a stage. What lies still is kept between frames, and redrawn only where something has changed."""

import math
from dataclasses import replace

import cv2
import numpy as np

from companion.simulation import surfaces
from companion.simulation.flaws import Flaws
from companion.simulation.hands import Hand, cast_shadow, draw_hand
from companion.simulation.light import COARSE, Lighting
from companion.simulation.pieces import Figure, Piece, Pose, Tile
from companion.simulation.sensor import Sensor
from companion.simulation.sprites import Rect, Sprite, draw
from companion.simulation.stage import Stage
from hardware.camera import Picture

_SHOWN_IN_HAND = 3


class Painter:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._optics = stage, stage.optics
        self._lens = self._optics.lens
        width, height = self._lens.size
        self._whole = Rect(0, 0, width, height)
        self._flaws, self._sensor = Flaws(stage), Sensor((height, width, 3))
        self._bare = self._table_top()
        self._things = self._bare.copy()
        self._lit = np.zeros((height, width, 3), np.uint8)
        self._lighting: Lighting | None = None
        self._leds = b""
        self._drawn: dict[Piece, tuple[Pose, Sprite]] = {}
        self._carried: dict[Piece, tuple[Pose, Sprite]] = {}

    def paint(self) -> Picture:
        lighting = self._refresh()
        picture = self._lit.copy()
        for hand in self._stage.hands:
            cast_shadow(picture, hand, self._lens, self._optics.slant)
        for hand in self._stage.hands:
            if not hand.shadow_only:
                with self._flaws.smearing(picture, hand):
                    self._paint_hand(picture, hand, lighting)
        picture = self._flaws.spoil(picture)
        return self._sensor.expose(picture, self._stage.t, self._optics.noise, self._optics.auto_exposure)

    def _refresh(self) -> Lighting:
        optics, bumped = self._optics, self._optics.lens != self._lens
        if bumped:
            self._lens, self._drawn, self._carried = optics.lens, {}, {}
            self._bare = self._table_top()
        changed = self._redraw_pieces()
        if bumped or len(changed) > 30:
            changed = [self._whole]
        for rect in changed:
            self._compose(rect)
        if bumped or not self._lighting or self._lighting.lamps != optics.lamps:
            self._lighting, self._leds, changed = Lighting(self._lens, optics.lamps), b"", [self._whole]
        if optics.strip and (colours := optics.strip.shining()).tobytes() != self._leds:
            self._lighting.shine(optics.strip, colours)
            self._leds, changed = colours.tobytes(), [self._whole]
        for rect in changed:
            self._lighting.apply(self._things, self._lit, rect)
        return self._lighting

    def _redraw_pieces(self) -> list[Rect]:
        """Brings the sprites of resting pieces up to date, and says where the picture has changed."""
        before, self._drawn, rects = self._drawn, {}, []
        for piece in self._stage.resting():
            if piece in before and before[piece][0] == piece.pose:
                self._drawn[piece] = before.pop(piece)
            else:
                self._drawn[piece] = (piece.pose, sprite := draw(piece, self._lens, self._optics.slant))
                rects.append(sprite.rect)
        rects += [sprite.rect for _, sprite in before.values()]
        if self._stage.clear:
            self._carried = {}
        else:
            self._carried.update(before)
        return [part for rect in rects if (part := rect.overlap(self._whole))]

    def _compose(self, rect: Rect) -> None:
        self._things[rect.slices] = self._bare[rect.slices]
        touching = [piece for piece, (_, sprite) in self._drawn.items() if sprite.rect.overlap(rect)]
        for piece in sorted(touching, key=self._depth):
            self._drawn[piece][1].lay(self._things, rect)

    def _depth(self, piece: Piece) -> tuple[int, float]:
        if isinstance(piece, Figure):
            return 2, -math.dist(piece.at, self._lens.eye[:2])
        return 0 if isinstance(piece, Tile) and piece.fixed else 1, piece.pose.height

    def _paint_hand(self, picture: Picture, hand: Hand, lighting: Lighting) -> None:
        x, y = self._lens.pixel(hand.at, 0.4)
        light = lighting.at((x, y))
        for piece in hand.holding[-_SHOWN_IN_HAND:]:
            if piece not in self._carried or self._carried[piece][0].flipped != piece.pose.flipped:
                self._carried[piece] = (piece.pose, draw(piece, self._lens, self._optics.slant))
            pose, sprite = self._carried[piece]
            from_x, from_y = self._lens.pixel(pose.at, pose.height)
            colour = cv2.transform(sprite.colour, np.eye(3, 4) * np.array(light)[:, None])
            through = cv2.cvtColor(sprite.through, cv2.COLOR_BGRA2BGR)
            rect = sprite.rect.moved(round(x - from_x), round(y - from_y))
            replace(sprite, rect=rect, colour=np.asarray(colour), through=np.asarray(through)).lay(picture, self._whole)
        draw_hand(picture, hand, self._lens, light)

    def _table_top(self) -> Picture:
        top = self._optics.surface
        where = cv2.resize(self._lens.grid(COARSE // 2) * surfaces.SCALE + len(top) / 2, self._lens.size)
        x, y = cv2.split(where)
        return np.asarray(cv2.remap(top, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT), np.uint8)
