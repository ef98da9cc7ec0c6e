"""What the rows of a database hold, kept up with writes at a cost that suits its size."""

from __future__ import annotations

import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError

from nldb.domain import cache
from nldb.domain.catalog.tables import Catalog, Table
from nldb.domain.connection.engines import cause, connect_to_file, reading
from nldb.domain.connection.read_only import guarded
from nldb.domain.profile.format_changes import has_changed_format
from nldb.domain.profile.scan import SAMPLE_ROWS, Facts, Keep, scan, scan_appended
from nldb.domain.profile.serialization import PackedProfiles
from nldb.domain.values.disk_store import DiskStore
from nldb.domain.values.memory_store import MemoryStore, Place

Progress = Callable[[int, int, str], None]  # steps done, steps in all, and the step now begun

_CACHED_BYTES = 200_000
_BIG_BYTES = 3_000_000
_BIG_TABLE_COUNT = 100
_CHEAP_ROWS = 200_000  # below this, reading everything again beats doubting the cache
_CATCH_UP_ROWS = 50_000
_DOUBTED_SECONDS = 24 * 3600
_VIEW_SECONDS = 10


@dataclass(frozen=True)
class Snapshot:
    """The data as of one moment."""

    facts: dict[str, Facts]
    texts: dict[Place, list[str]] = field(default_factory=dict)
    disk: DiskStore | None = None
    reread: frozenset[str] = frozenset()  # tables whose entries on disk are superseded
    edition: str | None = None  # names the cached survey that this is, unchanged
    memory: MemoryStore = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "memory", MemoryStore(self.texts))


