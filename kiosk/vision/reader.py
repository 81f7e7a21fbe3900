"""One picture to one reading: a finder net marks indices or top faces, and a namer net names each."""

from dataclasses import dataclass, replace
from importlib.resources import files

import cv2
import numpy as np
import onnxruntime
from numpy.typing import NDArray

from kiosk.vision.reading import Kind, Picture, Reading, Seen

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
NAMES = {"cards": [rank + suit for suit in "CDHS" for rank in RANKS] + ["JOKER"], "dice": list("123456")}
SEARCH_PIXELS = {"cards": (1280,), "dice": (640, 256)}
CROPS = {"cards": (32, 56, 3.2), "dice": (48, 48, 1.6)}
"""The namer's input width and height, and how many mark sizes that height spans."""
CARD_WIDTH_IN_MARKS = 6.0
WORTH_A_LOOK, WORTH_ASKING, NAMED, SURE = 0.15, 0.35, 0.55, 0.72


@dataclass(frozen=True)
class _Mark:
    x: float
    y: float
    size: float
    angle: float
    score: float
    name: str = ""

    def distance(self, other: "_Mark") -> float:
        return float(np.hypot(self.x - other.x, self.y - other.y))


class Reader:
    def __init__(self, kind: Kind, lessons: object = None) -> None:
        self.kind: Kind = kind
        self._finder, self._namer = _load(f"{kind}-finder"), _load(f"{kind}-namer")

    def read(self, picture: Picture) -> Reading:
        marks = [mark for pixels in SEARCH_PIXELS[self.kind] for mark in self._find(picture, pixels)]
        marks = _best_apart(self._name(picture, marks)) if marks else []
        groups = [[mark] for mark in marks] if self.kind == "dice" else _by_name(marks)
        return Reading(self.kind, tuple(map(self._seen, groups)), picture.shape[1], picture.shape[0])

    def _find(self, picture: Picture, long_side: int) -> list[_Mark]:
        zoom = min(2.0, long_side / max(picture.shape))
        method = cv2.INTER_LINEAR if zoom >= 0.5 else cv2.INTER_AREA
        size = max(1, round(picture.shape[1] * zoom)), max(1, round(picture.shape[0] * zoom))
        shrunk = cv2.resize(picture, size, interpolation=method)
        padded = cv2.copyMakeBorder(shrunk, 0, -size[1] % 32, 0, -size[0] % 32, cv2.BORDER_REPLICATE)
        maps = self._finder.run(None, {"x": cv2.dnn.blobFromImage(padded, 1 / 255, mean=(127.5,) * 3)})[0][0]
        heat = 1 / (1 + np.exp(-maps[0]))
        marks = []
        for row, column in np.argwhere((heat > WORTH_A_LOOK) & (heat >= cv2.dilate(heat, np.ones((3, 3))))):
            _, right, down, log_size, sin, cos = map(float, maps[:, row, column])
            x, y = (8 * np.array([column + 0.5 + right, row + 0.5 + down]) / zoom - 0.5).tolist()
            angle = float(np.arctan2(sin, cos)) if self.kind == "cards" else 0.0
            marks.append(_Mark(x, y, float(24 * np.exp(log_size) / zoom), angle, float(heat[row, column])))
        return marks

    def _name(self, picture: Picture, marks: list[_Mark]) -> list[_Mark]:
        halvings = [picture]
        logits = self._namer.run(None, {"x": np.stack([self._crop(halvings, mark) for mark in marks])})[0]
        chances = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))[:, :-1]
        return [
            replace(mark, score=float(row.max()) * mark.score**0.5, name=NAMES[self.kind][row.argmax()])
            for mark, row in zip(marks, chances, strict=True)
        ]

    def _crop(self, halvings: list[Picture], mark: _Mark) -> NDArray[np.float32]:
        width, height, span = CROPS[self.kind]
        pitch = mark.size * span / height
        level = max(0, int(np.log2(pitch / 0.9)))
        while len(halvings) <= level:
            halvings.append(np.asarray(cv2.pyrDown(halvings[-1])))
        centre = np.array([width - 1, height - 1]) / 2
        warp = cv2.getRotationMatrix2D(tuple(centre), np.degrees(mark.angle), pitch)
        warp[:, 2] += (mark.x, mark.y) - centre
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
        crop = cv2.warpAffine(
            halvings[level], warp / 2**level, (width, height), None, flags, cv2.BORDER_REPLICATE
        )
        levels = crop.astype(np.float32).transpose(2, 0, 1) / 255
        return np.asarray((levels - levels.mean()) / (levels.std() + 0.03), np.float32)

    def _seen(self, marks: list[_Mark]) -> Seen:
        best = marks[0]
        x, y = np.mean([(mark.x, mark.y) for mark in marks], axis=0).tolist()
        size = best.size * (CARD_WIDTH_IN_MARKS if self.kind == "cards" else 1)
        corners = tuple((x + a * size / 2, y + b * size / 2) for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1)))
        value = best.name if best.score > NAMED else None
        return Seen(value, best.score > SURE, x, y, size, corners, (best.x, best.y, best.size, best.angle))


def _load(net: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(
        (files("kiosk_assets") / "nets" / f"{net}.onnx").read_bytes(), options
    )


def _best_apart(marks: list[_Mark]) -> list[_Mark]:
    """Keep the best mark in each place, best first, less any that is far from the usual size."""
    kept: list[_Mark] = []
    for mark in sorted(marks, key=lambda mark: mark.score, reverse=True):
        crowded = any(mark.distance(other) < 0.7 * max(mark.size, other.size) for other in kept)
        if mark.score > WORTH_ASKING and not crowded:
            kept.append(mark)
    if not kept:
        return []
    usual = np.median([mark.size for mark in kept if mark.score >= 0.85 * kept[0].score])
    return [mark for mark in kept if 0.55 < mark.size / usual < 1.8]


def _by_name(marks: list[_Mark]) -> list[list[_Mark]]:
    return [[mark for mark in marks if mark.name == name] for name in dict.fromkeys(m.name for m in marks)]
