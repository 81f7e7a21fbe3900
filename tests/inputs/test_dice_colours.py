"""Dice in the wrong part whose counts fit, played through the real reader and table."""

import pytest

from tests.simulator.dice_stage import DiceStage
from tests.simulator.stage import Setup
from tests.simulator.things import Die

WHITE, RED = False, True
PIP, GLOOM = "Pip", "Baron Gloom"


@pytest.fixture
def duel(tmp_path):
    """Pip throws three dice on the left, and Baron Gloom three on the right."""
    with DiceStage(tmp_path, Setup(fps=10)) as stage:
        stage.begin(PIP, "Acrobat", "Combat", GLOOM, "Schemer")
        yield stage
        assert not stage.faults


def throw(stage, *dice):
    """Throw at once some dice, each given as its thrower, face, colour and the half that it lands in."""
    for name in dict.fromkeys(die[0] for die in dice):
        stage.judge.record(name, [face for thrower, face, *_ in dice if thrower == name])
    spots = [stage.spots(half, 3) for half in stage.parts(2)]
    for _, face, red, half in dice:
        end = spots[half].pop()
        stage.tumble(Die(face, red), end * (1, 0) - (0, 110), end, 0.6)
    stage.wait(1.5)


def pool(name, faces, colours, halves):
    return list(zip([name] * 3, faces, colours, halves, strict=True))


def tie(stage, pips=(WHITE,) * 3, glooms=(RED,) * 3):
    throw(stage, *pool(PIP, [2, 3, 4], pips, [0] * 3), *pool(GLOOM, [3, 3, 3], glooms, [1] * 3))
    assert stage.scored
    stage.gather(stage.lying(Die))
    stage.begin()


def test_two_dice_that_trade_sides_are_asked_about(duel):
    tie(duel)
    throw(duel, *pool(PIP, [2, 3, 6], [WHITE] * 3, [0, 0, 1]), *pool(GLOOM, [1, 4, 4], [RED] * 3, [0, 1, 1]))
    markings = duel.rig.view.tray.still.markings
    assert sorted(mark.label for mark in markings if mark.state == "doubt") == ["Baron G…", "Pip's"]
    duel.tap("Go by their colour")
    assert duel.rig.headline == "Pip wins the exchange"


def test_a_whole_pool_in_the_other_s_part_is_asked_about(duel):
    tie(duel)
    throw(duel, *pool(PIP, [6, 6, 5], [WHITE] * 3, [1] * 3))
    duel.tap("Go by their colour")
    assert [side.total for side in duel.rig.view.scene.sides] == [17, None]


def test_a_pool_in_the_other_s_part_is_not_mixed_with_the_other_s_throw(duel):
    tie(duel)
    throw(duel, *pool(PIP, [6, 6, 5], [WHITE] * 3, [1] * 3))
    throw(duel, *pool(GLOOM, [1, 2, 2], [RED] * 3, [1] * 3))
    duel.tap("Go by their colour")
    assert duel.wait(0.3, lambda: duel.rig.headline == "Pip wins the exchange")


def test_colours_are_known_after_the_light_has_dimmed(duel):
    tie(duel)
    duel.play(1, lambda share: setattr(duel.camera, "gain", 1 - share / 2))
    throw(duel, *pool(PIP, [6, 6, 5], [WHITE] * 3, [1] * 3))
    assert duel.offers("Go by their colour")


def test_players_who_swap_their_dice_are_asked_only_once(duel):
    tie(duel)
    throw(duel, *pool(PIP, [2, 3, 4], [RED] * 3, [0] * 3), *pool(GLOOM, [3, 3, 3], [WHITE] * 3, [1] * 3))
    duel.tap("Go by where they lie")
    duel.wait(0.2)
    duel.gather(duel.lying(Die))
    duel.begin()
    tie(duel, (RED,) * 3, (WHITE,) * 3)


def test_dice_from_a_shared_bag_are_not_asked_about(duel):
    tie(duel, (WHITE, WHITE, RED), (RED, RED, WHITE))
    tie(duel, (RED, RED, RED), (WHITE, WHITE, WHITE))


def test_one_borrowed_die_is_not_asked_about(duel):
    tie(duel)
    tie(duel, (WHITE, WHITE, RED))
