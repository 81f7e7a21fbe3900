"""Watching dice: waiting until all have come to rest, and reporting them."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kiosk.vision.detect.cocked import is_cocked, pip_squash
from kiosk.vision.reading import Detection, Picture, Reading
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.cups import Cups
from kiosk.vision.track.episode import Episode
from kiosk.vision.track.leftovers import Explanation, explain, may_be_nudged, uncovered
from kiosk.vision.track.occlusions import Occlusions
from kiosk.vision.track.sameness import among, apart, in_place, recognise
from kiosk.vision.track.settled import Arrival, Settled
from kiosk.vision.track.step import Step
from kiosk.vision.track.tracks import Track, Tracks, sizes_apart, unnamed
from kiosk.vision.track.witness import Witness


class Throws:
    def __init__(self, tracks: Tracks, background: Background, *, first: bool) -> None:
        """`first`: watching has just begun. Otherwise the scene has changed while nothing could be seen."""
        self._tracks, self._background = tracks, background
        self._cups, self._witness = Cups(), Witness(tracks, background)
        self._already_there: Arrival = "lying" if first else "unseen"
        self._opened_at = self._busy_at = background.now
        self._reported: Sequence[Track] = ()
        self._compared: deque[tuple[Detection, complex | None]] = deque(maxlen=limit.DICE_COMPARED)
        """The last dice, with the squash of their pips, to tell a cocked one by."""
        self._before_gathering: Picture | None = None
        """The last picture from which no thrown die had been taken."""
        self.waiting = True

    @property
    def shows_reported(self) -> bool:
        return any(die in self._reported for die in self._tracks.lying)

    @property
    def _episode(self) -> Episode:
        return self._witness.episode

    def resume(self) -> None:
        """Take the dice that are in view for leftovers, however they came."""
        self._already_there, self._opened_at = "lying", self._background.now
        self._witness.episode, self._reported = Episode(), ()

    def rescale(self, by: float) -> None:
        for die in self._witness.gone:
            die.rescale(by, by)
        self._before_gathering = None

    def judge(self, step: Step) -> Settled | None:
        """Take in one frame, after the tracks have."""
        now, episode, occlusions = self._background.now, self._episode, step.occlusions
        self._cups.remember(self._background)
        self._witness.note(step)
        if not episode.gathered:
            self._before_gathering = step.picture
        dice = [
            die
            for die in self._tracks.new
            if episode.came_with_throw(die) or not occlusions.holds(die.detection)
        ]
        covered = any(occlusions.is_near(die.detection, 0) for die in episode.gathered)
        if not any(die.is_at_rest for die in dice + episode.gathered):
            episode.rested_at, self.waiting = None, bool(dice) or covered
            if self.waiting or now in (episode.flights.last_at, *(die.lost_at for die in episode.left)):
                self._busy_at = now
            elif now - self._busy_at > limit.EPISODE_SECONDS:
                self._witness.episode = episode.sequel(self._tracks.new)
            return None
        if episode.rested_at is None:
            episode.rested_at = now
        unread, self._busy_at = self._unread(occlusions, step.size), now
        self.waiting = now - episode.rested_at < self._patience(dice, unread, occlusions)
        return None if self.waiting else self._conclude(dice, unread, step)

    def _unread(self, occlusions: Occlusions, size: float) -> list[Detection]:
        """Return a doubt for each thing of a die's size that flew in, and that the reader passes over."""
        background, (least, most) = self._background, (area * occlusions.square for area in limit.DIE_AREAS)
        shadows = background.mask([die.detection for die in self._tracks.all], 2) & ~background.coloured
        solid = background.cover.things & ~(
            occlusions.pieces | occlusions.reach | (shadows & background.black)
        )
        things = images.without_slivers((occlusions.loose & background.stark & ~shadows) | solid)
        places = [
            box.scaled(1 / background.zoom)
            for box, area in images.boxes(things, least)
            if area < most and box.is_compact
        ]
        doubts = [unnamed(box, size) for box in places if self._episode.flights.near(box, size)]
        # The reader may give up on a cocked die that touches others, and so has no patch of its own.
        for die in sorted(self._episode.flew, key=lambda die: die.detection.track or 0):
            others = doubts + [other.detection for other in self._tracks.all]
            alone = all(sizes_apart(die.detection, other) > 1 for other in others)
            if die.was_imagined and alone and background.has_a_thing(die.detection):
                doubts.append(replace(die.detection, sure=False))
        return doubts

    def _patience(self, dice: list[Track], unread: list[Detection], occlusions: Occlusions) -> float:
        """Return how long after the first die's rest the episode may be concluded, as things stand."""
        background, episode = self._background, self._episode
        just_covered = [
            die for die in episode.gathered if background.now - (die.lost_at or 0) < limit.HOVER_SECONDS
        ]
        quick_frames = background.frame_seconds < limit.TEETER_FRAME_SECONDS
        unsettled = (
            background.now - episode.flights.last_at < limit.REST_SECONDS
            or not all(die.is_at_rest for die in dice)
            or episode.lacks_one(len(dice) + len(unread) + len(episode.gathered), background.now)
            or (quick_frames and any(background.now - die.still_since < limit.TEETER_SECONDS for die in dice))
            or any(background.moved[background.around(thing)].any() for thing in unread + self._just_lost())
            or any(occlusions.is_near(die.detection, 0) and not die.is_at_rest for die in just_covered)
        )
        if self._may_hide_more(dice, occlusions):
            episode.hid_more_at = background.now
        # The far end of a hand that draws back uncovers its dice last.
        hiding = occlusions.hands.any() and background.now - episode.hid_more_at < limit.HOVER_SECONDS
        if unsettled or hiding or self._cup_is_lifting(dice, occlusions):
            return limit.SPIN_SECONDS
        if unread:
            return episode.flights.last_at + limit.UNREAD_SECONDS - (episode.rested_at or 0)
        hovering = any(occlusions.is_near(die.detection, limit.HOVER_SIZES) for die in dice)
        # A die that creeps may be slowly tipping over. But on a board that someone holds, all of them do.
        carried = len(dice) > 1 and all(die.travel for die in dice)
        creeping = quick_frames and not carried and any(die.travel > limit.CREEP_SIZES for die in dice)
        return limit.HOVER_SECONDS if hovering or creeping or len(dice) < len(self._tracks.new) else 0

    def _just_lost(self) -> list[Detection]:
        """Return where new dice have just been lost. The reader finds a spinning one only at times."""
        since, others = self._background.now - limit.TUMBLE_SECONDS, self._tracks.new
        return [
            die.detection
            for die in (*self._episode.flew, *self._episode.dropped)
            if die.lost_at is not None
            and die.lost_at > since
            and all(apart(die, other) > 1 for other in others)
        ]

    def _may_hide_more(self, dice: list[Track], occlusions: Occlusions) -> bool:
        """Whether a hand still lies where part of the throw has rolled out from under it."""
        flew = self._episode.flew
        emerged = [die.detection for die in dice if die not in flew]
        by_the_hand = (occlusions.holds(die) or occlusions.is_near(die, 0.5) for die in emerged)
        return len(emerged) < len(dice) and any(by_the_hand)

    def _cup_is_lifting(self, dice: list[Track], occlusions: Occlusions) -> bool:
        episode, background = self._episode, self._background
        touched = [die for die in dice if die in episode.touched]
        if episode.cup is None and len(touched) != episode.cup_sought_for and episode.flew.isdisjoint(dice):
            first_seen = min((die.first_seen for die in touched), default=0)
            episode.cup = self._cups.over([die.detection for die in touched], first_seen, background)
            episode.cup_sought_for = len(touched)
        return bool(episode.cup and occlusions.hands[episode.cup.scaled(background.zoom).slices].any())

    def _conclude(self, dice: list[Track], unread: list[Detection], step: Step) -> Settled | None:
        came_into_focus = self._came_into_focus(dice)
        if came_into_focus and self._witness.scenery(dice) == dice:
            self._episode.flew.clear()
        arrival, reported, knocked = self._explain(dice, len(unread), step)
        if arrival == "thrown" and self._may_hide_more(dice, step.occlusions):
            arrival = "partial"
        if arrival == "thrown" and came_into_focus:
            arrival = "unseen"
        objects = [die.verdict if die.is_at_rest else replace(die.verdict, sure=False) for die in reported]
        picture = self._with_gathered(step.picture, reported)
        objects = [
            replace(die, colour=images.colour_of(die, picture, self._background.gain))
            for die in self._doubt_cocked(objects, picture)
        ]
        identities = {die.detection.track for die in dice}
        self._tracks.drop(
            [
                old
                for old in self._tracks.lying
                if old.detection.track in identities
                or (not old.visible and any(sizes_apart(old.detection, die.detection) < 1 for die in dice))
            ]
        )
        for die in dice:
            die.detection, die.lying = die.verdict, True
        self._witness.episode, self._witness.gone = self._episode.sequel([]), []
        if not objects:
            return None
        self._reported = reported
        leftovers = tuple(die.detection for die in self._tracks.lying if die not in reported)
        reading = Reading("dice", (*objects, *unread), *step.picture.shape[1::-1])
        return Settled(0, reading, picture, leftovers, arrival, knocked)

    def _with_gathered(self, picture: Picture, dice: Sequence[Track]) -> Picture:
        """Return the picture with the dice put back that a hand has taken, to be checked and taught from."""
        gathered = [die.detection for die in dice if die in self._episode.gathered]
        if not gathered or self._before_gathering is None:
            return picture
        whole = picture.copy()
        for die in gathered:
            place = images.Box.around(die.outline).grown(die.size / 3).slices
            whole[place] = self._before_gathering[place]
        return whole

    def _came_into_focus(self, dice: Sequence[Track]) -> bool:
        """Whether dice may have been there blurred: no hand came, and nothing flew but where they now lie."""
        episode = self._episode
        at_once = episode.flights.first_at - self._opened_at < limit.EPISODE_SECONDS
        at_once &= episode.entries.largest < 1
        if episode.cup or not (at_once or any(self._background.has_its_blur(die.detection) for die in dice)):
            return False
        places = [die.detection for die in (*dice, *self._tracks.lying)]
        return not (episode.touched or episode.flights.stray_from(places, 1))

    def _doubt_cocked(self, dice: list[Detection], picture: Picture) -> list[Detection]:
        thrown = [(die, pip_squash(picture, die)) for die in dice]
        every = [*self._compared, *thrown]
        self._compared.extend(thrown)

        def cocked(die: Detection, squash: complex | None) -> bool:
            others = [pair for pair in every if pair[0] is not die]
            return is_cocked(
                picture, die, squash, [one for one, _ in others], (theirs for _, theirs in others)
            )

        return [replace(die, sure=False) if cocked(die, squash) else die for die, squash in thrown]

    def _explain(self, dice: list[Track], unread: int, step: Step) -> Explanation:
        episode, background = self._episode, self._background
        missing = [die for die in self._tracks.lying if not die.visible] + self._witness.gone
        appeared = [die for die in dice if die not in episode.flew]
        scenery = self._witness.scenery(appeared)
        background.forget(
            background.mask([die.detection for die in scenery], limit.SCALES["dice"].spill_sizes)
        )
        recognise(missing, appeared, partial(uncovered, episode))
        twins = sum(may_be_nudged(missing, die) for die in appeared)
        there = [die for die in appeared if die in scenery or die.first_seen == self._opened_at]
        new = [die for die in dice if die in episode.flew or (die in appeared and die not in there)]
        taken = [die for die in episode.gathered if die.is_at_rest]
        recognise(taken, list(dice), in_place)
        if not (new or taken):
            if episode.swivels.most_degrees and episode.touched.issuperset(dice):
                return Explanation("shaken", dice)  # Tossed, they may have landed just as they lay.
            opening = [die for die in there if die.first_seen - self._opened_at < limit.EPISODE_SECONDS]
            return Explanation(self._already_there, [] if among(opening, missing) else opening)
        explanation = explain(episode, new, taken, missing)
        explanation = explanation._replace(knocked=explanation.knocked + twins)
        short = len(new) + len(taken) + unread < episode.most or episode.lost_a_doubt(dice + taken)
        flights = episode.flights
        met_a_hand = (
            episode.gathered
            or flights.were_reached(background)
            or flights.ran_into(step.occlusions.hands, background, step.size)
        )
        if short and met_a_hand and explanation.arrival == "thrown":
            return explanation._replace(arrival="partial")
        return explanation
