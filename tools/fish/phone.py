"""What a phone makes of the light: focus, exposure, white balance, noise, sharpening and compression."""

import av
import cv2
import numpy as np

from tools.fish.paint import Image, Random, clouds, hsv, stroke

_NOISE = np.random.default_rng(0).standard_normal((1024, 1024, 3), np.float32)


def film(rng: Random, radiance: Image, size: tuple[int, int]) -> tuple[Image, float]:
    """The picture at this size, and by how many of its pixels it is blurred."""
    between = rng.uniform
    light = cv2.resize(radiance, size)
    blur = between(0.25, 0.8) if rng.random() < 0.75 else between(0.8, 1.9) * size[0] / radiance.shape[1]
    light = cv2.GaussianBlur(light, (0, 0), blur)
    if rng.random() < 0.1:
        path, shake = np.zeros((7, 7), np.float32), rng.normal(0, 1.3, 2).clip(-3, 3)
        stroke(path, 3 + np.array([shake, -shake]), np.ones(1), 1)
        light, blur = cv2.filter2D(light, -1, path / path.sum()), float(np.hypot(blur, np.hypot(*shake) / 2))

    sample = light[::8, ::8].reshape(-1, 3)
    grey_world = (sample.mean() / sample.mean(0)) ** between(0, 0.4)
    gains = grey_world * np.exp(rng.normal(0, 0.05, 3) + rng.normal(0.03, 0.18) * np.array([-1.1, 0, 0.7]))
    level = between(0.45, 1.1) if rng.random() < 0.8 else between(0.12, 0.5)
    gains *= level / np.percentile((sample * gains).max(1), between(95, 99.7))
    vivid = between(0.75, 1.2)
    light = cv2.transform(light, (vivid * np.eye(3) + (1 - vivid) * np.array([0.15, 0.55, 0.3])) * gains)
    light = _stray_light(rng, light, level)

    top, left = rng.integers(0, 200, 2)
    noise = _NOISE[top : top + size[1], left : left + size[0]] * np.float32(255 * between(0, 0.17) ** 2)
    pixels = cv2.add(cv2.sqrt(cv2.max(light, 0)) * 255, noise, dtype=cv2.CV_8U)
    tones = (np.arange(256) / 255) ** between(0.8, 1.15)
    tones += between(-0.1, 0.5) * (tones * tones * (3 - 2 * tones) - tones)
    pixels = cv2.LUT(pixels, np.rint(255 * tones).astype(np.uint8))
    sharpen = between(0, 1) * (rng.random() < 0.6)
    pixels = cv2.addWeighted(pixels, 1 + sharpen, cv2.GaussianBlur(pixels, (7, 7), between(0.8, 1.8)), -sharpen, 0)
    if rng.random() < 0.4:
        return _as_video(pixels, int(rng.integers(22, 35))), blur
    jpeg = cv2.imencode(".jpg", pixels, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 96))])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR)), blur


def _stray_light(rng: Random, light: Image, level: float) -> Image:
    """Veiling glare, a strip's spill and its LEDs, and mains flicker under a rolling shutter."""
    between, size = rng.uniform, light.shape[1::-1]
    y, x = np.mgrid[:96, :96].astype(np.float32) / 96

    def spot(width: float) -> Image:
        return np.asarray(np.exp(-((x - rng.random()) ** 2 + (y - rng.random()) ** 2) / (2 * width**2)))[..., None]

    gain, veil = np.ones((96, 96, 3), np.float32), np.zeros((96, 96, 3), np.float32)
    if rng.random() < 0.2:
        glare = (between(0.15, 0.9) * spot(between(0.05, 0.2)) * (1 + 0.1 * clouds(rng, 96, 60))[..., None]).clip(
            0, 0.9
        )
        gain, veil = gain - glare, veil + glare * level * between(0.8, 1.3)
    if rng.random() < 0.2:
        gain = gain * (1 + between(0.2, 1) * spot(between(0.15, 0.6)) * (hsv(between(0, 360), 1, 1) - 0.4))
    if rng.random() < 0.12:
        gain = gain * (1 + between(0, 0.22) * np.sin(y * between(6, 40) + between(0, 7)))[..., None]
    for _ in range(rng.integers(1, 14) * (rng.random() < 0.06)):
        veil = veil + spot(between(0.005, 0.014)) * (hsv(between(0, 360), 1, 1) + 0.3)
    return np.asarray(light * cv2.resize(np.float32(gain), size) + cv2.resize(np.float32(veil), size))


def _as_video(pixels: Image, quantiser: int) -> Image:
    encoder, decoder = av.CodecContext.create("libx264", "w"), av.CodecContext.create("h264", "r")
    encoder.height, encoder.width, encoder.pix_fmt, encoder.thread_count = *pixels.shape[:2], "yuv420p", 1
    encoder.options, decoder.thread_count = {"qp": str(quantiser), "preset": "superfast", "coder": "0"}, 1
    packets = encoder.encode(av.VideoFrame.from_ndarray(pixels, "bgr24")) + encoder.encode(None)
    (frame,) = (frame for packet in (*packets, None) for frame in decoder.decode(packet))
    return np.asarray(frame.to_ndarray(format="bgr24"))
