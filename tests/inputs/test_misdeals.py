"""Real hands that break the rules: too many cards, or a back under a Vice."""

import pytest

from tests.inputs.cards_seen import doubts, leave_alone, see


def test_drawing_more_than_the_trait_allows_is_pointed_out(dealt):
    see(dealt, "KS ??", "9H ?? ?? ??")
    assert "Moss has more cards" in dealt.notices


@pytest.mark.parametrize(("answers", "total"), [(["Allow it"], 21), (["Leave a card out", "2♣"], 19)])
def test_more_cards_than_the_trait_allows_are_asked_about_before_any_verdict(dealt, answers, total):
    see(dealt, "KS ??", "9H ?? ??")
    dealt.tap("Showdown")
    see(dealt, "KS 7D", "9H 10C 2C")
    assert dealt.question == "Moss has more cards than their Trait allows"
    dealt.tap(*answers)
    assert dealt.hand("Moss").total == total


@pytest.mark.parametrize("answer", ["It was a slip", "The camera was mistaken"])
def test_a_card_too_many_is_asked_about_though_it_was_taken_away(dealt, answer):
    see(dealt, "KS ??", "9H ?? ??")
    dealt.tap("Showdown")
    see(dealt, "KS 7D", "9H 10C")
    assert dealt.question == "Moss had more cards than their Trait allows"
    dealt.tap(answer)
    assert dealt.headline == "Moss wins by 2"


def test_every_misdeal_is_told_at_once_and_a_back_under_a_vice_is_asked_about(camera):
    camera.tap("Vera", ":Nerve:Vice", "Moss", "No Trait")
    see(camera, "KS ??", "9H ?? ??")
    assert "Vera has a Vice" in camera.notices and "Moss has more cards" in camera.notices
    see(camera, "KS ??", "9H ??")
    camera.tap("Showdown")
    see(camera, "KS 7D", "9H 10C")
    assert (camera.headline, camera.question) == ("", "Vera has a Vice, so no card may be face down")


def test_an_undo_takes_back_an_answer(dealt):
    leave_alone(dealt, "KS ??", "9H ?? ??")
    leave_alone(dealt, "KS 4D", "9H 4C 8C")
    dealt.tap("Allow it", "Undo", "Undo it", "Score the tray")
    assert dealt.question == "Moss has more cards than their Trait allows"


def test_the_opening_face_up_card_cannot_be_left_out_but_a_face_up_draw_can(dealt):
    see(dealt, "KS ??", "9H ?? 2C")
    dealt.tap("Showdown")
    see(dealt, "KS 7D", "9H 10C 2C")
    assert doubts(dealt) == ["10♣", "2♣"]
    dealt.tap("Leave a card out")
    assert [label for label in dealt.labels if label[0].isdigit()] == ["10♣", "2♣"]
    dealt.tap("2♣")
    assert dealt.headline == "Moss wins by 2"


@pytest.fixture
def vice(camera):
    """Vera has a Vice, and yet her second card came face down."""
    camera.tap("Vera", ":Nerve:Vice", "Moss", "No Trait")
    see(camera, "KS ??", "9H ??")
    return camera


def test_a_back_under_a_vice_is_asked_about_however_soon_it_is_turned(vice):
    see(vice, "KS 7D", "9H ??")
    leave_alone(vice, "KS 7D", "9H 10C")
    assert (vice.headline, vice.question) == ("", "Vera has a Vice, so no card may be face down")
    vice.tap("Allow it")
    assert vice.headline == "Moss wins by 2"


def test_a_card_that_came_face_down_under_a_vice_can_be_left_out(vice):
    see(vice, "KS 7D", "9H ??")
    leave_alone(vice, "KS 7D QC", "9H 10C")
    vice.tap("Leave a card out")
    assert [label for label in vice.labels if label[-1] in "♠♥♦♣"] == ["7♦"]
    vice.tap("7♦")
    assert vice.headline == "Vera wins by 1"


def test_a_back_under_a_vice_that_was_taken_away_can_be_called_a_slip(vice):
    see(vice, "KS - QC", "9H ??")
    leave_alone(vice, "KS - QC", "9H 10C")
    vice.tap("It was a slip")
    assert vice.headline == "Vera wins by 1"


def test_an_unread_card_that_holds_up_the_showdown_is_pointed_out(dealt):
    see(dealt, "KS ??", "9H 10C")
    see(dealt, "KS ?", "9H 10C")
    leave_alone(dealt, "KS ?", "9H 10C")
    assert "A card has not been read" in dealt.notices
