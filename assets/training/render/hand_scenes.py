"""A tray as the tracker's thumbnails show it: once bare, and once with hands, pieces and shadows."""

from __future__ import annotations

import cv2
import numpy as np

from kiosk.vision.track.hands import planes
from kiosk.vision.track.images import levels
from training.render import hands
from training.render.camera import photographed
from training.render.paint import (
    Image,
    blend,
    box,
    heading,
    polygon,
    project,
    resized,
    rotation,
    shift,
    stretch,
    stroke,
    to_bytes,
)
from training.render.props import Props
from training.render.randomness import RandomSource
from training.render.scene import NOBODY, Canvas, Scene
from training.render.tables import recolour

TRAY_SIDE, THUMBNAIL_SIDE, CELL_PIXELS = 320, 160, 4
_HAND, _THING = 1, 2


def hand_scene(props: Props) -> Scene:
    """The net's planes, and how much of each cell is hand, and how much is some other new thing."""
    rng, canvas = props.rng, props.empty_table()
    millimetre = rng.log_uniform(*rng.weighted((72, (0.48, 1.5)), (28, (1.4, 3.6))))
    people = [props.hands.take() for _ in range(rng.weighted((36, 0), (52, 1), (12, 2)))]
    if rng.chance(0.42):
        person = people[0] if people else props.hands.take()
        recolour(rng, canvas, person.skin if rng.chance(0.8) else person.sleeve)
    elif rng.chance(0.3):
        recolour(rng, canvas, rng.paint())
    props.litter(canvas, rng.choice((0, 0, 0, 1, 2)), millimetre, hands=False)
    of_cards = rng.chance(0.5)
    if rng.chance(0.15):  # Watching began with these on the tray.
        _pieces(props, canvas, millimetre, of_cards, NOBODY)
    bare = Canvas(canvas.picture.copy())
    if rng.chance(0.3):
        _rims(props, canvas, bare)
    _mislead(props, bare, millimetre, of_cards)
    if rng.chance(0.85):
        _pieces(props, canvas, millimetre, of_cards, _THING)
    for _ in range(rng.weighted((70, 0), (22, 1), (8, 2))):
        _shadow_alone(props, canvas, millimetre)
    for person in people:
        place = _reaching(rng, person, millimetre)
        _with_what_it_holds(props, canvas, person, place, millimetre, of_cards)
    if people and rng.chance(0.03):  # Watching began with a hand in view.
        bare = Canvas(canvas.picture.copy())
    lamp = np.diag(np.exp(rng.arrays.normal(0, rng.choice((0.03, 0.15, 0.3)), 3)))
    lamp *= rng.choice((1, 1, rng.log_uniform(0.2, 1.5)))
    view, before = (_thumbnail(rng, cv2.transform(one.picture, lamp)) for one in (canvas, bare))
    stray = shift(*rng.arrays.normal(0, rng.choice((0.1, 0.1, 0.4, 1.5)), 2))
    before = cv2.warpAffine(before, stray[:2], before.shape[:2], borderMode=cv2.BORDER_REPLICATE)
    cells = THUMBNAIL_SIDE // CELL_PIXELS
    masks = [resized((canvas.owners == owner) * np.uint8(255), cells, cells) for owner in (_HAND, _THING)]
    return {"planes": planes(levels(_relit(rng, view)), levels(before)), "masks": np.stack(masks)}


def _rims(props: Props, canvas: Canvas, bare: Canvas) -> None:
    """A tray's walls, and wood beyond them. They shift against its floor when the camera moves."""
    rng, beyond = props.rng, props.empty_table()
    if rng.chance(0.7):
        recolour(rng, beyond, props.hands.take().skin)
    floor = box(*(rng.uniform(-25, 40) for _ in "xy"), *(TRAY_SIDE - rng.uniform(-25, 40) for _ in "xy"))
    floor += rng.arrays.normal(0, 5, (4, 2))
    wall, width, depth = rng.paint(), rng.uniform(1, 14), rng.uniform(0, 0.8)
    moved = rng.arrays.normal(0, rng.choice((0, 1, 4)), 2)
    for one, outline in ((bare, floor), (canvas, floor + moved)):
        outside = np.full((TRAY_SIDE, TRAY_SIDE), 255, np.uint8)
        polygon(outside, outline, 0)
        blend(one.picture, beyond.picture, outside / np.float32(255))
        edge = np.zeros_like(outside)
        stroke(edge, outline, 255, 3 * width, closed=True)
        one.shade(cv2.blur(edge, (11, 11)) * np.float32(depth / 255))
        stroke(one.picture, outline, wall, width, closed=True)


