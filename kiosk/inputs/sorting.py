"""Sorting settled dice among the pools that are due, and what to ask when that is unclear."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_uppercase

from kiosk.engine.dialogs import Ask, Choice
from kiosk.engine.dice import PERCENTILE, as_d10, face_name, kind_name
from kiosk.engine.requests import DiceRequest
from kiosk.engine.words import dice
from kiosk.inputs.naming import ask_die, face_choices, kind_of, label, likely_kind
from kiosk.vision.reading import Detection, Reading
from kiosk.vision.track.settled import Arrival, Settled
from kiosk.vision.tray import Tray

IGNORE = Choice("Ignore this throw", "ignore", minor=True)
AMEND = Choice("Change the pool…", "amend", minor=True)
COCKED = Choice("Cocked: re-roll it", "cocked", minor=True)
NO_DIE = Choice("Not a die", "no die", minor=True)
COUNT = Choice("Count these dice", "count")
BY_PLACE = Choice("Go by where they lie", "place")
WHY_IN_DOUBT: dict[Arrival, str] = {
    "unseen": "The camera did not see them all land.",
    "partial": "A hand came before they had all been read.",
    "shaken": "They may be the dice that lay there before, only knocked or moved.",
    "slid": "They were not seen to tumble.",
    "placed": "A hand set some of them down.",
}
KNOCKED = "One of them lay there before, and was knocked over."


class Ignored(Exception):
    """The players say that this throw is not to count."""


class PoolIsWrong(Exception):
    """The dice are right, but a pump or a switch of Skill was never entered."""


@dataclass(frozen=True)
class Die:
    face: int | None
    """None for a cocked die, which is to be thrown again."""
    seen: Detection | None
    """None for one that the camera missed."""
    sides: int = 6

    @property
    def is_corrected(self) -> bool:
        """Whether a person named it, so that the reader may learn from it."""
        seen = self.seen
        return bool(seen and self.face is not None and not (seen.sure and self.is_read_as(seen)))

    def is_read_as(self, seen: Detection) -> bool:
        return (kind_of(seen), seen.value) == (self.sides, str(self.face))

    def choice(self, place: int) -> Choice["Die"]:
        words = "Cocked" if self.face is None else label(self.sides, self.face)
        return Choice(words, self, face=str(self.face or "") if self.sides == 6 else "", key=str(place))


Shares = list[tuple[DiceRequest, list[Die]]]
Strays = Mapping[Detection, DiceRequest]
"""Dice that lie in one thrower's part and have another's colour, with that other's pool."""


def next_up(pools: Sequence[DiceRequest]) -> dict[int | None, DiceRequest]:
    """Return the pool that each part of the tray is waiting for: a team's leader before its helpers."""
    return {request.part: request for request in reversed(pools) if request.source == "camera"}


def parts_of(settled: Settled, pools: Sequence[DiceRequest], tray: Tray) -> dict[Detection, int | None]:
    """Return the part that each die lies in: None on a line. With nothing due, the tray has two."""
    count = pools[0].parts if pools else 2
    return {die: tray.part(die, settled.reading, count) for die in settled.reading.objects}


def off_the_parts(piece: Detection, reading: Reading, tray: Tray, parts: int) -> str:
    """Say where a piece lies that is in none of so many parts."""
    has_a_corner = parts > 4 and parts % 2
    in_the_corner = has_a_corner and tray.part(piece, reading, parts + 1) == parts
    return "in nobody's corner" if in_the_corner else "on the line"


def joined(earlier: Settled, later: Settled) -> Settled | None:
    """Return the later dice together with those of the earlier that still lie there, if any do."""
    before = {die.track for die in earlier.reading.objects if die.track is not None}
    if not (lying := [die for die in later.leftovers if die.track in before]):
        return None
    return replace(
        later,
        reading=replace(later.reading, objects=(*lying, *later.reading.objects)),
        leftovers=tuple(die for die in later.leftovers if die not in lying),
        arrival=earlier.arrival if later.arrival == "thrown" else later.arrival,
        knocked=earlier.knocked + later.knocked,
    )


def lies_beside(earlier: Settled, later: Settled) -> bool:
    """Whether all the earlier dice still lay there when the later came."""
    return {die.track for die in earlier.reading.objects} <= {die.track for die in later.leftovers}


