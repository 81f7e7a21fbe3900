"""Showing and editing a character's sheet."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import get_args

from kiosk.games import editing
from kiosk.games.asking import Ask, Choice
from kiosk.games.cast import MOST_RATINGS, active, lasting
from kiosk.games.criminal_element import moves
from kiosk.games.criminal_element.characters import HIGHEST_RANK, SUGGESTED_RANKS, Character, Role, Trait
from kiosk.games.criminal_element.state import State
from kiosk.games.editing import Change
from kiosk.games.events import Events
from kiosk.games.scenes import CastScene, Rating, Sheet
from kiosk.games.viewers import Seating
from kiosk.games.words import counted, dotted


def sheet(character: Character, known: bool = True) -> Sheet:
    ranks = {trait.name: trait.rank if known else None for trait in character.traits}
    return Sheet(
        name=character.name,
        role=dotted(character.role, "Hidden" if character.hidden else ""),
        ratings=tuple(Rating(name, rank, rank) for name, rank in ranks.items()),
        notes=tuple(_notes(character)) if known else (),
        condition=dotted(character.injury, character.absence),
    )


def _notes(character: Character) -> Iterator[str]:
    if character.knack:
        yield f"Knack: {character.knack}"
    if character.vice:
        yield f"Vice: {character.vice}"
    if character.drama_points is not None:
        yield counted(character.drama_points, "Drama Point")
    if character.collapses_owed:
        yield f"{counted(character.collapses_owed, 'Collapse')} owed"


def cast_scene(state: State, seating: Seating) -> CastScene:
    cast = sorted(active(state.cast), key=lambda character: not character.is_player)
    return CastScene(f"Night {state.night}", tuple(sheet(one, seating.knows(one)) for one in cast))


def create(state: State, ask: Ask) -> Events:
    roles: list[Choice[Role]] = [Choice(role, role) for role in get_args(Role)]
    role = ask.one("What kind of character?", roles)
    name = editing.ask_name(ask, "What name?", "character", [one.name for one in lasting(state.cast)])
    return edit(state, Character(name=name, role=role), ask)


def edit(state: State, character: Character, ask: Ask) -> Events:
    def advice(draft: Character) -> str:
        editing.show(ask, sheet(draft))
        if not draft.is_player:
            return ""
        ranks = sum(trait.rank for trait in draft.traits)
        over = " That is over, but allowed." if ranks > SUGGESTED_RANKS else ""
        return f"{counted(ranks, 'rank')} of Traits; the house suggests {SUGGESTED_RANKS}.{over}"

    def finished(draft: Character) -> bool:
        ranks = sum(trait.rank for trait in draft.traits)
        return bool(character.traits) or ranks >= (SUGGESTED_RANKS if draft.is_player else 1)

    draft = editing.revise(ask, "Edit the sheet", character, partial(_changes, state), advice, finished)
    return moves.enlist(state, draft) if draft != character or not draft.id else []


def _changes(state: State, draft: Character) -> list[Change[Character]]:
    def knack(ask: Ask) -> Character:
        return replace(draft, knack=ask.text("What Knack?", draft.knack, least=0))

    def vice(ask: Ask) -> Character:
        return replace(draft, vice=ask.text("What Vice?", draft.vice, least=0))

    changes: list[Change[Character]] = [
        Choice(
            trait.name, partial(_change_trait, draft, trait), f"Rank {trait.rank}", key=f":trait:{trait.name}"
        )
        for trait in draft.traits
    ]
    if len(draft.traits) < MOST_RATINGS:
        changes.insert(0, Choice("Add a Trait", partial(_add_trait, draft)))
    if draft.is_lead:
        changes += [Choice("Knack", knack, draft.knack), Choice("Vice", vice, draft.vice)]
    return changes + editing.common_changes(state.cast, draft, ("camera", "shuffler", "typed", "software"))


def _ranks(name: str) -> list[Choice[Trait]]:
    return [Choice(f"Rank {rank}", Trait(name, rank)) for rank in range(1, HIGHEST_RANK + 1)]


def _add_trait(draft: Character, ask: Ask) -> Character:
    name = editing.ask_name(ask, "What is the Trait?", "Trait", [trait.name for trait in draft.traits])
    return replace(draft, traits=(*draft.traits, ask.one(name, _ranks(name))))


def _change_trait(draft: Character, trait: Trait, ask: Ask) -> Character:
    nameless = replace(trait, name="")
    choices: list[Choice[Trait | None]] = [
        *_ranks(trait.name),
        Choice("Rename", nameless),
        Choice("Remove", None),
    ]
    changed = ask.one(trait.name, choices)
    if changed == nameless:
        taken = [other.name for other in draft.traits]
        changed = replace(trait, name=editing.ask_name(ask, "What is the Trait?", "Trait", taken, trait.name))
    traits = (changed if old == trait else old for old in draft.traits)
    return replace(draft, traits=tuple(filter(None, traits)))
