"""What has lately come in over the picture's edge: hands, dice that they pushed, and dice by themselves."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from kiosk.vision.reading import Detection
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.occlusions import Occlusions
from kiosk.vision.track.tracks import Track, Tracks, sizes_apart
from kiosk.vision.track.trails import Glimpse, was_brought_in_sight


class _Entry(NamedTuple):
    seen_at: float
    area: float
    """Of all that was joined to the edge, in dice."""
    dice: list[Detection]
    """New dice that were named as part of that."""
    glimpse: Glimpse


class Entries:
    def __init__(self) -> None:
        self._recent: list[_Entry] = []

    def note(self, tracks: Tracks, occlusions: Occlusions, background: Background) -> None:
        now = background.now
        area = images.area(occlusions.tethered | occlusions.hands) / occlusions.square
        read = [die.detection for die in tracks.new if die.visible and die.detection.value]
        self._recent = [one for one in self._recent if now - one.seen_at < limit.ROLLING_IN_SECONDS]
        glimpse = Glimpse.of(background, occlusions, [die.detection for die in tracks.lying])
        self._recent.append(_Entry(now, area, [die for die in read if occlusions.may_hold(die)], glimpse))

    @property
    def largest(self) -> float:
        """The most that has lately been joined to the edge, in dice."""
        return max((one.area for one in self._recent), default=0)

    def were_only(self, dice: Sequence[Track]) -> bool:
        """Whether several dice came in, with no room for fingers beside them."""
        return len(dice) > 1 and 1 < self.largest < limit.ROLLING_DIE_AREA * len(dice)

    def were_brought_in_sight(self, dice: Sequence[Track]) -> bool:
        """Whether each die came in at a hand's fingertips, and stopped not far beyond them."""
        glimpses = [one.glimpse for one in self._recent]
        sizes = sum((die.detection.size * glimpses[-1].zoom) ** 2 for die in dice) if glimpses else 0
        # Dice of a skin's colour can pass for a hand themselves.
        has_a_hand = any(images.area(glimpse.hands) > limit.TILTED_DIE_AREA * sizes for glimpse in glimpses)
        return has_a_hand and all(was_brought_in_sight(die.detection, glimpses) for die in dice)

    def showed_already(self, dice: Sequence[Track]) -> bool:
        """Whether most of these dice showed their numbers in a hand, a short way off."""
        in_hand = [place for one in self._recent for place in one.dice if place.sure]

        def did(die: Detection) -> bool:
            ways = (sizes_apart(place, die) for place in in_hand if place.name == die.name)
            return any(limit.SKID_SIZES < sizes < limit.LONG_SKID_SIZES for sizes in ways)

        return 2 * sum(did(die.verdict) for die in dice) > len(dice)

    def were_held_just_by(self, dice: Sequence[Track]) -> bool:
        """Whether each die lies one tip away from where a hand kept a die that showed another number."""

        def was(die: Detection) -> bool:
            near = (
                {place.name for place in one.dice if sizes_apart(place, die) < limit.SLIDE_SIZES}
                for one in self._recent
            )
            return any(times > 1 for name, times in Counter(chain(*near)).items() if name != die.name)

        return all(was(die.verdict) for die in dice)
