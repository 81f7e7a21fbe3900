"""Which dice were thrown, and which were only nudged, hidden, carried or left lying."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from cv2.typing import MatLike

from kiosk.vision import stills, views
from kiosk.vision.intruders import HELD_FRAMES, Intruders
from kiosk.vision.reading import Picture, Reading, Seen
from kiosk.vision.scene import BLURRED_LOOK, REST_FRAMES, SAME_LOOK, Scene, moved_to
from kiosk.vision.settled import Settled
from kiosk.vision.sightings import SAME_PLACE_SIZES, Sighting, pair_off, sizes_apart

NUDGE_SIZES = 1.5
"""How far a die may slide between two readings and still be followed."""
HAND_PATIENCE_FRAMES, SPIN_PATIENCE_FRAMES = 15, 60
"""How long dice at rest wait for a hand beside them to go, and for something else to stop rolling."""
_STEADY_FRAMES = 10
_CUT_NUDGE_SIZES, _OTHER_PHOTO_SHARE = 0.6, 0.2


@dataclass(eq=False)
class _Die:
    """A die that has been told, or that was there before."""

    seen: Seen
    """Where it was last seen."""
    home: Seen
    """Where it last lay at rest, with this look."""
    look: MatLike
    told: bool = False
    sighting: Sighting | None = None
    strayed: bool = False
    """It has been out of sight since it lay at rest, so what was found in its stead may be another die."""
    misses: int = 0


class Throws:
    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._lying: list[_Die] = []
        self._lifted: Counter[str | None] = Counter()
        self._flight, self._cover = scene.mask([]), scene.mask([])
        self._newcomers: list[Sighting] = []
        self.waiting = False

    @property
    def remembered(self) -> list[Seen]:
        return [die.seen for die in self._lying]

    @property
    def shows_told(self) -> bool:
        return any(die.told for die in self._lying)

    @property
    def follows_motion(self) -> bool:
        """Dice that have been counted must be followed as they move, to tell a slide from a throw."""
        return bool(self._lying)

    def carry(self, move: Callable[[Seen], Seen]) -> None:
        for die in self._lying:
            die.seen, die.home = move(die.seen), move(die.home)

    def reset(self, sightings: Sequence[Sighting]) -> None:
        hidden = [replace(die, told=False) for die in self._lying if die.sighting is None]
        self._lying = [self._at_rest(sighting) for sighting in sightings]
        self._lying += [die for die in hidden if all(sizes_apart(die.seen, s.seen) > 0.5 for s in sightings)]

    def follow(self, sightings: Sequence[Sighting], intruders: Intruders) -> None:
        """Find each lying die among the newest sightings."""
        lost, others = list(self._lying), list(sightings)
        likeness = {die: self._scene.likeness(die.look, die.home) for die in lost}

        reach = NUDGE_SIZES
        if self._scene.is_cut:  # A jolt moves a die only a little, and another photo holds other dice.
            reach = _CUT_NUDGE_SIZES if self._scene.last_change_share < _OTHER_PHOTO_SHARE else 0

        def stayed(die: _Die, sighting: Sighting) -> bool:
            turned = die.home.sure and sighting.seen.sure and die.home.value != sighting.seen.value
            alike = likeness[die] > (SAME_LOOK if sighting.seen.sure or self._scene.is_cut else BLURRED_LOOK)
            there = alike and sizes_apart(die.home, sighting.seen) < 2 * SAME_PLACE_SIZES
            undisturbed = sighting is die.sighting and sizes_apart(die.home, sighting.seen) < SAME_PLACE_SIZES
            return undisturbed or (there and not turned)

        def slid(die: _Die, sighting: Sighting) -> bool:
            return die.home.value == sighting.seen.value and sizes_apart(die.seen, sighting.seen) < reach

        for die, sighting in pair_off(lost, others, stayed):
            die.seen, die.sighting, die.misses, die.strayed = sighting.seen, sighting, 0, False
        for die, sighting in pair_off(lost, others, slid):
            die.seen, die.sighting, die.misses = sighting.seen, sighting, 0
            die.strayed |= self._scene.is_cut
        for die in lost:
            die.sighting = None
            if likeness[die] < BLURRED_LOOK or any(
                sizes_apart(die.home, other.seen) < 0.5 for other in others
            ):
                self._miss(die, intruders)
        self._newcomers = [other for other in others if not self._is_scenery(other.seen)]

    def _miss(self, die: _Die, intruders: Intruders) -> None:
        die.strayed = True
        bare = intruders.is_bare(die.seen)
        if not bare and intruders.near(intruders.cover, die.seen):
            die.misses = 0
        elif bare and not intruders.near(intruders.strange, die.seen, NUDGE_SIZES):
            die.misses = 2
        else:  # This once, it may be blurred by a nudge.
            die.misses += 1
        if die.misses >= 2:
            self._lying.remove(die)
            self._lifted[die.home.value] += 1

    def _is_scenery(self, seen: Seen) -> bool:
        return self._scene.likeness(self._scene.look(seen), seen, on_felt=True) > SAME_LOOK

    @property
    def wants_reading(self) -> bool:
        return any(die.misses for die in self._lying)

    def judge(self, sightings: Sequence[Sighting], intruders: Intruders, picture: Picture) -> Settled | None:
        self._flight |= intruders.loose & (self._scene.rested == 0) & ~views.grown(self._cover, 4)
        self._cover = intruders.cover  # A die that a hand has just uncovered has not flown.
        strays = [die.sighting for die in self._lying if die.strayed and die.sighting]
        rests = {
            sighting: sighting.rest_frames(self._scene, _STEADY_FRAMES)
            for sighting in self._newcomers + strays
        }
        thrown = [sighting for sighting, frames in rests.items() if frames >= REST_FRAMES]
        self.waiting = bool(rests)
        if not rests and not intruders.loose.any():
            self._settle([], intruders)
        if not thrown or min(rests[sighting] for sighting in thrown) < self._patience(
            thrown, rests, intruders
        ):
            return None
        is_throw = self._is_throw([sighting for sighting in thrown if sighting not in strays], intruders)
        self._settle(thrown, intruders, told=is_throw)
        self.waiting = len(rests) > len(thrown)
        if not is_throw:
            return None
        leftovers = tuple(die.home for die in self._lying if die.sighting not in thrown and not die.strayed)
        reading = Reading("dice", tuple(sighting.verdict for sighting in thrown), *picture.shape[1::-1])
        moving = intruders.moving & ~self._scene.mask([*reading.objects, *leftovers], margin=0.3)
        return Settled(self._scene.frame, reading, stills.without(picture, moving), leftovers)

    def _patience(self, resting: list[Sighting], rests: dict[Sighting, int], intruders: Intruders) -> int:
        """How long the dice at rest must have lain before the throw is taken to be complete."""
        if (intruders.loose & ~self._scene.mask((s.seen for s in resting), margin=0.3)).any():
            return SPIN_PATIENCE_FRAMES
        placed = [sighting for sighting in resting if not self._flew(sighting)]
        if any(intruders.near(intruders.hands, sighting.seen) for sighting in placed):
            return HELD_FRAMES
        if any(s not in resting and not intruders.near(intruders.hands, s.seen) for s in rests):
            return SPIN_PATIENCE_FRAMES
        stirring = intruders.cover & intruders.moving
        may_hide_more = any(intruders.near(stirring, sighting.seen, sizes=1.5) for sighting in resting)
        return HAND_PATIENCE_FRAMES if may_hide_more else REST_FRAMES

    def _flew(self, sighting: Sighting) -> bool:
        """Whether the die came to its place with no hand on it."""
        return bool(self._flight[self._scene.mask([sighting.seen], margin=0.5)].mean() > 0.2)

    def _is_throw(self, newcomers: list[Sighting], intruders: Intruders) -> bool:
        """Dice that rolled are a throw. So are those that appear, unless a hand only moved them there."""
        if any(self._scene.is_cut or self._flew(sighting) for sighting in newcomers):
            return True
        in_hand = self._lifted + Counter(die.home.value for die in self._lying if die.sighting is None)
        new_numbers = Counter(sighting.seen.value for sighting in newcomers if sighting.seen.sure) - in_hand
        let_go = [sighting for sighting in newcomers if not intruders.near(intruders.hands, sighting.seen)]
        return bool(new_numbers) or len(let_go) > in_hand.total()

    def _settle(self, arrived: list[Sighting], intruders: Intruders, *, told: bool = False) -> None:
        """Make each die at rest at home where it now lies."""
        lying = [self._at_rest(sighting, told=told or self.shows_told) for sighting in arrived]
        for die in self._lying:
            if die.sighting in arrived or any(sizes_apart(die.seen, s.seen) < 0.7 for s in arrived):
                continue
            moved = sizes_apart(die.home, die.seen) >= SAME_PLACE_SIZES
            if (
                die.sighting
                and moved
                and die.sighting.rest_frames(self._scene, _STEADY_FRAMES) >= REST_FRAMES
            ):
                die.home, die.look = moved_to(die.home, (die.seen.x, die.seen.y)), self._scene.look(die.seen)
            lying.append(die)
        self._lying = lying
        self._newcomers = [sighting for sighting in self._newcomers if sighting not in arrived]
        self._flight = self._scene.mask([])
        if told or not intruders.cover.any():
            self._lifted.clear()

    def _at_rest(self, sighting: Sighting, *, told: bool = False) -> _Die:
        return _Die(sighting.seen, sighting.verdict, self._scene.look(sighting.seen), told, sighting)
