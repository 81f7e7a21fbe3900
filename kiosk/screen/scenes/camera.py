"""The camera's pictures: a still with what was read marked on it, and the live picture while setting up."""

from functools import lru_cache

import pygame
from pygame import Surface

from kiosk.screen.art.lettering import PLAIN
from kiosk.screen.art.shapes import Plate, Size, svg
from kiosk.screen.box import Box
from kiosk.screen.canvas import Canvas, Target, text_height, text_width
from kiosk.screen.crop import Grip
from kiosk.screen.theme import AMBER, DARK
from kiosk.table.views import Marking, SetupScene, TrayPicture, TrayView
from kiosk.vision.tray import Tray

# A colour, a line's width and its dashes.
MARKS = {"sure": ("#5df09a", 1.0, 0), "doubt": (AMBER, 2.0, 0), "leftover": ("#d5d5dd", 1.0, 3)}
GRIP = 64


def draw_doubt(canvas: Canvas, area: Box, tray: TrayView | None) -> None:
    if tray and tray.still:
        canvas.plate(
            _fitted(area.inset(8), tray.still).inset(-8), canvas.theme.panel._replace(radius=8, drop=0)
        )
    if tray:
        draw_still(canvas, area.inset(8), tray)


def draw_still(canvas: Canvas, area: Box, view: TrayView) -> None:
    if view.still:
        box = _picture(canvas, area, view.still)
    else:
        box = area
        canvas.fill(box, canvas.theme.well, 8)
        if not view.sides:
            canvas.icon("camera", box.middle(56, 56), canvas.theme.quiet)
    if view.sides:
        _sides(canvas, box, view.tray, view.sides)
    if view.still:
        scale = box.width / view.still.picture.shape[1]
        for marking in sorted(view.still.markings, key=lambda marking: marking.state == "doubt"):
            _tag(canvas, box, marking, scale)


def draw_setup(canvas: Canvas, area: Box, scene: SetupScene) -> None:
    theme = canvas.theme
    notes, area = (
        area.cut_bottom(min(150, area.height * 0.28), 10) if area.width < 800 else area.cut_right(290, 10)
    )
    _advice(canvas, notes, scene)
    if scene.preview is None:
        canvas.plate(area, theme.panel)
        canvas.caption("camera", "Waiting for the camera…", area, 28, theme.quiet, "centre")
        return
    frame, tray = _picture(canvas, area.inset(16), scene.preview), scene.tray
    crop = Box(
        frame.x + frame.width * tray.left,
        frame.y + frame.height * tray.top,
        frame.width * (tray.right - tray.left),
        frame.height * (tray.bottom - tray.top),
    )
    _shade_outside(canvas, frame, crop)
    divide = _sides(canvas, crop, tray, (tray.side_names[0].capitalize(), tray.side_names[1].capitalize()))
    grips: dict[tuple[str, ...], tuple[float, float]] = {
        (across, down): (x, y)
        for across, x in (("left", crop.x), ("right", crop.right))
        for down, y in (("top", crop.y), ("bottom", crop.bottom))
    }
    grips[("divide",)] = divide.centre
    for fields, (x, y) in grips.items():
        reach = Box(x - GRIP / 2, y - GRIP / 2, GRIP, GRIP)
        canvas.plate(reach.middle(30, 30), Plate(AMBER, DARK, 3, 15 if len(fields) == 2 else 5))
        name = " ".join(fields)
        canvas.targets.append(
            Target(canvas.rect(reach), f"grip:{name}", name, Grip(fields, canvas.rect(frame), tray))
        )


def _advice(canvas: Canvas, box: Box, scene: SetupScene) -> None:
    theme = canvas.theme
    canvas.plate(box, theme.panel)
    rest = box.inset(16, 14)
    lines = [("warning", warning, theme.bad) for warning in scene.warnings]
    if scene.preview and not lines:
        lines.append(("tick", "The picture is good.", theme.good))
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


def _sides(canvas: Canvas, box: Box, tray: Tray, names: tuple[str, str]) -> Box:
    """Draw the divide, name each side, and return the line."""
    if tray.split == "left-right":
        halves = box.cut_left(box.width * tray.divide)
        line = Box(halves[1].x - 1.5, box.y, 3, box.height)
    else:
        halves = box.cut_top(box.height * tray.divide)
        line = Box(box.x, halves[1].y - 1.5, box.width, 3)
    canvas.plate(line, Plate("#ffffffcc", radius=0))
    size = 16 if box.width < 400 else 22
    for name, half in zip(names, halves, strict=True):
        tag = half.inset(4).cut_top(size * 1.4)[0].middle(text_width(name, size, PLAIN) + 14, size * 1.4)
        canvas.fill(tag, DARK + "cc", 6)
        canvas.text(name, tag.inset(6, 1), size, "#ffffff", PLAIN, "centre")
    return line


def _tag(canvas: Canvas, box: Box, marking: Marking, scale: float) -> None:
    doubt = marking.state == "doubt"
    label = marking.label + "?" * (doubt and "?" not in marking.label)
    if not (label and marking.outline):
        return
    xs, ys = zip(*marking.outline, strict=True)
    size = max(20 if doubt else 13, min(30, (max(xs) - min(xs)) * scale * 0.42))
    width, height = text_width(label, size) + size * 0.5, size * 1.25
    x = min(max(0, (min(xs) + max(xs)) / 2 * scale - width / 2), box.width - width)
    y = min(max(0, min(ys) * scale - height * 0.85), box.height - height)
    tag = Box(box.x + x, box.y + y, width, height)
    canvas.fill(tag, MARKS[marking.state][0], 5)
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
    points = " ".join(f"{x:.1f},{y:.1f}" for x, y in marking.outline)
    shape = f'<polygon points="{points}" fill="none"'
    dashes = f'stroke-dasharray="{dash * line:.1f}"' if dash else ""
    return (
        f'{shape} stroke="#000" stroke-opacity=".55" stroke-width="{line * (weight + 1):.1f}"/>'
        f'{shape} stroke="{colour}" stroke-width="{line * weight:.1f}" {dashes}/>'
    )
