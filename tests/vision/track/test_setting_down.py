"""A lone die that comes to lie by a hand: carried or pushed there, or dropped from under the palm."""

import numpy as np
import pytest

from tests.simulator import hands
from tests.simulator.dice_stage import DiceStage
from tests.simulator.stage import Setup

FAIR, DARK = hands.SKINS[0], hands.SKINS[-1]


def stage_for(folder, surface, fps):
    """Pip is to throw one die."""
    stage = DiceStage(folder, Setup(fps=fps, size=(640, 480), width_units=1100, surface=surface))
    stage.begin("Pip", "Poet", "Easy")
    stage.wait(3)
    return stage


@pytest.mark.parametrize("fps", [6, 12, 30])
@pytest.mark.parametrize(("surface", "skin"), [("oak", DARK), ("linen", DARK), ("red felt", FAIR)])
def test_a_die_that_fingertips_push_just_into_the_picture_is_not_scored(tmp_path, surface, skin, fps):
    with stage_for(tmp_path, surface, fps) as stage:
        place = np.array([90.0, 400])
        hand, die = stage.hand_for(place, "pinch", "left"), stage.new_die(4, stage.in_view)
        hand.skin, hand.at = skin, stage.outside(hand.at, hand.forward, 330)
        die.at = hand.at + hand.fingers + hand.forward * 30
        stage.things.append(die)
        stage.glide([hand, die], place - die.at, 0.5)
        stage.wait(0.15)
        stage.withdraw(hand)
        assert not stage.wait(1.5, lambda: stage.scored)
        assert stage.asking or stage.offers("Use the throw on the tray")


def uncover_a_die(stage):
    """A palm comes down on the tray, and leaves a die behind as it lifts."""
    place = np.array([300.0, 400])
    hand, die = stage.hand_for(place, "fist", "left"), stage.new_die(3, stage.in_view)
    stage.glide([hand], place - hand.at)
    die.at = place
    stage.things.append(die)
    stage.wait(0.2)
    stage.glide([hand], -330 * hand.forward, 0.12)
    stage.remove(hand)
    return die


@pytest.mark.parametrize("fps", [8, 20])
def test_a_die_that_is_still_turning_when_the_hand_has_left_was_thrown(tmp_path, fps):
    with stage_for(tmp_path, "green felt", fps) as stage:
        die = uncover_a_die(stage)
        stage.judge.record("Pip", [3])
        start = die.angle
        stage.play(0.35, lambda share: setattr(die, "angle", start + 30 * (1 - (1 - share) ** 2)))
        assert stage.wait(1, lambda: stage.scored) and not stage.faults


@pytest.mark.parametrize("fps", [8, 20])
def test_a_die_that_turns_only_after_it_has_lain_still_was_not_thrown(tmp_path, fps):
    with stage_for(tmp_path, "green felt", fps) as stage:
        die = uncover_a_die(stage)
        stage.wait(0.28)
        die.angle += 16
        assert not stage.wait(1.5, lambda: stage.scored)
