"""Real cards: which way up each was dealt, and whether all have been shown."""

from dataclasses import replace

import cv2
import pytest

from kiosk.rig.harness import recording
from kiosk.rig.sightings import settled
from kiosk.table.messages import DeviceUp
from kiosk.vision.track.settled import Reach
from kiosk_drivers.camera.painted.felt import Piece, paint
from tests.inputs.cards_seen import discards, doubts, leave_alone, restart, see


def test_a_hand_that_is_turned_over_whole_keeps_its_best_cards(drawn):
    drawn.tap("Showdown")
    see(drawn, "KS 9D 8C 2D", "9H 10C")
    assert (drawn.headline, drawn.hand("Vera").total, discards(drawn, "Vera")) == (
        "Vera wins by 2",
        21,
        ["8C"],
    )


def test_one_tap_counts_the_discards_for_someone_who_means_to_bust(drawn):
    drawn.tap("Showdown")
    see(drawn, "KS 9D 8C 2D", "9H 10C")
    drawn.tap("Count Vera's 8♣")
    assert (drawn.hand("Vera").total, drawn.headline) == (29, "Moss wins by 10")


def test_fixing_a_discard_chooses_the_best_hand_again(drawn):
    drawn.tap("Showdown")
    see(drawn, "KS 9D 8C 5D", "9H 10C")
    drawn.tap("Fix", "Vera: 8♣", "A♣")
    assert (drawn.cards("Vera"), discards(drawn, "Vera")) == ("KS 9D AC 5D", ["9D", "5D"])


def test_a_card_drawn_face_up_counts_even_if_it_busts(dealt):
    see(dealt, "KS ?? QD", "9H ??")
    see(dealt, "KS ?? QD 5C", "9H ??")
    dealt.tap("Showdown")
    see(dealt, "KS 2D QD 5C", "9H 10C")
    assert (dealt.hand("Vera").total, discards(dealt, "Vera")) == (25, ["2D"])


def test_a_back_that_is_turned_just_as_another_is_dealt_is_not_taken_for_a_face_up_draw(dealt):
    see(dealt, "KS ??", "9H ??")
    see(dealt, "KS 8D ??", "9H ??")
    dealt.tap("Showdown")
    leave_alone(dealt, "KS 8D 9C", "9H 10C")
    assert (dealt.headline, dealt.question) == ("", "How was Vera's 8♦ dealt?")


def test_a_hand_that_shows_fewer_cards_than_it_was_dealt_waits_for_one_press(drawn):
    drawn.tap("Showdown")
    leave_alone(drawn, "KS 7D ??", "9H 10C")
    assert (drawn.headline, drawn.cards("Vera")) == ("", "KS 7D ??")
    drawn.tap("Score the tray")
    assert drawn.headline == "Moss wins by 2"


def test_no_press_is_needed_if_no_hidden_card_could_change_the_total(drawn):
    drawn.tap("Showdown")
    see(drawn, "KS AD", "9H 10C")
    assert drawn.headline == "Vera wins by 2"


def test_a_second_press_of_next_does_not_score_cards_that_are_all_still_face_down(drawn):
    drawn.press("next", "next")
    assert (drawn.headline, drawn.question) == ("", "The tray still has 4 cards face down")


def test_turning_everything_over_is_a_showdown_at_once_if_nobody_may_draw(drawn):
    see(drawn, "KS 9D 8C 2D", "9H 10C")
    assert (drawn.headline, discards(drawn, "Vera")) == ("Vera wins by 2", ["8C"])


def test_a_hand_that_may_draw_can_take_back_a_card_turned_by_accident(dealt):
    see(dealt, "KS 5D", "9H 10C")
    see(dealt, "KS ??", "9H 10C")
    see(dealt, "KS ?? ??", "9H 10C")
    assert dealt.headline == ""
    leave_alone(dealt, "KS 5D 6C", "9H 10C")
    assert dealt.headline == "Vera wins by 2"


