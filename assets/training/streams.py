"""Pools in a GPU's memory, fed by a `render` that runs meanwhile. A GPU outruns any pool on disk."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from training.pools import Batch, shards_in


class Stream:
    """The newest examples that fit in `room_bytes`. Each shard is deleted as it is taken in."""

    def __init__(self, folder: Path, room_bytes: int, device: torch.device) -> None:
        self._folder, self._record = folder, np.load(shards_in(folder)[0], mmap_mode="r").dtype
        size = self._record.itemsize
        self._rows = torch.empty(room_bytes // size, size, dtype=torch.uint8, device=device)
        self.taken = 0
        self.take_in()

    def take_in(self) -> None:
        for path in sorted(self._folder.glob("*.npy")):
            rows = torch.from_numpy(np.load(path, mmap_mode="c").view(np.uint8)).view(
                -1, self._record.itemsize
            )
            while len(rows):
                room = self._rows[self.taken % len(self._rows) :][: len(rows)]
                room.copy_(rows[: len(room)])
                rows, self.taken = rows[len(room) :], self.taken + len(room)
            path.unlink()

    def shuffled(self, size: int, seed: int) -> Iterator[Batch]:
        """Batches without end, drawn at random from what is held at the time."""
        device = self._rows.device
        rng = torch.Generator(device).manual_seed(seed)
        while True:
            held = min(self.taken, len(self._rows))
            rows = self._rows[torch.randint(held, (size,), generator=rng, device=device)]
            yield {part: self._part(rows, part) for part in self._record.names}

    def _part(self, rows: Tensor, part: str) -> Tensor:
        field, start = self._record.fields[part]
        kind = torch.from_numpy(np.empty(0, field.base)).dtype
        return rows[:, start : start + field.itemsize].contiguous().view(kind).view(-1, *field.shape)
