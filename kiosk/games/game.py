"""All that the table needs to know of a game. A new game is one folder that builds one of these."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, ParamSpec, Protocol, TypeVar

from kiosk.games.asking import Ask, Choice
from kiosk.games.cast import Member
from kiosk.games.chance import Due, Fixable, Roll
from kiosk.games.events import Event, Events
from kiosk.games.scenes import Scene, Sheet, ShownCard
from kiosk.games.viewers import Seating

P = ParamSpec("P")
T = TypeVar("T")

GameKey = Literal["criminal-element", "risus"]
Flow = Callable[[Ask], Events]
Action = Choice[Flow]


def at_once(move: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> Callable[[Ask], T]:
    """Make a flow that has nothing to ask, and makes its move only when it is chosen."""
    return lambda _ask: move(*args, **kwargs)


def giving(outcome: T) -> Callable[[Ask], T]:
    """Make a flow whose outcome is known already."""
    return lambda _ask: outcome


def choosing(title: str, actions: Sequence[Choice[Callable[[Ask], T]]]) -> Callable[[Ask], T]:
    """Make a flow that offers other flows."""
    return lambda ask: ask.one(title, actions)(ask)


@dataclass(frozen=True)
class Turn:
    """What the game puts to one viewer now. The table adds the ways to give cards and dice."""

    title: str
    detail: str = ""
    actions: Sequence[Action] = ()
    columns: int = 0
    secret: tuple[str, tuple[ShownCard, ...]] | None = None
    """The name and cards of a hand that may be peeked at on the shared screen."""


class Campaign(Protocol):
    """The part of a game's state that the table reads."""

    @property
    def cast(self) -> Sequence[Member]: ...

    @property
    def night(self) -> int: ...

    @property
    def busy(self) -> bool:
        """Whether a conflict is under way."""


S = TypeVar("S", bound=Campaign)


@dataclass(frozen=True)
class Game(Generic[S]):
    key: GameKey
    plays_with: Literal["cards", "dice"]
    blank: S
    events: Sequence[type[Event[S]]]
    found: Callable[[Ask, bool, bool], Events]
    """Start a campaign, given whether it is a quick start and whether a machine deals."""
    follow: Callable[[S], Events]
    """What the rules do next without being asked. The table applies it until there is none."""
    due: Callable[[S, Seating], Sequence[Due]]
    fixables: Callable[[S, Seating], Sequence[Fixable]]
    turn: Callable[[S, Seating], Turn]
    menu: Callable[[S, Seating], Sequence[Action]]
    scene: Callable[[S, Seating], Scene]
    sheets: Callable[[S, Seating], Sequence[Sheet]]
    """The characters that this viewer plays."""
    newcomer: Callable[[str], Member]
    """A blank character with this name, for a player who is taking a seat."""
    enlist: Callable[[S, Any], Events]
    """Check and save one of this game's characters: a new one if it has no id."""
    new_night: Callable[[S], Events]
    claim: Callable[[S, Seating, Roll, Ask], Events] | None = None
    """Put a throw that nobody asked for to use."""