def test_a_hand_under_a_vice_is_given_time_to_draw_after_the_other_is_turned(camera):
    camera.tap("Vera", ":Nerve:Vice", "Moss", "No Trait")
    see(camera, "KS 4D", "9H ??")
    see(camera, "KS 4D", "9H 10C")
    assert camera.headline == ""
    leave_alone(camera, "KS 4D 6C", "9H 10C")
    assert camera.headline == "Vera wins by 1"


@pytest.mark.parametrize("pause", [False, True])
def test_a_draw_that_is_dealt_face_down_and_turned_first_is_asked_about(dealt, pause):
    look = leave_alone if pause else see
    see(dealt, "KS ?? ??", "9H ??")
    look(dealt, "KS ?? ??", "9H ??")
    look(dealt, "KS ?? 8S", "9H ??")
    see(dealt, "KS 9D 8S", "9H 10C")
    leave_alone(dealt, "KS 9D 8S", "9H 10C")
    assert dealt.question == "How was Vera's 8♠ dealt?"


def test_hidden_cards_may_be_turned_in_any_order_once_they_have_lain_a_while(dealt):
    leave_alone(dealt, "KS ?? ??", "9H ??")
    leave_alone(dealt, "KS ?? ??", "9H ??")
    see(dealt, "KS ?? 8S", "9H ??")
    see(dealt, "KS 9D 8S", "9H 10C")
    leave_alone(dealt, "KS 9D 8S", "9H 10C")
    assert discards(dealt, "Vera") == ["8S"]


def test_faces_that_turn_up_elsewhere_do_not_account_for_a_back_that_has_gone(dealt):
    dealt.tap("Showdown")
    see(dealt, "KS - 2C 3C", "9H 10C")
    assert (dealt.headline, "Score the tray" in dealt.notices) == ("", True)


def test_cards_turned_over_early_are_still_hidden_cards_after_a_restart(drawn):
    see(drawn, "KS 9D 8C 2D", "9H ??")
    drawn.restart()
    drawn.post(DeviceUp("camera", "a camera"))
    see(drawn, "KS 9D 8C 2D", "9H ??")
    drawn.tap("Showdown")
    see(drawn, "KS 9D 8C 2D", "9H 10C")
    assert drawn.hand("Vera").total == 21


def test_of_two_cards_dealt_face_down_the_one_turned_up_counts(camera):
    camera.tap("Vera", "Nerve", "Moss", "No Trait")
    see(camera, "?? ?? ??", "9H ??")
    see(camera, "5S ?? ??", "9H ??")
    camera.tap("Showdown")
    see(camera, "5S KD QD", "9H 10C")
    assert camera.hand("Vera").total == 15


@pytest.mark.parametrize(("answer", "total"), [("Face up", 18), ("Face down", 21)])
def test_a_card_turned_up_beside_backs_is_asked_about_if_its_facing_matters(drawn, answer, total):
    leave_alone(drawn, "KS 8C ?? ??", "9H ??")
    drawn.tap("Showdown")
    see(drawn, "KS 8C 6D 5D", "9H 10C")
    assert (drawn.question, doubts(drawn)) == ("How was Vera's 8♣ dealt?", ["8♣"])
    drawn.tap(answer)
    assert drawn.hand("Vera").total == total


def test_a_face_up_draw_while_the_hidden_card_is_in_hand_does_not_complete_the_hand(dealt):
    see(dealt, "KS", "9H ??")
    see(dealt, "KS - 5C", "9H ??")
    dealt.tap("Showdown")
    leave_alone(dealt, "KS - 5C", "9H 10C")
    assert dealt.headline == ""


def test_cards_that_never_lay_on_the_tray_may_be_followed_by_more(camera):
    camera.tap("Vera", "Nerve", "Moss", "No Trait")
    see(camera, "KS", "9H")
    camera.tap("Showdown")
    leave_alone(camera, "KS 7D", "9H 10C")
    assert camera.headline == ""


