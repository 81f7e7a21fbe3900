"""Telling a card that an unseen hand holds at the picture's edge from one that lies there."""

import cv2
import numpy as np
import pytest

from kiosk.vision.track.tremor import Tremors
from tests.simulator.things import Card
from tests.vision.track.scenes import CARD, PIXELS, ZOOM, Scene, seen

FPS = 20
MILLIMETRE = CARD / 63


def may_be_held(*spells, gap_mm=1):
    """Sway a card by so many millimetres for so many seconds, in turn. Return the answer at the end."""
    scene, card = Scene(kind="cards"), Card("9D", x=640, y=630 - gap_mm * MILLIMETRE)
    scene.show(card)
    track, tremors = scene.read(seen(card)), Tremors()
    sways = [sway for sway, seconds in spells for _ in range(round(seconds * FPS))]
    for frame, sway in enumerate(sways):
        shift = np.array([[1, 0, frame % 2 * sway * MILLIMETRE * ZOOM], [0, 1, 0]])
        picture = cv2.warpAffine(scene.camera.frame, shift, PIXELS, borderMode=cv2.BORDER_REPLICATE)
        answer = tremors.may_tremble(track, [], picture, scene.now + frame / FPS)
    return answer


@pytest.mark.parametrize(("sway_mm", "is_held"), [(0.14, False), (0.28, True)], ids=["a hum", "a hand"])
def test_a_card_is_held_if_it_sways_more_than_a_table_s_hum_would_make_it(sway_mm, is_held):
    assert may_be_held((sway_mm, 0.8)) == is_held


@pytest.mark.parametrize(("gap_mm", "is_held"), [(4, True), (8, False)])
def test_a_trembling_card_is_held_unless_there_is_room_to_see_the_fingers(gap_mm, is_held):
    assert may_be_held((1, 0.3), gap_mm=gap_mm) == is_held


@pytest.mark.parametrize(("seconds", "is_held"), [(0.4, True), (0.8, False)])
def test_a_card_is_laid_once_it_has_kept_still_for_longer_than_a_hand_can(seconds, is_held):
    assert may_be_held((0, seconds)) == is_held


@pytest.mark.parametrize(("seconds", "is_held"), [(0.85, True), (1.6, False)])
def test_a_card_that_has_long_trembled_must_keep_still_for_longer(seconds, is_held):
    assert may_be_held((1, 1.5), (0, seconds)) == is_held
