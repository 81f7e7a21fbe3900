"""What the reader says about one picture. Light to import: the table uses it without OpenCV."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Kind = Literal["cards", "dice"]
Picture: TypeAlias = "NDArray[np.uint8]"
"""Rows × columns × BGR."""
Point = tuple[float, float]
Colour = tuple[int, ...]
"""Blue, green and red, on a logarithmic scale where 60 is a doubling of the light."""

BACK = "BACK"
DIE_VALUES = {sides: range(1, sides + 1) for sides in (4, 6, 8, 10, 12, 20)} | {100: range(0, 100, 10)}
"""What each kind of die can show, by its sides. A d10's 0 is 10, and 100 is a percentile die."""


def written(sides: int | None, value: str | None) -> str:
    """Return a piece in a word: "KS", "4" for a d6's four, "d20:17", or "d%:00"."""
    if sides in (None, 6):
        return value or ""
    return f"d%:{value.zfill(2) if value else ''}" if sides == 100 else f"d{sides}:{value or ''}"


@dataclass(frozen=True)
class Detection:
    """One physical card or die, placed in the picture's pixels."""

    value: str | None
    """"AS", "10H", "JOKER", BACK, or a die's number. None for a thing that was seen but not named."""
    sure: bool
    x: float
    y: float
    size: float
    """A die's edge or a card's width."""
    outline: tuple[Point, ...]
    mark: tuple[float, float, float, float] | None = None
    """The x, y, size and angle of the face that a lesson would keep. None where nothing can be taught."""
    track: int | None = None
    """The tracker's identity for it. None in a still picture."""
    sides: int | None = None
    """A die's kind, as a key of DIE_VALUES. None for a card, and for a die whose kind is not known."""
    slant: complex | None = None
    """How the top of a die that is not a cube leans from the line of sight (see detect/viewpoint.py)."""
    tilt: complex | None = None
    """How a numbered top leans from the camera's axis, in radians. It is the same for all flat dice."""
    colour: Colour | None = None
    """Of a thrown die's top."""

    @property
    def name(self) -> tuple[int | None, str | None]:
        """What it is taken for. A d8's 5 is not a d20's."""
        return self.sides, self.value


@dataclass(frozen=True)
class Reading:
    kind: Kind
    objects: tuple[Detection, ...]
    width: int
    height: int

    @property
    def sure(self) -> bool:
        return all(seen.sure for seen in self.objects)

    @property
    def faces(self) -> list[str]:
        """Every named face, sure or not, from left to right."""
        across = sorted(self.objects, key=lambda seen: seen.x)
        return [seen.value for seen in across if seen.value is not None and seen.value != BACK]

    @property
    def backs(self) -> int:
        return sum(seen.value == BACK for seen in self.objects)
