"""Muon (Jordan and others, 2024), which learns in fewer steps than Adam. PyTorch's takes no convolutions."""

from __future__ import annotations

import torch
from torch import Tensor

_MOMENTUM = 0.95
_NEWTON_SCHULZ = (3.4445, -4.775, 2.0315)


class Muon:
    """Steps each layer along its momentum, made orthogonal. `pace` means what it does to AdamW."""

    def __init__(self, layers: list[Tensor], pace: Tensor, weight_decay: float) -> None:
        self._layers, self._pace, self._weight_decay = layers, pace, weight_decay
        # Zeros change nothing below, so the layers are padded to one shape and stepped as one batch.
        shapes = [(len(layer), layer[0].numel()) for layer in layers]
        self._slopes = pace.new_zeros(len(layers), *map(max, zip(*shapes, strict=True)))
        self._momentum = torch.zeros_like(self._slopes)
        self._sizes = pace.new_tensor([0.2 * max(shape) ** 0.5 for shape in shapes])[:, None, None]

    def _unpadded(self, batch: Tensor) -> list[Tensor]:
        return [
            padded[: len(layer), : layer[0].numel()].unflatten(1, layer.shape[1:])
            for padded, layer in zip(batch, self._layers, strict=True)
        ]

    @torch.no_grad()
    def step(self) -> None:
        for slope, layer in zip(self._unpadded(self._slopes), self._layers, strict=True):
            slope.copy_(layer.grad)
        self._momentum.lerp_(self._slopes, 1 - _MOMENTUM)
        steps = self._slopes.lerp(self._momentum, _MOMENTUM)
        steps = steps / (steps.norm(dim=(1, 2), keepdim=True) + 1e-9)
        steps = steps.bfloat16() if steps.is_cuda else steps
        a, b, c = _NEWTON_SCHULZ
        for _ in range(5):
            gram = steps @ steps.mT
            steps = torch.baddbmm(steps, torch.baddbmm(gram, gram, gram, beta=b, alpha=c), steps, beta=a)
        torch._foreach_mul_(self._layers, 1 - self._pace * self._weight_decay)
        for step, layer in zip(self._unpadded(steps * (self._sizes * self._pace)), self._layers, strict=True):
            layer.sub_(step)
