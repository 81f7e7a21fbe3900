"""The camera's pictures: a still with what was read marked on it, and the live picture while setting up."""

from functools import lru_cache

import pygame
from pygame import Surface, Vector2

from kiosk.pages.scenes import Marking, SetupScene, TrayPicture
from kiosk.screen.art.shapes import Plate, Size, svg
from kiosk.screen.box import Box
from kiosk.screen.canvas import Canvas, Target, text_height, text_width
from kiosk.screen.crop import CropHandle
from kiosk.screen.theme import AMBER, DARK
from kiosk.table.views import TrayView
from kiosk.vision.tray import Part, Tray

# A colour, a line's width and its dashes.
MARKS = {
    "sure": ("#5df09a", 1.0, 0),
    "doubt": (AMBER, 2.0, 0),
    "leftover": ("#d5d5dd", 1.0, 3),
    "hand": ("#ffffff", 1.2, 0),
    "winner": ("#ffd84a", 2.6, 0),
}
GRIP, BORDER, NAMES_HEIGHT = 64, 8, 24


def still_size(area: Box, view: TrayView) -> tuple[float, float]:
    """Return the size of the largest tile in the area that just holds the still and its owners' names."""
    above, below = _name_strips(view)
    room = area.inset(BORDER).cut_top(above + below)[1]
    picture = (
        _fitted(room, view.still) if view.still else room.middle(room.height * 16 / 9, room.width * 9 / 16)
    )
    return max(picture.width + 2 * BORDER, min(area.width, 200)), picture.height + above + below + 2 * BORDER


def draw_still(canvas: Canvas, area: Box, view: TrayView) -> None:
    panel = area.middle(*still_size(area, view))
    canvas.plate(panel, canvas.theme.tile._replace(radius=min(12, canvas.theme.tile.radius), drop=0))
    above, below = _name_strips(view)
    top, box = panel.inset(BORDER).cut_top(above)
    bottom, box = box.cut_bottom(below)
    if view.still:
        box = _picture(canvas, box, view.still)
    else:
        canvas.fill(box, canvas.theme.well, 6)
        canvas.icon("camera", box.middle(48, 48), canvas.theme.quiet)
    parts = view.tray.parts(len(view.owners)) if view.owners else ()
    for name, part in zip(view.owners, parts, strict=True):
        own = _share_of(box, part)
        _rule(canvas, own, part)
        if part.top == 0 or part.bottom == 1:
            strip = top.moved(0, -3) if part.top == 0 else bottom.moved(0, 3)
            strip = Box(own.x, strip.y, own.width, strip.height)
        else:
            strip = own.cut_top(NAMES_HEIGHT)[0]
            canvas.fill(strip, "#00000088")
        canvas.text(name, strip.inset(4, 0), 20, canvas.theme.ink, align="centre")
    if view.still:
        # On a small picture, many labels would hide what they name.
        crowded = len(view.still.markings) > box.width / 24
        hands = sum(marking.state in ("hand", "winner") for marking in view.still.markings)
        scale = box.width / view.still.picture.shape[1]
        for marking in sorted(
            view.still.markings, key=lambda one: (one.state == "doubt", one.state == "winner")
        ):
            if marking.state in ("doubt", "hand", "winner") or not crowded:
                _tag(canvas, box, marking, scale, 0.25 if hands <= 5 else 0.18)


def _name_strips(view: TrayView) -> tuple[float, float]:
    """Return the room for names above the picture, and below it if any part does not reach the top."""
    if not view.owners:
        return 0, 0
    return NAMES_HEIGHT, NAMES_HEIGHT * any(part.top > 0 for part in view.tray.parts(len(view.owners)))


def _share_of(box: Box, part: Part | Tray) -> Box:
    width, height = box.width * (part.right - part.left), box.height * (part.bottom - part.top)
    return Box(box.x + box.width * part.left, box.y + box.height * part.top, width, height)


def draw_setup(canvas: Canvas, area: Box, scene: SetupScene) -> None:
    theme = canvas.theme
    notes, area = (
        area.cut_bottom(min(150, area.height * 0.28), 10) if area.width < 800 else area.cut_right(290, 10)
    )
    _advice(canvas, notes, scene)
    if scene.preview is None:
        canvas.plate(area, theme.tile)
        canvas.caption("camera", "Waiting for the camera…", area, 28, theme.quiet, "centre")
        return
    frame, tray = _picture(canvas, area.inset(16), scene.preview), scene.tray
    crop = _share_of(frame, tray)
    _shade_outside(canvas, frame, crop)
    _parts(canvas, crop, tray, scene.parts)
    for marking in scene.preview.markings:
        _tag(canvas, frame, marking, frame.width / scene.preview.picture.shape[1])
    grips: dict[tuple[str, ...], tuple[float, float]] = {
        (across, down): (x, y)
        for across, x in (("left", crop.x), ("right", crop.right))
        for down, y in (("top", crop.y), ("bottom", crop.bottom))
    }
    if scene.parts in (2, 4):  # The divide places no line among any other number.
        first = _share_of(crop, tray.parts(2)[0])
        x, y = first.centre
        grips[("divide",)] = (first.right, y) if tray.split == "left-right" else (x, first.bottom)
    for fields, (x, y) in grips.items():
        reach = Box(x - GRIP / 2, y - GRIP / 2, GRIP, GRIP)
        canvas.plate(reach.middle(30, 30), Plate(AMBER, DARK, 3, 15 if len(fields) == 2 else 5))
        name = " ".join(fields)
        canvas.targets.append(
            Target(canvas.rect(reach), f"grip:{name}", name, CropHandle(fields, canvas.rect(frame), tray))
        )


