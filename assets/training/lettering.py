"""Ranks, suits and words as masks, each a little different from the last."""

from __future__ import annotations

import cv2
import numpy as np

from training.luck import Luck
from training.paint import Image, heading, polygon, resized, smoothed, stroke, trimmed
from training.stock import LETTERS, Stock

# Card makers letter with a pen of even width, in shapes that no text font has. Each stroke is a row of
# two-digit x,y points on a grid of nine; "~" rounds its corners, and "+" marks a serif.
_OVAL = "~40 80 83 85 88 48 08 05 03 00 40"
_PEN_STROKES = {
    "A": ["08 40 88|26 66|+07 27|+67 87", "08 30 50 88|15 75"],
    "1": ["40 48|+20 60|+28 68", "22 40 48|+28 68"],
    "2": ["~02 00 40 80 83 45 06 08|08 88|+88 87", "~02 00 40 80 83 08|08 88"],
    "3": ["00 80 33|~33 83 85 88 48 08 06|+00 01", "~02 00 40 80 82 84 34|~34 84 86 88 48 08 06"],
    "4": ["68 60 06 86|+48 88", "68 60 05 85"],
    "5": ["80 00 04|~04 13 43 83 85 88 48 08 06", "70 10 03|~03 43 83 85 88 48 08 07"],
    "6": ["~71 60 40 00 04 08 48 88 85 83 43 03 05", "~60 10 04 08 48 88 85 83 43 03 05"],
    "7": ["00 80|~80 44 38|+00 02", "00 80 28|+00 01"],
    "8": ["~44 14 12 10 40 70 72 74 44|~44 04 06 08 48 88 86 84 44"],
    "9": ["~17 28 48 88 84 80 40 00 03 05 45 85 83", "~28 78 84 80 40 00 03 05 45 85 83"],
    "10": ["00 08|~50 80 83 85 88 58 38 35 33 30 50", "01 10 18|~60 80 83 85 88 68 48 45 43 40 60"],
    "J": ["~60 65 68 38 08 05|+40 80", "~70 76 78 48 18 16|+20 70"],
    "Q": [f"{_OVAL}|56 99", f"{_OVAL}|~05 35 58 99", f"{_OVAL}|~48 59 99"],
    "K": ["10 18|70 15|33 78|+00 30|+08 38|+50 80|+58 88", "00 08|80 04 88"],
}


def penned(luck: Luck, text: str) -> Image:
    mask = np.zeros((110, 100), np.uint8)
    unit = np.array([luck.uniform(6.5, 8) if text == "10" else luck.uniform(4.2, 6.5), 9])
    width, serifs = luck.uniform(5, 13), luck.chance(0.7)
    for line in luck.choice(_PEN_STROKES[text]).split("|"):
        points = np.array([(int(x), int(y)) for x, y in map(tuple, line.lstrip("~+").split())]) * unit + 12
        if line[0] != "+":
            stroke(mask, smoothed(points) if line[0] == "~" else points, 255, width)
        elif serifs:
            stroke(mask, points, 255, width * 0.75)
    return trimmed(mask)


def warped(luck: Luck, mask: Image, amount: float, bolder: float = 0.35) -> Image:
    """The same shape, as another hand might have cut it."""
    padded = np.pad(resized(mask, 56, 56), 8)
    down, across = np.indices(padded.shape, np.float32)
    sway = 56 * amount * luck.random()
    bent = cv2.remap(padded, across + luck.noise(72, 72, 4) * sway, down + luck.noise(72, 72, 4) * sway, 1)
    if luck.chance(bolder):
        bent = cv2.dilate(bent, np.ones((luck.randint(1, 4), luck.randint(2, 6)), np.uint8))
    elif (
        luck.chance(0.2) and (thinner := cv2.erode(bent, np.ones((2, 3), np.uint8))).sum() > 0.65 * bent.sum()
    ):
        bent = thinner
    return trimmed(bent)


def hollow(mask: Image, width: int = 4) -> Image:
    padded = np.pad(mask, 1)
    return cv2.subtract(padded, cv2.erode(padded, np.ones((2 * width + 1,) * 2, np.uint8)))


def rank_mask(luck: Luck, stock: Stock, rank: str) -> Image:
    source = luck.weighted((4, "glyph"), (3, "printed"), (3, "pen"))
    mask = penned(luck, rank) if source == "pen" else luck.choice(stock[f"{source} {rank}"])
    return warped(luck, mask, 0.035, bolder=0.1 if source == "pen" else 0.35)


def suit_mask(luck: Luck, stock: Stock, suit: int) -> Image:
    source = "printed" if luck.chance(0.6) else "glyph"
    return warped(luck, luck.choice(stock[f"{source} {'♣♦♥♠'[suit]}"]), 0.022, bolder=0.12)


def star(luck: Luck) -> Image:
    mask = np.zeros((64, 64), np.uint8)
    points = luck.choice((5, 5, 5, 5, 6, 8))
    radii = np.tile([28, luck.uniform(10, 15)], points)[:, None]
    outline = 32 + radii * heading(np.arange(2 * points) * np.pi / points - np.pi / 2)
    ring = luck.choice((0, 0, 3, -1))
    if ring:
        cv2.circle(mask, (32, 32), 30, (255,), ring, cv2.LINE_AA)
    polygon(mask, outline, 0 if ring == -1 else 255)
    return trimmed(mask)


def word(luck: Luck, stock: Stock, text: str = "", stacked: bool = False) -> Image:
    """Letters 32 pixels high, in one font, side by side or one above another. Random unless given."""
    font = luck.randrange(len(stock["glyph A"]))
    gap = luck.randint(1, 5)
    glyphs = [
        stock[f"glyph {letter}"][font] for letter in text or luck.choices(LETTERS, k=luck.randint(3, 9))
    ]
    if stacked:
        return np.vstack([np.pad(resized(glyph, 28, 32), ((0, gap + 2), (0, 0))) for glyph in glyphs])
    sized = [resized(glyph, 32 * glyph.shape[1] / glyph.shape[0], 32) for glyph in glyphs]
    return np.hstack([np.pad(glyph, ((0, 0), (0, gap))) for glyph in sized])
