"""Whether what was lifted off some dice was a cup, which makes them a throw."""

import pytest

from kiosk.vision.track.cups import Cups
from tests.simulator import art
from tests.simulator.things import Die, Prop
from tests.vision.track.scenes import SKIN, Scene, disc, patch, seen

LEATHER = (24, 36, 58)


def was_a_cup(*cover, hands=(), lifting_seconds=0.2):
    scene, cups, die = Scene(fps=5, surface="linen"), Cups(), Die(4, x=640, y=360)
    scene.show(*cover, *hands)
    scene.net_sees(hands=hands)
    cups.remember(scene.background)
    for _ in range(round(5 * lifting_seconds)):
        scene.show(die)
        scene.net_sees()
        cups.remember(scene.background)
    return cups.over([seen(die)], scene.now, scene.background) is not None


@pytest.mark.parametrize("dice_across", [3.5, 9])
def test_a_cup_is_known_whatever_its_size(dice_across):
    assert was_a_cup(Prop((art.cup, round(32 * dice_across)), x=640, y=360))


def test_a_poker_chip_is_too_small_to_be_a_cup():
    assert not was_a_cup(disc(640, 360, 100, LEATHER))


def test_a_cup_is_remembered_while_it_is_lifted_slowly():
    assert was_a_cup(disc(640, 360, 260, LEATHER), lifting_seconds=2)


def test_a_cup_that_left_some_seconds_ago_has_thrown_nothing():
    assert not was_a_cup(disc(640, 360, 260, LEATHER), lifting_seconds=4)


def test_a_mug_with_a_handle_is_a_cup():
    assert was_a_cup(disc(640, 360, 260, LEATHER), patch(800, 360, 100, 60, LEATHER))


def test_a_fist_that_runs_on_into_a_wrist_is_no_cup():
    assert not was_a_cup(disc(640, 360, 260, SKIN), patch(640, 600, 110, 400, SKIN))


def test_a_cup_is_known_with_fingers_over_part_of_its_rim():
    assert was_a_cup(disc(640, 360, 260, LEATHER), hands=[patch(640, 620, 160, 380, SKIN)])


def test_a_round_glove_that_the_net_sees_most_of_is_no_cup():
    assert not was_a_cup(
        disc(640, 360, 260, LEATHER), hands=[patch(640, 550, 400, 480, LEATHER, opacity=0.6)]
    )
