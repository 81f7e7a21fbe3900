"""Memory budgets for finished pictures, however long the night."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from cachetools import LRUCache
from pygame import Surface

ENTRY_BYTES = 1_000
"""What a picture costs besides its pixels, so that tiny ones are limited too."""

P = ParamSpec("P")


class Shelf:
    """Decorates a function that draws, so that its latest pictures are not drawn again."""

    def __init__(self, budget_bytes: int) -> None:
        self._pictures: LRUCache[Hashable, Surface] = LRUCache(budget_bytes, _bytes_of)

    def __call__(self, draw: Callable[P, Surface]) -> Callable[P, Surface]:
        @wraps(draw)
        def recall(*args: P.args, **kwargs: P.kwargs) -> Surface:
            key = (draw, args, *kwargs.items())
            try:
                return self._pictures[key]
            except KeyError:
                picture = draw(*args, **kwargs)
            if _bytes_of(picture) <= self._pictures.maxsize:
                self._pictures[key] = picture
            return picture

        return recall


def _bytes_of(picture: Surface) -> int:
    return picture.width * picture.height * 4 + ENTRY_BYTES


kept = Shelf(12_000_000)
kept_apart = Shelf(12_000_000)
"""For panels, which are large and quick to draw, and would push out lettering, cards and dice."""
