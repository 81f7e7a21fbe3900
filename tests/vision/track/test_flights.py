"""What counts as evidence that a die moved by itself."""

from dataclasses import replace

import pytest

from kiosk.vision.track.flights import Flights
from tests.simulator.things import Die
from tests.vision.track.scenes import DIE, WHITE, Scene, disc, seen


def watched(scene, flights):
    occlusions = scene.occlusions
    scene.background.note_hands(occlusions.hands, occlusions.shade, occlusions.hands)
    flights.note(scene.background, occlusions, scene.tracks.all, scene.size)


@pytest.mark.parametrize(("width", "flew"), [(17, False), (22, True)], ids=["a crumb", "a die's corner"])
def test_what_newly_covers_felt_is_in_flight_unless_it_is_tiny(width, flew):
    scene, flights, thing = Scene(), Flights(), disc(640, 360, width, WHITE)
    scene.show(thing)
    scene.net_sees(things=[thing])
    watched(scene, flights)
    assert flights.stirred(seen(Die(3, x=640, y=360))) == flew


def read_twice(first, second, fps=15, slants=(None, None)):
    """Return the flights once a die has been read in two places, and the net has seen nothing."""
    scene, flights = Scene(fps=fps), Flights()
    scene.net_sees()
    for die, slant in zip((first, second), slants, strict=True):
        scene.show(die)
        scene.read(replace(seen(die), slant=slant))
        watched(scene, flights)
    return flights, flights.lead_to(seen(second), scene.background)


@pytest.mark.parametrize(("dice_apart", "rolled"), [(3.5, True), (8, False)])
def test_a_die_that_is_next_read_elsewhere_rolled_there_unless_that_is_across_the_tray(dice_apart, rolled):
    _, flew = read_twice(Die(2, x=300, y=360), Die(6, x=300 + dice_apart * DIE, y=360))
    assert flew == rolled


@pytest.mark.parametrize(("fps", "rolled"), [(4, True), (2, False)])
def test_a_slow_camera_sees_a_die_roll_unless_it_could_have_been_swapped_between_frames(fps, rolled):
    _, flew = read_twice(Die(2, x=300, y=360), Die(6, x=400, y=360), fps)
    assert flew == rolled


@pytest.mark.parametrize(
    ("dice_apart", "radians", "tipped"),
    [(0.6, 0.165, False), (4.5, 0.39, False), (0.6, 0.3, True), (4.5, 0.55, True)],
    ids=["a reading that wavers", "a slide, seen from further aside", "a tip", "a roll"],
)
def test_a_polyhedron_has_tipped_if_its_slant_changes_more_than_a_slide_would_explain(
    dice_apart, radians, tipped
):
    flights, _ = read_twice(
        Die(2, x=300, y=360), Die(2, x=300 + dice_apart * DIE, y=360), slants=(0, radians)
    )
    assert flights.tipped == tipped
