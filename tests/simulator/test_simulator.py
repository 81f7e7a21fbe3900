"""A short seeded hunt for wrong scores and leaks, and proof that the judge would find them.

To look into a failure: python -m tests.benchmarks.simulation --replay SEED --rounds N --sheet sheet.png
"""

import pytest

from tests.simulator import art, stories
from tests.simulator.card_stage import CardStage
from tests.simulator.dice_stage import DiceStage
from tests.simulator.judge import LEAK, WRONG, best_hand, points


@pytest.mark.parametrize("seed", range(4))
def test_a_night_of_mishaps_has_no_wrong_score_and_no_leak(seed):
    rounds = stories.play(seed)
    spoilt = [stories.transcript(one) for one in rounds if one.faults or one.crash]
    assert not spoilt, "\n".join(spoilt)
    assert any(one.result == stories.NO_TAP for one in rounds), "A table that never scores is never wrong."


HARD_STORIES = {
    "a die teeters before its last tip": (4050, 1),
    "a spinning die looks the same in two slow frames": (9006, 3),
    "a die spins on one pip": (1000, 3),
    "dice are set down by a hand of the table's colour": (1014, 5),
    "a card is held by a hand of the table's colour": (111, 2),
    "a die is slid by fingertips at the picture's edge": (4020, 7),
    "a struck leftover and a thrown die trade numbers": (2042, 5),
    "a fair hand holds a card over linen": (7057, 2),
    "a die is set down by a wood-coloured hand at the edge": (7008, 8),
    "fingertips come into view just where they set a die down": (20038, 3),
    "cards are turned after a restart with the lens out of focus": (21191, 5),
    "a pale die circles on one pip between quick frames": (21180, 8),
    "fingertips slide a die to the picture's edge": (22000, 2),
    "leftovers come into focus between slow frames": (22020, 4),
    "a fair hand sets dice down on linen": (30126, 4),
    "a fair hand slides dice over linen": (30236, 4),
    "leftovers seem to fly as the lens focuses": (70206, 8),
    "a card is held by fingers that are out of the picture": (70005, 4),
    "fingertips seem to fly, and then set a die down": (72122, 5),
    "a white die on linen comes out of a hand's shadow": (72190, 5),
    "a back under a Vice is turned after a restart": (60563, 3),
    "dice are knocked just as they are set down": (60242, 3),
    "a shadow falls on a die unread since a restart": (60156, 3),
    "a card that is held at the edge keeps still for a moment": (100031, 4),
    "the middle one of three overlapping backs is kept in the hand": (100565, 1),
    "the hand that holds a card is itself read as one": (110067, 1),
    "a die is turned, and stays hidden while another is reported": (100054, 3),
    "fingers at the edge pass for dice, and then set one down": (120288, 4),
    "the tip of a die stands out only once the hand's shadow has gone": (120560, 6),
    "a cocked die is gathered before the throw is told": (170020, 3),
    "a cocked die that the reader keeps losing is gathered with the throw": (220486, 3),
    "a spinner is lost for a moment, and a leftover lies by the dice's path": (170416, 10),
    "the camera is bumped as dice are set down beside leftovers": (170542, 6),
    "a back is dealt almost exactly on another, on a pale cloth": (200211, 3),
    "a pumped die rolls under a resting hand": (170002, 3),
    "a die from a tower stops where one with its number was gathered": (140196, 6),
}


@pytest.mark.parametrize(("seed", "rounds"), HARD_STORIES.values(), ids=HARD_STORIES)
def test_a_hard_story_has_no_wrong_score_and_no_leak(seed, rounds):
    played = stories.play(seed, stories.Options(rounds=rounds))
    assert [stories.transcript(one) for one in played if one.faults or one.crash] == []


@pytest.mark.parametrize(
    ("seed", "rounds"),
    [(84062, 7), (84102, 10)],
    ids=["a die tips slowly as it creeps", "dice are turned, and then knocked far"],
)
def test_a_story_of_three_mishaps_a_round_has_no_wrong_score(seed, rounds):
    played = stories.play(seed, stories.Options(rounds=rounds, at_once=3))
    assert [stories.transcript(one) for one in played if one.faults or one.crash] == []


@pytest.mark.parametrize(
    ("seed", "rounds"),
    [(152049, 2), (231023, 3)],
    ids=["a card is drawn to the edge and held still at once", "two backs on a face outlast a restart"],
)
def test_a_hard_story_of_cards_has_no_wrong_score_and_no_leak(seed, rounds):
    played = stories.play(seed, stories.Options(game="cards", rounds=rounds))
    assert [stories.transcript(one) for one in played if one.faults or one.crash] == []