def _advice(canvas: Canvas, box: Box, scene: SetupScene) -> None:
    theme = canvas.theme
    canvas.plate(box, theme.tile)
    rest = box.inset(16, 14)
    lines = [("warning", warning, theme.bad) for warning in scene.warnings]
    if scene.preview and not lines:
        lines.append(("tick", "The picture is good.", theme.good))
    if scene.reading:
        lines.append(("camera", scene.reading, theme.ink))
    for icon, words, colour in lines:
        height = min(rest.height, text_height(words, 20, rest.width - 30, most_lines=5))
        if height >= 20:
            line, rest = rest.cut_top(height, 10)
            canvas.caption(icon, words, line, 20, colour)


def _shade_outside(canvas: Canvas, frame: Box, crop: Box) -> None:
    shade = Surface(canvas.rect(frame).size, pygame.SRCALPHA, 32)
    shade.fill((0, 0, 0, 160))
    hole = canvas.rect(crop.moved(-frame.x, -frame.y))
    shade.fill((0, 0, 0, 0), hole)
    pygame.draw.rect(shade, AMBER, hole, canvas.pixels(3))
    canvas.put(shade, frame.centre)


def _parts(canvas: Canvas, box: Box, tray: Tray, count: int) -> None:
    """Rule the tray into its parts, and name each along its foot."""
    for part in tray.parts(count):
        own = _share_of(box, part)
        _rule(canvas, own, part)
        name = part.name.capitalize()
        foot = own.inset(4, 8).cut_bottom(min(28, own.height))[0]
        tag = foot.middle(text_width(name, 20) + 20, foot.height)
        canvas.fill(tag, "#000000aa", 6)
        canvas.text(name, tag.inset(4, 0), 20, "#ffffff", align="centre")


def _rule(canvas: Canvas, box: Box, part: Part) -> None:
    if part.right < 1:
        canvas.fill(box.cut_right(2)[0], "#ffffffcc")
    if part.bottom < 1:
        canvas.fill(box.cut_bottom(2)[0], "#ffffffcc")


def _tag(canvas: Canvas, box: Box, marking: Marking, scale: float, share: float = 0.25) -> None:
    """A hand's label may be as wide as the hand, or else this share of the picture."""
    doubt = marking.state == "doubt"
    label = f"{marking.label}?" if doubt and "?" not in marking.label else marking.label
    if not (label and marking.outline):
        return
    xs, ys = zip(*marking.outline, strict=True)
    size = max(20 if doubt else 13, min(30, (max(xs) - min(xs)) * scale * 0.42))
    of_hand = marking.state in ("hand", "winner")
    if of_hand:
        room = max((max(xs) - min(xs)) * scale, box.width * share)
        size = max(15, min(box.height * 0.11, 40, 40 * room / (text_width(label, 40) + 20)))
    width, height = text_width(label, size) + size * 0.5, size * 1.25
    if marking.card_letter:
        label, size = "unread", size * 0.8
        width = height + text_width(label, size) + size * 0.5
    x = min(max(0, (min(xs) + max(xs)) / 2 * scale - width / 2), box.width - width)
    below = of_hand or marking.card_letter  # Above, it would hide the labels of the cards that it lies under.
    top = max(ys) * scale - height * 0.35 if below else min(ys) * scale - height
    y = min(max(0, top), box.height - height)
    tag = Box(box.x + x, box.y + y, width, height)
    canvas.fill(tag, MARKS[marking.state][0], 5)
    if marking.card_letter:
        disc, tag = tag.cut_left(height)
        canvas.fill(disc.inset(1), DARK, height)
        canvas.text(marking.card_letter, disc, size, "#ffffff", align="centre")
    canvas.text(label, tag, size, DARK, align="centre")


def _fitted(area: Box, shown: TrayPicture) -> Box:
    height, width = shown.picture.shape[:2]
    scale = min(area.width / width, area.height / height)
    return area.middle(width * scale, height * scale)


def _picture(canvas: Canvas, area: Box, shown: TrayPicture) -> Box:
    box = _fitted(area, shown)
    canvas.put(_marked(shown, canvas.rect(box).size), box.centre)
    return box


@lru_cache(maxsize=1)  # Its key holds a whole camera frame.
def _marked(shown: TrayPicture, size: Size) -> Surface:
    height, width = shown.picture.shape[:2]
    stride = max(1, width // (2 * size[0]))  # Smoothing every pixel of a large frame is slow, and no better.
    sampled = shown.picture[::stride, ::stride]
    source = Surface(sampled.shape[1::-1], 0, 32)
    source.blit(pygame.image.frombuffer(sampled.tobytes(), source.size, "BGR"))
    picture = pygame.transform.smoothscale(source, size)
    if shown.markings:
        line = max(1.6, size[0] / 260) * width / size[0]
        outlines = "".join(_outline(marking, line) for marking in shown.markings)
        picture.blit(svg(outlines, size, f"0 0 {width} {height}"))
    return picture


def _outline(marking: Marking, line: float) -> str:
    colour, weight, dash = MARKS[marking.state]
    corners = [Vector2(corner) for corner in marking.outline]
    middle = sum(corners, Vector2()) / max(1, len(corners))
    # A line on the outline itself would hide a small die's pips.
    clear = (corner.move_towards(middle, -line * (weight + 1) * 0.7) for corner in corners)
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in clear)
    shape = f'<polygon points="{points}" fill="none"'
    dashes = f'stroke-dasharray="{dash * line:.1f}"' if dash else ""
    return (
        f'{shape} stroke="#000" stroke-opacity=".55" stroke-width="{line * (weight + 1):.1f}"/>'
        f'{shape} stroke="{colour}" stroke-width="{line * weight:.1f}" {dashes}/>'
    )
