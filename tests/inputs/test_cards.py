"""Real cards: following them, naming and fixing them, and telling them from the last hands'."""

import pytest

from kiosk.rig import Refused
from kiosk.table.messages import DeviceDown, DeviceUp, MotionChanged
from kiosk_drivers.camera.painted.tray import PaintedTray
from tests.inputs.cards_seen import doubts, leave_alone, restart, see


def test_a_whole_conflict_is_read_from_pictures(make_rig):
    rig = make_rig(camera=PaintedTray())
    rig.tap("Play Criminal Element", "Vera", "Nerve", "Moss", "No Trait")
    rig.lay("KS ?? ??", "9H ??")
    assert (rig.cards("Vera"), rig.cards("Moss")) == ("KS ?? ??", "9H ??")
    rig.press("next")
    rig.lay("KS AD 5C", "9H QC")
    assert rig.headline == "Vera wins by 2"


def test_it_scores_only_once_no_back_remains(dealt):
    dealt.tap("Showdown")
    see(dealt, "KS 7D", "9H ??")
    assert (dealt.headline, "turned over" in dealt.notices) == ("", True)
    see(dealt, "KS 7D", "9H 6C")
    assert dealt.headline == "Vera wins by 2"


def test_nothing_scores_before_a_calm_or_a_call_while_a_hand_may_yet_draw(dealt):
    see(dealt, "KS 7D", "9H 6C")
    assert dealt.headline == ""
    dealt.tap("Showdown")
    assert dealt.headline == "Vera wins by 2"


def test_a_showdown_called_in_mid_motion_waits_for_the_cards_to_rest(dealt):
    dealt.post(MotionChanged("moving"))
    dealt.tap("Showdown")
    see(dealt, "KS 7D", "9H 6C")
    see(dealt, "KS 7D 4S", "9H 6C")
    dealt.post(MotionChanged("read"))
    assert dealt.headline == "Vera wins by 6"


@pytest.mark.parametrize(
    ("left", "right", "cause"),
    [
        ("KS JOKER", "9H 6C", "Jokers are out"),
        ("KS 7D 7D", "9H 6C", "7♦ is there twice"),
    ],
)
def test_a_hand_that_cannot_be_is_not_scored(dealt, left, right, cause):
    dealt.tap("Showdown")
    see(dealt, left, right)
    assert (dealt.headline, cause in dealt.notices) == ("", True)


@pytest.mark.parametrize(("answer", "total"), [("It is still in the hand", 18), ("It was misread", 15)])
def test_a_face_up_card_that_is_out_of_sight_is_asked_about(dealt, answer, total):
    see(dealt, "KS ?? 3D", "9H ??")
    dealt.tap("Showdown")
    see(dealt, "KS 5D", "9H 6C")
    dealt.tap("Score the tray")
    assert dealt.question == "Vera's 3♦ has gone out of sight"
    dealt.tap(answer)
    assert (bool(dealt.headline), dealt.hand("Vera").total) == (True, total)


def test_a_face_up_card_that_comes_back_into_sight_needs_no_answer(dealt):
    dealt.tap("Showdown")
    see(dealt, "- 7D 4D", "9H 6C")
    assert dealt.question == "Vera's K♠ has gone out of sight"
    see(dealt, "KS 7D 4D", "9H 6C")
    assert dealt.headline == "Vera wins by 6"


def test_cards_still_held_in_the_hand_are_waited_for(dealt):
    see(dealt, "KS", "9H")
    dealt.tap("Showdown")
    assert dealt.headline == ""
    dealt.tap("Score the tray")
    assert dealt.headline == "Vera wins by 1"


def test_an_unread_card_is_asked_about_at_the_showdown_and_not_before(dealt):
    see(dealt, "KS ?", "9H 6C")
    assert dealt.question == "Deal and draw"
    dealt.tap("Showdown")
    assert dealt.question == "Which card is at mark A?"
    dealt.tap("A♦")
    assert dealt.headline == "Vera wins by 6"


def test_a_card_on_the_line_is_asked_about(dealt):
    dealt.tap("Showdown")
    see(dealt, "KS", "9H 6C", on_the_line="8D")
    dealt.tap("Vera's")
    assert dealt.headline == "Vera wins by 3"


def test_a_fixed_card_stays_fixed_however_often_it_is_misread(dealt):
    dealt.touch(dealt.hand("Vera").cards[0].fix)
    dealt.tap("Q♠", "Showdown")
    see(dealt, "KS 7D", "9H 6C")
    assert (dealt.cards("Vera"), dealt.hand("Vera").cards[0].source) == ("QS 7D", "typed")


