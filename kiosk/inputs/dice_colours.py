"""Which colour of dice each thrower uses, so that dice in the wrong part are noticed if the counts fit."""

from collections import deque
from collections.abc import Iterable, Mapping

from kiosk.engine.requests import DiceRequest
from kiosk.inputs.sorting import Strays, make_whole_pools
from kiosk.vision.reading import Colour, Detection

ALIKE_LEVELS = 40
"""Dice of one set differ by less than this, in light and in shade."""
DICE_REMEMBERED = 3


class DiceColours:
    """A thrower has a colour only while their last few dice are alike, which is rare from a mixed bag."""

    def __init__(self) -> None:
        self._recent: dict[str, deque[Colour]] = {}

    def note(self, request: DiceRequest, dice: Iterable[Detection]) -> None:
        recent = self._recent.setdefault(request.name, deque(maxlen=DICE_REMEMBERED))
        recent.extend(die.colour for die in dice if die.colour)

    def strays(
        self, places: Mapping[Detection, int | None], waiting: Mapping[int | None, DiceRequest]
    ) -> Strays:
        """Return whose the dice seem to be that lie in another's part, if either way the counts fit."""
        strays: dict[Detection, DiceRequest] = {}
        for die, part in places.items():
            if part in waiting and self._could_throw(waiting[part], die) is False:
                owners = [request for request in waiting.values() if self._could_throw(request, die)]
                strays |= {die: owners[0]} if len(owners) == 1 else {}
        by_colour = [strays[die].part if die in strays else part for die, part in places.items()]
        both_fit = make_whole_pools(by_colour, waiting) and make_whole_pools(list(places.values()), waiting)
        return strays if both_fit else {}

    def _could_throw(self, request: DiceRequest, die: Detection) -> bool | None:
        """Whether a die has a thrower's colour. None if either is not known."""
        recent = self._recent.get(request.name, deque())
        if not die.colour or sum(_alike(recent[-1], other) for other in recent) < DICE_REMEMBERED:
            return None
        return any(_alike(die.colour, other) for other in recent)


def _alike(one: Colour, other: Colour) -> bool:
    return all(abs(mine - theirs) < ALIKE_LEVELS for mine, theirs in zip(one, other, strict=True))
