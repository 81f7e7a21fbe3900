"""Run one course for a set time, going on from its checkpoint if it has one."""

from __future__ import annotations

import os
import signal
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import torch

from training.courses import COURSES, Batch, Course
from training.muon import Muon
from training.props import Props
from training.stock import load_stock
from training.supply import Pool, Renderers

_WARM_UP_STEPS = 200
_MOST_SHOWINGS = 45
"""Of each scene, on average. A course that outruns its renderers waits, and leaves the GPU to others."""
_WEIGHT_DECAY = 0.05
_SAVE_SECONDS = 45


def resumed(name: str, folder: Path) -> tuple[Course, int]:
    """The course's nets, and how many scenes they have seen."""
    course, checkpoint = COURSES[name](), folder / f"{name}.pt"
    if not checkpoint.exists():
        return course, 0
    saved = torch.load(checkpoint, map_location="cpu")
    course.load_state_dict(saved["weights"])
    return course, saved["scenes"]


def train(name: str, folder: Path, end: float, rate: float, seed: int, eager: bool) -> None:
    """The learning rate falls from `rate` to nothing by the time `end`, so any length of run ends well."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # An orderly exit stops the renderers too.
    torch.set_num_threads(1)
    torch.manual_seed(seed)
    course, seen = resumed(name, folder)
    kind = type(course)
    first_seed = (seed << 40) + (seen << 8)  # A resumed run draws new scenes.
    workers = max(1, round(len(os.sched_getaffinity(0)) * kind.share_of_cores))
    props = partial(Props, load_stock(folder), side=kind.side, card_like=kind.card_like)
    renderers = Renderers(kind.render, props, range(first_seed, first_seed + workers))
    gpu = torch.cuda.is_available()
    device, batch = torch.device("cuda" if gpu else "cpu"), kind.batch if gpu else 8
    torch.backends.cudnn.benchmark = True
    course.to(device, memory_format=torch.channels_last)
    pool = Pool(renderers.example, 18_000 if gpu else 1000, device)
    while pool.added < 4 * batch:
        time.sleep(0.1)
        renderers.deliver(pool)

    pace = torch.zeros((), device=device)
    step = _stepper(course, lambda: pool.draw(batch), pace)
    advance = _replayed(step) if gpu and not eager else step
    start = saved = time.time()
    steps, recent = 0, []
    while (now := time.time()) < end:
        steps += 1
        pace.fill_(rate * min(steps / _WARM_UP_STEPS, 1) * min(1, 1.15 * (end - now) / (end - start)))
        losses = advance()
        recent.append(torch.stack(list(losses.values())).cpu())
        renderers.deliver(pool)
        while steps * batch > _MOST_SHOWINGS * pool.added:
            time.sleep(0.005)
            renderers.deliver(pool)
        if now - saved > _SAVE_SECONDS:
            means = " ".join(
                f"{part} {mean:.3f}" for part, mean in zip(losses, torch.stack(recent).mean(0), strict=True)
            )
            print(f"{name}: {steps} steps on {pool.added} scenes; {means}", flush=True)
            _save(course, seen + steps * batch, folder / f"{name}.pt")
            saved, recent = now, []
    renderers.stop()
    _save(course, seen + steps * batch, folder / f"{name}.pt")
    print(f"{name}: rendered {pool.added} scenes; {seen + steps * batch} showings in all", flush=True)


def _stepper(course: Course, draw: Callable[[], Batch], pace: torch.Tensor) -> Callable[[], Batch]:
    hidden = [weights for weights in course.nets.parameters() if weights.ndim == 4 and weights.shape[-1] == 3]
    rest = [weights for weights in course.parameters() if all(weights is not other for other in hidden)]
    muon = Muon(hidden, pace, _WEIGHT_DECAY)
    adam = torch.optim.AdamW(
        rest, pace, (0.9, 0.99), weight_decay=_WEIGHT_DECAY, fused=True, capturable=pace.is_cuda
    )

    def step() -> Batch:
        course.zero_grad()
        losses = course(draw())
        torch.stack(list(losses.values())).sum().backward()
        muon.step()
        adam.step()
        return {part: loss.detach() for part, loss in losses.items()}

    return step


def _replayed(step: Callable[[], Batch]) -> Callable[[], Batch]:
    """The step as a CUDA graph. Nets this small would otherwise wait on Python to launch their kernels."""
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):
            step()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        losses = step()

    done = torch.cuda.Event(blocking=True)  # Waiting on it sleeps, which leaves the core to a renderer.

    def replay() -> Batch:
        graph.replay()
        done.record()
        done.synchronize()
        return losses

    return replay


def _save(course: Course, scenes: int, checkpoint: Path) -> None:
    weights = course.state_dict()
    if not all(tensor.isfinite().all() for tensor in weights.values()):
        raise RuntimeError(f"Training diverged; {checkpoint} is as it was. Try a lower --rate.")
    draft = checkpoint.with_suffix(".draft")
    torch.save({"weights": weights, "scenes": scenes}, draft)
    draft.replace(checkpoint)
