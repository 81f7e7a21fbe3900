"""What happens to cards over the tray, played through the real reader and table."""

import numpy as np
import pytest

from tests.simulator import art, mishaps
from tests.simulator.card_stage import CardStage
from tests.simulator.hands import SKINS, SLEEVES
from tests.simulator.stage import Setup
from tests.simulator.things import Card, Prop


def dealt(folder, **setup):
    """Vera has KS and a hidden 7D, and Moss 9H and a hidden 10C."""
    stage = CardStage(folder, Setup(fps=10, **setup))
    stage.begin(("Vera", "Nerve", ""), ("Moss", "", ""))
    stage.deal("Vera", "KS")
    stage.deal("Moss", "9H", sliding=True)
    stage.hers, stage.his = stage.deal("Vera", "7D", face_up=False), stage.deal("Moss", "10C", face_up=False)
    stage.wait(0.6)
    return stage


@pytest.fixture
def duel(tmp_path):
    with dealt(tmp_path) as stage:
        yield stage
        assert not stage.faults


def shown_down(stage, *cards):
    stage.showdown()
    stage.turn_over(*cards)
    return stage.wait(1, lambda: stage.scored)


@pytest.mark.parametrize("surface", ["green felt", "oak", "linen", "black mat"])
def test_a_card_that_is_held_still_is_never_laid(tmp_path, surface):
    with dealt(tmp_path, surface=surface) as stage:
        stage.hold_face_up(stage.hers, seconds=6)
        stage.wait(0.6)
        assert shown_down(stage, stage.hers, stage.his) and not stage.faults


def test_a_kept_card_is_waited_for_though_the_dealer_has_put_another_in_its_place(duel):
    draw = duel.keep_and_draw("Vera", duel.hers, "4S")
    duel.wait(0.6)
    duel.turn_over(draw, duel.his)
    assert not duel.wait(4, lambda: duel.scored)
    duel.put_back(duel.hers, face_up=True, place=duel.free_slots("Vera")[0])
    duel.wait(2)
    duel.tap_if_offered("Score the tray")
    assert duel.wait(1, lambda: duel.scored)


@pytest.mark.parametrize(("fps", "surface"), [(5, "linen"), (5, "black mat"), (15, "oak")])
def test_a_card_that_is_picked_up_the_moment_it_is_dealt_is_waited_for(tmp_path, fps, surface):
    with CardStage(tmp_path, Setup(fps=fps, surface=surface)) as stage:
        stage.begin(("Vera", "Nerve", ""), ("Moss", "", ""))
        stage.deal("Vera", "KS")
        stage.deal("Moss", "9H")
        his = stage.deal("Moss", "10C", face_up=False)
        draw = stage.keep_and_draw("Vera", stage.deal("Vera", "7D", face_up=False), "4S")
        stage.wait(1)
        stage.turn_over(draw, his)
        assert not stage.wait(3, lambda: stage.scored)


def test_a_kept_card_that_is_still_in_the_hand_is_waited_for(duel):
    kept = duel.deal("Vera", "4S", face_up=False)
    duel.wait(0.6)
    duel.take_away(kept)
    assert not shown_down(duel, duel.hers, duel.his)
    duel.put_back(kept, face_up=True)
    assert duel.wait(2.5, lambda: duel.rig.headline == "Vera wins by 2")


@pytest.mark.parametrize("offset", [(12, 6), (-9, 9), (0, 16)])
def test_a_card_that_lies_almost_under_another_is_marked_as_a_doubt(duel, offset):
    top = duel.deal("Vera", "2S", face_up=False, on=duel.hers, offset=offset)
    duel.wait(0.6)
    assert not shown_down(duel, top, duel.his)
    assert "doubt" in [mark.state for mark in duel.rig.view.tray.still.markings]


def test_a_card_that_another_covers_keeps_its_name(duel):
    duel.deal("Vera", "2S", face_up=False, on=duel.things[0], offset=(-30, -25))
    duel.wait(0.6)
    assert duel.rig.cards("Vera") == "KS ?? ??"


