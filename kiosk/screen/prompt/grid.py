"""A prompt's real choices, in rows that tighten, then multiply their columns, and at last page."""

import math
from typing import NamedTuple

from kiosk.screen.box import Box
from kiosk.screen.canvas import text_width
from kiosk.screen.draft import Choice, Draft
from kiosk.screen.prompt.keys import DETAIL_SIZE, GAP, Keys, is_bare_face, natural_width

ROW, TIGHT_ROW, LEAST_ROW = 66, 50, 47
NARROWEST, USUAL, WIDEST = 165, 300, 620


class Grid(NamedTuple):
    choices: list[Choice]
    columns: int = 1
    rows: int = 0
    row_height: float = 0

    @property
    def height(self) -> float:
        """With the gap above it."""
        return self.rows * (self.row_height + GAP)


def plan(draft: Draft, choices: list[Choice], width: float, wished_height: float, most_height: float) -> Grid:
    if not choices:
        return Grid([])
    column_counts = [draft.columns] if draft.columns else _column_counts(choices, width)
    roomy, tight = _row_heights(choices, width / column_counts[0])
    for height, least in ((wished_height, tight), (most_height, tight), (most_height, min(tight, LEAST_ROW))):
        for columns in column_counts:
            rows = len(draft.keyboard) if draft.form == "keyboard" else math.ceil(len(choices) / columns)
            grid = Grid(choices, columns, rows, min(roomy, height / rows - GAP))
            if grid.row_height >= least:
                return grid
    if draft.form == "keyboard" or grid.rows <= 2:
        return grid
    return grid._replace(rows=max(2, int(most_height / (tight + GAP))), row_height=tight)


def _column_counts(choices: list[Choice], width: float) -> list[int]:
    """From the roomiest to the most crowded."""
    count = len(choices)
    if (count <= 4 and width / count > 205) or (count <= 7 and all(choice.option.face for choice in choices)):
        return [count]
    widths = sorted(NARROWEST if choice.option.face else natural_width(choice) for choice in choices)
    usual = min(max(widths[count * 4 // 5], NARROWEST), USUAL)
    fewest, most = (min(count, max(1, int(width / each))) for each in (usual, NARROWEST))
    return [math.ceil(count / math.ceil(count / columns)) for columns in range(fewest, most + 1)]


def _row_heights(choices: list[Choice], cell_width: float) -> tuple[float, float]:
    """The roomiest and the tightest."""
    if all(map(is_bare_face, choices)):
        tallest = min(92, cell_width * 1.3)
        return tallest, min(tallest, 58)
    options = [choice.option for choice in choices if choice.option.detail]
    if not options:
        return ROW, TIGHT_ROW
    widest = max(text_width(words, DETAIL_SIZE) for one in options for words in (one.label, one.detail))
    return (86 if widest > cell_width - 32 else ROW), TIGHT_ROW + 6


def draw(keys: Keys, box: Box, grid: Grid) -> None:
    if keys.draft.form == "keyboard":
        _keyboard(keys, box.middle(1000, box.height))
        return
    count, first = len(grid.choices), 0
    slots = min(count, grid.rows * grid.columns)
    if slots < count:
        pager, box = box.cut_bottom(grid.row_height, GAP)
        slots -= grid.columns
        page = min(keys.draft.at, count - 1) // slots
        first = page * slots
        _pager(keys, pager, page, math.ceil(count / slots), slots)
    widest = grid.row_height if all(map(is_bare_face, grid.choices)) else WIDEST
    room = box.middle(grid.columns * (widest + GAP), box.height)
    cells = room.cells(slots, grid.columns, GAP, centred=not keys.draft.columns)
    for choice, cell in zip(grid.choices[first:], cells, strict=False):
        keys.draw(cell, choice)


def _pager(keys: Keys, box: Box, page: int, pages: int, slots: int) -> None:
    """The page on show is the highlight's, so turning a page moves the highlight."""
    earlier, count, later = box.middle(660, box.height).cells(3, 3, GAP)
    keys.draw(earlier, Choice.of("page", str((page - 1) % pages * slots), "◀ Earlier"))
    keys.canvas.text(f"Page {page + 1} of {pages}", count, 20, keys.canvas.theme.quiet, align="centre")
    keys.draw(later, Choice.of("page", str((page + 1) % pages * slots), "More ▶"))


def _keyboard(keys: Keys, box: Box) -> None:
    rows = keys.draft.keyboard
    for choices, row in zip(rows, box.cells(len(rows), 1, GAP), strict=True):
        if choices[0].role == "letter":
            row = row.middle(row.width * len(choices) / len(rows[0]), row.height)
        weights = [3.0 if choice.option.key == " " else 1.0 for choice in choices]
        for choice, cell in zip(choices, row.shares(weights, GAP), strict=True):
            keys.draw(cell, choice)
