"""Paints what lies on the table. A sprite is BGRA at one pixel a unit, and a card is 126 units wide."""

from functools import cache, lru_cache
from pathlib import Path

import cv2
import numpy as np

from kiosk_drivers.camera.painted import pieces as painted_pieces

BACK = painted_pieces.BACK
DIE_UNITS = painted_pieces.DIE_PIXELS
CARD_WIDTH, CARD_HEIGHT = painted_pieces.CARD_PIXELS
CUT_OUTS = Path(__file__).parents[3] / "shared" / "cases" / "pieces"
"""Photos of real pieces. They are other people's, so they live outside the project."""
NO_CUT_OUTS = "The photos of real pieces are not in ../shared/cases."
SURFACES = {
    "green felt": (66, 104, 28),
    "blue felt": (120, 72, 34),
    "red felt": (44, 38, 118),
    "black mat": (42, 40, 40),
    "oak": (96, 142, 186),
    "linen": (168, 180, 186),
}


@cache
def photo(name):
    return cv2.imread(str(next(CUT_OUTS.glob(f"{name}.*"))), cv2.IMREAD_UNCHANGED)


def card(code, cut_out):
    return photo("back" if code == BACK else code) if cut_out else painted_pieces.card(code)


@cache
def die(face, red, cut_out, tilt=0, side_face=None):
    """A die from above. Tilted by some degrees over one edge, it shows `side_face` too."""
    if not tilt:
        if cut_out:
            return cv2.resize(photo(face), (DIE_UNITS, DIE_UNITS), interpolation=cv2.INTER_AREA)
        return painted_pieces.die(face, red)
    faces = []
    for value, share in ((side_face, np.sin(np.radians(tilt))), (face, np.cos(np.radians(tilt)))):
        narrow = cv2.resize(die(value, red, cut_out), (round(DIE_UNITS * share), DIE_UNITS))
        faces.append(cv2.multiply(narrow, (*[0.55 + 0.45 * share] * 3, 1)))
    return np.hstack(faces)


def _disc(radius, colour):
    sprite = np.zeros((2 * radius + 3, 2 * radius + 3, 4), np.uint8)
    sprite[..., :3] = colour
    _ring(sprite, radius, colour, -1)
    return sprite


def _ring(sprite, radius, colour, thickness):
    cv2.circle(sprite, (len(sprite) // 2,) * 2, radius, (*colour, 255), thickness, cv2.LINE_AA)


@cache
def chip(colour):
    sprite, white = _disc(40, colour), (235, 238, 240)
    for start in range(0, 360, 60):
        cv2.ellipse(sprite, (41, 41), (34, 34), 0, start, start + 14, (*white, 255), 8, cv2.LINE_AA)
    _ring(sprite, 22, white, 1)
    return sprite


@cache
def cup(radius):
    """A leather cup, mouth down."""
    sprite = _disc(radius, (24, 36, 58))
    for inset in range(0, radius // 4, 2):
        _ring(sprite, radius - inset, (24 + inset, 36 + inset, 58 + 2 * inset), -1)
    _ring(sprite, radius * 3 // 4, (20, 28, 44), 3)
    _ring(sprite, radius * 2 // 3, (110, 150, 180), 1)
    return sprite


@cache
def tower():
    """A wooden tower, with its top baffle in view."""
    sprite = np.full((190, 190, 4), (88, 136, 178, 255), np.uint8)
    sprite[14:-14, 14:-14, :3] = np.linspace(0.75, 0.15, 162)[:, None, None] * (88, 136, 178)
    return sprite


@cache
def shade(darkness):
    """The soft shadow of someone who leans over the table."""
    blot = cv2.ellipse(np.zeros((90, 64), np.uint8), (32, 45), (20, 33), 0, 0, 360, round(255 * darkness), -1)
    sprite = np.zeros((900, 640, 4), np.uint8)
    sprite[..., 3] = cv2.resize(cv2.GaussianBlur(blot, (0, 0), 4), (640, 900))
    return sprite


@lru_cache(maxsize=8)
def surface(name, width, height):
    """The table under a lamp, as BGR of this many pixels."""
    if name == "photo":
        return cv2.resize(photo("table"), (width, height), interpolation=cv2.INTER_AREA)
    random = np.random.default_rng(0)

    def mottle(rows, columns):
        return cv2.resize(random.standard_normal((rows, columns), np.float32), (width, height))

    texture = 0.03 * mottle(height // 2, width // 2) + 0.015 * mottle(9, 14)
    if name == "oak":
        texture = 0.4 * texture + 0.06 * mottle(160, 7) + 0.04 * mottle(24, 3)
    if name == "linen":
        texture += 0.02 * (mottle(height // 2, 5) + mottle(5, width // 2))
    down, across = np.ogrid[-1 : 1 : height * 1j, -1 : 1 : width * 1j]
    light = np.float32(1.06 - 0.15 * (across**2 + down**2)) + texture
    return cv2.merge([cv2.convertScaleAbs(light, alpha=level) for level in SURFACES[name]])
