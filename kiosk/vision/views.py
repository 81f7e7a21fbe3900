"""Small copies of frames, and how two of them compare. All watching for motion is done on these."""

from typing import TypeAlias

import cv2
import numpy as np
from cv2.typing import MatLike
from numpy.typing import NDArray

View: TypeAlias = MatLike
"""A BGR picture whose long side is VIEW_PIXELS."""
Mask: TypeAlias = NDArray[np.bool_]
Warp: TypeAlias = MatLike
"""A 2 × 3 affine map from one view's pixels to another's."""

VIEW_PIXELS = 320
_LEAST_CHANGE, _MOST_NOISE = 12, 28  # Levels of 255, in any one colour.


def fitted(picture: MatLike, long_side: int) -> tuple[int, int]:
    """Return the picture's width and height, scaled to this long side."""
    height, width = picture.shape[:2]
    zoom = long_side / max(height, width)
    return max(1, round(width * zoom)), max(1, round(height * zoom))


def shrink(picture: MatLike) -> View:
    """Averages enough pixels to hide noise, at a cost that does not grow with the picture."""
    return cv2.pyrDown(cv2.resize(picture, fitted(picture, 2 * VIEW_PIXELS)))


def grey(view: View) -> MatLike:
    return cv2.cvtColor(view, cv2.COLOR_BGR2GRAY)


def usual_colour(view: View) -> NDArray[np.uint8]:
    return np.asarray(_median(view[::8, ::8].reshape(-1, 3)), np.uint8)


def plain(picture: MatLike) -> MatLike:
    """Return a picture of the same size, all in this one's usual colour."""
    return np.tile(np.tile(usual_colour(picture), (picture.shape[1], 1)), (len(picture), 1, 1))


def relit(old: View, new: View) -> View:
    """Return the old view with the new one's brightness and colour cast."""
    ratios = (new[::8, ::8] + np.float32(1)) / (old[::8, ::8] + np.float32(1))
    gains = _median(ratios.reshape(-1, 3))
    return old if np.abs(gains - 1).max() < 0.02 else cv2.transform(old, np.diag(gains))


def differs(old: View, new: View, *, shaky: bool) -> Mask:
    """Mark what changed by more than noise, the lights or the camera's shake would explain."""
    old = relit(old, new)
    change = cv2.absdiff(old, new)
    contrast = cv2.max(*(cv2.morphologyEx(view, cv2.MORPH_GRADIENT, _square(3)) for view in (old, new)))
    # An edge that shifts by one pixel changes by about half the contrast across it.
    excess = cv2.addWeighted(change, 1, contrast, -0.45 if shaky else -0.2, 0)
    noise = _median(change[::8, ::8].ravel())
    return np.asarray(strongest(excess) > min(max(5 * int(noise), _LEAST_CHANGE), _MOST_NOISE))


def strongest(colours: MatLike) -> MatLike:
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)


def grown(mask: Mask, pixels: int) -> Mask:
    return np.asarray(cv2.dilate(mask.view(np.uint8), _square(2 * pixels + 1)), bool)


def inset(mask: Mask, pixels: int) -> Mask:
    """Return the mask with its rim cleared."""
    inner = np.zeros_like(mask)
    inner[pixels:-pixels, pixels:-pixels] = mask[pixels:-pixels, pixels:-pixels]
    return inner


def without_slivers(mask: Mask) -> Mask:
    return np.asarray(cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_OPEN, _square(5)), bool)


def drift(old: View, new: View, astir: Mask) -> Warp | None:
    """Return how the camera, or the whole tray, moved between two views; None if it did not.

    `astir` marks what may be moving by itself in the old view.
    """
    before, after = grey(old), grey(relit(new, old))
    if cv2.countNonZero(cv2.compare(cv2.absdiff(before, after), np.array(6.0), cv2.CMP_GT)) < 20:
        return None
    starts = cv2.goodFeaturesToTrack(
        before, maxCorners=60, qualityLevel=0.002, minDistance=14, mask=(~astir).view(np.uint8)
    )
    if starts is None or len(starts) < 4:
        return None
    ends, _, _ = cv2.calcOpticalFlowPyrLK(before, after, starts, starts.copy(), winSize=(15, 15))
    warp, agreeing = cv2.estimateAffinePartial2D(starts, ends, ransacReprojThreshold=0.5)
    if warp is None or agreeing.sum() < max(4, len(starts) / 4):
        return None
    points = starts[agreeing.ravel() == 1, 0]
    travel = np.abs(points @ warp[:, :2].T + warp[:, 2] - points).max()
    # A hand, or cards that slide together, may hold most of the corners worth following.
    bunched = np.ptp(points, axis=0).max() < VIEW_PIXELS / 3
    some_stayed = np.mean(np.abs(ends - starts).max(axis=2) < 0.2) > 0.25
    if not 0.08 < travel < (2 if bunched or some_stayed else VIEW_PIXELS / 16):
        return None
    return (
        warp if travel < 1 or cv2.norm(warped(before, warp, after), after) < cv2.norm(before, after) else None
    )


def warped(old: View, warp: Warp, new: View) -> View:
    """Line an old view up with a new one, which supplies whatever has drifted into the picture."""
    return cv2.warpAffine(old, warp, new.shape[1::-1], new.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def _median(rows: MatLike) -> MatLike:
    """NumPy's own spends most of its time on things that these few samples do not need."""
    return np.asarray(np.partition(rows, len(rows) // 2, axis=0)[len(rows) // 2])


def _square(side: int) -> NDArray[np.uint8]:
    return np.ones((side, side), np.uint8)
