"""Whether a die came in at a hand's fingertips or from under the hand, going by its colour alone."""

import pytest

from kiosk.vision.track.entries import Entries
from tests.simulator.things import Die
from tests.vision.track.scenes import SKIN, Scene, patch, seen, shadow


def was_brought(frames, fps=10):
    """Each frame is a hand, or None, and then all else. The last one holds the die at rest."""
    scene, entries = Scene(fps=fps), Entries()
    for arm, *things in [(None,), *frames]:
        arms = [arm] if arm else []
        scene.show(*things, *arms)
        scene.net_sees(hands=arms)
        entries.note(scene.tracks, scene.occlusions, scene.background)
    return entries.were_brought_in_sight([scene.read(seen(frames[-1][1]))])


def arm(tip, width=130):
    """It reaches up from the bottom edge."""
    return patch(640, tip + 300, width, 600, SKIN, layer=3)


def die(y):
    return Die(4, x=640, y=y)


@pytest.mark.parametrize(("coasts", "brought"), [(130, True), (260, False)], ids=["pushed", "sent rolling"])
def test_a_die_at_the_fingertips_was_brought_if_it_stops_near_them(coasts, brought):
    frames = [(arm(y + 25), die(y)) for y in (660, 560)]
    assert was_brought([*frames, (None, die(560 - coasts / 2)), (None, die(560 - coasts))]) == brought


def test_a_die_that_comes_from_under_the_hand_was_not_brought_in_sight():
    assert not was_brought([(arm(600),), (arm(500),), (arm(500), die(475)), (None, die(420))])


def test_a_die_from_under_the_hand_is_not_taken_for_another_that_was_already_far_off():
    other = Die(2, x=930, y=475)
    assert not was_brought([(arm(500), other), (arm(500), die(475), other), (None, die(420), other)])


def test_a_die_is_followed_while_a_brisk_hand_carries_it():
    frames = [(arm(y + 25), die(y)) for y in (690, 515, 340, 330)]
    assert was_brought([*frames, (None, die(330))])


def test_a_die_is_followed_through_the_hand_s_shadow():
    frames = [(arm(y + 25), die(y), shadow(640, y, 200, 200, 0.24)) for y in (660, 600, 540)]
    assert was_brought([*frames, (None, die(500))])


def test_skin_no_larger_than_a_die_may_be_the_die_itself():
    assert not was_brought([(arm(674, 90), die(620)), (None, die(560))])
