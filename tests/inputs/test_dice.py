from dataclasses import replace

import pytest

from kiosk.pages.scenes import DoubtScene
from kiosk.rig.sightings import settled
from kiosk.table.messages import DeviceDown, DeviceUp, MotionChanged
from kiosk_drivers.camera.painted.tray import PaintedTray


def see(rig, left="", right="", arrival="thrown", knocked=0, **more):
    rig.post(replace(settled("dice", left, right, **more), arrival=arrival, knocked=knocked))


def totals(rig):
    return [side.total for side in rig.view.scene.sides]


@pytest.fixture
def camera(band):
    band.post(DeviceUp("camera", "a camera"))
    return band


@pytest.fixture
def duel(camera):
    """Pip throws 4 on the left, and Baron Gloom 3 on the right."""
    camera.tap("Pip", "Sky pirate", "Combat", "Baron Gloom", "Schemer")
    return camera


def test_a_whole_combat_is_read_from_pictures_with_no_presses(make_rig):
    rig = make_rig(camera=PaintedTray())
    rig.tap("Play Risus", "Pip", "Card sharp", "Combat", "Baron Gloom", "Organist")
    rig.taps = 0
    rig.throw([6, 5], [1, 2])
    rig.throw(left=[3, 3])
    rig.throw(right=[4])
    assert (rig.headline, rig.taps) == ("Pip wins the Combat", 0)
    assert {die.source for die in rig.side("Pip").dice} == {"camera"}


def test_a_side_keeps_its_place_whoever_attacks(duel):
    see(duel, "1 1 1 1", "6 6 6")
    see(duel, "5 5 5", "1 2 3")
    assert (totals(duel), duel.dice_left("Baron Gloom")) == ([15, 6], 2)


def test_a_doubtful_die_is_marked_and_asked_about(duel):
    see(duel, "1 2 3 4?", "6 6 6")
    assert isinstance(duel.view.scene, DoubtScene)
    assert [mark.label for mark in duel.view.tray.still.markings if mark.state == "doubt"] == ["A?"]
    duel.tap("5")
    assert totals(duel) == [11, 18]


def test_too_few_dice_asks_whether_one_was_missed(duel):
    see(duel, "1 2 3", "6 6 6 ?")
    duel.tap("Not a die")
    duel.tap("One was missed", "4")
    assert totals(duel) == [10, 18]
    assert [die.source for die in duel.side("Pip").dice] == ["camera"] * 3 + ["typed"]


def test_throwing_the_rest_answers_the_question(duel):
    see(duel, "1 2")
    see(duel, "- - 3 4", "6 6 6", leftovers="1 2")
    assert totals(duel) == [10, 18]


def test_throwing_afresh_replaces_a_throw_in_doubt(duel):
    see(duel, "1 2")
    see(duel, "5 5 5 5")
    assert totals(duel) == [20, None]


def test_a_table_with_few_dice_throws_in_batches(duel):
    duel.tap("Menu", "House rules", "Dice in batches", "Save")
    see(duel, "1 2")
    duel.restart()
    duel.post(DeviceUp("camera", "a camera"))
    see(duel, "3 4")
    assert totals(duel) == [10, None]


def test_too_many_dice_are_never_cut_down_unasked(duel):
    see(duel, "1 2 3 4 5")
    assert duel.question == "5 dice for Pip, who throws 4"
    duel.tap("Leave some out")
    duel.tick("5")
    assert totals(duel) == [10, None]


def test_a_throw_that_scatters_over_the_line_is_asked_about(duel):
    see(duel, "1 2 3", "4")
    duel.tap("All Pip's")
    assert totals(duel) == [10, None]


def test_a_die_on_the_line_is_asked_about(duel):
    see(duel, "1 2 3", "6 6 6", on_the_line="4")
    duel.tap("Pip's")
    assert totals(duel) == [10, 18]


def test_throwing_twice_on_one_side_does_not_count_for_the_other(duel):
    see(duel, "1 1 1 1")
    see(duel, "6 6 6 6")
    duel.tap("Ignore this throw")
    assert totals(duel) == [4, None]


def test_three_in_a_contest_each_have_a_part_and_may_throw_at_once(camera):
    camera.tap("Pip", "Poet", "Contest", "Several")
    camera.tick("Brunna", "Orlo")
    camera.tap("Begin")
    assert [side.place for side in camera.view.scene.sides] == ["left", "middle", "right"]
    see(camera, "6 - - - - 1 1 - - - - - 1 1", "- - - 1 1 1 2")
    assert (totals(camera), camera.headline) == ([6, 4, 5], "Pip wins")


