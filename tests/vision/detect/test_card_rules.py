"""The card reader's rules, given clues directly: cases that real photos show and painted scenes do not."""

import cmath

import numpy as np
import pytest

from kiosk.vision.detect import layout
from kiosk.vision.detect.card_bodies import Body, gather
from kiosk.vision.detect.card_indices import Index, distinct
from kiosk.vision.detect.card_judge import Card, Judge
from kiosk.vision.detect.card_piles import PileCheck
from kiosk.vision.detect.card_scout import Region, Survey, merged
from kiosk.vision.detect.card_search import Clue, Ground
from kiosk.vision.detect.crops import ScaledCrop
from kiosk.vision.detect.geometry import Box, Frame
from kiosk.vision.detect.layout import CARD_NAMES, FACE_DOWN, INDEX_PATCH, NO_CARD, PILE_MAP, SEAM_MAP
from kiosk.vision.detect.nets import Detector, peaks

WIDTH, HEIGHT, CENTRE = 100, 145, 200 + 200j
VIEW = ScaledCrop(np.zeros((416, 416, 3), np.uint8), 0j, 1)
SIDES = (-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j)


def corner(number, centre=CENTRE, heat=0.8, back=0.0, astray=0j, zoom=1, turn=0):
    side = SIDES[number]
    out, spin = complex(side.real * WIDTH, side.imag * HEIGHT) * zoom / 2, cmath.rect(zoom, turn)
    frame = Frame(centre + out, -side.real * WIDTH * spin, -side.imag * HEIGHT * 1j * spin)
    return Clue(frame, heat, astray - out, WIDTH * zoom, back)


def corners(count=4, **how):
    return [corner(number, **how) for number in range(count)]


def chances(count, **named):
    odds = np.zeros(count)
    for name, chance in named.items():
        odds[{"back": FACE_DOWN, "nothing": NO_CARD}.get(name) or CARD_NAMES.index(name)] = chance
    return odds


def index(name, belief=0.99, way=1, centre=CENTRE, astray=0j, rival="KD"):
    out = way * (-40 - 55j)
    clue = Clue(Frame(centre + out, 14 * way, 14j * way), 0.8, astray - out, WIDTH, 0)
    odds = chances(INDEX_PATCH.classes, **{rival: 1 - belief, name: belief})
    return Index(clue, odds, CARD_NAMES.index(name), belief)


def judged(indices=(), clues=(), solid=False, width=None, **whole):
    cells = np.full((52, 52), solid)
    judge = Judge([Ground(VIEW, cells, cells, WIDTH)], lambda _: chances(NO_CARD + 1, **whole), width)
    names = {None: None, FACE_DOWN: "BACK", **dict(enumerate(CARD_NAMES))}
    return [(names[card.name], card.sure) for card in judge.cards(gather(list(indices), list(clues)))]


def logits(*chances_by_column):
    row = np.clip(chances_by_column, 1e-6, 1 - 1e-6)
    return np.log(row / (1 - row))


@pytest.mark.parametrize(
    ("heat", "offset_cells", "count"), [(0.5, 0.4, 2), (0.2, 0.4, 1), (0.5, -0.9, 1), (0.5, -0.4, 1)]
)
def test_a_shoulder_is_a_peak_if_it_is_warm_and_points_at_a_place_of_its_own(heat, offset_cells, count):
    maps = np.zeros((layout.SIZE + 1, 1, 3), np.float32)
    maps[layout.HEAT, 0], maps[layout.OFFSET.start, 0, 1] = logits(0.9, heat, 0), offset_cells
    assert len(peaks(maps, VIEW, 0.1)) == count


@pytest.mark.parametrize(("row", "regions"), [((0.5, 0, 0), 1), ((0.3, 0, 0), 0), ((0.9, 0.15, 0.9), 2)])
def test_the_scout_passes_over_faint_blobs(row, regions):
    cover = np.zeros((3, 1, 3), np.float32)
    cover[0], cover[1] = logits(*row), -20
    assert sum(len(region.blobs) for region in Survey(VIEW, cover).regions) == regions


@pytest.mark.parametrize(("width", "views"), [(118, 1), (160, 2)])
def test_neighbours_share_a_view_only_at_one_scale(width, views):
    assert len(merged([Region(Box(0, 0, 200, 200), 100), Region(Box(50, 0, 220, 200), width)])) == views


@pytest.mark.parametrize(("apart_pixels", "count"), [(8, 1), (14, 2)])
def test_an_index_found_twice_is_one(apart_pixels, count):
    assert len(distinct([index("JS"), index("JS", centre=CENTRE + apart_pixels)])) == count


@pytest.mark.parametrize(
    ("other", "astray", "count"), [("JS", 50, 1), ("JS", 130, 2), ("QS", 17, 1), ("QS", 30, 2)]
)
def test_indices_that_read_alike_need_less_proof_of_being_one_card(other, astray, count):
    assert len(gather([index("JS"), index(other, way=-1, astray=astray)], [])) == count


def test_corners_that_lie_askew_are_of_two_cards():
    assert len(gather([], [corner(0), corner(2, turn=0.4)])) == 1
    assert len(gather([], [corner(0), corner(2, turn=1.4)])) == 2


