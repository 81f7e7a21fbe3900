"""The tray as the shared screen shows it: its last picture, with each piece outlined and labelled."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from math import dist

from kiosk.engine.cards import spell
from kiosk.engine.groups import Label
from kiosk.engine.requests import DiceRequest, HandRequest
from kiosk.inputs import sorting
from kiosk.inputs.corrected import Card, faces
from kiosk.inputs.grouping import box_around
from kiosk.inputs.naming import kind_of, label
from kiosk.inputs.tray import TrayInput
from kiosk.pages.scenes import Marking, TrayPicture
from kiosk.table.views import TrayView
from kiosk.vision.reading import BACK, Detection
from kiosk.vision.track.settled import Settled
from kiosk.vision.track.thresholds import NEARLY_UNDER_SIZES

LONGEST_TAG = 8
"""In letters. A longer one would hide the dice beside it."""


def tray_view(tray: TrayInput) -> TrayView:
    requests: list[DiceRequest | HandRequest] = [*sorting.next_up(tray.pools).values(), *tray.cards.hands]
    names, parts = {one.part: one.name for one in requests}, requests[0].parts if requests else 1
    owners = tuple(names.get(part, "") for part in range(parts)) if parts > 1 else ()
    return TrayView(tray.lamp, tray.layout, _picture(tray), owners)


def _picture(tray: TrayInput) -> TrayPicture | None:
    asked = tray.dice.in_question(tray.pools) or tray.any_throw.queued
    if (settled := asked or tray.last) is None:
        return None
    if settled.reading.kind == "dice":
        in_doubt = asked or settled in tray.dice.unclaimed
        letters = sorting.doubtful(settled, tray.pools, tray.layout) if in_doubt else {}
        strays = tray.dice.strays(asked, tray.pools, tray.layout) if asked else {}
        return TrayPicture(settled.still, _of_dice(settled, letters, strays))
    about = tray.question.about if tray.question else ()
    if tray.any_cards.request:
        cards = _of_cards(tray.any_cards.cards, tray.any_cards.doubtful(), about)
        hands = () if tray.question else _of_hands(tray.any_cards.groups(), tray.any_cards.request.labels)
        return TrayPicture(settled.still, (*cards, *hands))
    if not tray.cards.hands:
        return None  # Any cards there belong to hands that are meant to be hidden.
    return TrayPicture(settled.still, _of_cards(tray.cards.cards, tray.cards.doubtful(), about))


def _of_dice(
    settled: Settled, letters: Mapping[Detection, str], strays: sorting.Strays
) -> tuple[Marking, ...]:
    def marking(die: Detection) -> Marking:
        if not (die.sure and die.value) or die in letters:
            return _doubt(die, letters)
        if die in strays:
            name = strays[die].name
            short = f"{name}'s" if len(name) <= LONGEST_TAG else f"{name[: LONGEST_TAG - 1].rstrip()}…"
            return Marking(die.outline, short, "doubt")
        return Marking(die.outline, label(kind_of(die), int(die.value)), "sure")

    thrown = map(marking, settled.reading.objects)
    return (*thrown, *(Marking(die.outline, "", "leftover") for die in settled.leftovers))


def _of_cards(
    cards: Sequence[Card], letters: Mapping[Detection, str], asked: Sequence[Detection]
) -> tuple[Marking, ...]:
    """Mark as doubts too the cards `asked` about, and a back almost under a face, which may be overlooked."""

    def marking(card: Card) -> Marking:
        seen = card.seen
        if card.value is None or seen in letters:
            return replace(_doubt(seen, letters), card_letter=letters.get(seen, ""))
        if card.value != BACK:
            return Marking(seen.outline, spell(card.value), "doubt" if seen in asked else "sure")
        gaps = (dist((seen.x, seen.y), (other.seen.x, other.seen.y)) for other in cards if other.is_face)
        overlooked = any(gap < NEARLY_UNDER_SIZES * seen.size for gap in gaps)
        return _doubt(seen, letters) if overlooked or seen in asked else Marking(seen.outline, "", "sure")

    return tuple(map(marking, cards))


def _of_hands(groups: Sequence[Sequence[Card]], labels: Sequence[Label]) -> Iterator[Marking]:
    """Put each label around its cards, if they all lie in one group."""
    unlabelled = [list(group) for group in groups]
    for codes, text, won in sorted(labels, key=lambda one: -len(one.cards)):
        group = next((one for one in unlabelled if Counter(codes) <= faces(one)), None)
        if group and codes:
            own = [card for card in group if card.value in codes]
            group[:] = [card for card in group if card not in own]
            box = box_around([card.seen for card in own])
            yield Marking(box, f"★ {text}" if won else text, "winner" if won else "hand")


def _doubt(piece: Detection, letters: Mapping[Detection, str]) -> Marking:
    return Marking(piece.outline, f"{letters.get(piece, '')}?", "doubt")
