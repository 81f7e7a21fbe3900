"""What the table wants people to know, for as long as it is true."""

from collections.abc import Iterator, Mapping, Sequence

from kiosk.engine import proposals
from kiosk.engine.scenes import Pieces
from kiosk.engine.viewers import SCREEN
from kiosk.inputs.tray import TrayInput
from kiosk.pages import stakes
from kiosk.table.messages import Device
from kiosk.table.table import Table
from kiosk.table.views import Notice

STAND_INS: dict[Pieces, str] = {"dice": "Software rolls the dice.", "cards": "Software deals the cards."}
BADGES: dict[Device, str] = {
    "camera": "No camera",
    "shuffler": "No card machine",
    "buttons": "No buttons",
    "phones": "No phones",
    "webhook": "No web hook",
}


def for_viewer(table: Table, viewer: str, in_a_page: bool) -> Iterator[Notice]:
    if table.shuffler.trouble:
        yield Notice(table.shuffler.trouble, "warning")
    viewpoint, campaign = table.viewpoint(viewer), table.campaign
    if campaign and not in_a_page:
        yield from map(Notice, stakes.on_show(campaign.game, campaign.state))
    if campaign and not viewpoint.directs:
        asking = (one for one in proposals.waiting(campaign.state) if viewpoint.seat_of(one) == viewer)
        yield from (Notice(f"Waiting for the Director to allow {one.name}'s change.") for one in asking)
    if not viewpoint.directs:
        return
    plays_with = campaign.manifest.plays_with if campaign else ()
    yield from _devices(
        table.setup.faults, [pieces for pieces in plays_with if not viewpoint.devices[pieces]]
    )
    yield from _tray(table.tray, in_a_page or viewer != SCREEN, bool(campaign and campaign.state.busy))
    failures = (campaign.checkpoints.failure, campaign.backups.failure) if campaign else ()
    yield from (Notice(text, "warning") for text in (table.mishap, *failures) if text)


def _devices(faults: Mapping[Device, str], unread: Sequence[Pieces]) -> Iterator[Notice]:
    """Yield each device's fault. What software stands in for is said once, after the fault that caused it."""
    software = " ".join(STAND_INS[pieces] for pieces in unread)
    for device, reason in faults.items():
        if software and device in ("camera", "shuffler"):
            reason, software = f"{reason} {software}", ""
        yield Notice(reason, "warning", BADGES[device])
    if software:
        yield Notice(f"No camera. {software}", badge=BADGES["camera"])


def _tray(tray: TrayInput, question_is_hidden: bool, busy: bool) -> Iterator[Notice]:
    if tray.waiting_for:
        yield Notice(tray.waiting_for, "warning")
    if question_is_hidden and tray.question:
        yield Notice("The kiosk has a question about the tray.", "warning")
    if tray.paused:
        yield Notice("Paused: the tray is ignored.")
    if busy and not tray.question and (unclaimed := tray.dice.unclaimed):
        by_hand = unclaimed[-1].arrival == "placed"
        yield Notice(
            "Dice set down by hand do not count." if by_hand else "The throw on the tray has not counted."
        )
