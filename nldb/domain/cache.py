"""Where the survey of a SQLite file is kept between runs.

A cache file is built under another name and renamed into place, and never changes after that.
So a kill, or two processes building at once, cannot leave half of one.
"""

from __future__ import annotations

import hashlib
import os
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from nldb.domain.disk_store import DiskStore

_LAYOUT = 3  # raise it when what is kept, or how it is worked out, changes
_ABANDONED_SECONDS = 3600


def cache_file(database: Path) -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    name = hashlib.sha256(os.fsencode(database)).hexdigest()[:24]
    return Path(os.path.expanduser(base), "nldb", f"{name}.{_LAYOUT}.index")


def fingerprint(database: Path) -> list[int]:
    """Numbers that change when the file is written to. The first tells it from a replacement."""
    status = database.stat()
    marks = [status.st_ino, status.st_size, status.st_mtime_ns]
    with suppress(FileNotFoundError):
        log = os.stat(f"{database}-wal")
        if log.st_size:
            marks += [log.st_size, log.st_mtime_ns]
    return marks


def open_store(file: Path) -> DiskStore:
    uri = f"{file.absolute().as_uri()}?immutable=1&mode=ro"
    connection = sqlite3.connect(uri, check_same_thread=False, uri=True)
    return DiskStore(connection)


def build_store(file: Path | None, fill: Callable[[DiskStore], None]) -> DiskStore:
    """A filled store: kept at `file` if that can be written, and else gone once it is closed."""
    if file is not None:
        with suppress(OSError, sqlite3.OperationalError):
            return _build_at(file, fill)
    store = DiskStore.create("")
    fill(store)
    return store


def _build_at(file: Path, fill: Callable[[DiskStore], None]) -> DiskStore:
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for partial in file.parent.glob("*.partial"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
                partial.unlink()
    handle, name = tempfile.mkstemp(".partial", dir=file.parent)  # readable by this user alone
    try:
        with closing(DiskStore.create(name)) as store:
            fill(store)
        os.fsync(handle)
    except BaseException:
        os.unlink(name)
        raise
    finally:
        os.close(handle)
    os.replace(name, file)
    return open_store(file)
