"""Things on a table that are neither cards nor dice, as sprites."""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from training.render.hands import WIDTH, hand
from training.render.lettering import word
from training.render.paint import (
    Image,
    box,
    disc,
    filled,
    heading,
    polygon,
    resized,
    rotation,
    rounded_box,
    shift,
    smoothed,
    stamp,
    stretch,
    stroke,
    to_bytes,
)
from training.render.randomness import RandomSource
from training.render.scene import NOBODY, Canvas, sprite_of
from training.render.stock import Stock
from training.render.tables import surface


class Thing(NamedTuple):
    sprite: Image
    millimetres: float
    """The sprite's width in life."""
    is_hand: bool = False


def thing(rng: RandomSource, stock: Stock, card_like: float) -> Thing:
    """`card_like` weights the things that, small and with nothing to scale them by, pass for cards."""
    unlike_cards = [(3, _chip), (2, _counter), (2, _pencil), (1.5, _cable), (1.5, _drink), (3, _hand)]
    unlike_cards += [(2.5, _toy), (5, _gadget), (1.2, _keys), (1, _scrap)]
    like_cards = [(1.2, _slab), (1.2, _paper), (1.8, _keyboard), (3, _book), (1.5, _tag)]
    makers = unlike_cards + [(weight * card_like, make) for weight, make in like_cards]
    return rng.weighted(*makers)(rng, stock)


def drop(rng: RandomSource, canvas: Canvas, item: Thing, pixels_a_millimetre: float, count: int) -> None:
    """Put a thing down anywhere, or a heap of them."""
    height, width = item.sprite.shape[:2]
    across = min(item.millimetres * pixels_a_millimetre * rng.log_uniform(0.65, 1.4), canvas.side * 2.5)
    x, y = rng.between((-0.1, -0.1), (1.1, 1.1)) * canvas.side
    size = stretch(across / width, across / width * rng.uniform(0.8, 1.1))
    for _ in range(count):
        matrix = shift(x, y) @ rotation(rng.angle()) @ size @ shift(-width / 2, -height / 2)
        canvas.paste(
            item.sprite, matrix, NOBODY, rng.uniform(0, 0.7), rng.uniform(1, 2 + min(across / 12, 5))
        )
        x, y = (x, y) + heading(rng.angle()) * across * rng.uniform(0.5, 1.5)


def _round(picture: Image) -> Image:
    return sprite_of(picture, rounded_box(len(picture), len(picture), len(picture)))


def _label(
    rng: RandomSource, stock: Stock, picture: Image, x: float, y: float, width: float, ink: Image
) -> None:
    text = word(rng, stock)
    stamp(picture, resized(text, width, width * 32 / text.shape[1]), x, y, ink)


def _domed(rng: RandomSource, picture: Image, mask: Image, depth: int) -> Image:
    """Shaded and glinting as if the mask's shape stood out of the table."""
    height = cv2.GaussianBlur(np.pad(mask, 1).astype(np.float32) / 255, (0, 0), depth)[1:-1, 1:-1]
    lit = np.roll(height, (rng.randint(-depth, depth), rng.randint(-depth, depth)), (0, 1))
    glint = np.exp(-(((lit - height - 0.12) * 22) ** 2)) * rng.choice((0, 0, 50, 140))
    return sprite_of(to_bytes(picture * (0.45 + 0.6 * lit[..., None]) + glint[..., None]), mask)


def _chip(rng: RandomSource, stock: Stock) -> Thing:
    picture = filled(128, 128, rng.choice((rng.vivid(), rng.grey(0, 50), rng.grey(220, 255))))
    ink = rng.grey(220, 255) if picture.mean() < 180 else rng.vivid()
    marks, sort, size = rng.choice((4, 6, 6, 8, 8, 12)), rng.random(), rng.uniform(3, 9)
    for toward in heading(np.arange(marks) * 2 * np.pi / marks):
        if sort < 0.35:
            disc(picture, 64 + toward * 54, size * 0.8, ink)
        else:
            side = toward[::-1] * (size, -size)
            polygon(
                picture,
                64 + np.array([toward * r + side * s for r, s in ((48, 1), (66, 1), (66, -1), (48, -1))]),
                ink,
            )
    if rng.chance(0.7):
        disc(picture, (64, 64), rng.uniform(28, 42), ink, rng.choice((-1, 1, 2)))
    if rng.chance(0.5):
        value = word(rng, stock, rng.choice(("1", "5", "10", "25", "50", "100")))
        stamp(picture, value, 64, 64, rng.paint())
    return Thing(_round(picture), 39)


