"""The face classifier's task: name the face under a patch's middle, and say which way that face leans.

It is never asked which face is the top. The reader knows where the camera is, and points it at that one.
"""

from __future__ import annotations

import math
from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from kiosk.vision.detect.layout import (
    CLOSE_UP_SPAN,
    EMBLEM,
    FACE_PATCH,
    FACES,
    NO_FACE,
    NUMERALS,
    SHAPE_SIDES,
    TOP_HEIGHT,
)
from training.classifier_losses import Outputs, class_loss, mean_where
from training.lighting import relit
from training.patches import Patches, by_chance, sampled
from training.render.scene import (
    DESIGN,
    LABEL,
    LEAN,
    PLACE,
    RIGHT,
    SHAPE,
    TO_CENTRE,
    UNLABELLED,
    VALUE,
    VARIANT,
    Variant,
)

_PYRAMID, _CUBE = SHAPE_SIDES.index(4), SHAPE_SIDES.index(6)
_MOST_LEAN = 0.78
"""A face that leans further is too foreshortened to read."""
_CLOSE_UP_GROWTH = -math.log(CLOSE_UP_SPAN)


@cache
def _shapes_and_values(device: torch.device) -> Tensor:
    """Of each class. They are kept on the device, as a CUDA graph cannot fetch them."""
    rows = [(SHAPE_SIDES.index(sides), UNLABELLED if value is None else value) for sides, value in FACES]
    return torch.tensor([*rows, (UNLABELLED, UNLABELLED)], device=device).T


def _classes(spots: Tensor) -> Tensor:
    shapes, values = _shapes_and_values(spots.device)
    plain = (
        (spots[:, LABEL] < NUMERALS) | (spots[:, DESIGN] >= EMBLEM) | (spots[:, VARIANT] == Variant.COCKED)
    )
    value = spots[:, VALUE].masked_fill(plain, UNLABELLED)
    matches = (shapes == spots[:, SHAPE, None]) & (values == value[:, None])
    return matches.int().argmax(1).masked_fill(spots[:, SHAPE] < 0, NO_FACE)


def face_patches(crops: Tensor, spots: Tensor) -> Patches:
    """Most patches are aimed at the top's middle, some anywhere on it, and a few only near the die."""
    size, slips = spots[:, RIGHT].norm(dim=1, keepdim=True), torch.randn(len(spots), 9, device=spots.device)
    die, cube, loose = spots[:, SHAPE] >= 0, spots[:, SHAPE] == _CUBE, by_chance(spots, 0.08)
    pyramid = spots[:, SHAPE] == _PYRAMID
    # A cube's spot is its top already. A d4 is known by its tip, wherever it was looked for.
    height = TOP_HEIGHT * torch.where((cube | pyramid)[:, None], torch.rand_like(size) ** 0.5, 1)
    height *= torch.where(cube, 0.5, 1)[:, None]
    toward_rim = by_chance(spots, 0.12)[:, None] * torch.rand_like(size).sqrt() * 0.9
    near_top = spots[:, LEAN] * height * size + slips[:, :2] * 0.04 * size
    away = torch.lerp(near_top, spots[:, TO_CENTRE], toward_rim)
    away = torch.where(loose[:, None], slips[:, :2] * 0.24 * size, away) * die[:, None]

    # Half are close-ups, in which two small digits can be told apart.
    growth = slips[:, 2] * torch.where(loose, 0.3, 0.09) + by_chance(spots, 0.5) * _CLOSE_UP_GROWTH
    cos, sin = (slips[:, 3] * 3).cos(), (slips[:, 3] * 3).sin()
    turn = (torch.stack([cos, -sin, sin, cos], dim=1) + slips[:, 4:8] * 0.04).view(-1, 2, 2)
    axes = turn * (size * (-growth[:, None]).exp())[..., None]
    a, b, c, d = axes.flatten(1).T  # PyTorch's own solver waits for the GPU, which a CUDA graph cannot.
    x, y = -away.T / (a * d - b * c)
    aim = torch.stack([d * x - b * y, a * y - c * x, growth], dim=1)
    plain = sampled(crops, spots[:, PLACE] + away, axes, FACE_PATCH, samples=1)
    # The worst light leaves numerals this small unreadable, and those teach little.
    pictures = relit(plain).lerp_(plain, torch.rand_like(size)[..., None, None] * 0.7)

    unreadable = die & (loose | ~cube & ~pyramid & (spots[:, LEAN].norm(dim=1) > _MOST_LEAN))
    truth = spots.clone()
    truth[:, LABEL] = _classes(spots).masked_fill(unreadable, UNLABELLED)
    truth[:, LEAN] = (spots[:, None, LEAN] @ functional.normalize(axes, dim=1))[:, 0]
    return Patches(pictures, truth, aim)


def face_losses(rows: Tensor, asked: Patches) -> dict[str, Tensor]:
    said, shapes = Outputs.of(rows, FACE_PATCH), asked.spots[:, SHAPE]
    of_its_shape = _shapes_and_values(rows.device)[0] == shapes[:, None]
    shape = -said.logits.log_softmax(1).masked_fill(~of_its_shape, -99).logsumexp(1)
    astray = (said.lean - asked.spots[:, LEAN]).abs().sum(1)
    return {
        "class": class_loss(said, asked),
        "shape": 0.3 * shape.mean(),
        "aim": 4 * mean_where((said.aim - asked.aim).abs().sum(1), shapes >= 0),
        "lean": 3 * mean_where(astray, (shapes >= 0) & (shapes != _CUBE) & (asked.labels >= 0)),
    }
