"""When the whole tracker takes dice to have stopped, and what it then says of them."""

from dataclasses import replace

import numpy as np
import pytest

from kiosk.vision.detect.reader import Reader
from tests.simulator.things import Die
from tests.vision.track.scenes import BLACK, WHITE, DiceTable, disc, hand, outlined, patch


def test_a_die_that_appears_between_two_quick_frames_was_not_seen_to_be_thrown():
    table = DiceTable().opened()
    table.add(Die(5, x=640, y=360))
    table.wait(0.6)
    assert table.throws == [("unseen", "5")]


def test_a_die_that_rolls_in_between_two_slow_frames_is_thrown():
    table = DiceTable(fps=7).opened()
    table.add(Die(5, x=640, y=360))
    table.wait(0.8)
    assert table.throws == [("thrown", "5")]


@pytest.mark.parametrize(("faces", "seconds"), [((1, 3, 5), 2), ((1, 3, 5), 5), ((4,), 5)])
def test_dice_that_lie_there_while_the_lens_is_slow_to_focus_are_not_thrown(faces, seconds):
    table = DiceTable(*(Die(face, True, x=200 * face, y=360, angle=20 * face) for face in faces), fps=9)
    table.camera.defocus_units = 70
    table.wait(seconds)
    table.play(0.3, lambda share: setattr(table.camera, "defocus_units", 70 * (1 - share)))
    table.wait(1.2)
    assert table.throws and "thrown" not in dict(table.throws)


def test_dice_that_roll_in_and_stop_along_the_edge_are_thrown():
    table = DiceTable(fps=12).opened()
    for place, face in enumerate((2, 3, 6)):
        table.tumble(
            Die(face), np.array([400.0, 830]), np.array([500.0 + 100 * place, 668]), 0.5 + place / 10
        )
    table.wait(1.3)
    assert table.throws == [("thrown", "236")]


@pytest.mark.parametrize("fps", [8, 15])
@pytest.mark.parametrize("leftover", [True, False], ids=["a leftover", "just set down"])
def test_a_die_that_a_fingertip_tips_over_is_not_thrown(leftover, fps):
    die = Die(5, x=640, y=360, side_face=6)
    table = DiceTable(*[die] * leftover, fps=fps).opened()
    finger = table.add(hand(640, 405, "pinch"), *[die] * (not leftover))
    table.wait(0.5)

    def tip(share):
        die.y, die.tilt, die.angle = 360 - 64 * share, int(share * 5) * 15, 15 * share
        if share == 1:
            die.face, die.tilt = 6, 0

    table.animate(0.3, tip)
    table.wait(0.15)
    table.withdraw(finger)
    table.wait(1)
    assert table.throws in ([("placed", "6")], [("shaken", "6")])


@pytest.mark.parametrize("fps", [10, 30])
def test_a_die_that_is_pushed_in_and_coasts_on_is_asked_about(fps):
    table = DiceTable(fps=fps).opened()
    pusher, die = table.add(hand(640, 800, "pinch")), table.add(Die(4, x=640, y=765))
    table.glide([pusher, die], np.array([0, -260.0]), 0.6)
    start = die.y
    table.animate(0.3, lambda share: setattr(die, "y", start - 110 * (1 - (1 - share) ** 2)))
    table.withdraw(pusher)
    table.wait(1)
    assert table.throws in ([("slid", "4")], [("shaken", "4")])


@pytest.mark.parametrize("fps", [12, 30])
def test_a_die_that_fingertips_twist_as_they_leave_it_is_not_thrown(fps):
    table = DiceTable(fps=fps).opened()
    fingers, die = table.add(hand(640, 800, "pinch")), table.add(Die(4, x=640, y=765))
    table.glide([fingers, die], np.array([0, -200.0]), 0.5)
    table.animate(0.3, lambda share: setattr(die, "angle", 60 * share))
    table.withdraw(fingers)
    table.wait(1)
    assert table.throws and "thrown" not in dict(table.throws)


