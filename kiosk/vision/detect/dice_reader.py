"""Reads the dice in a picture. A classifier reads each spot, and a referee looks again at the doubtful.

Those two know cubes. Whatever may be another kind of die goes to polyhedra.py.
"""

from __future__ import annotations

import math
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from kiosk.vision.detect import thresholds
from kiosk.vision.detect.blobs import blobs, unexplained
from kiosk.vision.detect.cocked import doubt_leaning
from kiosk.vision.detect.dice_search import DiceSearch, alike
from kiosk.vision.detect.faces import Face
from kiosk.vision.detect.geometry import Frame, points
from kiosk.vision.detect.layout import DIE_PATCH, EMBLEM, NO_DIE, NUMERALS, OTHER_DIE
from kiosk.vision.detect.nets import Classifier, Floats, Peak, Verdict, spaced
from kiosk.vision.detect.polyhedra import PolyhedronReader, is_on
from kiosk.vision.detect.viewpoint import Viewpoint, slant_of
from kiosk.vision.reading import Detection, Picture

MOST_DICE = 100
"""From this many, the search stops and nothing is sure."""
_OTHER_LOOKS = ((0.92, 2.2), (1.06, 4.0))
"""How much larger, and how far turned in radians, the referee's further patches are."""
_OUTLINE_SIZES = 1.1


class _Die(NamedTuple):
    frame: Frame
    heat: float
    odds: Floats
    presence: float
    """The chance that it is a die: the detector judges its setting, and the classifier its face."""
    contested: bool = False
    """Whether something other than its own face speaks against it."""


def _die(frame: Frame, heat: float, odds: Floats) -> _Die:
    presence = math.sqrt(min(1, heat / thresholds.FULL_DIE_HEAT)) * (1 - odds.item(NO_DIE))
    return _Die(frame, heat, odds, presence)


