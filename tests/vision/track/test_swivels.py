"""Whether a die has turned on the spot, as a thrown one does when it stops."""

import pytest

from kiosk.vision.track.swivels import Swivels
from tests.simulator.things import Die
from tests.vision.track.scenes import Scene, seen


def swivels_between(first, second):
    scene, swivels = Scene(), Swivels()
    for die in (first, second):
        scene.show(die)
        has_turned = swivels.has_turned(scene.read(seen(die)), scene.now)
    return has_turned


@pytest.mark.parametrize(("degrees", "has_turned"), [(5, False), (12, True)], ids=["a waver", "a turn"])
def test_a_die_has_swivelled_if_it_turns_by_more_than_a_reading_wavers(degrees, has_turned):
    assert swivels_between(Die(5, x=640, y=360), Die(5, x=640, y=360, angle=degrees)) == has_turned


def test_a_die_that_is_swapped_for_another_has_not_swivelled():
    assert not swivels_between(Die(5, x=640, y=360), Die(3, x=640, y=360, angle=30))
