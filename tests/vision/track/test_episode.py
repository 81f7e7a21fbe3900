"""How dice are explained once they have stopped, given where they were read on the way."""

import pytest

from kiosk.vision.track.episode import Episode
from kiosk.vision.track.images import Box
from kiosk.vision.track.leftovers import explain
from tests.simulator.things import Die
from tests.vision.track.scenes import DIE, Scene, seen


class Story:
    """An episode with no hand in it, told one reading at a time. Places are in dice from the left."""

    def __init__(self):
        self.scene, self.episode, self.missing = Scene(fps=100), Episode(), []

    def read(self, face, x, row=0, angle=0):
        die = Die(face, x=100 + x * DIE, y=200 + row * DIE, angle=angle)
        self.scene.show(die)
        track = self.scene.read(seen(die))
        track.readings *= 2
        self.scene.tracks.drop([track])  # The next picture shows another die, and must not lose this one.
        return track

    def leaves(self, face, x, row=0):
        old = self.read(face, x, row)
        old.lying, old.left_bare, old.lost_at, self.episode.left[old] = True, True, self.scene.now, False
        self.missing.append(old)

    def flies(self, face, x, row=0, angle=0):
        die = self.read(face, x, row, angle)
        self.episode.flights._add(
            Box.around(die.detection.outline), self.scene.background, self.scene.size, True
        )
        self.episode.flew.add(die)
        self.episode.readings.add(die.detection)
        self.episode.sightings.append([(die, die.detection)])
        return die

    def later(self, seconds):
        self.scene.now += seconds

    def told(self, *dice):
        arrival, reported, *_ = explain(self.episode, list(dice), [], self.missing)
        return arrival, sorted(int(die.verdict.value) for die in reported)


def test_half_a_throw_may_land_under_the_hand():
    story = Story()
    flown, hidden = [story.flies(1, 0), story.flies(2, 2)], [story.read(3, 6), story.read(4, 8)]
    assert story.told(*flown, *hidden) == ("thrown", [1, 2, 3, 4])


def test_a_fingertip_that_passes_for_one_die_in_flight_does_not_make_a_handful_a_throw():
    story = Story()
    flown, set_down = story.flies(1, 0), [story.read(face, 2 * face) for face in (2, 3, 4, 5)]
    assert story.told(flown, *set_down)[0] == "unseen"


@pytest.mark.parametrize(
    ("way", "arrival"),
    [([2], "thrown"), ([0.65, 0.55, 0.45], "thrown"), ([1.4, 1.2, 1], "slid")],
    ids=["one glimpse", "a last skid", "all the way"],
)
def test_a_die_that_shows_its_last_number_on_the_way_only_slid_if_it_does_so_often_and_far_off(way, arrival):
    story = Story()
    for to_go in way:
        story.flies(6, 5 - to_go)
    assert story.told(story.flies(6, 5))[0] == arrival


@pytest.mark.parametrize(("on_the_way", "arrival"), [(6, "slid"), (2, "thrown")])
def test_a_die_that_leaves_a_hand_with_its_last_number_only_slid(on_the_way, arrival):
    story = Story()
    first = story.flies(on_the_way, 3)
    story.episode.touched.add(first)
    assert story.told(story.flies(6, 5))[0] == arrival


@pytest.mark.parametrize(("to_go", "arrival"), [(2, "thrown"), (4.5, "slid")])
def test_dice_that_are_each_seen_turned_as_they_end_only_slid_if_that_was_far_off(to_go, arrival):
    story = Story()
    story.flies(6, 5 - to_go)
    story.flies(3, 5 - to_go, 2)
    assert story.told(story.flies(6, 5), story.flies(3, 5, 2))[0] == arrival


@pytest.mark.parametrize(("slide", "angle"), [(1.1, 40), (4.5, 0)], ids=["and turns", "a long way"])
def test_a_leftover_that_is_struck_and_slides_is_not_part_of_the_throw(slide, angle):
    story = Story()
    story.leaves(6, 0)
    assert story.told(story.flies(6, slide, angle=angle), story.flies(2, 9)) == ("thrown", [2])


@pytest.mark.parametrize(("apart", "angle"), [(2.2, 40), (9, 0)], ids=["otherwise turned", "across the tray"])
def test_a_thrown_die_with_a_struck_leftover_s_number_is_not_taken_for_it(apart, angle):
    story = Story()
    story.leaves(6, 0)
    assert story.told(story.flies(6, apart, angle=angle), story.flies(2, 14))[1] == [2, 6]


@pytest.mark.parametrize(
    ("slide", "angle", "rival", "counted"),
    [(1, 40, 2.2, [2, 6]), (1, 40, 4.5, [2]), (0.8, 0, 1.6, [2, 6]), (0.5, 0, 2.2, [2])],
    ids=["turned, near another", "turned, alone", "unturned, near another", "hardly moved"],
)
def test_a_struck_leftover_is_known_only_if_no_other_die_lies_near_enough_to_be_it(
    slide, angle, rival, counted
):
    story = Story()
    story.leaves(6, 5)
    assert story.told(story.flies(6, 5 + slide, angle=angle), story.flies(2, 5 - rival))[1] == counted


@pytest.mark.parametrize(("seconds", "arrival"), [(0.75, "shaken"), (1.5, "thrown")])
def test_a_die_that_turns_up_by_an_old_one_s_place_may_be_that_one_unless_it_left_long_ago(seconds, arrival):
    story = Story()
    story.leaves(6, 5)
    story.later(seconds)
    assert story.told(story.flies(2, 6))[0] == arrival


@pytest.mark.parametrize(("seconds", "arrival"), [(0.35, "shaken"), (0.8, "thrown")], ids=["knock", "toss"])
def test_dice_that_all_change_where_they_lie_were_tossed_only_if_they_tumbled_for_a_while(seconds, arrival):
    story = Story()
    story.leaves(6, 2)
    story.leaves(5, 5)
    story.flies(3, 2.4)
    story.later(seconds)
    assert story.told(story.flies(1, 2.8), story.flies(2, 5.8))[0] == arrival


@pytest.mark.parametrize(
    ("faces", "arrival"), [((1, 2, 5, 6), "shaken"), ((1, 2, 1, 2), "thrown")], ids=["half", "all"]
)
def test_a_shaken_tray_is_a_throw_only_if_most_of_its_dice_change(faces, arrival):
    story = Story()
    for row, face in enumerate((3, 4, 5, 6)):
        story.leaves(face, 2, 2 * row)
    assert story.told(*(story.flies(face, 6, 2 * row) for row, face in enumerate(faces)))[0] == arrival
