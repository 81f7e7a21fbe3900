"""The picture's edge: where hands cross it, and the cards there that a hand may be holding from outside."""

from collections.abc import Sequence
from math import inf

import cv2
import numpy as np

from kiosk.vision.reading import Detection, Picture
from kiosk.vision.track import images
from kiosk.vision.track import thresholds as limit
from kiosk.vision.track.background import Background
from kiosk.vision.track.images import Blobs, Mask
from kiosk.vision.track.outlines import shared_area, sides
from kiosk.vision.track.settled import Reach


def may_be_held(
    card: Detection, others: Sequence[Detection], picture: Picture, background: Background
) -> bool:
    """Whether a new card is far out of the picture or, if less, looks lifted or was never let go."""
    (height, width), slack = picture.shape[:2], limit.SLIVER_SIZES * card.size
    if all(slack < x < width - slack and slack < y < height - slack for x, y in card.outline):
        return False
    inside = shared_area(card.outline, [(0, 0), (width, 0), (width, height), (0, height)])
    whole = cv2.contourArea(np.array(card.outline, np.float32))
    widest = max((sides(other)[0] for other in others), default=inf)
    return (
        inside < (1 - limit.MOST_OUT_OF_VIEW) * whole
        or sides(card)[0] > limit.LIFTED_GROWTH * widest
        or _was_only_poked_in(card, background)
    )


def was_left_behind(card: Detection, background: Background) -> bool:
    """Whether the hand that was on a card was seen to move off over the tray."""
    own = background.mask([card])
    on_it, beside = (
        background.hand_at[part].max(initial=-inf)
        for part in (own, _around(card, background) & ~_rim(card, background))
    )
    return bool(on_it < beside < on_it + limit.EPISODE_SECONDS)


def reaches(card: Detection, background: Background) -> list[Reach]:
    """Return where the hand that has just been on a card came from, if any has."""
    own = background.mask([card])
    handled_at = background.hand_at[own].max(initial=-inf)
    if background.now - handled_at > limit.LEFT_ALONE_SECONDS:
        return []
    # The last that is seen of a hand may be a scrap on the card, with no arm to it.
    since = Blobs(images.grown(background.hand_at > handled_at - limit.TUMBLE_SECONDS, 1))
    crossings = images.boxes(since.mask(since.areas(own) > 0) & images.rim(own.shape, 2), 1)
    return [Reach(card, box.scaled(1 / background.zoom).middle) for box, _ in crossings]


def _was_only_poked_in(card: Detection, background: Background) -> bool:
    """Whether it came from outside and stopped. No fingers then left it, and nothing stirred further in."""
    own = background.mask([card])
    if background.guessed[own].any():  # It lay there when watching began.
        return False
    rim, around = _rim(card, background), _around(card, background)
    outer_end, inner_end, surroundings = (
        np.percentile(background.moved_at[part], 100 * (1 - limit.FEW_SHARE)) if part.any() else -inf
        for part in (own & rim, own & ~rim, around)
    )
    let_go = outer_end > inner_end + limit.TREMBLE_SECONDS
    return bool(not let_go and surroundings < inner_end - limit.EPISODE_SECONDS)


def _rim(card: Detection, background: Background) -> Mask:
    return images.rim(background.view.shape, max(1, round(card.size * background.zoom / 2)))


def _around(card: Detection, background: Background) -> Mask:
    return background.mask([card], 1 / 2) & ~background.mask([card], limit.NEARLY_UNDER_SIZES)
