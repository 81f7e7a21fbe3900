"""Events, history and state as JSON."""

import json
import sys
import zlib
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter

from kiosk.games.events import Event, Events, Line
from kiosk.games.game import Game


@cache
def _adapter(kind: type) -> TypeAdapter[Any]:
    """Each is built on first use, since building them all would slow the launch."""
    return TypeAdapter(kind)


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def write_lines(lines: Sequence[Line]) -> str:
    return _compact([[line.weight, line.text] for line in lines])


def read_lines(text: str) -> list[Line]:
    return [Line(words, weight) for weight, words in json.loads(text)]


class Codec:
    def __init__(self, game: Game[Any]) -> None:
        self._state: type = type(game.blank)
        self._kinds: dict[str, type] = {kind.__name__: kind for kind in game.events}

    def write_events(self, events: Events) -> str:
        """Every field is written, so that a later change to a default cannot change an old save."""
        names = [type(event).__name__ for event in events]
        fields = (
            _adapter(self._kinds[name]).dump_python(one) for name, one in zip(names, events, strict=True)
        )
        return _compact([{"event": name, **values} for name, values in zip(names, fields, strict=True)])

    def read_events(self, text: str) -> list[Event[Any]]:
        return [
            _adapter(self._kinds[fields.pop("event")]).validate_python(fields) for fields in json.loads(text)
        ]

    def write_state(self, state: object) -> str:
        return _adapter(self._state).dump_json(state).decode()

    def read_state(self, text: str) -> Any:
        return _adapter(self._state).validate_json(text)

    @cached_property
    def build(self) -> str:
        """Names this very code. Snapshots made by any other are ignored, so they never need migrating."""
        game = Path(str(sys.modules[self._state.__module__].__file__)).parent
        sources = sorted([*game.glob("*.py"), *game.parent.glob("*.py")])
        return f"{zlib.crc32(b''.join(source.read_bytes() for source in sources)):08x}"
