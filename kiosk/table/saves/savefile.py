"""One campaign's SQLite file. Its log is only ever added to."""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from kiosk.errors import Refused
from kiosk.games.catalogue import TITLES
from kiosk.games.game import GameKey

FORMAT_VERSION = 1
APPLICATION_ID = int.from_bytes(b"KIOS")

_SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE campaign (game TEXT NOT NULL);
CREATE TABLE log (
    seq INTEGER PRIMARY KEY, kind TEXT NOT NULL, parent INTEGER NOT NULL, head INTEGER NOT NULL,
    events TEXT NOT NULL, lines TEXT NOT NULL, checksum INTEGER NOT NULL);
CREATE INDEX children ON log (parent) WHERE kind = 'action';
CREATE TABLE draws (stream TEXT PRIMARY KEY, drawn TEXT NOT NULL);
CREATE TABLE snapshots (
    seq INTEGER PRIMARY KEY, build TEXT NOT NULL, state TEXT NOT NULL, checksum INTEGER NOT NULL);
CREATE TABLE seats (viewer TEXT PRIMARY KEY, digest TEXT NOT NULL);
PRAGMA journal_mode = WAL;
"""
_DISK_FAULTS = (
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_READONLY,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_BUSY,
)
_ENTRY = "SELECT seq, kind, parent, head, events, lines FROM log"


class Damaged(Refused):
    """The file cannot be trusted, and a backup may serve."""


@dataclass(frozen=True)
class Entry:
    seq: int
    kind: Literal["action", "undo", "redo"]
    parent: int
    """The action that stood before this entry; 0 for none."""
    head: int
    """The action that stands after it."""
    events: str
    lines: str


def _checksum(*fields: object) -> int:
    return zlib.crc32("\n".join(map(str, fields)).encode())


def create(path: Path, game: GameKey) -> None:
    """The file takes its name only once it is whole."""
    draft = path.with_suffix(".new")
    with _writing(f"create {path}"):
        draft.unlink(missing_ok=True)
        with closing(sqlite3.connect(draft)) as db:
            db.executescript(_SCHEMA)
            with db:
                db.execute("INSERT INTO campaign VALUES (?)", (game,))
        draft.rename(path)


def connect(path: Path, mode: Literal["ro", "rw"]) -> sqlite3.Connection:
    # One thread at a time uses a connection, but it need not be the one that opened it.
    return sqlite3.connect(
        f"{path.absolute().as_uri()}?mode={mode}", timeout=1.0, uri=True, check_same_thread=False
    )


def examine(path: Path) -> GameKey:
    """Check a whole file without changing it, and return its game."""
    if not path.is_file():
        raise Damaged(f"There is no campaign at {path}.")
    damaged = Damaged(f"{path} is damaged, or is not a campaign. It has been left as it is.")
    try:
        with closing(connect(path, "ro")) as db:
            if db.execute("PRAGMA application_id").fetchone() != (APPLICATION_ID,):
                raise damaged
            version = db.execute("PRAGMA user_version").fetchone()[0]
            newer = Refused(f"{path} was saved by a newer kiosk. Upgrade this one to open it.")
            if version > FORMAT_VERSION:
                raise newer
            game: GameKey = db.execute("SELECT game FROM campaign").fetchone()[0]
            rows = enumerate(db.execute("SELECT * FROM log ORDER BY seq"), start=1)
            whole = all(row[0] == seq and _checksum(*row[:-1]) == row[-1] for seq, row in rows)
            if not whole or db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
                raise damaged
            if game not in TITLES:
                raise newer
            return game
    except (sqlite3.Error, TypeError, UnicodeDecodeError) as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DISK_FAULTS:
            raise Refused(f"Could not open {path}: {error}. Is its disk full or read-only?") from error
        raise damaged from error


@contextmanager
def _writing(what: str) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        raise Refused(
            f"Could not {what}: {error}. Nothing has changed. Is the disk full or read-only?"
        ) from error


class SaveFile:
    def __init__(self, path: Path, mode: Literal["ro", "rw"] = "rw") -> None:
        self.path = path
        self.game = examine(path)
        with _writing(f"open {path}"):
            self._db = connect(path, mode)
            self._db.execute("PRAGMA synchronous = FULL")

    def close(self) -> None:
        self._db.close()

    def entry(self, seq: int) -> Entry:
        return Entry(*self._db.execute(f"{_ENTRY} WHERE seq = ?", (seq,)).fetchone())

    def entries(self) -> Iterator[Entry]:
        """The whole log, oldest first."""
        return (Entry(*row) for row in self._db.execute(f"{_ENTRY} ORDER BY seq"))

    def latest(self) -> Iterator[Entry]:
        """The log, newest first, for as far as the caller cares to read."""
        with closing(self._db.execute(f"{_ENTRY} ORDER BY seq DESC")) as rows:
            yield from (Entry(*row) for row in rows)

    def last_child(self, parent: int) -> int | None:
        query = "SELECT max(seq) FROM log WHERE kind = 'action' AND parent = ?"
        child: int | None = self._db.execute(query, (parent,)).fetchone()[0]
        return child

    def append(self, entry: Entry, draws: Mapping[str, Sequence[str]] | None = None) -> None:
        """Returns only once the entry, and the software's draws with it, are synced to disk."""
        row = (entry.seq, entry.kind, entry.parent, entry.head, entry.events, entry.lines)
        with _writing("save that"), self._db:
            self._db.execute("INSERT INTO log VALUES (?, ?, ?, ?, ?, ?, ?)", (*row, _checksum(*row)))
            for stream, drawn in (draws or {}).items():
                self._db.execute("REPLACE INTO draws VALUES (?, ?)", (stream, json.dumps(drawn)))

    def draws(self, stream: str) -> list[str]:
        row = self._db.execute("SELECT drawn FROM draws WHERE stream = ?", (stream,)).fetchone()
        return json.loads(row[0]) if row else []

    def snapshot(self, seq: int, build: str) -> str | None:
        query = "SELECT state, checksum FROM snapshots WHERE seq = ? AND build = ?"
        row = self._db.execute(query, (seq, build)).fetchone()
        return row[0] if row and _checksum(seq, row[0]) == row[1] else None

    def keep_snapshots(self, states: Mapping[int, str], build: str) -> None:
        with _writing("save a snapshot"), self._db:
            rows = [(seq, build, state, _checksum(seq, state)) for seq, state in states.items()]
            self._db.executemany("REPLACE INTO snapshots VALUES (?, ?, ?, ?)", rows)

    def seats(self) -> dict[str, str]:
        return dict(self._db.execute("SELECT viewer, digest FROM seats"))

    def keep_seats(self, digests: Mapping[str, str]) -> None:
        with _writing("save the seats"), self._db:
            self._db.execute("DELETE FROM seats")
            self._db.executemany("INSERT INTO seats VALUES (?, ?)", digests.items())
