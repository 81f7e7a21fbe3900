"""Noting in the episode, frame by frame, which dice have gone and how new ones have come."""

from collections.abc import Sequence

from kiosk.vision.reading import Detection
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.episode import Episode
from kiosk.vision.track.flights import hand_reach
from kiosk.vision.track.occlusions import Occlusions
from kiosk.vision.track.sameness import in_place
from kiosk.vision.track.step import Step
from kiosk.vision.track.tracks import Track, Tracks, sizes_apart


class Witness:
    def __init__(self, tracks: Tracks, background: Background) -> None:
        self._tracks, self._background = tracks, background
        self.episode = Episode()
        self.gone: list[Track] = []
        """Old dice whose places have been seen bare, since dice last came to rest."""

    def note(self, step: Step) -> None:
        """Take in one frame, after the tracks have."""
        episode, background, occlusions = self.episode, self._background, step.occlusions
        if step.after_gap:
            episode.flights.clear()
            episode.flew.clear()
        if step.after_gap or step.bumped:
            episode.gap_at = background.now
        else:
            episode.flights.note(background, occlusions, self._tracks.all, step.size)
        self._note_losses(occlusions)
        self._note_arrivals(occlusions)
        episode.entries.note(self._tracks, occlusions, background)

    def _note_losses(self, occlusions: Occlusions) -> None:
        background, episode, tracks = self._background, self.episode, self._tracks
        lost = [die for die in tracks.all if not die.visible]
        for die in lost:
            if die.lying:
                if die.lost_at == background.now:
                    episode.left[die] = self._was_reached(die.detection, 0)
                # In a shadow, a white die on a pale cloth is seen by the reader alone.
                read_there = any(new.visible and in_place(die, new) is not None for new in tracks.new)
                die.left_bare = not read_there and background.is_bare(die.detection)
            elif die in episode.flew and occlusions.is_near(die.detection, 0):
                episode.gathered.append(die)
                self._count_flown(tracks.new)
            elif not occlusions.is_near(die.detection, 0):
                episode.dropped.append(die)
        for die in episode.left:  # Its fingertips may come a moment before it is known for a hand.
            if die.lost_at is not None and background.now - die.lost_at < limit.SETTING_DOWN_SECONDS:
                episode.left[die] |= self._was_reached(die.detection, 0)
        # An old die that was read afresh while out of focus has been found again by its look.
        lost += [
            die
            for die in tracks.new
            if any(old.visible and in_place(old, die) is not None for old in tracks.lying)
        ]
        gone = [die for die in lost if die.left_bare]
        if background.now - episode.flights.last_at < limit.TUMBLE_SECONDS:
            episode.vacated.update(gone)
        self.gone += gone
        tracks.drop([die for die in lost if die.left_bare or not die.lying])

    def _note_arrivals(self, occlusions: Occlusions) -> None:
        episode, now = self.episode, self._background.now
        old_names = {die.detection.name for die in episode.left}
        for die in self._tracks.new:
            piece = die.detection
            if die.first_seen == now and self._was_reached(piece, limit.EPISODE_SECONDS):
                episode.touched.add(die)
                episode.glimpsed |= self._background.frame_seconds > limit.SETTING_DOWN_SECONDS
            elif die.first_seen == now and not episode.flights.stirred(piece) and self._was_there(die):
                episode.scenery.add(die)
            if occlusions.holds(piece):
                episode.let_go.discard(die)
            else:
                episode.let_go.add(die)
            self._note_swivel(die, occlusions)
            if die not in episode.flew:
                still = now - die.still_since >= limit.REST_SECONDS
                # Once a die has been put down, what flies past it is not its own flight.
                passed_by = still and die in episode.put_down
                if (
                    not passed_by
                    and episode.flights.lead_to(piece, self._background)
                    and not self._was_there(die)
                ):
                    episode.flew.add(die)
                elif still and die in episode.touched:
                    episode.put_down.add(die)
            if piece.value:
                episode.readings.add(piece)
            if die in episode.flew and piece.sure:
                episode.tumbled |= piece.name not in old_names
                episode.shown_at[piece.name] = now
        sure = [die for die in self._tracks.new if die.detection.sure]
        if any(die.first_seen == now for die in sure):
            episode.sightings.append([(die, die.detection) for die in sure])
        self._count_flown(sure)
        episode.crowd_at[self._flown(self._tracks.new)] = now

    def _note_swivel(self, die: Track, occlusions: Occlusions) -> None:
        """Note if a die has turned by itself before it ever lay still."""
        episode, piece, now = self.episode, die.detection, self._background.now
        has_flown = die in episode.flew and episode.flights.show_travel([piece])
        if has_flown and episode.swivels.most_degrees > limit.WRIST_DEGREES:
            return
        handled = occlusions.holds(piece) or occlusions.is_near(piece, 0.5)
        if handled or any(sizes_apart(other.detection, piece) < 1 for other in episode.put_down):
            return
        if (
            episode.swivels.turns_by_itself(die, now, may_be_held=occlusions.may_hold(piece))
            and not has_flown
        ):
            episode.flights.note_swivel(piece, now)

    def _count_flown(self, dice: Sequence[Track]) -> None:
        self.episode.most = max(self.episode.most, self._flown(dice))

    def _flown(self, dice: Sequence[Track]) -> int:
        """A die that is tipping over shows two faces, and an old one that was bounced over looks new."""
        apart: list[Detection] = []
        for die in dice:
            if die in self.episode.flew and all(
                sizes_apart(die.detection, other) > limit.SLIDE_SIZES for other in apart
            ):
                apart.append(die.detection)
        return len(apart) - sum(not die.visible for die in self._tracks.lying)

    def _was_reached(self, die: Detection, within_seconds: float) -> bool:
        background = self._background
        place = background.around(die, hand_reach(background))
        return background.now - background.hand_time(place) <= within_seconds

    def scenery(self, dice: Sequence[Track]) -> list[Track]:
        """Return the dice that lay there all along. If some did, and no hand came, a tinge shows the rest."""
        episode = self.episode
        known = [die for die in dice if die in episode.scenery or self._was_there(die)]
        if not known or episode.touched:
            return known
        return [die for die in dice if die in known or self._background.has_its_blur(die.detection)]

    def _was_there(self, die: Track) -> bool:
        """Whether the background shows this die, as it does one that lay there before the lens focused."""
        background, piece = self._background, die.detection
        if background.is_unchanged(piece):
            return True
        if not background.has_its_colour(piece):
            return False
        # Likeness takes no account of contrast, so the grain of a bare table can match a die by chance.
        then, now = (
            self._tracks.look(view, piece, 0, background.zoom).std()
            for view in (background.bare, background.view)
        )
        if then < limit.BLURRED_CONTRAST * now:
            return False
        return self._tracks.likeness(die.look, background.bare, piece, background.zoom) > limit.SIMILAR_LOOK
