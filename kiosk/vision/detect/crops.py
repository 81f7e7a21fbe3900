"""The pieces of a picture that nets are shown: resized views to search, and upright patches to classify."""

from __future__ import annotations

import math
from typing import NamedTuple

import cv2
import numpy as np

from kiosk.vision.detect import thresholds
from kiosk.vision.detect.geometry import Box, Frame
from kiosk.vision.detect.layout import CELL_PIXELS, Patch
from kiosk.vision.reading import Picture

_STEP_PIXELS = 32
"""A detector needs each side to be a multiple of this."""
_LONGEST_STEP_PIXELS = 1.8
"""Between a patch's samples, each of which blends 2 × 2 pixels. With longer ones, fine lines drop out."""
_MOST_VIEW_PIXELS = 3_000_000
"""Room for over a hundred cards. A larger box is viewed at a smaller zoom, to bound time and memory."""


class ScaledCrop(NamedTuple):
    """Part of a picture at another size."""

    pixels: Picture
    origin: complex
    zoom: float

    @property
    def box(self) -> Box:
        height, width = self.pixels.shape[:2]
        return Box.around([self.origin, self.origin + complex(width, height) / self.zoom], 0)

    def place(self, cell: complex) -> complex:
        """Return where the middle of one of a detector's cells lies in the picture."""
        return self.origin + (cell + (0.5 + 0.5j)) * CELL_PIXELS / self.zoom - (0.5 + 0.5j)

    def cell(self, place: complex) -> complex:
        return (place + (0.5 + 0.5j) - self.origin) * self.zoom / CELL_PIXELS - (0.5 + 0.5j)


def whole_view(picture: Picture, pixels: float, most_zoom: float) -> ScaledCrop:
    """Return all of a picture in about so many pixels, whatever its shape."""
    height, width = picture.shape[:2]
    zoom = min(math.sqrt(pixels / (height * width)), most_zoom)
    # Fit the sides to the detector's step where a slightly smaller zoom spares it a row of padding.
    for side in sorted((height, width)):
        steps = side * zoom / _STEP_PIXELS
        if steps > 4 and steps % 1 < 0.25:
            zoom *= int(steps) / steps
    return view_of(picture, Box.of(picture), zoom)


def distant_view(view: ScaledCrop, picture: Picture, long_side: int) -> ScaledCrop:
    """Return a view of a whole picture shrunk further and framed, so that what filled it lies in the open."""
    height, width = (max(1, round(side * view.zoom)) for side in picture.shape[:2])
    shrink = long_side / max(height, width)
    small = _resized(
        view.pixels[:height, :width], max(1, round(width * shrink)), max(1, round(height * shrink))
    )
    down, across = (_STEP_PIXELS + -side % _STEP_PIXELS for side in small.shape[:2])
    top, left, zoom = down // 2, across // 2, view.zoom * shrink
    framed = cv2.copyMakeBorder(small, top, down - top, left, across - left, cv2.BORDER_CONSTANT)
    return ScaledCrop(np.asarray(framed), -complex(left, top) / zoom, zoom)


def view_of(picture: Picture, box: Box, zoom: float) -> ScaledCrop:
    """Return at least a box of the picture, with what lies round it filling out the detector's step."""
    zoom = min(zoom, math.sqrt(_MOST_VIEW_PIXELS / box.area))
    left, right, width, full_width = _span(box.left, box.right, picture.shape[1], zoom)
    top, bottom, height, full_height = _span(box.top, box.bottom, picture.shape[0], zoom)
    pixels = brightened(_resized(picture[top:bottom, left:right], width, height))
    if (width, height) != (full_width, full_height):
        pixels = np.asarray(
            cv2.copyMakeBorder(pixels, 0, full_height - height, 0, full_width - width, cv2.BORDER_REPLICATE)
        )
    return ScaledCrop(pixels, complex(left, top), zoom)


def shrunk(picture: Picture, zoom: float) -> Picture:
    """Return a small copy of a picture, brightened if it is dim."""
    height, width = (max(1, round(side * zoom)) for side in picture.shape[:2])
    return brightened(_resized(picture, width, height))


def _span(low: float, high: float, extent: int, zoom: float) -> tuple[int, int, int, int]:
    """Along one axis: the picture's first and last pixels, their number once resized, and once padded."""
    low, high = max(low, 0), min(high, extent)
    padded = max(math.ceil((high - low) * zoom / _STEP_PIXELS - 0.01), 1) * _STEP_PIXELS
    span = min(max(round(padded / zoom), 1), extent)
    start = min(max(round((low + high - span) / 2), 0), extent - span)
    return start, start + span, min(max(round(span * zoom), 1), padded), padded


def _resized(piece: Picture, width: int, height: int) -> Picture:
    """In two steps if it shrinks much: nearly as smooth as INTER_AREA, and far quicker."""
    zoom = width / piece.shape[1]
    if 0.23 < zoom < 0.3 and min(width, height) > 1:  # Near a quarter, exact halving is quicker still.
        piece = np.asarray(cv2.resize(piece, None, fx=0.5, fy=0.5))
    elif zoom < 0.45:
        piece = np.asarray(cv2.resize(piece, (2 * width, 2 * height)))
    return np.asarray(cv2.resize(piece, (width, height)))


def brightened(piece: Picture) -> Picture:
    """Return a dim view as a longer exposure would have had it. Detectors miss things in the dark."""
    gain = thresholds.BRIGHT_LEVEL / (cv2.norm(piece[::3], cv2.NORM_INF) + 1)
    if gain <= 1:
        return piece
    return np.asarray(cv2.convertScaleAbs(piece, alpha=min(gain, thresholds.MOST_GAIN)))


def cut(picture: Picture, frame: Frame, patch: Patch, enlarged: int = 1) -> Picture:
    """Return a patch from the full picture, black where it runs past the edge."""
    width, height = patch.width * enlarged, patch.height * enlarged
    right, down = frame.right * patch.span_across, frame.down * patch.span_down
    middle, across, along = frame.at, right / width, down / height
    if (step := max(abs(across), abs(along))) > _LONGEST_STEP_PIXELS:
        shrink = 2 ** math.ceil(math.log2(step / _LONGEST_STEP_PIXELS))
        picture, corner = _mipmap(picture, Box.around(Frame(middle, right, down).corners, shrink), shrink)
        middle = (middle - corner + (0.5 + 0.5j)) / shrink - (0.5 + 0.5j)
        across, along = across / shrink, along / shrink
    start = middle - (across * (width - 1) + along * (height - 1)) / 2
    matrix = np.array([[across.real, along.real, start.real], [across.imag, along.imag, start.imag]])
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    return np.asarray(cv2.warpAffine(picture, matrix, (width, height), flags=flags))


def _mipmap(picture: Picture, box: Box, shrink: int) -> tuple[Picture, complex]:
    """Return a box of the picture, shrunk by a power of two, and where its top left corner was."""
    left, top = max(0, int(box.left)), max(0, int(box.top))
    piece = picture[top : max(0, math.ceil(box.bottom)), left : max(0, math.ceil(box.right))]
    if min(piece.shape[:2]) < shrink:
        return np.zeros_like(picture[:1, :1]), 0
    for _ in range(shrink.bit_length() - 1):  # Exact halving is many times as quick as any other resizing.
        piece = np.asarray(cv2.resize(piece, None, fx=0.5, fy=0.5))
    return piece, complex(left, top)