def test_a_fix_after_the_score_rescores(scored):
    scored.touch(scored.hand("Moss").cards[1].fix)
    scored.tap("9♣")
    assert scored.headline == "Moss wins by 1"


@pytest.mark.parametrize(
    ("answer", "headline"), [("Count it", "Vera wins by 6"), ("It is a discard", "Vera wins by 2")]
)
def test_a_card_that_comes_late_is_asked_about(scored, answer, headline):
    see(scored, "KS 7D 4S", "9H 6C")
    assert doubts(scored) == ["4♠"]
    scored.tap(answer)
    assert (scored.headline, scored.question) == (headline, "Who is in Conflict next?")


def test_the_last_conflicts_cards_are_not_read_into_the_next(scored):
    scored.tap("Next round")
    see(scored, "KS 7D", "9H")
    assert (scored.view.tray.state, scored.cards("Vera")) == ("clear", "")
    see(scored)
    see(scored, "KS ??", "2H ??")
    assert scored.cards("Vera") == "KS ??"


def test_three_hands_lie_in_their_own_parts_and_are_one_showdown(camera):
    camera.tap("Vera", "No Trait", "Several")
    camera.tick("Moss", "Dutch")
    camera.tap("Deal: all")
    see(camera, "KS ?? - - - - 9H", "?? - - - AS ??")
    assert [hand.place for hand in camera.view.scene.hands] == ["left", "middle", "right"]
    assert camera.view.tray.owners == ("Vera", "Moss", "Dutch")
    camera.tap("Showdown")
    see(camera, "KS 7D - - - - 9H", "6C - - - AS QS")
    assert camera.headline == "Dutch wins by 4"


def test_a_camera_that_fails_in_mid_hand_asks_and_never_redeals_by_itself(dealt):
    dealt.post(DeviceDown("camera", "The camera is unplugged."))
    assert dealt.question == "The camera has stopped"
    dealt.tap("Type Vera's cards")
    dealt.stack_deck("2C 3C")
    dealt.tap("Redeal Moss's", "Keep the best")
    with pytest.raises(Refused):
        dealt.enter("7D 8D")
    assert "K♠ lay face up" in dealt.error
    dealt.enter("KS 7D")
    assert dealt.headline == "Vera wins by 12"


def test_a_camera_that_comes_back_carries_on(dealt):
    dealt.post(DeviceDown("camera", "The camera is unplugged."))
    dealt.post(DeviceUp("camera", "a camera"))
    assert (dealt.question, dealt.cards("Vera")) == ("Deal and draw", "KS")


def test_a_typed_hand_keeps_its_side_of_the_tray(dealt):
    dealt.tap("Menu", "Type or redeal", "Type Vera's cards", "Showdown")
    see(dealt, "KS 2D", "9H 2C")
    dealt.enter("KS 2D")
    assert dealt.headline == "Vera wins by 1"


def test_an_answer_about_one_card_does_not_name_the_next_in_its_place(dealt):
    dealt.tap("Showdown")
    see(dealt, "KS ?", "9H 6C")
    dealt.tap("A♦", "Next round", "Showdown")
    see(dealt, "5S 2C?", "8H 7C")
    assert dealt.question == "Which card is at mark A?"


def test_a_face_up_card_is_only_forgotten_when_someone_says_that_it_was_dealt_again(dealt):
    see(dealt, "- QD ??", "- 2H ??")
    assert dealt.cards("Vera") == "KS QD ??"
    dealt.tap("They were dealt again")
    assert dealt.cards("Vera") == "QD ??"
    assert "Vera no longer has K♠." in dealt.view.history


def test_an_unreadable_card_that_comes_late_is_asked_about(scored):
    see(scored, "KS 7D ?", "9H 6C")
    scored.tap("4♠", "Count it")
    assert scored.headline == "Vera wins by 6"


def test_fixing_a_misread_face_up_card_lets_the_showdown_score(dealt):
    dealt.tap("Showdown")
    see(dealt, "KC 7D", "9H 6C")
    dealt.tap("Fix", "Vera: K♠", "K♣")
    assert dealt.headline == "Vera wins by 2"


def test_a_card_that_the_camera_missed_can_be_added(scored):
    scored.tap("Fix", "Vera: a missed card", "4♠")
    assert scored.headline == "Vera wins by 6"


