"""What a cheap camera does to a picture. Light and noise come later, afresh at every step (lighting.py)."""

from __future__ import annotations

import cv2
import numpy as np

from training.render.paint import Image, blend, heading, resized, stroke
from training.render.randomness import RandomSource


def photographed(rng: RandomSource, picture: Image, detail_pixels: float, glare: bool = True) -> Image:
    """`detail_pixels` is the size of what has to stay legible: an index, or a die."""
    side = len(picture)
    if glare and rng.chance(0.2):
        _glare(rng, picture)
    if rng.chance(0.12):
        picture = cv2.filter2D(picture, -1, _shake(rng, min(detail_pixels * rng.uniform(0.05, 0.25), 9)))
    elif rng.chance(0.18):
        picture = cv2.GaussianBlur(picture, (0, 0), detail_pixels * rng.uniform(0.02, 0.075))
    coarse = detail_pixels > 15 and rng.chance(0.25)
    if coarse:
        fewer = side * rng.uniform(max(0.3, 12 / detail_pixels), 1)
        picture = resized(picture, fewer, fewer)
    if rng.chance(0.25):
        halo = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + halo, cv2.blur(picture, (3, 3)), -halo, 0)
    if rng.chance(0.7):
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 98)])[1]
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return resized(picture, side, side) if coarse else picture


def _glare(rng: RandomSource, picture: Image) -> None:
    side = len(picture)
    sheen = np.clip(rng.noise(side, side, rng.randint(3, 7), rng.randint(3, 7)) - rng.uniform(0.3, 1), 0, 1)
    if rng.chance(0.5):  # A linen finish breaks glare into sparkles.
        sheen *= 1 + rng.noise(side, side, side // 2) * rng.uniform(0.1, 0.4)
    blend(picture, rng.grey(235, 255), np.clip(sheen * rng.uniform(0.3, 1), 0, 0.88))


def _shake(rng: RandomSource, length_pixels: float) -> Image:
    kernel = np.zeros((11, 11), np.uint8)
    reach = heading(rng.angle()) * length_pixels / 2
    stroke(kernel, [5 - reach, 5 + reach], 255, 1)
    return np.asarray(kernel / kernel.sum(), np.float32)