def test_a_foe_on_software_answers_a_real_throw_by_itself(camera):
    camera.tap("Menu", "Characters", "Baron Gloom", "Source", "Software", "Save")
    camera.tap("Pip", "Sky pirate", "Combat", "Baron Gloom", "Schemer")
    camera.stack_dice(1, 1, 1)
    see(camera, "1 2", "3 4")
    assert [(side.total, side.source) for side in camera.view.scene.sides] == [
        (10, "camera"),
        (3, "software"),
    ]


def test_an_unasked_throw_changes_nothing_and_can_be_claimed(camera):
    see(camera, "6 5 4")
    assert (camera.headline, camera.view.history) == ("A throw of 15", ())
    camera.tap("Claim it", "Orlo", "Heroic")
    assert camera.headline == "Orlo succeeds"


def test_a_throw_made_while_setting_up_can_be_used(camera):
    camera.tap("Pip", "Acrobat")
    see(camera, "6 5 4")
    camera.tap("Heroic", "Use the throw on the tray")
    assert camera.headline == "Pip succeeds"


def test_pause_ignores_the_tray(duel):
    duel.tap("Pause")
    see(duel, "1 2 3 4", "6 6 6")
    duel.tap("Resume")
    assert totals(duel) == [None, None]


def test_software_stands_in_under_a_notice_until_the_camera_is_back(duel):
    duel.post(DeviceDown("camera", "The camera is unplugged."))
    assert duel.notices == "The camera is unplugged. Software rolls the dice."
    duel.press("roll")
    assert duel.side("Pip").source == "software"
    duel.post(DeviceUp("camera", "a camera"))
    assert (duel.notices, duel.labels[0]) == ("", "Roll in software")


def test_a_fix_and_an_answered_doubt_each_teach(duel, monkeypatch):
    taught = []
    monkeypatch.setattr(
        duel.table.lessons, "teach", lambda kind, picture, seen, *said: taught.append((seen.value, *said))
    )
    see(duel, "1 2 3 ?", "5 5 5")
    duel.tap("6", "Fix", "Pip: 2", "4")
    assert taught == [(None, "6", 6), ("2", "4", 6)]


def test_a_switch_of_skill_puts_a_wrong_count_right(duel):
    see(duel, "4 5 6")
    duel.tap("Go by where they lie", "Change the pool", "Pip", "Acrobat")
    assert totals(duel) == [15, None]


def test_an_answer_about_one_throw_is_never_applied_to_the_next(duel):
    see(duel, "6? 2? 3 4")
    duel.tap("6")
    see(duel, "1? 1? 1 1")
    duel.tap("1", "1")
    assert totals(duel) == [4, None]


def test_a_throw_in_doubt_waits_while_its_dice_are_passed_across(duel):
    see(duel, "6 6 6 6?")
    see(duel, right="1 2 3")
    duel.tap("6")
    assert totals(duel) == [24, 6]


def test_a_batch_that_scatters_is_asked_about(duel):
    duel.tap("Menu", "House rules", "Dice in batches", "Save")
    see(duel, "1", "2")
    duel.tap("All Pip's")
    assert totals(duel) == [3, None]


def test_dice_whose_throw_was_undone_need_not_be_thrown_again(duel):
    see(duel, "1 2 3 4", "6 6 6")
    duel.tap("Undo", "Use the throw on the tray")
    assert totals(duel) == [10, 18]


def test_undo_during_a_question_forgets_that_throw_and_not_the_last(duel):
    see(duel, "6 6 6 6", "1 1 1")
    see(duel, "1 2 3 ?")
    duel.press("undo")
    assert (totals(duel), duel.question) == ([24, 3], "Baron Gloom attacks Pip")


def test_the_helpers_dice_never_replace_their_leaders_throw_in_doubt(camera):
    camera.tap("Menu", "House rules", "Full rules", "Save", "Group Combat")
    camera.tick("Pip", "Brunna")
    camera.tap("Baron Gloom", "Begin as a team")
    see(camera, "6 6 6 6?")
    see(camera, "1 1 1 6")
    camera.tap("6")
    assert camera.question.startswith("Is this throw for")
    camera.tap("Yes")
    assert totals(camera) == [30, None]


def test_a_question_about_one_side_does_not_hold_up_the_other(duel):
    see(duel, "1 2 3 ?", "6 6 6")
    duel.press("undo")
    assert totals(duel) == [None, 18]


def test_a_throw_in_doubt_is_announced_behind_a_page_and_outlasts_a_fault(duel):
    duel.tap("Menu")
    see(duel, "1 2 3 ?")
    assert "a question about the tray" in duel.notices
    duel.post(DeviceDown("camera", "The camera is unplugged."))
    duel.post(DeviceUp("camera", "a camera"))
    duel.tap("Back", "4")
    assert totals(duel) == [10, None]


