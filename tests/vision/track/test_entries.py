"""Whether dice came in over the picture's edge by themselves."""

import pytest

from kiosk.vision.track.entries import Entries
from tests.simulator.things import Die
from tests.vision.track.scenes import Scene, hand, seen


@pytest.mark.parametrize(("seconds_since_a_hand", "alone"), [(1, False), (2, True)])
def test_dice_at_the_edge_came_by_themselves_unless_a_hand_was_lately_there(seconds_since_a_hand, alone):
    scene, entries = Scene(), Entries()
    scene.show(hand(640, 450))
    entries.note(scene.tracks, scene.occlusions, scene.background)
    dice = [Die(face, x=400 + 100 * face, y=690) for face in (2, 3)]
    scene.show(*dice, seconds=seconds_since_a_hand)
    tracks = [scene.read(seen(die)) for die in dice]
    entries.note(scene.tracks, scene.occlusions, scene.background)
    assert entries.were_only(tracks) == alone
