"""What is taken for a hand, what it holds, and what becomes part of the table."""

import pytest

from tests.simulator import art
from tests.simulator.things import Card, Die, Prop
from tests.vision.track.scenes import (
    BLACK,
    CARD,
    RED,
    SKIN,
    WHITE,
    Scene,
    disc,
    hand,
    outlined,
    patch,
    seen,
    shadow,
)


@pytest.mark.parametrize(("width", "stirs"), [(16, False), (28, True)], ids=["a crumb", "a bead"])
def test_what_rolls_across_the_tray_is_motion_unless_it_is_tiny(width, stirs):
    scene = Scene()
    scene.show(disc(640, 360, width, WHITE))
    assert scene.occlusions.stirs([]) == stirs


@pytest.mark.parametrize(("width", "holds"), [(16, False), (22, True)], ids=["a speck", "a fingertip"])
def test_skin_beside_a_die_holds_it_unless_it_is_only_a_speck(width, holds):
    scene, die, skin = Scene(), Die(3, x=640, y=360), patch(680, 360, width, width, SKIN)
    scene.show(die, skin)
    scene.read(seen(die))
    scene.net_sees(hands=[skin])
    assert scene.occlusions.holds(seen(die)) == holds


@pytest.mark.parametrize(("lit", "holds"), [(76, True), (0, False)], ids=["a finger", "its own shadow"])
def test_what_the_net_sees_on_a_die_holds_it_unless_it_is_nearly_all_shadow(lit, holds):
    scene, die = Scene(surface="linen"), Die(3, x=640, y=360)
    skin = [patch(672 + lit / 2, 360, lit, 40, art.SURFACES["oak"], layer=5)] if lit else []
    scene.show(die, shadow(732, 360, 130, 50, 0.45, 4), *skin)
    scene.read(seen(die))
    scene.net_sees(hands=[patch(732, 360, 120, 40, BLACK)])
    assert scene.occlusions.holds(seen(die)) == holds


@pytest.mark.parametrize(("width", "is_shade"), [(90, False), (180, True)], ids=["a black die", "a palm"])
def test_a_dark_patch_may_be_a_hand_only_if_it_is_as_broad_as_one(width, is_shade):
    scene = Scene(surface="linen")
    scene.net_sees()
    scene.show(shadow(640, 360, width, width, 0.6, 2), shadow(300, 360, 70, 200, 0.6, 2))
    assert scene.occlusions.shade.any() == is_shade


def test_the_end_of_a_card_that_its_outline_leaves_out_is_no_finger():
    scene, card = Scene(kind="cards", fps=5), Card("2C", x=640, y=630)
    scene.net_sees()
    scene.show(card, seconds=1.4)
    short = scene.read(outlined(640, 609, CARD, 138, "2C"))
    assert not scene.occlusions.holds(short.detection)


def test_a_finger_that_lies_across_one_card_holds_the_next():
    scene, lying, new = Scene(kind="cards"), Card("KS", x=130, y=360), Card("9H", x=300, y=360)
    scene.net_sees()
    scene.show(lying)
    scene.read(seen(lying), lying=True)
    scene.show(lying, new, patch(100, 380, 320, 24, SKIN))
    scene.read(seen(new))
    assert scene.occlusions.holds(seen(new))


def furniture(scene):
    return scene.occlusions.furniture([], busy=False).any()


def test_a_blurred_thing_that_pauses_for_an_instant_is_not_part_of_the_table():
    scene = Scene(fps=30)
    scene.net_sees()
    scene.show(patch(640, 360, 120, 120, RED, softness=40, opacity=0.5), seconds=0.13)
    scene.background.unread[:] = False
    assert not furniture(scene)


def test_a_patch_of_sunlight_is_soon_part_of_the_table_though_a_printed_line_crosses_it():
    line = patch(640, 360, 1400, 7, BLACK)
    scene = Scene(line)
    scene.net_sees()
    scene.show(line, patch(640, 360, 160, 160, WHITE, softness=40, opacity=0.3, layer=0), seconds=0.27)
    scene.background.unread[:] = False
    assert furniture(scene)


@pytest.mark.parametrize(("seconds", "is_table"), [(0.8, False), (1.6, True)])
def test_a_chip_is_part_of_the_table_once_there_has_been_time_to_ask_about_it(seconds, is_table):
    scene = Scene(fps=10)
    scene.show(Prop((art.chip, RED), x=640, y=360), seconds=seconds)
    assert furniture(scene) == is_table


