"""What the background model takes for a change, a shadow, a thing, and a new scene."""

import pytest

from tests.simulator.things import Card, Die
from tests.vision.track.scenes import BLACK, RED, SKIN, WHITE, Scene, disc, patch, seen, shadow


def test_a_grainy_picture_of_a_still_tray_shows_no_motion():
    scene = Scene(surface="black mat", noise=9)
    scene.show()
    assert scene.background.moved.mean() < 0.001


def test_a_thing_of_nearly_the_felt_s_colour_is_seen_to_arrive():
    scene, coaster = Scene(), patch(640, 360, 200, 200, (66, 104, 57))
    scene.show(coaster)
    assert scene.background.foreground[scene.area(coaster)].mean() > 0.9


@pytest.mark.parametrize(
    ("darkness", "softness", "fill"),
    [(0.4, 18, (0, 0, 0)), (0.6, 40, (0, 0, 0)), (0.24, 40, (75, 0, 0)), (0.5, 40, (55, 0, 0))],
    ids=["under a small lamp", "deep", "faint and bluish", "deep and bluish"],
)
def test_the_shadow_of_an_arm_covers_nothing(darkness, softness, fill):
    scene = Scene(surface="linen")
    scene.show(shadow(640, 600, 200, 600, darkness, softness, fill))
    assert scene.background.changed.mean() > 0.03
    assert scene.background.foreground.mean() < 0.002


def test_a_black_sleeve_is_no_shadow_though_it_is_out_of_focus():
    scene, sleeve = Scene(surface="linen"), shadow(640, 600, 260, 600, 0.85, 40)
    scene.show(sleeve)
    assert scene.background.foreground[scene.area(patch(640, 600, 100, 200, BLACK))].all()


def test_a_shadow_between_two_cards_does_not_join_them():
    scene, gap = Scene(surface="oak", kind="cards"), patch(640, 360, 30, 60, BLACK)
    scene.show(Card("KS", x=530, y=360), Card("9H", x=750, y=360), shadow(640, 360, 150, 170, 0.3, 16))
    assert not scene.background.foreground[scene.area(gap)].any()


def test_the_rim_of_a_tray_is_no_thing_when_the_camera_shakes():
    rim = patch(640, 40, 1600, 160, WHITE)
    scene = Scene(rim, surface="black mat")
    rim.y += 16
    scene.show(rim)
    assert scene.background.foreground.mean() < 0.002


def test_the_tray_is_still_known_when_one_of_two_lamps_goes_out():
    scene = Scene()
    scene.camera.gain = 0.55
    scene.show()
    assert not scene.background.is_lost and not scene.background.foreground.any()


def test_the_tray_is_still_known_with_three_arms_across_it():
    scene = Scene()
    scene.show(*(patch(x, 360, 160, 800, SKIN) for x in (250, 640, 1000)))
    assert not scene.background.is_lost


def test_a_blurred_sleeve_that_creeps_in_is_not_learnt_as_the_tray():
    scene, sleeve = Scene(), patch(-300, 360, 400, 200, (66, 104, 90), softness=50)
    for _ in range(30):
        sleeve.x += 17
        scene.show(sleeve, learning=True)
    assert scene.background.changed[scene.area(patch(150, 360, 100, 60, BLACK))].all()


def test_sunlight_that_comes_out_slowly_is_learnt_as_the_tray():
    scene = Scene()
    for step in range(15):
        scene.show(patch(400, 360, 300, 300, WHITE, opacity=step / 60), learning=True)
    assert not scene.background.foreground.any()


def test_a_crumb_does_not_keep_a_card_s_place_from_being_empty():
    scene, card = Scene(kind="cards"), Card("KS", x=640, y=360)
    scene.show(disc(640, 360, 20, WHITE))
    assert scene.background.is_unchanged(seen(card))


def test_a_die_has_gone_though_a_neighbour_juts_into_its_place():
    scene, gone = Scene(), Die(3, x=640, y=360)
    scene.net_sees()
    scene.show(patch(700, 360, 64, 64, RED))
    assert scene.background.is_bare(seen(gone))


def test_a_card_that_lay_there_from_the_start_does_not_stand_out_for_being_nudged():
    scene, card = Scene(Card("2C", x=640, y=360), kind="cards"), Card("2C", x=700, y=360)
    scene.show(card)
    assert not scene.background.stands_out(seen(card))


def test_a_likeness_of_a_hand_in_the_grain_stays_part_of_the_table_with_a_crumb_on_it():
    scene, knot = Scene(surface="oak"), patch(640, 360, 200, 200, BLACK)
    scene.show(patch(640, 360, 28, 28, RED))
    scene.net_sees(hands=[knot])
    assert not scene.background.cover.hands.any()


@pytest.mark.parametrize(("width", "is_an_arm"), [(420, True), (900, False)], ids=["a wide sleeve", "a rim"])
def test_what_reaches_a_card_as_watching_begins_is_an_arm_unless_it_runs_along_the_edge(width, is_an_arm):
    card, bulk = Card("KS", x=640, y=500), patch(640, 680, width, 200, RED)
    scene = Scene(card, bulk, kind="cards")
    scene.net_sees()
    place = scene.background.mask([seen(card)])
    assert scene.background.arms_on(place, place).any() == is_an_arm


def test_the_tray_is_not_known_under_a_newspaper():
    scene = Scene()
    scene.show(patch(320, 360, 640, 800, WHITE), patch(860, 360, 440, 800, RED))
    assert scene.background.is_lost
