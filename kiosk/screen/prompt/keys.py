"""How one choice looks: a button, a card, a die or a key of the on-screen keyboard."""

from kiosk.screen.art import cards, dice
from kiosk.screen.art.lettering import PLAIN
from kiosk.screen.art.shapes import Colour, Plate
from kiosk.screen.box import Box
from kiosk.screen.canvas import Canvas, text_width
from kiosk.screen.draft import Choice, Draft

GAP = 8
LABEL_SIZE, MINOR_SIZE, DETAIL_SIZE = 26, 20, 18


def natural_width(choice: Choice) -> float:
    option = choice.option
    label = text_width(option.label, MINOR_SIZE if option.minor else LABEL_SIZE)
    margin = 36 if option.minor else 56
    tick = 30 if choice.role == "item" else 0
    return max(label, text_width(option.detail, DETAIL_SIZE, PLAIN)) + margin + tick


def is_bare_face(choice: Choice) -> bool:
    """A card or die that is its own button."""
    return bool(choice.option.face) and choice.role != "item" and not _words_for_face(choice)


class Keys:
    def __init__(self, canvas: Canvas, draft: Draft) -> None:
        self.canvas, self.draft = canvas, draft
        self._highlighted = draft.lit

    def draw(self, box: Box, choice: Choice) -> None:
        canvas, option, lit = self.canvas, choice.option, choice == self._highlighted
        canvas.target(box.inset(-GAP / 2), choice)
        style, ink = self._style(choice), canvas.theme.on_gold if lit else canvas.theme.ink
        if is_bare_face(choice):
            if lit:
                canvas.plate(box.inset(-5), style)
            self._face(box.inset(2), choice, ink)
            return
        canvas.plate(box, style)
        top = box.cut_bottom(style.drop)[1]
        inner = top.inset(min(12, box.width * 0.08), 4)
        if choice.role == "item":
            tick, inner = inner.cut_left(32, 4)
            canvas.icon("ticked" if option.key in self.draft.ticked else "unticked", tick, ink)
        elif lit and _takes_arrow(choice) and box.width >= natural_width(choice) - 1:
            canvas.icon("turn", top.inset(7, 0).cut_left(17)[0], ink)
        if option.face:
            self._face(inner, choice, ink)
        elif choice.role in ("erase", "shift"):
            canvas.caption(choice.role, option.label if box.width > 110 else "", inner, 22, ink, "centre")
        else:
            self._words(inner, choice, ink, ink if lit else canvas.theme.quiet)

    def _style(self, choice: Choice) -> Plate:
        theme, draft, key = self.canvas.theme, self.draft, choice.option.key
        if choice == self._highlighted:
            return theme.lit_button
        quiet = choice.option.minor or choice.role in ("page", "shift", "erase", "alphabet")
        style = theme.minor_button if quiet else theme.button
        switched_on = {
            "item": key in draft.ticked,
            "alphabet": key == draft.alphabet.label,
            "shift": draft.shifted,
            "confirm": True,
        }
        return style._replace(edge=theme.accent, line=3) if switched_on.get(choice.role) else style

    def _words(self, box: Box, choice: Choice, ink: Colour, quiet: Colour) -> None:
        option = choice.option
        size = MINOR_SIZE if option.minor or choice.role in ("page", "alphabet") else LABEL_SIZE
        if len(option.label) <= 3 and choice.role in ("letter", "value"):
            size = 32
        if option.detail:
            wraps = box.height >= 72 and text_width(option.detail, DETAIL_SIZE, PLAIN) > box.width
            room = 40 if wraps else min(21, box.height * 0.45)
            lines = 1 if text_width(option.label, DETAIL_SIZE) <= box.width else 2
            detail, box = box.middle(box.width, lines * size * 1.3 + room).cut_bottom(room)
            self.canvas.text(option.detail, detail, DETAIL_SIZE, quiet, PLAIN, "centre")
        self.canvas.text(option.label, box, size, ink, align="centre")

    def _face(self, box: Box, choice: Choice, ink: Colour) -> None:
        canvas, face, words = self.canvas, choice.option.face, _words_for_face(choice)
        if words and box.width > box.height * 1.6:
            box, beside = box.cut_left(box.height, 4)
            canvas.text(words, beside, 22, ink)
        elif words:
            under, box = box.cut_bottom(20)
            canvas.text(words, under, DETAIL_SIZE, ink, align="centre")
        if face.isdigit():
            picture = dice.die(int(face), canvas.pixels(min(box.width, box.height) * 0.92))
        else:
            height = canvas.pixels(min(box.height, box.width / cards.ASPECT))
            picture = cards.card(None if face == "BACK" else face, height, jumbo=True)
        canvas.put(picture, box.centre)


def _takes_arrow(choice: Choice) -> bool:
    return choice.role == "option" and not (choice.option.minor or choice.option.face)


def _words_for_face(choice: Choice) -> str:
    """Backs are all alike, so only their labels tell them apart."""
    option = choice.option
    return option.detail or (option.label if option.face == "BACK" else "")