def clean_part_first(settled: Settled, pools: Sequence[DiceRequest], tray: Tray) -> list[Settled]:
    """Split a throw in several parts if one part's dice are sure and fit, and it cannot all be one pool's."""
    waiting, parts = next_up(pools), parts_of(settled, pools, tray)
    one_pool = len(parts) in [request.count for request in waiting.values()]
    if one_pool or None in parts.values() or settled.arrival != "thrown" or settled.knocked:
        return []
    for part, request in waiting.items():
        own, rest = (tuple(die for die in parts if (parts[die] == part) == side) for side in (True, False))
        if rest and len(own) == request.count and all(_is_plain(die, request) for die in own):
            return [replace(settled, reading=replace(settled.reading, objects=some)) for some in (own, rest)]
    return []


def _is_plain(die: Detection, request: DiceRequest) -> bool:
    return die.sure and kind_of(die) == request.sides


def letters(pieces: Sequence[Detection]) -> dict[Detection, str]:
    """Return names for the things that are asked about, to be drawn beside them on the picture."""
    across = sorted(pieces, key=lambda piece: piece.x)
    return {piece: ascii_uppercase[place % 26] for place, piece in enumerate(across)}


def doubtful(settled: Settled, pools: Sequence[DiceRequest], tray: Tray) -> dict[Detection, str]:
    """Return letters for the dice that the reader is unsure of and, if any pool is due, those on a line."""
    parts = parts_of(settled, pools, tray)
    return letters([die for die in parts if not die.sure or (pools and parts[die] is None)])


def _pick(
    ask: Ask, title: str, choices: Sequence[Choice[str]], initial: str | None = None, detail: str = ""
) -> str:
    picked = ask.one(title, choices, detail, initial=initial)
    if picked == IGNORE.value:
        raise Ignored
    if picked == AMEND.value:
        raise PoolIsWrong
    return picked


def name_dice(
    ask: Ask,
    settled: Settled,
    marks: dict[Detection, str],
    ways_out: Sequence[Choice[str]] = (),
    due: Collection[int] = (6,),
) -> list[Die]:
    """Return the dice from left to right, asking about each doubtful one. `due` holds the kinds expected."""
    named = []
    for seen in sorted(settled.reading.objects, key=lambda die: die.x):
        sides, value = kind_of(seen), seen.value
        if not seen.sure:
            title = f"What does die {marks[seen]} show?"
            guess = value or NO_DIE.value  # Not the first face, which a hasty press would then count.
            sides, value = ask_die(ask, title, likely_kind(seen, due), guess, [NO_DIE, *ways_out])
        if value == IGNORE.value:
            raise Ignored
        if value and value != NO_DIE.value:
            named.append(Die(None if value == COCKED.value else int(value), seen, sides))
    return named


def sort_out(ask: Ask, settled: Settled, pools: Sequence[DiceRequest], tray: Tray, strays: Strays) -> Shares:
    """Give each die to a pool. Dice that were seen to be thrown, are sure and fit are asked nothing."""
    confirm_arrival(ask, settled)
    shares = _shares(ask, settled, pools, tray, strays)
    confirm_knock(ask, settled)
    return shares


def confirm_arrival(ask: Ask, settled: Settled) -> None:
    """Ask about dice that were not seen to be thrown. Raises Ignored."""
    if settled.arrival != "thrown":
        _pick(ask, "Was that a throw?", [COUNT, IGNORE], detail=WHY_IN_DOUBT[settled.arrival])


def confirm_knock(ask: Ask, settled: Settled) -> None:
    """Ask about a throw that knocked a die over, unless someone has looked at it already. Raises Ignored."""
    if settled.knocked and not ask.used:
        _pick(ask, "Is this the whole throw?", [COUNT, IGNORE], detail=KNOCKED)


def _shares(ask: Ask, settled: Settled, pools: Sequence[DiceRequest], tray: Tray, strays: Strays) -> Shares:
    waiting, marks, placed = next_up(pools), doubtful(settled, pools, tray), parts_of(settled, pools, tray)
    thrown = name_dice(ask, settled, marks, (COCKED, IGNORE), {pool.sides for pool in waiting.values()})
    if strays and _go_by_colour(ask):
        placed |= {die: request.part for die, request in strays.items()}
    parts = {die: placed[die.seen] for die in thrown if die.seen}
    if owner := _sole_owner(ask, waiting, list(parts.values())):
        return [(owner, _counted(ask, owner, thrown))] if thrown else []
    for die in thrown:
        if die.seen and parts[die] is None:
            names = [Choice(f"{request.name}'s", str(part)) for part, request in waiting.items()]
            where = off_the_parts(die.seen, settled.reading, tray, pools[0].parts)
            title = f"Die {marks[die.seen]} lies {where}. Whose is it?"
            parts[die] = int(_pick(ask, title, [*names, IGNORE]))
    shares = []
    for number, part in enumerate(tray.parts(pools[0].parts)):
        share = [die for die in thrown if parts[die] == number]
        if share and number in waiting:
            shares.append((waiting[number], _counted(ask, waiting[number], share)))
        elif share:
            rest_may_count = [Choice("Leave those dice out", "out")] if len(share) < len(thrown) else []
            _pick(ask, f"Nobody is due to throw at the {part.name}", [*rest_may_count, IGNORE])
    return shares


