"""Throws of dice, from one to a packed pool of thirty, among other things."""

from __future__ import annotations

import cv2
import numpy as np

from kiosk.vision.detect.layout import DIE_SHAPES, EMBLEM, NO_DIE, OTHER_DIE
from training.render.camera import photographed
from training.render.die_faces import Die
from training.render.die_tracing import REACH, Room, pose, room, traced
from training.render.paint import Image, box, heading, project, rotation, shift, stretch, stroke
from training.render.props import Props
from training.render.randomness import RandomSource
from training.render.scene import UNLABELLED, Canvas, Scene, Truth, Variant, table_of
from training.render.solids import VALUES, solid

SIDE = 256
MOST_DICE = 32
_MOST_CARDS = 3
_STEEP = 0.78
"""Radians off vertical. Past this a side shows as well as the top, so the camera is taken to be upright."""
_ON_A_FACE = np.vstack([box(-0.27, -0.27, 0.27, 0.27), box(-0.1, -0.1, 0.1, 0.1)])


def dice_scene(props: Props, handfuls: float = 0.3) -> Scene:
    """`handfuls` is the share of scenes that are crowded with every shape of die, as a tray shows them."""
    rng, canvas = props.rng, props.empty_table()
    handful = rng.chance(handfuls)
    size = rng.log_uniform(*rng.weighted((22, (8, 20)), (24, (20, 32)), (45, (32, 64)), (14, (64, 175))))
    if handful:
        size = rng.uniform(*rng.weighted((1 - handfuls, (18, 32)), (4 * handfuls**3, (42, 58))))
    millimetre = size / 16 * rng.log_uniform(0.55, 1.35)
    cards = _stray_cards(props, canvas, millimetre) if rng.chance(0.17) else []
    props.litter(canvas, rng.choice((0, 1, 2, 3, 5, 7)), millimetre)
    tilt = min(abs(rng.gauss(0, 0.3)), 0.7) if rng.chance(0.72) else rng.uniform(0.55, 1.15)
    if handful:
        tilt = _STEEP * rng.random() ** 1.2
    tops = [] if cards and rng.chance(0.4) else _throw(props, canvas, size, tilt, handful)
    props.litter(canvas, rng.chance(0.06), millimetre)
    flawless, detail = handful and rng.chance(0.35), size * (0.25 if handful else 0.55)
    return {
        "picture": canvas.picture if flawless else photographed(rng, canvas.picture, detail),
        "spots": table_of(_showing(canvas, tops, first_owner=1), MOST_DICE),
        "cards": table_of(_showing(canvas, cards, first_owner=MOST_DICE + 1), _MOST_CARDS),
        "steep": np.array([tilt >= _STEEP], np.float32),
    }


def _showing(canvas: Canvas, things: list[tuple[Truth, Image]], first_owner: int) -> list[Truth]:
    return [
        truth._replace(shown=canvas.share_shown(owner, points))
        for owner, (truth, points) in enumerate(things, first_owner)
    ]


def scatter_dice(props: Props, canvas: Canvas, size: float) -> None:
    """A few dice as mere clutter."""
    rng, lights = props.rng, room(props.rng)
    for _ in range(rng.randint(1, 4)):
        pixels = int(np.clip(size * 2, 24, 80))
        turned = pose(rng.angle(), rng.uniform(0, 0.6), rng.angle())
        sprite = traced(rng, props.dice.take(), rng.randrange(6), turned, lights, pixels)
        x, y = rng.between((0, 0), (1, 1)) * canvas.side
        canvas.paste(sprite, shift(x, y) @ stretch(size * REACH / pixels), shadow=0.4, lift=size / 6)


def _stray_cards(props: Props, canvas: Canvas, millimetre: float) -> list[tuple[Truth, Image]]:
    """Cards in scale with the dice or as small as a die. Each comes back as a die that is not there."""
    rng, decoys = props.rng, []
    width = millimetre * 63 if rng.chance(0.35) else rng.log_uniform(16, 150)
    for number in range(rng.randint(1, _MOST_CARDS)):
        sprite = rng.weighted((6, props.low_cards), (3, props.faces), (1, props.backs)).take().sprite
        x, y = rng.between((0.1, 0.1), (0.9, 0.9)) * SIDE
        placed = shift(x, y) @ rotation(rng.angle()) @ stretch(width)
        matrix = placed @ stretch(1 / sprite.shape[1]) @ shift(-sprite.shape[1] / 2, -len(sprite) / 2)
        canvas.paste(sprite, matrix, MOST_DICE + 1 + number, shadow=rng.uniform(0.1, 0.5))
        size = width * rng.uniform(0.7, 1.45)
        decoy = Truth(x, y, size, 0, 0, size, NO_DIE, 1, variant=Variant.ON_A_CARD, mirrored_label=NO_DIE)
        decoys.append((decoy, project(placed, _ON_A_FACE)))
    return decoys


