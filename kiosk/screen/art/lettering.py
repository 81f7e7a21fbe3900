"""Text, fitted to the room that it has. Whatever people typed is drawn as it is."""

import unicodedata
from functools import cache, lru_cache
from itertools import groupby

import pygame
from pygame import Surface

from kiosk.screen.art.cache import kept
from kiosk.screen.art.shapes import Colour, clear, paste
from kiosk_assets import ASSETS

Face = str
PLAIN = "Roboto-Medium.ttf"
BOLD = "Roboto-Bold.ttf"
SLAB = "RobotoSlab-Bold.otf"
COMIC = "Roboto-BlackItalic.ttf"
FALLBACK = "DejaVuSans-Bold.ttf"

LEADING = 1.2
BASELINE = 0.955
"""Puts capitals in the middle of their line."""
MEASURING_SIZE = 200
MOST_LETTERS = 600


@cache
def _opened(face: Face) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(ASSETS / "fonts" / face)


def _font(face: Face, size: int) -> pygame.Font:
    """Good until the next call: resizing one font is far quicker than opening another."""
    font = _opened(face)
    if font.point_size != size:
        font.point_size = size
    return font


@lru_cache(maxsize=4096)
def _glyph(letter: str, face: Face) -> tuple[Face, float]:
    """The face that has this letter, and its width at size 1."""
    for candidate in (face, FALLBACK):
        font = _font(candidate, MEASURING_SIZE)
        (metrics,), (missing,) = font.metrics(letter), font.metrics("\ufdd0")
        if metrics and metrics != missing:
            break
    advance = font.size(letter)[0] if metrics is None else metrics[4]
    return candidate, advance / MEASURING_SIZE


@lru_cache(maxsize=4096)
def width_of(text: str, face: Face) -> float:
    """At size 1."""
    return sum(_glyph(letter, face)[1] for letter in _printable(text))


def _printable(text: str) -> str:
    text = unicodedata.normalize("NFC", text[:MOST_LETTERS])
    return text if text.isprintable() else "".join(letter if letter.isprintable() else " " for letter in text)


@lru_cache(maxsize=2048)
def fit(
    text: str, face: Face, size: float, least: float, width: float, height: float
) -> tuple[float, tuple[str, ...]]:
    """The largest size, and its lines, that fits the room. At the least size, what is left over is cut."""
    text = _printable(text)
    size = min(size, height / 1.05)
    least = min(least, size)
    while True:
        rows = max(1, int(height / (size * LEADING) + 0.15))
        lines = _wrap(text, face, width / size)
        if len(lines) <= rows and all(width_of(line, face) * size <= width + 0.5 for line in lines):
            return size, tuple(lines)
        if size <= least:
            lines = [*lines[: rows - 1], " ".join(lines[rows - 1 :])]
            return size, tuple(_cut(line, face, width / size) for line in lines if line)
        size = max(least, size * 0.92)


def _wrap(text: str, face: Face, width: float) -> list[str]:
    if width_of(text, face) <= width + 0.02:
        return [text]
    lines: list[str] = []
    for word in text.split():
        if lines and width_of(longer := f"{lines[-1]} {word}", face) <= width:
            lines[-1] = longer
        else:
            lines.append(word)
    return lines


def _cut(line: str, face: Face, width: float) -> str:
    if width_of(line, face) <= width + 0.02:
        return line
    width -= width_of("…", face)
    for count, letter in enumerate(line):
        width -= _glyph(letter, face)[1]
        if width < 0:
            return line[:count].rstrip() + "…"
    return line


@kept
def line(text: str, face: Face, size: int, colour: Colour, most_width: int = 8192) -> Surface:
    """One line, LEADING high. Hinting can make it a little wider than measured; then it is squeezed."""
    runs = []
    for run_face, letters in groupby(_printable(text), lambda letter: _glyph(letter, face)[0]):
        run = "".join(letters)  # This measures letters, which resizes the font, so it comes first.
        font = _font(run_face, max(1, size))
        if font.size(run)[0] > 0:
            # An accent that rises above the font's ascent pushes the whole run down.
            ascent = max([font.get_ascent(), *(metrics[3] for metrics in font.metrics(run) if metrics)])
            runs.append((font.render(run, True, colour), ascent))
    picture = clear((sum(run.width for run, _ in runs), round(size * LEADING) + 1))
    x = 0
    for rendered, ascent in runs:
        paste(picture, rendered, (x, round(size * BASELINE) - ascent))
        x += rendered.width
    if picture.width > most_width > 0:
        return pygame.transform.smoothscale(picture, (most_width, picture.height))
    return picture
