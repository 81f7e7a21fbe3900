"""Telling new dice from leftovers that were uncovered, slid, struck or turned over."""

from collections.abc import Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.episode import Episode
from kiosk.vision.track.evidence import arrival_of
from kiosk.vision.track.sameness import among, apart, in_place, near, recognise, slid
from kiosk.vision.track.settled import Arrival
from kiosk.vision.track.tracks import Track, pair_off


class Explanation(NamedTuple):
    arrival: Arrival
    dice: Sequence[Track]
    """Those to report: none, if all are old ones that only moved."""
    knocked: int = 0


def explain(episode: Episode, new: list[Track], taken: list[Track], missing: Sequence[Track]) -> Explanation:
    """Say how new dice arrived, given those that a hand has since `taken` and the `missing` old ones."""
    if episode.cup:
        return Explanation("thrown", new)
    handled = [die for die in missing if episode.left.get(die)]
    movers = [die for die in missing if _moved_by_itself(episode, die, new)]
    long_hidden = [die for die in missing if die not in episode.left and not die.left_bare]
    if _turned_in_place(episode, new, handled if episode.flew.issuperset(new) else handled + long_hidden):
        return Explanation("placed", new)
    if not taken and _were_dragged(episode, new, [die for die in missing if die not in movers]):
        return Explanation("placed", new)
    # Tipped over, a die moves by its width.
    rolled = episode.showed_a_roll([*new, *handled], limit.WRIST_DEGREES)
    if _turned_in_place(episode, new, handled, limit.SLIDE_SIZES) and not rolled:
        return Explanation("shaken", new)
    knocked, changed = list(movers), list(new)
    some_are_new = bool(taken) or len(new) > len(movers)
    recognise(knocked, changed, partial(_slid_clear_of, new) if some_are_new else slid)
    if as_old := _as_old(episode, new + taken, changed + taken, movers, handled):
        return as_old
    if some_are_new:
        episode.discount([die for die in new if die not in changed], changed + taken)
        if len(new + taken) > len(missing):
            knocked += [old for old in missing if old not in movers and _may_be_struck(episode, old, changed)]
        return Explanation(arrival_of(episode, changed, taken), changed + taken, len(knocked))
    near_old = all(any(apart(die, old) < limit.SLIDE_SIZES for old in movers) for die in new)
    tipped = near_old and (
        len(new) == 1
        or (
            episode.flights.seconds < limit.KNOCK_SECONDS
            and not episode.flights.stray_from([die.detection for die in new], 1)
        )
    )
    tossed = len(changed) >= limit.TOSSED_SHARE * len(new) and not tipped
    return Explanation(arrival_of(episode, new, []) if tossed else "shaken", new)


def uncovered(episode: Episode, old: Track, new: Track) -> float | None:
    """Return how far a die lies from an old one, if it may be that one, back in view in its place."""
    may_be_another = episode.came_with_throw(new) or (old.left_bare and new in episode.touched)
    return None if may_be_another and not old.resembles(new) else in_place(old, new)


def may_be_nudged(olds: Sequence[Track], new: Track) -> bool:
    """Whether a die that came with a throw may instead be an old one, which the hand turned a little."""
    return any(not old.left_bare and in_place(old, new) is not None for old in olds)


def _turned_in_place(
    episode: Episode, new: Sequence[Track], handled: Sequence[Track], sizes: float = 1
) -> bool:
    return (
        bool(new)
        and all(any(apart(old, die) < sizes for old in handled) for die in new)
        and not episode.flights.stray_from([die.detection for die in new], limit.SLIDE_SIZES)
    )


def _were_dragged(episode: Episode, new: Sequence[Track], covered: Sequence[Track]) -> bool:
    """Whether each die came from under a hand with the number of an old one nearby, and barely went on."""

    def dragged(old: Track, die: Track) -> float | None:
        return near(limit.LONG_SLIDE_SIZES, old, die) if among([die], [old]) else None

    went_on = episode.showed_a_roll(new) or episode.flights.stray_from([die.detection for die in new], 1)
    pairs = list(pair_off(list(covered), list(new), dragged))
    return episode.touched.issuperset(new) and len(pairs) == len(new) and not went_on


def _as_old(
    episode: Episode, new: list[Track], changed: list[Track], movers: list[Track], handled: list[Track]
) -> Explanation | None:
    """Explain dice that show only the numbers of old ones, which left their places in this episode.

    Two things speak for a throw: that they tumbled, and that the old ones were away long enough to be
    picked up. With both this returns None, with one it is a question, and with neither they only moved.
    """
    if not among(new, movers + handled):
        return None
    since = min(die.first_seen for die in new) - limit.EPISODE_SECONDS
    were_away = not among(new, movers + [old for old in handled if (old.lost_at or -inf) > since])
    rolled = episode.tumbled or episode.flights.tipped or len(new) < len(movers)
    # After a whole trayful is gathered, every number is an old one's.
    on_the_way = {name for name, shown_at in episode.shown_at.items() if shown_at > since}
    if were_away and (rolled or on_the_way - {die.verdict.name for die in new}):
        return None
    rest = list(changed)
    if recognise(list(handled), rest, _pushed) and not rest:
        return Explanation("placed", changed)
    return Explanation("shaken", new if changed and (rolled or were_away) else [])


def _moved_by_itself(episode: Episode, old: Track, new: Sequence[Track]) -> bool:
    """Whether an old die may be one of the new ones, having left its place with no hand on it."""
    if episode.left.get(old, True) or old.lost_at is None or not new:
        return False
    began = min(die.first_seen for die in (*new, *episode.flew))
    reach = inf if old.left_bare else limit.SLIDE_SIZES
    return old.lost_at > began - limit.LAUNCH_SECONDS and any(apart(old, die) < reach for die in new)


def _may_be_struck(episode: Episode, old: Track, new: Sequence[Track]) -> bool:
    """Whether an old die may have lain under the thrower's hand until the throw sent it rolling."""
    return old in episode.vacated and any(
        die.verdict.sides == old.verdict.sides and apart(old, die) < limit.LONG_SLIDE_SIZES for die in new
    )


def _slid_clear_of(others: Sequence[Track], old: Track, new: Track) -> float | None:
    """A struck die may have changed its face, and a thrown one nearby may show the old number."""
    moved = apart(old, new)
    clear = limit.STRUCK_SIZES
    if old.resembles(new):
        clear = min(clear, limit.STRUCK_RIVAL_RATIO * moved)
    rivals = [other for other in others if other is not new and apart(old, other) < max(moved, clear)]
    return None if rivals else slid(old, new)


def _pushed(old: Track, new: Track) -> float | None:
    return slid(old, new) if new.first_seen - (old.lost_at or 0) < limit.EPISODE_SECONDS else None
