"""The shapes of net. Plain 3×3 convolutions throughout: they are what a CPU runs fastest."""

from __future__ import annotations

import torch
from torch import Tensor, nn
from torch.nn import functional


def convolve(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, kernel, stride, (kernel - 1) // 2, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(
            convolve(width, width), nn.Conv2d(width, width, 3, 1, 1, bias=False), nn.BatchNorm2d(width)
        )
        nn.init.constant_(self.branch[2].weight, 0.2)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.branch(features))


def halve(inputs: int, outputs: int, blocks: int) -> nn.Module:
    return nn.Sequential(convolve(inputs, outputs, 2), *(Residual(outputs) for _ in range(blocks)))


class Detector(nn.Module):
    """A picture with sides divisible by 32 and values to 255 -> maps with one cell for every 8 pixels."""

    def __init__(
        self, maps: int, widths: tuple[int, int, int, int], deep_blocks: int, heats: tuple[int, ...] = ()
    ) -> None:
        super().__init__()
        at4, at8, at16, at32 = widths
        self.to8 = nn.Sequential(
            convolve(3, at4, 4, kernel=6), convolve(at4, at4), convolve(at4, at8, 2), convolve(at8, at8)
        )
        self.to16 = halve(at8, at16, 1)
        self.to32 = nn.Sequential(halve(at16, at32, deep_blocks), nn.Conv2d(at32, at16, 1))
        self.back16 = nn.Sequential(convolve(at16, at16), nn.Conv2d(at16, at8, 1))
        self.head = nn.Sequential(convolve(at8, at8), nn.Conv2d(at8, maps, 1))
        self.head[1].bias.data[list(heats)] = -4  # Nearly every cell is no spot.

    def forward(self, picture: Tensor) -> Tensor:
        at8 = self.to8(picture / 64 - 2)
        at16 = self.to16(at8)
        at16 = at16 + functional.interpolate(self.to32(at16), scale_factor=2.0)
        return self.head(at8 + functional.interpolate(self.back16(at16), scale_factor=2.0))


class Segmenter(nn.Module):
    """A thumbnail's six planes -> two maps with one cell for every 4 pixels: a finger is two cells wide."""

    def __init__(self) -> None:
        super().__init__()
        self.to4 = nn.Sequential(convolve(6, 16, 4, kernel=6), convolve(16, 16))
        self.to8, self.to16 = halve(16, 32, 1), halve(32, 48, 1)
        self.to32 = nn.Sequential(halve(48, 64, 1), nn.Conv2d(64, 48, 1))
        self.back16 = nn.Sequential(convolve(48, 48), nn.Conv2d(48, 32, 1))
        self.back8 = nn.Sequential(convolve(32, 32), nn.Conv2d(32, 16, 1))
        self.head = nn.Sequential(convolve(16, 16), nn.Conv2d(16, 2, 1))

    def forward(self, planes: Tensor) -> Tensor:
        at4 = self.to4(planes / 64 - 2)
        at8 = self.to8(at4)
        at16 = self.to16(at8)
        at16 = at16 + functional.interpolate(self.to32(at16), scale_factor=2.0)
        at8 = at8 + functional.interpolate(self.back16(at16), scale_factor=2.0)
        return self.head(at4 + functional.interpolate(self.back8(at8), scale_factor=2.0))


class Classifier(nn.Module):
    """Patches -> one row of numbers each. Each patch is normalised here, so dim light costs nothing."""

    def __init__(self, patch: tuple[int, int], outputs: int, width: int, blocks: int) -> None:
        super().__init__()
        self.patch = patch
        cells = -(-patch[0] // 16) * -(-patch[1] // 16)
        self.layers = nn.Sequential(
            convolve(3, width, 2, kernel=4),
            convolve(width, width),
            halve(width, 2 * width, blocks),
            halve(2 * width, 3 * width, blocks),
            convolve(3 * width, 4 * width, 2),
            nn.Flatten(),
            nn.Linear(4 * width * cells, 160, bias=False),
            nn.BatchNorm1d(160),
            nn.ReLU(inplace=True),
            nn.Linear(160, outputs),
        )

    def forward(self, patches: Tensor) -> Tensor:
        centred = patches - patches.mean((1, 2, 3), keepdim=True)
        spread = torch.sqrt((centred * centred).mean((1, 2, 3), keepdim=True))
        return self.layers(centred / (spread + 5))


class FaceClassifier(Classifier):
    """Narrow where the patch is large and wide where it is small: it must know 70 numerals at any turn."""

    def __init__(self, patch: tuple[int, int], outputs: int) -> None:
        nn.Module.__init__(self)
        self.patch = patch
        self.layers = nn.Sequential(
            convolve(3, 24, 2, kernel=4),
            halve(24, 48, 1),
            halve(48, 96, 1),
            convolve(96, 160, 2),
            convolve(160, 160),
            nn.Flatten(),
            nn.Linear(160 * (patch[0] // 16) * (patch[1] // 16), 256, bias=False),
            nn.BatchNorm1d(256),
            nn.ReLU(inplace=True),
            nn.Linear(256, outputs),
        )

    def forward(self, patches: Tensor) -> Tensor:
        """Each colour is centred apart, since a die's own says nothing."""
        return super().forward(patches - patches.mean((2, 3), keepdim=True))
