"""Painted scenes that are hard to read. A layout takes a seed and returns pieces, the lowest first."""

import cmath
import math

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from kiosk_drivers.camera.painted.felt import Piece, paint
from kiosk_drivers.camera.painted.pieces import BACK, CARD_PIXELS, die
from kiosk_drivers.card_codes import DECK

WIDTH = CARD_PIXELS[0]
MIDDLE = 640 + 360j
PAPER, INK = (236, 244, 247), (30, 26, 26)


def laid(face, offset_widths, degrees, turn=0):
    """A card so far from the middle of the tray, along axes that are turned by `degrees`."""
    at = MIDDLE + offset_widths * WIDTH * cmath.rect(1, -math.radians(degrees))
    return Piece(face, at.real, at.imag, degrees + turn)


def sliver(seed, least_widths=0.05):
    """One card under another, showing up to 15% of its width. Each is face up or down, by turns."""
    rng = np.random.default_rng(seed)
    under, over = (
        BACK if seed >> bit & 1 else str(code) for bit, code in enumerate(rng.permutation(DECK)[:2])
    )
    way = cmath.rect(1, rng.choice([rng.integers(4) * math.pi / 2, *rng.uniform(0, math.tau, 2)]))
    offset, degrees = (
        way / max(abs(way.real), abs(way.imag)) * rng.uniform(least_widths, 0.15),
        rng.uniform(0, 360),
    )
    return [laid(under, offset, degrees), laid(over, 0, degrees, rng.choice([0, rng.normal(0, 2)]))]


def sliver_in_a_row(seed):
    """The same, with the strip showing in the gap between the pile and the next card of a neat row."""
    rng = np.random.default_rng(seed)
    under, over, beside = (
        BACK if seed >> bit & 1 else str(code) for bit, code in enumerate(rng.permutation(DECK)[:3])
    )
    way, degrees, strip = rng.choice([-1, 1]), rng.normal(0, 4), rng.uniform(0.07, 0.15)
    return [
        laid(beside, way * (1 + strip + rng.uniform(0.04, 0.15)), degrees, rng.normal(0, 2)),
        laid(under, complex(way * strip, rng.normal(0, 0.05)), degrees),
        laid(over, 0, degrees, rng.normal(0, 2)),
    ]


def neat_row(seed):
    """Three cards that all but touch."""
    rng = np.random.default_rng(seed)
    faces = (BACK if seed >> bit & 1 else str(code) for bit, code in enumerate(rng.permutation(DECK)[:3]))
    step, degrees = rng.uniform(1, 1.15), rng.normal(0, 4)
    return [laid(face, step * (place - 1), degrees, rng.normal(0, 2)) for place, face in enumerate(faces)]


def overlapping_backs(seed):
    """Two to five, in a row or a fan, tight or loose."""
    rng = np.random.default_rng(seed)
    count, step, degrees, swing = (
        rng.integers(2, 6),
        rng.uniform(0.15, 0.8),
        rng.uniform(0, 360),
        rng.choice([0, 5, 15]),
    )
    places = np.arange(count) - (count - 1) / 2
    return [
        laid(BACK, complex(step * n, rng.normal(0, 0.08)), degrees, rng.normal(-swing * n, 4)) for n in places
    ]


def hand(seed):
    """One to five cards as people lay them, mostly face up: overlapping by up to two thirds, or apart."""
    rng = np.random.default_rng(seed)
    faces = [
        str(code) if rng.random() < 0.7 else BACK for code in rng.permutation(DECK)[: rng.integers(1, 6)]
    ]
    step, degrees = rng.choice([rng.uniform(0.33, 0.85), rng.uniform(1.05, 1.5)]), rng.normal(0, 8)
    return [
        laid(face, complex(step * (n - (len(faces) - 1) / 2), rng.normal(0, 0.06)), degrees, rng.normal(0, 4))
        for n, face in enumerate(faces)
    ]


def is_exact(reading, pieces):
    seen = [detection.value or "" for detection in reading.objects]
    return sorted(seen) == sorted("BACK" if piece.face == BACK else str(piece.face) for piece in pieces)


