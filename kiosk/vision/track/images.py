"""Thumbnails of frames, masks over them, and how two of them compare."""

import math
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

from kiosk.vision.reading import Colour, Detection, Point
from kiosk.vision.track import thresholds as limit

Image: TypeAlias = MatLike
Mask: TypeAlias = NDArray[np.bool_]
Warp: TypeAlias = MatLike
"""A 2 × 3 affine map from one image's pixels to another's."""

_LEVELS = np.rint(60 * np.log2(1 + np.arange(256) / 20)).astype(np.uint8)
_PALER = np.full((3, 3), 0.12) + 0.64 * np.eye(3)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Iterable[tuple[float, float]]) -> "Box":
        across, down = zip(*points, strict=True)
        return cls(min(across), min(down), max(across), max(down))

    @property
    def corners(self) -> tuple[tuple[float, float], ...]:
        return (self.left, self.top), (self.right, self.bottom)

    @property
    def slices(self) -> tuple[slice, slice]:
        rows = slice(max(0, int(self.top)), max(0, int(self.bottom) + 1))
        return rows, slice(max(0, int(self.left)), max(0, int(self.right) + 1))

    @property
    def middle(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    @property
    def is_compact(self) -> bool:
        return 0.5 < (self.right - self.left) / (self.bottom - self.top) < 2

    def grown(self, by: float) -> "Box":
        return Box(self.left - by, self.top - by, self.right + by, self.bottom + by)

    def scaled(self, by: float) -> "Box":
        return Box(self.left * by, self.top * by, self.right * by, self.bottom * by)

    def distance(self, x: float, y: float) -> float:
        """Return how far a point lies outside the box: 0 if it is inside."""
        return max(self.left - x, x - self.right, self.top - y, y - self.bottom, 0)


class Blobs:
    """The connected patches of a mask, numbered from 1."""

    def __init__(self, mask: Mask) -> None:
        self.count, labels = cv2.connectedComponents(mask.view(np.uint8), ltype=cv2.CV_16U)
        self.labels = np.asarray(labels, np.uint16)

    def areas(self, within: Mask) -> NDArray[np.intp]:
        """Return how many pixels of each patch another mask marks."""
        areas = np.bincount(self.labels[within], minlength=self.count)
        areas[0] = 0
        return areas

    def mask(self, chosen: NDArray[np.bool_]) -> Mask:
        chosen[0] = False
        return np.asarray(chosen.take(self.labels) if chosen.any() else np.zeros(self.labels.shape, bool))


def boxes(mask: Mask, least_pixels: float) -> list[tuple[Box, int]]:
    """Return the box and area of each patch that is large enough."""
    if np.count_nonzero(mask) < least_pixels:
        return []
    rows = cv2.connectedComponentsWithStats(mask.view(np.uint8), ltype=cv2.CV_16U)[2][1:].tolist()
    return [(Box(x, y, x + wide, y + high), area) for x, y, wide, high, area in rows if area >= least_pixels]


def fitted(picture: Image, pixels: int) -> tuple[int, int]:
    """Return the picture's width and height, scaled to hold about so many pixels."""
    height, width = picture.shape[:2]
    zoom = math.sqrt(pixels / (height * width))
    return max(1, round(width * zoom)), max(1, round(height * zoom))


def thumbnail(picture: Image) -> Image:
    """Return a small copy. It averages enough pixels to hide noise, at the same cost for any picture."""
    width, height = fitted(picture, limit.THUMBNAIL_PIXELS)
    return cv2.resize(cv2.resize(picture, (2 * width, 2 * height)), (width, height))


def levels(image: Image) -> Image:
    """Return the image on a logarithmic scale, where a change counts the same in light and in shade.

    It is made paler first: the weakest colour of a vivid felt is mostly noise.
    """
    return cv2.LUT(cv2.transform(image, _PALER), _LEVELS)


def grey(image: Image) -> Image:
    return cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def strongest(colours: Image) -> Image:
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)


