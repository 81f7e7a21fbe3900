"""One card from close by: alone, among neighbours, almost exactly on or under another, or under fingers."""

from __future__ import annotations

import cv2
import numpy as np

from kiosk.vision.detect.crops import cut
from kiosk.vision.detect.geometry import Frame
from kiosk.vision.detect.layout import CELL_PIXELS, SEAM_PATCH
from training.render.camera import photographed
from training.render.card_faces import Card
from training.render.card_press import WIDTH
from training.render.hands import Hand
from training.render.paint import Image, box, heading, project, resized, rotation, shift, stretch, stroke
from training.render.props import Props
from training.render.randomness import RandomSource
from training.render.scene import NOBODY, Canvas, Scene, sprite_of
from training.render.tables import recolour

PILE_SIDE = 208
_PATCHES_A_SCENE = 2
_HAND = 200
_PILED_WIDTHS = 0.19
"""A card that is further from this one than so many widths runs out of the patch, as a neighbour does."""


def pile_scene(props: Props) -> Scene:
    """Patches round the card, cut where the detector might place it, and each cell's three maps."""
    rng, canvas = props.rng, props.empty_table()
    width = rng.uniform(76, 104)
    hand = props.hands.take()
    if rng.chance(0.25):
        recolour(rng, canvas, hand.skin)
    props.litter(canvas, rng.choice((0, 0, 1, 2)), width / 63, hands=False)
    back, faces = (
        _back(props),
        rng.weighted((62, props.plain_faces), (33, props.faces), (5, props.casino_faces)),
    )
    layout = rng.weighted((78, "pile"), (14, "fan"), (8, "straddled"))
    face_down = rng.weighted((38, 0), (32 if layout == "pile" else 300, 1), (40, 0.5))
    height = rng.choice((1.4, 1.4, 1.55, rng.uniform(1.35, 1.62)))
    outline = box(-0.5, -height / 2, 0.5, height / 2)
    if layout == "pile":
        others = [_piled(rng) for _ in range(rng.weighted((42, 0), (54, 1), (4, 2)))]
        others += [_neighbour(rng, height) for _ in range(rng.weighted((35, 0), (38, 1), (27, 2)))]
        order = [*others, np.eye(3)]
        if rng.chance(0.3):
            rng.shuffle(order)
    else:
        order, own = _fan(rng)
        others = order[:own] + order[own + 1 :]
    outlines = [project(place, outline) for place in others]
    framed = _straddling(rng, outline, rng.choice(outlines)) if layout == "straddled" else outline
    width *= min(1, 0.85 / np.abs(framed).max())
    view = _view(rng, width)
    if rng.chance(0.08):  # A place for a card, printed on the cloth.
        place = outline * rng.uniform(1.05, 1.3) + rng.arrays.normal(0, 0.05, 2)
        stroke(canvas.picture, project(view, place), rng.grey(150, 255), rng.uniform(1, 3), closed=True)
    shadow, tone = rng.log_uniform(0.05, 0.7) * rng.chance(0.7), rng.uniform(0.7, 1)
    edge, back_tone = rng.log_uniform(1.5, 9) * rng.chance(0.6), rng.uniform(0.2, 0.9)
    rule_inset, ink = rng.uniform(8, 40) * rng.chance(0.3), rng.vivid(0, 160)
    for number, place in enumerate(order):
        card = back if rng.chance(face_down) else faces.take()
        sprite = (
            _edged(card.sprite, edge, back_tone) if card is back else _ruled(card.sprite, rule_inset, ink)
        )
        matrix = view @ place @ _to_widths(rng, card, height)
        if number == 0 and rng.chance(0.3):  # A bowed card throws a shadow as wide as a sliver.
            _cast_shadow(rng, canvas, project(view @ place, outline), width)
        lift = max(1, width * rng.log_uniform(0.004, 0.025))
        canvas.paste(
            sprite, matrix, number + 1, shadow * rng.uniform(0.5, 1), lift, tone * rng.uniform(0.96, 1)
        )
    props.litter(canvas, rng.weighted((85, 0), (15, 1)), width / 63, hands=False)
    side = rng.randrange(4)
    ends = project(view, outline[[side - 1, side]])
    if rng.chance(0.35):
        _touch(rng, canvas, hand, ends, width)
    elif rng.chance(0.1):
        _cast_shadow(rng, canvas, project(view, outline) + rng.arrays.normal(0, width, 2), width)

    picture = photographed(rng, canvas.picture, width * 0.14) if rng.chance(0.4) else canvas.picture
    fingers = canvas.owners == _HAND
    piled = [owner for owner, place in enumerate(order, 1) if np.abs(place[:2, 2]).max() < _PILED_WIDTHS]
    seams, pile_seams = (
        _seams(np.where(among, canvas.owners, np.uint8(NOBODY)))
        for among in (~fingers, np.isin(canvas.owners, piled))
    )
    maps = np.dstack([seams, fingers * np.uint8(255), pile_seams])
    in_view = _in_view(rng, ends, width) if rng.chance(0.3) else np.s_[0:, 0:]
    picture, maps, origin = picture[in_view], maps[in_view], complex(in_view[1].start, in_view[0].start)
    patches, cells = [], []
    for _ in range(_PATCHES_A_SCENE):
        corners = _as_detected(rng, framed, outlines) + rng.arrays.normal(
            0, rng.log_uniform(0.01, 0.07), (4, 2)
        )
        frame = Frame.around([complex(*at) - origin for at in project(view, corners)])
        patches.append(cut(picture, frame, SEAM_PATCH))
        cells.append(resized(cut(maps, frame, SEAM_PATCH), *np.array(SEAM_PATCH[:2]) // CELL_PIXELS))
    return {"patches": np.stack(patches), "maps": np.stack(cells)}


def _touch(rng: RandomSource, canvas: Canvas, hand: Hand, ends: Image, width: float) -> None:
    """Reach over one side of the card, often by no more than a fingertip."""
    along = ends[1] - ends[0]
    inward = np.array([-along[1], along[0]]) / np.linalg.norm(along)
    depth = rng.uniform(*rng.weighted((55, (-0.1, 0.15)), (45, (0.1, 0.9)))) * width
    tip = ends[0] + along * rng.uniform(0, 1) + inward * depth
    turn = np.arctan2(inward[0], -inward[1]) + rng.gauss(0, 0.45)
    place = shift(*tip) @ rotation(turn) @ stretch(width / 63 * rng.uniform(0.8, 1.4)) @ shift(*-hand.tip)
    sprite = hand.sprite[:420]
    if rng.chance(0.2):
        sprite = cv2.blur(sprite, (rng.randint(1, 6), rng.randint(2, 16)))
    canvas.paste(sprite, place, _HAND, rng.uniform(0, 0.6), rng.uniform(1, 12), rng.uniform(0.75, 1.1))


def _in_view(rng: RandomSource, ends: Image, width: float) -> tuple[slice, slice]:
    """The part of the scene that is left if the picture ends at about one side of the card."""
    out = ends.mean(axis=0) - PILE_SIDE / 2
    axis = int(np.abs(out).argmax())
    edge = round(PILE_SIDE / 2 + out[axis] + np.sign(out[axis]) * rng.uniform(-0.12, 0.2) * width)
    kept = slice(0, edge) if out[axis] > 0 else slice(max(0, edge), None)
    return (kept, slice(0, None)) if axis else (slice(0, None), kept)


def _back(props: Props) -> Card:
    """Half are a fine net with no border. Its seams are the hardest to see."""
    rng, card = props.rng, props.backs.take()
    if rng.chance(0.55):
        return card
    down, across = np.indices(card.sprite.shape[:2], np.float32) * (np.pi / rng.uniform(3, 9))
    down *= rng.uniform(0.55, 1)
    net = np.maximum(np.cos(across + down), np.cos(across - down)) > rng.uniform(0.3, 0.85)
    sheet = np.where(net[..., None], rng.grey(190, 255), rng.vivid(60, 240)).astype(np.uint8)
    return card._replace(sprite=sprite_of(sheet, cv2.extractChannel(card.sprite, 3)))


def _seams(owners: Image) -> Image:
    """255 within two pixels or so of where two cards meet, and 0 elsewhere."""
    near = np.ones((5, 5), np.uint8)
    highest, lowest = (
        cv2.dilate(owners, near),
        cv2.erode(np.where(owners == NOBODY, np.uint8(255), owners), near),
    )
    return np.asarray(cv2.compare(highest, lowest, cv2.CMP_GT))


def _view(rng: RandomSource, width: float) -> Image:
    """From the table, in card widths, to the picture. Cutting a patch undoes all but the perspective."""
    recede = np.eye(3)
    recede[2, :2] = heading(rng.angle()) * abs(rng.gauss(0, rng.choice((0.04, 0.04, 0.14))))
    return np.asarray(
        shift(PILE_SIDE / 2, PILE_SIDE / 2) @ stretch(width) @ rotation(rng.gauss(0, 0.06)) @ recede
    )


def _edged(sprite: Image, pixels: float, paleness: float) -> Image:
    """A back that fades toward its cut edge, which may be all that parts two backs with no border."""
    if not pixels:
        return sprite
    alpha = cv2.extractChannel(sprite, 3)
    inner = cv2.erode(alpha, np.ones((3, 3), np.uint8), iterations=round(pixels), borderValue=(0,))
    edged, rim = sprite.copy(), (inner < 128) & (alpha > 128)
    edged[rim, :3] = sprite[rim, :3] * (1 - paleness) + 225 * paleness
    return edged


def _ruled(sprite: Image, inset: float, ink: Image) -> Image:
    """A face with a fine frame printed near its edge, which looks much like a seam."""
    if not inset:
        return sprite
    ruled, height = sprite.copy(), len(sprite)
    for x in (inset, WIDTH - inset):
        stroke(ruled, [(x, 0.22 * height), (x, 0.78 * height)], (*ink, 255), 1)
    for y in (inset, height - inset):
        stroke(ruled, [(0.2 * WIDTH, y), (0.8 * WIDTH, y)], (*ink, 255), 1)
    return ruled


def _to_widths(rng: RandomSource, card: Card, height: float) -> Image:
    """From a sprite's pixels to a card of this height about the origin, either way up."""
    fitted = shift(-0.5, -height / 2) @ stretch(1 / WIDTH, height / len(card.sprite))
    return np.asarray(rotation(rng.choice((0, np.pi))) @ fitted)


def _piled(rng: RandomSource) -> Image:
    way = heading(rng.angle() if rng.chance(0.65) else rng.randrange(4) * np.pi / 2)
    reach = rng.uniform(0.04, 0.17) if rng.chance(0.8) else rng.uniform(0.15, 0.36)
    return np.asarray(
        shift(*way / np.abs(way).max() * reach) @ rotation(rng.gauss(0, rng.choice((0, 0.02, 0.08))))
    )


def _neighbour(rng: RandomSource, height: float) -> Image:
    if rng.chance(0.7):  # In a neat row, where a narrow strip of table is no seam.
        side = heading(rng.choice((0, 0, 1, 2, 2, 3)) * np.pi / 2) * (1, height)
        beside = side * rng.uniform(0.98, 1.28) + rng.arrays.normal(0, 0.03, 2)
        return np.asarray(shift(*beside) @ rotation(rng.gauss(0, 0.04)))
    way = heading(rng.angle())
    apart = way / np.abs(way).max() * (1, height) * rng.uniform(0.7, 1.25)
    return np.asarray(shift(*apart) @ rotation(rng.gauss(0, rng.choice((0.03, 0.4)))))


def _fan(rng: RandomSource) -> tuple[list[Image], int]:
    """Where a few overlapping cards lie, bottom card first, and which of them is at the origin."""
    places, step = [np.eye(3)], rng.choice((-1, 1)) * rng.uniform(0.2, 0.85)
    swing = rng.choice((0, rng.gauss(0, 0.25)))
    for _ in range(rng.choice((1, 1, 2, 2, 3))):
        slide = shift(step * rng.uniform(0.85, 1.15), rng.gauss(0, 0.09))
        places.append(places[-1] @ slide @ rotation(swing + rng.gauss(0, 0.07)))
    own = rng.randrange(len(places))
    return [np.linalg.inv(places[own]) @ place for place in places], own


def _straddling(rng: RandomSource, one: Image, other: Image) -> Image:
    """An outline that the detector might draw, taking two cards for one."""
    left, right = (one, other) if one[:, 0].sum() < other[:, 0].sum() else (other, one)
    corners = np.array([left[0], right[1], right[2], left[3]])
    wide = np.linalg.norm(corners[1] - corners[0]) > np.linalg.norm(corners[3] - corners[0]) * rng.uniform(
        0.85, 1.1
    )
    return np.roll(corners, int(wide), axis=0)


def _cast_shadow(rng: RandomSource, canvas: Canvas, corners: Image, width: float) -> None:
    moved = corners + heading(rng.angle()) * width * rng.uniform(0.02, 0.12) * rng.arrays.uniform(
        0.2, 1, (4, 1)
    )
    mask = cv2.fillConvexPoly(
        np.zeros((PILE_SIDE, PILE_SIDE), np.float32), moved.round().astype(np.int32), (1,)
    )
    canvas.shade(cv2.GaussianBlur(mask, (0, 0), rng.uniform(0.6, 2.5)) * rng.uniform(0.15, 0.7))


def _as_detected(rng: RandomSource, outline: Image, others: list[Image]) -> Image:
    """The detector takes each corner from either of two cards that nearly coincide, or lands between them."""
    close = [other for other in others if np.abs(other - outline).max() < 0.2]
    if not close or rng.chance(0.3):
        return outline
    outward = ((close[0] - outline) * np.sign(outline)).sum(axis=1, keepdims=True) > 0
    share = rng.choice((outward, outward * rng.uniform(0.3, 1), rng.arrays.uniform(0, 1, (4, 1))))
    return np.asarray(outline + share * (close[0] - outline))
