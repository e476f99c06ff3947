"""A picture of each open point, taken as it opens. They are kept over a restart, and never go into a record."""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from companion.referee.plain import Json
from companion.vision.arrays import distances
from companion.vision.observation import Observation
from hardware.camera import Frame
from hardware.jpeg import encoded

NOTE = "close-ups"
_AROUND = 1.8  # cells round the marked ones, by which people find the place on their table
_PIXELS, _JPEG_QUALITY = 280, 60
_MOST = 24  # They are stored again with every turn.
_RING = (0, 160, 255)


def updated(kept: Json, points: Sequence[Json], game_id: int, seen: tuple[Frame, Observation[Any]] | None) -> Json:
    """With one for each new point. Those of settled points stay while there is room, since answers can be reverted."""
    wanted = {f"{game_id} {point['id']}": point["cells"] for point in points[-_MOST:] if point["cells"]}
    new = {key: _close_up(*seen, cells) for key, cells in wanted.items() if key not in kept and seen and seen[1].cells}
    if not new:
        return kept
    spare = [key for key in kept if key not in wanted and key.startswith(f"{game_id} ")][len(wanted) - _MOST :]
    return {key: kept[key] for key in kept if key in wanted or key in spare[: _MOST - len(wanted)]} | new


def jpeg(kept: Json, game_id: int, point: str) -> bytes:
    return b64decode(kept.get(f"{game_id} {point}", ""))


def _close_up(frame: Frame, observation: Observation[Any], cells: Sequence[str]) -> str:
    spots = np.array([observation.cells[cell] for cell in cells if cell in observation.cells])
    if not len(spots):
        return ""
    gaps = distances(spots[:1], np.array(list(observation.cells.values())))
    pitch = float(gaps[gaps > 0].min(initial=max(frame.size) / 6))
    left, top = np.clip(spots.min(axis=0) - _AROUND * pitch, 0, frame.size).astype(int)
    right, bottom = np.clip(spots.max(axis=0) + _AROUND * pitch, 0, frame.size).astype(int)
    if min(right - left, bottom - top) < pitch / 2:
        return ""
    scale = _PIXELS / max(right - left, bottom - top)
    picture = cv2.resize(frame.pixels[top:bottom, left:right], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    for x, y in ((spots - (left, top)) * scale).astype(int).tolist():
        cv2.circle(picture, (x, y), round(0.7 * pitch * scale), _RING, 2, cv2.LINE_AA)
    return b64encode(encoded(picture, _JPEG_QUALITY)).decode()
