"""A campaign as one self-contained page. It is made from the public history, so anyone may read it."""

import re
from contextlib import closing
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path

import jinja2

from kiosk.games.cast import active
from kiosk.games.catalogue import TITLES
from kiosk.games.events import Line
from kiosk.games.scenes import Sheet
from kiosk.games.viewers import Seating
from kiosk.games.words import counted
from kiosk.table.luck import luck_scene
from kiosk.table.saves.chronicle import Chronicle
from kiosk.table.saves.codec import read_lines
from kiosk.table.saves.folder import campaign_name

_PIECES = re.compile(r"(\b(?:10|[2-9AJQK])[♠♥♦♣]|(?<=threw )[1-6](?: [1-6])*(?= for ))")


@dataclass
class Episode:
    """A conflict and what followed it, or, without a heading, what came before a night's first."""

    heading: str = ""
    lines: list[Line] = field(default_factory=list)

    def runs(self) -> list[tuple[str, list[str]]]:
        """Neighbouring lines of one weight, so that a long deal can be folded away."""
        runs = groupby(self.lines, lambda line: line.weight)
        return [(weight, [line.text for line in lines]) for weight, lines in runs]


def recap_page(path: Path) -> str:
    """Safe on any thread, and while the campaign is being played."""
    with closing(Chronicle(path, "ro")) as chronicle:
        entries = chronicle.standing()
        luck = luck_scene(chronicle.game, (event for entry in entries for event in chronicle.events(entry)))
        lines = [line for entry in entries for line in read_lines(entry.lines)]
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("kiosk.table"), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    return templates.get_template("recap.html").render(
        name=campaign_name(path),
        game=chronicle.game.key,
        title=TITLES[chronicle.game.key],
        nights=_nights(lines),
        rulings=sum(line.weight == "ruling" for line in lines),
        luck=luck,
        sheets=_players_sheets(chronicle),
        counted=counted,
        pieces=_PIECES.split,
    )


def _nights(lines: list[Line]) -> list[list[Episode]]:
    nights = [[Episode()]]
    for line in lines:
        if line.weight == "night":
            nights.append([Episode()])
        elif line.weight == "heading":
            nights[-1].append(Episode(line.text))
        else:
            nights[-1][-1].lines.append(line)
    return nights


def _players_sheets(chronicle: Chronicle) -> list[Sheet]:
    players = [member.id for member in active(chronicle.state.cast) if member.is_player]
    seatings = (Seating(viewer=player, phones=frozenset(players)) for player in players)
    return [sheet for seating in seatings for sheet in chronicle.game.sheets(chronicle.state, seating)]