def _mislead(props: Props, bare: Canvas, millimetre: float, of_cards: bool) -> None:
    """Put into the model of the bare tray what has since gone."""
    rng = props.rng
    if rng.chance(0.08):
        _pieces(props, bare, millimetre, of_cards, NOBODY)
    if rng.chance(0.07):
        person = props.hands.take()
        bare.paste(person.sprite, _reaching(rng, person, millimetre), shadow=0.4, lift=8)
    if rng.chance(0.08):
        _shadow_alone(props, bare, millimetre)
    if rng.chance(0.1):  # Felt that was only guessed at.
        x, y = (rng.randrange(TRAY_SIDE - 40) for _ in "xy")
        patch = bare.picture[y : y + rng.randint(20, 140), x : x + rng.randint(20, 140)]
        patch[:] = cv2.blur(patch, (31, 31))


def _pieces(props: Props, canvas: Canvas, millimetre: float, of_cards: bool, owner: int) -> None:
    rng = props.rng
    place, crowded, rolling = _anywhere(rng), rng.chance(0.5), rng.chance(0.4)
    shadow, tone = heading(rng.angle()) * rng.log_uniform(2, 40) * millimetre, rng.uniform(0.6, 1)
    darkness, softness = rng.uniform(0, 0.9), rng.log_uniform(1, 7) * millimetre
    if rng.chance(0.2):  # A low lamp.
        shadow, darkness = heading(rng.angle()) * rng.uniform(25, 70) * millimetre, rng.uniform(0.6, 0.95)
    ivory, warmth = rng.chance(0.15), (rng.uniform(0.45, 0.85), rng.uniform(0.75, 0.92), 1)
    laid = []
    for _ in range(rng.randint(1, 7 if of_cards else 12)):
        step = heading(rng.angle()) * (rng.uniform(8, 90) if of_cards else rng.uniform(16, 32))
        place = place + step * millimetre if crowded and rng.chance(0.8) else _anywhere(rng)
        sprite, across = _piece(props, of_cards)
        if ivory:
            grey = cv2.convertScaleAbs(cv2.cvtColor(sprite, cv2.COLOR_BGRA2GRAY), alpha=1.6)
            sprite = cv2.merge([*(cv2.convertScaleAbs(grey, alpha=part) for part in warmth), sprite[..., 3]])
        if rolling and rng.chance(0.25 if of_cards else 0.7):
            sprite, across = _smeared(rng, sprite, across)
        laid.append((sprite, _centred(sprite, place, rng.angle(), across * millimetre)))
    if not of_cards:
        trails = [
            (one, shift(*shadow * far) @ matrix) for one, matrix in laid for far in (0.2, 0.4, 0.6, 0.8, 1)
        ]
        _cast(rng, canvas, trails, darkness, softness)
    for sprite, matrix in laid:
        canvas.paste(sprite, matrix, owner, rng.uniform(0, 0.5), max(1, 1.5 * millimetre), tone)
    for _ in range(rng.weighted((75, 0), (18, 1), (7, 3))):
        item = props.things.take()
        matrix = _centred(item.sprite, _anywhere(rng), rng.angle(), item.millimetres * millimetre)
        if not item.is_hand:
            canvas.paste(item.sprite, matrix, owner, rng.uniform(0, 0.6), rng.uniform(1, 6))


def _piece(props: Props, of_cards: bool) -> tuple[Image, float]:
    """A sprite, and its width in millimetres."""
    rng = props.rng
    if of_cards:
        return (props.small_backs if rng.chance(0.4) else props.small_deck).take().sprite, rng.uniform(56, 66)
    return props.thrown.take(), rng.uniform(26, 64)


def _smeared(rng: RandomSource, sprite: Image, across: float) -> tuple[Image, float]:
    small = resized(sprite, 40, 40 * len(sprite) / sprite.shape[1])
    padded = cv2.copyMakeBorder(small, 20, 20, 20, 20, cv2.BORDER_CONSTANT)
    return cv2.blur(padded, rng.sample((rng.randint(1, 4), rng.randint(3, 30)), 2)), 2 * across


def _anywhere(rng: RandomSource) -> Image:
    return rng.between((-0.03, -0.03), (1.03, 1.03)) * TRAY_SIDE


def _centred(sprite: Image, place: Image, angle: float, across: float) -> Image:
    height, width = sprite.shape[:2]
    return np.asarray(
        shift(*place) @ rotation(angle) @ stretch(across / width) @ shift(-width / 2, -height / 2)
    )


