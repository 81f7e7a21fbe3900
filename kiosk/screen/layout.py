"""Shares the screen out between the bars, the prompt and the scene."""

from kiosk.games.scenes import CastScene, ConflictScene, DiceScene, PageScene
from kiosk.screen import chrome
from kiosk.screen.box import Box
from kiosk.screen.canvas import Canvas
from kiosk.screen.panel import Panel
from kiosk.screen.scenes import aside, camera, cast, conflict, luck, pages, throws, title
from kiosk.screen.sheet import PromptSheet
from kiosk.table.views import DoubtScene, JoinScene, LessonsScene, LuckScene, SetupScene, TitleScene, View

MARGIN = 12
LEAST_SCENE = 190
"""With less height than this a scene cannot be read, and the prompt has the screen to itself."""
PEEK_WIDTH, PEEK_HEIGHT = 280, 150


def lay_out(canvas: Canvas, view: View, panel: Panel) -> None:
    area = chrome.top_bar(canvas, canvas.box, view)
    area = chrome.legend(canvas, area, panel)
    area = chrome.standing_notices(
        canvas, area, [notice for notice in view.notices if notice.level != "error"]
    )
    errors = [notice.text for notice in view.notices if notice.level == "error"]
    area = chrome.refusal(canvas, area.inset(MARGIN, 10), panel.draft.problem or " ".join(errors))

    beside = 0
    if view.secret:
        row, above = area.cut_bottom(PEEK_HEIGHT, 10)
        chrome.peek_corner(canvas, row.cut_right(PEEK_WIDTH)[0], view.secret, panel.peeking)
        area, beside = (above, 0) if canvas.portrait else (area, PEEK_WIDTH + 10)

    sheet = PromptSheet(canvas, panel.draft, area.width - beside, area.height - LEAST_SCENE - 10, area.height)
    row, above = area.cut_bottom(max(sheet.height, PEEK_HEIGHT if beside else 0), 10)
    if above.height >= LEAST_SCENE - 1:
        _scene(canvas, above, view)
    else:
        row = area.middle(area.width, row.height)
    sheet.draw(row.cut_right(beside)[1])


def _scene(canvas: Canvas, box: Box, view: View) -> None:
    match scene := view.scene:
        case ConflictScene():
            conflict.draw(canvas, aside.draw(canvas, box, view.tray, ()), scene)
        case DiceScene():
            throws.draw(canvas, aside.draw(canvas, box, view.tray, scene.exchanges or view.history), scene)
        case CastScene():
            roomy = len(scene.sheets) <= 6
            cast.draw(canvas, aside.draw(canvas, box, None, view.history if roomy else ()), scene)
        case TitleScene():
            title.draw(canvas, box)
        case DoubtScene():
            camera.draw_doubt(canvas, box, view.tray)
        case SetupScene():
            camera.draw_setup(canvas, box, scene)
        case PageScene():
            pages.draw_page(canvas, box, scene)
        case LessonsScene():
            pages.draw_lessons(canvas, box, scene)
        case JoinScene():
            pages.draw_join(canvas, box, scene)
        case LuckScene():
            luck.draw(canvas, box, scene)
        case _:
            raise TypeError(f"there is no drawing for a {type(scene).__name__}")
