"""What people do over a tray, and what should be told of it. Tests and benchmarks both play these."""

from dataclasses import replace

from kiosk_drivers.painted_felt import Piece
from tests.vision.film import AWAY

THREE, FIVE, SIX = Piece(3, 300, 420, 10), Piece(5, 450, 560, 35), Piece(6, 520, 300, -20)
TWO, FOUR = Piece(2, 900, 450, 5, red=True), Piece(4, 1050, 560, 50, red=True)
KING, SEVEN, FACE_DOWN = Piece("KS", 250, 480, 2), Piece("7H", 950, 480, -3), Piece("??", 440, 480, 1)

STORIES = {"dice": [], "cards": []}
CONDITIONS = {
    "clean": (1, {}),
    "hand-held and compressed": (1, {"drift_pixels": 20, "noise": 6, "jpeg_quality": 40}),
    "15 frames a second, noisy": (0.5, {"noise": 10}),
    "60 frames a second, drifting": (2, {"drift_pixels": 8, "noise": 3}),
}
"""The film's pace, and the camera's flaws."""


def dice_story(story):
    STORIES["dice"].append(story)
    return story


def card_story(story):
    STORIES["cards"].append(story)
    return story


def first_throw(film):
    film.wait(6)
    film.throw(THREE, FIVE, SIX)
    film.expect(3, 5, 6)


def first_deal(film):
    """Start with two cards lying."""
    film.now = replace(film.now, pieces=(KING, SEVEN))
    film.expect("KS", "7H")


@dice_story
def the_same_numbers_thrown_again_count_again(film):
    first_throw(film)
    film.pick_up(THREE, FIVE, SIX)
    film.throw(replace(THREE, x=340, degrees=40), replace(FIVE, y=520), replace(SIX, x=800))
    film.expect(3, 5, 6)


@dice_story
def a_throw_that_lands_exactly_as_the_last_did_counts(film):
    first_throw(film)
    film.wait(3, pieces=())
    film.throw(THREE, FIVE, SIX)
    film.expect(3, 5, 6)


@dice_story
def a_second_batch_leaves_the_first_as_leftovers(film):
    first_throw(film)
    film.throw(TWO, replace(FOUR, face=3))
    film.expect(2, 3, leftovers=3)


@dice_story
def one_die_rolled_again_to_the_same_number_is_told_alone(film):
    first_throw(film)
    film.pick_up(SIX)
    film.throw(replace(SIX, x=560, degrees=15))
    film.expect(6, leftovers=2)


@dice_story
def a_throw_waits_for_its_slowest_die(film):
    film.wait(6)
    film.throw(THREE, FIVE, TWO, frames=18, late=[TWO])
    film.expect(2, 3, 5)


@dice_story
def two_people_throwing_a_moment_apart_make_one_throw(film):
    film.wait(6)
    film.throw(THREE, FIVE)
    film.throw(TWO, FOUR)
    film.expect(2, 3, 4, 5)


@dice_story
def a_nudge_is_no_throw(film):
    first_throw(film)
    film.move_hand((SIX.x, SIX.y - 120))
    film.move_hand((SIX.x + 30, SIX.y - 80), pushing=[SIX])
    film.move_hand(AWAY)
    film.wait()


@dice_story
def a_die_that_slides_on_its_own_is_no_throw(film):
    first_throw(film)
    for step in film.steps(10):
        film.shoot(pieces=(THREE, FIVE, replace(SIX, x=SIX.x + 150 * step, degrees=30 * step - 20)))
    film.wait()


@dice_story
def a_bumped_tray_is_no_throw(film):
    first_throw(film)
    film.wait(pieces=tuple(replace(die, x=die.x + 14, y=die.y - 9, degrees=0) for die in film.now.pieces))


@dice_story
def dice_swept_aside_are_no_throw(film):
    first_throw(film)
    film.move_hand((SIX.x, SIX.y))
    film.move_hand((1000, 250), 10, pushing=[SIX])
    film.wait(8)
    film.move_hand(AWAY)
    film.wait()


@dice_story
def picking_dice_up_is_no_throw(film):
    first_throw(film)
    film.pick_up(SIX)
    film.wait()
    film.pick_up(FIVE, THREE)
    film.wait()


@dice_story
def a_die_shown_on_the_palm_is_no_throw(film):
    film.wait(6)
    (die,) = film.move_hand((500, 300), holding=[Piece(4, *AWAY)])
    film.wait(15)
    film.move_hand(AWAY, holding=[die])
    film.wait(lifted=())


@dice_story
def a_hand_resting_on_the_dice_is_no_throw(film):
    first_throw(film)
    film.move_hand((FIVE.x + 20, FIVE.y))
    film.wait(200)
    film.move_hand(AWAY)
    film.wait()


@dice_story
def a_shadow_and_the_lights_are_no_throw(film):
    first_throw(film)
    for step in film.steps(8):
        film.shoot(shadow_x=600 * step - 200)
    film.wait()
    film.wait(shadow_x=None, light=(0.35, 0.5, 0.6))
    film.wait(light=(0.02, 0.02, 0.02))
    film.wait(light=(1.2, 1.1, 1.1))
    film.throw(TWO)
    film.expect(2, leftovers=3)


