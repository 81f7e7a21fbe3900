"""What has happened to dice since the tray was last calm."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf

from kiosk.vision.reading import Detection
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.entries import Entries
from kiosk.vision.track.flights import Flights
from kiosk.vision.track.images import Box
from kiosk.vision.track.swivels import Swivels
from kiosk.vision.track.tracks import Track, sizes_apart


@dataclass
class Episode:
    entries: Entries = field(default_factory=Entries)
    """The last moments, which may reach back into the episode before."""
    flights: Flights = field(default_factory=Flights)
    swivels: Swivels = field(default_factory=Swivels)
    flew: set[Track] = field(default_factory=set)
    touched: set[Track] = field(default_factory=set)
    """New dice that a hand was near when they were first seen."""
    put_down: set[Track] = field(default_factory=set)
    """Those of them that then lay still, with no sign of having flown."""
    scenery: set[Track] = field(default_factory=set)
    """New dice that the background already showed when they were first read. A shadow may hide that later."""
    let_go: set[Track] = field(default_factory=set)
    """New dice that had no hand on them when they were last seen."""
    left: dict[Track, bool] = field(default_factory=dict)
    """Old dice that have been lost from sight, and whether a hand was near."""
    vacated: set[Track] = field(default_factory=set)
    """Old dice whose places came bare only once others were rolling."""
    dropped: list[Track] = field(default_factory=list)
    """New dice that were lost from sight with no hand on them."""
    gathered: list[Track] = field(default_factory=list)
    """Dice that flew in, and that a hand has since covered."""
    most: int = 0
    """How many dice are known to have flown in."""
    crowd_at: dict[int, float] = field(default_factory=dict)
    """When each count of flown dice, sure or not, was last in view."""
    tumbled: bool = False
    """A die in flight showed a number that no old one had."""
    shown_at: dict[tuple[int | None, str | None], float] = field(default_factory=dict)
    """When a die in flight last showed each number."""
    sightings: list[list[tuple[Track, Detection]]] = field(default_factory=list)
    """All the new dice that were surely read, and where, each time that one was read in a new place."""
    readings: set[Detection] = field(default_factory=set)
    """Every reading of a new die that gave it a number, surely or not."""
    glimpsed: bool = False
    """Dice came between frames so far apart that a throw and a setting down look alike."""
    gap_at: float = -inf
    hid_more_at: float = -inf
    """When a hand last lay where part of the throw had rolled out from under it."""
    rested_at: float | None = None
    cup: Box | None = None
    cup_sought_for: int = 0

    def sequel(self, held: Sequence[Track]) -> "Episode":
        """Return a new episode, in which dice that are still under a hand are known to have come with it."""
        touched = self.touched.intersection(held)
        return Episode(
            self.entries,
            touched=touched,
            put_down=self.put_down & touched,
            glimpsed=self.glimpsed and bool(touched),
        )

    def came_with_throw(self, die: Track) -> bool:
        """Whether a die flew in, or turned up while others did, as one does that lands under the hand."""
        if die in self.flew or not any(other.visible or other in self.gathered for other in self.flew):
            return die in self.flew
        earliest = max(self.gap_at, self.flights.first_at - limit.HOVER_SECONDS)
        return earliest < die.first_seen < self.flights.last_at + limit.HOVER_SECONDS

    def discount(self, leftovers: Sequence[Track], dice: Sequence[Track]) -> None:
        """Forget the readings of leftovers that only slid. They are no sign that the other dice rolled."""

        def is_a_leftovers(reading: Detection) -> bool:
            nearest = min((*dice, *leftovers), key=lambda die: sizes_apart(die.detection, reading))
            return nearest in leftovers and nearest.verdict.name == reading.name

        self.readings = {one for one in self.readings if not is_a_leftovers(one)}
        self.sightings = [[one for one in seen if not is_a_leftovers(one[1])] for seen in self.sightings]

    def lacks_one(self, count: int, now: float) -> bool:
        """Whether more dice than this were in view a moment ago. The reader loses one now and then."""
        return any(more > count and now - at < limit.TUMBLE_SECONDS for more, at in self.crowd_at.items())

    def lost_a_doubt(self, dice: Sequence[Track]) -> bool:
        """Whether a hand took a die that lay still, clear of these, and had yet to be read."""
        return any(
            (die.lost_at or 0) - die.still_since > limit.TEETER_SECONDS
            and not die.is_at_rest
            and all(sizes_apart(die.detection, other.detection) > 1 for other in dice)
            for die in self.gathered
        )

    def showed_only(self, dice: Sequence[Track]) -> bool:
        """Whether no number has been seen but those that these dice end on."""
        names = Counter(die.verdict.name for die in dice)
        return not any(Counter(place.name for _, place in sighting) - names for sighting in self.sightings)

    def showed_a_roll(self, dice: Sequence[Track], degrees: float = 0) -> bool:
        """Whether any die was seen with another number, or to spin by more than this."""
        return self.swivels.most_degrees > degrees or not self.showed_only(dice)
