import numpy as np
import pytest

from kiosk.vision.detect.reader import Reader
from kiosk.vision.track.tracker import Tracker
from kiosk.vision.tray import Tray
from kiosk_drivers.camera.painted.tray import PaintedTray
from kiosk_drivers.card_codes import DECK
from kiosk_drivers.faults import DeviceFault


@pytest.fixture
def tray():
    tray = PaintedTray()
    tray.open()
    return tray


def played(tray):
    while tray.busy:
        yield tray.read()


def sides(reading):
    assert reading.sure
    return [
        sorted(seen.value for seen in reading.objects if Tray().part(seen, reading, 2) == n) for n in (0, 1)
    ]


def told(tray, kind):
    tracker = Tracker(Reader(kind))
    results = (tracker.see(frame, number / 30) for number, frame in enumerate(played(tray)))
    return [settled for settled in results if settled and not settled.left_alone]


def test_the_reader_is_sure_of_every_painted_card(tray):
    reader, cards = Reader("cards"), [*DECK, "JOKER"]
    for start in range(0, len(cards), 18):
        left, right = cards[start : start + 9], cards[start + 9 : start + 18]
        tray.lay(" ".join(left), " ".join(right))

        assert sides(reader.read(list(played(tray))[-1])) == [sorted(left), sorted(right)]


def test_each_throw_is_told_once_before_the_tray_falls_idle(tray):
    pool = [1, 2, 3, 4, 5, 6] * 5
    tray.throw([3, 4], [6])
    tray.throw([3, 4])
    tray.throw([1], keep=True)
    tray.throw(pool, [2])

    throws = told(tray, "dice")

    expected = [[["3", "4"], ["6"]], [["3", "4"], []], [["1"], []], [sorted(map(str, pool)), ["2"]]]
    assert [sides(throw.reading) for throw in throws] == expected
    assert {throw.arrival for throw in throws} == {"thrown"}
    assert [len(throw.leftovers) for throw in throws] == [0, 1, 3, 0]


def test_each_change_of_cards_is_told_before_the_tray_falls_idle(tray):
    tray.clear()
    tray.lay("KS ??", "7H")
    tray.lay("KS 9D", "7H")
    tray.lay("KS 9D")
    tray.clear()

    hands = [sides(settled.reading) for settled in told(tray, "cards")]

    assert hands[0] == [["BACK", "KS"], ["7H"]]
    assert hands[-3:] == [[["9D", "KS"], ["7H"]], [["9D", "KS"], []], [[], []]]


def test_cards_that_do_not_change_stay_put(tray):
    tray.lay("KS ??", "7H")
    before = list(played(tray))[-1]
    tray.lay("?? KS", "7H 2C")

    assert np.array_equal(list(played(tray))[-1][:, :640], before[:, :640])


def test_what_no_tray_could_hold_is_refused_and_changes_nothing(tray):
    for act in (lambda: tray.throw([7]), lambda: tray.throw([1] * 37), lambda: tray.lay("KX")):
        with pytest.raises(ValueError, match="side takes"):
            act()

    assert not tray.busy


@pytest.mark.parametrize("fail", [PaintedTray.unplug, PaintedTray.stall])
def test_it_fails_and_recovers_like_a_camera(tray, fail):
    fail(tray)
    with pytest.raises(DeviceFault):
        tray.read()

    tray.plug_in()
    tray.open()

    assert tray.read().shape == (720, 1280, 3)
