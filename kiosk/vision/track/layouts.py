"""Which cards lie on the tray. One is laid when let go of, and gone when its place is seen without it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from math import inf
from weakref import WeakSet

import numpy as np

from kiosk.vision.reading import BACK, Detection, Reading
from kiosk.vision.track import edges, images, stills
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.focus import Focus
from kiosk.vision.track.grips import Grips
from kiosk.vision.track.outlines import is_flat, nearly_under, overlap
from kiosk.vision.track.phantoms import Phantoms
from kiosk.vision.track.settled import Settled
from kiosk.vision.track.step import Step
from kiosk.vision.track.stills import Cutout
from kiosk.vision.track.tracks import Track, Tracks, is_a_face, shifted, sizes_apart, unnamed
from kiosk.vision.tray import Tray


class Layouts:
    def __init__(self, tracks: Tracks, background: Background, tray: Tray) -> None:
        self._tracks, self._background, self._tray = tracks, background, tray
        self._cutouts: dict[Track, Cutout] = {}
        self._uncovered: WeakSet[Track] = WeakSet()
        self._grips, self._phantoms = Grips(tracks, background), Phantoms(tracks, background)
        self._focus = Focus()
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
        self._grips.rescale()

    def judge(self, step: Step) -> Settled | None:
        """Take in one frame, after the tracks have."""
        tracks, background, occlusions = self._tracks, self._background, step.occlusions
        for old in tracks.lying:
            old.left_bare = not old.visible and (old.left_bare or self._is_lifted(old.detection))
        # In a glare, fingers are as white as the card that they hold.
        dazzled = background.is_relighting and self._is_opening
        if dazzled or self._focus.is_hunting(self._cutouts, step, background.now):
            tracks.drop(tracks.new)
            background.unread |= occlusions.unexplained | occlusions.pieces
            self.waiting, self._touched_at = True, background.now
            return None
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

    def _lay(self, laid: list[Track], step: Step) -> bool:
        """Add these cards, and drop those seen to have gone. Return whether one has yet to be looked for."""
        tracks, background, undecided = self._tracks, self._background, False
        for card in laid:
            card.detection = card.verdict
        for old in tracks.lying:
            piece = old.detection
            over = sorted(
                (card for card in laid if overlap(piece, card.detection)),
                key=lambda card: sizes_apart(piece, card.detection),
            )
            if old.visible and self._has_slid_out(old, step):
                old.lost_at = background.now
            if not over and (old.visible or self._is_covered(piece, laid, step)):
                continue
            bare = background.is_unchanged(piece) or self._is_bare(old)
            if not (over or bare) and background.is_unread(piece):
                undecided = True
            elif not bare and self._is_still_there(old, over, step):
                old.look, old.lost_at = tracks.look(step.picture, piece), None
                echoes = [
                    card
                    for card in over
                    if card.detection.value is None and nearly_under(piece, card.detection)
                ]
                laid = [card for card in laid if card not in echoes]
                tracks.drop(echoes)
            else:
                _hand_on(old, over, laid)
                tracks.drop([old])
        for card in laid:
            card.lying, self._cutouts[card] = True, Cutout(step.picture, card.detection, background.gain)
        self._cutouts = {card: self._cutouts[card] for card in tracks.lying}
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
                card.lying, self._cutouts[card] = True, Cutout(step.picture, thing, background.gain)
                card.read_at = -inf  # It may have been out of focus when the reader looked.

    def _is_bare(self, old: Track) -> bool:
        """Whether a card's place shows only felt, apart from the lying cards that overlapped it."""
        background = self._background
        others = [card.detection for card in self._tracks.lying if card.visible and card is not old]
        own = background.mask([old.detection])
        open_ = own & ~background.mask(others, 2 * limit.SCALES["cards"].spill_sizes)
        return images.area(open_) > limit.LIFTED_SHARE * images.area(own) and (
            images.area(open_ & background.foreground) < limit.UNCHANGED_SHARE * images.area(open_)
        )

    def _has_slid_out(self, old: Track, step: Step) -> bool:
        """Whether felt shows where part of a covered card did. Its look is mostly the card on top of it."""
        piece, background = old.detection, self._background
        stirred_at = background.moved_at[background.around(piece)].max(initial=-inf)
        return (
            background.now - stirred_at < limit.LETTING_GO_SECONDS
            and any(one is not old and overlap(piece, one.detection) for one in self._tracks.lying)
            and self._cutouts[old].remains(step.picture, piece, [], [], background).shrank
        )

    def _is_lifted(self, card: Detection) -> bool:
        """Whether much of a card's place shows felt, as it does while the card is being turned over."""
        place = self._background.mask([card])
        return images.area(place & ~self._background.foreground) > limit.LIFTED_SHARE * images.area(place)

    def _is_covered(self, piece: Detection, laid: list[Track], step: Step) -> bool:
        """Whether a hand, or a card that is not yet laid, hides what has become of a card."""
        background = self._background
        coming = any(overlap(piece, card.detection) for card in self._tracks.new if card not in laid)
        handled = (
            step.occlusions.is_near(piece, 0)
            and (step.occlusions.hands & background.mask([piece], 0.1)).any()
        )
        return bool(coming or handled) and not background.is_unchanged(piece)

    def _is_still_there(self, old: Track, over: list[Track], step: Step) -> bool:
        """Whether a card that the reader no longer names is only out of focus, or under another."""
        piece = old.detection
        if is_a_face(piece) and any(card.detection.value == piece.value for card in over):
            return False
        if (
            over and old.confirmed_at and old.confirmed_at == over[0].confirmed_at
        ):  # The reader saw both at once.
            return True
        if over and self._was_turned(old, over[0].detection):
            return False
        over = over[:1] if over and nearly_under(piece, over[0].detection) else over
        near = [
            card for card in self._tracks.all if card is not old and sizes_apart(piece, card.detection) < 2
        ]
        beside = [
            card.detection
            for card in near
            if card not in over and (card.visible or not overlap(piece, card.detection))
        ]
        on_top = [card.detection for card in over]
        remains = self._cutouts[old].remains(step.picture, piece, on_top, beside, self._background)
        if remains.untouched:  # It is this card outlined anew, or one that was under it all along.
            return piece.sure and all(card.sure and card.value != piece.value for card in on_top)
        unmoved = remains.grew and is_flat(piece) and not old.left_bare
        if unmoved and len(over) == 1 and nearly_under(piece, top := on_top[0]):
            # The reader takes two cards that all but coincide for one, and gives an outline round both.
            steps = (
                min((np.subtract(new, corner) for new in top.outline), key=np.linalg.norm)
                for corner in piece.outline
            )
            right, down = max(steps, key=np.linalg.norm).tolist()
            over[0].detection = replace(
                shifted(piece, right, down), value=top.value, sure=top.sure, track=top.track
            )
            over[0].look = self._tracks.look(step.picture, over[0].detection)
            return True
        return remains.still_shows

    def _was_turned(self, old: Track, top: Detection) -> bool:
        """Whether a face lies squarely in the place of a back that was lifted, or that it was taken for."""
        replaced = old.detection.value == BACK and (old.left_bare or (old.visible and top.sure))
        return replaced and is_a_face(top) and sizes_apart(old.detection, top) < 2 * limit.SLIVER_SIZES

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
        self._reported = Settled(0, reading, still, reaches=edges.reaches(background))
        self._changed_at, self._touched_at = None, background.now
        return self._reported

    def _is_like(self, old: Reading, new: Reading) -> bool:
        """Whether the table could tell no difference. A card that shifts within its part has not changed."""

        def summary(reading: Reading) -> Counter[object]:
            return Counter(
                (card.value, card.sure, self._tray.cell(card, reading)) for card in reading.objects
            )

        return old == new or (len(old.objects) == len(new.objects) and summary(old) == summary(new))


def _hand_on(old: Track, over: Sequence[Track], laid: Sequence[Track]) -> None:
    """Give a card's identity to the new track that is the same card, if one is."""
    piece = old.detection
    heirs = [card for card in (laid if is_a_face(piece) else over) if card.detection.value == piece.value]
    if heirs:
        heirs[0].succeed(old)
    elif over and piece.sure and not over[0].detection.sure and old.resembles(over[0]):
        over[0].succeed(old)  # It looks as it did, so it keeps its name while the reader wavers.
        over[0].detection = replace(over[0].detection, value=piece.value, sure=True)
