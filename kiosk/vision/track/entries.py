"""What has lately come in over the picture's edge: hands, dice that they pushed, and dice by themselves."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from kiosk.vision.reading import Detection
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.occlusions import Occlusions
from kiosk.vision.track.tracks import Track, sizes_apart


class _Entry(NamedTuple):
    seen_at: float
    area: float
    """Of all that was joined to the edge, in dice."""
    dice: list[Detection]
    """New dice that were named as part of that."""


class Entries:
    def __init__(self) -> None:
        self._recent: list[_Entry] = []

    def note(self, new: Sequence[Track], occlusions: Occlusions, now: float) -> None:
        area = images.area(occlusions.tethered | occlusions.hands) / occlusions.square
        read = [die.detection for die in new if die.visible and die.detection.value]
        self._recent = [one for one in self._recent if now - one.seen_at < limit.ROLLING_IN_SECONDS]
        self._recent.append(_Entry(now, area, [die for die in read if occlusions.may_hold(die)]))

    @property
    def largest(self) -> float:
        """The most that has lately been joined to the edge, in dice."""
        return max(one.area for one in self._recent)

    def were_only(self, dice: Sequence[Track]) -> bool:
        """Whether several dice came in, with no room for fingers beside them."""
        return len(dice) > 1 and 1 < self.largest < limit.ROLLING_DIE_AREA * len(dice)

    def showed_already(self, dice: Sequence[Track]) -> bool:
        """Whether at least half of these dice showed their numbers in a hand, a short way off."""
        in_hand = [place for one in self._recent for place in one.dice if place.sure]

        def did(die: Detection) -> bool:
            ways = (sizes_apart(place, die) for place in in_hand if place.name == die.name)
            return any(limit.SKID_SIZES < sizes < limit.LONG_SKID_SIZES for sizes in ways)

        return 2 * sum(did(die.verdict) for die in dice) >= len(dice)

    def were_held_just_by(self, dice: Sequence[Track]) -> bool:
        """Whether each die lies one tip away from where a hand kept a die that showed another number."""

        def was(die: Detection) -> bool:
            near = (
                {place.name for place in one.dice if sizes_apart(place, die) < limit.SLIDE_SIZES}
                for one in self._recent
            )
            return any(times > 1 for name, times in Counter(chain(*near)).items() if name != die.name)

        return all(was(die.verdict) for die in dice)