class DiceReader:
    def __init__(self) -> None:
        self._search = DiceSearch()
        self._classifier = Classifier("dice-classifier", DIE_PATCH)
        self._referee = Classifier("dice-referee", DIE_PATCH)
        self._polyhedra = PolyhedronReader()

    def read(self, picture: Picture, size: float | None, viewpoint: Viewpoint) -> list[Detection]:
        spots, view = self._search.search(picture, size)
        seen = self._dice(picture, spots, size, viewpoint)
        if any(die.sure or (die.value and _is_polyhedron(die)) for die in seen):
            return seen if size else doubt_leaning(picture, seen) + unexplained(_passed_over(spots, seen))
        if size:
            return seen or self._among(
                picture, [blob for blob in blobs(picture, size) if alike(blob.size, size)], viewpoint
            )
        afar = self._dice(picture, self._search.from_afar(picture, view), None, viewpoint)
        # From a distance the picture's frame passes for a die, and a tray with one die in it for a 1.
        large = [
            replace(die, sure=die.sure and (die.sides, die.value) != (6, "1"))
            for die in _like(seen, afar)
            if die.value or _is_polyhedron(die)
        ]
        if any(die.sure for die in large):
            return large
        distinct = blobs(picture)
        among = _like(seen, self._among(picture, distinct, viewpoint))
        best = max(seen, among, large, key=lambda some: (len(some), sum(die.sure for die in some)))
        if not any(die.sure for die in best):
            filling = self._polyhedra.find(picture, _filling(picture), viewpoint)
            best = self._polyhedra.named(picture, filling, viewpoint) or best
        return best or unexplained(distinct)

    def _among(self, picture: Picture, frames: list[Frame], viewpoint: Viewpoint) -> list[Detection]:
        """Return the dice among things that the detector passed over. What holds a die is a tray."""
        inner = [frame.moved(grown=thresholds.TOP_OF_BLOB) for frame in frames]
        aimed = self._classifier.classify(picture, frames + inner)
        dice = [_die(verdict.frame, thresholds.CLEAR_DIE_HEAT, verdict.odds) for verdict in aimed]
        dice = [self._refereed(picture, die) for die in dice if die.odds[:NO_DIE].sum() > thresholds.HINT]
        faces = [die.frame for die in dice if _has_face(die)]
        innermost = [
            die
            for die in dice
            if not any(
                die.frame.holds(face.at) and face.size * thresholds.DIE_SIZE_RATIO < die.frame.size
                for face in faces
            )
        ]
        cubes = _vouched(_real(innermost, None), picture)
        lumps = [verdict.frame for verdict in aimed if verdict.odds[OTHER_DIE] > thresholds.HINT]
        spots = [Peak(0, frame.at, frame.size, []) for frame in lumps]
        return self._together(picture, cubes, [], spots, None, viewpoint)

    def _dice(
        self, picture: Picture, spots: list[Peak], size: float | None, viewpoint: Viewpoint
    ) -> list[Detection]:
        clear = [spot for spot in spots if spot.heat > thresholds.LEAST_DIE_HEAT][: 2 * MOST_DICE]
        verdicts = self._classifier.classify(picture, [Frame.upright(spot.at, spot.size) for spot in clear])
        marked = list(zip(clear, verdicts, strict=True))
        asked = [spot for spot, first in marked if first.odds[OTHER_DIE] > thresholds.EVEN]
        others = self._polyhedra.find(picture, asked, viewpoint)
        dice = [self._judge(picture, spot, first) for spot, first in marked if not is_on(others, spot.at)]
        dice = self._filled_in(picture, _real(dice, size), size)
        if size:
            dice = _real(dice + self._probed(picture, _other_faces(dice, size)), size)
        in_a_set = others or any(map(_may_be_of_a_set, dice))
        hinted = [spot for spot, first in marked if first.odds[OTHER_DIE] > thresholds.MAYBE_OTHER]
        # The cubes' classifier may take a d4 that lies alone for nothing.
        rest = spots if in_a_set or (size and not dice) else [spot for spot in hinted if spot not in asked]
        cubes = dice if size else _vouched(dice, picture)
        seen = self._together(picture, cubes, others, rest, size, viewpoint)
        return (
            seen if max(len(seen), len(clear) / 2) < MOST_DICE else [replace(die, sure=False) for die in seen]
        )

    def _together(
        self,
        picture: Picture,
        cubes: list[_Die],
        others: list[Face],
        spots: list[Peak],
        size: float | None,
        viewpoint: Viewpoint,
    ) -> list[Detection]:
        """Return the dice of every kind. More are sought among doubtful cubes, and at spots that are left."""
        cubes = [die for die in cubes if not is_on(others, die.frame.at)]
        seen = self._detections(picture, cubes, viewpoint)
        doubtful = [
            Peak(die.heat, die.frame.at, die.frame.size, [])
            for die, detection in zip(cubes, seen, strict=True)
            if not detection.sure and _may_be_of_a_set(die)
        ]
        left = _left(spots, cubes, others)
        # The detector often takes one face of a die for a small die.
        usual = median(die.size for die in others) if others else size
        asked = [spot._replace(size=usual or spot.size) for spot in doubtful + left]
        others = self._polyhedra.find(picture, asked, viewpoint, others, watching=bool(size))
        if usual and any(die.is_plain for die in others):
            hot = [spot for spot in _left(left, cubes, others) if spot.heat > thresholds.HOT_IN_A_SET]
            probed = _real(self._probed(picture, [Frame.upright(spot.at, usual) for spot in hot]), usual)
            seen += self._detections(
                picture,
                [die for die in probed if all(abs(die.frame.at - old.frame.at) > usual for old in cubes)],
                viewpoint,
            )
        sizes = [size] if size else [die.size for die in seen if die.sure]
        others = [
            die for die in others if die.is_plain or not sizes or any(alike(die.size, one) for one in sizes)
        ]
        seen = [die for die in seen if not is_on(others, complex(die.x, die.y)) and not _is_a_side(die, seen)]
        return seen + self._polyhedra.named(picture, others, viewpoint)

    def _detections(self, picture: Picture, dice: list[_Die], viewpoint: Viewpoint) -> list[Detection]:
        """Each numeral gets a wider look and a mirrored one, which also give its tilt.

        From close by a d12's top passes for a d6's, and in a mirror a 5 passes for a 2.
        """
        seen = []
        for die in dice:
            tilt = None
            if NUMERALS <= (name := die.odds.argmax()) < EMBLEM:
                frames = [die.frame.moved(grown=thresholds.WIDE_LOOK), die.frame.mirrored()]
                looks = self._referee.classify(picture, frames)
                wide, mirrored = (look.odds for look in looks)
                slant = slant_of(sum(look.lean for look in looks) / len(looks))
                tilt = slant - viewpoint.off_axis(die.frame.at, die.frame.size)
                backwards = mirrored.argmax() != name and mirrored[NUMERALS:EMBLEM].max() > min(
                    die.odds[name], thresholds.SURE
                )
                if backwards or wide[OTHER_DIE] > thresholds.EVEN:
                    die = die._replace(odds=mirrored if backwards else die.odds, contested=True)
            seen.append(_detection(die, picture, tilt))
        return seen

    def _judge(self, picture: Picture, spot: Peak, first: Verdict) -> _Die:
        die = _die(first.frame, spot.heat, first.odds)
        if _plain(die) and spot.heat > thresholds.CLEAR_DIE_HEAT:
            return die
        if die.presence < thresholds.HINT and spot.heat < thresholds.WORTH_A_CLOSE_UP:
            return die
        if again := self._search.again(picture, spot):
            (second,) = self._classifier.classify(picture, [Frame.upright(again.at, again.size)])
            die = _die(second.frame, (spot.heat + 2 * again.heat) / 3, second.odds)
        else:
            die = _die(die.frame, thresholds.LOST_HEAT_SHARE * spot.heat, die.odds)
        return die if die.presence < thresholds.HINT or _plain(die) else self._refereed(picture, die)

    def _refereed(self, picture: Picture, die: _Die) -> _Die:
        """The referee looks once, and twice more unless it plainly agrees. Unlike looks leave a doubt."""
        ((odds, frame, *_),) = self._referee.classify(picture, [die.frame])
        if odds.max() < thresholds.PLAIN or odds.argmax() != die.odds.argmax():
            frames = [frame.moved(grown=grown, turned=turn) for grown, turn in _OTHER_LOOKS]
            odds = sum((look.odds for look in self._referee.classify(picture, frames)), odds) / (
                1 + len(frames)
            )
        return _die(frame, die.heat, die.odds + thresholds.REFEREE_SHARE * (odds - die.odds))

    def _filled_in(self, picture: Picture, dice: list[_Die], size: float | None) -> list[_Die]:
        """Add the dice in any gaps of a neat block, which the detector takes for a keyboard."""
        tried: list[Frame] = []
        while len(dice) <= MOST_DICE and (gaps := _gaps(dice, tried)):
            tried += gaps
            dice = _real(dice + self._probed(picture, gaps), size)
        return dice

    def _probed(self, picture: Picture, frames: list[Frame]) -> list[_Die]:
        """Return what the classifiers make of places that the detector did not mark."""
        firsts = self._classifier.classify(picture, frames)
        likely = [first.frame for first in firsts if first.odds[:NO_DIE].sum() > thresholds.HINT]
        return [
            _die(second.frame, thresholds.EVEN, second.odds)
            for second in self._referee.classify(picture, likely)
        ]


