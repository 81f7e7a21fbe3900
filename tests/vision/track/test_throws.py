"""What happens to dice over the tray, played through the real reader and table."""

import numpy as np
import pytest

from kiosk.vision.reading import Detection
from kiosk.vision.track.episode import Episode
from kiosk.vision.track.leftovers import explain, uncovered
from kiosk.vision.track.tracks import Track
from tests.simulator import art, mishaps
from tests.simulator.dice_stage import DiceStage
from tests.simulator.stage import Setup
from tests.simulator.things import Die, Prop

FACES = [6, 5, 2]


@pytest.fixture(params=[7.5, 20], ids="{} frames a second".format)
def check(tmp_path, request):
    """Pip is to throw three dice."""
    with DiceStage(tmp_path, Setup(fps=request.param, size=(640, 480), width_units=1100)) as stage:
        stage.begin("Pip", "Acrobat", "Professional")
        yield stage
        assert not stage.faults


@pytest.fixture
def again(check):
    """The same, with his last throw still lying there."""
    check.throw("Pip", FACES)
    assert check.wait(1, lambda: check.scored)
    check.begin("Again")
    return check


def nothing_happens(stage):
    stage.wait(1.5)
    return not (stage.scored or stage.asking)


@pytest.mark.parametrize(
    "way", ["from outside", "from a hand", "poured from a cup", "under a cup", "down a tower"]
)
def test_a_throw_is_scored_with_no_tap(check, way):
    check.throw("Pip", FACES, way)
    assert check.wait(1.5, lambda: check.scored)


@pytest.mark.parametrize("mishap", ["late die", "spinner"])
def test_a_throw_waits_for_its_last_die(check, mishap):
    check.throw("Pip", FACES, mishaps=[mishap])
    assert check.wait(1, lambda: check.scored)


def test_the_same_numbers_thrown_again_count_again(again):
    again.gather(again.lying(Die))
    again.throw("Pip", FACES)
    assert again.wait(1, lambda: again.scored)


def test_leftovers_count_for_nothing(again):
    again.throw("Pip", [1, 1, 4])
    assert again.wait(1, lambda: again.scored)


def test_a_toss_in_which_a_die_lands_on_its_last_number_is_whole_or_doubted(again):
    again.throw("Pip", [again.lying(Die)[0].face, 1, 3], "where they lie")
    assert again.wait(1.5, lambda: again.scored or again.asking)


@pytest.mark.parametrize("seconds", [-0.1, 0.05, 0.3])
def test_dice_that_are_gathered_as_they_stop_are_whole_or_doubted(check, seconds):
    dice = check.throw("Pip", FACES, wait=False)
    check.wait_till(check.rested_at + seconds)
    check.gather(dice)
    assert check.wait(1, lambda: check.scored or check.asking)


@pytest.mark.parametrize(
    "mishap", [mishaps.knock, mishaps.bump, mishaps.lights, mishaps.refocus, mishaps.shadow, mishaps.restart]
)
def test_old_dice_are_not_scored_again(again, mishap):
    again.wait_till(mishap(again))
    assert nothing_happens(again)
    again.throw("Pip", [1, 1, 4])
    assert again.wait(1, lambda: again.scored)


def test_a_throw_is_scored_though_the_resolution_changes_as_it_rolls(again):
    mishaps.resolution(again)
    again.throw("Pip", [1, 1, 4])
    assert again.wait(1, lambda: again.scored)


@pytest.mark.parametrize("together", [False, True])
def test_dice_that_are_set_down_count_only_at_a_tap(check, together):
    check.set_down("Pip", FACES, together)
    assert nothing_happens(check)
    check.judge.record("Pip", FACES)
    check.tap("Use the throw on the tray")
    assert check.wait(0.2, lambda: check.scored)


@pytest.mark.parametrize("move", [DiceStage.slide, DiceStage.turn_over])
def test_dice_that_are_moved_by_hand_are_not_scored(again, move):
    move(again, again.lying(Die))
    again.wait(1.5)
    assert not again.scored


def test_dice_that_land_while_no_frames_come_are_asked_about(check):
    check.drop_frames(1.3)
    check.throw("Pip", FACES)
    assert check.wait(1.5, lambda: check.asking)


def test_a_thrown_die_is_not_taken_for_the_leftover_that_it_struck():
    old, struck, thrown = die_at("1", 0, 1), die_at("2", 80, 1), die_at("1", 200, 1)
    episode = Episode(flew={struck, thrown}, left={old: False})
    assert explain(episode, [struck, thrown], [], [old]).dice == [struck, thrown]


@pytest.mark.parametrize(("look", "told"), [(0, "slid"), (9, "thrown")])
def test_part_of_a_pool_that_is_seen_far_off_has_slid_only_if_it_never_turned(look, told):
    ends = [die_at("4", 400, 1), die_at("6", 480, 1), die_at("5", 560, 1, look=1)]
    earlier = [die_at("4", 0, 0.5, look), die_at("6", 80, 0.5, look)]
    episode = Episode(flew=set(ends), sightings=[[(die, die.detection) for die in earlier]])
    episode.flights.show_travel = lambda dice: True
    assert explain(episode, ends, [], []).arrival == told


def test_a_knock_that_tips_every_die_where_it_lies_is_asked_about(again):
    for die in again.lying(Die):
        die.face = die.face % 6 + 1
        again.tumble(die, die.at, die.at + np.array([35, 10]), 0.35)
    assert again.wait(2, lambda: again.asking) and not again.scored


