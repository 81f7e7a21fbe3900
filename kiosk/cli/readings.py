"""What `kiosk read` and `kiosk watch` share: their options, their reader, and how a reading is printed."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kiosk.vision.reading import BACK, Kind, Reading, Seen

if TYPE_CHECKING:
    from kiosk.vision.reader import Reader

What = Annotated[Kind, typer.Argument(case_sensitive=False, help="What to look for.")]


def data_folder(given: Path | None) -> Path:
    from kiosk.settings import load_settings

    return given or load_settings().data_dir


def taught_reader(kind: Kind, data_dir: Path | None) -> Reader:
    from kiosk.vision.lessons import Lessons
    from kiosk.vision.reader import Reader

    return Reader(kind, Lessons(data_folder(data_dir) / "lessons"))


def fields(reading: Reading, scale: float = 1.0) -> dict[str, Any]:
    """Return the JSON form. `scale` turns the reading's pixels into those of the file."""
    faces: dict[str, Any] = {"cards": reading.faces, "backs": reading.backs}
    if reading.kind == "dice":
        faces = {"dice": sorted(map(int, reading.faces))}
    objects = [
        _placed(seen, reading.kind, scale) for seen in sorted(reading.objects, key=lambda seen: seen.x)
    ]
    return faces | {"sure": reading.sure, "objects": objects}


def _placed(seen: Seen, kind: Kind, scale: float) -> dict[str, Any]:
    value = int(seen.value) if kind == "dice" and seen.value else seen.value
    x, y, size = (round(pixels * scale) for pixels in (seen.x, seen.y, seen.size))
    return {"value": value, "sure": seen.sure, "x": x, "y": y, "size": size}


def in_words(reading: Reading) -> str:
    """Such as "3 5? 6 (total 14, unsure)" or "KS 7H back"."""
    across = sorted(reading.objects, key=lambda seen: seen.x)
    names = [("back" if seen.value == BACK else seen.value or "") + "?" * (not seen.sure) for seen in across]
    notes = [f"total {sum(map(int, reading.faces))}"] if reading.kind == "dice" and reading.faces else []
    notes += [] if reading.sure else ["unsure"]
    return (" ".join(names) or f"no {reading.kind}") + (f" ({', '.join(notes)})" if notes else "")


def report(line: dict[str, Any], words: str, as_json: bool) -> None:
    """Print one result in either form, and flush it."""
    typer.echo(json.dumps(line) if as_json else typer.format_filename(words))
