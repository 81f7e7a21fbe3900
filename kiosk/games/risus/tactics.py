"""What can be changed before a roll: Skill and target, and under the full rules much more."""

from dataclasses import replace
from functools import partial

from kiosk.games.asking import Ask, Choice
from kiosk.games.cast import MOST_SIDES
from kiosk.games.events import Events
from kiosk.games.game import Action, at_once, choosing, giving
from kiosk.games.risus import moves, setup, teams
from kiosk.games.risus.characters import MOST_IN_A_SKILL
from kiosk.games.risus.events import Paired
from kiosk.games.risus.pools import enemies
from kiosk.games.risus.state import Fighter, Side, State
from kiosk.games.viewers import Seating
from kiosk.games.words import dice

MOST_GEAR = 6


def targets(state: State, attacker: Side) -> list[Action]:
    return [
        Choice(state.name(enemy), giving([Paired(attacker.key, (attacker.key, enemy.key))]))
        for enemy in enemies(state, attacker)
    ]


def before_roll(state: State, seating: Seating) -> list[Action]:
    bout = state.fight
    if bout.kind == "Advancement":
        return []
    offers = {
        state.character(fighter.who).name: offer
        for side in sorted(map(bout.side, bout.rolling), key=lambda side: side.camp)
        for fighter in state.standing(side)
        if seating.speaks_for(state.character(fighter.who)) and not moves.has_thrown(state, fighter.who)
        if (offer := _of_fighter(state, seating, side, fighter))
    }

    def choose(ask: Ask) -> Events:
        name = ask.one_unless_alone("Whose?", [Choice(name, name) for name in offers])
        return ask.one_unless_alone(f"{name}'s tactics", offers[name])(ask)

    label = "Tactics…" if state.rules.full else "Switch…"
    return [Choice(label, choose, button="next", minor=True)] if offers else []


def _of_fighter(state: State, seating: Seating, side: Side, fighter: Fighter) -> list[Action]:
    bout, character = state.fight, state.character(fighter.who)
    fresh = bout.kind == "Combat" and not bout.throws
    actions: list[Action] = []
    others = [choice for choice in setup.skill_choices(seating, character) if choice.value != fighter.skill]
    if others:
        actions.append(Choice("Switch Skill", partial(_switch, state, side, fighter, others)))
    if fresh and side.key == bout.attacker and len(enemies(state, side)) > 1:
        actions.append(Choice("Switch target", choosing("Attack whom?", targets(state, side))))
    if state.rules.full:
        actions += _boosts(state, seating, side, fighter)
        if fresh:
            actions += _teamwork(state, side, fighter)
    return actions


def _switch(state: State, side: Side, fighter: Fighter, skills: list[Choice[str]], ask: Ask) -> Events:
    skill = ask.one(f"{state.character(fighter.who).name} switches to which Skill?", skills)
    return moves.refit(state, side, replace(fighter, skill=skill, pump=0), f"switches to {skill}")


def _boosts(state: State, seating: Seating, side: Side, fighter: Fighter) -> list[Action]:
    character, skill = state.character(fighter.who), state.skill(fighter)

    def pump(count: int) -> Action:
        pumped = at_once(moves.adjust, replace(fighter, pump=count), f"pumps {dice(count)}")
        return Choice(f"Pump {count}", pumped, f"+{dice(count * (2 if skill.double_pump else 1))}")

    def gear(ask: Ask) -> Events:
        count = ask.number("How many dice does the gear add?", 0, MOST_GEAR)
        return moves.adjust(replace(fighter, gear=count), f"has gear worth {dice(count)}")

    actions: list[Action] = []
    if seating.knows(character):
        actions += [
            pump(count) for count in range(1, min(skill.now, MOST_IN_A_SKILL) + 1) if count != fighter.pump
        ]
    if (shots := character.shots_left - fighter.luck) > 0 and seating.knows(character):
        shoot = at_once(moves.adjust, replace(fighter, luck=fighter.luck + 1), "uses a Lucky Shot")
        actions.append(Choice("Lucky Shot", shoot, f"{shots} left"))
    if state.fight.kind == "Combat" and fighter.skill:
        marked = tuple(sorted(set(fighter.inappropriate) ^ {fighter.skill}))
        word = "inappropriate" if fighter.skill in marked else "appropriate"
        flip = at_once(
            moves.refit, state, side, replace(fighter, inappropriate=marked), f"uses an {word} Skill"
        )
        actions.append(Choice(f"{word.title()} Skill", flip))
    label = "No tools" if fighter.tools else "Has tools"
    tools = replace(fighter, tools=not fighter.tools)
    actions.append(
        Choice(label, at_once(moves.adjust, tools, "has tools" if tools.tools else "has no tools"))
    )
    return [*actions, Choice("Gear", gear)]


def _surely(label: str, cost: str, events: Events) -> Action:
    return Choice(label, lambda ask: events if ask.confirm(f"{label}?", "Yes", cost) else [])


def _teamwork(state: State, side: Side, fighter: Fighter) -> list[Action]:
    if side.is_team:
        return [
            _surely("Disband", "Each member loses a die.", teams.disband(state, side)),
            _surely("Drop out", "It costs all your dice.", teams.drop_out(state, fighter)),
        ]
    allies = [
        one for one in state.fight.sides if one.camp == side.camp and one != side and state.standing(one)
    ]

    def team_up(ask: Ask) -> Events:
        joining = ask.several("With whom?", [Choice(state.name(one), one) for one in allies], ticked=allies)
        return teams.form(state, [one for one in state.fight.sides if one == side or one in joining])

    return [Choice("Team up", team_up)] if allies else []


def reinforcements(state: State, seating: Seating) -> list[Action]:
    bout = state.fight
    if bout.kind != "Combat" or not bout.rolling or bout.throws or len(bout.fighters) >= MOST_SIDES:
        return []
    return [Choice("Someone joins", partial(setup.reinforce, state, seating))]
