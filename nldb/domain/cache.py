"""Where the survey of a SQLite file, and the domain derived from it, are kept between runs.

A cache file is built under another name and renamed into place, and never changes after that.
So a kill, or two processes building at once, cannot leave half of one.
"""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
import tempfile
import time
import zlib
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from nldb.domain.catalog.tables import Catalog
from nldb.domain.model import Domain
from nldb.domain.profile.columns import Profile
from nldb.domain.profile.serialization import pack, unpack
from nldb.domain.values.disk_store import DiskStore

_LAYOUT = 4  # raise it when what is kept, or how it is worked out, changes
_ABANDONED_SECONDS = 3600
_DERIVED_BY = ("domain/**/*.py", "words/*.py", "words/data/*")


def _folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    return Path(os.path.expanduser(base), "nldb")


def cache_file(database: Path) -> Path:
    name = hashlib.sha256(os.fsencode(database)).hexdigest()[:24]
    return _folder() / f"{name}.{_LAYOUT}.index"


def fingerprint(database: Path) -> list[int]:
    """Numbers that change when the file is written to. The first tells it from a replacement."""
    status = database.stat()
    marks = [status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns]
    with suppress(FileNotFoundError):
        log = os.stat(f"{database}-wal")
        if log.st_size:
            marks += [log.st_size, log.st_mtime_ns]
    return marks


def digest(catalog: Catalog) -> str:
    """Changes with the schema, and with the fields of a profile, which are kept by position."""
    return hashlib.sha256(repr((catalog, Profile.__match_args__)).encode()).hexdigest()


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


def kept_domain(database: Path, edition: str, derive: Callable[[], Domain]) -> Domain:
    """The domain last derived from this edition of the survey by this code, or a new one."""
    name, key = cache_file(database).with_suffix(".domain").name, f"{edition} {_code_edition()}"
    return unpack(kept(name, key, lambda: pack(derive())))


def kept(name: str, key: str, derive: Callable[[], Any]) -> Any:
    """The JSON value that a file of the cache holds under this key, or a new one."""
    file = _folder() / name
    with suppress(OSError, zlib.error):
        known, value = json.loads(zlib.decompress(file.read_bytes()))  # which has a checksum
        if known == key:
            return value
    text = json.dumps([key, derive()])
    with suppress(OSError), _replacing(file) as partial:
        Path(partial).write_bytes(zlib.compress(text.encode(), 1))
    return json.loads(text)[1]


@cache
def _code_edition() -> int:
    """Changes with the code and the word lists that a domain is derived by."""
    package = Path(__file__).parent.parent
    files = (file for pattern in _DERIVED_BY for file in sorted(package.glob(pattern)))
    return zlib.crc32(repr([(it.st_size, it.st_mtime_ns) for it in map(os.stat, files)]).encode())


def _build_at(file: Path, fill: Callable[[DiskStore], None]) -> DiskStore:
    with _replacing(file) as name, closing(DiskStore.create(name)) as store:
        fill(store)
    return open_store(file)


@contextmanager
def _replacing(file: Path) -> Iterator[str]:
    """The name of a new file, which takes the place of `file` once it is written."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    for partial in file.parent.glob("*.partial"):
        with suppress(OSError):
            if time.time() - partial.stat().st_mtime > _ABANDONED_SECONDS:
                partial.unlink()
    handle, name = tempfile.mkstemp(".partial", dir=file.parent)  # readable by this user alone
    try:
        yield name
        os.fsync(handle)
    except BaseException:
        os.unlink(name)
        raise
    finally:
        os.close(handle)
    os.replace(name, file)
