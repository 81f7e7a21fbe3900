"""Train nets side by side, for so many showings or minutes."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from training import checkpoints
from training.export import OnnxNet
from training.muon import Muon
from training.pools import Batch, Pool
from training.recipes import Losses, Recipe
from training.streams import Stream

_WARM_UP_STEPS = 30
_WEIGHT_DECAY = 0.05
_LAST_LAYER_BOOST = 8
"""The last layer's rate over the others'. It is where a new class or head starts from nothing."""
_GPU_BATCHES, _MEASURED_BATCHES = 6, 6
_SAVE_SECONDS, _FEED_SECONDS = 60, 2


class Schedule(NamedTuple):
    showings: int
    rate: float
    """The highest learning rate. It falls to nothing by the end."""
    seed: int
    freeze_norms: bool = False
    """Whether batch norm keeps to statistics measured at the start. A small batch's own are noisy."""
    teacher_weight: float = 1
    minutes: float | None = None
    """If given, the run lasts this long, however many showings that is."""


def best_device() -> torch.device:
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


class Learner:
    """One net in training. On a GPU each has a queue of its own, so that several small nets fill it."""

    def __init__(
        self,
        net: nn.Module,
        recipe: Recipe,
        pool: Pool | Stream,
        schedule: Schedule,
        teacher: OnnxNet | None,
        checkpoint: Path,
    ) -> None:
        device = best_device()
        gpu = device.type == "cuda"
        self._net, self._checkpoint, self._rate = net.to(device), checkpoint, schedule.rate
        self._size, self._steps = recipe.batch * (_GPU_BATCHES if gpu else 1), 0
        self._batches = (
            {part: tensor.to(device) for part, tensor in batch.items()}
            for batch in pool.shuffled(self._size, schedule.seed)
        )
        measured = [recipe.task(next(self._batches)).inputs for _ in range(_MEASURED_BATCHES)]
        checkpoints.remeasure_norms(net, torch.cat(measured))
        net.to(memory_format=torch.channels_last).train(not schedule.freeze_norms)

        # A CUDA graph reads from fixed addresses, so each batch and rate is copied into the same tensors.
        self._batch, self._rates = next(self._batches), torch.zeros(2, device=device)
        self._step = _stepper(net, recipe, self._batch, teacher, schedule.teacher_weight, self._rates)
        self._queue = torch.cuda.Stream() if gpu else None
        if gpu:
            torch.cuda.synchronize()
        if gpu and teacher is None:
            self._step = _replayed(self._step, self._queue)
        self._recent: dict[str, list[Tensor]] = defaultdict(list)

    @property
    def showings(self) -> int:
        return self._steps * self._size

    def step(self, progress: float) -> None:
        self._steps += 1
        share = min(self._steps / _WARM_UP_STEPS, 1) * min(1, 1.15 * (1 - progress))
        with torch.cuda.stream(self._queue):
            self._rates.copy_(torch.tensor([1, _LAST_LAYER_BOOST]) * self._rate * share)
            for part, tensor in next(self._batches).items():
                self._batch[part].copy_(tensor)
            for part, loss in self._step().items():
                self._recent[part].append(loss.clone())

    def save(self) -> None:
        """Write the checkpoint, and print the mean losses since the last one."""
        with torch.cuda.stream(self._queue):
            means = [f"{part} {torch.stack(losses).mean():.3f}" for part, losses in self._recent.items()]
            checkpoints.save(self._net, self._checkpoint)
        print(f"{self._checkpoint.stem}: {self.showings} showings;", *means, flush=True)
        self._recent.clear()


def train(learners: list[Learner], schedule: Schedule, streams: list[Stream]) -> None:
    """Step the nets by turns. They are saved every minute, and at the end."""
    start = saved = fed = time.monotonic()

    def progress(learner: Learner) -> float:
        if schedule.minutes:
            return (time.monotonic() - start) / 60 / schedule.minutes
        return learner.showings / schedule.showings

    while unfinished := [(learner, done) for learner in learners if (done := progress(learner)) < 1]:
        if time.monotonic() - saved > _SAVE_SECONDS:
            for learner, _ in unfinished:
                learner.save()
            saved = time.monotonic()
        if time.monotonic() - fed > _FEED_SECONDS:
            for stream in streams:
                stream.take_in()
            fed = time.monotonic()
        for learner, done in unfinished:
            learner.step(done)
    for learner in learners:
        learner.save()


def _has_fast_bfloat16(device: torch.device) -> bool:
    """A processor without these instructions emulates them, which is far slower than 32 bits."""
    return bool(device.type == "cuda" or torch.cpu._is_avx512_bf16_supported())


def _stepper(
    net: nn.Module,
    recipe: Recipe,
    batch: Batch,
    teacher: OnnxNet | None,
    teacher_weight: float,
    rates: Tensor,
) -> Callable[[], Losses]:
    *inner, last_weight, last_bias = net.parameters()
    hidden = [layer for layer in inner if layer.ndim == 4 and layer.shape[-1] == 3]
    rest = [layer for layer in inner if all(layer is not other for other in hidden)]
    muon = Muon(hidden, rates[0], _WEIGHT_DECAY)
    groups = [{"params": rest, "lr": rates[0]}, {"params": [last_weight, last_bias], "lr": rates[1]}]
    adam = torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0, fused=True, capturable=rates.is_cuda)
    halved = _has_fast_bfloat16(rates.device)

    def step() -> Losses:
        task = recipe.task(batch)
        net.zero_grad()
        with torch.autocast(rates.device.type, torch.bfloat16, enabled=halved, cache_enabled=False):
            said = net(task.inputs)
        losses = task.losses(said.float().contiguous(), teacher(task.inputs) if teacher else None)
        weighted = [loss * (teacher_weight if part == "teacher" else 1) for part, loss in losses.items()]
        torch.stack(weighted).sum().backward()
        with torch.autocast(rates.device.type, torch.bfloat16, enabled=halved, cache_enabled=False):
            muon.step()
        adam.step()
        return {part: loss.detach() for part, loss in losses.items()}

    return step


def _replayed(step: Callable[[], Losses], queue: torch.cuda.Stream) -> Callable[[], Losses]:
    """The step as a CUDA graph. Nets this small would otherwise wait on Python to launch their kernels."""
    with torch.cuda.stream(queue):
        for _ in range(3):
            step()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, stream=queue):
        losses = step()

    def replay() -> Losses:
        graph.replay()
        return losses

    return replay