def test_dice_that_are_shoved_in_and_never_tumble_are_asked_about(check):
    for row, face in enumerate(FACES):
        die = check.new_die(face, check.in_view)
        die.at = np.array([-60.0, 280 + 120 * row])
        check.things.append(die)
    check.glide(check.things, np.array([520.0, 0]), 0.7)
    assert check.wait(1.5, lambda: check.asking) and not check.scored


@pytest.mark.parametrize("both_stray", [False, True])
def test_a_throw_that_strays_over_the_line_is_not_mixed_with_the_next(tmp_path, both_stray):
    with DiceStage(tmp_path, Setup(fps=10)) as stage:
        stage.begin("Pip", "Acrobat", "Combat", "Baron Gloom", "Schemer")
        left, right = (stage.spots(half, 4) for half in stage.parts(2))
        his = [*right[:2], left[3] if both_stray else right[2]]
        for name, faces, ends in (("Pip", [6, 6, 6], [*left[:2], right[3]]), ("Baron Gloom", [1, 2, 3], his)):
            stage.judge.record(name, faces)
            for face, end in zip(faces, ends, strict=True):
                stage.tumble(stage.new_die(face, stage.area_of(name)), end * (1, 0) - (0, 110), end, 0.6)
            stage.wait(1.5)
        stage.tap("All Pip's")
        if both_stray:
            stage.tap("All Baron Gloom's")
        assert stage.wait(0.5, lambda: stage.scored) and not stage.faults


def test_a_cup_that_stands_for_a_while_is_no_die_and_still_a_throw(check):
    middle = check.in_view.middle
    cup = Prop((art.cup, 120), radius=120, layer=2, thickness=16)
    hand = check.bring(cup, middle)
    for face, offset in zip(FACES, [(-42, -25), (42, -25), (0, 48)], strict=True):
        check.things.append(die := check.new_die(face, check.in_view))
        die.at = middle + offset
    check.withdraw(hand)
    assert nothing_happens(check)
    check.judge.record("Pip", FACES)
    check.take(cup)
    assert check.wait(1.5, lambda: check.scored)


def test_dice_that_a_hand_holds_for_a_while_still_came_with_it():
    held, gone = die_at("1", 0, 1), die_at("2", 80, 1)
    assert Episode(touched={held, gone}).sequel([held]).touched == {held}


@pytest.mark.parametrize("seed", range(3))
def test_a_knock_beside_a_dice_tower_scores_nothing(tmp_path, seed):
    with DiceStage(tmp_path, Setup(fps=10, size=(640, 480), width_units=1100), seed=seed) as stage:
        stage.begin("Pip", "Acrobat", "Professional")
        stage.throw("Pip", FACES, "down a tower")
        assert stage.wait(1, lambda: stage.scored)
        stage.begin("Again")
        mishaps.knock(stage, 90)
        assert nothing_happens(stage) and not stage.faults


def test_a_cocked_die_that_the_reader_is_sure_of_is_asked_about(tmp_path):
    with DiceStage(tmp_path, Setup(fps=10, size=(640, 480), width_units=1100), seed=1) as stage:
        stage.begin("Pip", "Acrobat", "Professional")
        stage.throw("Pip", [2, 4, 6], mishaps=["cocked die"])
        assert stage.wait(1, lambda: stage.asking) and not stage.faults


def die_at(value, x, seen_at, look=0):
    """A die that was first seen, or lost, at this time. Dice resemble each other if their `look` is one."""
    pixels = np.random.default_rng(look).integers(0, 255, (20, 20), np.uint8)
    die = Track(Detection(value, True, x, 0, 50, ()), pixels, seen_at, seen_at, seen_at)
    die.readings, die.lost_at, die.left_bare = [die.detection] * 2, seen_at, True
    return die


@pytest.mark.parametrize(
    ("tumbled", "away_seconds", "told"),
    [(True, 2, "thrown"), (False, 2, "shaken"), (True, 0.2, "shaken"), (False, 0.2, None)],
)
def test_a_die_with_the_number_of_one_just_handled_needs_two_signs_of_a_throw(tumbled, away_seconds, told):
    old, new = die_at("6", 0, 5), die_at("6", 400, 5 + away_seconds)
    episode = Episode(flew={new}, left={old: True}, tumbled=tumbled)
    episode.flights.show_travel = lambda dice: True
    arrival, dice, _ = explain(episode, [new], [], [old])
    assert (arrival if dice else None) == told


@pytest.mark.parametrize(("rival_x", "counted"), [(-95, 2), (-200, 1)])
def test_a_struck_leftover_is_known_only_if_no_other_die_could_be_it(rival_x, counted):
    old, double, rival = die_at("4", 0, 1), die_at("4", 90, 1), die_at("5", rival_x, 1, look=1)
    episode = Episode(flew={double, rival}, left={old: False})
    assert len(explain(episode, [double, rival], [], [old]).dice) == counted


@pytest.mark.parametrize(("look", "is_old"), [(0, True), (1, False)])
def test_a_die_that_lands_where_one_was_picked_up_is_new_unless_it_looks_the_same(look, is_old):
    old, new = die_at("6", 0, 1), die_at("6", 10, 5, look)
    assert (uncovered(Episode(flew={new}), old, new) is not None) == is_old


@pytest.mark.parametrize(("shown_at", "told"), [(6.8, "thrown"), (4.9, "shaken")])
def test_another_number_on_the_way_shows_a_throw_though_a_gathered_die_had_it_too(shown_at, told):
    gathered, new = [die_at("6", 0, 5), die_at("3", 100, 5)], die_at("6", 400, 7)
    episode = Episode(flew={new}, left=dict.fromkeys(gathered, True), shown_at={(None, "3"): shown_at})
    episode.flights.show_travel = lambda dice: True
    assert explain(episode, [new], [], gathered).arrival == told
