"""The dice reader's rules, with nets that say what they are told: cases that only real photos show."""

import numpy as np
import pytest

from kiosk.vision.detect import dice_search
from kiosk.vision.detect.dice_reader import DiceReader
from kiosk.vision.detect.layout import DIE_PATCH, NO_DIE, OTHER_DIE
from kiosk.vision.detect.nets import Classifier, Peak, Verdict
from kiosk.vision.detect.viewpoint import Viewpoint

PICTURE, SIZE, AT = np.zeros((400, 400, 3), np.uint8), 50, 200 + 200j
THREE, FIVE = 2, 4


@pytest.fixture
def read(monkeypatch):
    """Takes things as (place, heat, chances by class), and returns each die as (value, sure)."""

    def reading(*things, size=SIZE, sizes=(), refound=0j, referee=None):
        reader = DiceReader()
        spots = [
            Peak(heat, at, own_size, [])
            for (at, heat, _), own_size in zip(things, [*sizes, *[SIZE] * len(things)], strict=False)
        ]

        def found(_maps, view, least_heat):
            is_close_up = view.box.area < PICTURE.size / 6
            return [
                spot._replace(at=spot.at + is_close_up * refound) for spot in spots if spot.heat > least_heat
            ]

        def classify(net, _picture, frames):
            for frame in frames:
                said = next(
                    (odds for at, _, odds in things if abs(at - frame.at) <= abs(refound) + 3), {NO_DIE: 1}
                )
                said = referee if referee and net is reader._referee else said
                yield Verdict(
                    np.array([said.get(name, 0.0) for name in range(DIE_PATCH.classes)]), frame, None
                )

        monkeypatch.setattr(dice_search, "peaks", found)
        monkeypatch.setattr(Classifier, "classify", lambda *asked: list(classify(*asked)))
        return [(seen.value, seen.sure) for seen in reader.read(PICTURE, size, Viewpoint.of(PICTURE))]

    return reading


@pytest.mark.parametrize(
    ("heat", "is_die", "expected"),
    [
        (0.9, 1, [("3", True)]),
        (0.4, 0.85, [("3", False)]),
        (0.2, 0.9, [(None, False)]),
        (0.16, 0.7, []),
        (0.1, 1, []),
    ],
)
def test_a_die_is_sure_named_asked_about_or_dropped_by_its_presence(read, heat, is_die, expected):
    assert read((AT, heat, {THREE: is_die, NO_DIE: 1 - is_die})) == expected


@pytest.mark.parametrize(("heat", "doubts"), [(0.85, [(None, False)]), (0.7, [])])
def test_a_plainly_die_shaped_thing_beside_a_die_is_a_doubt_though_no_face_is_read(read, heat, doubts):
    seen = read((AT, 0.9, {THREE: 1}), (AT + 2 * SIZE, heat, {NO_DIE: 1}), size=None)
    assert seen == [("3", True), *doubts]


def test_a_face_that_could_be_two_is_doubted(read):
    assert read((AT, 0.9, {THREE: 0.8, FIVE: 0.2})) == [("3", False)]


def test_the_referee_outweighs_the_classifier(read):
    assert read((AT, 0.9, {FIVE: 0.3, THREE: 0.7}), referee={THREE: 1}) == [("3", True)]
    assert read((AT, 0.9, {FIVE: 0.9, THREE: 0.1}), referee={THREE: 1}) == [("3", False)]


def test_a_faint_spot_that_looks_like_no_die_is_not_refereed(read):
    assert read((AT, 0.34, {THREE: 0.2, NO_DIE: 0.8}), referee={THREE: 1}) == []


def test_a_spot_that_the_close_up_loses_is_trusted_less(read):
    die = (AT, 0.42, {THREE: 1})
    assert read(die, refound=25) == [("3", True)]
    assert read(die, refound=60) == [("3", False)]


def test_a_lump_is_clutter_unless_it_is_plainly_some_die(read):
    assert read((AT, 0.2, {OTHER_DIE: 1})) == []
    assert read((AT, 0.6, {OTHER_DIE: 1})) == [(None, False)]


@pytest.mark.parametrize(("heat", "sure"), [(0.3, True), (0.6, False)])
def test_a_side_contests_the_top_only_if_it_shows_nearly_as_well(read, heat, sure):
    assert read((AT, 0.9, {THREE: 1}), (AT + 30, heat, {FIVE: 1}), size=None) == [("3", sure)]


def test_one_spot_found_twice_does_not_contest_itself(read):
    assert read((AT, 0.9, {THREE: 1}), (AT + 11, 0.8, {FIVE: 1})) == [("3", True)]


def test_a_narrow_face_beside_a_neighbour_is_searched_for_its_other_face(read):
    flat, narrow, unmarked = (AT + 70, 0.9, {FIVE: 1}), (AT, 0.85, {THREE: 1}), (AT - 35, 0, {FIVE: 1})
    assert read(narrow, flat, unmarked, sizes=[42]) == [("5", True), ("3", False)]


def test_a_row_that_is_a_little_crooked_is_followed_to_a_die_that_was_not_marked(read):
    row = [(AT + offset, 0.9, {THREE: 1}) for offset in (-60, 0, 60 + 11j)]
    assert len(read(*row, (AT - 120, 0, {FIVE: 1}))) == 4


def test_a_die_whose_top_reaches_the_edge_is_doubted(read):
    assert read((22 + 200j, 0.9, {THREE: 1})) == [("3", False)]
