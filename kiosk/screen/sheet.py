"""The prompt: a slim bar during play, which grows, and at last pages, as its choices multiply."""

import math

from kiosk.screen.art.lettering import PLAIN
from kiosk.screen.art.shapes import Plate
from kiosk.screen.box import Box
from kiosk.screen.canvas import Canvas, text_height, text_width
from kiosk.screen.draft import Choice, Draft
from kiosk.screen.keys import GAP, draw_key, natural_width

PADDING = 12
HEADING = 58
ROW, TIGHT_ROW, EXTRAS_ROW = 66, 50, 50
NARROWEST, USUAL, WIDEST = 165, 300, 620
TITLE_SIZE, DETAIL_SIZE = 29, 20


class PromptSheet:
    """Measured first, so that the scene can have what is left.

    It stays within `wished_height` if tighter rows allow, and never passes `most_height`.
    """

    def __init__(
        self, canvas: Canvas, draft: Draft, width: float, wished_height: float, most_height: float
    ) -> None:
        self.canvas, self.draft = canvas, draft
        self.width = width - 2 * PADDING
        self.body, self.extras = draft.body, draft.extras
        if len(draft.choices) == 1 and not canvas.portrait:
            self.body, self.extras = [], draft.choices
        self.lit = draft.highlighted
        self.has_field = draft.form in ("keypad", "keyboard") or (draft.form == "list" and bool(draft.text))
        self.beside = self._extras_beside_heading()
        self.extra_rows = [] if self.beside else self._flow(self.extras)
        self.title_height, self.detail_height = self._measure_heading()
        self.columns, self.rows, self.row_height = 1, 0, 0.0
        if self.body:
            self._fit_body(wished_height, most_height)

    @property
    def heading_height(self) -> float:
        return max(HEADING, self.title_height + self.detail_height)

    @property
    def extras_row_height(self) -> float:
        return (
            ROW
            if not self.body
            else EXTRAS_ROW
            + 8 * any(not choice.option.minor or choice.option.detail for choice in self.extras)
        )

    @property
    def height(self) -> float:
        field = (HEADING + GAP) * (self.has_field and self.canvas.portrait)
        rows = self.rows * (self.row_height + GAP) + len(self.extra_rows) * (self.extras_row_height + GAP)
        return 2 * PADDING + self.heading_height + field + rows

    def draw(self, box: Box) -> None:
        self.canvas.plate(box, self.canvas.theme.sheet)
        heading, rest = box.inset(PADDING).moved(0, -2).cut_top(self.heading_height, GAP)
        if self.has_field:
            if self.canvas.portrait:
                field, rest = rest.cut_top(HEADING, GAP)
            else:
                field, heading = heading.cut_right(self.width / 2, 16)
            self._field(field.middle(field.width, HEADING))
        if self.beside:
            corner, heading = heading.cut_right(self.beside, 16)
            self._row(corner.middle(corner.width, EXTRAS_ROW), self.extras)
        self._heading(heading.inset(4, 0))
        if self.body:
            body, rest = rest.cut_top(self.rows * (self.row_height + GAP) - GAP, GAP)
            (self._keyboard if self.draft.form == "keyboard" else self._grid)(body)
        stretch = 1.3 if self.body else 2.4
        for choices in self.extra_rows:
            row, rest = rest.cut_top(self.extras_row_height, GAP)
            self._row(
                row.middle(sum(_roomy(choice) * stretch + GAP for choice in choices), row.height), choices
            )

    def _extras_beside_heading(self) -> float:
        """The width that side doors take at the heading's right, or 0 if they need rows of their own."""
        width = sum(_roomy(choice) + GAP for choice in self.extras)
        small = all(choice.option.minor for choice in self.extras)
        fits = (
            width <= self.width - min(text_width(self.draft.prompt.title, 24) + 30, self.width * 0.4)
            and width <= self.width * 0.66
        )
        wanted = small if self.body else len(self.extras) == 1
        return width if wanted and fits and not (self.has_field or self.canvas.portrait) else 0

    def _flow(self, choices: list[Choice]) -> list[list[Choice]]:
        if not choices:
            return []
        rows = math.ceil(sum(_roomy(choice) + GAP for choice in choices) / (self.width * 1.1))
        each = math.ceil(len(choices) / rows)
        return [choices[first : first + each] for first in range(0, len(choices), each)]

    def _measure_heading(self) -> tuple[float, float]:
        prompt = self.draft.prompt
        taken = self.width / 2 if self.has_field and not self.canvas.portrait else self.beside
        width = self.width - taken - 24
        title = text_height(prompt.title, TITLE_SIZE, width * 1.2, self.canvas.theme.display, 2)
        return title, text_height(prompt.detail, DETAIL_SIZE, width * 1.05, PLAIN, 4)

    def _fit_body(self, wished_height: float, most_height: float) -> None:
        frame = self.height
        roomy, tight = self._row_heights()
        for limit in (wished_height, most_height):
            for columns in self._column_choices():
                self.columns = columns
                keyboard = self.draft.form == "keyboard"
                self.rows = len(self.draft.keyboard) if keyboard else math.ceil(len(self.body) / self.columns)
                self.row_height = min(roomy, (limit - frame) / self.rows - GAP)
                if self.row_height >= tight:
                    return
        if self.draft.form != "keyboard":
            self.row_height = tight
            self.rows = max(2, int((most_height - frame) / (tight + GAP)))

    def _row_heights(self) -> tuple[float, float]:
        options = [choice.option for choice in self.body]
        if any(option.face for option in options):
            tallest = min(92, self.width / self._column_choices()[0] * 1.3)
            return tallest, min(tallest, 58)
        if any(
            text_width(option.detail, 18, PLAIN) > self.width / self._column_choices()[0]
            for option in options
        ):
            return 86, 56
        return ROW, TIGHT_ROW + 6 * any(option.detail for option in options)

    def _column_choices(self) -> list[int]:
        """From the roomiest to the most crowded."""
        count = len(self.body)
        if self.draft.columns:
            return [self.draft.columns]
        if (count <= 4 and self.width / count > 205) or (
            count <= 7 and all(each.option.face for each in self.body)
        ):
            return [count]
        widths = sorted(NARROWEST if choice.option.face else natural_width(choice) for choice in self.body)
        usual = min(max(widths[count * 4 // 5], NARROWEST), USUAL)
        fewest, most = (min(count, max(1, int(self.width / width))) for width in (usual, NARROWEST))
        return [math.ceil(count / math.ceil(count / columns)) for columns in range(fewest, most + 1)]

    def _heading(self, box: Box) -> None:
        theme, prompt = self.canvas.theme, self.draft.prompt
        title, detail = box.middle(box.width, self.title_height + self.detail_height).cut_top(
            self.title_height
        )
        self.canvas.text(prompt.title, title, TITLE_SIZE, theme.ink, theme.display)
        self.canvas.text(prompt.detail, detail, DETAIL_SIZE, theme.quiet, PLAIN)

    def _field(self, box: Box) -> None:
        canvas, draft = self.canvas, self.draft
        canvas.plate(box, Plate(canvas.theme.well, canvas.theme.accent, 2, 8))
        hint = {"keypad": f"{draft.prompt.minimum} to {draft.prompt.maximum}", "list": "Enter sends"}.get(
            draft.form, ""
        )
        aside, line = box.inset(14, 4).cut_right(text_width(hint, 18, PLAIN), 8)
        canvas.text(hint, aside, 18, canvas.theme.quiet, PLAIN)
        size = min(34, max(20, (line.width - 8) / text_width(draft.text, 100) * 100))
        shown = draft.text
        while shown and text_width(shown, size) > line.width - 6:
            shown = shown[1:]
        words, after = line.cut_left(text_width(shown, size), 2)
        if draft.selected and shown:
            canvas.fill(words.inset(-3, 4), canvas.theme.accent + "44", 4)
        canvas.text(shown, words, size, canvas.theme.ink)
        canvas.fill(after.cut_left(3)[0].inset(0, 8), canvas.theme.accent)

    def _grid(self, box: Box) -> None:
        first, last = 0, len(self.body)
        slots = min(last, self.rows * self.columns)
        if last > slots:
            pager, box = box.cut_bottom(self.row_height, GAP)
            slots -= self.columns
            first = min(self.draft.at, last - 1) // slots * slots
            self._pager(pager, first // slots, slots)
        widest = WIDEST
        if all(
            choice.option.face and choice.role != "item" and not choice.option.detail for choice in self.body
        ):
            widest = round(self.row_height * (1 if self.body[0].option.face.isdigit() else 0.8))
        cells = box.middle(self.columns * (widest + GAP), box.height).cells(
            slots, self.columns, GAP, centred=not self.draft.columns
        )
        for choice, cell in zip(self.body[first:], cells, strict=False):
            self._key(cell, choice)

    def _pager(self, box: Box, page: int, slots: int) -> None:
        pages = math.ceil(len(self.body) / slots)
        earlier, count, later = box.middle(660, box.height).cells(3, 3, GAP)
        self._key(earlier, Choice.of("page", str((page - 1) % pages * slots), "◀ Earlier"))
        self.canvas.text(f"Page {page + 1} of {pages}", count, 20, self.canvas.theme.quiet, align="centre")
        self._key(later, Choice.of("page", str((page + 1) % pages * slots), "More ▶"))

    def _keyboard(self, box: Box) -> None:
        rows = self.draft.keyboard
        box = box.middle(1000, box.height)
        for choices, row in zip(rows, box.cells(len(rows), 1, GAP), strict=True):
            weights = [3.0 if choice.option.key == " " else 1.0 for choice in choices]
            if choices[0].role == "letter":
                row = row.middle(row.width * len(choices) / self.columns, row.height)
            for choice, cell in zip(choices, row.shares(weights, GAP), strict=True):
                self._key(cell, choice)

    def _row(self, box: Box, choices: list[Choice]) -> None:
        for choice, cell in zip(
            choices, box.shares([_roomy(choice) for choice in choices], GAP), strict=True
        ):
            self._key(cell, choice)

    def _key(self, box: Box, choice: Choice) -> None:
        draw_key(self.canvas, box, choice, self.draft, lit=choice == self.lit)


def _roomy(choice: Choice) -> float:
    return min(max(natural_width(choice), 110 if choice.option.minor else 200), 340)
