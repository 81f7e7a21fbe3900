"""Pages that look back: the recap on resuming, the history, and luck."""

from itertools import islice

from kiosk.games.asking import Ask, Choice
from kiosk.games.events import Events
from kiosk.games.game import at_once
from kiosk.games.scenes import PageScene
from kiosk.table.dialog import Action, Aside, Outcome, closing_with, opening
from kiosk.table.room import Room
from kiosk.table.saves.chronicle import Chronicle

LINES_A_PAGE = 8
LINES_RECAPPED = 6
LINES_SEARCHED = 500


def _last_conflicts(chronicle: Chronicle) -> tuple[str, ...]:
    """Who faced whom, each with how it came out."""
    lines, outcome = list[str](), list[str]()
    for line in islice(chronicle.standing_lines(), LINES_SEARCHED):
        if line.weight == "heading":
            lines, outcome = [line.text, *outcome, *lines], []
        elif line.weight in ("outcome", "ruling") and not outcome:
            outcome = [line.text]
        if len(lines) >= LINES_RECAPPED:
            break
    return tuple(lines or outcome) or ("Nothing has been played yet.",)


def recap(room: Room, ask: Ask) -> Outcome:
    play = room.campaign
    ask.scene = PageScene(f"Previously, on night {play.state.night}", _last_conflicts(play.chronicle))
    actions: list[Action] = [
        closing_with("Carry on"),
        Choice(f"Begin night {play.state.night + 1}", at_once(play.game.new_night, play.state)),
        Choice("Another campaign", opening("campaigns"), minor=True),
    ]
    return ask.one(play.name, actions)(ask)


def history(room: Room, ask: Ask) -> Events:
    page = 0
    while True:
        lines = list(
            islice(room.campaign.chronicle.lines(), page * LINES_A_PAGE, (page + 1) * LINES_A_PAGE + 1)
        )
        ask.scene = PageScene("History", tuple(line.text for line in reversed(lines[:LINES_A_PAGE])))
        turns = []
        if len(lines) > LINES_A_PAGE:
            turns.append(Choice("Older", 1))
        if page > 0:
            turns.append(Choice("Newer", -1))
        if not (step := ask.one("History", [*turns, Choice("Done", 0)])):
            return []
        page += step


def reckon_luck(room: Room) -> Aside:
    """It replays the whole campaign, so it is done once as the page opens, and not at every refresh."""
    from kiosk.table.luck import luck_scene

    chronicle = room.campaign.chronicle
    events = [event for entry in chronicle.standing() for event in chronicle.events(entry)]
    room.luck = luck_scene(chronicle.game, events)
    return Aside("luck")


def luck(room: Room, ask: Ask) -> Events:
    ask.scene = room.luck
    return ask.one("Luck", [Choice("Done", ())])
