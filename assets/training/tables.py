"""What things lie on: felt, wood, cloth, carpet, stone and printed mats, with trays and table edges."""

from __future__ import annotations

import cv2
import numpy as np

from training.lettering import word
from training.luck import Luck
from training.paint import (
    Image,
    blend,
    box,
    disc,
    filled,
    heading,
    polygon,
    project,
    resized,
    rotation,
    rounded_box,
    shift,
    stamp,
    stretch,
    stroke,
    to_bytes,
)
from training.stock import Stock


def surface(luck: Luck, stock: Stock, side: int) -> Image:
    material = luck.weighted(
        (5, _plain), (2.5, _wood), (1.3, _parquet), (1.5, _weave), (1.5, _mottle), (1.5, pattern), (2, _photo)
    )
    picture = material(luck, stock, side)
    if luck.chance(0.3):
        _print_on(luck, stock, picture)
    return picture


def table(luck: Luck, picture: Image, other: Image) -> Image:
    """A view of one surface, perhaps inset in the other as a tray, mat or table top is."""
    picture, side = _turned(luck, picture), len(picture)
    if luck.chance(0.45):
        sides = luck.choice((4, 4, 4, 4, 4, 6, 8, 40))
        angles = luck.turn() + np.arange(sides) * 2 * np.pi / sides
        centre, radius = luck.between((0.25, 0.25), (0.75, 0.75)) * side, luck.uniform(0.4, 0.85) * side
        rim = (
            centre + heading(angles + luck.uniform(0, 0.2) * (-1) ** np.arange(sides) * (sides == 4)) * radius
        )
        outside = np.full((side, side), 255, np.uint8)
        polygon(outside, rim, 0)
        blend(picture, _turned(luck, other) if luck.chance(0.8) else np.zeros(3), outside / np.float32(255))
        for _ in range(luck.choice((0, 0, 1, 2, 3))):
            stroke(picture, rim, luck.choice((luck.paint(), picture[0, 0] * 0.6)), luck.scale(1, 25), True)
            rim = centre + (rim - centre) * luck.uniform(1.02, 1.15)
    return picture


def _turned(luck: Luck, picture: Image) -> Image:
    middle = len(picture) / 2
    zoom = stretch(luck.uniform(1, 1.5), luck.uniform(1, 1.5))
    matrix = shift(middle, middle) @ rotation(luck.turn()) @ zoom @ shift(-middle, -middle)
    return cv2.warpAffine(picture, matrix[:2], picture.shape[:2], borderMode=cv2.BORDER_REFLECT)


def _table_colour(luck: Luck) -> Image:
    felt = np.array([luck.uniform(0.2, 0.6), 0.9, luck.uniform(0.05, 0.3)]) * luck.uniform(40, 190)
    return luck.choice(
        (luck.colour(), luck.vivid(), luck.grey(), luck.grey(190, 250), luck.grey(0, 50), felt)
    )


def _tinted(colour: Image, relief: Image) -> Image:
    return cv2.merge([to_bytes(relief * (0.6 + float(part) / 300) + float(part)) for part in colour])


def _plain(luck: Luck, _: Stock, side: int) -> Image:
    grain = luck.noise(side, side, luck.randint(40, 300)) * luck.scale(0.5, 14)
    return _tinted(
        _table_colour(luck), grain + luck.noise(side, side, luck.randint(2, 9)) * luck.uniform(0, 10)
    )


def _wood(luck: Luck, _: Stock, side: int) -> Image:
    colour = np.array([luck.uniform(0.15, 0.8), luck.uniform(0.5, 0.75), 1]) * luck.uniform(60, 250)
    colour[1] = max(colour[1], (colour[0] + colour[2]) / 2)
    rings = np.arange(side, dtype=np.float32) * luck.scale(0.05, 0.7) + luck.noise(side, side, 3, 5) * 4
    relief = np.sin(rings) * luck.scale(1, 12) + luck.noise(side, side, 8, 160) * luck.scale(1, 16)
    if luck.chance(0.35):
        boards = luck.arrays.standard_normal((luck.randint(1, 6), luck.randint(2, 16)), np.float32)
        relief += cv2.resize(boards, (side, side), interpolation=cv2.INTER_NEAREST) * luck.uniform(4, 22)
    return _tinted(colour, relief)


