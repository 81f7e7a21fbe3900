import math

import cv2
import numpy as np
import pytest

from kiosk_drivers.camera.painted.felt import Piece, paint
from kiosk_drivers.camera.painted.pieces import CARD_PIXELS
from kiosk_drivers.card_codes import DECK
from tests.vision.detect import alterations, scenes
from tests.vision.detect.scenes import WIDTH, is_exact


def test_every_card_of_a_deck_is_read_at_any_turn(cards):
    deck = [*DECK, "JOKER"]
    for start in range(0, len(deck), 5):
        hand = deck[start : start + 5]
        reading = cards.read(
            paint(Piece(code, 160 + 240 * n, 360, 37 * (start + n)) for n, code in enumerate(hand))
        )
        assert (reading.faces, reading.sure) == (hand, True)


def test_a_card_is_placed_and_outlined(cards):
    (seen,) = cards.read(paint([Piece("QH", 400, 300, 30)])).objects
    assert math.dist((seen.x, seen.y), (400, 300)) < 8
    assert cv2.contourArea(np.float32(seen.outline)) == pytest.approx(math.prod(CARD_PIXELS), rel=0.12)


@pytest.mark.parametrize("apart_pixels", [45, 140, 500])
def test_two_copies_of_a_card_stay_two(cards, apart_pixels):
    reading = cards.read(paint([Piece("7C", 400, 360), Piece("7C", 400 + apart_pixels, 365, -5)]))
    assert reading.faces == ["7C", "7C"]


def test_a_fan_is_read_by_its_indices(cards):
    hand = ["2S", "JH", "9D", "AC", "5H"]
    reading = cards.read(
        paint(Piece(code, 560 + 36 * n, 360 + 3 * (n - 2) ** 2, 16 - 8 * n) for n, code in enumerate(hand))
    )
    assert (sorted(reading.faces), reading.sure) == (sorted(hand), True)


def test_backs_are_counted_apart_and_overlapping(cards):
    pieces = [
        Piece("??", 250, 300, 70),
        Piece("??", 600, 400),
        Piece("??", 660, 410, -15),
        Piece("KS", 1000, 300),
    ]
    reading = cards.read(paint(pieces))
    assert (reading.faces, reading.backs, reading.sure) == (["KS"], 3, True)


def test_a_card_whose_indices_are_hidden_makes_the_reading_unsure(cards):
    picture = paint([Piece("4D", 300, 360), Piece("KC", 800, 360)])
    for x, y in ((752, 300), (848, 420)):
        cv2.ellipse(picture, (x, y), (15, 27), 0, 0, 360, (236, 244, 247), -1)
    reading = cards.read(picture)
    (doubt,) = [seen for seen in reading.objects if not seen.sure]
    assert math.dist((doubt.x, doubt.y), (800, 360)) < 30


@pytest.mark.parametrize("alter", alterations.ALTERATIONS["cards"])
def test_hands_as_people_lay_them_are_read_in_a_poor_picture(cards, alter):
    start = 6 * alterations.ALTERATIONS["cards"].index(alter)
    hands = [scenes.hand(seed) for seed in range(start, start + 6)]
    readings = [cards.read(alter(paint(hand))) for hand in hands]
    for hand, reading in zip(hands, readings, strict=True):
        assert is_exact(reading, hand) or not reading.sure
    assert sum(reading.sure for reading in readings) >= 5


@pytest.mark.parametrize("zoom", [0.45, 1, 2.5])
def test_one_card_is_read_in_a_small_crop_of_known_scale(cards, zoom):
    for seed, face in enumerate(["KS", "10H", "??", "3D", "AC"]):
        crop = paint([Piece(face, 400, 360, 70 * seed)])[220:500, 260:540]
        reading = cards.read(cv2.resize(crop, None, fx=zoom, fy=zoom), WIDTH * zoom)
        assert [(seen.value, seen.sure) for seen in reading.objects] == [(face.replace("??", "BACK"), True)]


@pytest.mark.parametrize("code", ["2H", "QS", "9C", "AD"])
@pytest.mark.parametrize("rim_pixels", [2, 25])
def test_a_card_that_fills_the_picture_is_read(cards, code, rim_pixels):
    crop = paint([Piece(code, 400, 360)])[
        270 - rim_pixels : 450 + rim_pixels, 337 - rim_pixels : 463 + rim_pixels
    ]
    reading = cards.read(cv2.resize(crop, None, fx=5, fy=5, interpolation=cv2.INTER_CUBIC))
    assert (reading.faces, reading.sure) == ([code], True)


