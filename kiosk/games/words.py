"""Small pieces of English."""

from collections.abc import Iterable


def counted(number: int, one: str, many: str = "") -> str:
    """
    >>> counted(1, "card"), counted(2, "die", "dice")
    ('1 card', '2 dice')
    """
    return f"{number} {one if number == 1 else many or one + 's'}"


def dice(number: int) -> str:
    return counted(number, "die", "dice")


def listed(names: Iterable[str]) -> str:
    """
    >>> listed(["Vera", "Moss", "Dutch"])
    'Vera, Moss and Dutch'
    """
    *first, last = list(names) or ["nobody"]
    return f"{', '.join(first)} and {last}" if first else last


def percent(chance: float) -> str:
    """Round, but never to a certainty that isn't one.

    >>> percent(0.7428), percent(0.9999), percent(0.0001), percent(0)
    ('74%', 'over 99%', 'under 1%', '0%')
    """
    if 0.995 <= chance < 1:
        return "over 99%"
    return "under 1%" if 0 < chance <= 0.005 else f"{chance:.0%}"


def dotted(*parts: str) -> str:
    return " · ".join(part for part in parts if part)
