"""A box has only a few faces, so tiles that look alike have the same fish, whatever those look like."""

import cv2
import numpy as np

from companion.vision.arrays import Array

_RADII, _TURNS = np.arange(1, 12, 1.5), 24  # pixels from a tile's centre, clear of its rim; and steps round it
_SHADOW = np.ones((9, 9), np.uint8)  # pixels: a figure's shadow is wider than this, and the lines of a fish narrower
_ALIKE = 0.05  # of two prints' strength: each such difference makes a vote worth a nat less
_UNRELATED = 0.4  # of their strength: any two blots on pale ice have so much in common
_BLANK = 2.0  # a strength: the smallest fish has about 50, and tiles that glare has blanked must not seem alike


def with_lookalikes(white: Array, at: Array, sure: Array, fish: Array) -> Array:
    """Each point's chances of 1, 2 and 3 fish once the others have voted. The chance of a bare tile stays as it is."""
    prints = _prints(white, at)
    weights = np.exp(-_unlikeness(prints) / _ALIKE) * sure * (1 - np.eye(len(at)))
    voted = fish * (weights @ fish + np.exp(-_UNRELATED / _ALIKE)) + 1e-30
    return np.asarray(voted * (fish.sum(1) / voted.sum(1))[:, None])


def _prints(white: Array, at: Array) -> Array:
    """How much light the print takes away, on rings round each point, as spectra so that any turn can be tried."""
    light = cv2.morphologyEx(cv2.max(cv2.max(white[..., 0], white[..., 1]), white[..., 2]), cv2.MORPH_CLOSE, _SHADOW)
    ink = cv2.GaussianBlur(cv2.divide(white, cv2.merge([light] * 3), scale=255), (5, 5), 1)
    rings = (np.exp(2j * np.pi * np.arange(_TURNS) / _TURNS)[:, None] * _RADII).ravel()
    points = (at @ (1, 1j))[:, None] + rings
    samples = cv2.remap(ink, points.real.astype(np.float32), points.imag.astype(np.float32), cv2.INTER_LINEAR)
    prints = 1 - samples.reshape(len(at), _TURNS, len(_RADII), 3) / 255
    prints -= np.percentile(prints, 10, axis=(1, 2), keepdims=True)  # the tint of the ice, in this part of the light
    prints *= np.sqrt(_RADII)[:, None]  # so that each sample counts by its area
    return np.fft.rfft(prints.reshape(len(at), _TURNS, -1), axis=1).astype(np.complex64)


def _unlikeness(prints: Array) -> Array:
    """For each pair, at its best turn: 0 where they are the same, and 1 where they have nothing in common."""
    shared = np.fft.irfft(prints.transpose(1, 0, 2) @ prints.conj().transpose(1, 2, 0), axis=0).max(0)
    own = shared.diagonal()
    return np.asarray(1 - 2 * shared / (own[:, None] + own + _BLANK))
