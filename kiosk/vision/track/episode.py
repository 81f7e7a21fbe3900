"""What has happened to dice since the tray was last calm, and what that says of how they arrived.

New dice are first explained as old ones, uncovered or slid. Those left over are a throw only if they were
seen to fly in, or came from under a cup.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from math import inf
from typing import NamedTuple

from kiosk.vision.reading import Detection
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.flights import Flights
from kiosk.vision.track.images import Box
from kiosk.vision.track.settled import Arrival
from kiosk.vision.track.swivels import Swivels
from kiosk.vision.track.tracks import Track, pair_off, sizes_apart


class Explanation(NamedTuple):
    arrival: Arrival
    dice: Sequence[Track]
    """Those to report: none, if all are old ones that only moved."""
    knocked: int = 0


@dataclass
class Episode:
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
    glimpsed: bool = False
    """Dice came between frames so far apart that a throw and a setting down look alike."""
    gap_at: float = -inf
    rested_at: float | None = None
    cup: Box | None = None
    cup_sought_for: int = 0

    def sequel(self, held: Sequence[Track]) -> "Episode":
        """Return a new episode, in which dice that are still under a hand are known to have come with it."""
        touched = self.touched.intersection(held)
        return Episode(
            touched=touched, put_down=self.put_down & touched, glimpsed=self.glimpsed and bool(touched)
        )

    def came_with_throw(self, die: Track) -> bool:
        """Whether a die flew in, or turned up while others did, as one does that lands under the hand."""
        if die in self.flew or not any(other.visible or other in self.gathered for other in self.flew):
            return die in self.flew
        earliest = max(self.gap_at, self.flights.first_at - limit.HOVER_SECONDS)
        return earliest < die.first_seen < self.flights.last_at + limit.HOVER_SECONDS

    def lacks_one(self, count: int, now: float) -> bool:
        """Whether more dice than this were in view a moment ago. The reader loses one now and then."""
        return any(more > count and now - at < limit.TUMBLE_SECONDS for more, at in self.crowd_at.items())

    def uncovered(self, old: Track, new: Track) -> float | None:
        """Return how far a die lies from an old one, if it may be that one, back in view in its place."""
        may_be_another = self.came_with_throw(new) or (old.left_bare and new in self.touched)
        return None if may_be_another and not old.resembles(new) else in_place(old, new)

    def may_be_nudged(self, olds: Sequence[Track], new: Track) -> bool:
        """Whether a die that came with a throw may instead be an old one, which the hand turned a little."""
        return any(not old.left_bare and in_place(old, new) is not None for old in olds)

    def explain(self, new: list[Track], taken: list[Track], missing: Sequence[Track]) -> Explanation:
        """Say how new dice arrived, given those that a hand has since `taken` and the `missing` old ones."""
        if self.cup:
            return Explanation("thrown", new)
        handled = [die for die in missing if self.left.get(die)]
        movers = [die for die in missing if self._moved_by_itself(die, new)]
        long_hidden = [die for die in missing if die not in self.left and not die.left_bare]
        if self._turned_in_place(new, handled if self.flew.issuperset(new) else handled + long_hidden):
            return Explanation("placed", new)
        # Tipped over, a die moves by its width.
        if self._turned_in_place(new, handled, limit.SLIDE_SIZES) and self.may_have_slid([*new, *handled]):
            return Explanation("shaken", new)
        knocked, changed = list(movers), list(new)
        some_are_new = bool(taken) or len(new) > len(movers)
        recognise(knocked, changed, partial(_slid_clear_of, new) if some_are_new else _slid)
        if as_old := self._as_old(new + taken, changed + taken, movers, handled):
            return as_old
        if some_are_new:
            return Explanation(self._by_evidence(changed, taken), changed + taken, len(knocked))
        near_old = all(any(_apart(die, old) < limit.SLIDE_SIZES for old in movers) for die in new)
        tipped = near_old and (
            len(new) == 1
            or (
                self.flights.seconds < limit.KNOCK_SECONDS
                and not self.flights.stray_from([die.detection for die in new], 1)
            )
        )
        tossed = len(changed) >= limit.TOSSED_SHARE * len(new) and not tipped
        return Explanation(self._by_evidence(new, []) if tossed else "shaken", new)

    def _turned_in_place(self, new: Sequence[Track], handled: Sequence[Track], sizes: float = 1) -> bool:
        return (
            bool(new)
            and all(any(_apart(old, die) < sizes for old in handled) for die in new)
            and not self.flights.stray_from([die.detection for die in new], limit.SLIDE_SIZES)
        )

    def _as_old(
        self, new: list[Track], changed: list[Track], movers: list[Track], handled: list[Track]
    ) -> Explanation | None:
        """Explain dice that show only the numbers of old ones, which left their places in this episode.

        Two things speak for a throw: that they tumbled, and that the old ones were away long enough to be
        picked up. With both this returns None, with one it is a question, and with neither they only moved.
        """
        if not among(new, movers + handled):
            return None
        since = min(die.first_seen for die in new) - limit.EPISODE_SECONDS
        were_away = not among(new, movers + [old for old in handled if (old.lost_at or -inf) > since])
        rolled = self.tumbled or self.flights.tipped or len(new) < len(movers)
        # After a whole trayful is gathered, every number is an old one's.
        on_the_way = {name for name, shown_at in self.shown_at.items() if shown_at > since}
        if were_away and (rolled or on_the_way - {die.verdict.name for die in new}):
            return None
        rest = list(changed)
        if recognise(list(handled), rest, _pushed) and not rest:
            return Explanation("placed", changed)
        return Explanation("shaken", new if changed and (rolled or were_away) else [])

    def _moved_by_itself(self, old: Track, new: Sequence[Track]) -> bool:
        """Whether an old die may be one of the new ones, having left its place with no hand on it."""
        if self.left.get(old, True) or old.lost_at is None or not new:
            return False
        began = min(die.first_seen for die in (*new, *self.flew))
        reach = inf if old.left_bare else limit.SLIDE_SIZES
        return old.lost_at > began - limit.LAUNCH_SECONDS and any(_apart(old, die) < reach for die in new)

    def _by_evidence(self, new: list[Track], taken: list[Track]) -> Arrival:
        others = [die for die in new if die not in self.flew]
        if len(others) == len(new) and not taken:
            stirred = self.glimpsed or any(self.flights.stirred(die.detection) for die in new)
            return "placed" if self.touched.intersection(others) and not stirred else "unseen"
        too_few_flew = len(others) > limit.MOST_UNFLOWN_SHARE * len(new)
        if too_few_flew or (others and taken) or not all(map(self.came_with_throw, others)):
            return "unseen"
        if new and not taken and (self._were_knocked(new) or self._had_been_set_down(new)):
            return "shaken"
        if new and not taken and self._skidded(new):
            return "slid"
        travelled = self.flights.show_travel([die.detection for die in new + taken])
        return "thrown" if travelled else "unseen"

    def stirred_alone(self, dice: Sequence[Track]) -> bool:
        """Whether dice gave some sign of rolling, and nothing else has happened to account for that."""
        if self.left or self.gathered or self.gap_at > -inf:
            return False
        return self.swivels.most_degrees > 0 or self.flights.first_at < inf or not self._showed_only(dice)

    def may_have_slid(self, dice: Sequence[Track]) -> bool:
        """Whether no die was seen to spin, or to show another number."""
        return not self.cup and self.swivels.most_degrees <= limit.WRIST_DEGREES and self._showed_only(dice)

    def _showed_only(self, dice: Sequence[Track]) -> bool:
        """Whether no number has been seen but those that these dice end on."""
        names = Counter(die.verdict.name for die in dice)
        return not any(Counter(place.name for _, place in sighting) - names for sighting in self.sightings)

    def _skidded(self, dice: Sequence[Track]) -> bool:
        """Whether dice came a long way with the numbers that they end on, and showed no other.

        A few of a tumbling pool may show those by chance, so they count only if they have not turned either.
        """
        if not self._showed_only(dice):
            return False
        ends = [die.verdict for die in dice]
        names, whole, unturned = Counter(end.name for end in ends), 0, 0
        for sighting in self.sightings:
            places = [place for _, place in sighting]
            shown = Counter(place.name for place in places)
            if shown == names and abs(_middle(places) - _middle(ends)) > limit.SKID_SIZES * ends[0].size:
                whole += len(places)
            for earlier, place in sighting:
                twins = [sizes_apart(place, die.detection) for die in dice if earlier.resembles(die)]
                unturned += min(twins, default=0) > limit.LONG_SKID_SIZES
        return whole >= limit.SKID_SIGHTINGS or unturned > 1

    def _had_been_set_down(self, new: Sequence[Track]) -> bool:
        """Whether each die may be one that a hand left at rest, and that a knock has moved since."""
        olds = [
            die for die in self.put_down & self.let_go if die.is_at_rest and (die in new or not die.visible)
        ]
        near = partial(_near, limit.LONG_SLIDE_SIZES)
        return len(list(pair_off(olds, list(new), near))) == len(new)

    def _were_knocked(self, new: Sequence[Track]) -> bool:
        """Whether dice only slid from under a hand. One shows that, unless others tumbled or turned."""
        slid = [die for die in new if self._only_slid(die)]
        rolled = self.swivels.most_degrees or not self._showed_only(new)
        return len(slid) == len(new) or not (rolled or self.flew.isdisjoint(slid))

    def _only_slid(self, die: Track) -> bool:
        """Whether a die lies just as it did under a hand, though elsewhere. A bumped camera does that."""
        if die in self.touched and die.first_seen < self.flights.first_at and not self.swivels.most_degrees:
            return True  # It was followed by its look, and so has not turned.
        return any(
            first is die or (not first.visible and first.resembles(die) and _slid(first, die) is not None)
            for first in self.put_down | (self.touched - self.flew - {die})
        )


def recognise(olds: list[Track], news: list[Track], distance: Callable[[Track, Track], float | None]) -> bool:
    """Take out of both lists the dice that are one and the same, and return whether there were any."""
    pairs = list(pair_off(olds, news, distance))
    for old, new in pairs:
        new.succeed(old)
    return bool(pairs)


def in_place(old: Track, new: Track) -> float | None:
    return _within(old, new, 2 * limit.SAME_PLACE_SIZES)


def among(new: Sequence[Track], old: Sequence[Track]) -> bool:
    """Whether the new dice could all be old ones, going by their numbers alone."""
    spare = Counter(die.verdict.name for die in new if die.verdict.sure)
    spare -= Counter(die.verdict.name for die in old if die.verdict.sure)
    return len(new) <= len(old) and spare.total() <= sum(not die.verdict.sure for die in old)


def _slid(old: Track, new: Track) -> float | None:
    return _within(old, new, limit.LONG_SLIDE_SIZES if old.resembles(new) else limit.SLIDE_SIZES)


def _slid_clear_of(others: Sequence[Track], old: Track, new: Track) -> float | None:
    """A struck die may have changed its face, and a thrown one nearby may show the old number."""
    apart = _apart(old, new)
    clear = limit.STRUCK_SIZES
    if old.resembles(new):
        clear = min(clear, limit.STRUCK_RIVAL_RATIO * apart)
    rivals = [other for other in others if other is not new and _apart(old, other) < max(apart, clear)]
    return None if rivals else _slid(old, new)


def _pushed(old: Track, new: Track) -> float | None:
    return _slid(old, new) if new.first_seen - (old.lost_at or 0) < limit.EPISODE_SECONDS else None


def _within(old: Track, new: Track, sizes: float) -> float | None:
    """Return how far apart two dice are, if that is near enough and they may show the same number."""
    may_agree = old.verdict.name == new.verdict.name or not (old.verdict.sure and new.verdict.sure)
    return _near(sizes, old, new) if may_agree else None


def _near(sizes: float, old: Track, new: Track) -> float | None:
    return _apart(old, new) if _apart(old, new) < sizes else None


def _middle(dice: Sequence[Detection]) -> complex:
    return sum(complex(die.x, die.y) for die in dice) / len(dice)


def _apart(one: Track, other: Track) -> float:
    return sizes_apart(one.detection, other.detection)
