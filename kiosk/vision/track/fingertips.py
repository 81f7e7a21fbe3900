"""Fingertips on a card, seen at full size. A thumbnail shows too little of them."""

import numpy as np

from kiosk.vision.detect.crops import brightened, cut
from kiosk.vision.detect.geometry import Frame
from kiosk.vision.detect.layout import FINGER_MAP, SEAM_PATCH
from kiosk.vision.detect.nets import Detector, chance
from kiosk.vision.reading import Detection, Picture
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.images import Blobs


def are_on(card: Detection, picture: Picture) -> bool:
    """Whether fingers cross a card's edge. Those of a king or a queen are all inside it."""
    frame = Frame.around([complex(*corner) for corner in card.outline])
    patch = brightened(cut(picture, frame, SEAM_PATCH))
    odds = chance(Detector("cards-seams").maps(patch)[FINGER_MAP])
    if odds.max() < limit.FINGER_ODDS:
        return False
    height, width = picture.shape[:2]
    if not all(0 < x < width and 0 < y < height for x, y in card.outline):
        return True  # They may cross it out of view.
    # The card fills the patch but for a rim of about two cells.
    blobs = Blobs(np.asarray(odds > limit.FINGER_ODDS / 2))
    on_the_card = blobs.areas((odds > limit.FINGER_ODDS) & ~images.rim(odds.shape, 1)) > 0
    return bool((on_the_card & (blobs.areas(images.rim(odds.shape, 3)) > 0)).any())
