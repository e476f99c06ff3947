"""Allows for the light, by the whiteness of the ice, and measures penguins' hues in it."""

import cv2
import numpy as np

from companion.vision.arrays import Array, distances

ICE = 222  # grey levels: how bright the spotter is used to seeing the ice
_ON_THE_ICE, _ON_THE_FIGURE = np.arange(-9, 10, 3), np.arange(-11, 12)
_CENTRAL = np.exp(-(_ON_THE_FIGURE[:, None] ** 2 + _ON_THE_FIGURE**2) / 90).ravel()
_VIVID, _BRIGHT = 0.45, 0.6  # more counts for no more, or orange fish and feet would outvote a pale figure
_HUES = np.arange(0, 360, 10, dtype=np.float32)
_ONE_PAINT, _MISJUDGED = 16, 70  # degrees: the spread of a figure's hues, and how far out the network's may be


class Light:
    """The light on a straightened picture with tiles 32 px wide, told from the `bare` tiles in it."""

    def __init__(self, picture: Array, bare: Array) -> None:
        self._picture = picture
        samples = self._round(bare, _ON_THE_ICE)
        lightest = np.argsort(samples.sum(2), axis=1)[:, -18:-4, None]
        ices = np.take_along_axis(samples, lightest, 1).mean(1) + 1
        still_there = ices.sum(1) >= 0.6 * ices.sum(1).max(initial=0)
        self._places, self._ices = bare[still_there], ices[still_there]

    def gains(self) -> Array:
        """For each channel, the gain that makes the ice white."""
        brightest = max(_brightest(self._picture), 20)
        if not len(self._ices):
            return np.full(3, 235 / brightest)
        ice = np.median(self._ices, 0)
        ice = ice.clip(ice.max() / 2.5)
        return np.asarray(ICE / (ice * max(1, 0.6 * brightest / ice.max())))

    def with_hues(self, at: Array, colours: Array) -> Array:
        """The network's colours of the figures at these points, each with the commonest hue there that is like it."""
        if not len(at) or not len(self._ices):
            return colours
        nearness = 1 / (distances(at, self._places) ** 4 + 1)
        ices = nearness @ self._ices / nearness.sum(1, keepdims=True)  # the strip's light differs from side to side
        hue, saturation, value = _hsv(self._round(at, _ON_THE_FIGURE) / ices[:, None]).transpose(2, 0, 1)
        guesses, weights = _hsv(colours[None])[0], _CENTRAL * saturation.clip(max=_VIVID) ** 2 * value.clip(max=_BRIGHT)
        turns = _turn(hue[:, None], _HUES[:, None])
        votes = np.exp(-((turns / _ONE_PAINT) ** 2)) * weights[:, None] + 1e-9
        peaks = (votes.sum(2) * np.exp(-((_turn(_HUES, guesses[:, :1]) / _MISJUDGED) ** 2))).argmax(1)
        chosen = np.arange(len(at)), peaks
        guesses[:, 0] = (_HUES[peaks] + np.average(turns[chosen], 1, votes[chosen])) % 360
        return np.asarray(cv2.cvtColor(guesses[None], cv2.COLOR_HSV2BGR)[0])

    def _round(self, points: Array, steps: Array) -> Array:
        """The pixels on a square grid round each point."""
        x, y = np.rint(points).astype(int).clip(-steps[0], np.array(self._picture.shape[1::-1]) - steps[-1] - 1).T
        pixels = self._picture[y[:, None, None] + steps[:, None], x[:, None, None] + steps]
        return np.asarray(pixels.reshape(len(points), len(steps) ** 2, 3))


def without_glare(picture: Array, gains: Array) -> Array:
    """Dims whatever is brighter than the ice for a whole tile's width, which training's pictures never are."""
    excess = cv2.blur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (33, 33)) * np.float32(gains.mean() / ICE)
    if excess.max() <= 1:
        return picture
    return cv2.divide(picture, cv2.cvtColor(cv2.max(excess, 1), cv2.COLOR_GRAY2BGR), dtype=cv2.CV_8U)


def _brightest(picture: Array) -> float:
    levels = cv2.max(cv2.max(picture[::4, ::4, 0], picture[::4, ::4, 1]), picture[::4, ::4, 2]).ravel()
    return float(np.partition(levels, -1 - len(levels) // 200)[-1 - len(levels) // 200])


def _hsv(colours: Array) -> Array:
    return cv2.cvtColor(colours.astype(np.float32), cv2.COLOR_BGR2HSV)


def _turn(hue: Array, start: Array) -> Array:
    turn = hue - start
    return np.asarray(turn - 360 * np.rint(turn / 360))  # far quicker than a remainder
