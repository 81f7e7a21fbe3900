"""What each game makes of its throws and hands, so that the table can say who has been lucky."""

from dataclasses import dataclass

from kiosk.games.cast import Member
from kiosk.games.scenes import Source


@dataclass(frozen=True)
class Fortune:
    """One scored throw or hand that everybody saw."""

    who: Member | None
    """None where it is nobody's luck alone, so that only its faces count."""
    count: int
    """Dice or hands."""
    got: float
    par: float
    variance: float
    faces: tuple[tuple[str, Source], ...]
