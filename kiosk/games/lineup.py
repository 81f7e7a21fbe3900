"""Choosing who takes part in a conflict, in as few taps as will do."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

from kiosk.games.asking import Ask, Choice
from kiosk.games.cast import MOST_SIDES, M
from kiosk.games.events import Events
from kiosk.games.game import Action, Flow, choosing
from kiosk.games.prompts import LIST
from kiosk.games.scenes import Scene
from kiosk.games.viewers import Seating

E = TypeVar("E")
T = TypeVar("T")


def openers(
    able: Sequence[M], seating: Seating, start: Callable[[M, Ask], Events], condition: Callable[[M], str]
) -> list[Action]:
    """Offer the characters whom this viewer may lead into a conflict, players first."""
    mine = [member for member in able if seating.directs or seating.speaks_for(member)]
    first = [member for member in mine if member.is_player] or mine
    others: list[Action] = [Choice(one.name, partial(start, one)) for one in mine if one not in first]
    actions: list[Action] = [
        Choice(one.name, partial(start, one), condition(one) if seating.knows(one) else "") for one in first
    ]
    if others:
        actions.append(Choice("A foe…", choosing("Which foe acts?", others), minor=True))
    return actions


def over(scene: Callable[[], Scene], actions: Sequence[Action]) -> list[Action]:
    """Have these actions ask their questions over the cast's sheets, and not over the last result."""

    def showing(flow: Flow, ask: Ask) -> Events:
        ask.scene = scene()
        return flow(ask)

    return [replace(action, value=partial(showing, action.value)) for action in actions]


def listing(actions: Sequence[Action], label: str, title: str) -> list[Action]:
    """While a result is on show the buttons are taken, so Next opens the same actions as a plain list."""
    plain = [replace(action, minor=False) for action in actions]
    return [Choice(label, choosing(title, plain), button="next", minor=True, key=LIST)] if actions else []


def crew(ask: Ask, title: str, able: Sequence[M]) -> list[M]:
    players = [member for member in able if member.is_player][: MOST_SIDES - 1]
    choices = [
        Choice(member.name, member) for member in sorted(able, key=lambda member: not member.is_player)
    ]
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
        choices: list[Choice[Choice[T] | int]] = [Choice(way.label, way) for way in beginnings]
        choices += [Choice(name, place, using) for place, (name, using) in enumerate(map(describe, entrants))]
        chosen = ask.one("Ready?", choices, "Choose a name to change what they use.")
        if isinstance(chosen, Choice):
            return entrants, chosen.value
        entrants[chosen] = change(entrants[chosen])
