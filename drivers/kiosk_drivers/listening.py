"""The listening protocol: one token a line, from a reader that takes no commands. No I/O here."""

import re

from kiosk_drivers.card_codes import card_code
from kiosk_drivers.lines import Lines
from kiosk_drivers.shuffler import Greeted, Heard, Report

LIFTED_SECONDS = 1.5
"""A reader that repeats a card lying on it does so more often than this."""

_UID = re.compile(r"(?:card\s*)?uid\s*:\s*((?:[0-9a-f]{2}[ :]?){4,10})", re.IGNORECASE)
_BARCODE = re.compile(r"(?=.*[0-9])[!-~]{2,64}")  # The digit tells a barcode from "OK" or "Ready".


def _understand(line: str) -> Heard | None:
    if card := card_code(line):
        return Heard(card, card)
    if uid := _UID.fullmatch(line):
        return Heard(re.sub("[ :]", "", uid[1]).upper(), None)
    return Heard(line, None) if _BARCODE.fullmatch(line) else None


class Listening:
    """One connection to a reader."""

    def __init__(self) -> None:
        self._lines = Lines()
        self._greeted = False
        self._last: Heard | None = None
        self._last_heard_at = 0.0
        self._may_repeat = False

    def receive(self, data: bytes, now: float) -> list[Report]:
        reports: list[Report] = [] if self._greeted else [Greeted(deals=False, names_cards=True)]
        self._greeted = True
        for heard in filter(None, map(_understand, self._lines.feed(data))):
            lifted = now - self._last_heard_at >= LIFTED_SECONDS
            if heard != self._last or (self._may_repeat and lifted):
                self._last, self._may_repeat = heard, False
                reports.append(heard)
            self._last_heard_at = now
        return reports

    def to_send(self, now: float) -> bytes:
        return b""

    def deal(self, face_up: bool) -> None:
        """People deal."""

    def shuffle(self) -> None:
        """People shuffle."""

    def next_prompt(self) -> None:
        self._may_repeat = True
