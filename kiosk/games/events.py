"""Events record outcomes, so a saved campaign outlives any change to the rules that judged it.

An event is saved under its class's name with its fields' names: renaming either needs a migration.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Literal, TypeVar

S = TypeVar("S")

Weight = Literal["step", "result", "outcome", "ruling", "heading", "night"]


@dataclass(frozen=True)
class Line:
    """A sentence of history that everyone may read."""

    text: str
    weight: Weight = "step"
    """A heading opens a conflict, and an outcome says who won. A ruling is a Fix, an undo or an override."""


class Event(ABC, Generic[S]):
    weight: ClassVar[Weight] = "step"
    reveals: ClassVar[bool] = False
    """Whether this turns hidden things over, so that undoing it should ask first."""

    @abstractmethod
    def apply(self, state: S) -> S:
        """Fold this into the state, without judging it."""

    def tell(self, after: S) -> str:
        """Say what happened in words that everyone may read, or return ""."""
        return ""

    def lines(self, after: S) -> list[Line]:
        return [Line(text, self.weight)] if (text := self.tell(after)) else []


Events = Sequence[Event[Any]]