def median(rows: MatLike) -> MatLike:
    """Return the median row. NumPy's own is ten times slower on so few samples."""
    return np.asarray(np.partition(rows, len(rows) // 2, axis=0)[len(rows) // 2])


def usual_colour(image: Image, where: Mask | None = None) -> NDArray[np.uint8]:
    samples = image[::7, ::7]
    chosen = (
        samples[where[::7, ::7]] if where is not None and where[::7, ::7].any() else samples.reshape(-1, 3)
    )
    return np.asarray(median(chosen), np.uint8)


def colour_of(piece: Detection, picture: Image, gain: float) -> Colour:
    """Return the levels of most of a piece's top, without a die's pips, in `gain` times the light."""
    side = max(1, round(0.75 * piece.size))
    top = levels(
        cv2.convertScaleAbs(cv2.getRectSubPix(picture, (side, side), (piece.x, piece.y)), alpha=gain)
    )
    return tuple(median(top.reshape(-1, 3)).tolist())


def near_colour(image: Image, colour: NDArray[np.uint8], within: int) -> Mask:
    low, high = (np.clip(colour.astype(int) + way * within, 0, 255) for way in (-1, 1))
    return np.asarray(cv2.inRange(image, low, high) > 0)


def differences(old: Image, new: Image, slack: int = 1) -> tuple[Image, Image]:
    """Return by how much each pixel is brighter, and darker, than any old one within `slack` pixels."""
    brighter = cv2.subtract(new, cv2.dilate(old, _square(2 * slack + 1)))
    return strongest(brighter), strongest(cv2.subtract(cv2.erode(old, _square(2 * slack + 1)), new))


def steepness(image: Image) -> Image:
    return cv2.morphologyEx(image, cv2.MORPH_GRADIENT, _square(3))


def grown(mask: Mask, pixels: float) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), _square(2 * round(pixels) + 1))).view(bool)


def without_slivers(mask: Mask, side: int = 3) -> Mask:
    """Return the parts of a mask that a square of this side fits in."""
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _square(side))).view(bool)


def without_gaps(mask: Mask, side: int = 3) -> Mask:
    """Return the mask with its pinholes filled. A die of the felt's own colour shows only pips and edges."""
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _square(side))).view(bool)


def is_a_disc(mask: Mask) -> bool:
    """Whether its largest blob nearly fills a circle. A card fills under two thirds of one."""
    contours, _ = (
        cv2.findContours(mask.astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        if mask.size
        else ((), None)
    )
    largest = max(contours, key=cv2.contourArea, default=None)
    return (
        largest is not None
        and cv2.contourArea(largest) > 0.8 * np.pi * cv2.minEnclosingCircle(largest)[1] ** 2
    )


def area(mask: Mask) -> int:
    return int(np.count_nonzero(mask))


@cache
def rim(shape: tuple[int, ...], pixels: int) -> Mask:
    mask = np.ones(shape[:2], bool)
    mask[pixels:-pixels, pixels:-pixels] = False
    return mask


def outlines(shape: tuple[int, ...], pieces: Iterable[Detection], zoom: float, spill: float = 0) -> Mask:
    """Mark the pieces in an image at this zoom, each grown by `spill` of its size."""
    return _outlines(shape[:2], tuple((piece.outline, piece.size) for piece in pieces), zoom, spill).copy()


@lru_cache(maxsize=8)
def _outlines(
    shape: tuple[int, ...], pieces: tuple[tuple[tuple[Point, ...], float], ...], zoom: float, spill: float
) -> Mask:
    """The cards that lie on a tray are marked several times a frame, and seldom move."""
    mask = np.zeros(shape, np.uint8)
    for outline, size in pieces:
        polygon = [_polygon(outline, zoom)]
        cv2.fillPoly(mask, polygon, 1)
        if spill:
            cv2.polylines(mask, polygon, True, 1, max(1, round(2 * spill * size * zoom)))
    return mask.view(bool)


@lru_cache(maxsize=256)
def _polygon(outline: tuple[Point, ...], zoom: float) -> NDArray[np.int32]:
    return np.asarray(np.rint(np.array(outline) * zoom), np.int32)


@lru_cache(maxsize=512)
def place(outline: tuple[Point, ...], margin: float, zoom: float) -> tuple[slice, slice]:
    """Return the slices of an image at this zoom that hold an outline and a margin round it."""
    return Box.around(outline).grown(margin).scaled(zoom).slices


def warped(old: Image, warp: Warp, new: Image) -> Image:
    """Line an old image up with a new one, which supplies whatever has drifted into the picture."""
    return cv2.warpAffine(old, warp, new.shape[1::-1], new.copy(), borderMode=cv2.BORDER_TRANSPARENT)


@cache
def _square(side: int) -> NDArray[np.uint8]:
    return np.ones((side, side), np.uint8)