def test_after_a_restart_in_the_showdown_the_count_of_cards_is_not_assumed(drawn):
    drawn.tap("Showdown")
    drawn.restart()
    drawn.post(DeviceUp("camera", "a camera"))
    leave_alone(drawn, "KS 7D", "9H 10C")
    assert drawn.headline == ""


@pytest.mark.parametrize("look_away", [restart, lambda rig: rig.tap("Pause", "Resume")])
def test_cards_that_turn_up_while_the_camera_is_not_looking_are_not_taken_for_face_up(dealt, look_away):
    look_away(dealt)
    see(dealt, "KS 9D 8C ??", "9H ??")
    see(dealt, "KS 9D 8C 2C", "9H 9C")
    leave_alone(dealt, "KS 9D 8C 2C", "9H 9C")
    assert dealt.question.startswith("How was Vera's")
    while dealt.question.startswith("How was"):
        dealt.tap("Face down")
    assert dealt.hand("Vera").total == 21


def test_cards_may_be_turned_over_at_leisure(drawn):
    for hand in ("KS 9D ?? ??", "KS 9D 8C ??", "KS 9D 8C 2C"):
        see(drawn, hand, "9H ??")
        leave_alone(drawn, hand, "9H ??")
    see(drawn, "KS 9D 8C 2C", "9H 9C")
    leave_alone(drawn, "KS 9D 8C 2C", "9H 9C")
    assert (drawn.headline, discards(drawn, "Vera")) == ("Vera wins by 3", ["8C"])


def test_a_second_press_asks_while_any_hand_has_turned_nothing(drawn):
    drawn.press("next")
    see(drawn, "KS 5D ?? ??", "9H ??")
    drawn.press("next")
    assert drawn.question == "The tray still has 3 cards face down"


def test_two_faces_that_come_as_one_back_goes_are_asked_about(dealt):
    see(dealt, "KS 9D 8C", "9H ??")
    leave_alone(dealt, "KS 9D 8C", "9H 9C")
    assert dealt.question.startswith("How was Vera's")


def test_cards_half_turned_before_they_were_followed_are_asked_about(scored):
    scored.tap("Next round")
    see(scored, "KS 9D 8C ??", "2H ??")
    scored.tap("These are new")
    leave_alone(scored, "KS 9D 8C 2C", "2H 5C")
    assert scored.question.startswith("How was Vera's")


def test_it_says_why_hands_that_are_all_face_up_are_not_scored(drawn):
    leave_alone(drawn, "KS 5D 2C", "9H 9C")
    assert "Vera had 4 cards, and the camera sees 3" in drawn.notices
    assert (drawn.headline, "Vera may still be holding a card" in drawn.notices) == ("", True)


def test_a_card_in_hand_is_not_awaited_if_it_could_not_change_the_total(drawn):
    leave_alone(drawn, "KS 9D 2C", "9H 9C")
    assert drawn.headline == "Vera wins by 3"
    leave_alone(drawn, "KS 9D 2C 8C", "9H 9C")
    assert (drawn.headline, "after the score" in drawn.question) == ("Vera wins by 3", False)


def test_it_says_who_has_shown_no_hidden_card_once_the_rest_are_turned(dealt):
    see(dealt, "KS", "9H ??")
    leave_alone(dealt, "KS", "9H 10C")
    assert (dealt.headline, "Vera may still be holding a card" in dealt.notices) == ("", True)


def test_a_face_up_draw_after_the_others_have_turned_is_not_taken_for_the_card_in_hand(dealt):
    see(dealt, "KS", "9H ??")
    leave_alone(dealt, "KS", "9H 10C")
    leave_alone(dealt, "KS 3D", "9H 10C")
    assert (dealt.headline, "Vera may still be holding a card" in dealt.notices) == ("", True)


def test_a_back_that_is_dealt_half_a_width_from_the_gap_is_awaited_as_a_further_card(dealt):
    whole = settled("cards", "KS ??", "9H ??")
    king, back, *his = whole.reading.objects
    see(dealt, "KS", "9H ??")
    objects = (king, replace(back, x=back.x + 0.45 * back.size), *his)
    dealt.post(replace(whole, reading=replace(whole.reading, objects=objects)))
    leave_alone(dealt, "KS 7D", "9H 10C")
    assert (dealt.headline, "Vera may still be holding a card" in dealt.notices) == ("", True)


