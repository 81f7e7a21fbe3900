"""From dice that came to rest on the tray to rolls: whose they are, and what to ask when that is unclear."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import dist
from string import ascii_uppercase

from kiosk.games.asking import Ask, Choice
from kiosk.games.chance import DiceDue
from kiosk.games.words import dice
from kiosk.table.entering import DIE_CHOICES
from kiosk.vision.reading import Seen
from kiosk.vision.settled import Settled
from kiosk.vision.tray import Tray

IGNORE = Choice("Ignore this throw", "ignore", minor=True)


class Ignored(Exception):
    """The players say that this throw is not to count."""


@dataclass(frozen=True)
class Die:
    face: int | None
    """None for a cocked die, which is to be thrown again."""
    seen: Seen | None
    """None for one that the camera missed."""


def next_up(dues: Sequence[DiceDue]) -> dict[int | None, DiceDue]:
    """The pool that each side of the tray is waiting for: a team's leader before its helpers."""
    return {due.side: due for due in reversed(dues) if due.source == "camera"}


def continuing(earlier: Settled, later: Settled) -> Settled:
    """Dice that were never counted, and have lain still since, belong with the new ones."""
    lying = [
        (old, now)
        for old in earlier.reading.objects
        for now in later.leftovers
        if dist((old.x, old.y), (now.x, now.y)) < old.size / 2
    ]
    objects = (*(old for old, _ in lying), *later.reading.objects)
    leftovers = tuple(seen for seen in later.leftovers if all(seen is not now for _, now in lying))
    return replace(later, reading=replace(later.reading, objects=objects), leftovers=leftovers)


def letters(doubtful: Sequence[Seen]) -> dict[Seen, str]:
    """Names for the things that are asked about, to be drawn beside them on the picture."""
    return {
        seen: ascii_uppercase[place % 26]
        for place, seen in enumerate(sorted(doubtful, key=lambda one: one.x))
    }


def doubtful(settled: Settled, tray: Tray, sided: bool) -> dict[Seen, str]:
    reading = settled.reading
    return letters(
        [one for one in reading.objects if not one.sure or (sided and tray.side(one, reading) is None)]
    )


def _pick(ask: Ask, title: str, choices: Sequence[Choice[str]], detail: str = "") -> str:
    if (picked := ask.one(title, [*choices, IGNORE], detail)) == IGNORE.value:
        raise Ignored
    return picked


def name_dice(ask: Ask, settled: Settled, marks: dict[Seen, str]) -> list[Die]:
    """Ask about each die that the reader is unsure of, its own guess first."""
    named = []
    for seen in sorted(settled.reading.objects, key=lambda one: one.x):
        value = seen.value
        if not seen.sure:
            faces = sorted(DIE_CHOICES, key=lambda choice: choice.value != seen.value)
            others = [
                Choice("Cocked: re-roll it", "cocked", minor=True),
                Choice("Not a die", "none", minor=True),
            ]
            value = _pick(ask, f"What does die {marks[seen]} show?", [*faces, *others])
        if value and value != "none":
            named.append(Die(None if value == "cocked" else int(value), seen))
    return named


def sort_out(
    ask: Ask, settled: Settled, dues: Sequence[DiceDue], tray: Tray
) -> list[tuple[DiceDue, list[Die]]]:
    """Give each die to a pool. A throw that is sure and fits asks nothing."""
    waiting = next_up(dues)
    marks = doubtful(settled, tray, sided=None not in waiting)
    thrown = name_dice(ask, settled, marks)
    if None in waiting:
        return [(waiting[None], _counted(ask, waiting[None], thrown))] if thrown else []
    sides = {die: tray.side(die.seen, settled.reading) for die in thrown if die.seen}
    if owner := _sole_owner(ask, waiting, list(sides.values())):
        return [(owner, thrown)]
    for die, side in sides.items():
        if side is None and die.seen:
            names = [Choice(f"{due.name}'s", str(place)) for place, due in waiting.items()]
            sides[die] = int(_pick(ask, f"Die {marks[die.seen]} lies on the line. Whose is it?", names))
    shares = []
    for side in sorted(set(filter(lambda side: side is not None, sides.values())), key=str):
        share = [die for die in thrown if sides[die] == side]
        if side in waiting:
            shares.append((waiting[side], _counted(ask, waiting[side], share)))
        else:
            title = f"Nobody is due to throw on the {tray.side_names[side or 0]} side"
            _pick(ask, title, [Choice("Leave those dice out", "out")] if len(share) < len(thrown) else [])
    return shares


def _sole_owner(ask: Ask, waiting: dict[int | None, DiceDue], sides: list[int | None]) -> DiceDue | None:
    """One throw may scatter over the line. That is asked, never assumed."""
    if all(side in waiting and waiting[side].count == sides.count(side) for side in sides):
        return None
    fitting = {str(side): due for side, due in waiting.items() if due.count == len(sides)}
    if not fitting:
        return None
    choices = [Choice(f"All {due.name}'s", key) for key, due in sorted(fitting.items())]
    return fitting.get(
        _pick(ask, "Whose dice are these?", [*choices, Choice("Go by where they lie", "place")])
    )


def _counted(ask: Ask, due: DiceDue, thrown: list[Die]) -> list[Die]:
    thrown = list(thrown)
    while len(thrown) != due.count:
        title = f"{dice(len(thrown))} for {due.name}" + ("" if due.secret else f", who throws {due.count}")
        if len(thrown) > due.count:
            _pick(ask, title, [Choice("Leave some out", "some")], "Or throw again.")
            faces = [Choice(str(die.face or "Cocked"), die, face=str(die.face or "")) for die in thrown]
            spare = ask.several(
                "Leave out which?", faces, "They are in order from the left.", most=len(thrown) - 1
            )
            thrown = [die for die in thrown if die not in spare]
        elif (
            due.batches
            or _pick(ask, title, [Choice("The rest follow", "rest"), Choice("One was missed", "missed")])
            == "rest"
        ):
            break
        else:
            thrown.append(
                Die(int(ask.one(f"What does missed die {len(thrown) + 1} show?", DIE_CHOICES)), None)
            )
    return thrown
