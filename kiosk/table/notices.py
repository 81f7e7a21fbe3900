"""What the table wants people to know, for as long as it is true."""

from collections.abc import Iterator

from kiosk.games.viewers import SCREEN
from kiosk.table.room import Room
from kiosk.table.views import Notice


def notices(room: Room, viewer: str) -> Iterator[Notice]:
    seating, play = room.seating(viewer), room.play
    if not seating.directs:
        return
    software = ""
    if play and not seating.devices:
        software = (
            "Software rolls the dice." if play.game.plays_with == "dice" else "Software deals the cards."
        )
    for device, reason in room.faults.items():
        stands_in, software = (software, "") if device in ("camera", "shuffler") else ("", software)
        yield Notice(f"{reason} {stands_in}".strip(), "warning")
    if software:
        yield Notice(f"No camera. {software}")
    backup = play.backups.failure if play else ""
    yield from (
        Notice(text, "warning")
        for text in (room.dealer.trouble, room.tray.laying.waiting_for, backup)
        if text
    )
    if room.tray.paused:
        yield Notice("Paused: the tray is ignored.")
    if viewer == SCREEN and play and play.state.busy and room.tray.throwing.loose:
        yield Notice("The throw on the tray came when none was due, and has not counted.")
