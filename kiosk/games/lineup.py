"""Choosing who takes part in a conflict, in as few taps as will do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from kiosk.games.asking import Ask, Choice
from kiosk.games.cast import MOST_SIDES, M
from kiosk.games.events import Events
from kiosk.games.game import Action, Flow
from kiosk.games.viewers import Seating

E = TypeVar("E")
T = TypeVar("T")


def openers(able: Sequence[M], seating: Seating, start: Callable[[M, Ask], Events]) -> list[Action]:
    """Offer the characters whom this viewer may lead into a conflict, players first."""
    mine = [member for member in able if seating.directs or seating.speaks_for(member)]
    first = [member for member in mine if member.is_player] or mine
    others = [Choice(member.name, member) for member in mine if member not in first]
    actions: list[Action] = [Choice(member.name, partial(start, member)) for member in first]
    if others:
        actions.append(
            Choice("A foe…", lambda ask: start(ask.one("Which foe acts?", others), ask), minor=True)
        )
    return actions


def listing(actions: Sequence[Action], title: str) -> Flow:
    """Make a flow that offers these actions as a plain list."""
    plain = [Choice(action.label, action.value, action.detail, minor=action.minor) for action in actions]
    return lambda ask: ask.one(title, plain)(ask)


def crew(ask: Ask, title: str, able: Sequence[M]) -> list[M]:
    players = [member for member in able if member.is_player][: MOST_SIDES - 1]
    choices = [Choice(member.name, member) for member in able]
    return ask.several(title, choices, most=MOST_SIDES - 1, ticked=players)


def opponents(
    ask: Ask, able: Sequence[M], quick: Sequence[M], room: int, special: Sequence[Choice[list[M]]] = ()
) -> list[M]:
    """Ask for up to `room` opponents from the cast and the quick foes, or one of a game's special cases."""
    ranked = sorted(able, key=lambda member: member.is_player)
    choices: list[Choice[list[M] | None]] = [Choice("Quick foe", [quick[0]]), *special]
    choices += [Choice(member.name, [member]) for member in ranked]
    if room > 1:
        choices.append(Choice("Several…", None, minor=True))
    if (chosen := ask.one("Against whom?", choices)) is not None:
        return chosen
    many = [Choice(member.name, member) for member in ranked]
    many += [Choice(member.name, member, "Quick foe") for member in quick[:room]]
    return ask.several("Against which of these?", many, most=room)


def review(
    ask: Ask,
    entrants: Sequence[E],
    describe: Callable[[E], tuple[str, str]],
    change: Callable[[E], E],
    beginnings: Sequence[Choice[T]],
) -> tuple[list[E], T]:
    """Show what everyone will use, to be changed one by one until a way to begin is chosen."""
    entrants = list(entrants)
    while True:
        choices: list[Choice[int]] = [
            Choice(begin.label, -1 - place) for place, begin in enumerate(beginnings)
        ]
        choices += [Choice(name, place, using) for place, (name, using) in enumerate(map(describe, entrants))]
        place = ask.one("Ready?", choices, "Choose a name to change what they use.")
        if place < 0:
            return entrants, beginnings[-1 - place].value
        entrants[place] = change(entrants[place])
