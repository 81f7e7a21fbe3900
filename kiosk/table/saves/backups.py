"""Rolling copies of a campaign, and going back to one."""

import logging
import os
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from itertools import count
from pathlib import Path

from kiosk.errors import Refused
from kiosk.table.saves.savefile import connect, examine

BACKUPS_KEPT = 8
ENTRIES_PER_BACKUP = 50


def put_in_place(draft: Path, path: Path) -> None:
    """Sync first, so that a power cut leaves the old file or the new one, never half of either."""
    with draft.open("rb") as written:
        os.fsync(written.fileno())
    draft.replace(path)


class Backups:
    """Copies are named by the length of their log, never by the clock, which a Pi may not have."""

    def __init__(self, campaign: Path) -> None:
        self._campaign = campaign
        # A dot is kept for folders that have been set aside.
        self._folder = campaign.parent.parent / "backups" / campaign.stem.replace(".", "%2E")
        self._copied_at = max(map(self.length_of, self._copies()), default=0)
        self._thread: threading.Thread | None = None
        self.failure = ""

    @staticmethod
    def length_of(copy: Path) -> int:
        return int(copy.stem)

    def _copies(self) -> list[Path]:
        return sorted(self._folder.glob("[0-9]" * 9 + ".kiosk"), reverse=True)

    def keep_up(self, length: int, every: int = ENTRIES_PER_BACKUP) -> None:
        """Start a copy if one is due. It has its own thread, so that play never waits for it."""
        if length - self._copied_at >= every and not (self._thread and self._thread.is_alive()):
            self._copied_at = length
            self._thread = threading.Thread(target=self._copy, args=(length,), name="backup")
            self._thread.start()

    def finish(self) -> None:
        if self._thread:
            self._thread.join()

    def _copy(self, length: int) -> None:
        draft = self._folder / "draft"
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            draft.unlink(missing_ok=True)
            with closing(connect(self._campaign, "ro")) as db:
                db.execute("VACUUM INTO ?", (str(draft),))
            examine(draft)  # A damaged copy must not push out a good one.
            put_in_place(draft, self._folder / f"{length:09}.kiosk")
            for old in self._copies()[BACKUPS_KEPT:]:
                old.unlink()
            self.failure = ""
        except (sqlite3.Error, OSError, Refused) as error:
            logging.getLogger(__name__).warning("Backup failed: %s", error)
            self.failure = f"The last backup failed: {error}."
            with suppress(OSError):
                draft.unlink()

    def newest_sound(self) -> Path | None:
        for copy in self._copies():
            with suppress(Refused):
                examine(copy)
                return copy
        return None

    def restore(self, copy: Path) -> None:
        """What was there is moved to the folder `damaged`, never overwritten."""
        draft, shelf = self._campaign.with_suffix(".new"), self._campaign.parent.parent / "damaged"
        try:
            shutil.copyfile(copy, draft)
            with closing(connect(draft, "rw")) as db:
                db.execute("PRAGMA journal_mode = WAL")
            aside = next(path for number in count(1) if not (path := shelf / str(number)).exists())
            aside.mkdir(parents=True)
            parts = [Path(f"{self._campaign}{ending}") for ending in ("-wal", "-shm", "")]
            for part in filter(Path.exists, [*parts, *(newer for newer in self._copies() if newer > copy)]):
                part.rename(aside / part.name)
            put_in_place(draft, self._campaign)
        except (sqlite3.Error, OSError) as error:
            raise Refused(f"Could not restore {self._campaign}: {error}.") from error

    def set_aside(self) -> None:
        """Keep the copies of a deleted campaign from being mixed with those of a new one of the same name."""
        if self._copies():
            spare = (self._folder.with_name(f"{self._folder.name}.{number}") for number in count(1))
            self._folder.rename(next(path for path in spare if not path.exists()))