def _is_polyhedron(die: Detection) -> bool:
    return die.slant is not None


def _is_a_side(face: Detection, dice: list[Detection]) -> bool:
    """Whether a numeral stands upright against a sure top, as it does far from the camera's axis."""
    if face.tilt is None or abs(face.tilt) < thresholds.SIDE_RADIANS:
        return False
    return any(
        top.sure
        and top.tilt is not None
        and abs(top.tilt) < thresholds.COCKED_RADIANS
        and math.hypot(top.x - face.x, top.y - face.y) < top.size
        for top in dice
    )


def _may_be_of_a_set(die: _Die) -> bool:
    """Whether it is neither of the cubes that a role-player's set lacks: one with pips, or with an emblem."""
    return bool(die.odds[:NUMERALS].sum() + die.odds[EMBLEM] < thresholds.LIKELY)


def _left(spots: list[Peak], cubes: list[_Die], others: list[Face]) -> list[Peak]:
    """Return the hottest spots that are on none of the dice found, and not far smaller."""
    dice: list[Frame | Face] = [*(die.frame for die in cubes), *others]
    reach = thresholds.DOUBTS_APART_SIZES
    clear = [spot for spot in spots if all(abs(spot.at - die.at) > reach * die.size for die in dice)]
    least = min((die.size for die in dice), default=0) * thresholds.LEAST_FACE_SHARE
    fitting = [spot for spot in clear if spot.size > least]
    apart = spaced([(spot.at, spot.size * thresholds.DICE_APART_SIZES) for spot in fitting])
    return [fitting[number] for number in apart[: thresholds.MOST_FAINT_SPOTS]]


