"""A new turn, mirroring, size and hue for every scene each time a detector sees it.

Scenes are shown far faster than they are rendered, and without this a detector learns them by heart.
"""

from __future__ import annotations

import math
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from training.render.scene import CARD_WIDTH, DOWN, PLACE, RIGHT, SHOWN, TO_CENTRE


class Warp(NamedTuple):
    """For each scene of a batch, a map from its pixels to a new square picture's."""

    matrix: Tensor
    source_middle: Tensor
    middle: Tensor
    side: int

    @classmethod
    def random(cls, pictures: Tensor, side: int, upright: Tensor | None = None) -> Warp:
        """Scenes marked `upright` are steep views, where only the way up tells a top from a side."""
        count, source_side = len(pictures), pictures.shape[-1]
        rng = torch.rand(6, count, device=pictures.device)
        angle = (rng[0] * 4).floor() * (math.pi / 2) * (1 if upright is None else 1 - upright)
        angle = angle + (rng[1] - 0.5) * 0.3
        zoom = side / source_side * (rng[2:4].T * 0.14 + rng[4, :, None] * 0.2 - 0.06).exp()
        zoom[:, 0] *= 1 - 2 * (rng[5] < 0.5)
        matrix = torch.stack([angle.cos(), -angle.sin(), angle.sin(), angle.cos()], dim=1).view(-1, 2, 2)
        source_middle = (source_side - 1) / 2 + torch.randn(count, 2, device=pictures.device) * 7
        return cls(matrix * zoom[..., None], source_middle, torch.full_like(zoom, (side - 1) / 2), side)

    @property
    def determinant(self) -> Tensor:
        return self.matrix[:, 0, 0] * self.matrix[:, 1, 1] - self.matrix[:, 0, 1] * self.matrix[:, 1, 0]

    def undone(self) -> Warp:
        a, b, c, d = self.matrix.flatten(1).T
        inverse = (torch.stack([d, -b, -c, a]) / self.determinant).T.reshape(-1, 2, 2)
        return Warp(inverse, self.middle, self.source_middle, self.side)

    def _sampled(self, maps: Tensor, source_side: int, cells: int, mode: str) -> Tensor:
        steps = ((torch.arange(cells, device=maps.device) + 0.5) / cells - 0.5) * self.side
        back = self.undone().matrix[:, None, None]
        points = back[..., 0] * steps[:, None] + back[..., 1] * steps[:, None, None]
        grid = (points + self.source_middle[:, None, None] + 0.5) / source_side * 2 - 1
        return functional.grid_sample(maps, grid, mode=mode, align_corners=False)

    def pictures(self, pictures: Tensor) -> Tensor:
        if not pictures.is_cpu:
            return rehued(self._sampled(pictures, pictures.shape[-1], self.side, "bicubic"))
        # On a CPU, OpenCV is several times as fast as PyTorch.
        offsets = self.middle[..., None] - self.matrix @ self.source_middle[..., None]
        matrices = torch.cat([self.matrix, offsets], dim=2).numpy()
        warped = [
            cv2.warpAffine(picture, matrix, (self.side, self.side), flags=cv2.INTER_CUBIC)
            for picture, matrix in zip(pictures.permute(0, 2, 3, 1).byte().numpy(), matrices, strict=True)
        ]
        return rehued(torch.from_numpy(np.stack(warped)).permute(0, 3, 1, 2).contiguous()).float()

    def cover(self, cover: Tensor, source_side: int) -> Tensor:
        weighted = torch.cat([cover[:, :2], cover[:, 2:] * cover[:, :2].sum(1, keepdim=True)], dim=1)
        turned = self._sampled(weighted, source_side, cover.shape[-1], "bilinear")
        width = turned[:, 2:] / turned[:, :2].sum(1, keepdim=True).clamp(min=1e-3)
        return torch.cat(
            [turned[:, :2].clamp(0, 1), width + self.determinant.abs().log()[:, None, None, None] / 2], dim=1
        )

    def spots(self, spots: Tensor, lettered: bool = True) -> Tensor:
        """A lettered spot's `right` stays on the right of its `down`. A corner's follows its edge."""
        turned = spots.clone()
        turned[..., PLACE] = (spots[..., PLACE] - self.source_middle[:, None]) @ self.matrix.mT + self.middle[
            :, None
        ]
        for columns in (RIGHT, DOWN, TO_CENTRE):
            turned[..., columns] = spots[..., columns] @ self.matrix.mT
        if lettered:
            turned[..., RIGHT] *= self.determinant.sign()[:, None, None]
        turned[..., CARD_WIDTH] *= self.determinant.abs().sqrt()[:, None]
        return turned

    def framed(self, spots: Tensor, margin: Tensor | float) -> Tensor:
        """Spots that the new picture's edge cuts off show less than they did."""
        room = (self.side / 2 - (spots[..., PLACE] - self.middle[:, None]).abs()).amin(-1)
        spots[..., SHOWN] *= 0.3 + 0.7 * (room > margin)
        return spots


def rehued(pictures: Tensor) -> Tensor:
    """Half of a batch, which is in no order, with its colour channels swapped about."""
    same, also_same, rolled, flipped = pictures.tensor_split(4)
    return torch.cat([same, also_same, rolled.roll(1, 1), flipped.flip(1)])