def test_a_back_that_comes_in_the_place_of_one_picked_up_may_be_a_further_card(dealt):
    see(dealt, "KS", "9H ??")
    see(dealt, "KS ??", "9H ??")
    dealt.tap("Showdown")
    see(dealt, "KS 7D", "9H 10C")
    assert dealt.headline == ""
    leave_alone(dealt, "KS 7D 4S", "9H 10C")
    assert dealt.headline == "Vera wins by 2"


def test_a_back_that_comes_elsewhere_while_one_is_in_hand_is_awaited_as_a_further_card(dealt):
    see(dealt, "KS", "9H ??")
    see(dealt, "KS - ??", "9H ??")
    leave_alone(dealt, "KS - 7D", "9H 10C")
    assert (dealt.headline, "Vera may still be holding a card" in dealt.notices) == ("", True)
    leave_alone(dealt, "KS 4S 7D", "9H 10C")
    assert dealt.headline != "Moss wins by 2"


def test_a_card_in_hand_is_awaited_however_many_are_drawn_meanwhile(dealt):
    for hand in ("KS", "KS - ??", "KS - ?? ??"):
        see(dealt, hand, "9H ??")
    see(dealt, "KS - 2D ??", "9H 10C")
    leave_alone(dealt, "KS - 2D 3C", "9H 10C")
    assert dealt.headline == ""


def test_hidden_cards_that_are_laid_face_up_from_the_hand_need_one_press(dealt):
    see(dealt, "KS", "9H")
    leave_alone(dealt, "KS 7D", "9H 10C")
    assert (dealt.headline, "Vera may still be holding a card" in dealt.notices) == ("", True)
    dealt.tap("Score the tray")
    assert dealt.headline == "Moss wins by 2"


@pytest.mark.parametrize("look_away", [lambda rig: None, restart], ids=["watched", "over a restart"])
def test_a_card_in_hand_is_still_a_hidden_card_after_a_face_up_draw(dealt, look_away):
    see(dealt, "KS", "9H ??")
    leave_alone(dealt, "KS QC", "9H ??")
    look_away(dealt)
    see(dealt, "KS QC", "9H ??")
    leave_alone(dealt, "KS QC 6D", "9H 8C")
    dealt.tap("Score the tray")
    while dealt.question.startswith("How was"):
        dealt.tap("Face up" if "Q♣" in dealt.question else "Face down")
    assert (dealt.headline, discards(dealt, "Vera")) == ("Vera wins by 3", ["6D"])


def test_several_cards_that_were_picked_up_need_no_press_if_they_are_laid_one_after_another(drawn):
    for hand in ("KS", "KS 9D", "KS 9D 8C", "KS 9D 8C 2D"):
        see(drawn, hand, "9H 10C")
    leave_alone(drawn, "KS 9D 8C 2D", "9H 10C")
    assert (drawn.headline, discards(drawn, "Vera")) == ("Vera wins by 2", ["8C"])


def test_cards_that_come_at_leisure_while_others_are_in_hand_may_be_face_up_draws(dealt):
    see(dealt, "KS ?? ??", "9H ??")
    for hand in ("KS", "KS 9D", "KS 9D 8C"):
        leave_alone(dealt, hand, "9H 10C")
    dealt.tap("Score the tray")
    assert (dealt.headline, dealt.question) == ("", "How was Vera's 8♣ dealt?")


def test_a_doubt_that_came_and_went_is_no_misdeal(drawn):
    see(drawn, "KS ?? ?? ?? ?", "9H ??")
    drawn.tap("Showdown")
    leave_alone(drawn, "KS 9D 8C 2D", "9H 10C")
    assert "Trait allows" not in drawn.question