def _passed_over(spots: list[Peak], dice: list[Detection]) -> list[Frame]:
    """Return the hottest spot that is clear of these dice and of their size, if it is plainly die-shaped."""
    return [
        Frame.upright(spot.at, spot.size)
        for spot in spots
        if spot.heat > thresholds.HOT_DIE
        and all(
            alike(spot.size, die.size) and abs(spot.at - complex(die.x, die.y)) > die.size for die in dice
        )
    ][:1]


def _filling(picture: Picture) -> list[Peak]:
    """Return where a die would be that has the picture to itself."""
    height, width = picture.shape[:2]
    return [Peak(0, complex(width, height) / 2, min(width, height) * share, []) for share in (0.62, 0.42)]


def _vouched(dice: list[_Die], picture: Picture) -> list[_Die]:
    """Contest large faces of pips, which a playing card can pass for, unless some die is plain."""
    if any(1 - die.odds[NO_DIE] > thresholds.VOUCHING for die in dice):
        return dice
    card_sized = thresholds.CARD_SIZED_SHARE * min(picture.shape[:2])
    return [
        die._replace(contested=True) if die.odds.argmax() < NUMERALS and die.frame.size > card_sized else die
        for die in dice
    ]


def _like(seen: list[Detection], others: list[Detection]) -> list[Detection]:
    """Return those others that are of a size with whatever has been seen."""
    return [other for other in others if all(alike(other.size, die.size) for die in seen)]


def _has_face(die: _Die) -> bool:
    """Whether it shows a d6's pips, numeral or emblem. Lumps of all kinds pass for other dice."""
    return bool(die.odds[:NO_DIE].sum() > thresholds.EVEN)


def _plain(die: _Die) -> bool:
    return bool(die.odds.max() > thresholds.PLAIN and die.odds.argmax() != NO_DIE)


def _gaps(dice: list[_Die], tried: list[Frame]) -> list[Frame]:
    """Return the untried, empty places where a row or block of dice would go on."""
    places = [die.frame.at for die in dice]
    taken, gaps = places + [frame.at for frame in tried], []
    for die, place in zip(dice, places, strict=True):
        size = die.frame.size
        steps = [
            other - place for other in places if 0 < abs(other - place) < thresholds.NEIGHBOUR_SIZES * size
        ]
        for step in steps:
            onward = [step * turn for turn in (-1, 1j, -1j)]
            if any(abs(other - way) < thresholds.NEAT_SIZES * size for other in steps for way in onward):
                for beside in (place + way for way in (*onward, 2 * step)):
                    if all(abs(beside - other) > thresholds.DOUBTS_APART_SIZES * size for other in taken):
                        taken.append(beside)
                        gaps.append(Frame.upright(beside, size))
    return gaps