def test_a_faint_corner_does_not_take_a_clear_ones_place():
    clear, faint = corner(2, astray=15 - 10j), corner(2, heat=0.25, astray=5 - 4j)
    assert any(body.corners == [corner(0), clear] for body in gather([], [corner(0), faint, clear]))


def test_an_outline_keeps_perspective_but_not_a_corner_far_out_of_true():
    for out_pixels, kept in ((28, True), (50, False)):
        stray = corner(3, centre=CENTRE - out_pixels, heat=0.4, astray=out_pixels)
        (body,) = gather([], [*corners(3), stray])
        assert (stray.frame.at in body.outline()) == kept


def test_the_whole_look_settles_an_index_that_was_in_doubt():
    assert judged([index("JS", 0.6)], corners(), JS=0.8, KD=0.02) == [("JS", True)]
    assert judged([index("JS", 0.6)], corners(), JS=0.5, KD=0.5) == [("JS", False)]


def test_two_indices_that_are_nearly_plain_yield_to_the_whole_look():
    indices = [index("JS", 0.91), index("JS", 0.91, way=-1)]
    assert judged(indices, corners(), KD=1) == [("JS", False)]


@pytest.mark.parametrize(("zoom", "count"), [(1.3, 1), (1.8, 0)])
def test_a_card_shaped_thing_is_asked_about_only_if_it_is_of_a_cards_size(zoom, count):
    assert len(judged(clues=corners(zoom=zoom), width=WIDTH, nothing=1)) == count


def test_a_thing_with_no_index_needs_corners_or_a_body_that_looks_like_card():
    assert judged(clues=corners(2), nothing=1) == []
    assert judged(clues=corners(1, heat=0.3), solid=True, back=1) == []
    assert judged(clues=corners(1, heat=0.5), solid=True, nothing=0.6) == [(None, False)]
    assert judged(clues=corners(1, heat=0.5), solid=True, nothing=0.8) == []


@pytest.mark.parametrize(
    ("apart_pixels", "heat", "second"),
    [
        (5, 0.6, []),
        (13, 0.6, [(None, False)]),
        (30, 0.6, [("BACK", True)]),
        (30, 0.35, []),
        (65, 0.6, [("BACK", True)]),
    ],
)
def test_a_back_under_another_is_an_echo_a_doubt_or_a_card_by_how_much_shows(apart_pixels, heat, second):
    under = [corner(number, centre=CENTRE - apart_pixels, heat=heat, back=1) for number in (0, 3)]
    assert judged(clues=corners(heat=0.9, back=1) + under, back=1) == [("BACK", True), *second]


def test_the_frame_printed_on_a_face_is_no_second_card():
    frame = corners(heat=0.4, zoom=0.8, centre=CENTRE + 7)
    assert judged([index("JS"), index("JS", way=-1)], corners() + frame, JS=1) == [("JS", True)]


def hidden_cards(monkeypatch, name, cells, chance=0.95, neighbour_pixels=None, neighbour=0, on=SEAM_MAP):
    """How many doubts a seam of so many cells raises, down the middle of a sure card."""
    maps = np.full((3, 16, 12), -9.0)
    maps[on, 8 - cells // 2 : 8 + cells // 2, 5] = logits(chance)[0]
    ways = iter([maps, maps[:, ::-1, ::-1]])
    monkeypatch.setattr(Detector, "maps", lambda *_: next(ways, np.full_like(maps, -9)))
    places = {CENTRE: name} | ({CENTRE + neighbour_pixels: neighbour} if neighbour_pixels else {})
    cards = [Card(Body(), Frame(at, WIDTH, HEIGHT * 1j).corners, face, True) for at, face in places.items()]
    return len(PileCheck().doubts(VIEW.pixels, cards))


@pytest.mark.parametrize("name", [0, FACE_DOWN])
def test_only_a_long_plain_seam_is_a_hidden_card(monkeypatch, name):
    assert hidden_cards(monkeypatch, name, cells=8) == 1
    assert hidden_cards(monkeypatch, name, cells=4) == 0
    assert hidden_cards(monkeypatch, name, cells=16, chance=0.4) == 0


@pytest.mark.parametrize(("cells", "apart_pixels", "doubts"), [(6, 105, 1), (4, 105, 0), (6, 60, 0)])
def test_a_pile_s_seam_is_explained_only_by_a_card_that_overlaps(monkeypatch, cells, apart_pixels, doubts):
    assert hidden_cards(monkeypatch, 0, cells, neighbour_pixels=apart_pixels, on=PILE_MAP) == doubts


@pytest.mark.parametrize(
    ("name", "apart_pixels", "doubts"), [(0, 60, 0), (0, 75, 1), (FACE_DOWN, 51, 0), (FACE_DOWN, 60, 1)]
)
def test_a_seam_along_a_neighbours_outline_is_explained(monkeypatch, name, apart_pixels, doubts):
    assert hidden_cards(monkeypatch, name, 8, neighbour_pixels=apart_pixels, neighbour=name) == doubts
