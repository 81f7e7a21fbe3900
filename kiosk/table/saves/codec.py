"""Events, history and state as JSON."""

import sys
import zlib
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec
from msgspec import json

from kiosk.games.events import Event, Events, Line
from kiosk.games.game import Game


def write_lines(lines: Sequence[Line]) -> str:
    return json.encode([[line.weight, line.text] for line in lines]).decode()


def read_lines(text: str) -> list[Line]:
    return [Line(words, weight) for weight, words in json.decode(text)]


class Codec:
    def __init__(self, game: Game[Any]) -> None:
        self._state: type = type(game.blank)
        self._kinds: dict[str, type] = {kind.__name__: kind for kind in game.events}

    def write_events(self, events: Events) -> str:
        """Every field is written, so that a later change to a default cannot change an old save."""
        return json.encode(
            [{"event": type(one).__name__, **msgspec.to_builtins(one)} for one in events]
        ).decode()

    def read_events(self, text: str) -> list[Event[Any]]:
        return [msgspec.convert(fields, self._kinds[fields["event"]]) for fields in json.decode(text)]

    def write_state(self, state: object) -> str:
        return json.encode(state).decode()

    def read_state(self, text: str) -> Any:
        return json.decode(text, type=self._state)

    @cached_property
    def build(self) -> str:
        """Names this very code. Snapshots made by any other are ignored, so they never need migrating."""
        game = Path(str(sys.modules[self._state.__module__].__file__)).parent
        sources = sorted([*game.glob("*.py"), *game.parent.glob("*.py")])
        return f"{zlib.crc32(b''.join(source.read_bytes() for source in sources)):08x}"