@pytest.mark.parametrize(
    ("kind", "seconds", "is_table"),
    [("dice", 1.6, False), ("dice", 3.5, True), ("cards", 22, False), ("cards", 45, True)],
)
def test_a_resting_arm_is_part_of_the_table_only_after_long(kind, seconds, is_table):
    scene = Scene(kind=kind, fps=4 / seconds)
    scene.show(hand(640, 400), seconds=seconds)
    assert furniture(scene) == is_table


@pytest.mark.parametrize(
    ("kind", "width", "is_a_hand"),
    [("dice", 160, False), ("dice", 230, True), ("cards", 160, False), ("cards", 230, True)],
    ids=["a heap of dice", "a glove among dice", "a card", "a glove among cards"],
)
def test_a_thing_in_the_middle_that_the_net_misses_is_a_hand_if_it_is_bulky(kind, width, is_a_hand):
    scene = Scene(kind=kind)
    scene.net_sees()
    scene.show(patch(640, 360, width, width, WHITE))
    assert scene.occlusions.hands.any() == is_a_hand


@pytest.mark.parametrize(
    ("kind", "colour", "width", "is_a_hand"),
    [
        ("dice", RED, 78, False),
        ("dice", RED, 110, True),
        ("dice", BLACK, 120, False),
        ("dice", BLACK, 170, True),
        ("cards", RED, 22, False),
        ("cards", RED, 32, True),
        ("cards", BLACK, 22, False),
        ("cards", BLACK, 36, True),
    ],
    ids=[
        "a large die",
        "fingers among dice",
        "a black die and its shadow",
        "a black glove among dice",
        "a crumb",
        "a fingertip among cards",
        "a black crumb",
        "a gloved fingertip among cards",
    ],
)
def test_a_thing_at_the_edge_that_the_net_misses_is_a_hand_if_it_is_large_enough(
    kind, colour, width, is_a_hand
):
    scene = Scene(kind=kind, surface="linen")
    scene.net_sees()
    scene.show(patch(640, 720 - width / 2, width, width, colour))
    assert scene.occlusions.hands.any() == is_a_hand


def test_the_sides_and_the_shadow_of_a_die_are_part_of_it():
    scene, die = Scene(), Die(3, x=640, y=360)
    scene.show(patch(640, 360, 94, 94, WHITE, layer=-1, is_round=True), die)
    scene.read(seen(die))
    assert not scene.occlusions.unexplained.any()


def test_a_die_that_lies_against_another_is_not_part_of_it():
    scene, die, other = Scene(), Die(3, x=640, y=360), Die(5, x=706, y=360)
    scene.show(die, other)
    scene.read(seen(die))
    assert scene.occlusions.unexplained[scene.area(other)].mean() > 0.5


@pytest.mark.parametrize(
    ("beyond", "shows"), [(15, False), (24, True)], ids=["its shadow", "a card under it"]
)
def test_a_strip_beside_a_card_is_part_of_it_only_if_it_is_thin(beyond, shows):
    scene, card = Scene(kind="cards"), Card("KS", x=640, y=360)
    scene.show(patch(640 + beyond, 360, 126, 150, BLACK, layer=-1), card)
    scene.read(seen(card))
    assert scene.occlusions.unexplained.any() == shows


def test_a_first_die_that_rolls_in_at_the_edge_is_no_hand():
    scene = Scene(has_read_one=False)
    scene.net_sees()
    scene.show(Die(3, x=640, y=680, tilt=45, side_face=2))
    assert not scene.occlusions.hands.any()


def test_a_hand_is_seen_though_its_sleeve_is_of_the_felt_s_colour():
    scene, glove = Scene(), hand(640, 300)
    glove.sleeve, glove.size = art.SURFACES["green felt"], 0.65
    scene.show(glove)
    assert scene.occlusions.hands.any()


def test_a_glove_of_the_table_s_colour_that_barely_reaches_in_is_a_hand_among_cards():
    scene, glove = Scene(kind="cards", surface="oak"), hand(640, 679, "pinch")
    glove.skin = art.SURFACES["oak"]
    scene.show(glove)
    assert scene.background.cover.hands.any()


def test_a_row_of_dice_along_the_wall_is_no_hand_though_the_net_sees_fingertips():
    scene, dice = Scene(), [Die(face, x=500 + 80 * face, y=40) for face in (2, 3, 4)]
    scene.show(*dice)
    for die in dice:
        scene.read(seen(die))
    scene.net_sees(hands=dice)
    assert not any(scene.occlusions.holds(seen(die)) for die in dice)
