"""What things lie on: felt, wood, cloth, carpet, stone and printed mats, with trays and table edges."""

from __future__ import annotations

import cv2
import numpy as np

from training.render.lettering import word
from training.render.paint import (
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
from training.render.randomness import RandomSource
from training.render.scene import Canvas
from training.render.stock import Stock


def surface(rng: RandomSource, stock: Stock, side: int) -> Image:
    material = rng.weighted(
        *((5, _plain), (2.5, _wood), (1.3, _parquet), (1.5, _weave), (1.5, _mottle)),
        *((1.5, pattern), (1.5, _grille), (2, _photo)),
    )
    picture = material(rng, stock, side)
    if rng.chance(0.3):
        _print_on(rng, stock, picture)
    return picture


def table(rng: RandomSource, picture: Image, other: Image) -> Image:
    """A view of one surface, perhaps inset in the other as a tray, mat or table top is."""
    picture, side = _turned(rng, picture), len(picture)
    if rng.chance(0.45):
        sides = rng.choice((4, 4, 4, 4, 4, 6, 8, 40))
        angles = rng.angle() + np.arange(sides) * 2 * np.pi / sides
        centre, radius = rng.between((0.25, 0.25), (0.75, 0.75)) * side, rng.uniform(0.4, 0.85) * side
        rim = (
            centre + heading(angles + rng.uniform(0, 0.2) * (-1) ** np.arange(sides) * (sides == 4)) * radius
        )
        outside = np.full((side, side), 255, np.uint8)
        polygon(outside, rim, 0)
        blend(picture, _turned(rng, other) if rng.chance(0.8) else np.zeros(3), outside / np.float32(255))
        for _ in range(rng.choice((0, 0, 1, 2, 3))):
            stroke(picture, rim, rng.choice((rng.paint(), picture[0, 0] * 0.6)), rng.log_uniform(1, 25), True)
            rim = centre + (rim - centre) * rng.uniform(1.02, 1.15)
    return picture


def _turned(rng: RandomSource, picture: Image) -> Image:
    middle = len(picture) / 2
    zoom = stretch(rng.uniform(1, 1.5), rng.uniform(1, 1.5))
    matrix = shift(middle, middle) @ rotation(rng.angle()) @ zoom @ shift(-middle, -middle)
    return cv2.warpAffine(picture, matrix[:2], picture.shape[:2], borderMode=cv2.BORDER_REFLECT)


def _table_colour(rng: RandomSource) -> Image:
    felt = np.array([rng.uniform(0.2, 0.6), 0.9, rng.uniform(0.05, 0.3)]) * rng.uniform(40, 190)
    return rng.choice((rng.colour(), rng.vivid(), rng.grey(), rng.grey(190, 250), rng.grey(0, 50), felt))


def _tinted(colour: Image, relief: Image) -> Image:
    return cv2.merge([to_bytes(relief * (0.6 + float(part) / 300) + float(part)) for part in colour])


def _plain(rng: RandomSource, _: Stock, side: int) -> Image:
    grain = rng.noise(side, side, rng.randint(40, 300)) * rng.log_uniform(0.5, 14)
    return _tinted(_table_colour(rng), grain + rng.noise(side, side, rng.randint(2, 9)) * rng.uniform(0, 10))


def _wood(rng: RandomSource, _: Stock, side: int) -> Image:
    colour = np.array([rng.uniform(0.15, 0.8), rng.uniform(0.5, 0.75), 1]) * rng.uniform(60, 250)
    colour[1] = max(colour[1], (colour[0] + colour[2]) / 2)
    rings = np.arange(side, dtype=np.float32) * rng.log_uniform(0.05, 0.7) + rng.noise(side, side, 3, 5) * 4
    relief = np.sin(rings) * rng.log_uniform(1, 12) + rng.noise(side, side, 8, 160) * rng.log_uniform(1, 16)
    if rng.chance(0.35):
        boards = rng.arrays.standard_normal((rng.randint(1, 6), rng.randint(2, 16)), np.float32)
        relief += cv2.resize(boards, (side, side), interpolation=cv2.INTER_NEAREST) * rng.uniform(4, 22)
    return _tinted(colour, relief)


def _parquet(rng: RandomSource, stock: Stock, side: int) -> Image:
    """Blocks of wood laid crosswise, or tiles, with seams between."""
    material = rng.choice((_wood, _wood, _mottle))(rng, stock, side)
    block, strips = int(rng.log_uniform(side / 9, side / 2)), rng.choice((1, 1, 3, 5))
    down, across = np.indices((side, side))
    crosswise = (down // block + across // block) % 2 == rng.choice((0, 0, 2))
    along, over = np.where(crosswise, down, across), np.where(crosswise, across, down)
    tones = rng.arrays.normal(1, rng.uniform(0.02, 0.16), (64, 16))[
        along * strips // block % 64, over // block % 16
    ]
    seams = (along * strips % block < strips * rng.randint(1, 3)) | (over % block < 1)
    tones[seams] *= rng.uniform(0.5, 1.3)
    return to_bytes(np.where(crosswise[..., None], material.transpose(1, 0, 2), material) * tones[..., None])


def _weave(rng: RandomSource, _: Stock, side: int) -> Image:
    threads = rng.randint(15, 120)
    wave = np.sin(np.arange(side, dtype=np.float32) * threads / side * rng.uniform(1, 4))
    relief = rng.noise(side, side, threads) * rng.uniform(0.2, 1) + np.outer(wave, wave) * rng.uniform(0, 1.5)
    return _tinted(_table_colour(rng) * 0.6 + 30, np.tanh(2 * relief) * rng.uniform(10, 80))


def _mottle(rng: RandomSource, _: Stock, side: int) -> Image:
    """Stone, cork, carpet and rumpled cloth."""
    relief = sum(rng.noise(side, side, bumps) * rng.log_uniform(1, 22) for bumps in (5, 14, 40, 110))
    picture = _tinted(_table_colour(rng), np.asarray(relief))
    if rng.chance(0.4):
        flecks = rng.noise(side, side, rng.randint(20, 120)) - rng.uniform(0.3, 2)
        blend(picture, rng.paint(), np.clip(flecks * 3, 0, 1))
    return picture


def pattern(rng: RandomSource, stock: Stock, side: int) -> Image:
    """A repeat: dots, checks, tiles, or a motif."""
    step, ink = int(rng.log_uniform(8, side / 3)), rng.paint()
    tile = filled(step, step, _table_colour(rng))
    motif = rng.choice(("dots", "lines", "checks", "emblem"))
    if motif == "dots":
        disc(tile, (step / 2, step / 2), step * rng.uniform(0.08, 0.35), ink)
    elif motif == "lines":
        stroke(tile, [(0, step), (0, 0), (step, 0)], ink, rng.log_uniform(1, max(2, step / 3)))
    elif motif == "checks":
        tile[: step // 2] = tile[: step // 2] * 0.5 + ink * 0.5
        tile[:, : step // 2] = tile[:, : step // 2] * 0.5 + ink * 0.5
    else:
        stamp(tile, resized(rng.choice(stock["emblem"]), step * 0.8, step * 0.8), step / 2, step / 2, ink)
    return cv2.repeat(tile, side // step + 1, side // step + 1)[:side, :side].copy()


def _grille(rng: RandomSource, _: Stock, side: int) -> Image:
    """Bars, mesh or a rosette of rings and spokes, in hard contrast, as if lit from behind or shiny."""
    bright = rng.choice((rng.grey(200, 255), rng.vivid(200), rng.between((90, 220, 240), (220, 255, 255))))
    picture = filled(side, side, rng.choice((rng.grey(0, 40), rng.grey(0, 40), rng.paint())))
    step, weight = rng.log_uniform(7, side / 5), rng.uniform(0.15, 0.6)
    for way in (1, -1)[: rng.choice((1, 2, 2))]:
        for at in np.arange(0, side, step * rng.choice((1, 1, rng.uniform(1, 2.5)))):
            stroke(picture, np.array([(at, 0), (at, side)])[:, ::way], bright, step * weight)
    centre, radius = rng.between((0.3, 0.3), (0.7, 0.7)) * side, side * rng.uniform(0.15, 0.5)
    while radius < side and rng.chance(0.75):
        width, colour = (
            rng.log_uniform(3, side / 6),
            rng.choice((bright, bright * 0.6, rng.vivid(), rng.paint())),
        )
        disc(picture, centre, radius + width / 2, colour, round(width))
        spokes = rng.choice((0, 0, rng.randint(8, 30)))
        for toward in heading(np.arange(spokes) * 2 * np.pi / max(spokes, 1)):
            stroke(picture, centre + np.outer((radius, radius + width), toward), bright, width / 4)
        radius += width
    glow = cv2.GaussianBlur(picture, (0, 0), rng.uniform(1, 4))
    return cv2.addWeighted(picture, rng.uniform(0.4, 1), glow, rng.uniform(0.1, 0.7), 0)


def _photo(rng: RandomSource, stock: Stock, side: int) -> Image:
    photograph = rng.choice(stock["photograph"])
    span = rng.randint(80, min(photograph.shape[:2]))
    top, left = (rng.randint(0, extent - span) for extent in photograph.shape[:2])
    piece = resized(photograph[top : top + span, left : left + span], side, side)
    return to_bytes(piece[..., rng.sample(range(3), 3)] * (rng.colour() / 400 + 0.5))


def _print_on(rng: RandomSource, stock: Stock, picture: Image) -> None:
    """A casino's felt or a game's board: words, suits, spots, and empty boxes the shape of a card."""
    side, ink = len(picture), rng.choice((rng.paint(), rng.grey(200, 255), rng.grey(0, 40)))
    for _ in range(rng.randint(1, 7)):
        x, y = rng.between((0, 0), (side, side))
        size = rng.log_uniform(8, side / 3.5)
        mark = rng.choice(("word", "word", "word", "symbol", "box", "spot", "arc"))
        if mark == "word":
            text = word(rng, stock)
            stamp(picture, resized(text, size * text.shape[1] / 32, size), x, y, ink)
        elif mark == "symbol":
            symbol = rng.choice(stock[rng.choice(("emblem", f"glyph {rng.choice('♣♦♥♠AK123456')}"))])
            stamp(picture, resized(symbol, size, size), x, y, ink)
        elif mark == "box":
            frame = rounded_box(int(size * 2), int(size * 2.8), size / 5)
            inner = cv2.erode(np.pad(frame, 1), np.ones((rng.choice((3, 5, 7)),) * 2, np.uint8))[1:-1, 1:-1]
            stamp(picture, frame - inner, x, y, ink)
        elif mark == "spot":
            disc(picture, (x, y), size / 3, ink, rng.choice((-1, -1, 2)))
        else:
            line = project(shift(x, y) @ rotation(rng.angle()), box(0, 0, side, side))
            stroke(picture, line, ink, rng.log_uniform(1, 6))


def recolour(rng: RandomSource, canvas: Canvas, colour: Image) -> None:
    """Bring the table to about a colour, as wood is to skin."""
    wanted = colour * rng.log_uniform(0.7, 1.2) * (1 + rng.arrays.normal(0, rng.choice((0.02, 0.08)), 3))
    mean = np.array(cv2.mean(canvas.picture)[:3])
    contrast = rng.log_uniform(0.12, 1)
    canvas.picture = cv2.transform(canvas.picture, np.c_[np.eye(3) * contrast, wanted - contrast * mean])
