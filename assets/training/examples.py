"""Render scenes into pools: whole scenes for the detectors, and small crops of them for the classifiers.

A classifier's crops lie round true spots, and round the places where the detector is most wrong.
"""

from __future__ import annotations

import itertools
import math
import time
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from kiosk.vision.detect import layout
from kiosk.vision.detect.layout import BODY_PATCH, CARD_ASPECT, DIE_PATCH, INDEX_PATCH, NO_CARD, NO_DIE, Patch
from training.detector_losses import false_spots, size_of
from training.lighting import relit
from training.pools import Batch, add_shard, pictures_of
from training.render import card_scenes, dice_scenes, hand_scenes, pile_scenes
from training.render.paint import Image, resized
from training.render.props import Props
from training.render.scene import (
    DESIGN,
    DOWN,
    LABEL,
    MIRRORED_LABEL,
    PLACE,
    RIGHT,
    SHAPE,
    SHOWN,
    TO_CENTRE,
    UNLABELLED,
    VALUE,
    VARIANT,
    Scene,
    Variant,
)
from training.render.stock import Stock
from training.warps import Warp

CROP_SIDE = 112
_ROOM_TO_STRAY = 1.2
_SCENES_AT_ONCE, _SCENES_A_SHARD = 8, 400


class Picks(NamedTuple):
    """Rows of spots for each scene of a batch, and which of them to crop."""

    spots: Tensor
    wanted: Tensor


class Source(NamedTuple):
    """One sort of scene."""

    render: Callable[[Props], Scene]
    side: int
    card_like: float = 1
    detector: str | None = None
    """The net whose mistakes become crops of nothing."""


class Crops(NamedTuple):
    pick: Callable[[Batch, nn.Module], list[Picks]]
    patch: Patch
    side: int = CROP_SIDE


def _at_most(count: int, spots: Tensor, fit: Tensor) -> Picks:
    """So many a scene, at random. A packed scene's spots are much alike."""
    places = (fit + torch.rand(fit.shape)).argsort(dim=1, descending=True).argsort(dim=1)
    return Picks(spots, fit & (places < count))


def _as_nothing(spots: Tensor, nothing: int) -> Picks:
    spots[..., [LABEL, MIRRORED_LABEL]] = nothing
    spots[..., [DESIGN, SHAPE, VALUE]] = UNLABELLED
    return Picks(spots, spots[..., SHOWN] > 0)


def _mistakes(
    batch: Batch, detector: nn.Module, maps: slice, part: str, each: int, clearance: float
) -> Tensor:
    pictures = pictures_of(batch)
    upright = batch["steep"][:, 0] if "steep" in batch else None
    warp = Warp.random(pictures, card_scenes.DETECTOR_SIDE, upright)
    said = detector(relit(warp.pictures(pictures)))[:, maps]
    lettered = part != "corners"
    return warp.undone().spots(false_spots(said, warp.spots(batch[part], lettered), each, clearance))


def _indices(batch: Batch, detector: nn.Module) -> list[Picks]:
    """Half-hidden tens are among them, or one in a tight fan would pass for a French ace."""
    spots = batch["spots"]
    ten = spots[..., LABEL] % len(layout.RANKS) == layout.RANKS.index("10")
    false = _mistakes(batch, detector, layout.INDEX_MAPS, "spots", each=1, clearance=0.6)
    false[..., SHOWN] = torch.rand(len(false), 1) < 0.7
    return [_at_most(12, spots, spots[..., SHOWN] > torch.where(ten, 0.3, 0.6)), _as_nothing(false, NO_CARD)]


def _bodies(batch: Batch, detector: nn.Module) -> list[Picks]:
    """Whole cards, and the cards that false corners would belong to where there is none."""
    bodies = batch["bodies"]
    false = _mistakes(batch, detector, layout.CORNER_MAPS, "corners", each=1, clearance=0.1)
    false[..., PLACE] += false[..., TO_CENTRE]
    false[..., RIGHT] /= CARD_ASPECT**0.5
    false[..., DOWN] *= CARD_ASPECT**0.5
    apart = (false[..., PLACE] - bodies[..., PLACE]).norm(dim=-1) > 0.9 * size_of(bodies)
    empty = apart.all(1, keepdim=True) & (bodies[:, -1:, SHOWN] == 0)
    return [_at_most(2, bodies, bodies[..., SHOWN] > 0.6), _as_nothing(false, NO_CARD)._replace(wanted=empty)]


def _faces(batch: Batch, detector: nn.Module) -> list[Picks]:
    """A face's patch lies off its die's centre, so a place must be well clear of dice to count as nothing."""
    nothing = _tops(batch, detector, clearance=0.85)[1:] if torch.rand(()) < 0.45 else []
    spots = batch["spots"]
    return [Picks(spots, (spots[..., SHOWN] > 0.7) & (size_of(spots) > 28)), *nothing]