def test_an_undone_showdown_stays_undone_while_the_cards_lie_there(scored):
    scored.tap("Undo", "Undo it", "Menu", "Back")
    assert scored.headline == ""


def test_a_misreading_that_makes_the_hand_impossible_can_be_corrected(dealt):
    dealt.tap("Showdown")
    see(dealt, "KS 7D 7D", "9H 6C")
    dealt.tap("A card is misread", "7♦", "Not a card")
    assert dealt.headline == "Vera wins by 2"


def test_picking_cards_up_to_choose_is_not_turning_them_over(dealt):
    dealt.tap("Showdown")
    see(dealt, "KS", "9H")
    assert dealt.headline == ""
    assert dealt.notices.endswith("If that is all for Vera and Moss, press Score the tray.")
    see(dealt, "KS 7D", "9H 6C")
    assert dealt.headline == "Vera wins by 2"


def test_calling_for_the_score_does_not_waive_a_back_that_turns_up_later(dealt):
    see(dealt, "KS", "9H")
    dealt.tap("Showdown")
    dealt.post(MotionChanged("moving"))
    dealt.tap("Score the tray")
    see(dealt, "KS 7D", "9H ??")
    dealt.post(MotionChanged("read"))
    assert dealt.headline == ""


def test_the_last_conflicts_cards_are_known_for_old_after_a_restart(scored):
    scored.tap("Next round")
    scored.restart()
    scored.post(DeviceUp("camera", "a camera"))
    see(scored, "KS 7D", "9H 6C")
    assert (scored.view.tray.state, scored.cards("Vera")) == ("clear", "")


def test_a_fix_follows_its_card_about_and_an_undo_ends_it(dealt):
    dealt.tap("Fix", "Vera: K♠", "5♠")
    see(dealt, "- KS ?? ??", "9H ??")
    assert dealt.cards("Vera") == "5S ?? ??"
    dealt.tap("Undo")
    see(dealt, "KS ?? 2D", "9H ??")
    assert dealt.cards("Vera") == "KS 2D ??"


def test_an_undone_showdown_is_not_scored_again_by_the_same_reading(scored):
    scored.tap("Undo", "Undo it")
    see(scored, "KS 7D", "9H 6C")
    assert scored.headline == ""
    scored.tap("Score the tray")
    assert scored.headline == "Vera wins by 2"


def test_cards_dealt_before_the_conflict_is_set_up_count_but_are_not_shown_until_then(camera):
    see(camera, "KS ??", "9H ??")
    assert camera.view.tray.still is None
    camera.tap("Vera", "Nerve", "Moss", "No Trait")
    assert (camera.cards("Vera"), camera.view.tray.still is None) == ("KS ??", False)


def test_a_discard_left_face_down_is_not_dealt_into_the_next_conflict(drawn):
    drawn.tap("Showdown")
    see(drawn, "KS 7D ??", "9H 10C")
    drawn.tap("Score the tray", "Next round")
    see(drawn, "- - ??")
    assert drawn.view.tray.state == "clear"


def test_old_cards_that_come_into_focus_after_a_restart_are_still_old(scored):
    scored.tap("Next round")
    scored.restart()
    scored.post(DeviceUp("camera", "a camera"))
    see(scored)
    see(scored, "KS 7D", "9H 6C")
    assert (scored.view.tray.state, scored.cards("Vera")) == ("clear", "")


def test_pressing_next_over_the_last_hands_does_not_score_them_again(scored):
    scored.tap("Next round")
    scored.press("next", "next", "next")
    assert scored.headline == ""


def test_a_card_in_nobody_s_corner_is_not_said_to_lie_on_the_line(camera):
    camera.tap("A crew")
    camera.tick("Vera", "Moss", "Dutch", "Ines")
    camera.tap("Inspector Crane", "No Trait", "Deal", "Showdown")
    leave_alone(camera, right="- " * 48 + "8D")
    assert camera.question == "Card A lies in nobody's corner. Whose is it?"


@pytest.mark.parametrize("restarts", [False, True])
def test_cards_dealt_beside_old_ones_for_a_conflict_that_is_called_off_are_old_too(scored, restarts):
    scored.tap("Next round")
    if restarts:
        restart(scored)
    see(scored, "KS 2C 4C", "2H JH")
    scored.tap("Menu", "Call off the Conflict", "Vera", "Nerve", "Moss", "No Trait")
    see(scored, "- 2C 4C", "2H JH")
    assert (scored.view.tray.state, scored.cards("Vera")) == ("clear", "")