def _parquet(luck: Luck, stock: Stock, side: int) -> Image:
    """Blocks of wood laid crosswise, or tiles, with seams between."""
    material = luck.choice((_wood, _wood, _mottle))(luck, stock, side)
    block, strips = int(luck.scale(side / 9, side / 2)), luck.choice((1, 1, 3, 5))
    down, across = np.indices((side, side))
    crosswise = (down // block + across // block) % 2 == luck.choice((0, 0, 2))
    along, over = np.where(crosswise, down, across), np.where(crosswise, across, down)
    tones = luck.arrays.normal(1, luck.uniform(0.02, 0.16), (64, 16))[
        along * strips // block % 64, over // block % 16
    ]
    seams = (along * strips % block < strips * luck.randint(1, 3)) | (over % block < 1)
    tones[seams] *= luck.uniform(0.5, 1.3)
    return to_bytes(np.where(crosswise[..., None], material.transpose(1, 0, 2), material) * tones[..., None])


def _weave(luck: Luck, _: Stock, side: int) -> Image:
    threads = luck.randint(15, 120)
    wave = np.sin(np.arange(side, dtype=np.float32) * threads / side * luck.uniform(1, 4))
    relief = luck.noise(side, side, threads) * luck.uniform(0.2, 1) + np.outer(wave, wave) * luck.uniform(
        0, 1.5
    )
    return _tinted(_table_colour(luck) * 0.6 + 30, np.tanh(2 * relief) * luck.uniform(10, 80))


def _mottle(luck: Luck, _: Stock, side: int) -> Image:
    """Stone, cork, carpet and rumpled cloth."""
    relief = sum(luck.noise(side, side, bumps) * luck.scale(1, 22) for bumps in (5, 14, 40, 110))
    picture = _tinted(_table_colour(luck), np.asarray(relief))
    if luck.chance(0.4):
        flecks = luck.noise(side, side, luck.randint(20, 120)) - luck.uniform(0.3, 2)
        blend(picture, luck.paint(), np.clip(flecks * 3, 0, 1))
    return picture


def pattern(luck: Luck, stock: Stock, side: int) -> Image:
    """A repeat: dots, checks, tiles, or a motif."""
    step, ink = int(luck.scale(8, side / 3)), luck.paint()
    tile = filled(step, step, _table_colour(luck))
    motif = luck.choice(("dots", "lines", "checks", "emblem"))
    if motif == "dots":
        disc(tile, (step / 2, step / 2), step * luck.uniform(0.08, 0.35), ink)
    elif motif == "lines":
        stroke(tile, [(0, step), (0, 0), (step, 0)], ink, luck.scale(1, max(2, step / 3)))
    elif motif == "checks":
        tile[: step // 2] = tile[: step // 2] * 0.5 + ink * 0.5
        tile[:, : step // 2] = tile[:, : step // 2] * 0.5 + ink * 0.5
    else:
        stamp(tile, resized(luck.choice(stock["emblem"]), step * 0.8, step * 0.8), step / 2, step / 2, ink)
    return cv2.repeat(tile, side // step + 1, side // step + 1)[:side, :side].copy()


def _photo(luck: Luck, stock: Stock, side: int) -> Image:
    photograph = luck.choice(stock["photograph"])
    span = luck.randint(80, min(photograph.shape[:2]))
    top, left = (luck.randint(0, extent - span) for extent in photograph.shape[:2])
    piece = resized(photograph[top : top + span, left : left + span], side, side)
    return to_bytes(piece[..., luck.sample(range(3), 3)] * (luck.colour() / 400 + 0.5))


def _print_on(luck: Luck, stock: Stock, picture: Image) -> None:
    """A casino's felt or a game's board: words, suits, spots, and empty boxes the shape of a card."""
    side, ink = len(picture), luck.choice((luck.paint(), luck.grey(200, 255), luck.grey(0, 40)))
    for _ in range(luck.randint(1, 7)):
        x, y = luck.between((0, 0), (side, side))
        size = luck.scale(8, side / 3.5)
        mark = luck.choice(("word", "word", "word", "symbol", "box", "spot", "arc"))
        if mark == "word":
            text = word(luck, stock)
            stamp(picture, resized(text, size * text.shape[1] / 32, size), x, y, ink)
        elif mark == "symbol":
            symbol = luck.choice(stock[luck.choice(("emblem", f"glyph {luck.choice('♣♦♥♠AK123456')}"))])
            stamp(picture, resized(symbol, size, size), x, y, ink)
        elif mark == "box":
            frame = rounded_box(int(size * 2), int(size * 2.8), size / 5)
            inner = cv2.erode(np.pad(frame, 1), np.ones((luck.choice((3, 5, 7)),) * 2, np.uint8))[1:-1, 1:-1]
            stamp(picture, frame - inner, x, y, ink)
        elif mark == "spot":
            disc(picture, (x, y), size / 3, ink, luck.choice((-1, -1, 2)))
        else:
            line = project(shift(x, y) @ rotation(luck.turn()), box(0, 0, side, side))
            stroke(picture, line, ink, luck.scale(1, 6))
