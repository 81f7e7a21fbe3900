"""Characters as a TOML file that a person can write by hand.

The keys are the fields of each game's Character, so a new game needs nothing here. A Trait or a Skill is
written as `name = number`, or as `name = { dice = 3, lost = 1 }` where there is more to say.
"""

import difflib
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import MISSING, fields, replace
from functools import cache
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import tomli_w

from kiosk.errors import Refused
from kiosk.games import catalogue
from kiosk.games.asking import tidy
from kiosk.games.cast import LARGEST_CAST, MOST_RATINGS, Member, check_names, lasting
from kiosk.games.catalogue import TITLES
from kiosk.games.events import Event, Events
from kiosk.games.game import Game, GameKey
from kiosk.handwritten import read_toml, tidy_keys
from kiosk.table.saves.chronicle import fold

LARGEST_ROSTER_BYTES = 512 * 1024

_hints = cache(get_type_hints)
_YES_OR_NO = {"true": True, "yes": True, "false": False, "no": False}


def read_roster(path: Path, game: GameKey) -> list[Any]:
    """Return the game's own Characters, checked and without ids, or raise Refused naming the line or key."""
    written = read_toml(path, "roster", LARGEST_ROSTER_BYTES)
    with _blaming(str(path)):
        entries = _entries(written, game)
        characters = [_character(entry, number, game) for number, entry in enumerate(entries, 1)]
        check_names([character.name for character in characters], "character")
    return characters


def roster_text(game: GameKey, cast: Sequence[Member]) -> str:
    """Hidden foes are written out in full, so the text is for the Director's eyes."""
    entries = (tomli_w.dumps({"character": _written(member)}) for member in lasting(cast))
    # One at a time, since tomli_w would squeeze each of a list of short tables onto a single line.
    blocks = (entry.replace("[character]", "[[character]]", 1) for entry in entries)
    return "\n".join([tomli_w.dumps({"game": game}), *blocks])


def enlisting(game: Game[Any], state: Any, characters: Sequence[Member]) -> Events:
    """Return the events that add these characters, each replacing any of its name, or refuse them all."""
    if state.busy:
        raise Refused("A conflict is under way. Finish it or call it off, then import the roster.")
    events: list[Event[Any]] = []
    for character in characters:
        namesake = {old.name.casefold(): old for old in lasting(state.cast)}.get(character.name.casefold())
        saved = replace(character, id=namesake.id) if namesake else character
        if saved != namesake:
            step = game.enlist(state, saved)
            events += step
            state = fold(state, step)
    return events


def _written(record: Any) -> dict[str, Any]:
    values = {
        field.name: getattr(record, field.name)
        for field in fields(record)
        if field.name != "id" and getattr(record, field.name) != field.default
    }
    return {
        key: dict(map(_written_rating, value)) if isinstance(value, tuple) else value
        for key, value in values.items()
    }


def _written_rating(rating: Any) -> tuple[str, Any]:
    values = _written(rating)
    return values.pop("name"), values if len(values) > 1 else next(iter(values.values()))


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    try:
        yield
    except (Refused, ValueError) as problem:
        raise Refused(f"{place}: {problem}") from None


def _entries(written: dict[str, Any], game: GameKey) -> list[Any]:
    top = _known(written, ["game", "character", "characters"])
    with _blaming("game"):
        stated = _one_of(top.get("game", game), list(TITLES))
    if stated != game:
        raise Refused(f"game: these characters are for {TITLES[stated]}, not {TITLES[game]}.")
    entries = top.get("character", top.get("characters"))
    if not entries or not isinstance(entries, list) or {"character", "characters"} <= top.keys():
        raise Refused("Begin each character with the line [[character]].")
    if len(entries) > LARGEST_CAST:
        raise Refused(f"A roster holds at most {LARGEST_CAST} characters, not {len(entries)}.")
    return entries


def _place_of(entry: object, number: int) -> str:
    """Such as "character 2 (Pip)", however wrong the rest of the entry is."""
    if isinstance(entry, dict):
        for key, name in entry.items():
            if key.lower() == "name":
                return f"character {number} ({tidy(str(name)[:40])})"
    return f"character {number}"


def _character(entry: object, number: int, game: GameKey) -> Member:
    rules = catalogue.module(game, "characters")
    with _blaming(_place_of(entry, number)):
        character: Member = _record(entry, rules.Character)
        with _blaming("name"):
            check_names([character.name], "character")
        if character.hidden and character.is_player:
            raise Refused("hidden: only the Director's characters can be hidden.")
        rules.check(character)
    return character


def _record(written: object, kind: Any, **given: str) -> Any:
    if not isinstance(written, dict):
        raise Refused(f"write keys and values here, not {written!r:.60}.")
    hints = {key: hint for key, hint in _hints(kind).items() if key not in ("id", *given)}
    values: dict[str, Any] = dict(given)
    for key, value in _known(written, list(hints)).items():
        with _blaming(key):
            values[key] = _value(value, hints[key])
    for field in fields(kind):
        if field.default is MISSING and field.name not in values:
            raise Refused(f"{field.name} is missing.")
    return kind(**values)


def _known(written: dict[str, Any], keys: list[str]) -> dict[str, Any]:
    values = tidy_keys(written)
    for key in values:
        if key not in keys:
            close = difflib.get_close_matches(key[:60], keys, n=1)
            advice = f"Did you mean {close[0]}?" if close else f"The keys here are {', '.join(keys)}."
            raise Refused(f"{key!r:.60} is not a key. {advice}")
    return values


def _value(value: object, hint: Any) -> Any:
    if get_origin(hint) in (Union, UnionType):
        (hint,) = set(get_args(hint)) - {NoneType}
    if get_origin(hint) is Literal:
        return _one_of(value, [word for word in get_args(hint) if word != "passing"])
    if get_origin(hint) is tuple:
        return _ratings(value, get_args(hint)[0])
    if hint is bool:
        return _YES_OR_NO[_one_of(str(value), list(_YES_OR_NO))]
    if hint is int:
        if not re.fullmatch(r"\s*\d{1,4}(\.0)?\s*", str(value)):
            raise Refused(f"write a small whole number, not {value!r:.60}.")
        return int(float(str(value)))
    if not isinstance(value, str):
        raise Refused(f"write text in quotation marks, not {value!r:.60}.")
    return tidy(value)


def _one_of(value: object, words: list[Any]) -> Any:
    def bare(word: object) -> str:
        return re.sub(r"[\s_-]", "", str(word)).lower()

    for word in words:
        if bare(word) == bare(value):
            return word
    raise Refused(f"write one of {', '.join(words)}, not {value!r:.60}.")


def _ratings(written: object, kind: Any) -> tuple[Any, ...]:
    if not isinstance(written, dict):
        raise Refused('write them as { "Fast talk" = 2, Driving = 3 }.')
    if len(written) > MOST_RATINGS:
        raise Refused(f"a character has at most {MOST_RATINGS}, not {len(written)}.")
    number_key = fields(kind)[1].name
    ratings = []
    for name, value in written.items():
        with _blaming(tidy(name[:60])):
            in_full = value if isinstance(value, dict) else {number_key: value}
            ratings.append(_record(in_full, kind, name=tidy(name)))
    return tuple(ratings)
