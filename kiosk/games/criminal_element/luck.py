"""Luck with cards: where each total ranks among those that the same Trait gets with the best play."""

from collections.abc import Iterable, Sequence
from functools import cache

from kiosk.games.cards import JOKER, SUITS
from kiosk.games.criminal_element.events import Settled
from kiosk.games.criminal_element.hands import LIMIT
from kiosk.games.criminal_element.odds import best_totals
from kiosk.games.criminal_element.showdown import points
from kiosk.games.criminal_element.state import Edge, Hand, State
from kiosk.games.events import Event
from kiosk.games.fortune import Fortune
from kiosk.games.words import counted

FACES = tuple(SUITS.values())
"""Players choose which ranks to keep, so only the suits that they show can test a shuffle."""
CHART_TITLES = ("Real cards", "Software cards")


def fortunes(story: Iterable[tuple[Event[State], State]]) -> list[Fortune]:
    """Given each event and the state after it. Only kept cards count, and a hidden foe's hand not at all."""
    showdowns = {state.shuffles: state for event, state in story if isinstance(event, Settled)}
    return [
        _fortune(state, hand)
        for state in showdowns.values()
        for hand in state.table.hands
        if not state.character(hand.who).hidden
    ]


def summary(own: Sequence[Fortune]) -> str:
    beaten = sum(one.got for one in own) / len(own)
    return f"Outranks {beaten:.0%} of like hands over {counted(len(own), 'Conflict')}; par is 50%"


def _fortune(state: State, hand: Hand) -> Fortune:
    shown = [dealt for dealt in hand.cards if not dealt.discarded and dealt.card != JOKER]
    return Fortune(
        who=state.character(hand.who),
        count=1,
        got=_share_beaten(points(hand), hand.rank, hand.edge),
        par=0.5,
        variance=_variance(hand.rank, hand.edge),
        faces=tuple((SUITS[dealt.card[-1]], dealt.source) for dealt in shown),
    )


@cache
def _share_beaten(total: int, rank: int, edge: Edge) -> float:
    """An equal total counts as half beaten, which puts par at exactly a half. All busts are equal."""
    own = _worth(total)
    totals = _totals(rank, edge).items()
    beaten = sum(chance for other, chance in totals if _worth(other) < own)
    equalled = sum(chance for other, chance in totals if _worth(other) == own)
    return beaten + equalled / 2


@cache
def _variance(rank: int, edge: Edge) -> float:
    totals = _totals(rank, edge).items()
    return sum(chance * (_share_beaten(total, rank, edge) - 0.5) ** 2 for total, chance in totals)


def _totals(rank: int, edge: Edge) -> dict[int, float]:
    return best_totals(rank, edge == "Knack", edge == "Vice")


def _worth(total: int) -> int:
    return total if total <= LIMIT else 0
