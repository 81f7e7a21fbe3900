"""Whether two tracks may be one die. Each measure gives how far apart they are, or None if they cannot."""

from collections import Counter
from collections.abc import Callable, Sequence

from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.tracks import Track, pair_off, sizes_apart


def recognise(olds: list[Track], news: list[Track], distance: Callable[[Track, Track], float | None]) -> bool:
    """Take out of both lists the dice that are one and the same, and return whether there were any."""
    pairs = list(pair_off(olds, news, distance))
    for old, new in pairs:
        new.succeed(old)
    return bool(pairs)


def among(new: Sequence[Track], old: Sequence[Track]) -> bool:
    """Whether the new dice could all be old ones, going by their numbers alone."""
    spare = Counter(die.verdict.name for die in new if die.verdict.sure)
    spare -= Counter(die.verdict.name for die in old if die.verdict.sure)
    return len(new) <= len(old) and spare.total() <= sum(not die.verdict.sure for die in old)


def in_place(old: Track, new: Track) -> float | None:
    return _within(old, new, 2 * limit.SAME_PLACE_SIZES)


def slid(old: Track, new: Track) -> float | None:
    return _within(old, new, limit.LONG_SLIDE_SIZES if old.resembles(new) else limit.SLIDE_SIZES)


def _within(old: Track, new: Track, sizes: float) -> float | None:
    """Return how far apart two dice are, if that is near enough and they may show the same number."""
    may_agree = old.verdict.name == new.verdict.name or not (old.verdict.sure and new.verdict.sure)
    return near(sizes, old, new) if may_agree else None


def near(sizes: float, old: Track, new: Track) -> float | None:
    return apart(old, new) if apart(old, new) < sizes else None


def apart(one: Track, other: Track) -> float:
    return sizes_apart(one.detection, other.detection)
