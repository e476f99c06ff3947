"""A true-scale plan of the LED grid, to print and drill through: one LED at each corner of each hexagon."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from calibration.geometry import Points

ROWS = (7, 8, 7, 8, 7, 8, 7, 8)
TILE_MM = 35.0
GAP_MM = 3.0
DOTS_PER_MM = 10
# A4's width and US Letter's height, so that either paper takes it unscaled.
PAGE_MM = (210, 279)
PANEL_MM = (172, 197)
PANEL_AT_MM = (15, 50)
BORDER_MM = 10
RULER_MM = 100


@dataclass(frozen=True)
class Grid:
    """`pitch` is the distance between the centres of two tiles, in any unit."""

    pitch: float

    @property
    def tiles(self) -> Points:
        widest, rise = max(ROWS), math.sqrt(3) / 2
        centres = [
            (column + (widest - count + 1) / 2, row * rise + 1 / math.sqrt(3))
            for row, count in enumerate(ROWS)
            for column in range(count)
        ]
        return np.asarray(np.array(centres) * self.pitch)

    @property
    def leds(self) -> Points:
        """In the order of the wire, which snakes along each zigzag of corners and back along the next."""
        corners = np.vstack([hexagon(centre, 1) for centre in Grid(1).tiles])
        zigzags, columns = np.floor(corners[:, 1] / (math.sqrt(3) / 2) + 0.1), np.rint(corners[:, 0] * 2)
        along_the_wire = np.column_stack([zigzags, np.where(zigzags % 2, -columns, columns)])
        _, first = np.unique(along_the_wire.astype(int), axis=0, return_index=True)
        return np.asarray(corners[first] * self.pitch)


def hexagon(centre: Points, width: float) -> Points:
    angles = np.radians(np.arange(30, 390, 60))
    return np.asarray(centre + np.column_stack([np.cos(angles), np.sin(angles)]) * width / math.sqrt(3))


def write_template(path: Path, tile_mm: float = TILE_MM) -> int:
    """Writes a PDF of sheets to tape together, for tiles `tile_mm` from side to side. Returns the number of LEDs."""
    grid = Grid(tile_mm + GAP_MM)
    plan = _plan(grid, tile_mm)
    panel_width, panel_height = (side * DOTS_PER_MM for side in PANEL_MM)
    sheets = [
        _sheet(plan, left, top, f"row {row}, column {column}, for {tile_mm:g} mm tiles")
        for row, top in enumerate(range(0, plan.height, panel_height), 1)
        for column, left in enumerate(range(0, plan.width, panel_width), 1)
    ]
    sheets[0].save(
        path, "PDF", save_all=True, append_images=sheets[1:], resolution=DOTS_PER_MM * 25.4, title="LED grid"
    )
    return len(grid.leds)


def _plan(grid: Grid, tile_mm: float) -> Image.Image:
    def dots(points: Points) -> list[tuple[float, float]]:
        return [(x, y) for x, y in ((points + BORDER_MM) * DOTS_PER_MM).tolist()]

    width, height = ((grid.leds.max(axis=0) + 2 * BORDER_MM) * DOTS_PER_MM).astype(int).tolist()
    plan = Image.new("1", (width, height), 1)
    draw, font = ImageDraw.Draw(plan), ImageFont.load_default(28)
    for centre in grid.tiles:
        draw.polygon(dots(hexagon(centre, tile_mm)), outline=0)
    draw.line(dots(grid.leds), fill=0, width=5)
    for number, (x, y) in enumerate(dots(grid.leds), 1):
        draw.ellipse((x - 30, y - 30, x + 30, y + 30), fill=1, outline=0, width=3)
        draw.text((x, y), str(number), fill=0, font=font, anchor="mm")
    return plan


def _sheet(plan: Image.Image, left: int, top: int, which: str) -> Image.Image:
    sheet = Image.new("1", (PAGE_MM[0] * DOTS_PER_MM, PAGE_MM[1] * DOTS_PER_MM), 1)
    x, y = (side * DOTS_PER_MM for side in PANEL_AT_MM)
    right, bottom = min(plan.width, left + PANEL_MM[0] * DOTS_PER_MM), min(plan.height, top + PANEL_MM[1] * DOTS_PER_MM)
    sheet.paste(plan.crop((left, top, right, bottom)), (x, y))
    draw, font = ImageDraw.Draw(sheet), ImageFont.load_default(36)
    draw.rectangle((x - 2, y - 2, x + right - left + 1, y + bottom - top + 1), outline=0, width=2)
    draw.text((x, 150), f"Tabletop Companion LED grid: {which}", fill=0, font=ImageFont.load_default(48))
    draw.text(
        (x, 220), "Print at actual size, cut along the frame and tape the sheets edge to edge.", fill=0, font=font
    )
    draw.text((x, 270), "Put one LED at each circle. The thick line is the wire; data goes in at 1.", fill=0, font=font)
    draw.rectangle((x, 370, x + RULER_MM * DOTS_PER_MM - 1, 390), fill=0)
    draw.text(
        (x + RULER_MM * DOTS_PER_MM + 30, 380), f"This bar must be {RULER_MM} mm long.", fill=0, font=font, anchor="lm"
    )
    return sheet
