"""Database files: opening SQLite's without a trace, and telling when any has been written to."""

from __future__ import annotations

import os
import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

from sqlalchemy import Engine, event
from sqlalchemy.exc import DisconnectionError

from nldb.domain.connection.collations import add_stand_ins
from nldb.domain.text import Latin1
from nldb.errors import DatabaseError

LOWEST_SQLITE = (3, 35)  # for RETURNING, and ON CONFLICT with no target
_PAGE_CACHE_KILOBYTES = 16_000  # with the usual 2 MB, a join reads its smaller table over and over
_LOG_SUFFIXES = ("-wal", ".wal")  # SQLite's and DuckDB's
_CLOCK_TICK = 0.02  # seconds between two times that a file can be given
_COARSE_TICK = 2.0  # the same where times are in whole seconds
_COMMIT_SECONDS = 0.25  # from the last write to a log until readers see it


class Stamp(NamedTuple):
    inode: int
    size: int
    modified: int
    changed: int  # which a copy cannot preserve


Fingerprint = tuple[Stamp, ...]


def fingerprint(database: Path) -> Fingerprint:
    """Changes when the file is written to or replaced. Empty if there is none.

    The file is not opened: closing it would drop every lock that this process holds on it.
    """
    real, stamps = os.path.realpath(database), []
    for suffix in ("", *_LOG_SUFFIXES):
        with suppress(OSError):
            if (it := os.stat(real + suffix)).st_size:
                # Run by root, SQLite sets the owner of a log whenever it opens it.
                changed = it.st_mtime_ns if suffix else it.st_ctime_ns
                stamps.append(Stamp(it.st_ino, it.st_size, it.st_mtime_ns, changed))
    return tuple(stamps)


def wait_until_settled(stamps: Fingerprint) -> None:
    """After this, a reader sees every write that the stamps show, and a later one changes them."""
    for place, stamp in enumerate(stamps):
        is_coarse = stamp.changed % 10**9 == 0
        tick = _COARSE_TICK if is_coarse else _COMMIT_SECONDS if place else _CLOCK_TICK
        age = time.time() - max(stamp.modified, stamp.changed) / 1e9
        if abs(age) < tick:
            time.sleep(tick - age)


def existing_file(name: str | Path) -> Path:
    """Links are not followed yet, as one may be pointed at another file later."""
    path = Path(os.path.expanduser(name))
    if os.path.isdir(path):
        raise DatabaseError(f"{path} is a folder, not a database.")
    if not os.path.isfile(path):
        raise DatabaseError(f"There is no database file at {path}.")
    return path.absolute()


def sqlite_uri(path: PurePath, options: str) -> str:
    """SQLite allows no host in a URI, so a UNC path keeps its server in the path."""
    name = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{'' if name.startswith('/') else '/'}{name}?{options}"


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < LOWEST_SQLITE:
        found, lowest = (
            ".".join(map(str, version)) for version in (sqlite3.sqlite_version_info, LOWEST_SQLITE)
        )
        raise DatabaseError(f"This Python has SQLite {found}, and nldb needs {lowest} or later.")


def connect_to_file(path: Path, lock_wait: float) -> sqlite3.Connection:
    """A read-only connection to a SQLite file."""
    connection = _connect(path, _open_mode(path, lock_wait), lock_wait)
    connection.execute(f"PRAGMA cache_size = -{_PAGE_CACHE_KILOBYTES}")
    add_stand_ins(connection)
    return connection


def decode_text(stored: bytes) -> str:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return Latin1(stored, Latin1.ENCODING, "replace")


def follow_file(engine: Engine, path: Path) -> None:
    """Keep a SQLite engine's pool from reading a file that has since been replaced."""

    def checked_out(connection: Any, record: Any, _: object) -> None:
        now = fingerprint(path)
        if record.info.setdefault("fingerprint", now) != now:
            raise DisconnectionError

    def checked_in(connection: Any, record: Any) -> None:
        # An idle connection keeps a log alive, which would be applied to a file put in this one's
        # place. An immutable one would miss the log of a writer that came since.
        if os.path.exists(f"{os.path.realpath(path)}-wal"):
            record.invalidate()

    event.listen(engine, "checkout", checked_out)
    event.listen(engine, "checkin", checked_in)


def _connect(path: Path, mode: str, lock_wait: float) -> sqlite3.Connection:
    uri = sqlite_uri(path, mode)
    connection = sqlite3.connect(uri, timeout=lock_wait, check_same_thread=False, uri=True)
    connection.text_factory = decode_text
    connection.execute("PRAGMA query_only = ON")
    return connection


def _open_mode(path: Path, lock_wait: float) -> str:
    """How to open a file so that nothing is left beside it.

    A read-only connection to an idle WAL database creates two files that it cannot remove,
    and fails where it cannot create them.
    """
    real = os.path.realpath(path)
    for log in (f"{real}-wal", f"{real}-journal"):
        with suppress(FileNotFoundError):
            if os.path.getsize(log):  # a connection that may write could apply it to the file
                return "mode=ro"
    with closing(_connect(path, "mode=rw", lock_wait)) as probe:
        try:
            (journal,) = probe.execute("PRAGMA journal_mode").fetchone()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname in ("SQLITE_CANTOPEN", "SQLITE_READONLY_DIRECTORY"):
                return "immutable=1"
            raise
    return "mode=rw" if journal == "wal" else "mode=ro"
