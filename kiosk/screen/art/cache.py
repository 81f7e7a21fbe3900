"""One memory budget for all finished pictures, however long the night."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from cachetools import LRUCache
from pygame import Surface

BUDGET_BYTES = 24_000_000
ENTRY_BYTES = 1_000
"""What a picture costs besides its pixels, so that tiny ones are limited too."""

P = ParamSpec("P")

pictures: LRUCache[Hashable, Surface] = LRUCache(
    BUDGET_BYTES, getsizeof=lambda picture: picture.width * picture.height * 4 + ENTRY_BYTES
)


def kept(draw: Callable[P, Surface]) -> Callable[P, Surface]:
    @wraps(draw)
    def recall(*args: P.args, **kwargs: P.kwargs) -> Surface:
        key = (draw, args, *kwargs.items())
        try:
            return pictures[key]
        except KeyError:
            picture = draw(*args, **kwargs)
        if pictures.getsizeof(picture) <= BUDGET_BYTES:
            pictures[key] = picture
        return picture

    return recall