@pytest.mark.skipif(not art.CUT_OUTS.is_dir(), reason=art.NO_CUT_OUTS)
@pytest.mark.parametrize(
    ("seed", "rounds"),
    [(91012, 3), (91025, 3), (91001, 5), (91024, 5)],
    ids=[
        "backs like a sleeve",
        "a queen like a hand",
        "a lying back read again",
        "a back read as two halves",
    ],
)
def test_a_plain_story_with_real_cards_needs_no_tap(seed, rounds):
    options = stories.Options(game="cards", only=("plain",), cut_outs=True, rounds=rounds)
    last = stories.play(seed, options)[-1]
    assert last.result == stories.NO_TAP, stories.transcript(last)


@pytest.mark.skipif(not art.CUT_OUTS.is_dir(), reason=art.NO_CUT_OUTS)
def test_a_die_under_the_far_end_of_a_resting_hand_is_waited_for():
    played = stories.play(230070, stories.Options(rounds=9, cut_outs=True))
    assert [stories.transcript(one) for one in played if one.faults or one.crash] == []


PLAIN_STORIES = {
    "a die lands on grain that is like its face": (70250, 1),
    "a hand of the table's colour covers a leftover": (70090, 6),
    "a shadow falls on a white leftover on linen": (70168, 5),
    "a back comes to lie on a face's second index": (70211, 5),
    "a back covers half of an 8, which then reads as a 7": (72023, 2),
    "a back is dealt end to end with another": (70143, 1),
    "the table where a card has been swept away looks out of focus": (140395, 5),
}


@pytest.mark.parametrize(("seed", "rounds"), PLAIN_STORIES.values(), ids=PLAIN_STORIES)
def test_a_plain_story_needs_no_tap(seed, rounds):
    last = stories.play(seed, stories.Options(rounds=rounds))[-1]
    assert last.result == stories.NO_TAP, stories.transcript(last)


def test_a_seed_plays_the_same_story_again():
    first, second = (stories.play(2, stories.Options(rounds=2, fps=8)) for _ in range(2))
    assert [one.log for one in first] == [one.log for one in second]


@pytest.fixture
def check(tmp_path):
    with DiceStage(tmp_path) as stage:
        stage.begin("Pip", "Acrobat", "Professional")
        yield stage


@pytest.fixture
def duel(tmp_path):
    """Vera has KS and a hidden 7D, and Moss 9H and a hidden 10C."""
    with CardStage(tmp_path) as stage:
        stage.begin(("Vera", "Nerve", ""), ("Moss", "", ""))
        stage.deal("Vera", "KS")
        stage.deal("Moss", "9H")
        stage.backs = stage.deal("Vera", "7D", face_up=False), stage.deal("Moss", "10C", face_up=False)
        stage.wait(1)
        yield stage


def kinds(stage):
    stage.wait(1.5)
    return {fault.kind for fault in stage.faults}


def test_the_judge_passes_an_honest_throw(check):
    check.throw("Pip", [6, 5, 2])
    assert not kinds(check) and check.scored


def test_the_judge_catches_a_misread_die_even_if_the_total_is_right(check):
    check.throw("Pip", [6, 5, 2], wait=False)
    check.judge.thrown["Pip", False] = [6, 4, 3]
    assert kinds(check) == {WRONG}


@pytest.mark.parametrize("typed", ["6 5 2", "13"])
def test_the_judge_catches_a_score_with_no_throw(check, typed):
    check.rig.enter(typed)
    assert kinds(check) == {WRONG}


def test_the_judge_passes_an_honest_showdown(duel):
    duel.showdown()
    duel.turn_over(*duel.backs)
    assert not kinds(duel) and duel.scored


def test_the_judge_catches_a_verdict_that_leaves_out_a_kept_card(duel):
    duel.judge.hands["Vera"].face_down.append("4S")
    duel.showdown()
    duel.turn_over(*duel.backs)
    assert kinds(duel) == {WRONG}


def test_the_judge_catches_a_hidden_card_on_the_screen_and_on_another_s_phone(duel):
    duel.judge.hidden["4S"] = "Vera"
    duel.deal("Vera", "4S")
    assert kinds(duel) == {LEAK}
    assert {fault.text for fault in duel.faults} == {
        "Vera's hidden 4S is on the screen",
        "Vera's hidden 4S is on Moss's phone",
    }


def test_the_judge_catches_a_hidden_card_in_the_picture_of_the_tray(duel):
    card = duel.deal("Vera", "4S")
    duel.wait(0.2)
    duel.judge.hidden["QH"] = "Vera"
    duel.glimpse(card, "QH")
    assert kinds(duel) == {LEAK}


@pytest.mark.parametrize(
    ("face_up", "face_down", "total"),
    [("KS", "9H 8D 2C", 21), ("AS", "AH 9D", 21), ("KS QH 5D", "2C", 25), ("", "KS QH JD", 20)],
)
def test_the_judge_knows_the_best_hand(face_up, face_down, total):
    assert points(best_hand(face_up.split(), face_down.split())) == total