def test_it_says_what_to_do_about_a_back_that_is_left_lying(drawn):
    leave_alone(drawn, "KS 9D 2C ??", "9H 9C")
    assert "still face down do not count, call the showdown" in drawn.notices


def test_a_back_that_goes_unread_after_a_restart_is_no_face_up_draw_when_it_is_turned(drawn):
    restart(drawn)
    see(drawn, "KS", "9H ??")
    see(drawn, "KS 9D", "9H ??")
    see(drawn, "KS 9D 8C", "9H ??")
    see(drawn, "KS 9D 8C 2D", "9H ??")
    drawn.tap("Showdown")
    leave_alone(drawn, "KS 9D 8C 2D", "9H 10C")
    assert drawn.question.startswith("How was Vera's")


def test_backs_that_lay_in_an_unread_heap_may_have_been_more_than_were_seen(dealt):
    heap = settled("cards", "KS ?? ?", "9H ??")
    king, back, doubt, *his = heap.reading.objects
    objects = (king, back, replace(doubt, x=back.x + 20), *his)
    dealt.post(replace(heap, reading=replace(heap.reading, objects=objects)))
    see(dealt, "KS ?? ??", "9H ??")
    see(dealt, "KS 4D ??", "9H ??")
    leave_alone(dealt, "KS 4D 2C", "9H 10C")
    assert (dealt.headline, "Vera may still be holding a card" in dealt.notices) == ("", True)


def test_a_card_that_was_turned_while_an_old_one_lay_there_is_not_taken_for_a_face_up_draw(scored):
    scored.tap("Vera", "Nerve", "Moss", "No Trait")
    see(scored, "KS AC 8H", "JD QS")
    see(scored, "- AC 8H", "JD QS")
    see(scored, "- AC 8H ??", "JD QS")
    scored.tap("Showdown")
    leave_alone(scored, "- AC 8H 9H", "JD QS")
    assert scored.question.startswith("How was Vera's")


def test_a_peek_costs_no_press(dealt):
    see(dealt, "KS", "9H ??")
    see(dealt, "KS ??", "9H ??")
    leave_alone(dealt, "KS 7D", "9H 10C")
    assert dealt.headline == "Moss wins by 2"


@pytest.mark.parametrize(
    ("givers", "headline"),
    [([(300, 715)], "Moss wins by 2"), ([(300, 5)], ""), ([], "")],
    ids=["a peek", "a draw", "a draw that slides in"],
)
def test_a_back_in_the_place_of_one_picked_up_is_a_further_card_if_another_seat_laid_it(
    dealt, givers, headline
):
    whole = settled("cards", "KS ??", "9H ??")
    back = whole.reading.objects[1]
    dealt.post(replace(settled("cards", "KS", "9H ??"), reaches=(Reach(back, (250, 715)),)))
    dealt.post(replace(whole, reaches=tuple(Reach(back, seat) for seat in givers)))
    leave_alone(dealt, "KS 7D", "9H 10C")
    assert dealt.headline == headline


def test_a_picture_of_whole_hands_is_a_showdown(camera):
    camera.tap("Vera", "Nerve", "Moss", "No Trait")
    picture = replace(settled("cards", "KS 7D", "9H 10C"), left_alone=True)
    camera.post(picture)
    assert camera.headline == ""
    camera.post(replace(picture, is_slide=True))
    assert camera.headline == "Moss wins by 2"


def test_a_folder_of_pictures_plays_a_conflict_each_with_no_press(make_rig, tmp_path):
    (folder := tmp_path / "pictures").mkdir()
    for number, codes in enumerate(["KS 7D 9H 10C", "QD AC 5S 6S"], 9):
        cards = [Piece(code, x, 400) for code, x in zip(codes.split(), (200, 400, 850, 1050), strict=True)]
        cv2.imwrite(str(folder / f"{number}.png"), paint(cards))
    rig = make_rig(camera=recording(folder))
    rig.tap("Play Criminal Element", "Vera", "Nerve", "Moss", "No Trait")
    rig.wait(3)
    assert rig.headline == "Moss wins by 2"
    rig.tap("Next round")
    rig.wait(9)
    assert rig.headline == "Vera wins by 10"


