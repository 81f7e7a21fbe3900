"""One die, ray traced: a rounded cube with carved faces, under a room's lights.

The camera looks along z, with x to the right and y down. A die's own top faces its -z.
"""

from __future__ import annotations

from typing import NamedTuple

import cv2
import numpy as np

from training.die_faces import FACE, Die
from training.luck import Luck
from training.paint import Image, disc, rotation, stroke, to_bytes
from training.scene import sprite_of

REACH = 1.75
"""How far a sprite runs from its centre, in half sides of the cube."""
# The faces are -x, +x, -y, +y, -z, +z. Each has axes across and down that do not mirror a numeral.
_NORMALS = np.array([sign * axis for axis in np.eye(3) for sign in (-1, 1)], np.float32)
_ACROSS = np.abs(np.roll(_NORMALS, 1, axis=1))
_DOWN = np.cross(_ACROSS, _NORMALS)


class Room(NamedTuple):
    toward_lamp: Image
    ambient: float
    reflections: Image
    """How bright a glint is, by the x and y of the surface's normal."""


def room(luck: Luck) -> Room:
    lamp = np.array([luck.gauss(0, 0.7), luck.gauss(0, 0.7), -1], np.float32)
    reflections = np.zeros((96, 96), np.uint8)
    for _ in range(luck.randint(1, 4)):
        centre = 48 + luck.arrays.normal(0, 17, 2)
        if luck.chance(0.6):
            disc(reflections, centre, luck.scale(1.5, 10), luck.uniform(90, 255))
        else:
            stroke(
                reflections,
                centre + luck.arrays.normal(0, 9, (2, 2)),
                luck.uniform(90, 255),
                luck.scale(1, 4),
            )
    glints = cv2.GaussianBlur(reflections, (0, 0), luck.scale(0.6, 4)).astype(np.float32)
    return Room(lamp / np.linalg.norm(lamp), luck.uniform(0.3, 0.85), glints)


def pose(yaw: float, tilt: float, azimuth: float) -> Image:
    """From a die's axes to the camera's. At azimuth 0 the side that shows lies below the top."""
    cos, sin = np.cos(tilt), np.sin(tilt)
    lean = np.array([[1, 0, 0], [0, cos, sin], [0, -sin, cos]])
    return np.asarray(rotation(azimuth) @ lean @ rotation(yaw - azimuth), np.float32)


def traced(luck: Luck, die: Die, top: int, turned: Image, lights: Room, pixels: int) -> Image:
    """A sprite of a die with face number `top` (from 0) up."""
    hit, points, normals = _surface(die, turned, pixels)
    first = luck.choice([face for face in range(6) if face not in (top, 5 - top)])
    second = luck.choice([face for face in range(6) if face not in (top, 5 - top, first, 5 - first)])
    values = np.array([first, 5 - first, second, 5 - second, top, 5 - top])
    faces, texels = _texels(points, values)
    ink, slope = _sample(die.inks, *texels), _sample(die.slopes, *texels)
    normals += (slope[:, :1] * _ACROSS[faces] + slope[:, 1:] * _DOWN[faces]).T
    normals += points * np.float32(luck.uniform(-0.07, 0.07))  # No face is quite flat.
    facing = turned @ (normals / _length(normals))

    grain = luck.arrays.normal(0, 19, (2, 3)).astype(np.float32) @ points + luck.uniform(40, 88)
    colour = die.body + (die.vein - die.body) * _sample(die.marbling, grain[0], grain[1])
    if die.clearness:
        colour = _seen_through(luck, die, colour, points, turned[2][:, None] - 0.7 * normals, values)
    colour += (ink[:, :3] - colour) * ink[:, 3:]
    lamp = np.maximum(lights.toward_lamp @ facing, 0)
    colour *= (lights.ambient + (1.08 - lights.ambient) * lamp)[:, None] * (
        1 - 0.12 * (points[2, :, None] + 1)
    )
    glint = _sample(lights.reflections, 48 + 47 * facing[0], 48 + 47 * facing[1]) * (die.gloss / 255)
    glint *= np.where(np.abs(normals).sum(axis=0) < 1.12, 0.55, 1)[:, None]  # Or a flat face would white out.
    colour += (270 - colour) * np.minimum(glint, 0.95)

    picture = np.zeros((pixels * pixels, 3), np.uint8)
    picture[hit] = to_bytes(colour)
    mask = np.zeros(pixels * pixels, np.uint8)
    mask[hit] = 255 - die.clearness * luck.uniform(0, 90)
    return sprite_of(picture.reshape(pixels, pixels, 3), mask.reshape(pixels, pixels))


