"""The rarer things: rulings, healing, advancement, the cast and the house rules."""

from functools import partial

from kiosk.games import editing
from kiosk.games.asking import Ask, Choice
from kiosk.games.cast import active
from kiosk.games.editing import Change, toggle
from kiosk.games.events import Events
from kiosk.games.game import Action, at_once, giving
from kiosk.games.risus import moves, setup, sheets, tactics, turns
from kiosk.games.risus.events import Ended, RulesSet
from kiosk.games.risus.state import Rules, State
from kiosk.games.scenes import PageScene
from kiosk.games.viewers import Seating
from kiosk.games.words import listed

HOUSE_RULES = (
    "A tied exchange costs nobody a die.",
    "In a tied Contest, only the tied roll again.",
    "Lost dice stay lost, in Checks too, until healed.",
)
FULL_HOUSE_RULES = (
    "No tools halves a Skill before anything is added; vengeance doubles the lot.",
    "Extra dice are lost first. Damage comes before a pump's cost.",
    "Two inappropriate Skills cancel out.",
)


def found(ask: Ask, quick: bool, _machine_deals: bool) -> Events:
    choices = [
        Choice("Basic", False, "Checks, Contests, Combat"),
        Choice("Full", True, "Teams, pumps, Lucky Shots"),
    ]
    return [RulesSet(Rules(full=False if quick else ask.one("Which rules?", choices)))]


def menu(state: State, seating: Seating) -> list[Action]:
    actions = editing.cast_actions(
        state.cast, seating, partial(sheets.create, state), partial(sheets.edit, state)
    )
    if state.rules.full and not state.busy and setup.advancements(state, seating):
        actions.append(Choice("Advancement", partial(setup.advance, state, seating)))
    if not seating.directs:
        return actions
    if state.unscored:
        actions.append(Choice("Override the roll", partial(_overrule, state)))
    if state.busy:
        actions += tactics.reinforcements(state, seating)
        actions.append(Choice(f"End the {state.fight.kind}", partial(_end, state)))
    elif moves.wounds(active(state.cast)):
        actions.append(Choice("Heal", partial(_heal, state)))
    return [*actions, Choice("House rules", partial(_house_rules, state))]


def _heal(state: State, ask: Ask) -> Events:
    cast = active(state.cast)
    everyone: Action = Choice("Everyone", at_once(moves.heal, state, moves.wounds(cast)))
    some: Action = Choice("Some…", partial(turns.heal_some, state, cast))
    return ask.one("Heal whom?", [everyone, some])(ask)


def _overrule(state: State, ask: Ask) -> Events:
    scores = state.fight.past[-1].scores
    sides = tuple(score.side for score in scores)
    if len(scores) == 1:
        choices = [Choice("It succeeds", sides), Choice("It fails", ())]
    else:
        choices = [*(Choice(f"{score.name} wins", (score.side,)) for score in scores), Choice("A tie", sides)]
    return moves.overrule(state, ask.one("The Director rules that…", choices, "The history will say so."))


def _end(state: State, ask: Ask) -> Events:
    bout = state.fight
    choices: list[Action] = [Choice("Call it off", at_once(moves.close, state), "Lost dice stay lost")]
    if bout.kind == "Combat":
        for camp in sorted({side.camp for side in bout.sides}):
            sides = [side for side in bout.sides if side.camp == camp]
            ended = Ended(tuple(side.key for side in sides), overruled=True)
            choices.append(Choice(f"Victory to {listed(map(state.name, sides))}", giving([ended])))
    return ask.one(f"How does the {bout.kind} end?", choices)(ask)


def _house_rules(state: State, ask: Ask) -> Events:
    def changes(rules: Rules) -> list[Change[Rules]]:
        ask.scene = PageScene("House rules", HOUSE_RULES + FULL_HOUSE_RULES if rules.full else HOUSE_RULES)
        return [
            toggle("Full rules", rules, "full"),
            toggle("Odds", rules, "odds"),
            toggle("Dice in batches", rules, "batches"),
        ]

    return moves.set_rules(state, editing.revise(ask, "This campaign's options", state.rules, changes))
