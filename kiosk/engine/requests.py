"""Requests for the cards and dice that a game is waiting for. The table finds the values."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from kiosk.engine.cards import DECK
from kiosk.engine.dialogs import Ask
from kiosk.engine.dice import ThrownDie
from kiosk.engine.events import Events
from kiosk.engine.groups import Label, Layout
from kiosk.engine.scenes import Source

Stage = Literal["playing", "showdown", "scored"]


@dataclass(frozen=True)
class Roll:
    """Dice as they were given to the table."""

    source: Source
    faces: tuple[int, ...] = ()
    total: int | None = None
    """A typed sum, in place of faces."""


@dataclass(frozen=True, kw_only=True)
class DiceRequest:
    """A pool of like dice that is to be thrown."""

    name: str
    count: int
    sides: int
    source: Source
    rollers: frozenset[str]
    """The viewers who may roll or type these dice."""
    shares: tuple[tuple[str, int], ...]
    """Each owner's stream, and how many of the dice are theirs.

    A stream names one owner's roll or hand. It must be new for each, and the same again after an undo,
    so that software gives the same values.
    """
    take: Callable[[Roll], Events]
    """Judge the roll and return its events, or raise Refused."""
    counting: Literal["sum", "sixes", "faces"] = "sum"
    part: int = 0
    parts: int = 1
    """Which part of the tray is theirs, of how many. Pools that share a part are thrown in turn."""
    secret: bool = False
    """A hidden foe's, whose count must not be shown."""
    batches: bool = False
    """Whether some of the dice may come now and the rest later, unasked."""
    thrown: int = 0
    """Dice of the same pool that came in an earlier batch."""
    thrown_in_software: int = 0
    automatic: bool = False
    """Software rolls it at once, with no press."""
    reserved: bool = False
    """Software rolls it only on a press for its own seat, since its owner may still be choosing."""

    @property
    def stream(self) -> str:
        return "+".join(stream for stream, _ in self.shares)


@dataclass(frozen=True, kw_only=True)
class CardRequest:
    """One card that the kiosk will know from the moment that it is dealt."""

    name: str
    owner: str
    face_up: bool
    source: Source
    dealers: frozenset[str]
    """The viewers who may type this card."""
    stream: str
    take: Callable[[str, Source], Events]
    held: tuple[str, ...] = ()
    """What this hand has been dealt so far."""
    deck: tuple[str, ...] = DECK
    """What software may deal."""
    type_several: Callable[[Sequence[str]], Events] | None = None
    """Take this card and the hand's next, typed in one line, or raise Refused."""


Codes = tuple[str, ...]
"""Cards, by their codes."""


@dataclass(frozen=True, eq=False)
class HandRequest:
    """Real cards, of which the kiosk learns only those that are turned face up.

    Its functions take the cards that were dealt face up, and those that have been turned over since.
    Any `Events` that they take come first in the same action, so that a shared deck gives each card once.
    """

    name: str
    owner: str
    source: Source
    part: int
    parts: int
    """Which part of the tray is theirs, of how many."""
    stage: Stage
    earlier: Codes
    """The cards of whichever hands had the tray before it."""
    fixes: tuple[tuple[str, str], ...]
    """What the camera took a card for, and what it is; "" if it was never there."""
    face_up: Codes
    turned: Codes
    """The cards that were dealt face down, and that everyone has since seen."""
    opening: tuple[bool, ...]
    """Whether each of the first cards is face up. If all are, or none, so is every later one."""
    most: int
    """How many cards it may come to have."""
    tellers: frozenset[str]
    """The viewers who may type this hand."""
    stream: str
    worth: Callable[[Codes, Codes], object]
    """Return something that is equal for two hands if, played at their best, they would score alike."""
    could_change: Callable[[Codes, Codes], bool]
    """Return whether one more hidden card could change its worth."""
    lay: Callable[[Codes, Codes, Events], Events]
    """Record what is on show before the showdown."""
    call_showdown: Callable[[], Events]
    turn_over: Callable[[Codes, Codes, Events], Events]
    """Record the whole hand, played at its best."""
    type_in: Callable[[Codes | int], Events]
    """Record the cards that its owner says were kept, or just their total."""
    secret: bool = False
    """A hidden foe's, whose `most` must not be shown."""

    def may_gain(self, face_up: Codes, turned: Codes) -> bool:
        """Whether a hand of these cards may draw another, and could be changed by it."""
        return len(face_up + turned) < self.most and self.could_change(face_up, turned)


@dataclass(frozen=True, kw_only=True)
class ThrowRequest:
    """Dice of any standard kinds, anywhere on the tray. They may come a few at a time."""

    name: str
    wanted: tuple[int, ...]
    """The kinds that are due. With none, whatever is thrown will do."""
    thrown: tuple[ThrownDie, ...]
    """The dice that this stream has had already."""
    source: Source
    """Software rolls what is wanted at once."""
    rollers: frozenset[str]
    stream: str
    take: Callable[[Sequence[ThrownDie]], Events]
    call: Callable[[str], Events]
    """Begin a roll from its dice notation, or raise Refused."""


@dataclass(frozen=True, kw_only=True)
class LayoutRequest:
    """Whatever cards are laid on the tray, in the groups that they lie in."""

    rule: str
    """When this changes, the cards that lie there are given again."""
    stream: str
    known: Codes
    """The cards that the game takes to be lying there."""
    settled: bool
    """Whether they have a result, so that moving them raises no question."""
    fixes: tuple[tuple[str, str], ...]
    """What the camera took a card for, and what it is; "" if it was never there."""
    may_repeat: bool
    """Whether the players may say that they use several decks."""
    labels: tuple[Label, ...]
    take: Callable[[Layout, Ask], Events]
    """Return the events for this layout, or none if it is nothing new. It may ask, or raise Refused."""
    source: Source = "camera"


OwnedRequest = DiceRequest | CardRequest | HandRequest
Request = OwnedRequest | ThrowRequest | LayoutRequest
R = TypeVar("R", bound=Request)


def only(kind: type[R], requests: Iterable[Request]) -> list[R]:
    return [request for request in requests if isinstance(request, kind)]


def die_faces(sides: int) -> tuple[str, ...]:
    return tuple(str(face) for face in range(1, sides + 1))


@dataclass(frozen=True)
class Fixable:
    """A value that a person or a device gave, and so may have got wrong."""

    key: str
    """What a scene's `fix` calls it. It must differ from the key of every option."""
    owner: str
    """The name to show."""
    kind: Literal["die", "any die", "card", "total"]
    """The kind of an "any die" can be fixed too. Its values are made by `kiosk.engine.dice.die_code`."""
    value: str
    """Empty for a card or die that may have been missed altogether."""
    stream: str
    place: int
    """Among the values that came from that stream."""
    change: Callable[[str | None], Events]
    """Return the events that correct it. None takes it away: a cocked die, or a card that was never there."""
    sides: int = 6
    """For a die."""
    sixes: bool = False
    """For a total: whether only sixes count towards it."""
