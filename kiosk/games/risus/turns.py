"""What each viewer is asked, whatever point the game has reached."""

from functools import partial

from kiosk.games import lineup
from kiosk.games.asking import Ask, Choice
from kiosk.games.events import Events
from kiosk.games.game import Action, Turn, at_once
from kiosk.games.risus import moves, setup, sheets, tactics, teams
from kiosk.games.risus.characters import Character
from kiosk.games.risus.state import Side, State
from kiosk.games.viewers import Seating
from kiosk.games.words import dice


def turn(state: State, seating: Seating) -> Turn:
    bout = state.bout
    if bout is None:
        return _between(state, seating)
    if bout.victors is not None:
        wounded = bout.kind == "Combat" and moves.wounds([state.character(one.who) for one in bout.fighters])
        return _healing(state, seating) if wounded else _after_roll(state, seating)
    if bout.owing is not None:
        return _damage(state, seating, bout.side(bout.owing))
    if team := next((side for side in bout.sides if side.leaderless), None):
        return _leaderless(state, seating, team)
    if bout.attacker is None:
        title = "Tied: roll again" if bout.past else f"Roll for the {bout.kind}"
        return Turn(title, actions=tactics.before_roll(state, seating))
    attacker = bout.side(bout.attacker)
    if not bout.rolling:
        mine = seating.speaks_for(*state.characters(attacker))
        return Turn(
            f"{state.name(attacker)} attacks whom?", actions=tactics.targets(state, attacker) if mine else ()
        )
    title = f"{state.name(attacker)} attacks {state.name(bout.side(bout.rolling[1]))}"
    return Turn(title, actions=tactics.before_roll(state, seating))


def _openers(state: State, seating: Seating) -> list[Action]:
    able = setup.able(state)
    actions = lineup.openers(able, seating, partial(setup.start, state, seating), _condition)
    if seating.directs and len(able) > 1:
        actions.append(Choice("Group Combat…", partial(setup.start_group, state, seating), minor=True))
    return lineup.over(partial(sheets.cast_scene, state, seating), actions)


def _condition(character: Character) -> str:
    lost = sum(skill.lost for skill in character.skills)
    return f"{dice(lost)} lost" if lost else ""


def _between(state: State, seating: Seating) -> Turn:
    actions = _openers(state, seating)
    return Turn("Who rolls?", "" if actions else "Add or heal a Skill from the menu to begin.", actions)


def _after_roll(state: State, seating: Seating) -> Turn:
    """The result stays up until the next thing starts, so it costs no tap to dismiss."""
    bout, actions = state.fight, _openers(state, seating)
    follow_up: list[Action] = []
    if bout.kind == "Advancement":
        if tested := setup.advancements(state, seating):
            begin = at_once(moves.begin, state, "Advancement", [(0, [tested[0].value])])
            follow_up = [Choice("Next Skill", begin, tested[0].label, button="roll")]
    elif bout.kind != "Combat" and all(
        seating.speaks_for(one) or seating.may_oppose(one)
        for side in bout.sides
        for one in state.characters(side)
    ):
        follow_up = [Choice("Again", at_once(moves.again, state), button="roll", minor=True)]
    return Turn(
        "Who rolls next?", actions=follow_up + actions + lineup.listing(actions, "New roll", "Who rolls?")
    )


def heal_some(state: State, characters: list[Character], ask: Ask) -> Events:
    wounds = moves.wounds(characters)
    choices = [Choice(f"{state.character(who).name}: {skill}", (who, skill)) for who, skill in wounds]
    return moves.heal(state, ask.several("Heal which Skills?", choices, confirm="Heal"))


def _healing(state: State, seating: Seating) -> Turn:
    title = "The victor decides the losers' fate"
    if not seating.directs:
        return Turn(title)
    characters = [state.character(fighter.who) for fighter in state.fight.fighters]
    wounds = moves.wounds(characters)
    actions: list[Action] = [
        Choice("Heal all", at_once(moves.heal, state, wounds), button="roll"),
        Choice("Heal some", partial(heal_some, state, characters)),
        Choice("Keep the losses", at_once(moves.close, state), button="next"),
    ]
    return Turn(title, "House rule: lost dice stay lost until healed.", actions)


def _damage(state: State, seating: Seating, team: Side) -> Turn:
    damage = state.fight.past[-1].damage
    members = [(fighter, state.character(fighter.who)) for fighter in state.standing(team)]
    actions: list[Action] = [
        Choice(
            f"{character.name} volunteers", at_once(teams.take_damage, state, fighter, True), dice(2 * damage)
        )
        for fighter, character in members
        if seating.speaks_for(character)
    ]
    columns = len(actions) if len(actions) > 1 else 0
    if seating.speaks_for(state.character(team.leader.who)):
        for fighter, character in members:
            assign = at_once(teams.take_damage, state, fighter, False)
            actions.append(Choice(f"Assign to {character.name}", assign, dice(damage)))
    return Turn("Who takes the hit?", "A volunteer doubles the leader's next attack.", actions, columns)


def _leaderless(state: State, seating: Seating, team: Side) -> Turn:
    actions: list[Action] = [
        Choice("Re-form the team", at_once(teams.form, state, [team])),
        Choice("Fight on alone", at_once(teams.disband, state, team)),
    ]
    mine = seating.speaks_for(*state.characters(team))
    return Turn(f"{state.name(team)} has lost its leader", actions=actions if mine else ())