class Survey:
    """Profiles every table, and holds their texts in memory or, when big, in the cache file."""

    def __init__(self, engine: Engine, catalog: Catalog, progress: Progress | None) -> None:
        self.engine = engine
        self.catalog = catalog
        self._progress = progress
        self._lock = threading.Lock()
        self.file: Path | None = None
        self._schema = cache.digest(catalog)
        self._unreadable: dict[str, str] = {}
        size = 0
        with engine.connect() as connection:
            if engine.dialect.name == "sqlite":
                name, size = connection.exec_driver_sql(
                    "SELECT file, page_count * page_size FROM pragma_database_list,"
                    " pragma_page_count, pragma_page_size WHERE name = 'main'"
                ).one()
                self.file = Path(name) if name else None
        self._is_big = size > _BIG_BYTES or (size > 0 and len(catalog.tables) > _BIG_TABLE_COUNT)
        # `data_version` only compares with an earlier answer on the same connection.
        self._watcher = connect_to_file(self.file) if self.file else None
        self._version = self._current_version()
        self._opened = self._version, self.file and cache.fingerprint(self.file)
        is_cached = self._is_big or (self.file is not None and size > _CACHED_BYTES)
        self.snapshot = (self._from_cache() or self._build()) if is_cached else self._read_all()
        self._progress = None
        catalog.skipped.update(self._unreadable)
        catalog.tables = [table for table in catalog.tables if table.name in self.snapshot.facts]

    def refresh(self) -> bool:
        """Whether anything had been written."""
        with self._lock, reading(self.engine.url):
            version = self._current_version()
            if version == self._version:
                return False
            if self.snapshot.disk is None:
                self.snapshot = self._read_all()
            else:
                self.snapshot = self._caught_up(self.snapshot.disk) or self._build()
            self._version = version
            return True

    def is_as_opened(self) -> bool:
        """The fingerprint notices another file put in this one's place, which SQLite does not."""
        with self._lock, suppress(OSError, sqlite3.Error):
            if self.file is not None:
                return self._opened == (self._current_version(), cache.fingerprint(self.file))
        return False

    def rebuild(self, damaged: Snapshot) -> None:
        with self._lock, reading(self.engine.url):
            if self.snapshot.disk is damaged.disk:
                self.snapshot = self._build()

    def add(self, texts: dict[Place, list[str]]) -> None:
        """Take in texts that were found by other means."""
        with self._lock:
            old = self.snapshot
            added = {place: old.texts.get(place, []) + new for place, new in texts.items()}
            self.snapshot = Snapshot(old.facts, old.texts | added, old.disk, old.reread)

    def close(self) -> None:
        with self._lock:
            if self._watcher is not None:
                self._watcher.close()
            if self.snapshot.disk is not None:
                self.snapshot.disk.close()

    def _current_version(self) -> object:
        if self._watcher is not None:
            return self._watcher.execute("PRAGMA data_version").fetchone()
        if self.engine.dialect.name != "sqlite":
            return None
        with self.engine.connect() as connection:
            query = "SELECT data_version, total_changes() FROM pragma_data_version"
            return connection.exec_driver_sql(query).one()

    def _read_all(self) -> Snapshot:
        texts: dict[Place, list[str]] = {}
        return Snapshot(self._scan_all(_into(texts)), texts)

    def _scan_all(self, keep: Keep) -> dict[str, Facts]:
        facts = {}
        for done, table in enumerate(self.catalog.tables):
            self._report(done, table.name)
            with (
                self.engine.connect() as connection,
                self._skipping_if_unreadable(connection, table),
            ):
                facts[table.name] = scan(connection, table, keep)
        return facts

    def _report(self, done: int, step: str) -> None:
        if self._progress is not None:
            self._progress(done, len(self.catalog.tables) + 1, step)

    @contextmanager
    def _skipping_if_unreadable(self, connection: Connection, table: Table) -> Iterator[None]:
        deadline = time.monotonic() + _VIEW_SECONDS
        try:
            with ExitStack() as limits:
                if table.is_view:  # whose first row may take any time
                    limits.enter_context(limits.enter_context(guarded(connection))(deadline))
                yield
        except (DBAPIError, sqlite3.OperationalError) as error:
            why = cause(error, self.engine.url)
            is_own_fault = table.is_view or "no such" in why or self.engine.dialect.name != "sqlite"
            if "is locked" in why or connection.invalidated or not is_own_fault:
                raise
            why = "too slow" if table.is_view and time.monotonic() > deadline else why
            self._unreadable[table.name] = f"cannot be read: {why}"

    def _build(self) -> Snapshot:
        def fill(store: DiskStore) -> None:
            note: dict[str, Any] = {
                "schema": self._schema,
                "fingerprint": self.file and cache.fingerprint(self.file),
                "time": time.time(),
                "edition": os.urandom(8).hex(),
            }
            texts: dict[Place, list[str]] = {}
            facts = self._scan_all(store.add if self._is_big else _into(texts))
            note["texts"] = None if self._is_big else list(texts.items())
            self._report(len(self.catalog.tables), "index of values")
            tables = {
                name: vars(it) | {"profiles": PackedProfiles.text_of(it.profiles)}
                for name, it in facts.items()
            }
            store.finish(note | {"tables": tables, "unreadable": self._unreadable})

        store = cache.build_store(self.file and cache.cache_file(self.file), fill)
        return _snapshot_in(store, store.note())

    def _from_cache(self) -> Snapshot | None:
        if self.file is None:
            return None
        with suppress(sqlite3.DatabaseError, zlib.error, ValueError, KeyError, TypeError):
            store = cache.open_store(cache.cache_file(self.file))
            note, marks = store.note(), cache.fingerprint(self.file)
            if note["schema"] != self._schema or note["fingerprint"][0] != marks[0]:
                return None
            if note["fingerprint"] == marks:
                self._unreadable = note["unreadable"]
                return _snapshot_in(store, note)
            row_count = sum(table["row_count"] for table in note["tables"].values())
            is_cheap = row_count < _CHEAP_ROWS or note["texts"] is not None
            if not is_cheap and time.time() - note["time"] < _DOUBTED_SECONDS:
                self._unreadable = note["unreadable"]
                return self._caught_up(store)
        return None

    def _caught_up(self, store: DiskStore) -> Snapshot | None:
        """The cache, with small tables read again and big tables' new rows; None if too stale."""
        facts = _facts_in(store.note())
        texts: dict[Place, list[str]] = {}
        reread = set()
        budget = _CATCH_UP_ROWS
        tables = [table for table in self.catalog.tables if table.name in facts]
        with self.engine.connect() as connection:
            for table in sorted(tables, key=lambda table: facts[table.name].row_count):
                known = facts[table.name]
                if known.row_count <= min(budget, SAMPLE_ROWS) and not table.is_view:
                    facts[table.name] = scan(connection, table, _into(texts))
                    budget -= facts[table.name].row_count
                    reread.add(table.name)
                    continue
                now = scan_appended(connection, table, known, _into(texts), _CATCH_UP_ROWS)
                if now is None or has_changed_format(connection, table, now.profiles):
                    return None
                facts[table.name] = now
        return Snapshot(facts, texts, store, frozenset(reread))


def _into(texts: dict[Place, list[str]]) -> Keep:
    def keep(table: str, column: str, values: Sequence[str]) -> None:
        texts.setdefault((table, column), []).extend(values)

    return keep


def _snapshot_in(store: DiskStore, note: Any) -> Snapshot:
    """A small database's texts are listed in the note, to be searched in memory."""
    facts, edition = _facts_in(note), note["edition"]
    if note["texts"] is None:
        return Snapshot(facts, disk=store, edition=edition)
    store.close()
    texts = {(table, column): listed for (table, column), listed in note["texts"]}
    return Snapshot(facts, texts, edition=edition)


def _facts_in(note: Any) -> dict[str, Facts]:
    return {
        name: Facts(**it | {"profiles": PackedProfiles(it["profiles"])})
        for name, it in note["tables"].items()
    }