@dice_story
def a_camera_hunting_for_focus_is_no_throw(film):
    first_throw(film)
    film.wait(in_focus=False)
    film.wait(in_focus=True)


@dice_story
def a_hand_that_stays_in_view_does_not_hold_a_throw_up(film):
    film.wait(6)
    film.move_hand((1000, 120))
    film.throw(THREE, FIVE)
    film.expected.append((len(film.shots), ["3", "5"], 0))
    for to in [(1100, 200), (950, 150), (1100, 100)]:
        film.move_hand(to)


@dice_story
def a_leftover_that_is_knocked_stays_a_leftover(film):
    first_throw(film)
    film.throw(TWO, frames=5)
    for step in film.steps(2):
        film.shoot(pieces=(THREE, FIVE, replace(SIX, x=SIX.x + 30 * step), TWO))
    film.expect(2, leftovers=3)


@dice_story
def dice_from_under_a_cup_are_a_throw(film):
    film.wait(6)
    film.move_hand((THREE.x, THREE.y))
    film.wait(6, pieces=(THREE,))
    film.move_hand(AWAY)
    film.expect(3)


@card_story
def each_card_dealt_is_told_once_it_is_let_go(film):
    film.expect()
    film.deal(KING, linger=12)
    film.expect("KS")
    film.deal(FACE_DOWN)
    film.expect("KS", "BACK")
    film.deal(replace(SEVEN, face="KS"))
    film.expect("KS", "BACK", "KS")


@card_story
def a_hand_passing_over_cards_or_resting_on_them_is_no_change(film):
    first_deal(film)
    film.move_hand((KING.x, 600))
    film.move_hand((SEVEN.x, 520), 10)
    film.wait(60)
    film.move_hand(AWAY)
    film.wait()


@card_story
def a_card_that_is_peeked_at_is_never_told(film):
    film.now = replace(film.now, pieces=(KING, FACE_DOWN))
    film.expect("KS", "BACK")
    film.move_hand((FACE_DOWN.x, FACE_DOWN.y - 140))
    film.shoot(pieces=(KING,))
    (card,) = film.move_hand((470, 300), 3, holding=[replace(FACE_DOWN, face="9D")])
    film.wait(16)
    film.move_hand((FACE_DOWN.x, FACE_DOWN.y - 140), 3, holding=[card])
    film.shoot(pieces=(KING, FACE_DOWN), lifted=())
    film.move_hand(AWAY)
    film.wait()


@card_story
def a_card_turned_over_is_told(film):
    film.now = replace(film.now, pieces=(KING, FACE_DOWN))
    film.expect("KS", "BACK")
    film.move_hand((FACE_DOWN.x, FACE_DOWN.y))
    film.shoot(pieces=(KING, replace(FACE_DOWN, face="9D", x=450)))
    film.move_hand(AWAY)
    film.expect("KS", "9D")


@card_story
def a_card_is_told_again_only_if_it_changes_sides(film):
    first_deal(film)
    film.move_hand((KING.x, KING.y - 165))
    (king,) = film.move_hand((400, 300), pushing=[KING])
    film.move_hand(AWAY)
    film.wait()
    film.move_hand((king.x, king.y - 165))
    film.move_hand((760, 300), pushing=[king])
    film.move_hand(AWAY)
    film.expect("KS", "7H")


@card_story
def a_discard_and_a_cleared_tray_are_told(film):
    first_deal(film)
    film.pick_up(KING)
    film.expect("7H")
    film.pick_up(SEVEN)
    film.expect()


@card_story
def sweeping_up_is_told_as_one_change(film):
    first_deal(film)
    film.pick_up(KING, SEVEN)
    film.expect()


@card_story
def a_shadow_and_the_lights_change_no_cards(film):
    first_deal(film)
    for step in film.steps(8):
        film.shoot(shadow_x=400 * step - 200)
    film.wait()
    film.wait(shadow_x=None, light=(0.35, 0.5, 0.6))
    film.deal(FACE_DOWN)
    film.expect("KS", "7H", "BACK")


@card_story
def a_camera_hunting_for_focus_changes_no_cards(film):
    first_deal(film)
    film.wait(in_focus=False)
    film.wait(in_focus=True)


@card_story
def a_peek_under_way_when_watching_begins_is_never_told(film):
    film.now = replace(film.now, hand=(470, 300), lifted=(Piece("9D", 470, 440),))
    for x in (490, 470, 490):
        film.wait(2)
        film.move_hand((x, 300), 2, holding=film.now.lifted)
    film.move_hand(AWAY, holding=film.now.lifted)
    film.expect()


def play(film, frames, watcher):
    """Return what was told, in the form of `film.expected`, and how many frames late each was."""
    told = [settled for frame in frames if (settled := watcher.see(frame))]
    results = [(sorted(str(seen.value) for seen in s.reading.objects), len(s.leftovers)) for s in told]
    return results, [s.frame - rest for s, (rest, *_) in zip(told, film.expected, strict=False)]