def test_someone_who_types_still_has_a_side_of_the_tray(camera):
    camera.tap("Menu", "Characters", "Baron Gloom", "Source", "Typed", "Save")
    camera.tap("Pip", "Acrobat", "Combat", "Baron Gloom", "Schemer")
    see(camera, right="6 6 6")
    assert camera.question == "Whose dice are these?"


def test_two_early_throws_can_both_be_used(camera):
    see(camera, "1 2 3 4")
    see(camera, right="6 6 6", leftovers="1 2 3 4")
    camera.tap("Pip", "Sky pirate", "Combat", "Baron Gloom", "Schemer", "Use the throw")
    assert totals(camera) == [10, 18]


def test_a_throw_claimed_for_the_wrong_check_can_be_claimed_again(camera):
    see(camera, "6 5 4")
    camera.tap("Claim it", "Orlo", "Master", "Undo", "Claim it", "Orlo", "Heroic")
    assert camera.headline == "Orlo succeeds"


def test_a_redone_batch_is_not_offered_again(duel):
    see(duel, "6 6")
    duel.tap("The rest follow", "Undo", "Redo")
    assert "Use the throw on the tray" not in duel.labels


def test_each_cocked_die_gets_a_software_roll_of_its_own(camera):
    camera.tap("Pip", "Acrobat", "Easy")
    see(camera, "6 5 4")
    camera.stack_dice(1, 2)
    for face in "65":
        camera.tap("Fix", f"Pip: {face}", "Cocked", "Roll")
    assert totals(camera)[0] == 7


@pytest.mark.parametrize("arrival", ["unseen", "partial", "shaken"])
def test_dice_that_may_not_be_a_whole_throw_are_asked_about(duel, arrival):
    see(duel, "1 2 3 4", arrival=arrival)
    assert duel.question == "Was that a throw?"
    duel.tap("Count these dice")
    assert totals(duel) == [10, None]


def test_a_real_throw_replaces_dice_in_doubt_without_joining_them(duel):
    see(duel, "6", arrival="shaken")
    see(duel, "- 1 2 3 4", leftovers="6")
    assert totals(duel) == [10, None]


def test_no_notice_gainsays_a_question_about_the_tray(duel):
    see(duel, "6 6", arrival="unseen")
    see(duel, "", "6", arrival="placed")
    assert (duel.question, duel.notices) == ("Was that a throw?", "")


def test_dice_set_down_one_by_one_count_only_when_someone_says_so(duel):
    see(duel, "6 6", arrival="placed")
    see(duel, "- - 6 6", arrival="placed", leftovers="6 6")
    assert (totals(duel), duel.notices) == ([None, None], "Dice set down by hand do not count.")
    duel.tap("Use the throw on the tray")
    assert totals(duel) == [24, None]


def test_a_die_set_down_to_make_up_a_short_throw_is_asked_about(duel):
    see(duel, "1 2 3")
    see(duel, "- - - 6", arrival="placed", leftovers="1 2 3")
    assert duel.question == "Was that a throw?"


def test_a_leftover_that_makes_up_the_count_by_being_knocked_over_is_asked_about(duel):
    see(duel, "1 2 3 6", knocked=1)
    assert duel.question == "Is this the whole throw?"


def test_dice_set_down_between_rolls_are_no_throw_to_claim(camera):
    see(camera, "6 6 6", arrival="placed")
    assert (camera.headline, "Claim it as a Check" in camera.labels) == ("", False)


def test_dice_that_were_set_down_are_on_offer_only_while_they_lie_there(duel):
    see(duel, "6 6 6 6", arrival="placed")
    assert "Use the throw on the tray" in duel.labels
    duel.post(MotionChanged("ready"))
    assert "Use the throw on the tray" not in duel.labels


def test_a_batch_in_its_own_part_is_not_taken_for_the_opponent_s_pool(duel):
    duel.tap("Menu", "House rules", "Dice in batches", "Save")
    see(duel, "6 5 4")
    assert [die.face for die in duel.side("Pip").dice] == [6, 5, 4]


def test_dice_that_have_been_thrown_again_are_not_offered_after_two_undos(duel):
    see(duel, "6 6 6 6")
    see(duel, right="1 2 3")
    duel.tap("Undo", "Undo", "Use the throw on the tray")
    assert totals(duel) == [None, 6]


@pytest.mark.parametrize("rules", [(), ("Menu", "House rules", "Dice in batches", "Save")])
def test_two_batches_that_were_undone_can_be_used_again(duel, rules):
    duel.tap(*rules)
    see(duel, "1 2")
    if not rules:
        duel.tap("The rest follow")
    see(duel, "- - 3 4", leftovers="1 2")
    duel.tap("Undo", "Undo", "Use the throw on the tray")
    if not rules:
        duel.tap("The rest follow")
    assert totals(duel) == [10, None]
