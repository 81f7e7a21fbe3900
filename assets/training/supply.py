"""Rendering on every spare core, into a pool of recent scenes that lives beside the nets."""

from __future__ import annotations

import mmap
import multiprocessing
import os
import traceback
from collections.abc import Callable

import cv2
import numpy as np
import torch
from torch import Tensor

from training.paint import Image
from training.props import Props
from training.scene import Scene

_CRATE = 32
"""Scenes handed over at a time."""


class Renderers:
    """Forked processes that fill crates in shared memory. Start them before anything touches the GPU."""

    def __init__(self, render: Callable[[Props], Scene], props: Callable[[int], Props], seeds: range) -> None:
        cv2.setNumThreads(0)
        self.example = render(props(0))
        self._crates = [
            {name: _shared(part) for name, part in self.example.items()} for _ in range(4 * len(seeds))
        ]
        fork = multiprocessing.get_context("fork")
        self._empty, self._full = fork.SimpleQueue(), fork.SimpleQueue()
        for number in range(len(self._crates)):
            self._empty.put(number)
        self._workers = [
            fork.Process(target=self._work, args=(render, props(seed)), daemon=True) for seed in seeds
        ]
        for worker in self._workers:
            worker.start()

    def _work(self, render: Callable[[Props], Scene], props: Props) -> None:
        os.nice(10)
        while True:
            number = self._empty.get()
            row = 0
            while row < _CRATE:
                try:
                    scene = render(props)
                except (cv2.error, ValueError):  # One degenerate scene in millions must not end the run.
                    traceback.print_exc(limit=-2)
                    continue
                for name, part in scene.items():
                    self._crates[number][name][row] = part
                row += 1
            self._full.put(number)

    def deliver(self, pool: Pool) -> None:
        while not self._full.empty():
            number = self._full.get()
            pool.add(self._crates[number])
            self._empty.put(number)
        if not any(worker.is_alive() for worker in self._workers):
            raise RuntimeError("Every renderer has failed.")

    def stop(self) -> None:
        for worker in self._workers:
            worker.terminate()


def _shared(example: Image) -> Image:
    return np.frombuffer(mmap.mmap(-1, _CRATE * example.nbytes), example.dtype).reshape(
        _CRATE, *example.shape
    )


class Pool:
    def __init__(self, example: Scene, megabytes: int, device: torch.device) -> None:
        self._room = megabytes * 2**20 // example["picture"].nbytes // _CRATE * _CRATE
        self._parts = {
            name: torch.empty((self._room, *part.shape), dtype=torch.tensor(part).dtype, device=device)
            for name, part in example.items()
        }
        self._filled = torch.zeros((), device=device)
        self.added = 0

    def add(self, crate: Scene) -> None:
        start = self.added % self._room
        for name, part in crate.items():
            self._parts[name][start : start + _CRATE].copy_(torch.from_numpy(part))
        self.added += _CRATE
        self._filled.fill_(min(self.added, self._room) - 1)

    def draw(self, count: int) -> dict[str, Tensor]:
        rows = (torch.rand(count, device=self._filled.device) * self._filled).long()
        return {name: part[rows] for name, part in self._parts.items()}
