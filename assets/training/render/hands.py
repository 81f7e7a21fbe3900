"""Hands and their arms from above, modelled as rounded limbs and then lit. A pixel is a millimetre."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from training.render.paint import Image, blend, disc, filled, heading, resized, stroke, to_bytes
from training.render.randomness import RandomSource
from training.render.scene import sprite_of
from training.render.stock import Stock
from training.render.tables import surface

WIDTH, LENGTH = 300, 900
_PALM = np.array([WIDTH / 2, 175])
_WRIST_Y = 235
_FINGERS = ((-31, -38, 72), (-10, -46, 84), (10, -44, 79), (29, -35, 62))
"""Each one's knuckle from the middle of the palm, and its length."""


class Hand(NamedTuple):
    """Its fingers point up."""

    sprite: Image
    tip: Image
    """The fingertip that reaches furthest."""
    skin: Image
    sleeve: Image


def hand(rng: RandomSource, stock: Stock) -> Hand:
    skin, heights = _skin(rng), np.zeros((LENGTH, WIDTH), np.float32)
    picture, bend = filled(WIDTH, LENGTH, skin), rng.gauss(0, 35)
    wrist, elbow, shoulder = (
        np.array([_PALM[0] + np.clip(bend * share, -75, 75), y])
        for share, y in ((0, _WRIST_Y), (1, 500), (rng.uniform(0, 1.5), LENGTH))
    )
    girth = rng.uniform(24, 34)
    _limb(heights, wrist, elbow, girth, girth * 1.45, lift=12)
    _limb(heights, elbow, shoulder, girth * 1.45, girth * 1.65, lift=12)
    tips = _fingers(rng, heights, picture, wrist)
    blend(picture, skin * (0.6, 0.62, 0.85), np.clip(rng.noise(LENGTH, WIDTH, 50, 16) * 0.15, 0, 1))
    if rng.chance(0.2):  # A watch or a bracelet.
        top = _WRIST_Y + rng.randint(5, 30)
        picture[top : top + rng.randint(5, 26)] = rng.paint()
    sleeve = skin
    if rng.chance(0.6):
        cuff = rng.randint(_WRIST_Y - 15, 330) if rng.chance(0.7) else rng.randint(330, 600)
        sleeve, cloth = rng.paint(), np.zeros_like(heights)
        for start, end in ((wrist, elbow), (elbow, shoulder)):
            _limb(cloth, start, end, girth * rng.uniform(1.3, 1.8), girth * 1.9, lift=14)
        cloth += (cloth > 0) * (9 + rng.noise(LENGTH, WIDTH, 40, 7).clip(-2, 2) * rng.uniform(0.5, 4))
        heights[cuff:] = np.maximum(heights[cuff:], cloth[cuff:])
        picture[cuff:] = sleeve
        if rng.chance(0.25):
            picture[cuff:] = cv2.repeat(surface(rng, stock, WIDTH), LENGTH // WIDTH, 1)[cuff:]
    sprite = sprite_of(_lit(rng, picture, heights), cv2.blur((heights > 0) * np.uint8(255), (2, 2)))
    return Hand(sprite, min(tips, key=lambda tip: tip[1]), skin, sleeve)


def _skin(rng: RandomSource) -> Image:
    """Any skin under any white balance, and now and then a glove."""
    if rng.chance(0.05):
        return rng.paint()
    green = rng.uniform(0.6, 0.88)
    tone = np.array([green * rng.uniform(0.62, 1.08), green, 1]) * rng.uniform(55, 255)
    if rng.chance(0.15):  # A camera balances its white on the felt, which takes skin the other way.
        tone = tone.mean() * np.exp(rng.arrays.normal(0, 0.22, 3))
    return np.asarray(tone.clip(0, 255), np.float32)


def _limb(heights: Image, start: Image, end: Image, first: float, last: float, lift: float = 0) -> None:
    """Raise a capsule whose radius runs from `first` to `last`."""
    reach = max(first, last) + 1
    left, top = np.maximum(np.minimum(start, end) - reach, 0).astype(int)
    right, bottom = np.minimum(np.maximum(start, end) + reach, (WIDTH, LENGTH)).astype(int)
    across = np.arange(left, right, dtype=np.float32)[None] - np.float32(start[0])
    down = np.arange(top, bottom, dtype=np.float32)[:, None] - np.float32(start[1])
    x, y = (end - start).tolist()
    along = np.clip((across * x + down * y) / (x * x + y * y + 1e-3), 0, 1)
    inside = (first + (last - first) * along) ** 2 - (across - along * x) ** 2 - (down - along * y) ** 2
    place = heights[top:bottom, left:right]
    np.maximum(place, (inside > 0) * (0.7 * np.sqrt(inside.clip(0)) + lift), out=place)


def _fingers(rng: RandomSource, heights: Image, picture: Image, wrist: Image) -> list[Image]:
    """Raise a palm and five digits: open, curled, pointing or pinching. Return their tips."""
    flat = rng.choice((1, 1, rng.uniform(0.45, 1)))  # Less for a hand that is on its side.
    mirror, swing = np.array([rng.choice((-1, 1)) * flat, 1]), rng.gauss(0, 0.22)
    spread, curl = rng.uniform(-0.1, 0.3), rng.choice((1, rng.uniform(0.5, 1), rng.uniform(0.12, 0.6)))
    thick, straight = rng.uniform(7.5, 11.5), rng.choice((0, 0, 1, 2))
    skin, tips = picture[0, 0].astype(np.float32), []
    nail = rng.paint() if rng.chance(0.1) else skin * 0.85 + rng.uniform(10, 60)
    digits: list[tuple[Image, float, float, float]] = []
    for number, (x, y, length) in enumerate(_FINGERS):
        knuckle = _PALM + np.array([x, y]) * mirror
        _limb(heights, wrist + np.array([x * 0.3, 0]) * mirror, knuckle, 23, rng.uniform(12, 16), lift=14)
        shown = 1 if number < straight else np.clip(curl + rng.gauss(0, 0.08), 0.1, 1.1)
        digits.append((knuckle, (number - 1.5) * spread + rng.gauss(0, 0.05), length * shown, thick))
    root = _PALM + np.array([-42, 8]) * mirror
    _limb(heights, wrist, root, 24, 17, lift=10)
    digits.append((root, rng.uniform(-1.1, 0.25), rng.uniform(40, 105), thick * 1.15))
    for base, angle, reach, radius in digits:
        joint = base + heading(angle + swing - np.pi / 2) * mirror * reach * 0.55
        toward = heading(angle + swing + rng.gauss(0, 0.2) - np.pi / 2) * mirror
        tips.append(tip := joint + toward * reach * 0.45)
        _limb(heights, base, joint, radius * 1.1, radius, lift=11)
        _limb(heights, joint, tip, radius, radius * 0.85, lift=9)
        across = toward[::-1] * (radius, -radius) * 0.6
        stroke(picture, [joint - across, joint + across], skin * 0.8, 2)
        if reach > 45:
            disc(picture, tip, radius * 0.6, nail)
        if rng.chance(0.04):
            middle = (base + joint) / 2
            stroke(picture, [middle - across, middle + across], rng.grey(120, 255), 5)
    return tips


def _lit(rng: RandomSource, picture: Image, heights: Image) -> Image:
    """Shade the limbs by a lamp. Some are lit so evenly that little but their outline shows."""
    smooth = cv2.GaussianBlur(heights, (0, 0), rng.uniform(1, 3))
    right, down = (cv2.Sobel(smooth, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1)))
    x, y = rng.gauss(0, 0.8), rng.gauss(0, 0.8)
    facing = ((1 + right * x + down * y) / np.sqrt(1 + right**2 + down**2)).clip(0, 1.2)
    relief = rng.uniform(0.1, 1)
    light = (1 - relief + relief * facing) * resized(1 + rng.noise(30, 10, 6, 2) * 0.07, WIDTH, LENGTH)
    return to_bytes(picture * light[..., None])
