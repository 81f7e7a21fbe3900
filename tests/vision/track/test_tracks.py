"""Following one piece from frame to frame, and what the readings that fall on it come to."""

from dataclasses import replace

import pytest

from kiosk.vision.track.images import Box
from tests.simulator.things import Card, Die
from tests.vision.track.scenes import PIXELS, Scene, seen, shadow


def read_again(scene, *pieces):
    scene.tracks.note(pieces, Box(0, 0, *PIXELS), scene.camera.frame, scene.now)


def following(piece, lying=False, **options):
    scene = Scene(kind="dice" if isinstance(piece, Die) else "cards", **options)
    scene.show(piece)
    return scene, scene.read(seen(piece), lying)


@pytest.mark.parametrize(("face", "then"), [(5, 4), (3, 2), (6, 4)])
def test_a_die_that_is_turned_to_a_like_face_is_not_the_die_that_lay_there(face, then):
    scene, track = following(die := Die(face, x=640, y=360), lying=True)
    die.face = then
    scene.show(die)
    assert not track.visible


def test_a_die_is_still_followed_in_a_shadow():
    scene, track = following(die := Die(5, x=640, y=360), lying=True)
    scene.show(die, shadow(640, 360, 400, 400, 0.5))
    assert track.visible


@pytest.mark.parametrize(("piece", "nudge"), [(Die(5, x=640, y=360), 18), (Card("KS", x=640, y=360), 9)])
def test_a_piece_is_still_followed_after_a_nudge(piece, nudge):
    scene, track = following(piece)
    scene.show(replace(piece, x=piece.x + nudge))
    assert track.visible


def test_a_die_that_creeps_on_a_tilted_board_is_not_lost():
    scene, track = following(die := Die(5, x=640, y=360), lying=True, fps=30)
    for _ in range(24):
        die.x += 1.7
        scene.show(die)
        assert track.visible


def test_a_reading_that_is_a_quarter_of_a_die_out_is_of_the_same_die():
    scene, track = following(die := Die(5, x=640, y=360))
    read_again(scene, seen(replace(die, x=656)))
    assert scene.tracks.all == [track]


def test_a_die_that_is_read_half_over_another_has_taken_its_place():
    scene, old = following(die := Die(5, x=640, y=360), lying=True)
    read_again(scene, seen(replace(die, face=2, x=672)))
    assert not old.visible


def test_a_die_that_is_read_against_another_has_not_taken_its_place():
    scene, old = following(die := Die(5, x=640, y=360), lying=True)
    read_again(scene, seen(replace(die, face=2, x=706)))
    assert old.visible


@pytest.mark.parametrize(("seconds", "is_at_rest"), [(0.067, False), (0.133, True)])
def test_a_die_is_at_rest_only_once_it_has_had_time_to_show_a_turn(seconds, is_at_rest):
    scene, track = following(die := Die(5, x=640, y=360), fps=30)
    scene.show(die, seconds=seconds)
    read_again(scene, seen(die))
    assert track.is_at_rest == is_at_rest


def test_a_die_that_slides_is_not_at_rest():
    scene, track = following(die := Die(5, x=640, y=360))
    for _ in range(3):
        die.x += 19
        scene.show(die)
    read_again(scene, seen(die))
    assert track.visible and not track.is_at_rest


def test_a_die_on_a_board_that_somebody_holds_is_at_rest_though_the_board_sways():
    scene, track = following(die := Die(5, x=640, y=360), fps=10)
    scene.show(swayed := replace(die, x=654))
    read_again(scene, seen(swayed))
    assert track.is_at_rest


def test_a_die_that_spins_with_its_one_uppermost_is_not_at_rest():
    scene, track = following(die := Die(1, x=640, y=360))
    for _ in range(3):
        die.angle += 40
        scene.show(die)
    read_again(scene, seen(die))
    assert track.visible and not track.is_at_rest


def test_a_die_that_is_doubtful_at_first_is_read_again_before_anyone_is_asked():
    scene, die = Scene(), Die(5, x=640, y=360)
    scene.show(die)
    track = scene.read(replace(seen(die), sure=False))
    for sure in (False, True, True):
        scene.show(die, seconds=0.13)
        if track.wants_reading(scene.now):
            read_again(scene, replace(seen(die), sure=sure))
    assert track.verdict.sure


def test_a_die_that_stays_doubtful_is_given_up_within_a_second():
    scene, die = Scene(), Die(5, x=640, y=360)
    scene.show(die)
    track = scene.read(doubt := replace(seen(die), sure=False))
    for _ in range(5):
        scene.show(die, seconds=0.13)
        read_again(scene, doubt)
    assert track.is_at_rest


@pytest.mark.parametrize(("aside", "is_the_same"), [(7.5, True), (16, False)], ids=["a waver", "a move"])
def test_a_back_that_is_read_a_little_aside_is_the_one_that_lay_there(aside, is_the_same):
    scene, old = following(card := Card("KS", face_up=False, x=640, y=360), lying=True)
    read_again(scene, seen(replace(card, x=640 + aside)))
    assert (scene.tracks.all == [old]) == is_the_same


def test_a_card_is_still_followed_when_others_are_laid_beside_it():
    scene, track = following(card := Card("KS", x=640, y=360), lying=True)
    scene.show(card, Card("2C", x=498, y=360), Card("9H", x=782, y=360))
    assert track.visible and track.likeness > 0.9
