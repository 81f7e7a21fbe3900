"""Dialogs for harm, Drama Points, Dramatic Shifts and Collapses."""

from dataclasses import replace
from functools import partial
from typing import get_args

from kiosk.games import lineup
from kiosk.games.asking import Ask, Choice
from kiosk.games.cast import active
from kiosk.games.criminal_element import moves, sheets
from kiosk.games.criminal_element.characters import Character, Harm
from kiosk.games.criminal_element.events import Harmed
from kiosk.games.criminal_element.state import State
from kiosk.games.events import Events
from kiosk.games.game import Action, at_once
from kiosk.games.viewers import Seating
from kiosk.games.words import counted

HIGHEST_PRICE = 20
LONGEST_TWIST = 120


def harmable(state: State) -> list[Character]:
    losers = [state.character(who) for who in moves.beaten(state) if not moves.is_out(state, who)]
    return [loser for loser in losers if loser.status != "passing"]


def _mark(character: Character, detail: str, ask: Ask) -> Events:
    choices: list[Choice[Harm]] = [
        Choice(harm, harm, "Now" if harm == character.harm else "") for harm in get_args(Harm)
    ]
    harm = ask.one(f"How is {character.name}?", choices, detail)
    return [Harmed(character.id, harm)] if harm != character.harm else []


def harm_loser(state: State, ask: Ask) -> Events:
    loser = ask.one_unless_alone("Who is harmed?", [Choice(one.name, one) for one in harmable(state)])
    conflict = state.table
    theirs = [one for one in conflict.those_who("loses") if one.who == loser.id] or conflict.those_who("wins")
    margin = max((verdict.margin for verdict in theirs if verdict.margin is not None), default=None)
    return _mark(loser, "" if margin is None else f"They lost by {margin}.", ask)


def harm_anyone(state: State, ask: Ask) -> Events:
    character = ask.one("Whose harm?", [Choice(one.name, one, one.harm) for one in active(state.cast)])
    return _mark(character, "", ask)


def actions(state: State, seating: Seating) -> list[Action]:
    leads = [one for one in active(state.cast) if one.is_lead and seating.knows(one)]
    if not seating.directs:
        mine = filter(seating.speaks_for, leads)
        return [action for one in mine for action in _of_character(one, directing=False)]

    def drama(ask: Ask) -> Events:
        choices = [Choice(one.name, one, counted(one.drama_points or 0, "point")) for one in leads]
        character = ask.one("Whose Drama Points?", choices)
        return ask.one(f"{character.name}'s Drama Points", _of_character(character, directing=True))(ask)

    return [Choice("Drama…", drama, "Shifts and Collapses")] if leads else []


def shortcut(state: State, seating: Seating) -> list[Action]:
    """Between Conflicts it is one tap away, as the chips would be."""
    minor = [replace(action, minor=True, detail="") for action in actions(state, seating)]
    return lineup.over(partial(sheets.cast_scene, state, seating), minor)


def _of_character(character: Character, directing: bool) -> list[Action]:
    offered: list[Action] = [Choice("Dramatic Shift", partial(_shift, character))]
    if character.collapses_owed:
        offered.append(
            Choice("Play a Collapse", at_once(moves.collapse, character), f"{character.collapses_owed} owed")
        )
    if character.drama_points:
        offered.append(Choice("Spend a point", at_once(moves.award, character, -1)))
    if directing:
        offered += [Choice(f"Award {count}", at_once(moves.award, character, count)) for count in (1, 2, 3)]
    return offered


def _shift(character: Character, ask: Ask) -> Events:
    """The twist is told aloud, so writing it down is optional."""
    prices: list[Choice[int | None]] = [
        Choice(str(price), price) for price in range(min(HIGHEST_PRICE, character.drama_points or 0) + 1)
    ]
    title, twist = "What price does the Director set?", ""
    price = ask.one(title, [*prices, Choice("Write the twist down…", None, minor=True)])
    if price is None:
        twist = ask.text("The twist, in a few words", most=LONGEST_TWIST)
        price = ask.one(title, prices)
    return moves.shift(character, twist, price or 0)
