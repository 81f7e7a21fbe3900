"""Luck with dice: pips thrown, against what as many fair dice average."""

from collections.abc import Iterable, Sequence

from kiosk.games.events import Event
from kiosk.games.fortune import Fortune
from kiosk.games.risus.events import Reopened, Scored
from kiosk.games.risus.state import State, Throw
from kiosk.games.words import dice

FACES = ("1", "2", "3", "4", "5", "6")
CHART_TITLES = ("Real dice", "Software dice")

_DIE = 3.5, 35 / 12
_HELPERS_DIE = 1.0, 5.0
"""Mean and variance."""


def fortunes(story: Iterable[tuple[Event[State], State]]) -> list[Fortune]:
    """Given each event and the state after it. A fixed throw counts once, and a hidden foe's not at all."""
    scored: list[list[Fortune]] = []
    for event, state in story:
        if isinstance(event, Reopened):
            scored.pop()
        elif isinstance(event, Scored):
            scored.append(
                [_fortune(state, throw) for throw in event.exchange.throws if not state.is_secret(throw)]
            )
    return [fortune for exchange in scored for fortune in exchange]


def summary(own: Sequence[Fortune]) -> str:
    got, par, count = sum(one.got for one in own), sum(one.par for one in own), sum(one.count for one in own)
    return f"{got:.0f} from {dice(count)}; par is {par:.1f}".removesuffix(".0")


def _fortune(state: State, throw: Throw) -> Fortune:
    mean, variance = _HELPERS_DIE if throw.helping else _DIE
    is_personal = len(throw.owners) == 1 and state.fight.kind != "Advancement"
    return Fortune(
        who=state.character(throw.owners[0]) if is_personal else None,
        count=throw.count,
        got=throw.points,
        par=mean * throw.count,
        variance=variance * throw.count,
        faces=tuple((str(face), throw.source) for face in throw.faces),
    )