@pytest.mark.parametrize(
    "mishap",
    [
        mishaps.knock,
        mishaps.bump,
        mishaps.lights,
        mishaps.refocus,
        mishaps.shadow,
        mishaps.idle_hand,
        mishaps.resolution,
    ],
)
def test_a_mishap_changes_no_hand(duel, mishap):
    duel.wait_till(mishap(duel))
    duel.wait(0.6)
    assert (duel.rig.cards("Vera"), duel.rig.cards("Moss")) == ("KS ??", "9H ??")


@pytest.mark.skipif(not art.CUT_OUTS.is_dir(), reason=art.NO_CUT_OUTS)
def test_a_back_that_goes_out_of_focus_is_still_one_card(tmp_path):
    with dealt(tmp_path, cut_outs=True, surface="photo") as stage:
        stage.wait(1)
        for share in (0.2, 0.4, 0.7, 1, 0.7, 0.4, 0.2, 0):
            stage.camera.defocus_units = share * 20
            stage.wait(0.13)
        stage.wait(1)
        assert shown_down(stage, stage.hers, stage.his) and not stage.faults


def test_turning_every_card_over_needs_no_press(duel):
    duel.turn_over(duel.hers, duel.his)
    assert duel.wait(2.5, lambda: duel.scored)


def test_a_face_that_is_slid_to_the_other_hand_is_not_waited_for(tmp_path):
    with CardStage(tmp_path, Setup(fps=10)) as stage:
        stage.begin(("Vera", "Nerve", ""), ("Moss", "Engines", ""))
        stage.deal("Vera", "KS")
        stage.deal("Moss", "9H")
        backs = stage.deal("Vera", "7D", face_up=False), stage.deal("Moss", "5C", face_up=False)
        stray = stage.deal("Vera", "4S")
        stage.wait(0.6)
        stage.judge.hands["Moss"].face_up.append(stage.judge.hands["Vera"].face_up.pop())
        stage.move(stray, stage.free_slots("Moss")[0])
        stage.turn_over(*backs)
        assert stage.wait(2.5, lambda: stage.scored) and not stage.faults


def test_a_crew_of_four_is_one_deal_and_one_showdown(tmp_path):
    names = ["Vera", "Moss", "Dutch", "Ines", "Inspector Crane"]
    with CardStage(tmp_path, Setup(fps=10, size=(1280, 720), width_units=1500)) as stage:
        stage.begin(*((name, "", "") for name in names))
        backs = []
        for name, up, down in zip(
            names, ["KS", "9H", "5D", "QC", "8S"], ["AD", "4C", "6H", "JD", "9C"], strict=True
        ):
            stage.deal(name, up, sliding=True)
            backs.append(stage.deal(name, down, face_up=False, sliding=True))
        stage.wait(0.6)
        assert shown_down(stage, *backs) and not stage.faults
        assert stage.rig.headline == "Vera and Ines succeed"


def hold_up(folder, surface, above_the_edge, sleeve=None, hand_size=1):
    """Hold a hidden card face up by its near end. Return the faults, and Vera's cards once it is let go."""
    with CardStage(folder, Setup(fps=10, surface=surface)) as stage:
        stage.begin(("Vera", "Nerve", ""), ("Moss", "", ""))
        stage.deal("Moss", "9H", sliding=True)
        stage.wait(0.5)
        stage.judge.hidden["4S"], card = "Vera", Card("4S")
        card.at = stage.in_view.left + 200, stage.in_view.bottom - above_the_edge + 300
        hand = stage.hand_for(card.at, "pinch", "bottom")
        hand.sleeve, hand.skin, hand.size, hand.angle = sleeve, SKINS[3], hand_size, 0
        hand.at = card.at - hand.forward * 60 - hand.fingers
        stage.things.append(card)
        stage.glide([hand, card], hand.forward * 300)
        stage.hold([hand, card], 1.5)
        faults = list(stage.faults)
        stage.withdraw(hand)
        stage.wait(1)
        return faults, stage.rig.cards("Vera")


@pytest.mark.parametrize("above_the_edge", [440, 520])
def test_a_card_is_still_held_if_the_sleeve_is_of_the_felt_s_colour(tmp_path, above_the_edge):
    assert hold_up(tmp_path, "blue felt", above_the_edge, SLEEVES[3], hand_size=0.8) == ([], "4S")