def _throw(
    props: Props, canvas: Canvas, size: float, tilt: float, handful: bool
) -> list[tuple[Truth, Image]]:
    """Paint the dice from far to near. Each comes back with points on its top."""
    rng = props.rng
    azimuth = rng.angle() if tilt < _STEEP else rng.gauss(0, 0.2)
    polyhedral = handful or (size > 14 and rng.chance(0.2))
    spacing = size * (1.25 if polyhedral else 1)
    flattest = 0.85 if handful else 0.62
    squeeze = stretch(*rng.sample((1, rng.uniform(flattest, 1)), 2)) if rng.chance(0.25) else np.eye(3)
    slant = rotation(azimuth) @ stretch(1, np.cos(tilt)) @ rotation(-azimuth)
    ground = shift(SIDE / 2, SIDE / 2) @ squeeze @ slant @ stretch(spacing)
    tries = 40 if handful else rng.weighted((10, 0), (25, 2), (32, 5), (22, 8), (8, 14), (3, 40))
    places = _places(rng, SIDE / spacing - handful, tries)[: 14 if polyhedral else MOST_DICE]
    places.sort(key=lambda place: float(place[0] @ heading(azimuth + np.pi / 2)))
    lights, mixed, die = room(rng), polyhedral or rng.chance(0.5), props.dice.take()
    _cast_shadows(rng, canvas, [project(ground, place)[0] for place, _ in places], size, lights)
    tops = []
    for owner, (place, yaw) in enumerate(places, 1):
        if mixed:
            die = (props.polyhedra if polyhedral and rng.chance(0.88) else props.dice).take()
        edge = size * (rng.uniform(0.85 if handful else 0.75, 1.05) if mixed else 1)
        turned = pose(yaw, tilt + rng.uniform(-0.08, 0.08), azimuth + rng.gauss(0, 0.1))
        cocked = die.shape == "d6" and tilt < 0.5 and size > 14 and rng.chance(0.05)
        if cocked:
            toward = yaw + rng.randrange(4) * np.pi / 2 + rng.gauss(0, 0.1)
            turned = pose(yaw, rng.uniform(0.64, 0.92), toward)
        placed = shift(*project(ground, place)[0]) @ squeeze @ stretch(edge)
        tops.append(_lay_die(rng, canvas, owner, _cocked(die) if cocked else die, turned, lights, placed))
    return tops


def _cocked(die: Die) -> Die:
    return die._replace(labels=[OTHER_DIE] * 6, designs=[UNLABELLED] * 6, variant=Variant.COCKED)


def _lay_die(
    rng: RandomSource, canvas: Canvas, owner: int, die: Die, turned: Image, lights: Room, placed: Image
) -> tuple[Truth, Image]:
    """Paint a die with any value up. `placed` takes its centre and a cube's edge to the picture.

    A cube's spot is the middle of its top. Another die's is its centre, as its top depends on the view,
    and a cocked cube's is either.
    """
    emblems = [face for face, design in enumerate(die.designs) if design >= EMBLEM]
    top = rng.choice(emblems if emblems and rng.chance(0.25) else range(len(die.labels)))
    edge = float(np.linalg.det(placed)) ** 0.5
    pixels = int(np.clip(edge * REACH * 1.35, 28, 132))
    matrix = placed @ stretch(REACH / pixels) @ shift(0.5 - pixels / 2, 0.5 - pixels / 2)
    sprite = traced(rng, die, top, turned, lights, pixels)
    canvas.paste(sprite, matrix, owner, rng.uniform(0.1, 0.6), max(1, edge * 0.06))
    lean = -turned[:2, 2]
    height = rng.choice((0, 0.5, 0.5)) if die.variant == Variant.COCKED else 0.5 * (die.shape == "d6")
    face = project(placed, _ON_A_FACE @ turned[:2, :2].T + lean * height)
    (x, y), label = face.mean(axis=0), die.labels[top]
    truth = Truth(
        x, y, edge, 0, 0, edge, label, 1, die.designs[top], variant=die.variant, mirrored_label=label
    )
    shape, value = DIE_SHAPES.index(die.shape), VALUES[die.shape][top]
    rim = project(placed, turned[:2] @ solid(die.shape).on_rim(rng.random()) / 2)[0] - (x, y)
    truth = truth._replace(lean_x=lean[0], lean_y=lean[1], to_centre_x=rim[0], to_centre_y=rim[1])
    return truth._replace(shape=shape, value=value), face


def _places(rng: RandomSource, room_across: float, tries: int) -> list[tuple[Image, float]]:
    """Where each die lies, in dice from the middle of the view, and how it is turned."""
    touching, squared, yaw = rng.chance(0.5), rng.chance(0.25), rng.angle()
    places: list[Image] = []
    for _ in range(tries):
        if places and touching and rng.chance(0.75):
            toward = yaw + rng.randrange(4) * np.pi / 2 if squared else rng.angle()
            place = rng.choice(places) + heading(toward) * (1.03 if squared else rng.uniform(1.13, 1.4))
        else:
            place = rng.between((-0.48, -0.48), (0.48, 0.48)) * room_across
        clear = not places or np.linalg.norm(np.array(places) - place, axis=1).min() > (
            1.02 if squared else 1.12
        )
        if clear and np.abs(place).max() < room_across * 0.55:
            places.append(place)
    return [(place, yaw + rng.randrange(4) * np.pi / 2 if squared else rng.angle()) for place in places]


def _cast_shadows(rng: RandomSource, canvas: Canvas, centres: list[Image], size: float, lights: Room) -> None:
    shadows = np.zeros((SIDE, SIDE), np.uint8)
    away = lights.toward_lamp[:2] / lights.toward_lamp[2] * size * rng.uniform(0.1, 0.7)
    for centre in centres:
        stroke(shadows, [centre + away * 0.3, centre + away], 255, size * 0.95)
    softness = 1 + int(size * rng.log_uniform(0.04, 0.6))
    canvas.shade(cv2.blur(shadows, (softness, softness)) * np.float32(rng.uniform(0, 0.8) / 255))