def test_a_card_that_was_never_made_out_before_it_lay_face_up_may_have_been_a_back(dealt):
    see(dealt, "KS ?? ?", "9H ??")
    see(dealt, "KS ?? 6H", "9H ??")
    dealt.tap("Showdown")
    see(dealt, "KS QD 6H", "9H 10C")
    assert dealt.question == "How was Vera's 6♥ dealt?"


@pytest.mark.parametrize("stop", ["restart", "cut_power"])
def test_a_card_kept_in_the_hand_is_still_awaited_after_a_restart(dealt, stop):
    see(dealt, "KS ?? ??", "9H ??")
    see(dealt, "KS ??", "9H ??")
    getattr(dealt, stop)()
    dealt.post(DeviceUp("camera", "a camera"))
    see(dealt, "KS ??", "9H ??")
    leave_alone(dealt, "KS 5D", "9H 7S")
    assert not dealt.headline
    leave_alone(dealt, "KS 5D 6C", "9H 7S")
    assert dealt.headline == "Vera wins by 5"


def test_a_hand_that_was_whole_before_a_restart_needs_no_press_after_it(dealt):
    see(dealt, "KS ?? 4C", "9H ??")
    see(dealt, "KS 5D 4C", "9H ??")
    restart(dealt)
    see(dealt, "KS 5D 4C", "9H ??")
    leave_alone(dealt, "KS 5D 4C", "9H 7S")
    assert dealt.headline == "Vera wins by 3"


def test_a_back_that_drops_out_of_sight_as_a_face_is_dealt_on_it_is_waited_for(dealt):
    see(dealt, "- ?? 6H", "9H ??")
    see(dealt, "KS - 6H", "9H ??")
    dealt.tap("Showdown")
    see(dealt, "KS - 6H", "9H 10C")
    leave_alone(dealt, "KS - 6H", "9H 10C")
    assert not dealt.headline
    see(dealt, "KS 4D 6H", "9H 10C")
    assert dealt.headline == "Vera wins by 1"


def overlapped(left, **widths):
    """Vera's cards as written, but for those that lie so many widths to the right of her first back."""
    whole = settled("cards", left, "9H ??")
    back = settled("cards", "KS ??").reading.objects[1]
    shifts = {name.lstrip("_"): share for name, share in widths.items()}
    cards = [
        replace(card, x=back.x + shifts[card.value] * back.size) if card.value in shifts else card
        for card in whole.reading.objects
    ]
    return replace(whole, reading=replace(whole.reading, objects=tuple(cards)))


def test_a_draw_that_hides_the_back_under_it_is_not_taken_for_that_card(dealt):
    dealt.post(overlapped("KS 7S", _7S=0.4))
    dealt.post(overlapped("KS 9D 7S", _7S=0.4))
    leave_alone(dealt, "KS 9D 7S", "9H 10C")
    assert (dealt.headline, dealt.question) == ("", "How was Vera's 7♠ dealt?")


def test_a_face_that_turns_up_on_a_back_may_have_lain_there_face_down(dealt):
    dealt.post(overlapped("KS ?? 5D", _5D=0.4))
    see(dealt, "KS AS 5D", "9H ??")
    leave_alone(dealt, "KS AS 5D", "9H 10C")
    assert (dealt.headline, dealt.question) == ("", "How was Vera's 5♦ dealt?")


def test_a_turned_card_that_the_next_one_covers_is_asked_about(drawn):
    drawn.tap("Showdown")
    drawn.post(overlapped("KS 4D ?? ??"))
    drawn.post(overlapped("KS 2C ??", _2C=0.3))
    see(drawn, "KS 2C 3C", "9H 10C")
    drawn.tap("Score the tray")
    assert drawn.question == "Vera's 4♦ has gone out of sight"
    drawn.tap("It is still in the hand")
    assert drawn.hand("Vera").total == 19
