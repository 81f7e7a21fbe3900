"""A Check, Contest or Combat: each side's fighters, and the dice that it threw."""

import math

from kiosk.games.scenes import DiceScene, ShownDie, ShownFighter, ShownSide
from kiosk.screen import motion
from kiosk.screen.art import dice
from kiosk.screen.art.lettering import PLAIN
from kiosk.screen.art.shapes import Colour, faded
from kiosk.screen.box import Box
from kiosk.screen.canvas import Canvas, text_width
from kiosk.screen.scenes.contest import BADGE_FILL, Contender, banner, frame, zoom
from kiosk.screen.scenes.ratings import meter
from kiosk.screen.theme import SIDE_COLOURS

LARGEST_DIE = 128
LEAST_ROW = 19
TURNS = ((5, 25), (2, 60), (6, 105), (3, 160))
"""The faces and angles that a die shows as it tumbles."""


def draw(canvas: Canvas, area: Box, scene: DiceScene) -> None:
    area = banner(canvas, area, scene.title, scene.headline, scene.detail, scene.number)
    boxes = area.tiles(len(scene.sides), 1.35, 10, most=(760, 520))
    # All the panels come first, so that a bouncing die passes over them.
    rooms = [_panel(canvas, box, side) for box, side in zip(boxes, scene.sides, strict=True)]
    for seat, (box, room, side) in enumerate(zip(boxes, rooms, scene.sides, strict=True)):
        colour = SIDE_COLOURS[seat % len(SIDE_COLOURS)]
        losses = tuple(fighter.lost for fighter in side.fighters)
        lost_at = canvas.cues.since(("lost", seat), (scene.number, losses), "lost" if any(losses) else "")
        room = _fighters(canvas, room, side, colour, zoom(box), lost_at)
        _throw(canvas, room, side, seat, colour)


def _panel(canvas: Canvas, box: Box, side: ShownSide) -> Box:
    sources = [side.source, *(die.source for die in side.dice)]
    return frame(
        canvas,
        box,
        Contender(
            side.name,
            side.odds,
            side.total,
            side.standing,
            side.up,
            side.status,
            sources,
            side.place,
            side.fix,
        ),
    )


def _fighters(
    canvas: Canvas, room: Box, side: ShownSide, colour: Colour, scale: float, lost_at: float
) -> Box:
    count = len(side.fighters)
    if not count:
        return room
    share = room.height * (0.55 if side.dice else 0.9)
    columns = min(count, 3, math.ceil(count / max(1, int(share / LEAST_ROW))))
    rows = math.ceil(count / columns)
    roomy = 40 if count == 1 else 27
    block, room = room.cut_top(min(share, rows * max(LEAST_ROW, roomy * scale)), 6 * scale)
    for fighter, cell in zip(side.fighters, block.inset(-5, 0).cells(count, columns), strict=True):
        words = meter(canvas, cell.inset(5, 0), fighter.skill, colour, fighter.lost, lost_at)
        _fighter(canvas, words, fighter, alone=count == 1 and fighter.name == side.name)
    return room


def _fighter(canvas: Canvas, box: Box, fighter: ShownFighter, alone: bool) -> None:
    theme, size = canvas.theme, max(16, box.height * (0.64 if alone else 0.74))
    if fighter.lost:
        loss, box = box.cut_right(text_width(f"−{fighter.lost}", size), 6)
        canvas.text(f"−{fighter.lost}", loss, size, theme.bad)
    first, *more = [
        words for words in ("" if alone else fighter.name, fighter.note, fighter.skill.name) if words
    ] or [""]
    if alone and fighter.skill.name:
        first, more = fighter.skill.name, [fighter.note]
    after = " · ".join(more)
    name, rest = box.cut_left(
        min(text_width(first, size), box.width * (0.7 if fighter.note and box.width > 150 else 1)), 8
    )
    canvas.text(first, name, size, theme.quiet if fighter.skill.now == 0 else theme.ink)
    if rest.width > 44:
        canvas.text(after, rest, max(16, size * 0.8), theme.quiet, PLAIN)


def _throw(canvas: Canvas, room: Box, side: ShownSide, seat: int, colour: Colour) -> None:
    faces = tuple(die.face for die in side.dice)
    # A team's helpers throw after its leader, whose dice must then lie still.
    thrown = {
        helper: canvas.cues.since(("thrown", seat, helper), group, "throw" if group else "")
        for helper in (False, True)
        for group in [tuple(die.face for die in side.dice if die.helper == helper)]
    }
    if not faces:
        _no_dice(canvas, room, side)
        return
    columns = room.best_columns(len(faces), 1)
    rows = math.ceil(len(faces) / columns)
    step = min(room.width / columns, room.height / rows, LARGEST_DIE)
    mixed = len({die.source for die in side.dice}) > 1
    cells = room.middle(step * columns, step * rows).cells(len(faces), columns, centred=True)
    for place, (die, cell) in enumerate(zip(side.dice, cells, strict=True)):
        _die(canvas, cell, die, colour, thrown[die.helper], place + seat)
        canvas.fixable(cell, die.fix, f"{side.name}: {die.face}")
        if mixed and step >= 36:
            canvas.badge(
                die.source,
                (cell.right - step * 0.16, cell.bottom - step * 0.16),
                max(18, step * 0.28),
                BADGE_FILL,
            )


def _die(canvas: Canvas, cell: Box, die: ShownDie, colour: Colour, thrown: float, seed: int) -> None:
    """Helpers' dice are white. One that does not count is also smaller and faint."""
    size = canvas.pixels(cell.width * (0.92 if die.counts else 0.68))
    colour = dice.IVORY if die.helper else colour
    picture = dice.die(die.face, size, colour)
    turns = [dice.die(face, size, colour, degrees) for face, degrees in TURNS]
    canvas.put(
        picture if die.counts else faded(picture, 0.5), cell.centre, motion.tumble(thrown, turns, seed)
    )


def _no_dice(canvas: Canvas, room: Box, side: ShownSide) -> None:
    theme = canvas.theme
    if side.total is not None:
        canvas.text(str(side.total), room, min(150, room.height * 0.8), theme.quiet, theme.display, "centre")
        canvas.fixable(room, side.fix, f"{side.name}: {side.total}")
    elif room.height > 50:
        side_length = min(room.height * 0.7, 96)
        ghost = dice.die(5, canvas.pixels(side_length), dice.IVORY, 14)
        canvas.put(faded(ghost, 0.55 if side.up else 0.14), room.centre)