def _counter(rng: RandomSource, stock: Stock) -> Thing:
    """A coin, bead, button, cap or screw head."""
    picture, ink = filled(64, 64, rng.paint()), rng.paint()
    sort = rng.choice(("plain", "plain", "coin", "coin", "button"))
    if sort == "coin":
        stamp(
            picture,
            resized(rng.choice(stock["emblem"]), 40, 40),
            32,
            32,
            picture[0, 0] * rng.uniform(0.5, 1.3),
        )
    if sort == "button":
        for hole in box(26, 26, 38, 38)[:: rng.choice((1, 2))]:
            disc(picture, hole, 2.5, ink)
    if sort != "plain":
        disc(picture, (32, 32), 27, picture[0, 0] * 0.7, 2)
    return Thing(_domed(rng, picture, rounded_box(64, 64, 64), rng.choice((1, 2, 7))), rng.log_uniform(6, 28))


def _pencil(rng: RandomSource, stock: Stock) -> Thing:
    """A pencil, pen, battery or lighter."""
    girth = rng.choice((18, 22, 28, 80))
    picture, mask = filled(384, girth, rng.paint()), rounded_box(384, girth, 8)
    for _ in range(rng.randint(0, 4)):
        start = rng.randrange(384)
        picture[:, start : start + rng.randint(3, 70)] = rng.paint()
    _label(rng, stock, picture, rng.uniform(100, 280), girth / 2, girth * 3, rng.paint())
    if girth < 40:
        for edge in (-1, girth):
            polygon(mask, [(0, girth / 2), (45, edge), (0, edge)], 0)
    return Thing(_domed(rng, picture, mask, girth // 5), 150 if girth < 40 else 60)


def _cable(rng: RandomSource, _stock: Stock) -> Thing:
    mask = np.zeros((320, 320), np.uint8)
    path = smoothed(rng.arrays.uniform(10, 310, (rng.randint(3, 6), 2)))
    stroke(mask, path, 255, rng.uniform(3, 9))
    stroke(mask, path[: rng.randint(2, 5)], 255, rng.uniform(8, 22))
    return Thing(_domed(rng, filled(320, 320, rng.grey()), mask, 2), 220)


def _drink(rng: RandomSource, _stock: Stock) -> Thing:
    picture = filled(160, 160, rng.paint())
    for radius in sorted(rng.arrays.uniform(40, 78, 3), reverse=True):
        disc(picture, 80 + rng.between((-3, -3), (3, 3)), radius, rng.paint(), rng.choice((-1, -1, 2)))
    for _ in range(rng.choice((0, 3, 25))):
        disc(picture, rng.between((45, 45), (115, 115)), rng.log_uniform(1, 7), rng.grey(150, 255))
    return Thing(_domed(rng, picture, rounded_box(160, 160, 160), 3), 80)


def _hand(rng: RandomSource, stock: Stock) -> Thing:
    return Thing(hand(rng, stock).sprite[40:440], WIDTH, is_hand=True)


def _slab(rng: RandomSource, stock: Stock) -> Thing:
    """A phone or a coaster: rounded like a card, but longer or squarer."""
    phone = rng.chance(0.65)
    height = rng.randint(250, 285) if phone else 128
    picture = filled(128, height, rng.grey(0, 70) if rng.chance(0.6) else rng.paint())
    if phone and rng.chance(0.6):
        screen = resized(rng.choice(stock["photograph"]), 116, height - 24)
        picture[12:-12, 6:-6] = screen * rng.choice((0.05, 0.15, 1))
    elif phone:
        for lens in box(20, 20, 44, 44)[: rng.randint(1, 3)]:
            disc(picture, lens, 9, rng.grey(0, 40))
    else:
        _label(rng, stock, picture, 64, 64, 100, rng.paint())
    return Thing(_domed(rng, picture, rounded_box(128, height, rng.uniform(8, 24)), 2), 75 if phone else 95)


def _paper(rng: RandomSource, stock: Stock) -> Thing:
    """A character sheet or a note."""
    height = rng.choice((256, 330, 360))
    picture, ink = (
        filled(256, height, rng.grey(200, 255) - (rng.choice((0, 0, 90)), 0, 0)),
        rng.grey(0, 110),
    )
    for y in range(20, height, rng.randint(12, 40) if rng.chance(0.8) else height):
        if rng.chance(0.5):
            stroke(picture, [(12, y + 6), (244, y + 6)], ink * 0.4 + 130, 1)
        if rng.chance(0.6):
            _label(rng, stock, picture, rng.uniform(40, 200), y, rng.uniform(25, 90), ink)
    for _ in range(rng.choice((0, 0, 2, 5))):
        scribble = rng.between((40, 40), (216, 216)) + rng.arrays.normal(0, 18, (rng.randint(3, 12), 2))
        stroke(picture, smoothed(scribble), ink, 1)
    return Thing(sprite_of(picture, np.full((height, 256), 255, np.uint8)), 76 if height == 256 else 190)


def _keyboard(rng: RandomSource, stock: Stock) -> Thing:
    picture, cap = filled(400, 180, rng.grey()), rng.choice((rng.grey(0, 50), rng.grey()))
    across, stagger = rng.randint(31, 37), rng.choice((0, 12, 20))
    key = rounded_box(across, across, 4)
    ink = rng.grey(200, 255) if cap.mean() < 128 else rng.grey(0, 50)
    for row in range(4):
        for x in range(30 + row * stagger % 40, 385, 40):
            stamp(picture, key, x, 30 + row * 40, cap)
            letter = rng.choice(stock[f"glyph {rng.choice('QWERTYUPASDFGHJKLZXCVBNM1234567')}"])
            if rng.chance(0.8):
                stamp(
                    picture,
                    resized(letter, 8, 10),
                    x + rng.choice((0, -7, 8)),
                    rng.choice((23, 30)) + row * 40,
                    ink,
                )
            if rng.chance(0.35):
                _label(rng, stock, picture, x + rng.uniform(-5, 5), 40 + row * 40, rng.uniform(9, 24), ink)
    margin = rng.choice((0, 10, 60))
    case = cv2.copyMakeBorder(picture, *(margin,) * 4, cv2.BORDER_REPLICATE)
    return Thing(sprite_of(case, rounded_box(case.shape[1], len(case), 14)), 190 + margin)


def _toy(rng: RandomSource, stock: Stock) -> Thing:
    """Anything else: snacks, keys, miniatures."""
    cartoon = rng.choice(stock["cartoon"])
    mask = cartoon[..., 3].copy() if cartoon.shape[2] == 4 else rounded_box(136, 128, 20)
    colours = cartoon[..., rng.sample(range(3), 3)] * rng.uniform(0.4, 1)
    return Thing(_domed(rng, colours, mask, 2), rng.log_uniform(20, 110))


def _book(rng: RandomSource, stock: Stock) -> Thing:
    """A book, box, magazine, napkin or mat: much like a card, but bigger, and square at the corners."""
    height = rng.randint(200, 310)
    cover = (
        resized(surface(rng, stock, 200), 200, height)
        if rng.chance(0.6)
        else filled(200, height, rng.paint())
    )
    if rng.chance(0.35):
        top = rng.randint(5, 120)
        cover[top : top + 80, 20:-20] = resized(rng.choice(stock["photograph"]), 160, 80)
    ink = rng.paint()
    for _ in range(rng.choice((0, 1, 2, 4))):
        _label(
            rng,
            stock,
            cover,
            rng.uniform(70, 130),
            rng.uniform(15, height - 15),
            rng.uniform(50, 170),
            ink,
        )
    for y in range(rng.randint(20, 90), height - 30 if rng.chance(0.35) else 0, 8):
        stamp(cover, resized(np.hstack([word(rng, stock) for _ in range(5)]), 165, 5), 100, y, ink)
    if rng.chance(0.35):
        stroke(cover, box(0, 0, 200, height), rng.paint(), rng.uniform(3, 18), closed=True)
    return Thing(sprite_of(cover, rounded_box(200, height, rng.uniform(1, 4))), rng.log_uniform(135, 260))


def _gadget(rng: RandomSource, stock: Stock) -> Thing:
    """A plug, eraser, sharpener, clip or sweet: a lump of about a die's size."""
    colour = rng.choice((rng.grey(5, 40), rng.grey(10, 50), rng.paint()))
    picture, mask = filled(128, 128, colour), np.zeros((128, 128, 3), np.uint8)
    width = rng.randint(26, 56)
    stamp(
        mask,
        rounded_box(width, int(width * rng.uniform(1.15, 2.2)), rng.uniform(2, 18)),
        64,
        64,
        np.full(3, 255),
    )
    for _ in range(rng.randint(0, 3)):
        limb = [(64, 64), rng.choice(((64, 0), (64, 128), tuple(rng.between((10, 10), (118, 118)))))]
        stroke(mask, limb, (255, 255, 255), rng.uniform(6, 26))
    for _ in range(rng.randint(0, 5)):
        x, y = rng.between((42, 30), (86, 98))
        detail = rng.choice((colour * 0.4, colour * 0.8 + 35, rng.paint()))
        if rng.chance(0.25):
            disc(picture, (x, y), rng.uniform(3, 20), detail, rng.choice((-1, 1, 3)))
        elif rng.chance(0.25):
            _label(rng, stock, picture, x, y, rng.uniform(15, 45), detail)
        else:
            polygon(picture, box(x, y, x + rng.log_uniform(2, 30), y + rng.log_uniform(2, 30)), detail)
    return Thing(_domed(rng, picture, mask[..., 0].copy(), rng.randint(2, 7)), rng.log_uniform(25, 65))


def _tag(rng: RandomSource, stock: Stock) -> Thing:
    """A label, a flat token or a doodle."""
    if rng.chance(0.3):
        mask = np.zeros((96, 96), np.uint8)
        stroke(mask, smoothed(rng.arrays.uniform(4, 92, (rng.randint(6, 30), 2))), 255, rng.uniform(1, 2.5))
        return Thing(sprite_of(filled(96, 96, rng.grey(0, 90)), mask), rng.log_uniform(15, 60))
    height, ink = rng.randint(36, 66), rng.grey(0, 70)
    picture = filled(96, height, rng.grey(170, 255))
    _label(rng, stock, picture, rng.uniform(30, 60), height * 0.65, rng.uniform(40, 80), ink)
    mark = rng.choice((rng.choice(stock["emblem"]), (rng.arrays.random((1, 24)) < 0.6) * np.uint8(255)))
    stamp(picture, resized(mark, rng.uniform(18, 60), height * 0.4), rng.uniform(30, 70), height * 0.3, ink)
    return Thing(sprite_of(picture, rounded_box(96, height, rng.uniform(1, 14))), rng.log_uniform(18, 50))


def _keys(rng: RandomSource, stock: Stock) -> Thing:
    """Bright metal: rings, keys and fobs."""
    mask = np.zeros((160, 160), np.uint8)
    for _ in range(rng.randint(2, 6)):
        centre = rng.between((45, 45), (115, 115))
        disc(mask, centre, rng.uniform(10, 32), 255, rng.choice((-1, 2, 3, 4)))
        if rng.chance(0.5):
            stroke(mask, [centre, centre + heading(rng.angle()) * 45], 255, rng.uniform(5, 14))
    metal = rng.choice((rng.grey(50, 220), rng.between((40, 110, 150), (90, 170, 220))))
    picture = to_bytes(metal + np.sin(rng.noise(160, 160, 12) * 3)[..., None] * rng.uniform(10, 90))
    stamp(picture, resized(rng.choice(stock["emblem"]), 28, 28), centre[0], centre[1], rng.grey())
    return Thing(_domed(rng, picture, mask, 2), 75)


def _scrap(rng: RandomSource, _stock: Stock) -> Thing:
    """A torn bit of tape or wrapper."""
    mask, corners = np.zeros((64, 64), np.uint8), rng.randint(5, 9)
    angles = (np.arange(corners) + rng.arrays.uniform(0, 0.8, corners)) * 2 * np.pi / corners
    polygon(mask, 32 + heading(angles) * rng.arrays.uniform(16, 31, (corners, 1)), 255)
    return Thing(sprite_of(filled(64, 64, rng.paint()), mask), rng.log_uniform(15, 60))