def make_whole_pools(parts: list[int | None], waiting: Mapping[int | None, DiceRequest]) -> bool:
    """Whether dice in these parts make whole pools."""
    return all(part in waiting and waiting[part].count == parts.count(part) for part in parts)


def _go_by_colour(ask: Ask) -> bool:
    choices = [Choice("Go by their colour", "colour"), BY_PLACE, IGNORE]
    detail = "The marked dice look like another side's dice."
    return _pick(ask, "Whose dice are these?", choices, detail=detail) == "colour"


def _sole_owner(
    ask: Ask, waiting: dict[int | None, DiceRequest], parts: list[int | None]
) -> DiceRequest | None:
    """Return whose the dice all are, if one throw has scattered over a line. That is asked, never assumed."""
    if make_whole_pools(parts, waiting):
        return None
    scattered = len(set(parts)) > 1
    if (
        not scattered
        and parts[0] in waiting
        and (own := waiting[parts[0]]).batches
        and own.count > len(parts)
    ):
        return None
    fitting = {
        str(part): request
        for part, request in waiting.items()
        if request.count == len(parts) or (request.batches and scattered and request.count > len(parts))
    }
    if not fitting:
        return None
    choices = [Choice(f"All {request.name}'s", key) for key, request in sorted(fitting.items())]
    choices += [BY_PLACE, AMEND, IGNORE]
    return fitting.get(_pick(ask, "Whose dice are these?", choices))


def _counted(ask: Ask, request: DiceRequest, thrown: list[Die]) -> list[Die]:
    thrown = [die for each in thrown for die in _of_the_right_kind(ask, request, each)]
    while thrown and len(thrown) != request.count:
        title = f"{dice(len(thrown))} for {request.name}" + (
            "" if request.secret else f", who throws {request.count}"
        )
        too_few = [Choice("The rest follow", "rest"), Choice("One was missed", "missed"), AMEND, IGNORE]
        if len(thrown) > request.count:
            _pick(ask, title, [Choice("Leave some out", "some"), AMEND, IGNORE])
            faces = [die.choice(place) for place, die in enumerate(thrown)]
            spare = ask.several("Leave out which?", faces, "In order from the left.", most=len(thrown) - 1)
            thrown = [die for die in thrown if die not in spare]
        elif request.batches or _pick(ask, title, too_few) == "rest":
            break
        else:
            face = ask.one(f"What does missed die {len(thrown) + 1} show?", face_choices(request.sides))
            thrown = [*thrown, Die(int(face), None, request.sides)]
    return thrown


def _of_the_right_kind(ask: Ask, request: DiceRequest, die: Die) -> list[Die]:
    """Return the die if it is of the pool's kind or is said to be, and otherwise nothing."""
    if die.sides == request.sides or die.face is None:
        return [die]
    due, thrown = kind_name(request.sides), kind_name(die.sides)
    pool = "" if request.secret else f", who throws {due}s"
    choices = [Choice("Leave it out", "out"), Choice("It is misread", "misread"), AMEND, IGNORE]
    if (die.sides, request.sides) == (PERCENTILE, 10):
        choices.insert(0, Choice(f"Count it as {as_d10(die.face)}", "units"))
    shows = f"It shows {face_name(die.sides, die.face)}."
    way = _pick(ask, f"A {thrown} for {request.name}{pool}", choices, detail=shows)
    if way == "out":
        return []
    if way == "units":  # It was read rightly, so it keeps no detection to teach the reader by.
        return [Die(as_d10(die.face), None, 10)]
    face = ask.one(f"What does it show, as a {due}?", face_choices(request.sides))
    return [Die(int(face), die.seen, request.sides)]
