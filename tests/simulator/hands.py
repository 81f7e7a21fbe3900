"""Paints a hand and its arm from above, with the fingers pointing up."""

from functools import lru_cache

import cv2
import numpy as np

from tests.simulator import art

SKINS = ((178, 200, 240), (140, 170, 222), (112, 152, 204), (84, 122, 172), (58, 86, 132), (40, 56, 88))
SLEEVES = (None, None, (44, 40, 38), (130, 84, 48), (50, 48, 150), (214, 218, 220), (60, 104, 70))
PALM = (150, 190)
"""Where the middle of the palm lies in the sprite."""
PHOTOGRAPHED_PALM = (125, 230)
"""That hand's fingers are bent, so its palm is reckoned back from their ends."""
FINGER_UNITS = 160
"""From the middle of the palm to the fingertips."""

_WIDTH, _LENGTH, _WRIST = 300, 1250, 300
_KNUCKLES = ((-78, 52), (-48, -48), (-14, -58), (20, -52), (50, -36))
_TIPS = {  # The thumb comes first.
    "open": ((-128, -38), (-68, -152), (-16, -170), (34, -156), (82, -116)),
    "pinch": ((-52, -122), (-16, -158), (12, -150), (34, -100), (58, -72)),
    "fist": ((-76, -40), (-46, -84), (-14, -94), (18, -88), (48, -68)),
}


@lru_cache(maxsize=16)
def hand(pose, skin, sleeve, cut_out):
    if cut_out:
        return _photographed()
    sprite = np.zeros((_LENGTH, _WIDTH, 4), np.uint8)

    def tone(share):
        return (*(min(255, share * level) for level in skin), 255)

    def limb(start, end, width, share=1.0):
        for part, light in ((1, 0.72), (0.86, 0.86), (0.66, 0.96), (0.36, 1.03)):
            ends = (np.add(PALM, point).tolist() for point in (start, end))
            cv2.line(sprite, *ends, tone(share * light), round(width * part), cv2.LINE_AA)

    limb((0, 60), (4, _LENGTH), 108)
    limb((2, 330), (4, _LENGTH), 124)
    for knuckle, tip, width in zip(_KNUCKLES, _TIPS[pose], (40, 34, 35, 33, 29), strict=True):
        limb(knuckle, tip, width)
        if pose != "fist":
            cv2.ellipse(sprite, np.add(PALM, tip).tolist(), (9, 12), 0, 0, 360, tone(1.18), -1, cv2.LINE_AA)
            x, y = (np.add(knuckle, tip) // 2 + PALM).tolist()
            cv2.line(sprite, (x - 9, y), (x + 9, y), tone(0.78), 2, cv2.LINE_AA)
    for shrink in range(0, 40, 4):
        axes, light = (76 - shrink, 88 - shrink), min(1.03, 0.86 + shrink / 140)
        cv2.ellipse(sprite, (PALM[0] - 6, PALM[1] + 18), axes, 0, 0, 360, tone(light), -1, cv2.LINE_AA)
    for x, y in _KNUCKLES[1:]:
        cv2.line(sprite, (PALM[0] + x, PALM[1] + y + 8), (PALM[0] + x // 3, PALM[1] + 60), tone(1.07), 4)
    sprite[:_WRIST] = cv2.blur(sprite[:_WRIST], (3, 3))
    if sleeve:
        folds = np.random.default_rng(0).uniform(0.7, 1.15, (26, 4)).astype(np.float32)
        cloth = cv2.resize(folds, (150, _LENGTH - _WRIST - 40)) * np.sin(np.linspace(0.7, 2.44, 150))
        sprite[_WRIST + 40 :, 78:228, :3] = np.clip(cloth[..., None] * sleeve, 0, 255)
        sprite[_WRIST + 40 :, 78:228, 3] = 255
    return sprite


def _photographed():
    upright = cv2.resize(cv2.rotate(art.photo("hand"), cv2.ROTATE_180), (_WIDTH, 836))
    return cv2.copyMakeBorder(upright[:-8], 20, _LENGTH - 848, 0, 0, cv2.BORDER_REPLICATE)
