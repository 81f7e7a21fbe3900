"""Whether cards lie in one another's places. Distances are between centres, in card widths."""

from collections.abc import Sequence
from math import dist

from kiosk.vision.reading import Detection

SAME_PLACE_WIDTHS, OVERLAP_WIDTHS = 0.15, 0.7
"""Between these, one card may hide another's index, and two backs may be counted as one."""
PUT_BACK_WIDTHS = 0.35
"""How near its old place a card is put back after a peek. A dealer aims only at the gap."""


def among(card: Detection, places: Sequence[Detection], widths: float = 0.5) -> bool:
    return any(dist((card.x, card.y), (place.x, place.y)) < widths * card.size for place in places)
