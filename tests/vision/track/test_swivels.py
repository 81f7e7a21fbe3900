"""Whether a die has turned on the spot, as a thrown one does when it stops."""

import pytest

from kiosk.vision.track.swivels import Swivels
from tests.simulator.things import Die
from tests.vision.track.scenes import Scene, seen


def swivel_between(first, second, may_be_held=False):
    scene, swivels = Scene(), Swivels()
    for die in (first, second):
        scene.show(die)
        by_itself = swivels.turns_by_itself(scene.read(seen(die)), scene.now, may_be_held=may_be_held)
    return "by itself" if by_itself else "a little" if swivels.most_degrees else None


@pytest.mark.parametrize(
    ("degrees", "swivel"), [(4, None), (6.5, "a little"), (9, "a little"), (22, "by itself")]
)
def test_a_die_has_turned_by_itself_if_it_turns_by_more_than_fingers_that_leave_it_would(degrees, swivel):
    assert swivel_between(Die(5, x=640, y=360), Die(5, x=640, y=360, angle=degrees)) == swivel


@pytest.mark.parametrize(("degrees", "swivel"), [(30, "a little"), (60, "by itself")])
def test_a_die_at_the_edge_must_turn_by_more_than_a_wrist_would(degrees, swivel):
    assert swivel_between(Die(6, x=640, y=360), Die(6, x=640, y=360, angle=degrees), True) == swivel


def test_a_die_that_is_swapped_for_another_has_not_swivelled():
    assert not swivel_between(Die(5, x=640, y=360), Die(3, x=640, y=360, angle=30))