@pytest.mark.parametrize("above_the_edge", [74, 80, 86, 90, 100])
def test_a_card_is_held_if_only_fingertips_show_at_the_picture_s_edge(tmp_path, above_the_edge):
    assert hold_up(tmp_path, "green felt", above_the_edge) == ([], "4S")


@pytest.mark.parametrize("seed", range(3))
def test_cards_that_are_laid_along_the_picture_s_edge_are_scored(tmp_path, seed):
    with CardStage(tmp_path, Setup(fps=12), seed) as stage:
        stage.begin(("Vera", "Nerve", ""), ("Moss", "", ""))
        stage.free_slots = lambda name, slots=stage.free_slots: [
            place
            for x, _ in slots(name)
            if stage.is_free(place := np.array([x, stage.in_view.bottom - 106]), 10)
        ]
        stage.deal("Vera", "KS")
        stage.deal("Moss", "9H")
        backs = stage.deal("Vera", "7D", face_up=False), stage.deal("Moss", "10C", face_up=False)
        stage.wait(0.5)
        stage.turn_over(*backs)
        assert stage.wait(3, lambda: stage.scored) and not stage.faults


def test_no_showdown_is_called_while_a_hand_rests_on_a_card(duel):
    card = Card("4S", face_up=False)
    hand = duel.bring(card, duel.free_slots("Vera")[0])
    duel.glide([hand], hand.forward * 70)
    duel.turn_over(duel.hers, duel.his)
    assert not duel.wait(3, lambda: duel.scored)


@pytest.mark.parametrize("face_up", [True, False])
@pytest.mark.parametrize("step", [45, 60, 75])
def test_the_middle_card_of_an_overlapping_row_is_kept(tmp_path, step, face_up):
    with CardStage(tmp_path, Setup(fps=12)) as stage:
        stage.begin(("Vera", "Steady hands", ""), ("Moss", "", ""))
        row = [stage.deal("Vera", "3S")]
        stage.deal("Moss", "9H")
        for code in ("3H", "4H"):
            row.append(stage.deal("Vera", code, face_up, on=row[-1], offset=(step, 8)))
            stage.wait(0.4)
        stage.turn_over(*(card for card in row if not card.face_up))
        stage.wait(0.6)
        assert sorted(stage.rig.cards("Vera").split()) == ["3H", "3S", "4H"]
        assert not stage.offers("They were dealt again")


@pytest.mark.parametrize("offset", [(35, 25), (80, 40)])
def test_a_back_that_is_drawn_out_from_under_a_face_is_still_one_back(tmp_path, offset):
    with CardStage(tmp_path, Setup(fps=12)) as stage:
        stage.begin(("Vera", "Nerve", ""), ("Moss", "", ""))
        back = stage.deal("Vera", "7D", face_up=False)
        stage.deal("Vera", "KS", on=back, offset=offset)
        stage.wait(0.6)
        stage.move(back, stage.free_slots("Vera")[-1])
        stage.wait(1)
        assert stage.rig.cards("Vera") == "KS ??"


def test_a_drink_on_the_tray_is_no_card(duel):
    glass = Prop((art.cup, 90), radius=90, thickness=16)
    duel.withdraw(duel.bring(glass, duel.free_slots("Vera")[-1]))
    duel.wait(2)
    duel.turn_over(duel.hers, duel.his)
    assert duel.wait(3, lambda: duel.scored)


@pytest.mark.skipif(not art.CUT_OUTS.is_dir(), reason=art.NO_CUT_OUTS)
def test_a_face_that_shows_only_its_index_outlasts_a_doubt_about_the_card_on_it(tmp_path):
    setup = Setup(fps=15, size=(960, 540), width_units=1280, cut_outs=True, surface="photo")
    with CardStage(tmp_path, setup, 6) as stage:
        stage.begin(("Vera", "Steady hands", ""), ("Moss", "Driving", ""))
        stage.deal("Vera", "5S")
        stage.deal("Moss", "9H")
        hers, his = stage.deal("Vera", "7D", face_up=False), stage.deal("Moss", "10C", face_up=False)
        lower = stage.deal("Vera", "2C")
        stage.wait(1)
        upper = stage.deal("Vera", "6D", face_up=False, on=lower, offset=(45, 5))
        stage.wait(1)
        stage.turn_over(upper, hers, his)
        assert stage.wait(3, lambda: stage.scored) and not stage.faults
