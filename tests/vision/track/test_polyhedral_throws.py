"""Polyhedral dice through the tracker."""

import pytest

from kiosk.vision.tray import Tray
from tests.simulator.handfuls import HandfulStage, names, play
from tests.simulator.polyhedra import Style
from tests.simulator.things import Area

SET = [(4, 3), (6, 4), (8, 7), (10, 10), (12, 11), (20, 17), (100, 0)]


@pytest.fixture
def stage():
    with HandfulStage(fps=10) as stage:
        stage.style = Style()
        yield stage


def test_a_set_is_one_throw_and_then_leftovers_that_keep_their_identities(stage):
    (first,) = stage.toss(SET, stage.parts(2)[0])
    assert (names(first.reading.objects), first.arrival, first.reading.sure) == (SET, "thrown", True)

    (second,) = stage.toss([(20, 7)], stage.parts(2)[1])
    assert (names(second.reading.objects), second.arrival) == ([(20, 7)], "thrown")
    assert {(die.name, die.track) for die in second.leftovers} == {
        (die.name, die.track) for die in first.reading.objects
    }


def test_a_d20_that_lands_on_its_last_number_is_another_throw(stage):
    (first,) = stage.toss([(20, 12)])
    (second,) = stage.toss([(20, 12)], way="where they lie")
    assert (names(second.reading.objects), second.arrival, second.leftovers) == ([(20, 12)], "thrown", ())
    assert second.reading.objects[0].track != first.reading.objects[0].track


def test_a_tray_in_the_corner_of_the_frame_is_seen_from_the_side():
    with HandfulStage(78, tray=Tray(left=0.7), fps=10) as stage:
        stage.style, view = Style(), stage.in_view
        faces = [(8, 3), (12, 5), (20, 2), (20, 14), (20, 17)]
        (told,) = stage.toss(faces, Area(0.8 * view.right, 0, view.right, view.bottom))
    assert (names(told.reading.objects), told.reading.sure) == (faces, True)


@pytest.mark.parametrize("neighbour", [(20, 7), (6, 2)])
@pytest.mark.parametrize(("degrees", "seed"), [(55, 0), (66, 1), (78, 2)])
def test_a_cocked_d6_with_numerals_is_in_doubt(neighbour, degrees, seed):
    with HandfulStage(degrees, seed, fps=10) as stage:
        (told,) = stage.toss([neighbour, (6, 5)], stage.parts(4)[seed], mishaps=["cocked die"])
    assert not told.reading.sure


@pytest.mark.parametrize(("seed", "throws"), [(1004, 6), (1016, 6), (2014, 2)])
def test_a_d4_that_the_reader_passes_over_is_never_left_out_of_a_throw(seed, throws):
    assert {result for _, result in play(seed, throws)} <= {"no tap", "asked"}


@pytest.mark.parametrize(("seed", "throws"), [(2049, 3), (2074, 2)])
def test_a_leftover_that_is_struck_as_the_throwers_hand_uncovers_it_is_asked_about(seed, throws):
    assert play(seed, throws)[-1] == ("knocked leftover", "asked")


def test_dice_that_stop_against_a_tower_that_was_only_just_put_there_are_not_lost():
    ((_, result),) = play(2009, throws=1)
    assert result in ("no tap", "asked")