def relettered(faces):
    """Upright cards in a row, each a (code, letter) whose rank is printed as that letter instead."""
    places = [(200 + 220 * number, 360) for number in range(len(faces))]
    picture = paint(Piece(code, *place) for (code, _), place in zip(faces, places, strict=True))
    for (code, letter), (x, y) in zip(faces, places, strict=True):
        fine = Image.new("RGB", (72, 72), PAPER)
        ink = (40, 28, 196) if code[-1] in "DH" else INK
        ImageDraw.Draw(fine).text(
            (34, 36), letter, ink, ImageFont.load_default(80), anchor="mm", stroke_width=2
        )
        rank = np.asarray(fine.reduce(3))
        picture[y - 84 : y - 60, x - 59 : x - 35] = rank
        picture[y + 60 : y + 84, x + 35 : x + 59] = rank[::-1, ::-1]
    return picture


def with_chips(picture, *places):
    for x, y in places:
        cv2.circle(picture, (x, y), 42, (40, 36, 170), -1, cv2.LINE_AA)
        for start in range(0, 360, 60):
            cv2.ellipse(picture, (x, y), (35, 35), 0, start, start + 14, PAPER, 9, cv2.LINE_AA)
    return picture


def with_hand(picture, x, y):
    """An arm from the top edge, with its fingertips about here."""
    skin = (140, 165, 215)
    cv2.line(picture, (x, -50), (x, y - 190), skin, 150, cv2.LINE_AA)
    for finger in range(-2, 3):
        ends = (x + 28 * finger, y - 170), (x + 46 * finger, y - 22 * finger**2)
        cv2.line(picture, *ends, (95, 115, 165), 38, cv2.LINE_AA)
        cv2.line(picture, *ends, skin, 32, cv2.LINE_AA)
    return picture


def throw(seed, count=6):
    """Dice that lie apart, in no order."""
    rng = np.random.default_rng(seed)
    return [
        Piece(
            int(rng.integers(1, 7)),
            190 + place % 7 * 150 + rng.uniform(-25, 25),
            140 + place // 7 * 150 + rng.uniform(-25, 25),
            rng.uniform(0, 90),
            red=rng.random() < 0.3,
        )
        for place in rng.permutation(28)[:count]
    ]


def cocked(first, second, degrees, leaning=False):
    """A die that leans on one edge, with two faces equally in view, in the middle of a small picture.

    If `leaning`, a flat 4 lies against it.
    """
    picture = paint([Piece(4, 244, 360)] * leaning)[200:520, 160:480].copy()
    faces = np.hstack([cv2.resize(die(face, red=False), (45, 64)) for face in (first, second)])
    under, cover = picture[128:192, 115:205], faces[..., 3:] / 255
    under[:] = faces[..., :3] * 0.87 * cover + under * (1 - cover)
    matrix = cv2.getRotationMatrix2D((160, 160), degrees, 1)
    return cv2.warpAffine(picture, matrix, (320, 320), borderMode=cv2.BORDER_REFLECT)


def d12(number):
    """From above: a pentagon with a numeral, ringed by five more."""
    picture, turn = paint([]), np.exp(1j * (np.arange(10) * math.pi / 5 - math.pi / 2))
    top, rim = (np.c_[ring.real, ring.imag] + (400, 360) for ring in (34 * turn[::2], 55 * turn))
    for side in range(5):
        corners = [top[side], *(rim[(2 * side + step) % 10] for step in range(3)), top[(side + 1) % 5]]
        cv2.fillPoly(picture, [np.int32(corners)], np.multiply((190, 70, 50), 0.5 + 0.09 * side), cv2.LINE_AA)
        x, y = np.mean(corners, axis=0).astype(int)
        cv2.putText(
            picture, str(7 + side), (x - 7, y + 4), cv2.FONT_HERSHEY_DUPLEX, 0.45, PAPER, 1, cv2.LINE_AA
        )
    cv2.fillPoly(picture, [np.int32(top)], (190, 70, 50), cv2.LINE_AA)
    return cv2.putText(picture, str(number), (387, 374), cv2.FONT_HERSHEY_DUPLEX, 1.3, PAPER, 2, cv2.LINE_AA)
