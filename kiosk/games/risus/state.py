"""A Risus campaign at one moment."""

from dataclasses import dataclass, field, replace
from typing import Literal

from kiosk.games.cast import find
from kiosk.games.risus.characters import Character, Skill
from kiosk.games.scenes import Source

Kind = Literal["Check", "Contest", "Combat", "Advancement"]


@dataclass(frozen=True)
class Rules:
    full: bool = False
    odds: bool = True
    batches: bool = False


@dataclass(frozen=True)
class Fighter:
    who: str
    skill: str
    """Empty for someone with no fitting Skill."""
    extra: int = 0
    gear: int = 0
    tools: bool = True
    inappropriate: tuple[str, ...] = ()
    """The Skills that are inappropriate in this fight."""
    pump: int = 0
    luck: int = 0


@dataclass(frozen=True)
class Side:
    """One fighter, or a team with its leader first. Sides in one camp do not attack each other."""

    key: int
    camp: int
    fighters: tuple[Fighter, ...]
    target: int | None = None
    vengeance: bool = False
    leaderless: bool = False
    """Disbanded by the loss of its leader, and yet to say whether it re-forms."""

    @property
    def leader(self) -> Fighter:
        return self.fighters[0]

    @property
    def is_team(self) -> bool:
        return len(self.fighters) > 1


@dataclass(frozen=True)
class Throw:
    side: int
    owners: tuple[str, ...]
    helping: bool
    count: int
    source: Source
    faces: tuple[int, ...] = ()
    total: int | None = None

    @property
    def points(self) -> int:
        if self.total is not None:
            return self.total
        return sum(face for face in self.faces if face == 6 or not self.helping)


@dataclass(frozen=True)
class Loss:
    who: str
    dice: int


@dataclass(frozen=True)
class Score:
    side: int
    name: str
    points: int


@dataclass(frozen=True)
class Exchange:
    throws: tuple[Throw, ...]
    scores: tuple[Score, ...]
    winners: tuple[int, ...]
    """More than one is a tie. None is a failed Check."""
    damage: int = 0
    losses: tuple[Loss, ...] = ()
    volunteer: str | None = None
    overruled: bool = False


@dataclass(frozen=True)
class Bout:
    """A Check, a Contest, a Combat or a roll for advancement."""

    kind: Kind
    sides: tuple[Side, ...]
    difficulty: int = 0
    attacker: int | None = None
    rolling: tuple[int, ...] = ()
    throws: tuple[Throw, ...] = ()
    past: tuple[Exchange, ...] = ()
    """The last few exchanges."""
    turn_taken: bool = False
    owing: int | None = None
    """A team that has lost and must say who takes the damage."""
    unpaid: bool = False
    """The last roll's pumps and Lucky Shots are still to be paid for."""
    victors: tuple[int, ...] | None = None
    """None until it is over."""

    def side(self, key: int) -> Side:
        return next(side for side in self.sides if side.key == key)

    @property
    def fighters(self) -> list[Fighter]:
        return [fighter for side in self.sides for fighter in side.fighters]

    def fighter(self, who: str) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.who == who), None)

    def with_side(self, changed: Side) -> "Bout":
        return replace(self, sides=tuple(changed if old.key == changed.key else old for old in self.sides))

    def with_fighter(self, changed: Fighter) -> "Bout":
        def among(side: Side) -> tuple[Fighter, ...]:
            return tuple(changed if old.who == changed.who else old for old in side.fighters)

        return replace(self, sides=tuple(replace(side, fighters=among(side)) for side in self.sides))


@dataclass(frozen=True)
class Unscored:
    """How things stood just before the last score, for a Fix or an override to return to."""

    bout: Bout
    characters: tuple[Character, ...]
    rolls_made: dict[str, int]


@dataclass(frozen=True)
class State:
    rules: Rules = Rules()
    cast: tuple[Character, ...] = ()
    night: int = 1
    rolls: int = 0
    """How many rounds of throws are behind us."""
    rolls_made: dict[str, int] = field(default_factory=dict)
    """How many of them each character threw in."""
    bout: Bout | None = None
    unscored: Unscored | None = None

    @property
    def busy(self) -> bool:
        return self.bout is not None and self.bout.victors is None

    @property
    def fight(self) -> Bout:
        """The bout, where there must be one."""
        assert self.bout is not None
        return self.bout

    def character(self, who: str) -> Character:
        return find(self.cast, who)

    def characters(self, side: Side) -> list[Character]:
        return [self.character(fighter.who) for fighter in side.fighters]

    def is_secret(self, throw: Throw) -> bool:
        """Whether a hidden foe threw it, so that only its total may be told."""
        return any(self.character(who).hidden for who in throw.owners)

    def skill(self, fighter: Fighter) -> Skill:
        return self.character(fighter.who).skill(fighter.skill) or Skill("No fitting Skill", 0)

    def dice_left(self, fighter: Fighter) -> int:
        return self.skill(fighter).now + fighter.extra

    def standing(self, side: Side) -> list[Fighter]:
        return [fighter for fighter in side.fighters if self.dice_left(fighter)]

    def name(self, side: Side) -> str:
        return self.character(side.leader.who).name + ("'s team" if side.is_team else "")