def _other_faces(dice: list[_Die], size: float) -> list[Frame]:
    """Return where a die's second face would be, if it were cocked against a neighbour."""
    places, frames = [die.frame.at for die in dice], []
    for die, place in zip(dice, places, strict=True):
        steps = [
            other - place for other in places if 0 < abs(other - place) < thresholds.NEIGHBOUR_SIZES * size
        ]
        if steps and die.frame.size < thresholds.FORESHORTENED * size:
            step = min(steps, key=abs)
            for way in (-1, 1):
                beside = place + way * step / abs(step) * size * math.sqrt(0.5)
                if all(abs(beside - other) > size / 2 for other in places):
                    frames.append(die.frame._replace(at=beside))
    return frames


def _real(dice: list[_Die], size: float | None) -> list[_Die]:
    """Return each die once, without the sides of dice, or doubtful things of quite another size.

    A side that shows as well as the top, as on a cocked die, leaves the die contested.
    """
    kept: list[_Die] = []
    for die in sorted(dice, key=lambda die: -die.presence * (1 + die.heat)):
        clutter = (size or kept) and not _has_face(die)
        least = thresholds.FACELESS_WORTH_ASKING if clutter else thresholds.WORTH_ASKING
        if die.presence < least or die.odds[NO_DIE] > thresholds.EVEN:
            continue
        same = next((number for number, other in enumerate(kept) if _one_die(die, other, size)), None)
        if same is None:
            kept.append(die)
        elif die.heat > thresholds.RIVAL_HEAT_SHARE * kept[same].heat and _faces_differ(die, kept[same]):
            kept[same] = kept[same]._replace(contested=True)
    sizes = [size] if size else [die.frame.size for die in kept if die.presence > thresholds.SURE]
    fitting = [not sizes or any(alike(die.frame.size, usual) for usual in sizes) for die in kept]
    return [
        die if fits else die._replace(contested=True)
        for die, fits in zip(kept, fitting, strict=True)
        if fits or die.presence > thresholds.SURE
    ]


def _one_die(die: _Die, better: _Die, size: float | None) -> bool:
    """Whether two faces lie too close to be the tops of two dice."""
    doubted = die.frame.size if die.presence < thresholds.SURE else 0
    room = max(
        thresholds.DICE_APART_SIZES * max(die.frame.size, better.frame.size),
        thresholds.DOUBTS_APART_SIZES * max(doubted, size or 0),
    )
    return abs(die.frame.at - better.frame.at) < room


def _faces_differ(one: _Die, other: _Die) -> bool:
    return bool(one.odds[:EMBLEM].max() > thresholds.EVEN and one.odds.argmax() != other.odds.argmax())


def _detection(die: _Die, picture: Picture, tilt: complex | None) -> Detection:
    at, size, odds = die.frame.at, die.frame.size, die.odds.tolist()
    is_die = 1 - odds[NO_DIE]
    values = [
        (pips + numeral) / is_die
        for pips, numeral in zip(odds[:NUMERALS], odds[NUMERALS:EMBLEM], strict=True)
    ]
    best = max(values)
    # The picture's edge can hide pips.
    whole = not die.contested and Frame.upright(at, size * thresholds.WHOLE_DIE_SIZES).within(picture)
    teachable = whole and sum(odds[:NUMERALS]) < thresholds.SURE * is_die
    return Detection(
        value=str(values.index(best) + 1) if min(die.presence, best) > thresholds.EVEN else None,
        sure=whole and die.presence > thresholds.SURELY_THERE and best > thresholds.SURE,
        x=at.real,
        y=at.imag,
        size=size,
        outline=points(Frame.upright(at, size * _OUTLINE_SIZES).corners),
        mark=(at.real, at.imag, size, 0.0) if teachable else None,
        sides=6 if sum(odds[:NO_DIE]) > thresholds.EVEN * is_die else None,
        tilt=tilt,
    )
