"""Who has been lucky, and whether the dice and cards look fair. It uses only what everybody saw."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import Any

from kiosk.games import catalogue
from kiosk.games.events import Event
from kiosk.games.fortune import Fortune
from kiosk.games.game import Game
from kiosk.games.viewers import DIRECTOR
from kiosk.table.fairness import verdict
from kiosk.table.views import FaceChart, Luck, LuckScene


def luck_scene(game: Game[Any], events: Iterable[Event[Any]]) -> LuckScene:
    """Replay a campaign's standing events. The luckiest comes first, and all foes count as the Director."""
    rules = catalogue.module(game.key, "luck")
    fortunes: list[Fortune] = rules.fortunes(_story(game.blank, events))
    players = [Luck(name, _edge(own), rules.summary(own)) for name, own in _by_player(fortunes)]
    seen = Counter((face, source == "software") for fortune in fortunes for face, source in fortune.faces)
    charts = []
    for title, by_software in zip(rules.CHART_TITLES, (False, True), strict=True):
        counts = tuple(seen[face, by_software] for face in rules.FACES)
        charts.append(FaceChart(title, rules.FACES, counts, verdict(counts)))
    return LuckScene(tuple(sorted(players, key=lambda luck: -luck.edge)), tuple(charts))


def _story(state: Any, events: Iterable[Event[Any]]) -> Iterator[tuple[Event[Any], Any]]:
    for event in events:
        state = event.apply(state)
        yield event, state


def _by_player(fortunes: Iterable[Fortune]) -> list[tuple[str, list[Fortune]]]:
    names = {DIRECTOR: "The Director"}
    by_seat = defaultdict(list)
    for fortune in fortunes:
        if who := fortune.who:
            names[who.id] = who.name
            by_seat[who.id if who.is_player else DIRECTOR].append(fortune)
    return [(names[seat], own) for seat, own in by_seat.items()]


def _edge(own: Sequence[Fortune]) -> float:
    variance = sum(fortune.variance for fortune in own)
    return sum(fortune.got - fortune.par for fortune in own) / sqrt(variance) if variance else 0.0
