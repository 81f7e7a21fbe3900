"""A Conflict: each hand as cards on the table."""

from kiosk.games.scenes import ConflictScene, ShownCard, ShownHand, Source
from kiosk.screen import motion
from kiosk.screen.art import cards
from kiosk.screen.art.lettering import PLAIN
from kiosk.screen.art.shapes import faded
from kiosk.screen.box import Box
from kiosk.screen.canvas import Canvas
from kiosk.screen.scenes.contest import BADGE_FILL, Contender, banner, frame, zoom
from kiosk.screen.theme import ALARM

JUMBO_BELOW = 120
LEAST_SHOWING = 0.5
"""The share of an overlapped card's width that stays in view."""


def draw(canvas: Canvas, area: Box, scene: ConflictScene) -> None:
    area = banner(canvas, area, scene.title, scene.headline, scene.detail, scene.number)
    boxes = area.tiles(len(scene.hands), 1.4, 10, most=(760, 520))
    # All the panels come first, so that a card in flight passes over them.
    rooms = [_panel(canvas, box, hand) for box, hand in zip(boxes, scene.hands, strict=True)]
    longest = max((len(hand.cards) for hand in scene.hands), default=0)
    for seat, (room, hand) in enumerate(zip(rooms, scene.hands, strict=True)):
        if hand.cards:
            _fan(canvas, room, hand, seat, scene.number, _card_height(room, longest))
        elif hand.total is not None:
            canvas.text(
                str(hand.total), room, room.height * 0.8, canvas.theme.quiet, canvas.theme.display, "centre"
            )
            canvas.fixable(room, hand.fix, f"{hand.name}: {hand.total}")


def _panel(canvas: Canvas, box: Box, hand: ShownHand) -> Box:
    sources: list[Source | None] = [card.source for card in hand.cards] if hand.cards else [hand.source]
    up = hand.standing == "turn"
    room = frame(
        canvas,
        box,
        Contender(
            hand.name, hand.note, hand.total, hand.standing, up, hand.status, sources, hand.place, hand.fix
        ),
    )
    if hand.hint:
        size = max(16, 20 * zoom(box))
        hint, room = room.cut_bottom(size * 1.25, 2)
        canvas.text(hand.hint, hint, size, canvas.theme.accent, PLAIN, "centre")
    return room


def _card_height(room: Box, count: int) -> float:
    overlapped = min(room.height, room.width / cards.ASPECT / (1 + LEAST_SHOWING * (count - 1)))
    if overlapped >= JUMBO_BELOW:
        return min(overlapped, 340)
    return min(overlapped, room.width / cards.ASPECT / count)


def _fan(canvas: Canvas, room: Box, hand: ShownHand, seat: int, number: int, height: float) -> None:
    count, width = len(hand.cards), height * cards.ASPECT
    step = min(width * 1.07, (room.width - width) / max(1, count - 1))
    first = room.middle(width + step * (count - 1), height).cut_left(width)[0]
    mixed = len({card.source for card in hand.cards}) > 1
    for place, card in enumerate(hand.cards):
        box, first_sprite = first.moved(step * place, 0), len(canvas.sprites)
        arrival = _arrival(canvas, box, card, (seat, place), number)
        picture = cards.card(card.code, canvas.pixels(height), height < JUMBO_BELOW)
        canvas.put(faded(picture, 0.35) if card.discarded else picture, box.centre)
        canvas.animate_from(first_sprite, arrival)
        showing = box if place == count - 1 else box.cut_left(min(step, width))[0]
        canvas.fixable(showing, card.fix, f"{hand.name}: {card.code or 'back'}")
        _badges(canvas, showing, card, mixed)
        canvas.animate_from(first_sprite + 1, motion.slide(arrival.start + arrival.seconds, 0, 0, 0.01))


def _arrival(canvas: Canvas, box: Box, card: ShownCard, slot: tuple[int, int], number: int) -> motion.Motion:
    seat, place = slot
    dealt = canvas.cues.since(("dealt", slot), number, "deal")
    turned = canvas.cues.since(("turned", slot), (number, card.code is None))
    if turned > dealt and card.code:
        canvas.cues.since(("turn heard", slot), turned, "deal")
        return motion.turn_over(turned + 0.03 * place, cards.card(None, canvas.pixels(box.height)))
    delay = 0.02 * seat + 0.08 * (place == 1)
    across, down = canvas.box.centre[0] - box.centre[0], -box.centre[1]
    return motion.slide(dealt + delay - 0.02, across * canvas.scale, down * canvas.scale)


def _badges(canvas: Canvas, box: Box, card: ShownCard, mixed: bool) -> None:
    size = max(20, min(40, box.height * 0.2))
    if card.discarded:
        canvas.badge("bust", box.centre, size * 1.3, ALARM)
    elif card.code and not card.face_up:
        canvas.badge("hidden", (box.centre[0], box.bottom - size * 0.3), size, BADGE_FILL)
    if mixed:
        canvas.badge(card.source, (box.x + size * 0.4, box.bottom - size * 0.3), size, BADGE_FILL)