def _length(vectors: Image) -> Image:
    return np.asarray(np.sqrt(np.einsum("ij,ij->j", vectors, vectors)) + np.float32(1e-6))


def _surface(die: Die, turned: Image, pixels: int) -> tuple[Image, Image, Image]:
    """Which pixels' rays meet the die, where, and its normal there, in the die's own axes."""
    steps = (np.arange(pixels, dtype=np.float32) + 0.5) * (2 * REACH / pixels) - REACH
    across, down = np.tile(steps, pixels), np.repeat(steps, pixels)
    origins = turned[0][:, None] * across + turned[1][:, None] * down
    ray = np.where(np.abs(turned[2]) < 1e-4, 1e-4, turned[2])[:, None]
    enter = ((-np.sign(ray) - origins) / ray).max(axis=0)
    leave = ((np.sign(ray) - origins) / ray).min(axis=0)
    in_ball = np.sqrt(np.maximum(die.corner_reach**2 - across**2 - down**2, 0))
    enter, leave = np.maximum(enter, -in_ball), np.minimum(leave, in_ball)
    near = np.flatnonzero(enter < leave)
    points = origins[:, near] + ray * enter[near]
    flat = 1 - die.edge_radius
    for _ in range(4):  # Newton's method on the distance to the rounded cube.
        outward = points - np.clip(points, -flat, flat)
        distance = _length(outward)
        gap = distance - die.edge_radius
        points += ray * (np.maximum(gap, 0) / np.maximum(-ray[:, 0] @ outward / distance, 0.15))
    points = points[:, gap < 0.025]
    normals = points - np.clip(points, -flat, flat)
    radius = _length(points)
    on_ball = np.clip((radius - die.corner_reach + 0.05) / 0.05, 0, 1)
    return near[gap < 0.025], points, normals / _length(normals) * (1 - on_ball) + points / radius * on_ball


def _texels(points: Image, values: Image) -> tuple[Image, tuple[Image, Image]]:
    axis = np.abs(points).argmax(axis=0)
    faces = 2 * axis + (np.take_along_axis(points, axis[None], 0)[0] > 0)
    across, down = (
        np.clip((np.einsum("ij,ji->j", points, axes[faces]) + 1) * FACE / 2 - 0.5, 0, FACE - 1)
        for axes in (_ACROSS, _DOWN)
    )
    return faces, (across, down + (values[faces] * FACE).astype(np.float32))


def _sample(texture: Image, x: Image, y: Image) -> Image:
    found = cv2.remap(texture, x[None], y[None], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REFLECT)
    return found.reshape(len(x), -1)


def _seen_through(luck: Luck, die: Die, colour: Image, points: Image, rays: Image, values: Image) -> Image:
    """A clear die shows the marks on its far faces, and glows toward its edges."""
    rays = rays - points * np.float32(luck.uniform(-0.2, 0.1))
    rays = np.where(np.abs(rays) < 1e-4, np.float32(1e-4), rays)
    depth = np.maximum(((np.sign(rays) - points) / rays).min(axis=0), 0)
    faces, texels = _texels(points + rays * depth, values)
    far = _sample(die.inks, *texels)
    colour = colour * luck.between([0.6] * 6, [1.3] * 6)[faces, None]
    colour += (die.body * 0.6 + 60) * (np.exp(-depth * 3) * luck.uniform(0, 0.7))[:, None]
    tinted = far[:, :3] * (0.45 + 0.55 * die.body / (die.body.max() + 1))
    return np.asarray(colour + (tinted - colour) * far[:, 3:] * die.clearness)
