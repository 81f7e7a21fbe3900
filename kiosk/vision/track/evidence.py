"""Whether new dice were thrown: seen to fly in, with no sign that a hand or a knock moved them."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import inf

from kiosk.vision.reading import Detection
from kiosk.vision.track import sameness
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.episode import Episode
from kiosk.vision.track.settled import Arrival
from kiosk.vision.track.tracks import Track, pair_off, sizes_apart


def arrival_of(episode: Episode, new: list[Track], taken: list[Track]) -> Arrival:
    """Say how dice came, given those that a hand has since `taken`. None of them is a leftover."""
    dice = new + taken
    if (lacking := _lack_of_flight(episode, new, taken)) and not _rolled_in_alone(episode, dice):
        return lacking
    if new and not taken and (_were_knocked(episode, new) or _had_been_set_down(episode, new)):
        return "shaken"
    if episode.entries.were_held_just_by(dice):
        return "placed"
    skidded = bool(new) and not taken and _skidded(episode, new)
    return "slid" if skidded or _were_pushed(episode, dice) else "thrown"


def _lack_of_flight(episode: Episode, new: list[Track], taken: list[Track]) -> Arrival | None:
    """Say how dice came instead, if too few were seen on their way."""
    others = [die for die in new if die not in episode.flew]
    if len(others) == len(new) and not taken:
        stirred = episode.glimpsed or any(episode.flights.stirred(die.detection) for die in new)
        return "placed" if episode.touched.intersection(others) and not stirred else "unseen"
    too_few_flew = len(others) > limit.MOST_UNFLOWN_SHARE * len(new)
    if too_few_flew or (others and taken) or not all(map(episode.came_with_throw, others)):
        return "unseen"
    return None if episode.flights.show_travel([die.detection for die in new + taken]) else "unseen"


def _rolled_in_alone(episode: Episode, dice: Sequence[Track]) -> bool:
    """Whether dice came over the edge with no hand, gave some sign of rolling, and nothing else happened."""
    if episode.left or episode.gathered or episode.gap_at > -inf or not episode.entries.were_only(dice):
        return False
    return episode.flights.first_at < inf or episode.showed_a_roll(dice)


def _were_pushed(episode: Episode, dice: Sequence[Track]) -> bool:
    """Whether dice were in plain sight in a hand a short way off, and have not tumbled since."""
    entries = episode.entries
    if episode.touched and not episode.swivels.most_degrees and _kept_their_numbers(episode, dice):
        return True
    if not episode.showed_a_roll(dice, limit.WRIST_DEGREES):
        return entries.showed_already(dice) or entries.were_brought_in_sight(dice)
    # Fingers can give one die any twist, but not several at once.
    return len(dice) == 1 and episode.showed_only(dice) and entries.were_brought_in_sight(dice)


def _kept_their_numbers(episode: Episode, dice: Sequence[Track]) -> bool:
    """Whether each die was read on its way with its last number, and none was ever taken for another."""
    ends = [die.verdict for die in dice]
    shown = {one.name for one in _on_the_way(episode, ends)}
    # A large pool ends on every number, so it also matters how many dice showed each.
    return not episode.flights.tipped and shown == {end.name for end in ends} and episode.showed_only(dice)


def _on_the_way(episode: Episode, ends: Sequence[Detection]) -> list[Detection]:
    """Return the readings that were made away from where the dice now lie."""
    return [
        one for one in episode.readings if all(sizes_apart(one, end) > limit.SAME_PLACE_SIZES for end in ends)
    ]


def _skidded(episode: Episode, dice: Sequence[Track]) -> bool:
    """Whether dice came a long way with the numbers that they end on, and showed no other.

    A few of a tumbling pool may show those by chance, so they count only if they have not turned either.
    """
    if not episode.showed_only(dice):
        return False
    ends = [die.verdict for die in dice]
    names, whole, unturned = Counter(end.name for end in ends), 0, 0
    for sighting in episode.sightings:
        places = [place for _, place in sighting]
        shown = Counter(place.name for place in places)
        if shown == names and abs(_middle(places) - _middle(ends)) > limit.SKID_SIZES * ends[0].size:
            whole += len(places)
        for earlier, place in sighting:
            # Any two 1s look alike, so it may be a nearer die that has turned.
            far = all(
                sizes_apart(place, end) > limit.LONG_SKID_SIZES for end in ends if end.name == place.name
            )
            unturned += far and any(earlier.resembles(die) for die in dice)
    return whole >= limit.SKID_SIGHTINGS or unturned > 1


def _had_been_set_down(episode: Episode, new: Sequence[Track]) -> bool:
    """Whether each die may be one that a hand left at rest, and that a knock has moved since."""
    olds = [
        die for die in episode.put_down & episode.let_go if die.is_at_rest and (die in new or not die.visible)
    ]
    near = partial(sameness.near, limit.LONG_SLIDE_SIZES)
    return len(list(pair_off(olds, list(new), near))) == len(new)


def _were_knocked(episode: Episode, new: Sequence[Track]) -> bool:
    """Whether dice only slid from under a hand. One shows that, unless others tumbled or turned."""
    ends = [die.verdict for die in new]
    if {one.name for one in _on_the_way(episode, ends)} - {end.name for end in ends}:
        return False
    slid = [die for die in new if _only_slid(episode, die)]
    rolled = episode.showed_a_roll(new)
    return len(slid) == len(new) or not (rolled or episode.flew.isdisjoint(slid))


def _only_slid(episode: Episode, die: Track) -> bool:
    """Whether a die lies just as it did under a hand, though elsewhere. A bumped camera does that."""
    if (
        die in episode.touched
        and die.first_seen < episode.flights.first_at
        and not episode.swivels.most_degrees
    ):
        return True  # It was followed by its look, and so has not turned.
    return any(
        first is die or (not first.visible and first.resembles(die) and sameness.slid(first, die) is not None)
        for first in episode.put_down | (episode.touched - episode.flew - {die})
    )


def _middle(dice: Sequence[Detection]) -> complex:
    return sum(complex(die.x, die.y) for die in dice) / len(dice)