def _tops(batch: Batch, detector: nn.Module, clearance: float = 0.5) -> list[Picks]:
    spots = batch["spots"]
    false = _mistakes(batch, detector, slice(None), "spots", each=2, clearance=clearance)
    cards = batch["cards"]
    on_a_card = (
        (false[:, :, None, PLACE] - cards[:, None, :, PLACE]).norm(dim=-1) < 0.7 * size_of(cards)[:, None]
    ).any(2)
    false[..., VARIANT] = on_a_card * Variant.ON_A_CARD
    # Small dice are the most numerous in a scene, but the reader cuts its patches from full pictures.
    big_enough = size_of(spots) > 13 + 14 * torch.rand_like(spots[..., SHOWN])
    nothing = _as_nothing(false, NO_DIE)
    nothing.wanted[:, 1] &= on_a_card[:, 1] | (torch.rand(len(false)) < 0.3)
    return [
        _at_most(8, spots, (spots[..., SHOWN] > 0.6) & big_enough),
        nothing,
        _at_most(1, cards, cards[..., SHOWN] == 1),
    ]


# What the scout passes over is lost, while what it lets through is looked at again: so fewer decoys.
_WIDE = Source(card_scenes.wide_scene, card_scenes.WIDE_SIDE, card_like=0.25)
_CLOSE = Source(card_scenes.close_scene, card_scenes.CLOSE_SIDE, detector="cards-detector")
_DICE = Source(dice_scenes.dice_scene, dice_scenes.SIDE, detector="dice-detector")
SOURCES = {
    "wide": _WIDE,
    "close": _CLOSE,
    "indices": _CLOSE,
    "bodies": _CLOSE,
    "dice": _DICE,
    "tops": _DICE,
    "faces": _DICE._replace(render=partial(dice_scenes.dice_scene, handfuls=0.85)),
    "piles": Source(pile_scenes.pile_scene, pile_scenes.PILE_SIDE),
    "hands": Source(hand_scenes.hand_scene, hand_scenes.TRAY_SIDE),
}
"""By the name of each pool."""
_CROPS = {
    "indices": Crops(_indices, INDEX_PATCH),
    "bodies": Crops(_bodies, BODY_PATCH),
    "tops": Crops(_tops, DIE_PATCH),
    "faces": Crops(_faces, layout.FACE_PATCH._replace(span_across=1.7, span_down=1.7), side=144),
}


def crop(picture: Image, spot: Image, patch: Patch, crop_side: int = CROP_SIDE) -> Scene:
    """The square of a picture that holds a spot's patch at any turn, shrunk only if it must be."""
    right, down = spot[RIGHT] * patch.span_across, spot[DOWN] * patch.span_down
    diagonal = max(math.hypot(*(right + down)), math.hypot(*(right - down)))
    side = min(max(crop_side, round(diagonal * _ROOM_TO_STRAY)), 2 * len(picture))
    corner = np.round(spot[PLACE] - side / 2)
    piece = cv2.warpAffine(picture, np.c_[np.eye(2), -corner], (side, side), flags=cv2.INTER_NEAREST)
    moved, zoom = spot.copy(), crop_side / side
    moved[PLACE] = (spot[PLACE] - corner + 0.5) * zoom - 0.5
    moved[RIGHT.start : DOWN.stop] *= zoom
    moved[TO_CENTRE] *= zoom
    return {"picture": resized(piece, crop_side, crop_side), "spot": moved}


@torch.no_grad()
def _examples(pool: str, scenes: list[Scene], detector: nn.Module | None) -> Iterator[Scene]:
    if pool not in _CROPS:
        yield from scenes
        return
    batch = {part: torch.from_numpy(np.stack([scene[part] for scene in scenes])) for part in scenes[0]}
    for spots, wanted in _CROPS[pool].pick(batch, detector):
        for number, row in wanted.nonzero().tolist():
            yield crop(scenes[number]["picture"], spots[number, row].numpy(), *_CROPS[pool][1:])


def _scenes(source: Source, props: Props) -> Iterator[Scene]:
    while True:
        try:
            yield source.render(props)
        except (cv2.error, ValueError):  # One degenerate scene in millions must not end the run.
            traceback.print_exc(limit=-2)


def fill_pools(
    pools: list[str], folder: Path, stock: Stock, detector: nn.Module | None, count: int, seed: int
) -> None:
    """Render `count` scenes into pools that share a source. The seed names the shards and fixes them."""
    source, start, totals = SOURCES[pools[0]], time.process_time(), dict.fromkeys(pools, 0)
    torch.manual_seed(seed)
    scenes = _scenes(source, Props(stock, seed, source.side, source.card_like))
    for first in range(0, count, _SCENES_A_SHARD):
        shards: dict[str, list[Scene]] = defaultdict(list)
        for _ in range(0, min(_SCENES_A_SHARD, count - first), _SCENES_AT_ONCE):
            some = list(itertools.islice(scenes, _SCENES_AT_ONCE))
            for pool in pools:
                shards[pool] += _examples(pool, some, detector)
        for pool, examples in shards.items():
            add_shard(folder / pool, f"{seed}-{first}", examples)
            totals[pool] += len(examples)
    print(f"Seed {seed}: {totals} from {count} scenes in {time.process_time() - start:.0f} s", flush=True)
