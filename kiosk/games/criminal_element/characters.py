"""Characters and their Traits."""

from dataclasses import dataclass
from typing import Literal

from kiosk.errors import Refused
from kiosk.games.asking import LONGEST_NAME
from kiosk.games.cast import MOST_RATINGS, Member, check_names

HIGHEST_RANK = 3
SUGGESTED_RANKS = 10
MOST_POINTS = 99

Role = Literal["Protagonist", "Antagonist", "Supporting Cast", "Lame"]
Harm = Literal["Unhurt", "Hurt", "Badly hurt", "Out"]


@dataclass(frozen=True)
class Trait:
    name: str
    rank: int


@dataclass(frozen=True, kw_only=True)
class Character(Member):
    role: Role = "Protagonist"
    traits: tuple[Trait, ...] = ()
    knack: str = ""
    vice: str = ""
    harm: Harm = "Unhurt"
    drama_points: int | None = None
    """None until the character joins a campaign, which gives its starting amount."""
    collapses_owed: int = 0

    @property
    def is_player(self) -> bool:
        return self.role == "Protagonist"

    @property
    def is_lead(self) -> bool:
        """Only Protagonists and Antagonists have a Knack, a Vice and Drama Points."""
        return self.role in ("Protagonist", "Antagonist")

    @property
    def injury(self) -> str:
        """The harm, where it is worth a mention."""
        return "" if self.harm == "Unhurt" else self.harm


def check(character: Character) -> None:
    name = character.name
    check_names([trait.name for trait in character.traits], "Trait")
    if len(character.traits) > MOST_RATINGS:
        raise Refused(f"{name} can have at most {MOST_RATINGS} Traits.")
    for trait in character.traits:
        if not 1 <= trait.rank <= HIGHEST_RANK:
            raise Refused(f"{name}'s {trait.name} needs a rank from 1 to {HIGHEST_RANK}, not {trait.rank}.")
    if (character.knack or character.vice) and not character.is_lead:
        raise Refused(f"{name} cannot have a Knack or a Vice: only Protagonists and Antagonists do.")
    if max(len(character.knack), len(character.vice)) > LONGEST_NAME:
        raise Refused(f"{name}'s Knack and Vice can each be at most {LONGEST_NAME} letters.")
    for points in (character.drama_points or 0, character.collapses_owed):
        if not 0 <= points <= MOST_POINTS:
            raise Refused(f"{name}'s Drama Points and Collapses must be 0 to {MOST_POINTS}, not {points}.")
