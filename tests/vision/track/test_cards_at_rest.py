"""When the whole tracker takes cards to be laid, and what it takes for a card."""

from dataclasses import replace
from unittest import mock

import numpy as np
import pytest

from kiosk.vision.reading import BACK
from kiosk.vision.track import edges, fingertips
from kiosk.vision.track.outlines import is_flat, with_halves_joined
from tests.simulator.things import Card
from tests.vision.track.scenes import (
    CARD,
    RED,
    SKIN,
    WHITE,
    ZOOM,
    CardTable,
    Scene,
    hand,
    outlined,
    patch,
    seen,
    shadow,
)


def with_a_king(**options):
    return CardTable(Card("KS", x=200, y=300), **{"fps": 10, **options}).opened()


@pytest.mark.parametrize(
    ("width", "height", "layouts"),
    [(100, 126, []), (126, 180, ["? KS"]), (180, 200, [])],
    ids=["a matchbox", "a card", "a coaster"],
)
def test_what_the_reader_passes_over_is_asked_about_if_it_is_of_a_card_s_size(width, height, layouts):
    table = with_a_king()
    table.misread = lambda cards: [card for card in cards if card.value == "KS"]
    table.add(patch(800, 360, width, height, WHITE))
    table.wait(1.3)
    assert table.layouts == layouts


def test_a_blank_that_is_whisked_away_again_is_not_asked_about():
    table = with_a_king()
    table.misread = lambda cards: [card for card in cards if card.value == "KS"]
    blank = table.add(patch(800, 360, 126, 180, WHITE))
    table.wait(0.7)
    table.remove(blank)
    table.wait(0.4)
    assert table.layouts == []


def test_a_token_that_is_read_as_a_back_is_too_small_to_be_one():
    table = with_a_king()
    token = outlined(800, 360, 60, 84, BACK)
    table.misread = lambda cards: [token]
    table.add(Card("2C", face_up=False, x=800, y=360, size=0.45))
    table.wait(0.8)
    assert table.layouts == []


def test_a_back_of_the_deck_s_size_is_a_card():
    table = with_a_king()
    table.add(Card("2C", face_up=False, x=800, y=360))
    table.wait(0.6)
    assert table.layouts == ["BACK KS"]


def test_a_small_back_that_is_read_between_two_others_is_no_third():
    def with_a_third(cards):
        backs = [card for card in cards if card.value == BACK]
        if len(backs) < 2:
            return cards
        middle = np.mean([(card.x, card.y) for card in backs], axis=0) / ZOOM
        return [*cards, outlined(*middle, 0.7 * CARD, CARD, BACK)]

    table = with_a_king()
    table.misread = with_a_third
    table.add(*(Card("2C", face_up=False, x=x, y=360) for x in (700, 834)))
    table.wait(0.8)
    assert table.layouts == ["BACK BACK KS"]


@pytest.mark.parametrize(
    ("out", "size", "layout"),
    [(0.11, 1, "9D KS"), (0.22, 1, "? KS"), (0.05, 1.15, "? KS")],
    ids=["a little out", "far out", "lifted"],
)
def test_a_face_that_slides_to_the_edge_is_named_unless_a_hand_outside_may_have_it(out, size, layout):
    table = with_a_king()
    card = table.add(Card("9D", x=800, y=400, size=size))
    table.send(card, (800, 720 - 180 * size * (0.5 - out)), 0.3)
    table.wait(1.5)
    assert table.layouts == [layout]


def test_a_card_that_is_steadied_for_a_moment_at_the_edge_is_not_first_called_nameless():
    table = with_a_king()
    card = table.add(Card("9D", x=800, y=400))
    table.wait_till(table.send(card, (800, 624), 0.2))
    table.play(0.3, lambda share: setattr(card, "x", 800 + round(3 * share) % 2 * 2))
    table.wait(1)
    assert table.layouts == ["9D KS"]


@pytest.mark.parametrize(("lag", "layouts"), [(0.6, ["2C 9D KS"]), (1.4, ["9D KS", "2C 9D KS"])])
def test_a_change_waits_a_while_for_a_card_that_is_still_sliding(lag, layouts):
    table = with_a_king()
    table.add(Card("9D", x=500, y=200))
    table.send(table.add(Card("2C", x=400, y=520)), (1100, 520), lag)
    table.wait(lag + 0.6)
    assert table.layouts == layouts


