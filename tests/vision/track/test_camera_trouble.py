"""What the whole tracker makes of a camera that is slow, shaken, dark, covered or out of focus."""

from unittest import mock

import numpy as np
import pytest

from kiosk.vision.track import images
from tests.simulator.things import Card, Die
from tests.vision.track.scenes import BLACK, WHITE, CardTable, DiceTable, disc, hand, patch


def marks():
    """Print on the mat, by which the camera's drift can be followed."""
    return [patch(x, y, 24, 24, BLACK, layer=-1) for x in range(100, 1280, 180) for y in (90, 630)]


def test_a_slow_camera_that_repeats_its_frames_shows_no_die_at_rest_on_its_way():
    table = DiceTable(fps=30).opened(0.1)
    for face, y in ((1, 60), (2, 200), (4, 300), (6, 340), (6, 340), (6, 340)):
        table.camera.expose([Die(face, x=640, y=y)], 1)
        for _ in range(6):
            table.now += 1 / 30
            table.look()
    assert table.throws == [("thrown", "6")]


def test_a_throw_outlasts_a_short_stall():
    table = DiceTable().opened()
    table.roll_in(5, 640, 300)
    table.wait(0.47)
    table.drop_frames(0.45)
    table.wait(1)
    assert table.throws == [("thrown", "5")]


def test_a_die_that_is_turned_over_during_a_long_stall_was_not_thrown_so():
    table = DiceTable().opened()
    die = table.roll_in(5, 640, 300)
    table.wait(0.47)
    table.drop_frames(0.95)
    table.after(0.5, lambda: setattr(die, "face", 6))
    table.wait(1.5)
    assert table.throws == [("unseen", "6")]


def test_a_throw_is_seen_though_the_camera_sways():
    table = DiceTable(*marks(), fps=9).opened()
    table.roll_in(5, 640, 300, 0.33)
    table.play(8 / 9, lambda share: setattr(table.camera, "shift", np.array([round(share * 8) % 2 * 19, 0])))
    table.wait(0.5)
    assert table.throws == [("thrown", "5")]


def test_the_tray_is_not_called_empty_when_watching_begins_in_the_dark():
    table = CardTable(Card("KS", x=640, y=360))
    table.camera.gain = 0.04
    table.wait(1)
    table.camera.gain = 1
    table.wait(1)
    assert table.layouts == ["KS"]


def test_cards_are_read_by_candlelight():
    table = CardTable(Card("KS", x=640, y=360), noise=1)
    table.camera.gain = 0.15
    table.wait(1)
    assert table.layouts == ["KS"]


def test_nothing_is_forgotten_while_the_lights_are_down():
    table = CardTable(Card("KS", x=640, y=360)).opened()
    for gain in (0.19, 1):
        table.camera.gain = gain
        table.wait(0.7)
    assert table.layouts == []


def test_play_goes_on_when_the_lights_are_only_dimmed():
    table = CardTable().opened(0.2)
    table.camera.gain = 0.3
    table.add(Card("KS", x=640, y=360))
    table.wait(1.2)
    assert table.layouts[-1:] == ["KS"]


def test_a_sheet_that_is_passed_over_the_lens_changes_nothing():
    table = CardTable(Card("KS", x=640, y=360), fps=30).opened(0.4)
    sheet = table.add(patch(640, 360, 1400, 800, WHITE))
    table.wait(0.2)
    table.remove(sheet)
    table.wait(0.6)
    assert table.layouts == []


def test_a_hand_held_camera_that_has_steadied_for_a_while_still_idles():
    table = DiceTable(*marks(), Die(3, x=640, y=360), fps=9).opened()
    table.camera.shift = np.array([6, 0])
    table.wait(3.5)
    chip = table.add(disc(300, 300, 20, WHITE))
    table.wait(0.1)
    table.remove(chip)
    table.wait(0.8)
    table.camera.shift = np.array([10, 0])
    with mock.patch.object(images, "thumbnail", wraps=images.thumbnail) as look:
        table.wait(0.5)
    assert not look.called


def test_play_goes_on_when_the_lights_come_up_though_something_small_keeps_moving():
    table = CardTable(fps=10)
    table.camera.gain = 0.3
    table.opened(0.2).camera.gain = 1
    table.add(Card("KS", x=640, y=200))
    table.send(table.add(patch(60, 560, 76, 76, WHITE)), (1220, 560), 1.5)
    table.wait(1.4)
    assert table.layouts == ["KS"]


def test_dice_that_lie_there_while_the_lens_focuses_are_not_asked_about():
    table = DiceTable(*(Die(face, x=200 * face, y=360, angle=20 * face) for face in (2, 3, 5)), fps=9)
    table.camera.defocus_units = 22
    table.wait(0.5)
    table.play(0.3, lambda share: setattr(table.camera, "defocus_units", 22 * (1 - share)))
    table.wait(1)
    assert {arrival for arrival, _ in table.throws} <= {"lying"}


def test_a_card_that_is_held_while_the_lens_is_slow_to_focus_is_told_only_once_it_is_let_go():
    table = CardTable(Card("KS", x=640, y=360), holder := hand(640, 420, "pinch"), fps=9)
    table.camera.defocus_units = 44
    table.wait(2)
    table.camera.defocus_units = 0
    table.wait(1.2)
    assert not any(table.layouts)
    table.withdraw(holder)
    table.wait(1.2)
    assert table.layouts[-1] == "KS"


@pytest.mark.parametrize("fps", [8, 24])
def test_dice_that_lay_there_blurred_as_watching_began_are_not_asked_about(fps):
    random = np.random.default_rng(0)
    dice = [
        Die(int(random.integers(1, 7)), x=x, y=random.uniform(150, 570), angle=random.uniform(0, 90))
        for x in range(150, 1200, 160)
    ]
    table = DiceTable(*dice, fps=fps)
    table.camera.defocus_units = 60
    table.wait(1)
    table.play(1.5, lambda share: setattr(table.camera, "defocus_units", 60 * (1 - share)))
    table.wait(1.5)
    assert {arrival for arrival, _ in table.throws} <= {"lying"}
