"""How much is read, and how often. A reading is the dearest thing that the tracker does."""

import numpy as np

from kiosk.vision.detect.viewpoint import Viewpoint
from kiosk.vision.reading import Reading
from tests.simulator.things import Card, Die
from tests.vision.track.scenes import PIXELS, ZOOM, CardTable, DiceTable, Scene, hand, seen


def test_a_hand_that_waves_over_the_dice_is_read_less_than_three_times_a_second():
    table = DiceTable(Die(3, x=100, y=100), fps=9).opened()
    waving = table.add(hand(400, 400))
    table.glide([waving], np.array([500, 0]), 2)
    assert table.readings < 6


def test_felt_that_a_hand_passes_over_is_searched_for_cards_about_once_a_second():
    table = CardTable(fps=10).opened(0.3)
    waving = table.add(hand(150, 400))
    table.wait_till(table.send(waving, (1150, waving.y), 2.8))
    assert 0 < table.readings < 4


def crop_for(scene):
    """Return the left, top, right and bottom of what is next given to the reader, in units."""
    crops, frame = [], scene.camera.frame
    whole = Viewpoint.of(frame)

    def read(picture, size, viewpoint):
        corner = (whole.axis - viewpoint.axis) / ZOOM
        far = corner + complex(*picture.shape[1::-1]) / ZOOM
        crops.append((corner.real, corner.imag, far.real, far.imag))
        return Reading("cards", (), *PIXELS)

    scene.search._reader.read = read
    scene.background.unread[:] = False
    scene.search.read(frame, scene.background, scene.occlusions, whole)
    return crops[0]


def test_new_cards_that_overlap_are_read_with_the_whole_of_their_neighbour():
    scene = Scene(kind="cards")
    cards = [Card("KS", x=500, y=360), Card("9H", x=570, y=360), Card("2C", x=730, y=360)]
    scene.show(*cards)
    for card in cards:
        scene.read(seen(card), lying=card.code == "2C")
    scene.show(*cards, seconds=0.2)
    assert crop_for(scene)[2] > 730 + 63


def test_a_die_is_read_with_its_sides_but_not_with_its_neighbours():
    scene = Scene()
    scene.show(die := Die(3, x=640, y=360))
    scene.read(seen(die))
    scene.show(die, seconds=0.2)
    assert 640 + 32 + 26 < crop_for(scene)[2] < 640 + 32 + 64