def test_a_die_that_is_tossed_and_lands_as_it_lay_is_asked_about_if_it_is_still_turning():
    die = Die(5, x=640, y=360)
    table = DiceTable(die, fps=12).opened()
    palm = table.add(hand(640, 200))
    table.wait(0.8)
    die.angle = 30
    table.remove(palm)
    table.play(0.25, lambda share: setattr(die, "angle", 40 - 10 * (1 - share**2)))
    table.wait(0.8)
    assert table.throws == [("shaken", "5")]


def test_dice_on_a_board_that_someone_holds_are_told_without_waiting_for_it_to_keep_still():
    table = DiceTable(fps=15).opened()
    dice = [table.roll_in(3, 500, 300), table.roll_in(5, 760, 340)]
    table.wait(0.5)
    for die in dice:
        table.send(die, die.at + np.array([135, 0]), 1)
    table.wait(0.55)
    assert table.throws == [("thrown", "35")]


def test_dice_wait_for_a_hand_that_hovers_a_die_s_width_away_since_it_may_hide_more():
    table = DiceTable().opened()
    thrower = table.add(hand(640, 460))
    table.roll_in(5, 640, 340, 0.4)
    table.wait(0.3)
    table.add(Die(2, x=640, y=620))
    table.wait(0.6)
    table.remove(thrower)
    table.wait(1)
    assert [faces for _, faces in table.throws] == ["25"]


@pytest.mark.parametrize(("gap", "seconds"), [(70, 1), (160, 0.45)], ids=["near", "well clear"])
def test_a_resting_hand_does_not_hold_up_a_throw_for_long(gap, seconds):
    table = DiceTable().opened()
    table.add(hand(640, 340 + 32 + gap))
    table.roll_in(5, 640, 340, 0.4)
    table.wait(0.4 + seconds)
    assert table.throws == [("thrown", "5")]


def test_a_die_that_teeters_is_read_after_its_last_tip():
    table = DiceTable(fps=9).opened()
    die = table.roll_in(5, 640, 340, 0.4)
    table.wait(0.55)
    die.face, die.x = 3, die.x + 40
    table.wait(0.8)
    assert table.throws == [("thrown", "3")]


@pytest.mark.parametrize(("fps", "seconds"), [(15, 0.3), (5, 0.45)])
def test_a_throw_is_told_soon_after_it_stops(fps, seconds):
    table = DiceTable(fps=fps).opened(0.8)
    table.roll_in(5, 640, 340, 0.6)
    table.wait(0.6 + seconds)
    assert table.throws == [("thrown", "5")]


def test_a_die_that_creeps_is_read_after_it_has_tipped():
    table = DiceTable().opened()
    die = table.roll_in(5, 640, 340, 0.4)
    table.wait(0.4)
    table.wait_till(table.send(die, (665, 340), 0.33))
    die.face = 3
    table.wait(0.8)
    assert table.throws == [("thrown", "3")]


def test_a_die_on_a_table_that_quivers_is_told_as_soon_as_any():
    table = DiceTable().opened()
    die = table.roll_in(5, 640, 340, 0.4)
    table.wait(0.4)
    for frame in range(7):
        die.x += 2 * (-1) ** frame
        table.wait(1 / 15)
    assert table.throws == [("thrown", "5")]


def test_a_throw_waits_three_seconds_for_a_die_that_spins():
    table = DiceTable(fps=6).opened()
    table.roll_in(5, 400, 340, 0.4)
    die = table.roll_in(2, 800, 340, 0.4)
    table.wait(0.4)
    table.play(3, lambda share: setattr(die, "angle", 750 * share))
    table.wait(0.7)
    assert table.throws == [("thrown", "25")]


@pytest.mark.parametrize(
    ("width", "faces"),
    [(31, "5"), (64, "5?"), (94, "5?"), (135, "5")],
    ids=["bead", "die", "large die", "lid"],
)
def test_what_rolls_in_with_a_throw_and_cannot_be_read_is_asked_about_if_it_is_of_a_die_s_size(width, faces):
    table = DiceTable(
        fps=9, misread=lambda dice: [die for die in dice if die.value and die.size < 36]
    ).opened()
    table.roll_in(5, 400, 340, 0.4)
    table.send(table.add(patch(800, -60, width, width, WHITE, thickness=3)), (800, 340), 0.4)
    table.wait(1.7)
    assert table.throws == [("thrown", faces)]


