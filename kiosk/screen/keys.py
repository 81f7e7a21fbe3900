"""How one choice looks: a button, a card, a die or a key of the on-screen keyboard."""

from kiosk.screen.art import cards, dice
from kiosk.screen.art.lettering import PLAIN
from kiosk.screen.art.shapes import Colour
from kiosk.screen.box import Box
from kiosk.screen.canvas import Canvas, text_width
from kiosk.screen.draft import Choice, Draft

GAP = 8
LABEL_SIZE, MINOR_SIZE, DETAIL_SIZE = 26, 20, 18


def natural_width(choice: Choice) -> float:
    option = choice.option
    label = text_width(option.label, MINOR_SIZE if option.minor else LABEL_SIZE)
    margin = 36 if option.minor else 56
    return max(label, text_width(option.detail, DETAIL_SIZE, PLAIN)) + margin + 30 * (choice.role == "item")


def draw_key(canvas: Canvas, box: Box, choice: Choice, draft: Draft, lit: bool) -> None:
    theme, option = canvas.theme, choice.option
    canvas.target(box.inset(-GAP / 2), choice)
    quiet = option.minor or choice.role in ("page", "shift", "erase", "alphabet")
    ticked = choice.role == "item" and option.key in draft.ticked
    style = theme.lit_button if lit else theme.minor_button if quiet else theme.button
    if not lit and (ticked or choice.role == "confirm" or option.key == draft.alphabet.label):
        style = style._replace(edge=theme.accent, line=3)
    ink = theme.on_gold if lit else theme.ink
    inner = box.cut_bottom(style.drop)[1].inset(min(12, box.width * 0.08), 4)
    if lit or not option.face or choice.role == "item":
        canvas.plate(box.inset(-5) if option.face and choice.role != "item" else box, style)
    if choice.role == "item":
        tick, inner = inner.cut_left(32, 4)
        canvas.icon("ticked" if ticked else "unticked", tick, ink)
    if option.face:
        _face(canvas, inner if choice.role == "item" else box.inset(2), choice, ink)
    elif choice.role in ("erase", "shift"):
        canvas.caption(choice.role, option.label * (box.width > 110), inner, 22, ink, "centre")
    else:
        if lit and choice.role == "option" and box.width >= natural_width(choice) - 1:
            canvas.icon(
                "turn",
                box.inset(0, style.drop)
                .cut_left(7)[1]
                .cut_left(11 if quiet else 16)[0]
                .moved(0, -style.drop / 2),
                ink,
            )
        _words(canvas, inner, choice, ink, ink if lit else theme.quiet)


def _words(canvas: Canvas, box: Box, choice: Choice, ink: Colour, quiet: Colour) -> None:
    option = choice.option
    size = MINOR_SIZE if option.minor or choice.role in ("page", "alphabet") else LABEL_SIZE
    if len(option.label) <= 3 and choice.role in ("letter", "value"):
        size = 32
    if option.detail:
        room = 40 if box.height >= 72 and text_width(option.detail, DETAIL_SIZE, PLAIN) > box.width else 21
        detail, box = box.middle(box.width, size * 1.3 + room).cut_bottom(room)
        canvas.text(option.detail, detail, DETAIL_SIZE, quiet, PLAIN, "centre")
    canvas.text(option.label, box, size, ink, align="centre")


def _face(canvas: Canvas, box: Box, choice: Choice, ink: Colour) -> None:
    option = choice.option
    # Backs are all alike, so only their words tell them apart.
    words = option.detail or (option.label if option.face == "BACK" else "")
    if words and box.width > box.height * 1.3:
        box, beside = box.cut_left(box.height * 0.85, 4)
        canvas.text(words, beside, 22, ink)
    elif words:
        under, box = box.cut_bottom(20)
        canvas.text(words, under, DETAIL_SIZE, ink, align="centre")
    if option.face.isdigit():
        picture = dice.die(int(option.face), canvas.pixels(min(box.width, box.height) * 0.92))
    else:
        height = canvas.pixels(min(box.height, box.width / cards.ASPECT))
        picture = cards.card(None if option.face == "BACK" else option.face, height, jumbo=True)
    canvas.put(picture, box.centre)