@pytest.mark.parametrize(("seconds", "is_calm"), [(1.2, False), (2.2, True)])
def test_cards_are_left_alone_only_after_time_enough_to_draw_another(seconds, is_calm):
    table = CardTable(Card("KS", x=200, y=300), fps=10)
    table.wait(seconds)
    assert any(told.left_alone for told in table.told) == is_calm


@pytest.mark.parametrize(("gap", "is_calm"), [(28, False), (52, True)], ids=["poised", "resting nearby"])
def test_cards_are_not_left_alone_while_a_finger_is_poised_beside_one(gap, is_calm):
    table = CardTable(Card("KS", x=200, y=180), fps=5, width_units=640).opened()
    table.add(patch(263 + gap + 200, 180, 400, 40, SKIN))
    table.wait(2)
    assert any(told.left_alone for told in table.told) == is_calm


def test_a_card_stays_nameless_when_the_fingertips_on_it_drop_out_of_sight_for_an_instant():
    table = with_a_king(fps=20)
    with mock.patch.object(fingertips, "are_on", lambda *_: not 1.22 < table.now < 1.32):
        table.add(Card("9D", x=800, y=360))
        table.send(table.add(hand(200, 650)), (400, 810), 1)
        table.wait(1)
    assert table.layouts == ["? KS"]


def test_a_card_stays_nameless_when_the_fingertips_take_it_away_and_a_hand_hides_its_place():
    table = with_a_king(fps=10)
    card = Card("9D", x=800, y=360)
    with mock.patch.object(fingertips, "are_on", lambda *_: card in table.things):
        table.add(card)
        table.wait(1)
        table.remove(card)
        table.add(patch(800, 560, 150, 600, SKIN))
        table.wait(1.5)
    assert table.layouts == ["? KS"]


def test_no_card_is_laid_until_the_exposure_has_caught_up_with_the_lights():
    table = CardTable(Card("KS", x=640, y=360), fps=15)
    settled_at = table.animate(0.8, lambda share: setattr(table.camera, "gain", 1.6 - 0.6 * share))
    assert table.wait(2, lambda: table.told) and table.now > settled_at
    assert table.layouts == ["KS"]


def test_a_tray_is_not_called_clear_while_the_lens_may_still_be_focusing():
    table = CardTable(Card("3C", x=640, y=360), fps=10)
    table.misread = lambda cards: cards if table.now > 2 else []
    table.camera.defocus_units = 60
    table.wait(2)
    table.camera.defocus_units = 0
    table.wait(2)
    assert table.layouts == ["3C"]


def test_a_back_that_is_taken_before_a_second_reading_was_laid_all_the_same():
    table = with_a_king(fps=5)
    back = table.add(Card("2C", face_up=False, x=800, y=360))
    table.wait(0.4)
    assert not table.told
    taker = table.add(hand(800, 330))
    table.wait(0.4)
    table.remove(taker, back)
    table.wait(1)
    assert table.layouts == ["BACK KS", "KS"]


def test_a_tray_that_stays_clear_is_told_once():
    table = CardTable(fps=10)
    table.wait(4)
    assert table.layouts == [""]


@pytest.mark.parametrize("offset", [(12, 6), (0, 16)])
def test_a_card_is_known_to_be_there_by_a_narrow_strip(offset):
    table = with_a_king()
    table.add(Card("2C", face_up=False, x=200 + offset[0], y=300 + offset[1]))
    table.wait(0.8)
    assert len(table.told[-1].reading.objects) == 2


@pytest.mark.parametrize(
    ("length", "lean", "flat"),
    [(180, 0, True), (180, 14, True), (180, 28, False), (260, 0, False)],
    ids=["from above", "from aside", "twisted", "on the turn"],
)
def test_a_card_lies_flat_unless_its_shape_is_far_from_a_card_s(length, lean, flat):
    card = outlined(0, 0, CARD, length, BACK)
    sheared = tuple((x + np.sign(y) * lean * 0.87 * ZOOM, y) for x, y in card.outline)
    assert is_flat(replace(card, outline=sheared)) == flat


@pytest.mark.parametrize(
    ("width", "length", "apart", "count"),
    [(80, 180, 46, 1), (112, 160, 36, 2)],
    ids=["halves", "further off"],
)
def test_two_backs_are_one_card_only_if_each_is_too_narrow_to_be_whole(width, length, apart, count):
    backs = [outlined(x, 0, width, length, BACK) for x in (0, apart)]
    assert len(with_halves_joined(backs, CARD * ZOOM)) == count


