"""Runs the shipped nets. A detector says where things are; a classifier says what one patch shows."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache
from importlib.resources import files
from typing import NamedTuple, TypeAlias

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from kiosk.vision.detect import layout, thresholds
from kiosk.vision.detect.crops import ScaledCrop, cut
from kiosk.vision.detect.geometry import Frame
from kiosk.vision.detect.layout import CELL_PIXELS, USUAL_SIZE_PIXELS, Patch
from kiosk.vision.reading import Picture

Floats: TypeAlias = NDArray[np.floating]

_MOST_PEAKS = 400
"""In one view. A picture of nothing but dots must not take all night."""
_PATCHES_AT_ONCE = 8
_MOST_AIM = 0.35
"""Classifiers were never shown a patch that was further astray than this."""


@lru_cache(maxsize=7)  # As many nets as one kind needs, so that a change of game frees the others.
def _session(name: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It keeps a plan for each shape of input, and ours keep changing.
    return onnxruntime.InferenceSession(
        files("kiosk_assets").joinpath("nets", f"{name}.onnx").read_bytes(), options
    )


def _run(session: onnxruntime.InferenceSession, batch: NDArray[np.generic]) -> Floats:
    return np.asarray(session.run(None, {"x": batch})[0])


def chance(logits: Floats) -> Floats:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def softmax(logits: Floats) -> Floats:
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


class Detector:
    def __init__(self, name: str) -> None:
        self._session = _session(name)

    def maps(self, pixels: Picture) -> Floats:
        """Return maps × rows × columns of cells."""
        # The first layer steps by four pixels, and takes each four as channels.
        return np.asarray(_run(self._session, pixels.reshape(1, len(pixels), -1, 4 * pixels.shape[2]))[0])


class Peak(NamedTuple):
    """A spot that a detector marks, in the picture's pixels."""

    heat: float
    at: complex
    size: float
    said: list[float]
    """Every map's value there."""


def peaks(maps: Floats, view: ScaledCrop, least_heat: float) -> list[Peak]:
    """Return the spots in one group of a detector's maps, hottest first."""
    logits = maps[layout.HEAT]
    rows, columns = np.nonzero(logits > math.log(least_heat / (1 - least_heat)))
    if not len(rows):
        return []
    said, summits = maps[:, rows, columns], cv2.dilate(logits, None)[rows, columns]  # type: ignore[call-overload]
    heats = chance(said[layout.HEAT])
    # Close neighbours share one summit, but each still has a cell that points at itself.
    own = (heats > thresholds.SHOULDER_HEAT) & (
        np.abs(said[layout.OFFSET]).max(axis=0) < thresholds.OWN_CELLS
    )
    marked = np.flatnonzero((said[layout.HEAT] >= summits) | own)
    marked = marked[np.argsort(-heats[marked])[:_MOST_PEAKS]]
    found = []
    cells = (columns + 1j * rows)[marked].tolist()
    for hot, cell, values in zip(heats[marked].tolist(), cells, said.T[marked].tolist(), strict=True):
        size = math.exp(values[layout.SIZE]) * USUAL_SIZE_PIXELS / view.zoom
        found.append(Peak(hot, view.place(cell + complex(*values[layout.OFFSET])), size, values))
    room = thresholds.PEAKS_APART_CELLS * CELL_PIXELS / view.zoom
    return [found[number] for number in spaced([(peak.at, room) for peak in found])]


def spaced(circles: Sequence[tuple[complex, float]]) -> list[int]:
    """Return which circles to keep, taken in order, so that none holds the centre of an earlier one."""
    kept: dict[int, complex] = {}
    for number, (centre, radius) in enumerate(circles):
        for other in kept.values():
            if abs(centre - other) < radius:
                break
        else:
            kept[number] = centre
    return list(kept)


class Verdict(NamedTuple):
    odds: Floats
    """The chance of each class."""
    frame: Frame
    """Where the classifier would rather have looked."""
    likeness: Floats
    lean: complex = 0
    """The normal of a die's top as the picture shows it, which is 0 if it faces the camera."""


class Classifier:
    def __init__(self, name: str, patch: Patch) -> None:
        self._session, self._patch = _session(name), patch

    def rows(self, picture: Picture, frames: Sequence[Frame]) -> Floats:
        """Return the net's own row of numbers for each of one or more frames."""
        batches = []
        for start in range(0, len(frames), _PATCHES_AT_ONCE):
            patches = [cut(picture, frame, self._patch) for frame in frames[start : start + _PATCHES_AT_ONCE]]
            planes = np.array(patches).transpose(0, 3, 1, 2).astype(np.float32, order="C")
            batches.append(_run(self._session, planes))
        return np.concatenate(batches)

    def classify(self, picture: Picture, frames: Sequence[Frame]) -> list[Verdict]:
        if not frames:
            return []
        rows, classes = self.rows(picture, frames), self._patch.classes
        odds = softmax(rows[:, :classes])
        aims = rows[:, classes : classes + 3].clip(-_MOST_AIM, _MOST_AIM).tolist()
        rest = classes + 3 + self._patch.likeness
        likenesses, leans = rows[:, classes + 3 : rest], rows[:, rest : rest + self._patch.lean].tolist()
        return [
            Verdict(chances, frame.moved(right, down, math.exp(log_size)), likeness, _lean(frame, *lean))
            for frame, chances, (right, down, log_size), likeness, lean in zip(
                frames, odds, aims, likenesses, leans, strict=True
            )
        ]


def _lean(frame: Frame, right: float = 0, down: float = 0) -> complex:
    return (right * frame.right + down * frame.down) / frame.size
