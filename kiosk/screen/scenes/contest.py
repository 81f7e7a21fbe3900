"""What cards and dice share: the banner, and the panel that frames each hand or side."""

from collections.abc import Iterable
from typing import NamedTuple

from kiosk.games.scenes import Source, Standing
from kiosk.screen import motion
from kiosk.screen.art.lettering import PLAIN
from kiosk.screen.art.shapes import Plate
from kiosk.screen.box import Box
from kiosk.screen.canvas import Canvas, caption_width, text_width
from kiosk.screen.theme import ALARM

BADGE_FILL = "#23263a"
STANDINGS = {"winner": "Wins", "loser": "Loses", "tie": "Tie", "bust": "Bust", "out": "Out", "turn": "Up now"}


def banner(canvas: Canvas, area: Box, title: str, headline: str, detail: str, number: int) -> Box:
    """The outcome, or until there is one the title, in the same room so that nothing jumps."""
    theme = canvas.theme
    tall = canvas.portrait and area.height > 500
    box, area = area.cut_top(104 if tall else 66 if area.height > 300 else 44, 8)
    began = canvas.cues.since("headline", (number, headline), "outcome" if headline else "")
    first_sprite = len(canvas.sprites)
    words, ink, size = (headline, theme.on_gold, 46) if headline else (title, theme.ink, 36)
    if headline:
        lit = theme.lit_button if theme.panel.drop == 0 else theme.lit_button._replace(fill=theme.accent)
        ink = theme.on_gold if theme.panel.drop == 0 else "#ffffff"
        canvas.plate(box, lit)
    inner = box.inset(16, 5).moved(0, -theme.panel.drop / 2)
    size = min(size, round(inner.height * 0.85))
    widths = [text_width(words, size, theme.display), text_width(detail, 26)]
    if not detail:
        canvas.text(words, inner, size, ink, theme.display, "centre")
    elif tall or (sum(widths) > inner.width * 1.25 and inner.height > 50):
        under, over = inner.cut_bottom(inner.height * 0.41)
        canvas.text(words, over, size, ink, theme.display, "centre")
        canvas.text(detail, under, 26, ink, align="centre")
    else:
        left, right = inner.middle(sum(widths) + 28, inner.height).shares(widths, 26)
        canvas.text(words, left, size, ink, theme.display, "right")
        canvas.text(detail, right, 26, ink)
    if headline:
        canvas.animate_from(first_sprite, motion.slide(began - 0.01, 0, -canvas.pixels(16), 0.2))
    return area


class Contender(NamedTuple):
    name: str
    note: str
    total: int | None
    standing: Standing
    up: bool
    status: str
    sources: Iterable[Source | None]
    place: str
    fix: str | None


def zoom(box: Box) -> float:
    """How large a panel's lettering is, beside that of two on a wide screen."""
    return max(0.58, min(box.width / 470, box.height / 350, 1.1))


def frame(canvas: Canvas, box: Box, contender: Contender) -> Box:
    """Draw the panel with its name, total, standing and sources, and return the room in the middle."""
    theme, scale = canvas.theme, zoom(box)
    won = contender.standing == "winner"
    canvas.plate(box, theme.winning_panel if won else theme.lit_panel if contender.up else theme.panel)
    inner = box.cut_bottom(theme.panel.drop)[1].inset(18 * scale, 13 * scale)
    head, inner = inner.cut_top(min(70 * scale, inner.height * 0.4), 6 * scale)
    if contender.total is not None:
        total, head = head.cut_right(
            max(96 * scale, text_width(str(contender.total), 62 * scale, theme.display) + 20 * scale), 8
        )
        _total(canvas, total, contender)
    if contender.note:
        note, head = head.cut_bottom(max(17, head.height * 0.38))
        canvas.text(contender.note, note, max(16, 21 * scale), theme.quiet, PLAIN)
    canvas.text(
        contender.name,
        head,
        38 * scale,
        theme.quiet if contender.standing == "out" else theme.ink,
        theme.display,
    )
    foot, inner = inner.cut_bottom(max(25, 38 * scale), 8 * scale)
    _foot(canvas, foot, contender, scale)
    return inner


def _total(canvas: Canvas, box: Box, contender: Contender) -> None:
    theme, standing = canvas.theme, contender.standing
    fill, ink = {"winner": (theme.gold, theme.on_gold), "bust": (ALARM, "#ffffff")}.get(
        standing, (theme.well, theme.ink)
    )
    edge = theme.lit_button.edge if standing == "winner" else ""
    canvas.plate(box, Plate(fill, edge, 2.5, theme.button.radius))
    canvas.text(str(contender.total), box.inset(4, 0), box.height * 0.88, ink, theme.display, "centre")
    canvas.fixable(box, contender.fix, f"{contender.name}: {contender.total}")


def _foot(canvas: Canvas, box: Box, contender: Contender, scale: float) -> None:
    theme, size, small = canvas.theme, max(17, 25 * scale), max(16, 18 * scale)
    standing = "turn" if contender.up else contender.standing
    status = contender.status or STANDINGS.get(standing, "")
    needed = min(caption_width(status, size) + 24 * scale, box.width * 0.85) if status else 0
    sources = list(dict.fromkeys(source for source in contender.sources if source))
    tags: list[tuple[str, str]] = [(source, source.capitalize()) for source in sources]
    if contender.place:
        tags.append(("ready", f"{contender.place.capitalize()} side"))
    if needed + sum(caption_width(words, small) + 10 for _, words in tags) > box.width:
        tags = [(icon, "" if icon in sources else contender.place) for icon, _ in tags]
    for icon, words in tags:
        tag, box = box.cut_right(caption_width(words, small), 10)
        canvas.caption(icon, words, tag, small, theme.quiet)
    if not standing:
        canvas.text(status, box, size, theme.quiet)
        return
    fill, ink = {
        "winner": (theme.gold, theme.on_gold),
        "turn": (theme.ink, theme.sheet.fill),
        "bust": (ALARM, "#ffffff"),
    }.get(standing, (theme.well, theme.bad if standing == "loser" else theme.ink))
    pill = box.cut_left(min(needed, box.width))[0]
    canvas.fill(pill, fill, theme.button.radius)
    canvas.caption(standing, status, pill.inset(10 * scale, 1), size, ink, "centre")
