"""The data folder: its campaigns, and what the kiosk remembers about itself."""

import fcntl
import logging
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from msgspec import DecodeError, json

from kiosk.errors import Refused
from kiosk.games.cast import check_names
from kiosk.games.game import GameKey
from kiosk.table.saves import savefile
from kiosk.table.saves.backups import Backups, put_in_place
from kiosk.vision.tray import Tray

SUFFIX = ".kiosk"
MEMORY_FILE = "memory.json"
LARGEST_MEMORY_BYTES = 4_000_000
"""Room for hundreds of taught decks. A longer file is read in part, and so counts as damaged."""


@dataclass(frozen=True)
class Memory:
    campaign: str | None = None
    """The one to resume."""
    tray: Tray = field(default_factory=Tray)
    deck: dict[str, str] = field(default_factory=dict)
    """The card that each barcode or UID was taught to be."""


def campaign_name(path: Path) -> str:
    return unquote(path.stem)


def campaign_path(data_dir: Path, name: str) -> Path:
    """A campaign's name is its file's, less whatever a file system would take for something else."""
    stem = re.sub(r'[%./\\:*?"<>|]', lambda match: f"%{ord(match[0]):02X}", name)
    path = data_dir / "campaigns" / (stem + SUFFIX)
    if stem == name or path.exists():
        return path
    # A copy that someone named by hand, such as "Heist v1.2.kiosk", has nothing escaped.
    return next((file for file in _campaign_files(data_dir) if campaign_name(file) == name), path)


def campaign_names(data_dir: Path) -> list[str]:
    return sorted(map(campaign_name, _campaign_files(data_dir)), key=str.casefold)


def _campaign_files(data_dir: Path) -> Iterator[Path]:
    return (data_dir / "campaigns").glob(f"*{SUFFIX}")


def recall(data_dir: Path) -> Memory:
    path = data_dir / MEMORY_FILE
    try:
        with path.open("rb") as file:
            return json.decode(file.read(LARGEST_MEMORY_BYTES), type=Memory)
    except (FileNotFoundError, NotADirectoryError):
        return Memory()
    except (OSError, DecodeError, UnicodeDecodeError):
        outcome = "is ignored"
        with suppress(OSError):
            path.rename(path.with_suffix(".damaged"))
            outcome = "has been set aside"
        logging.getLogger(__name__).warning("%s is unreadable, and %s.", path, outcome)
        return Memory()


class DataFolder:
    """Holds the folder's lock until it is closed, or the process ends."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.mkdir(parents=True, exist_ok=True, mode=0o700)  # Hidden cards are saved here.
            self._lock = os.open(path, os.O_RDONLY)
        except OSError as error:
            raise Refused(f"Cannot use {path} as the data folder: {error.strerror}.") from error
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self.close()
            raise Refused(f"Another kiosk is using {path}. Stop it, or choose another --data-dir.") from None
        self.memory = recall(path)

    def close(self) -> None:
        os.close(self._lock)

    def remember(self, **changes: Any) -> None:
        memory = replace(self.memory, **changes)
        if memory == self.memory:
            return
        path = self.path / MEMORY_FILE
        draft = path.with_suffix(".new")
        try:
            draft.write_bytes(json.format(json.encode(memory)))
            put_in_place(draft, path)
        except OSError as error:
            raise Refused(f"Could not save {path}: {error.strerror}.") from error
        self.memory = memory

    def create(self, name: str, game: GameKey) -> None:
        check_names([name], "campaign")
        path = campaign_path(self.path, name)
        if name.casefold() in map(str.casefold, campaign_names(self.path)):
            raise Refused(f"There is already a campaign called {name}.")
        try:
            path.parent.mkdir(exist_ok=True)
            Backups(path).set_aside()
        except OSError as error:
            raise Refused(f"Could not create {path}: {error.strerror}.") from error
        savefile.create(path, game)
