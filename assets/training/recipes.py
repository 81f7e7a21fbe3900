"""One recipe for each net: its architecture, the pool that it learns from, and its losses."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import torch
from torch import Tensor, nn

from kiosk.vision.detect import layout
from kiosk.vision.detect.layout import (
    BODY_PATCH,
    DIE_PATCH,
    FACE_PATCH,
    INDEX_PATCH,
    NO_CARD,
    NO_DIE,
    NUMERALS,
    Patch,
)
from training import classifier_losses as classify
from training import detector_losses as detect
from training.architectures import Classifier, Detector, FaceClassifier, Segmenter
from training.faces import face_losses, face_patches
from training.hands import hand_losses, hand_planes
from training.lighting import relit
from training.patches import Patches, by_chance, closer, cut_patches, mirrored, upside_down, without_blanks
from training.piles import seam_losses, seam_patches
from training.pools import Batch, pictures_of
from training.render.card_scenes import CLOSE_SIDE, DETECTOR_SIDE, WIDE_SIDE
from training.render.dice_scenes import SIDE
from training.render.scene import LABEL, SHAPE, SHOWN, VARIANT
from training.warps import Warp, rehued

Losses = dict[str, Tensor]


class Task(NamedTuple):
    """One batch, ready for a net."""

    inputs: Tensor
    losses: Callable[[Tensor, Tensor | None], Losses]
    """Takes the net's outputs, and the teacher's if there is one."""
    patches: Patches | None = None
    """The truth, if the net is a classifier."""


class Recipe(NamedTuple):
    architecture: Callable[[], nn.Module]
    pool: str
    task: Callable[[Batch], Task]
    batch: int
    """On a CPU. A GPU takes six times as many."""


def _tiled(pictures: Tensor) -> Tensor:
    """Four scenes to a picture, or a detector would learn to count on an edge being near."""
    count, _, side, _ = pictures.shape
    tiles = pictures.reshape(count // 4, 2, 2, 3, side, side).permute(0, 1, 4, 2, 5, 3)
    return tiles.reshape(count // 4, 2 * side, 2 * side, 3).permute(0, 3, 1, 2)


def _untiled(maps: Tensor) -> Tensor:
    cells = maps.shape[-1] // 2
    return maps.reshape(len(maps), -1, 2, cells, 2, cells).permute(0, 2, 4, 1, 3, 5).flatten(0, 2)


def _cover_task(batch: Batch) -> Task:
    pictures = pictures_of(batch)
    warp = Warp.random(pictures, WIDE_SIDE)
    cover = warp.cover(batch["cover"], WIDE_SIDE)
    return Task(
        _tiled(relit(warp.pictures(pictures))),
        lambda maps, _: {"cover": detect.cover_loss(_untiled(maps), cover, eagerness=1.3)},
    )


def _card_spots_task(batch: Batch) -> Task:
    pictures = pictures_of(batch)
    warp = Warp.random(pictures, DETECTOR_SIDE)
    indices = warp.framed(warp.spots(batch["spots"]), margin=8)
    corners = warp.framed(warp.spots(batch["corners"], lettered=False), margin=0)
    cover = warp.cover(batch["cover"], CLOSE_SIDE)

    def losses(maps: Tensor, _: Tensor | None) -> Losses:
        corner_maps = maps[:, layout.CORNER_MAPS]
        return {
            "indices": detect.spot_loss(maps[:, layout.INDEX_MAPS], indices, spread=0.16),
            "corners": detect.spot_loss(corner_maps, corners, spread=0),
            "backs": detect.back_loss(corner_maps, corners),
            "cover": 0.4 * detect.cover_loss(maps[:, layout.COVER_MAPS], cover, eagerness=0.5),
        }

    return Task(relit(warp.pictures(pictures)), losses)


def _die_spots_task(batch: Batch) -> Task:
    pictures = pictures_of(batch)
    warp = Warp.random(pictures, SIDE, upright=batch["steep"][:, 0])
    tops = warp.spots(batch["spots"])
    tops = warp.framed(tops, margin=0.25 * detect.size_of(tops))

    def losses(maps: Tensor, teacher: Tensor | None) -> Losses:
        found = {"tops": detect.spot_loss(_untiled(maps), tops, spread=0.14)}
        if teacher is not None:
            found["teacher"] = detect.distillation_loss(_untiled(maps), _untiled(teacher), tops)
        return found

    return Task(_tiled(relit(warp.pictures(pictures))), losses)


def _classifying(patches: Patches, patch: Patch, nothing: int) -> Task:
    def losses(rows: Tensor, teacher: Tensor | None) -> Losses:
        said = classify.Outputs.of(rows, patch)
        found = {
            "class": classify.class_loss(said, patches),
            "aim": classify.aim_loss(said, patches, nothing),
        }
        if patch.shapes:
            found["pose"] = 0.25 * classify.pose_loss(said, patches)
        if teacher is not None:
            taught = classify.Outputs.of(teacher, patch)
            found["teacher"] = 0.5 * classify.distillation_loss(said, taught, patches)
        elif patch.likeness:
            found["design"] = 0.15 * classify.design_loss(said, patches)
        return found

    return Task(patches.pictures, losses, patches)


def _index_task(batch: Batch) -> Task:
    spots = batch["spot"]
    plain = (spots[:, SHOWN] > 0.9) & (spots[:, LABEL] != NO_CARD)
    flip = plain & by_chance(spots, 0.14)
    invert = plain & ~flip & (spots[:, LABEL] < layout.JOKER) & by_chance(spots, 0.05)
    spots = upside_down(mirrored(spots, flip), invert, NO_CARD)
    patches = cut_patches(pictures_of(batch), spots, INDEX_PATCH, stray=0.08, swing=0.12)
    return _classifying(patches, INDEX_PATCH, NO_CARD)


def _body_task(batch: Batch) -> Task:
    spots = upside_down(batch["spot"], by_chance(batch["spot"], 0.5))
    patches = cut_patches(pictures_of(batch), spots, BODY_PATCH, stray=0.04, swing=0.05)
    return _classifying(patches, BODY_PATCH, NO_CARD)


def _top_task(batch: Batch) -> Task:
    spots = batch["spot"]
    not_a_cube = (spots[:, SHAPE] >= 0) & (spots[:, SHAPE] != layout.DIE_SHAPES.index("d6"))
    spots = closer(spots, not_a_cube & by_chance(spots, 0.6))
    lettered = (spots[:, LABEL] >= NUMERALS) & (spots[:, LABEL] < layout.EMBLEM)
    flipped = mirrored(spots, by_chance(spots, torch.where(lettered, 0.3, 0.5)))
    flipped[:, VARIANT] = torch.where(lettered, flipped[:, VARIANT], spots[:, VARIANT])
    patches = cut_patches(rehued(pictures_of(batch)), flipped, DIE_PATCH, stray=0.075, swing=3)
    faintest = torch.where(not_a_cube, 11, 6)  # With no numeral to see, such a die is any lump.
    return _classifying(without_blanks(patches, NO_DIE, faintest), DIE_PATCH, NO_DIE)


def _face_task(batch: Batch) -> Task:
    patches = face_patches(rehued(pictures_of(batch)), batch["spot"])
    return Task(patches.pictures, lambda rows, _: face_losses(rows, patches), patches)


def _seam_task(batch: Batch) -> Task:
    patches, seams = seam_patches(batch)
    return Task(patches, lambda maps, _: seam_losses(maps, seams))


def _hand_task(batch: Batch) -> Task:
    planes, masks = hand_planes(batch)
    return Task(planes, lambda maps, _: hand_losses(maps, masks))


def _classifier(patch: Patch, width: int, blocks: int) -> Callable[[], nn.Module]:
    return partial(Classifier, (patch.height, patch.width), sum(classify.head_sizes(patch)), width, blocks)


_CARD_DETECTOR = partial(Detector, 2 * layout.SPOT_MAPS + 3, (16, 40, 64, 80), 2, heats=(0, layout.SPOT_MAPS))
_DICE_DETECTOR = partial(Detector, layout.SIZE + 1, (16, 32, 48, 80), 2, heats=(0,))
_FACE_CLASSIFIER = partial(
    FaceClassifier, (FACE_PATCH.height, FACE_PATCH.width), sum(classify.head_sizes(FACE_PATCH))
)
RECIPES = {
    "cards-scout": Recipe(partial(Detector, 3, (16, 24, 48, 80), 3), "wide", _cover_task, 16),
    "cards-detector": Recipe(_CARD_DETECTOR, "close", _card_spots_task, 16),
    "cards-classifier": Recipe(_classifier(INDEX_PATCH, 24, blocks=1), "indices", _index_task, 96),
    "cards-referee": Recipe(_classifier(INDEX_PATCH, 40, blocks=2), "indices", _index_task, 64),
    "cards-whole": Recipe(_classifier(BODY_PATCH, 24, blocks=2), "bodies", _body_task, 64),
    "cards-seams": Recipe(
        partial(Detector, 3, (16, 40, 64, 80), 2, heats=(0, 1, 2)), "piles", _seam_task, 48
    ),
    "dice-detector": Recipe(_DICE_DETECTOR, "dice", _die_spots_task, 16),
    "dice-classifier": Recipe(_classifier(DIE_PATCH, 32, blocks=1), "tops", _top_task, 96),
    "dice-referee": Recipe(_classifier(DIE_PATCH, 40, blocks=2), "tops", _top_task, 64),
    "dice-faces": Recipe(_FACE_CLASSIFIER, "faces", _face_task, 128),
    "hands": Recipe(Segmenter, "hands", _hand_task, 32),
}
"""By the names of the nets' files."""
