"""Which cards lie on the tray. One is laid when let go of, and gone when its place is seen without it."""

from collections import Counter
from dataclasses import replace
from math import inf
from weakref import WeakSet

import numpy as np

from kiosk.vision.reading import BACK, Reading
from kiosk.vision.track import edges, images, stills
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.departures import Departures
from kiosk.vision.track.focus import Focus
from kiosk.vision.track.grips import Grips
from kiosk.vision.track.outlines import nearly_under, overlap
from kiosk.vision.track.phantoms import Phantoms
from kiosk.vision.track.settled import Settled
from kiosk.vision.track.snatches import Snatches
from kiosk.vision.track.step import Step
from kiosk.vision.track.stills import Cutout
from kiosk.vision.track.tracks import Track, Tracks, unnamed
from kiosk.vision.tray import Tray


class Layouts:
    def __init__(self, tracks: Tracks, background: Background, tray: Tray) -> None:
        self._tracks, self._background, self._tray = tracks, background, tray
        self._cutouts: dict[Track, Cutout] = {}
        self._snatches = Snatches(tracks, background)
        self._uncovered: WeakSet[Track] = WeakSet()
        self._grips, self._phantoms = Grips(tracks, background), Phantoms(tracks, background)
        self._focus, self._departures = Focus(), Departures(tracks, background, self._cutouts)
        self._reported: Settled | None = None
        self._changed_at: float | None = None
        self._opened_at = self._touched_at = background.now
        self.waiting = True
        tracks.drop(tracks.all)

    @property
    def shows_reported(self) -> bool:
        return bool(self._tracks.lying)

    @property
    def _is_opening(self) -> bool:
        """Whether the lens and the exposure may not yet have settled on this scene."""
        return self._background.now - self._opened_at < limit.FOCUSING_SECONDS

    def resume(self) -> None:
        """Report the cards afresh."""
        self._reported = None

    def rescale(self, by: float) -> None:
        for cutout in self._cutouts.values():
            cutout.rescale(by)
        self._snatches = Snatches(self._tracks, self._background)
        self._grips.rescale()

    def judge(self, step: Step) -> Settled | None:
        """Take in one frame, after the tracks have."""
        tracks, background, occlusions = self._tracks, self._background, step.occlusions
        self._departures.note()
        # In a glare, fingers are as white as the card that they hold.
        dazzled = background.is_relighting and self._is_opening
        if dazzled or self._focus.is_hunting(self._cutouts, step, background.now):
            tracks.drop(tracks.new)
            background.unread |= occlusions.unexplained | occlusions.pieces
            self.waiting, self._touched_at = True, background.now
            return None
        for card, cutout in self._snatches.note(step).items():
            card.lying, self._cutouts[card] = True, cutout
        tracks.drop(
            [card for card in tracks.new if not card.visible or self._phantoms.is_print(card, step.size)]
        )
        tracks.drop([card for card in tracks.new if self._phantoms.is_echo(card, self._cutouts, step)])
        if self._uncover_felt():
            return None
        held = [card for card in tracks.new if self._grips.is_held(card, step)]
        tracks.drop([card for card in held if None in card.readings])  # The reader no longer sees it.
        for card in held:  # What was read past a finger is not trusted.
            card.readings, card.still_since = [], background.now
        free = [card for card in tracks.new if card not in held]
        trembling = [
            card for card in free + self._grips.doubtful if self._grips.may_tremble(card, step.picture)
        ]
        at_rest = [
            card
            for card in free
            if card.is_at_rest
            and (card not in trembling or background.now - card.first_seen > limit.LETTING_GO_SECONDS)
        ]
        unsettled = [card.detection for card in free if card not in at_rest]
        laid = [card for card in at_rest if not any(overlap(card.detection, one) for one in unsettled)]
        undecided = self._lay(laid, step)
        self._grips.note_laid(laid, trembling, step.picture)
        self._doubt_the_unread(step)
        sliding = images.area(occlusions.loose & background.moved) > limit.STIR_AREA * occlusions.square
        self.waiting = undecided or sliding or len(laid) < len(free)
        if (
            held
            or self.waiting
            or occlusions.grip_something
            or any(occlusions.is_near(card.detection, limit.NEARLY_UNDER_SIZES) for card in tracks.lying)
        ):
            self._touched_at = background.now
        settled = self._report(step)
        self.waiting |= self._changed_at is not None or bool(trembling)
        return settled

    def left_alone(self, now: float) -> Settled | None:
        """Report the cards once more when nobody has touched them for a while. It needs no frame."""
        reported = self._reported
        if reported is None or reported.left_alone or not reported.reading.objects:
            return None
        if now - self._touched_at < limit.LEFT_ALONE_SECONDS or self._tracks.new:
            return None
        self._reported = replace(reported, left_alone=True)
        return self._reported

    def _uncover_felt(self) -> bool:
        """Take out of the background model any cards that it was made with, and any arm on them."""
        background = self._background
        if there := [card for card in self._tracks.all if self._is_in_background(card)]:
            self._uncovered.update(there)
            spill = limit.SCALES["cards"].spill_sizes
            these, every = (
                background.mask(cards, spill)
                for cards in ([one.detection for one in some] for some in (there, self._tracks.all))
            )
            background.forget(these | background.arms_on(these, every))
        return bool(there)

    def _is_in_background(self, card: Track) -> bool:
        """A card that the lens was still focusing on is in the model too, though not just as it now looks."""
        background = self._background
        if self._is_opening:
            return card.visible and card not in self._uncovered and not background.stands_out(card.detection)
        return card.first_seen == background.now and background.is_unchanged(card.detection)

    def _cut_out(self, card: Track, step: Step) -> Cutout:
        return Cutout(step.picture, card.detection, self._background)

    def _lay(self, laid: list[Track], step: Step) -> bool:
        """Add these cards, and drop those seen to have gone. Return whether one has yet to be looked for."""
        for card in laid:
            card.detection = card.verdict
        self._tracks.drop(self._snatches.replaced_by(laid))
        undecided = self._departures.drop_the_gone(laid, step)
        for card in set(laid).intersection(self._tracks.new):
            card.lying, self._cutouts[card] = True, self._cut_out(card, step)
        for card in self._cutouts.keys() - self._tracks.lying:
            del self._cutouts[card]
        return undecided

    def _doubt_the_unread(self, step: Step) -> None:
        """Lay a nameless card wherever the reader passes over something of a card's size."""
        background, occlusions = self._background, step.occlusions
        least, most = (area * occlusions.square for area in limit.CARD_AREAS)
        for box, area in images.boxes(images.without_slivers(occlusions.loose & ~background.guessed), least):
            thing = unnamed(box.scaled(1 / background.zoom), step.size)
            rested = background.now - np.median(background.moved_at[box.slices]) > limit.UNREAD_SECONDS
            # A card that is out of focus cannot be followed, and so is unexplained too.
            is_known = any(nearly_under(thing, card.detection) for card in self._tracks.lying)
            if (
                area < most
                and box.is_compact
                and rested
                and not (is_known or background.is_unread(thing) or self._phantoms.is_round(thing))
            ):
                card = self._tracks.add(thing, step.picture, background.now)
                card.lying, self._cutouts[card] = True, self._cut_out(card, step)
                card.read_at = -inf  # It may have been out of focus when the reader looked.

    def _report(self, step: Step) -> Settled | None:
        """Report any change, unless it may be only the first part of a larger one."""
        background, lying, picture = self._background, self._tracks.lying, step.picture
        cards = tuple(
            replace(card.detection, value=None, sure=False, mark=None)
            if card in self._grips.doubtful
            else card.detection
            for card in lying
        )
        reading = Reading("cards", cards, *picture.shape[1::-1])
        if self._reported and self._is_like(self._reported.reading, reading):
            self._changed_at = None
            return None
        if self._changed_at is None:
            self._changed_at = background.now
        if not (cards or self._reported) and self._is_opening:  # Out of focus, a tray can look clear.
            return None
        fewer = self._reported is not None and len(lying) < len(self._reported.reading.objects)
        sweeping = fewer and bool((step.occlusions.hands & background.moved).any())
        if (self.waiting or sweeping) and background.now - self._changed_at < limit.FOLLOWER_SECONDS:
            return None
        shown = [(card.detection, self._cutouts[card]) for card in lying if card not in self._grips.doubtful]
        still = stills.only(shown, picture, background)
        moved = set(cards) ^ set(self._reported.reading.objects if self._reported else ())
        reaches = (one for card in moved if card.value == BACK for one in edges.reaches(card, background))
        self._reported = Settled(0, reading, still, reaches=tuple(reaches))
        self._changed_at, self._touched_at = None, background.now
        return self._reported

    def _is_like(self, old: Reading, new: Reading) -> bool:
        """Whether the table could tell no difference. A card that shifts within its part has not changed."""

        def summary(reading: Reading) -> Counter[object]:
            return Counter(
                (card.value, card.sure, self._tray.cell(card, reading)) for card in reading.objects
            )

        return old == new or (len(old.objects) == len(new.objects) and summary(old) == summary(new))
