"""The rarer things: drama, rulings, the cast and the house rules."""

from dataclasses import replace
from functools import partial

from kiosk.games import editing
from kiosk.games.asking import Ask, Choice
from kiosk.games.criminal_element import drama, moves, setup, sheets, showdown, turns
from kiosk.games.criminal_element.events import RulesSet
from kiosk.games.criminal_element.state import Rules, State
from kiosk.games.editing import Change, toggle
from kiosk.games.events import Events
from kiosk.games.game import Action, at_once, choosing
from kiosk.games.scenes import PageScene
from kiosk.games.viewers import Seating

MOST_STARTING_POINTS = 20
HOUSE_RULES = (
    "Faces are 10. An ace is 1 or 11, whichever suits.",
    "All commit, then all turn over. At least one card stays.",
    "A bust loses to any hand that is not bust.",
    "The margin is the gap to the nearest losing total, busts included.",
    "A crew's hands are each compared with the one opposing hand.",
    "The Director marks harm. A Lame is Out on one loss.",
    "Each Dramatic Shift adds one Collapse owed.",
)


def found(ask: Ask, quick: bool, machine_deals: bool) -> Events:
    """The book has it both ways, so a campaign is asked, unless one machine deals for all."""
    choices = [Choice("A deck each", False, "As first played"), Choice("One shared deck", True)]
    shared_deck = machine_deals if machine_deals or quick else ask.one("How many decks?", choices)
    return [RulesSet(Rules(shared_deck=shared_deck))]


def menu(state: State, seating: Seating) -> list[Action]:
    actions = drama.actions(state, seating)
    actions += editing.cast_actions(
        state.cast, seating, partial(sheets.create, state), partial(sheets.edit, state)
    )
    if state.busy:
        actions += setup.other_traits(state, seating)
    if not seating.directs:
        return actions
    actions.append(Choice("Revive or harm anyone", partial(drama.harm_anyone, state)))
    if state.busy:
        real = [hand for hand in state.table.hands if hand.source != "software" and not hand.committed]
        if ways := [way for hand in real for way in turns.other_ways(state, hand)]:
            actions.append(Choice("Type or redeal a hand", choosing("Which way?", ways)))
        actions.append(Choice("Call off the Conflict", at_once(moves.close, state)))
    elif state.conflict:
        actions.append(Choice("Override the outcome", partial(_overrule, state)))
        if entrants := moves.next_round(state):
            change = partial(setup.review, state, seating, entrants, moves.running(state.table))
            actions.append(Choice("Next round, new Traits", change))
    return [*actions, Choice("House rules", partial(_house_rules, state))]


def _overrule(state: State, ask: Ask) -> Events:
    choices = [
        Choice(state.name(one.who), one.who) for one in state.table.verdicts if one.result != "opposes"
    ]
    now = [verdict.who for verdict in state.table.those_who("wins")]
    winners = ask.several("Who succeeds?", choices, "The history will say so.", least=0, ticked=now)
    return showdown.overrule(state, winners)


def _house_rules(state: State, ask: Ask) -> Events:
    def changes(rules: Rules) -> list[Change[Rules]]:
        def points(ask: Ask) -> Rules:
            return replace(
                rules, drama_points=ask.number("Drama Points to start with?", 0, MOST_STARTING_POINTS)
            )

        return [
            toggle("One shared deck", rules, "shared_deck"),
            toggle("Jokers wild", rules, "wild_jokers"),
            toggle("Fewer cards win ties", rules, "fewer_cards_win"),
            toggle("Open hands", rules, "open_hands"),
            toggle("Hints", rules, "odds"),
            Choice("Starting Drama Points", points, str(rules.drama_points)),
        ]

    ask.scene = PageScene("House rules", HOUSE_RULES)
    return moves.set_rules(state, editing.revise(ask, "This campaign's options", state.rules, changes))