def test_a_die_that_a_hand_leaves_behind_was_set_down():
    table = DiceTable(fps=9).opened()
    setter = table.add(hand(640, 260))
    table.wait(0.3)
    table.add(Die(5, x=640, y=320))
    table.withdraw(setter)
    table.wait(0.6)
    assert table.throws == [("placed", "5")]


@pytest.mark.parametrize(("die_y", "drawn_back"), [(300, 140), (250, 60)])
def test_a_die_that_a_brisk_hand_is_already_clear_of_was_not_thrown(die_y, drawn_back):
    table = DiceTable(fps=9).opened()
    setter = table.add(hand(640, 330))
    table.wait(0.3)
    table.add(Die(5, x=640, y=die_y))
    setter.y += drawn_back
    table.wait(0.12)
    table.remove(setter)
    table.wait(0.6)
    assert [arrival for arrival, _ in table.throws] in (["placed"], ["unseen"])


@pytest.mark.parametrize(("face", "opacity"), [(3, 1), (1, 0.08)], ids=["a centre spot", "a faint stain"])
def test_a_white_die_that_lands_on_a_mark_on_a_white_cloth_is_not_taken_for_the_mark(face, opacity):
    cloth = patch(640, 340, 400, 400, WHITE, layer=-2)
    table = DiceTable(cloth, disc(640, 340, 16, BLACK, opacity=opacity, layer=-1), fps=9)
    table.misread = lambda dice: dice if table.lying(Die) else []
    table.opened().roll_in(face, 640, 340)
    table.wait(1.2)
    assert table.throws == [("thrown", str(face))]


def test_a_cocked_die_is_known_by_one_with_pips_that_came_before_a_handful_with_numerals():
    table = DiceTable(fps=9, size=(960, 540)).opened(0.2)
    table.add(Die(6, x=150, y=150))
    table.wait(0.5)
    table.misread = lambda dice: [replace(die, mark=(die.x, die.y, die.size, 0)) for die in dice]
    table.add(*(Die(face, x=200 * face, y=600) for face in range(1, 6)))
    table.wait(0.5)
    # The reader is sure of one of the two faces that it shows.
    table.misread = lambda dice: [outlined(662 * 1.5, 300 * 1.5, 84, 84, "6", sides=6)]
    table.add(Die(6, x=640, y=300, tilt=45, side_face=4))
    table.wait(0.6)
    assert [faces for _, faces in table.throws] == ["6", "12345", "?"]


@pytest.mark.parametrize("fps", [15, 24])
def test_leftovers_that_are_pushed_aside_and_coast_on_are_not_asked_about(fps):
    dice = [Die(face, x=x, y=450) for face, x in ((4, 400), (2, 540), (5, 680))]
    table = DiceTable(*dice, fps=fps).opened()
    fingers = table.hand_for(dice[0].at, "open", "bottom")
    for die in dice:
        table.touch(fingers, die.at - (0, 20))
        table.glide([fingers, die], np.array([0, -110.0]), 0.3)
        table.wait_till(table.send(die, die.at - (0, 70), 0.15))
    table.withdraw(fingers)
    table.wait(1.5)
    assert {arrival for arrival, _ in table.throws} <= {"placed"}


def test_a_die_that_is_gathered_before_the_last_has_stopped_is_still_in_the_throw_s_picture():
    table = DiceTable().opened()
    table.roll_in(5, 300, 560, 0.3)
    last = table.roll_in(2, 1000, 300, 2.2)
    table.wait(0.7)
    table.add(hand(300, 420))
    table.wait(0.3)
    table.things = [last]
    table.wait(2)
    (told,) = table.told
    assert sorted(Reader("dice").read(told.still).faces) == sorted(told.reading.faces) == ["2", "5"]
