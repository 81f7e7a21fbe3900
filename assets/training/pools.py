"""Pools of rendered examples on disk. Rendering is slow, so each example is shown many times, varied anew."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from training.render.paint import Image
from training.render.scene import Scene

Batch = dict[str, Tensor]


def add_shard(folder: Path, name: str, examples: list[Scene]) -> None:
    """Write examples as one file of records. A reader never sees it half written."""
    fields = [(part, array.dtype, array.shape) for part, array in examples[0].items()]
    folder.mkdir(parents=True, exist_ok=True)
    draft = folder / f"{name}.draft"
    with draft.open("wb") as file:
        np.save(file, np.array([tuple(example.values()) for example in examples], fields))
    draft.replace(draft.with_suffix(".npy"))


def shards_in(folder: Path) -> list[Path]:
    if shards := sorted(folder.glob("*.npy")):
        return shards
    raise FileNotFoundError(f"There are no examples in {folder}. Run `render {folder.name}` first.")


class Pool:
    """Every shard in a folder, mapped and not loaded, so that a pool may be larger than memory."""

    def __init__(self, folder: Path) -> None:
        self._shards = [np.load(path, mmap_mode="r") for path in shards_in(folder)]
        self._rows = [(shard, row) for shard in self._shards for row in range(len(shard))]

    def __len__(self) -> int:
        return len(self._rows)

    def shuffled(self, size: int, seed: int) -> Iterator[Batch]:
        """Batches without end. Every example is shown once before any is shown again."""
        rng, waiting = np.random.default_rng(seed), np.empty(0, int)
        while True:
            while len(waiting) < size:
                waiting = np.append(waiting, rng.permutation(len(self)))
            yield self._batch(waiting[:size])
            waiting = waiting[size:]

    def _batch(self, numbers: Image) -> Batch:
        records = [shard[row] for shard, row in (self._rows[number] for number in numbers)]
        return {
            part: torch.from_numpy(np.stack([record[part] for record in records]))
            for part in self._shards[0].dtype.names
        }


def pictures_of(batch: Batch) -> Tensor:
    """Batch × BGR × rows × columns."""
    return batch["picture"].permute(0, 3, 1, 2).float()
