"""Draws what was found over the picture in which it was found."""

from collections.abc import Iterable

import cv2
import numpy as np

from companion.vision.observation import Label
from hardware.camera import Picture

_SURE, _DOUBTFUL, _FIGURE, _INK = (120, 255, 120), (0, 165, 255), (255, 255, 255), (20, 20, 20)
_BORDER = 0.15  # of the board's size, on each side of it


def close_up(picture: Picture, labels: Iterable[Label]) -> Picture:
    """The part of the picture round all that was found; the whole of it if nothing was."""
    points = np.array([point for label in labels for point in label.outline])
    if not len(points):
        return picture
    border, size = _BORDER * np.ptp(points, axis=0).max(), np.array(picture.shape[1::-1])
    left, top = (points.min(axis=0) - border).clip(0, size - 1).astype(int)
    right, bottom = (points.max(axis=0) + border).clip(0, size - 1).astype(int) + 1
    return picture[top:bottom, left:right]


def draw_overlay(picture: Picture, labels: Iterable[Label]) -> Picture:
    canvas = picture.copy()
    scale = max(canvas.shape[:2]) / 2400
    line = max(1, round(2 * scale))
    for label in labels:
        colour = _DOUBTFUL if label.doubtful else _FIGURE if label.colour else _SURE
        if label.outline:
            cv2.polylines(canvas, [np.rint(label.outline).astype(np.int32)], True, colour, line, cv2.LINE_AA)
        text = f"{label.text}?" if label.doubtful else label.text
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, line)
        x, y = round(label.at[0] - width / 2), round(label.at[1] + height / 2)
        cv2.rectangle(canvas, (x - 2, y - height - 2), (x + width + 2, y + 3), _INK, cv2.FILLED)
        cv2.putText(canvas, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, scale, colour, line, cv2.LINE_AA)
    return canvas
