"""Showing and editing a character's sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from kiosk.errors import Refused
from kiosk.games import editing
from kiosk.games.asking import Ask, Choice
from kiosk.games.cast import MOST_RATINGS, active, lasting
from kiosk.games.editing import Change
from kiosk.games.events import Events
from kiosk.games.game import giving
from kiosk.games.risus import moves
from kiosk.games.risus.characters import (
    LONGEST_NOTE,
    MOST_AT_CREATION,
    MOST_SHOTS,
    SHOTS_PER_DIE,
    Character,
    Skill,
)
from kiosk.games.risus.state import State
from kiosk.games.scenes import CastScene, Rating, Sheet
from kiosk.games.viewers import Seating
from kiosk.games.words import counted, dice


def rating(skill: Skill, known: bool) -> Rating:
    return Rating(skill.name, skill.now, skill.dice) if known else Rating(skill.name, None, None)


def sheet(state: State, character: Character, known: bool = True) -> Sheet:
    role = "Foe" if character.foe else "Player"
    return Sheet(
        name=character.name,
        role="Hidden foe" if character.hidden else role,
        ratings=tuple(rating(skill, known) for skill in character.skills),
        notes=tuple(_full_rules_notes(character)) if state.rules.full and known else (),
        condition=character.absence,
    )


def _full_rules_notes(character: Character) -> Iterator[str]:
    if character.lucky_shots:
        yield counted(character.shots_left, "Lucky Shot")
    yield from (f"Double-pump: {skill.name}" for skill in character.skills if skill.double_pump)
    if character.hook:
        yield f"Hook: {character.hook}"
    if character.tale:
        yield f"Tale: {character.tale}"


def cast_scene(state: State, seating: Seating) -> CastScene:
    cast = sorted(active(state.cast), key=lambda character: character.foe)
    return CastScene(f"Night {state.night}", tuple(sheet(state, one, seating.knows(one)) for one in cast))


def create(state: State, ask: Ask) -> Events:
    foe = ask.one("Who plays them?", [Choice("A player", False), Choice("The Director", True)])
    name = editing.ask_name(ask, "What name?", "character", [one.name for one in lasting(state.cast)])
    return edit(state, Character(name=name, foe=foe), ask)


def edit(state: State, character: Character, ask: Ask) -> Events:
    """The creation limits bind a player's first sheet. Experience may take a character past them later."""
    new = character.is_player and not character.skills

    def advice(draft: Character) -> str:
        editing.show(ask, sheet(state, draft))
        spent = f"{draft.dice_spent} of {draft.creation_dice} creation dice spent"
        return "" if draft.foe else f"{spent}; at most {MOST_AT_CREATION} in a Skill to start."

    def finished(draft: Character) -> bool:
        return draft.dice_spent >= (draft.creation_dice if new else 1)

    draft = editing.revise(ask, "Edit the sheet", character, partial(_changes, state, new), advice, finished)
    if new and draft.dice_spent > draft.creation_dice:
        raise Refused(f"A new character has {draft.creation_dice} dice to spend, not {draft.dice_spent}.")
    return moves.enlist(state, draft) if draft != character or not draft.id else []


def _changes(state: State, new: bool, draft: Character) -> list[Change[Character]]:
    changes: list[Change[Character]] = [
        Choice(
            skill.name,
            partial(_change_skill, state, new, draft, skill),
            dice(skill.dice),
            key=f":skill:{skill.name}",
        )
        for skill in draft.skills
    ]
    if len(draft.skills) < MOST_RATINGS:
        changes.insert(0, Choice("Add a Skill", partial(_add_skill, new, draft)))
    if state.rules.full:
        changes += _full_rules_changes(draft)
    return changes + editing.common_changes(state.cast, draft, ("camera", "typed", "software"))


def _full_rules_changes(draft: Character) -> list[Change[Character]]:
    def shots(ask: Ask) -> Character:
        counts = range(0, MOST_SHOTS // 2 + 1, SHOTS_PER_DIE)
        choices = [Choice(str(count), count, f"for {dice(count // SHOTS_PER_DIE)}") for count in counts]
        return replace(draft, lucky_shots=ask.one("How many Lucky Shots a night?", choices))

    def hook(ask: Ask) -> Character:
        return replace(draft, hook=ask.text("What is the Hook?", draft.hook, least=0, most=LONGEST_NOTE))

    def tale(ask: Ask) -> Character:
        return replace(draft, tale=ask.text("What is the Tale?", draft.tale, least=0, most=LONGEST_NOTE))

    return [
        Choice("Lucky Shots", shots, str(draft.lucky_shots), minor=True),
        Choice("Hook", hook, minor=True),
        Choice("Tale", tale, minor=True),
    ]


def _ask_dice(ask: Ask, new: bool, draft: Character, name: str) -> int:
    while True:
        count = ask.number(f"How many dice in {name}?", 1, draft.most_dice)
        limit = f"A new character has at most {MOST_AT_CREATION} dice in a Skill"
        if not new or count <= MOST_AT_CREATION or ask.confirm(limit, "I have a good excuse"):
            return count


def _add_skill(new: bool, draft: Character, ask: Ask) -> Character:
    name = editing.ask_name(ask, "What is the Skill?", "Skill", [skill.name for skill in draft.skills])
    return replace(draft, skills=(*draft.skills, Skill(name, _ask_dice(ask, new, draft, name))))


def _change_skill(state: State, new: bool, draft: Character, skill: Skill, ask: Ask) -> Character:
    def rerate(ask: Ask) -> Skill:
        count = _ask_dice(ask, new, draft, skill.name)
        return replace(skill, dice=count, lost=min(skill.lost, count))

    def rename(ask: Ask) -> Skill:
        taken = [other.name for other in draft.skills]
        return replace(skill, name=editing.ask_name(ask, "What is the Skill?", "Skill", taken, skill.name))

    def wound(ask: Ask) -> Skill:
        return replace(skill, lost=skill.dice - ask.number("How many dice are left?", 0, skill.dice))

    changes: list[Change[Skill | None]] = [
        Choice("Dice", rerate, str(skill.dice)),
        Choice("Dice left", wound, str(skill.now)),
        Choice("Rename", rename),
        Choice("Remove", giving(None)),
    ]
    if state.rules.full:
        changes.append(editing.toggle("Double-pump", skill, "double_pump"))
    changed = ask.one(skill.name, changes)(ask)
    skills = (changed if old == skill else old for old in draft.skills)
    return replace(draft, skills=tuple(filter(None, skills)))