@pytest.mark.parametrize(
    ("gap", "is_held"), [(5, True), (11, False)], ids=["a hair inside", "plainly inside"]
)
def test_a_card_that_looks_lifted_may_be_held_from_outside_unless_it_is_plainly_in_the_picture(gap, is_held):
    scene, lifted = Scene(kind="cards"), outlined(800, 720 - 104 - gap, 146, 208, "9D")
    lying = [seen(Card("KS", x=200, y=300))]
    assert edges.may_be_held(lifted, lying, scene.camera.frame, scene.background) == is_held


def test_a_first_card_that_the_reader_passes_over_is_asked_about():
    table = CardTable(fps=10, width_units=1100, misread=lambda cards: []).opened(0.2)
    table.add(Card("9D", x=500, y=300))
    table.wait(1.3)
    assert table.layouts == ["?"]


@pytest.mark.parametrize("is_pinched", [False, True])
def test_fingertips_on_a_card_s_edge_are_seen_and_a_king_s_own_are_not(is_pinched):
    scene, card = Scene(kind="cards"), Card("KS", x=640, y=360)
    scene.show(card, *[hand(640, 420, "pinch")] * is_pinched)
    assert fingertips.are_on(seen(card), scene.camera.frame) == is_pinched


def test_the_hard_shadow_of_a_finger_across_a_card_s_edge_is_no_finger():
    scene, card = Scene(kind="cards", surface="blue felt"), Card("JD", x=640, y=360)
    scene.show(card, shadow(640, 480, 40, 160, 0.71, 3))
    assert not fingertips.are_on(seen(card), scene.camera.frame)


def test_a_back_that_was_loosely_outlined_is_still_a_back_under_a_face():
    table = CardTable(Card("2C", face_up=False, x=500, y=300), fps=10)
    loose, face = outlined(500, 300, 137, 196, BACK), Card("9D", x=511, y=300)
    table.misread = lambda cards: [seen(face) if face in table.things else loose for _ in cards[:1]]
    dealer = table.opened().add(hand(500, 250))
    table.wait(0.3)
    table.add(face)
    table.remove(dealer)
    table.wait(1)
    assert table.layouts == ["9D BACK"]


@pytest.mark.parametrize("blur", [12, 20, 50])
def test_a_card_that_was_laid_out_of_focus_is_named_once_the_lens_has_focused(blur):
    table = CardTable(fps=10).opened()
    table.camera.defocus_units = blur
    table.add(Card("KS", x=640, y=360))
    table.wait(1)
    table.camera.defocus_units = 0
    table.wait(1.5)
    assert table.layouts[-1] == "KS"


@pytest.mark.parametrize(("blur", "seconds"), [(11, 1.7), (25, 5)])
def test_nothing_is_made_of_the_cards_while_the_lens_hunts(blur, seconds):
    back = Card("7D", False, x=640, y=360)
    table = CardTable(Card("KS", x=400, y=360), back, fps=10).opened()
    table.camera.defocus_units = blur
    table.wait(0.3)
    back.face_up = True
    table.wait(seconds)
    assert table.layouts == []
    table.camera.defocus_units = 0
    table.wait(1)
    assert table.layouts == ["7D KS"]


def test_a_lens_that_is_a_little_soft_holds_nothing_up():
    table = CardTable(Card("KS", x=400, y=360), fps=10, size=(960, 540)).opened()
    table.camera.defocus_units = 4
    table.add(Card("7D", x=640, y=360))
    table.wait(1)
    assert table.layouts == ["7D KS"]


@pytest.mark.parametrize(("share", "backs"), [(1, 2), (0.85, 1)], ids=["whole", "in parts"])
def test_two_backs_that_are_read_for_a_moment_where_one_lay_are_two_if_both_are_whole(share, backs):
    lower = Card("2C", face_up=False, x=600, y=360)
    table = CardTable(lower, fps=10).opened()
    moved = Card("2C", face_up=False, x=624, y=360)
    table.remove(lower)
    table.add(moved, patch(549, 360, 24, 180, RED))
    both = [outlined(card.x, card.y, share * CARD, share * 180, BACK) for card in (lower, moved)]
    readings = iter([both])
    table.misread = lambda _: next(readings, [seen(moved)])
    table.wait(1.5)
    assert len(table.tracker._tracks.lying) == backs
