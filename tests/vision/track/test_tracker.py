"""The tracker alone, on painted frames: time, identity, what is read, and what its stills show."""

from dataclasses import replace

import numpy as np
import pytest

from kiosk.vision.detect.reader import Reader
from kiosk.vision.track import background
from kiosk.vision.track.hands import Cover
from kiosk.vision.track.tracker import Tracker
from kiosk_drivers.camera.painted.felt import Piece, paint
from tests import clips

THREE, FIVE, SIX = Piece(3, 300, 420, 10), Piece(5, 450, 560, 35), Piece(6, 820, 300, -20)
KING = Piece("KS", 250, 480, 2)


class Film:
    """Shows a tracker frames at 15 a second, and keeps what it reports and the areas that it reads."""

    def __init__(self, kind, waver=lambda piece, reading: piece):
        self.kind, self._reader, self._waver = kind, Reader(kind), waver
        self.tracker, self.now, self.reported, self.read_areas, self.motions = Tracker(self), 0, [], [], []

    def read(self, picture, size=None, viewpoint=None):
        self.read_areas.append(picture.shape[0] * picture.shape[1])
        reading = self._reader.read(picture, size, viewpoint)
        pieces = (self._waver(piece, len(self.read_areas)) for piece in reading.objects)
        return replace(reading, objects=tuple(filter(None, pieces)))

    def show(self, *pieces, seconds=0.7):
        frame = paint(pieces)
        for _ in range(max(1, round(seconds * 15))):
            self.now += 1 / 15
            self.reported += filter(None, [self.tracker.see(frame, self.now)])
            self.motions += [self.tracker.motion] * (self.motions[-1:] != [self.tracker.motion])

    def throw(self, *dice, lying=(), hold_seconds=0):
        for face, to_go in ((1, 0.7), (2, 0.4), (4, 0.15)):
            rolling = (replace(die, face=face, x=die.x * (1 - to_go), degrees=300 * to_go) for die in dice)
            self.show(*lying, *rolling, seconds=hold_seconds)
        self.show(*lying, *dice, seconds=1.5)

    @property
    def faces(self):
        return [(sorted(settled.reading.faces), settled.arrival) for settled in self.reported]


def test_dice_that_lie_there_at_first_are_leftovers_and_keep_their_identities():
    film = Film("dice")
    film.show(THREE, FIVE)
    slid = replace(FIVE, x=FIVE.x + 70)
    film.show(THREE, slid)
    film.throw(SIX, lying=(THREE, slid))

    first, throw = film.reported
    assert film.faces == [(["3", "5"], "lying"), (["6"], "thrown")]
    assert {(die.value, die.track) for die in throw.leftovers} == {
        (die.value, die.track) for die in first.reading.objects
    }


def test_a_frame_that_a_slow_camera_repeats_is_not_a_die_at_rest():
    film = Film("dice")
    film.show()
    film.throw(THREE, SIX, hold_seconds=0.2)
    assert film.faces == [(["3", "6"], "thrown")]


def test_dice_that_appear_from_nowhere_are_not_called_thrown():
    film = Film("dice")
    film.show()
    film.show(THREE, SIX)
    assert film.faces == [(["3", "6"], "unseen")]


def test_the_motion_goes_from_ready_through_moving_to_read_and_back():
    film = Film("dice")
    film.show()
    film.throw(SIX)
    film.show(seconds=1)
    assert film.motions == ["ready", "moving", "read", "ready"]


@pytest.mark.parametrize(("kind", "pieces"), [("dice", (THREE, FIVE)), ("cards", (KING,))])
def test_a_still_table_is_not_read(kind, pieces):
    film = Film(kind)
    film.show(*pieces, seconds=1)
    film.read_areas.clear()
    film.show(*pieces, seconds=20)
    assert film.read_areas == []


