"""Draws led-grid.jpg, the virtual camera's view of a foul over the LED grid: python -m docs.pictures.led_grid"""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from tests.simulation_controls.grid import GridTable

grid = GridTable(seed=2)
grid.send("sim-set", dim=True)


def is_pointing(status):
    """The alarm has given way to the pointers, and no hand is in the picture."""
    inner = np.delete(grid.lights.colours(), grid.lights.display.rim or slice(None), axis=0)
    return status.verdict.kind == "foul" and len(status.turns) > 8 and inner.any() and grid.camera.scene.stage.clear


grid.until(is_pointing, frames=20_000)
print(grid.table.status.verdict.text)
left, top, width, height = cv2.boundingRect(np.array(list(grid.table.status.camera.cells.values()), np.float32))
pixels = grid.table.seen[0].pixels[top - 60 : top + height + 60, left - 60 : left + width + 60, ::-1]
Image.fromarray(pixels).save(Path(__file__).with_name("led-grid.jpg"), quality=92, subsampling=0)