def test_small_cards_in_a_large_picture_are_found(cards):
    picture = np.full((2880, 5120, 3), (66, 104, 28), np.uint8)
    picture[700:1300, 1300:2400] = paint([Piece("2H", 300, 300, 20), Piece("JS", 800, 400, 50)])[
        60:660, 90:1190
    ]
    assert cards.read(picture).faces == ["2H", "JS"]


def test_a_picture_that_is_nearly_black_is_read(cards):
    assert cards.read(paint([Piece("8D", 300, 300, 20), Piece("??", 800, 400)]) // 9).faces == ["8D"]


@pytest.mark.parametrize(("letters", "suit"), [("1VDR", "H"), ("1VDR", "S"), ("ABDK", "D"), ("ABDK", "C")])
def test_french_and_german_indices_are_read(cards, letters, suit):
    codes = [rank + suit for rank in "AJQK"]
    reading = cards.read(scenes.relettered(list(zip(codes, letters, strict=True))))
    assert (reading.faces, reading.sure) == (codes, True)


@pytest.mark.parametrize("letter", "HZWNE")
def test_an_unknown_index_is_doubted(cards, letter):
    reading = cards.read(scenes.relettered([("7C", "7"), ("KH", letter)]))
    assert [seen.sure for seen in sorted(reading.objects, key=lambda seen: seen.x)] == [True, False]


def test_a_swedish_jack_beside_an_ace_is_no_sure_king(cards):
    reading = cards.read(scenes.relettered([("JS", "Kn"), ("AS", "E")]))
    assert [seen.sure for seen in reading.objects] == [False, False]


def test_a_dutch_queen_beside_her_king_is_no_sure_french_jack(cards):
    reading = cards.read(scenes.relettered([("QS", "V"), ("KS", "H")]))
    assert [seen.sure for seen in reading.objects] == [False, False]


@pytest.mark.parametrize("rank", ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"])
def test_a_card_in_mirror_image_is_put_right_and_placed_where_it_is_seen(cards, rank):
    code = rank + "CDHS"[ord(rank[0]) % 4]
    (seen,) = cards.read(
        alterations.mirrored(paint([Piece(code, 400, 360, 25)])[220:500, 240:620]), WIDTH
    ).objects
    assert (seen.value, seen.sure) == (code, True)
    assert math.dist((seen.x, seen.y), (220, 140)) < 8


@pytest.mark.parametrize("seed", range(24))
def test_a_card_almost_under_another_is_not_missed(cards, seed):
    pieces = scenes.sliver(seed, least_widths=0.07)
    reading = cards.read(paint(pieces)[180:540, 460:820], WIDTH)
    assert is_exact(reading, pieces) or not reading.sure
    assert len(reading.objects) > 1
    assert all(math.dist((seen.x, seen.y), (180, 180)) < WIDTH / 2 for seen in reading.objects)


def test_a_strip_of_card_in_the_gap_of_a_row_is_hardly_ever_missed(cards):
    layouts = [scenes.sliver_in_a_row(seed) for seed in range(40)]
    readings = [(cards.read(paint(pieces)[180:540, 380:900], WIDTH), pieces) for pieces in layouts]
    assert sum(reading.sure and not is_exact(reading, pieces) for reading, pieces in readings) <= 1


def test_a_neat_row_hardly_ever_raises_a_doubt(cards):
    layouts = [scenes.neat_row(seed) for seed in range(40)]
    readings = [(cards.read(paint(pieces)[180:540, 380:900], WIDTH), pieces) for pieces in layouts]
    assert sum(reading.sure and is_exact(reading, pieces) for reading, pieces in readings) >= 38


@pytest.mark.parametrize("seed", range(16))
def test_overlapping_backs_are_never_surely_miscounted(cards, seed):
    pieces = scenes.overlapping_backs(seed)
    reading = cards.read(paint(pieces), WIDTH)
    assert is_exact(reading, pieces) or not reading.sure


def test_a_very_tight_fan_is_read_but_doubted(cards):
    hand = ["2S", "JH", "9D", "AC", "5H", "7S"]
    reading = cards.read(paint(Piece(code, 560 + 20 * n, 360) for n, code in enumerate(hand)))
    assert (reading.faces, reading.sure) == (hand, False)


def test_a_card_that_is_mostly_out_of_the_picture_is_not_passed_over(cards):
    reading = cards.read(paint([Piece("??", 400, 360), Piece("9S", 700, 360)])[:, 410:])
    assert len(reading.objects) == 2


def test_chips_and_a_hand_beside_cards_raise_no_doubt(cards):
    picture = scenes.with_chips(
        paint([Piece("5S", 300, 400, 10), Piece("KH", 500, 420)]), (700, 500), (760, 560)
    )
    reading = cards.read(scenes.with_hand(picture, 1000, 400))
    assert (reading.faces, reading.sure) == (["5S", "KH"], True)
