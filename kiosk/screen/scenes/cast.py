"""The cast's sheets, which say less as there come to be more of them."""

from kiosk.games.scenes import CastScene, Sheet
from kiosk.screen.art.lettering import PLAIN
from kiosk.screen.box import Box
from kiosk.screen.canvas import Canvas, text_height, text_width
from kiosk.screen.scenes.ratings import figure, meter
from kiosk.screen.theme import ALARM, COMIC, seat_colour

LEAST_ROW = 21


def draw(canvas: Canvas, area: Box, scene: CastScene, news: str) -> None:
    theme, count = canvas.theme, len(scene.sheets)
    if news and count:
        heading, area = area.cut_top(42 if area.height > 280 else 28, 4)
        title, latest = heading.inset(8, 0).cut_left(min(text_width(scene.title, 32, theme.display), 400), 20)
        canvas.text(scene.title, title, 32, theme.ink, theme.display)
        canvas.text(news, latest, 22, theme.ink, PLAIN, "right")
    elif not count or (area.height > 280 and scene.title != scene.sheets[0].name):
        heading, area = area.cut_top(46 if count else area.height, 4)
        canvas.text(scene.title, heading, 34 if count else 54, theme.ink, theme.display, "centre")
    longest = max((len(sheet.ratings) + len(sheet.notes) for sheet in scene.sheets), default=0)
    most = (620, 130 + 40 * longest) if count == 1 else (440, 110 + 32 * longest)
    boxes = area.tiles(count, 1.5 if count <= 8 else 3.2, 8, most)
    for seat, (box, sheet) in enumerate(zip(boxes, scene.sheets, strict=True)):
        _sheet(canvas, box, sheet, seat_colour(seat) if theme is COMIC else theme.gold)


def _sheet(canvas: Canvas, box: Box, sheet: Sheet, colour: str) -> None:
    theme = canvas.theme
    scale = max(0.56, min(box.width / 340, box.height / 230, 1.15))
    canvas.plate(box, theme.panel._replace(radius=theme.panel.radius * min(1, scale)))
    inner = box.cut_bottom(theme.panel.drop)[1].inset(17 * scale, min(12 * scale, box.height * 0.07))
    head, body = inner.cut_top(40 * scale if inner.height > 38 else inner.height)
    if sheet.condition:
        tag, head = head.cut_right(min(text_width(sheet.condition, 16) + 14, head.width * 0.55), 6)
        canvas.fill(tag.middle(tag.width, 23), ALARM, 6)
        canvas.text(sheet.condition, tag.middle(tag.width - 8, 20), 16, "#ffffff", align="centre")
    elif text_width(sheet.name, 32 * scale, theme.display) + text_width(sheet.role, 16) + 10 < head.width:
        canvas.text(sheet.role, head, 16, theme.quiet, PLAIN, "right")
    canvas.text(sheet.name, head, 32 * scale, theme.ink, theme.display)
    if body.height > 60:
        rule, body = body.cut_top(2, 5 * scale)
        canvas.fill(rule, colour)
    _ratings(canvas, body, sheet, colour, scale)


def _ratings(canvas: Canvas, body: Box, sheet: Sheet, colour: str, scale: float) -> None:
    theme, count = canvas.theme, len(sheet.ratings)
    notes, size = " · ".join(sheet.notes), max(16, 19 * scale)
    notes_height = text_height(notes, 16, body.width, PLAIN)
    notes_height *= size / 16
    if body.height >= count * 25 + len(sheet.notes) * size * 1.25:
        for note in reversed(sheet.notes):
            foot, body = body.cut_bottom(size * 1.25)
            canvas.text(note, foot, size, theme.accent, PLAIN)
    elif body.height - notes_height >= 40:
        foot, body = body.cut_bottom(notes_height, 2)
        canvas.text(notes, foot, size, theme.accent, PLAIN)
    columns = 2 if count * LEAST_ROW > body.height and body.width > 400 else 1
    rows = -(-count // columns)
    if rows * LEAST_ROW <= body.height:
        block = body.cut_top(min(body.height, rows * max(30, 34 * scale)))[0].inset(-8, 0)
        for rating, cell in zip(sheet.ratings, block.cells(count, columns), strict=True):
            words = meter(canvas, cell.inset(8, 0), rating, colour)
            canvas.text(rating.name, words, max(17, cell.height * 0.66), theme.ink, PLAIN)
    elif body.height >= 16:
        summary = " · ".join(f"{rating.name} {figure(rating)}" for rating in sheet.ratings)
        canvas.text(summary, body, 18, theme.ink, PLAIN)