def test_one_more_card_on_a_crowded_tray_is_read_alone():
    crowd = [Piece(f"{2 + n % 9}{'SH'[n // 9]}", 110 + n % 8 * 150, 140 + n // 8 * 220) for n in range(16)]
    film = Film("cards")
    film.show(*crowd, seconds=1)
    film.read_areas.clear()
    film.show(*crowd, Piece("KD", 600, 590))
    assert len(film.reported[-1].reading.faces) == 17
    assert max(film.read_areas) < 1280 * 720 / 6


@pytest.mark.parametrize(
    "waver",
    [
        lambda die, reading: replace(die, value=str(2 + reading % 2)),
        lambda die, reading: replace(die, sure=False),
        lambda die, reading: replace(die, value=None, sure=False),
        lambda die, reading: None,
    ],
    ids=["two names", "never sure", "never named", "never seen"],
)
def test_a_die_that_the_reader_wavers_over_is_reported_once_and_doubted(waver):
    film = Film("dice", lambda die, reading: waver(die, reading) if die.value == "3" else die)
    film.show()
    film.throw(THREE, SIX)
    (settled,) = film.reported
    assert sorted(die.sure for die in settled.reading.objects) == [False, True]


def test_a_card_that_the_reader_passes_over_is_a_doubt():
    film = Film("cards", lambda card, reading: None if card.value == "9D" else card)
    film.show()
    film.show(KING)
    film.show(KING, Piece("9D", 900, 400), seconds=2)
    assert sorted(card.sure for card in film.reported[-1].reading.objects) == [False, True]


def test_a_card_that_was_out_of_sight_is_read_again_though_it_looks_the_same():
    names = {"KS": "KS"}
    film = Film("cards", lambda card, reading: replace(card, value=names.get(card.value, card.value)))
    film.show()
    film.show(KING)
    film.show(replace(KING, degrees=50), seconds=0)
    names["KS"] = "KC"
    film.show(KING)
    assert film.reported[-1].reading.faces.count("KC") == 1


def test_after_a_pause_the_cards_are_reported_afresh():
    film = Film("cards")
    film.show(KING)
    film.tracker.resume()
    film.show(KING)
    assert [settled.reading.faces for settled in film.reported] == [["KS"], ["KS"]]


def test_a_card_that_may_be_held_from_outside_the_picture_is_neither_named_nor_shown():
    film = Film("cards")
    film.show()
    film.show(KING, Piece("9D", 900, 690), seconds=1.2)
    settled = film.reported[-1]
    assert (settled.reading.faces, len(settled.reading.objects)) == (["KS"], 2)
    assert np.ptp(settled.still[:, 640:], axis=(0, 1)).max() == 0
    assert np.array_equal(settled.still[400:560, 200:300], paint([KING])[400:560, 200:300])


def test_a_face_at_the_picture_s_edge_is_not_named_while_it_trembles():
    film, card = Film("cards"), Piece("9D", 900, 624)
    film.show()
    film.show(KING)
    for y in range(420, 620, 40):
        film.show(KING, replace(card, y=y), seconds=0)
    for frame in range(45):
        film.show(KING, replace(card, x=card.x + frame // 2 % 2), seconds=0)
    assert {face for settled in film.reported for face in settled.reading.faces} == {"KS"}
    film.show(KING, card, seconds=1.2)
    assert sorted(film.reported[-1].reading.faces) == ["9D", "KS"]


@pytest.mark.parametrize(
    ("start", "named"), [(850, False), (400, True)], ids=["from outside", "across the tray"]
)
def test_a_face_that_the_edge_cuts_is_named_only_if_it_came_over_the_tray(start, named):
    film = Film("cards")
    film.show()
    film.show(KING)
    for y in np.linspace(start, 642, 6):
        film.show(KING, Piece("9D", 900, y), seconds=0)
    film.show(KING, Piece("9D", 900, 642), seconds=2)
    reading = film.reported[-1].reading
    assert (len(reading.objects), "9D" in reading.faces) == (2, named)


def test_the_real_clips_are_read_rightly_at_one_frame_in_four(photos):
    for label in clips.labels(photos):
        kind, told = label["kind"], [[]]
        tracker = Tracker(Reader(kind))
        for _, seconds, frame in clips.frames(photos / "clips" / label["video"], every=4):
            if (settled := tracker.see(frame, seconds)) and sorted(settled.reading.faces) != told[-1]:
                told.append(sorted(settled.reading.faces))
        assert told[1:] == [sorted(map(str, result[kind])) for result in label["settled"]], label["video"]


def test_opening_on_a_crowded_tray_does_not_take_the_felt_for_an_arm():
    crowd = [Piece(f"{2 + n % 9}{'SHD'[n // 9]}", 100 + n % 8 * 155, 130 + n // 8 * 225) for n in range(20)]
    film = Film("cards")
    film.show(*crowd, Piece("KS", 920, 580), seconds=1)
    assert [len(settled.reading.faces) for settled in film.reported] == [21]


@pytest.mark.parametrize(
    "place", [np.s_[70:105, :35], np.s_[80:100, 40:55]], ids=["on the felt", "on the card"]
)
def test_a_likeness_of_a_hand_that_never_moves_holds_no_card(monkeypatch, place):
    def cover(seen, bare, odds):
        hands = np.zeros(seen.shape[:2], bool)
        hands[place] = True
        return Cover(hands, np.zeros_like(hands))

    monkeypatch.setattr(background, "cover", cover)
    tracker, frame = Tracker(Reader("cards")), paint([KING]).copy()
    for grain in range(400, 540, 36):
        frame[grain : grain + 5, :170] //= 4
    told = [tracker.see(frame, step / 10) for step in range(40)]
    assert [settled.reading.faces for settled in told if settled][-1:] == [["KS"]]


def test_a_picture_of_cards_from_a_folder_is_read_once_and_then_left_alone():
    film, picture = Film("cards"), paint([KING])
    told = [film.tracker.see(picture, seconds, slide=0) for seconds in (0, 1, 2, 3)]
    assert [settled and settled.left_alone for settled in told] == [False, None, True, None]
    assert len(film.read_areas) == 1
