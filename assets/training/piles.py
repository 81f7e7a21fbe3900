"""What the seam detector is asked: where, round one card, two cards meet, and where fingers lie."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional

from kiosk.vision.detect.layout import FINGER_MAP, PILE_MAP, SEAM_MAP
from training.lighting import relit
from training.pools import Batch
from training.warps import rehued

_FULL_CELL = 110
"""Of 255: what a cell holds when a seam runs straight through it, or a fingertip lies in it."""


def seam_patches(batch: Batch) -> tuple[Tensor, Tensor]:
    """One patch of each scene, a quarter of them flipped each way, and the truth about each cell."""
    count, each = batch["patches"].shape[:2]
    device = batch["patches"].device
    picks = torch.arange(count, device=device), torch.randint(each, (count,), device=device)
    patches, seams = batch["patches"][picks], batch["maps"][picks]
    for pictures in (patches, seams):
        pictures[::2] = pictures[::2].flip(2)
        pictures[: count // 2] = pictures[: count // 2].flip(1)
    pictures = patches.permute(0, 3, 1, 2).float()
    pictures[1::4] = rehued(pictures[1::4])  # Most keep the colour of their skin.
    pictures[::3] = relit(pictures[::3])  # The reader brightens a dim patch, so most are spared this cost.
    return pictures.contiguous(memory_format=torch.channels_last), (
        seams.permute(0, 3, 1, 2) / _FULL_CELL
    ).clamp(max=1)


def seam_losses(maps: Tensor, truth: Tensor) -> dict[str, Tensor]:
    errors = functional.binary_cross_entropy_with_logits(maps, truth, reduction="none").mean((0, 2, 3))
    return {"seams": 6 * errors[SEAM_MAP], "fingers": 8 * errors[FINGER_MAP], "piles": 14 * errors[PILE_MAP]}
