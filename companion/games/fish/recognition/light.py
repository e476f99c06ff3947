"""White balance, from the whiteness of the ice."""

import cv2
import numpy as np

from companion.vision.arrays import Array

ICE = 222  # grey levels: how bright the spotter is used to seeing the ice
_ON_A_TILE = np.arange(-9, 10, 3)


def white_gains(picture: Array, bare: Array) -> Array:
    """For each channel, the gain that makes the ice white, told from `bare` tiles that are 32 pixels wide."""
    brightest = max(_brightest(picture), 20)
    if not len(bare):
        return np.full(3, 235 / brightest)
    x, y = np.rint(bare).astype(int).clip(-_ON_A_TILE[0], np.array(picture.shape[1::-1]) - _ON_A_TILE[-1] - 1).T
    samples = picture[y[:, None, None] + _ON_A_TILE[:, None], x[:, None, None] + _ON_A_TILE].reshape(len(bare), -1, 3)
    lightest = np.argsort(samples.sum(2), axis=1)[:, -18:-4, None]
    ices = np.take_along_axis(samples, lightest, 1).mean(1) + 1
    ice = np.median(ices[ices.sum(1) >= 0.6 * ices.sum(1).max()], 0)  # without tiles that have just been taken
    ice = ice.clip(ice.max() / 2.5)
    return np.asarray(ICE / (ice * max(1, 0.6 * brightest / ice.max())))


def _brightest(picture: Array) -> float:
    levels = cv2.max(cv2.max(picture[::4, ::4, 0], picture[::4, ::4, 1]), picture[::4, ::4, 2]).ravel()
    return float(np.partition(levels, -1 - len(levels) // 200)[-1 - len(levels) // 200])
