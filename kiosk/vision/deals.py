"""Which cards lie on the tray. One that is in a hand, or only hidden by one, changes nothing."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np
from cv2.typing import MatLike

from kiosk.vision import stills
from kiosk.vision.intruders import HELD_FRAMES, Intruders
from kiosk.vision.reading import BACK, Picture, Reading, Seen
from kiosk.vision.scene import BLURRED_LOOK, REST_FRAMES, SAME_LOOK, Scene
from kiosk.vision.settled import Settled
from kiosk.vision.sightings import SAME_PLACE_SIZES, Sighting, pair_off, sizes_apart
from kiosk.vision.tray import Tray

PATIENCE_FRAMES = 24
"""How long a change waits for the cards that seem to be following it."""
OPENING_FRAMES = 8


@dataclass(eq=False)
class _Card:
    seen: Seen
    look: MatLike
    cutout: stills.Cutout


class Deals:
    follows_motion = False
    wants_reading = False

    def __init__(self, scene: Scene, tray: Tray) -> None:
        self._scene, self._tray = scene, tray
        self._lying: list[_Card] = []
        self._must_tell = True
        self._change_since_frame: int | None = None
        self.waiting = True

    @property
    def remembered(self) -> list[Seen]:
        return [card.seen for card in self._lying]

    @property
    def shows_told(self) -> bool:
        return bool(self._lying) and not self._must_tell

    def carry(self, move: Callable[[Seen], Seen]) -> None:
        for card in self._lying:
            card.seen = move(card.seen)

    def reset(self, sightings: Sequence[Sighting]) -> None:
        self._lying, self._must_tell, self._change_since_frame = [], True, None

    def follow(self, sightings: Sequence[Sighting], intruders: Intruders) -> None:
        """Cards carry their own names, so there is no need to follow them as they move."""

    def judge(self, sightings: Sequence[Sighting], intruders: Intruders, picture: Picture) -> Settled | None:
        sightings = [sighting for sighting in sightings if not intruders.is_phantom(sighting.seen)]
        held = _held(sightings, intruders)
        settled = [s for s in sightings if self._is_settled(s, held=s in held)]
        unsettled = [s for s in sightings if s not in settled]
        cards, missing = self._match(settled, picture)
        gone = [card for card in missing if self._is_gone(card, cards, unsettled, intruders)]
        cards = [card for card in missing if card not in gone] + cards
        arriving = [s for s in unsettled if not any(_in_place(card, s) for card in cards)]
        self.waiting = bool(arriving) or any(self._scene.rest_frames(c.seen) < REST_FRAMES for c in missing)
        before, after = self._summary(self._lying, picture), self._summary(cards, picture)
        if after == before and not self._must_tell:
            self._lying, self._change_since_frame = cards, None
            return None
        more_to_come = self._scene.is_opening or bool(intruders.loose.any())
        more_to_come |= any(s not in held for s in arriving)
        # A hand that has taken some cards may be sweeping up the rest, or bringing one back.
        being_cleared = after < before and (intruders.cover.any() or self._scene.quiet_frames < REST_FRAMES)
        if self._change_since_frame is None:
            self._change_since_frame = self._scene.frame
        if (more_to_come or being_cleared) and self._scene.frame - self._change_since_frame < PATIENCE_FRAMES:
            self.waiting = True
            return None
        self._lying, self._must_tell, self._change_since_frame = cards, False, None
        all_settled = not (unsettled or intruders.moving.any() or intruders.strange.any())
        pieces = [(card.seen, card.cutout) for card in cards]
        still = picture.copy() if all_settled else stills.only(pieces, picture)
        return Settled(self._scene.frame, _reading(cards, picture), still)

    def _is_settled(self, sighting: Sighting, *, held: bool) -> bool:
        if sighting.since_frame - self._scene.first_frame < PATIENCE_FRAMES:
            # A hand that was there from the first frame looks like part of the table until it moves.
            held |= self._scene.rest_frames(sighting.seen, margin=0.4) < OPENING_FRAMES
        if not held:
            return sighting.rest_frames(self._scene, HELD_FRAMES) >= REST_FRAMES
        lain = min(self._scene.frame - sighting.since_frame, self._scene.rest_frames(sighting.seen))
        return sighting.verdict.sure and lain >= HELD_FRAMES

    def _match(self, settled: list[Sighting], picture: Picture) -> tuple[list[_Card], list[_Card]]:
        """Return the settled cards, and those that were lying but are not among them."""
        missing, new, cards = list(self._lying), list(settled), []

        def unchanged(card: _Card, sighting: Sighting) -> bool:
            """A card that looks as it did keeps its name when the reader wavers."""
            near = sizes_apart(card.seen, sighting.seen) < 2 * SAME_PLACE_SIZES
            return near and not sighting.seen.sure and self._scene.likeness(card.look, card.seen) > SAME_LOOK

        for card, sighting in pair_off(missing, new, _in_place):
            shifted = sizes_apart(card.seen, sighting.seen) > SAME_PLACE_SIZES / 4
            confirmed = sighting.verdict.sure and not card.seen.sure
            cards.append(self._card(sighting, picture, sure=card.seen.sure) if shifted or confirmed else card)
        cards += [card for card, _ in pair_off(missing, new, unchanged)]
        return cards + [self._card(sighting, picture) for sighting in new], missing

    def _card(self, sighting: Sighting, picture: Picture, *, sure: bool = False) -> _Card:
        seen = replace(sighting.seen, sure=sure or sighting.verdict.sure)
        return _Card(seen, self._scene.look(seen), stills.Cutout(picture, seen))

    def _is_gone(
        self, card: _Card, settled: list[_Card], unsettled: list[Sighting], intruders: Intruders
    ) -> bool:
        arrived = [other.seen for other in settled if other not in self._lying]
        if any(sizes_apart(card.seen, seen) < SAME_PLACE_SIZES for seen in arrived):
            return True
        likeness = self._scene.likeness(card.look, card.seen)
        if likeness > SAME_LOOK:  # A doubtful card that is in plain sight, and no longer read, was never one.
            return not card.seen.sure and not any(_overlap(card.seen, s.seen) for s in unsettled)
        if card.seen.value not in (None, BACK):
            if any(seen.value == card.seen.value for seen in arrived):
                return True
            if any(sighting.seen.value == card.seen.value for sighting in unsettled):
                return False
        if intruders.is_bare(card.seen):
            return True
        hidden = intruders.near(intruders.cover, card.seen) or any(
            _overlap(card.seen, s.seen) for s in unsettled
        )
        blurred = likeness > BLURRED_LOOK and not arrived
        return not (hidden or blurred) and self._scene.rest_frames(card.seen) >= REST_FRAMES

    def _summary(self, cards: list[_Card], picture: Picture) -> Counter[tuple[str | None, bool, int | None]]:
        """All that the table cares about: a card that shifts within its side has not changed."""
        reading = _reading(cards, picture)
        return Counter((seen.value, seen.sure, self._tray.side(seen, reading)) for seen in reading.objects)


def _reading(cards: list[_Card], picture: Picture) -> Reading:
    return Reading("cards", tuple(card.seen for card in cards), *picture.shape[1::-1])


def _in_place(card: _Card, sighting: Sighting) -> bool:
    return card.seen.value == sighting.seen.value and sizes_apart(card.seen, sighting.seen) < 0.75


def _held(sightings: Sequence[Sighting], intruders: Intruders) -> list[Sighting]:
    """The cards that a hand touches, and those fanned with them."""
    held = [sighting for sighting in sightings if intruders.holds(sighting.seen)]
    for card in held:  # The list grows as the fan is walked.
        held += [other for other in sightings if other not in held and _overlap(card.seen, other.seen)]
    return held


def _overlap(one: Seen, other: Seen) -> bool:
    hulls = [cv2.convexHull(np.array(seen.outline, np.float32)) for seen in (one, other)]
    return cv2.intersectConvexConvex(hulls[0], hulls[1])[0] > 0.25 * one.size**2
