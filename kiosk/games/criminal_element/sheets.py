"""Showing and editing a character's sheet."""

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
    ratings = (Rating(name, rank, rank) for name, rank in ranks.items())
    notes = [
        (character.knack, f"Knack: {character.knack}"),
        (character.vice, f"Vice: {character.vice}"),
        (character.drama_points is not None, counted(character.drama_points or 0, "Drama Point")),
        (character.collapses_owed, f"{counted(character.collapses_owed, 'Collapse')} owed"),
    ]
    condition = dotted(
        character.harm * (character.harm != "Unhurt"),
        character.status.title() * (character.status in ("benched", "retired")),
    )
    role = dotted(character.role, "Hidden" * character.hidden)
    return Sheet(
        character.name,
        role,
        tuple(ratings),
        tuple(text for holds, text in notes if holds and known),
        condition,
    )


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
        ranks = sum(trait.rank for trait in draft.traits)
        over = " That is over, but allowed." * (ranks > SUGGESTED_RANKS)
        return (
            f"{counted(ranks, 'rank')} of Traits; the house suggests {SUGGESTED_RANKS}.{over}"
            * draft.is_player
        )

    def finished(draft: Character) -> bool:
        ranks = sum(trait.rank for trait in draft.traits)
        return bool(character.traits) or ranks >= (SUGGESTED_RANKS if draft.is_player else 1)

    draft = editing.revise(ask, "Edit the sheet", character, partial(_changes, state), advice, finished)
    return moves.enlist(state, draft) if draft != character or not draft.id else []


def _changes(state: State, draft: Character) -> list[Change[Character]]:
    changes: list[Change[Character]] = [
        Choice(
            trait.name, partial(_change_trait, draft, trait), f"Rank {trait.rank}", key=f":trait:{trait.name}"
        )
        for trait in draft.traits
    ]
    if len(draft.traits) < MOST_RATINGS:
        changes.insert(0, Choice("Add a Trait", partial(_add_trait, draft)))
    if draft.is_lead:
        changes += [
            Choice(
                "Knack",
                lambda ask: replace(draft, knack=ask.text("What Knack?", draft.knack, least=0)),
                draft.knack,
            ),
            Choice(
                "Vice",
                lambda ask: replace(draft, vice=ask.text("What Vice?", draft.vice, least=0)),
                draft.vice,
            ),
        ]
    return changes + editing.common_changes(state.cast, draft, ("camera", "shuffler", "typed", "software"))


def _ranks(name: str) -> list[Choice[Trait | None]]:
    return [Choice(f"Rank {rank}", Trait(name, rank)) for rank in range(1, HIGHEST_RANK + 1)]


def _add_trait(draft: Character, ask: Ask) -> Character:
    name = editing.ask_name(ask, "What is the Trait?", "Trait", [trait.name for trait in draft.traits])
    return replace(draft, traits=tuple(filter(None, (*draft.traits, ask.one(name, _ranks(name))))))


def _change_trait(draft: Character, trait: Trait, ask: Ask) -> Character:
    nameless = replace(trait, name="")
    changed = ask.one(trait.name, [*_ranks(trait.name), Choice("Rename", nameless), Choice("Remove", None)])
    if changed == nameless:
        taken = [other.name for other in draft.traits]
        changed = replace(trait, name=editing.ask_name(ask, "What is the Trait?", "Trait", taken, trait.name))
    return replace(
        draft, traits=tuple(filter(None, (changed if old == trait else old for old in draft.traits)))
    )
