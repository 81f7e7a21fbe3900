"""The parts of making and changing characters and house rules that every game shares."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from kiosk.games.asking import Ask, Choice
from kiosk.games.cast import M, Status, check_names, lasting
from kiosk.games.events import Events
from kiosk.games.game import Action, Flow, giving
from kiosk.games.scenes import CastScene, Sheet, Source
from kiosk.games.viewers import DIRECTOR, SCREEN, Seating

T = TypeVar("T")
Change = Choice[Callable[[Ask], T]]

OWN_SHEET = ":own sheet"
SOURCES: dict[Source | None, str] = {
    None: "Best device",
    "camera": "Camera",
    "shuffler": "Shuffler",
    "typed": "Typed",
    "software": "Software",
}


def revise(
    ask: Ask,
    title: str,
    draft: T,
    changes: Callable[[T], Sequence[Change[T]]],
    advice: Callable[[T], str] = lambda _: "",
    finished: Callable[[T], bool] = lambda _: True,
) -> T:
    """Offer changes to a draft until it is saved. Save is the first choice only once it is finished."""
    while True:
        choices: list[Choice[Callable[[Ask], T] | None]] = list(changes(draft))
        choices.insert(0 if finished(draft) else 1, Choice("Save", None))
        change = ask.one(title, choices, advice(draft))
        if change is None:
            return draft
        draft = change(ask)


def toggle(label: str, record: Any, switch: str) -> Change[Any]:
    """Offer to flip the boolean field `switch` of a frozen dataclass."""
    on = getattr(record, switch)
    return Choice(label, giving(replace(record, **{switch: not on})), "On" if on else "Off")


def show(ask: Ask, sheet: Sheet) -> None:
    ask.scene = CastScene(sheet.name, (sheet,))


def ask_name(ask: Ask, title: str, what: str, taken: Sequence[str], old: str = "") -> str:
    """Refuse a clash at once, and not after the rest has been typed."""
    name = ask.text(title, old)
    check_names([*(other for other in taken if other != old), name], what)
    return name


def common_changes(cast: Sequence[M], draft: M, sources: Sequence[Source]) -> list[Change[M]]:
    def rename(ask: Ask) -> M:
        taken = [member.name for member in lasting(cast) if member.id != draft.id]
        return replace(draft, name=ask_name(ask, "What name?", "character", taken, draft.name))

    def pick_source(ask: Ask) -> M:
        choices = [Choice(SOURCES[source], source) for source in (None, *sources)]
        return replace(draft, source=ask.one(f"Where do {draft.name}'s values come from?", choices))

    def pick_status(ask: Ask) -> M:
        choices: list[Choice[Status]] = [
            Choice("Active", "active"),
            Choice("Benched", "benched", "Sitting this one out"),
            Choice("Retired", "retired", "Kept in the record"),
        ]
        return replace(draft, status=ask.one(f"Is {draft.name} playing?", choices))

    changes: list[Change[M]] = [
        Choice("Name", rename, minor=True),
        Choice("Source", pick_source, SOURCES[draft.source], minor=True),
    ]
    if draft.id:
        changes.append(Choice("Bench or retire", pick_status, draft.status.title(), minor=True))
    if not draft.is_player:
        changes.append(replace(toggle("Hidden", draft, "hidden"), minor=True))
    return changes


def cast_actions(
    cast: Sequence[M], seating: Seating, create: Flow, edit: Callable[[M, Ask], Events]
) -> list[Action]:
    """The menu's ways into the editor: a player's own sheet, or the whole cast."""
    if not seating.directs:
        return [
            Choice("Edit my sheet", partial(edit, own), key=OWN_SHEET)
            for own in cast
            if own.id == seating.viewer
        ]

    def open_sheet(member: M, ask: Ask) -> Events:
        if seating.knows(member) or ask.confirm(f"{member.name} is hidden", "Show", "Others, look away."):
            return edit(member, ask)
        return []

    def characters(ask: Ask) -> Events:
        kept_from_screen = seating.viewer == SCREEN and DIRECTOR in seating.phones
        choices: list[Action] = [Choice("New character", create)]
        for member in sorted(lasting(cast), key=lambda member: member.status):
            if not (member.hidden and kept_from_screen):
                choices.append(Choice(member.name, partial(open_sheet, member), member.absence))
        return ask.one("Characters", choices)(ask)

    return [Choice("Characters", characters, "Create, edit, bench")]
