"""What the hand segmenter is asked: which cells of a thumbnail are hand, and which some other new thing."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional

from training.pools import Batch


def hand_planes(batch: Batch) -> tuple[Tensor, Tensor]:
    """The planes and their masks, flipped and in another light. On their scale, light only adds."""
    planes, masks = batch["planes"].clone(), batch["masks"].permute(0, 2, 3, 1).clone()
    count = len(planes)
    for pictures in (planes, masks):
        pictures[::2] = pictures[::2].flip(2)
        pictures[: count // 2] = pictures[: count // 2].flip(1)
        pictures[::3] = pictures[::3].transpose(1, 2).clone()
    light = torch.zeros(count, 1, 1, 6, device=planes.device)
    gain, each = torch.ones_like(light), light[..., :1]
    light[..., :3] = torch.randn_like(each) * 18 - 10 + torch.randn_like(light[..., :3]) * 4
    gain[..., 3:] = torch.rand_like(each) * 0.6 + 0.6
    light[..., 3:] = 128 * (1 - gain[..., 3:])
    relit = torch.addcmul(light, planes, gain).clamp_(0, 255)
    return relit.permute(0, 3, 1, 2), masks.permute(0, 3, 1, 2) / 255


def hand_losses(maps: Tensor, masks: Tensor) -> dict[str, Tensor]:
    """Dice's loss makes a few fingertips count for as much as a whole arm."""
    odds = maps.sigmoid()
    shared, total = (odds * masks).sum((2, 3)), (odds**2 + masks**2).sum((2, 3))
    errors = functional.binary_cross_entropy_with_logits(maps, masks, reduction="none").mean((0, 2, 3))
    overlap = (1 - (2 * shared + 2) / (total + 2)).mean(0)
    return {"hands": 6 * errors[0] + overlap[0], "things": 3 * errors[1] + overlap[1] / 2}
