"""What is kept between runs: a SQLite file's survey and domain, and the copy of a big data file.

A cache file is built under another name and renamed into place, and never changes after that.
So a kill, or two processes building at once, cannot leave half of one. Its name tells which
state of which database it is of, and it is removed once the database has left that state.
"""

from __future__ import annotations

import hashlib
import json
import os
import sqlite3
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

from nldb.domain.connection.files import Fingerprint, fingerprint, sqlite_uri
from nldb.domain.model import Domain
from nldb.domain.profile.serialization import pack, unpack
from nldb.domain.values.disk_store import DiskStore

if sys.platform != "win32":
    import fcntl

_SURVEYED_BY = (
    "domain/profile/*.py",
    "domain/values/*.py",
    "domain/text.py",
    "words/data/placeholders.txt",
)
_DERIVED_BY = ("domain/**/*.py", "domain/**/*.txt", "words/*.py", "words/data/*")
_COPIED_BY = ("sources/*.py", "domain/**/*.py", "words/data/*")
_OF_A_DATABASE = (".source", ".index", ".domain", ".vectors", ".copy", ".note")


def folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or "~/.cache"
    return Path(os.path.expanduser(base), "nldb").absolute()


class Entry:
    """What is kept of one state of a database, read in one way."""

    def __init__(self, database: Path, stamps: Fingerprint, way: object) -> None:
        self._source = [(os.path.realpath(database), stamps)]
        self._owner = _digest(os.path.realpath(database))
        self._stem = f"{self._owner}.{_digest((stamps, way, _code_edition(_SURVEYED_BY)))}"
        self._index = folder() / f"{self._stem}.index"

    def remove_others(self) -> None:
        """Another way to read the same database may have kept what is now hidden."""
        _remove_others(self._owner, self._stem)

    def open_store(self) -> DiskStore:
        uri = sqlite_uri(self._index, "immutable=1&mode=ro")
        return DiskStore(sqlite3.connect(uri, check_same_thread=False, uri=True))

    def build_store(self, fill: Callable[[DiskStore], None]) -> DiskStore:
        """A filled store: kept if it can be written, and else in memory."""
        with suppress(OSError, sqlite3.OperationalError):
            with _replacing(self._index.with_suffix(".source")) as partial:
                partial.write_text(json.dumps(self._source))
            with _replacing(self._index) as partial, closing(DiskStore.create(partial)) as store:
                fill(store)
            return self.open_store()
        return store_in_memory(fill)

    def kept_domain(self, key: str, derive: Callable[[], Domain]) -> Domain:
        """The domain last derived under this key by this code, or a new one."""
        key = f"{key} {_code_edition(_DERIVED_BY)}"
        return unpack(kept(f"{self._stem}.domain", key, lambda: pack(derive())))

    def kept_vectors(self, key: str, derive: Callable[[], str]) -> str:
        return str(kept(f"{self._stem}.vectors", key, derive))


class CopyEntry:
    """A SQLite copy of one state of some data files, read in one way, with a note on it."""

    def __init__(self, places: list[Path], files: dict[Path, Fingerprint], way: object) -> None:
        self._source = [(str(file), stamps) for file, stamps in files.items()]
        owner = _digest(("copy", places))
        stem = f"{owner}.{_digest((self._source, way, _code_edition(_COPIED_BY)))}"
        self.path = folder() / f"{stem}.copy"
        _remove_others(owner, stem)

    def note(self) -> Any:
        return json.loads(self.path.with_suffix(".note").read_text())

    def build(self, write: Callable[[Path], Any]) -> Any:
        """`write` fills the file and gives the note."""
        with _replacing(self.path) as copy:
            note = write(copy)
            for suffix, value in ((".source", self._source), (".note", note)):
                with _replacing(self.path.with_suffix(suffix)) as partial:
                    partial.write_text(json.dumps(value))
        return note


def store_in_memory(fill: Callable[[DiskStore], None]) -> DiskStore:
    store = DiskStore.create(None)
    fill(store)
    return store


def kept(name: str, key: str, derive: Callable[[], Any]) -> Any:
    """The JSON value that a file of the cache holds under this key, or a new one."""
    file = folder() / name
    with suppress(OSError, zlib.error):
        known, value = json.loads(zlib.decompress(file.read_bytes()))  # which has a checksum
        if known == key:
            return value
    text = json.dumps([key, derive()])
    with suppress(OSError), _replacing(file) as partial:
        partial.write_bytes(zlib.compress(text.encode(), 1))
    return json.loads(text)[1]


def prune() -> None:
    """Remove what is kept of databases that are gone or have changed, and what a kill left."""
    is_current = cache(_is_current)
    for file in sorted(_files(), key=lambda it: it.suffix != ".copy"):  # its index goes with it
        if file.suffix == ".partial":
            _remove_if_abandoned(file)
        elif file.suffix in _OF_A_DATABASE and not is_current(file.with_suffix(".source")):
            _remove(file)


def clear() -> list[Path]:
    """Remove every file. Returns those that could not be."""
    for file in _files():
        _remove(file)
    return _files()


def _files() -> list[Path]:
    try:
        return list(filter(Path.is_file, folder().iterdir()))
    except OSError:
        return []


def _is_current(source: Path) -> bool:
    try:
        files = json.loads(source.read_text())
        return all(tuple(map(tuple, stamps)) == fingerprint(file) for file, stamps in files)
    except (OSError, ValueError, TypeError):
        return False


def _remove_others(owner: str, stem: str) -> None:
    for file in folder().glob(f"{owner}.*"):
        if file.stem != stem:
            _remove(file)


def _remove(file: Path) -> None:
    with suppress(OSError):  # Windows keeps a file that is open, until a later pruning
        file.unlink()


def _remove_if_abandoned(partial: Path) -> None:
    with suppress(OSError):
        with partial.open("rb") as file:
            _lock(file.fileno())
        partial.unlink()


def _lock(handle: int) -> None:
    """Held until the file is closed or its process ends. On Windows, being open is the lock."""
    if sys.platform != "win32":
        fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _digest(value: object) -> str:
    return hashlib.sha256(ascii(value).encode()).hexdigest()[:16]


@cache
def _code_edition(patterns: tuple[str, ...]) -> int:
    """Changes with the code and the word lists that something is worked out by."""
    package = Path(__file__).parent.parent
    files = (file for pattern in patterns for file in sorted(package.glob(pattern)))
    return zlib.crc32(repr([(it.st_size, it.st_mtime_ns) for it in map(os.stat, files)]).encode())


@contextmanager
def _replacing(file: Path) -> Iterator[Path]:
    """A new file, which takes the place of `file` once it is written."""
    file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    handle, name = tempfile.mkstemp(".partial", dir=file.parent)  # readable by this user alone
    with ExitStack() as afterwards:
        afterwards.callback(_remove, Path(name))
        with open(handle, "rb+"):  # closed before it is renamed or removed, as Windows requires
            _lock(handle)
            yield Path(name)
            os.fsync(handle)
        os.replace(name, file)