def _reaching(rng: RandomSource, person: hands.Hand, millimetre: float) -> Image:
    """Where a hand lies: anywhere, or with only its fingertips in the picture. The arm runs out of it."""
    size = millimetre * rng.log_uniform(0.85, 1.45)
    tip = _anywhere(rng)
    turn = rng.angle()
    if rng.chance(0.3):
        side = rng.randrange(4)
        depth = rng.uniform(4, 50) * size
        inward = rotation(side * np.pi / 2)[:2, :2] @ (
            rng.uniform(-0.5, 0.5) * TRAY_SIDE,
            TRAY_SIDE / 2 - depth,
        )
        tip, turn = TRAY_SIDE / 2 + inward, side * np.pi / 2 + rng.gauss(0, 0.4)
    return np.asarray(shift(*tip) @ rotation(turn) @ stretch(size) @ shift(*-person.tip))


def _with_what_it_holds(
    props: Props, canvas: Canvas, person: hands.Hand, place: Image, millimetre: float, of_cards: bool
) -> None:
    rng, sprite = props.rng, person.sprite
    lamp = heading(rng.angle()) * rng.log_uniform(3, 70) * millimetre
    _cast(
        rng,
        canvas,
        [(sprite, shift(*lamp) @ place)],
        rng.uniform(0.05, 0.7) * rng.chance(0.85),
        rng.log_uniform(2, 30) * millimetre,
    )
    held = []
    for _ in range(rng.weighted((35, 0), (50, 1), (15, 1 if of_cards else 4))):
        thing, across = _piece(props, of_cards)
        beyond = rng.uniform(-5, 42) if of_cards else rng.uniform(-25, 22)
        middle = project(place, person.tip + np.array([rng.gauss(0, 14), -beyond]))[0]
        matrix = _centred(thing, middle, rng.angle(), across * millimetre * rng.uniform(1, 1.25))
        held.append((thing, matrix, rng.chance(0.2)))
    for thing, matrix, _ in (one for one in held if not one[2]):
        canvas.paste(thing, matrix, _THING, rng.uniform(0.1, 0.5), rng.uniform(1, 6))
    if rng.chance(0.35):
        sprite = cv2.blur(sprite, rng.sample((rng.randint(1, 6), rng.randint(4, 32)), 2))
    tone = rng.choice((1, 1, 1, rng.uniform(0.3, 1)))  # It may be lit from the far side.
    canvas.paste(sprite, place, _HAND, rng.uniform(0, 0.5), rng.uniform(1, 8) * millimetre, tone)
    for thing, matrix, _ in (one for one in held if one[2]):
        canvas.paste(thing, matrix, _THING, rng.uniform(0.1, 0.5), rng.uniform(1, 4))


def _shadow_alone(props: Props, canvas: Canvas, millimetre: float) -> None:
    """Of a hand above the picture, or of someone who leans over the table."""
    rng, person = props.rng, props.hands.take()
    place = _reaching(rng, person, millimetre * rng.choice((1, 1.3, 3)))
    _cast(rng, canvas, [(person.sprite, place)], rng.uniform(0.1, 0.65), rng.log_uniform(4, 50) * millimetre)


def _cast(
    rng: RandomSource, canvas: Canvas, things: list[tuple[Image, Image]], darkness: float, softness: float
) -> None:
    """Shade the table under some sprites. What light is left may be of another colour."""
    if not darkness:
        return
    side = TRAY_SIDE // 2
    cover: Image = np.zeros((side, side), np.uint8)
    for sprite, matrix in things:
        laid = cv2.warpAffine(sprite, (stretch(0.5) @ matrix)[:2], (side, side))
        cover = np.maximum(cover, laid[..., 3])
    cover = resized(cv2.blur(cover, (1 + int(softness / 2),) * 2), TRAY_SIDE, TRAY_SIDE)
    depths = darkness * (1 + np.array([-1, 0, 1]) * rng.gauss(0, 0.09))
    light = cv2.merge([cv2.convertScaleAbs(cover, alpha=-depth, beta=255) for depth in depths])
    canvas.picture = cv2.multiply(canvas.picture, light, scale=1 / 255)


def _thumbnail(rng: RandomSource, picture: Image) -> Image:
    small = resized(picture, THUMBNAIL_SIDE, THUMBNAIL_SIDE)
    if rng.chance(0.06):  # The lens hunts for focus.
        return np.asarray(cv2.GaussianBlur(small, (0, 0), rng.uniform(0.6, 2.2)))
    return photographed(rng, small, 8, glare=False) if rng.chance(0.25) else small


def _relit(rng: RandomSource, view: Image) -> Image:
    """What is left of a change of light once the tracker has allowed for it, and the sensor's noise."""
    side = THUMBNAIL_SIDE
    light = 1 + rng.noise(side, side, rng.randint(2, 4))[..., None] * rng.log_uniform(0.003, 0.1)
    cast = 1 + rng.arrays.normal(0, rng.choice((0.003, 0.003, 0.03)), 3).astype(np.float32)
    noise = rng.arrays.standard_normal((side, side, 3), np.float32) * rng.log_uniform(0.3, 4)
    return to_bytes(view * light * cast + noise + 0.5)
