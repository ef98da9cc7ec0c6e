"""What the rows of a database held when it was read."""

from __future__ import annotations

import sqlite3
import threading
import zlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from nldb.domain import cache
from nldb.domain.catalog.tables import Catalog, Table
from nldb.domain.connection.engines import cause, reading
from nldb.domain.profile.changes import ChangeDetector
from nldb.domain.profile.scan import Facts, Keep, scan
from nldb.domain.profile.serialization import PackedProfiles
from nldb.domain.profile.transactions import SlowViewError, TableReader, view_seconds
from nldb.domain.values.disk_store import DiskStore
from nldb.domain.values.memory_store import MemoryStore, Place

Progress = Callable[[int, int, str], None]  # steps done, steps in all, and the step now begun

_CACHED_BYTES = 200_000
_BIG_BYTES = 3_000_000
_BIG_TABLE_COUNT = 100
_TOO_SLOW = "cannot be read: too slow"


@dataclass(frozen=True)
class Snapshot:
    """The data as of one moment."""

    facts: dict[str, Facts]
    texts: dict[Place, list[str]] = field(default_factory=dict)
    disk: DiskStore | None = None
    memory: MemoryStore = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "memory", MemoryStore(self.texts))


class Survey:
    """Profiles every table, and holds their texts in memory or, when big, in the cache file.

    It never follows a write: a new survey is made. That spares itself the `earlier` one's
    slowest views, and the tables of a server that are as they were.
    """

    def __init__(
        self,
        engine: Engine,
        catalog: Catalog,
        changes: ChangeDetector,
        timeout: float,
        progress: Progress | None = None,
        earlier: Survey | None = None,
    ) -> None:
        self.engine, self.catalog, self.changes = engine, catalog, changes
        self._timeout, self._progress, self._earlier = timeout, progress, earlier
        self._lock = threading.Lock()
        self._unreadable: dict[str, str] = {}
        self._slow_views: list[Table] = []
        size = _size(engine)
        self._is_big = size > _BIG_BYTES or (size > 0 and len(catalog.tables) > _BIG_TABLE_COUNT)
        is_cached = self._is_big or size > _CACHED_BYTES
        cache.prune()
        self.cached: cache.Entry | None = None
        if changes.only_file and is_cached:
            has_views = any(table.is_view for table in catalog.tables)
            limit = view_seconds(timeout) if has_views else None  # decides which are left out
            self.cached = cache.Entry(*changes.only_file, (catalog, limit))
            self.cached.remove_others()
        self.snapshot = self._from_cache() or (self._build() if is_cached else self._read_all())
        self._progress = self._earlier = None
        catalog.skipped.update(self._unreadable)
        catalog.tables = [table for table in catalog.tables if table.name in self.snapshot.facts]

    def rebuild(self, damaged: Snapshot) -> None:
        with self._lock, reading(self.engine.url):
            if self.snapshot.disk is damaged.disk:
                self.snapshot = Snapshot(damaged.facts, self.snapshot.texts, self._build().disk)

    def add(self, texts: dict[Place, list[str]]) -> None:
        """Take in texts that were found by other means."""
        with self._lock:
            old = self.snapshot
            added = {place: old.texts.get(place, []) + new for place, new in texts.items()}
            self.snapshot = Snapshot(old.facts, old.texts | added, old.disk)

    def close(self) -> None:
        with self._lock:
            if self.snapshot.disk is not None:
                self.snapshot.disk.close()

    def _read_all(self) -> Snapshot:
        texts: dict[Place, list[str]] = {}
        return Snapshot(self._scan_all(_into(texts)), texts)

    def _scan_all(self, keep: Keep) -> dict[str, Facts]:
        facts = {}
        with TableReader(self.engine, self._timeout) as reader:
            for done, table in enumerate(self.catalog.tables):
                self._report(done, table.name)
                try:
                    facts[table.name] = self._scan(reader, table, keep)
                except SlowViewError:
                    self._unreadable[table.name] = _TOO_SLOW
                    self._slow_views.append(table)
                except (DBAPIError, sqlite3.OperationalError) as error:
                    self._unreadable[table.name] = f"cannot be read: {self._fault(table, error)}"
                if table.name not in facts:
                    self.changes.checksums.pop(table.name, None)
        return facts

    def _scan(self, reader: TableReader, table: Table, keep: Keep) -> Facts:
        earlier = self._earlier
        if earlier and table in earlier._slow_views:
            raise SlowViewError
        checksum = self.changes.record(table)
        if not (checksum and earlier and checksum == earlier.changes.checksums.get(table.name)):
            with reader.transaction(table) as connection:
                return scan(connection, table, keep)
        known = earlier.snapshot
        for column in table.columns:
            if texts := known.texts.get((table.name, column.name)):
                keep(table.name, column.name, texts)
        return known.facts[table.name]

    def _fault(self, table: Table, error: Exception) -> str:
        """What is wrong with the table. Raises the error if the fault is the database's."""
        why = cause(error, self.engine.url)
        is_own_fault = table.is_view or "no such" in why or self.engine.name != "sqlite"
        is_cut_off = isinstance(error, DBAPIError) and error.connection_invalidated
        if "is locked" in why or is_cut_off or not is_own_fault:
            raise error
        return why

    def _report(self, done: int, step: str) -> None:
        if self._progress is not None:
            self._progress(done, len(self.catalog.tables) + 1, step)

    def _build(self) -> Snapshot:
        def fill(store: DiskStore) -> None:
            texts: dict[Place, list[str]] = {}
            facts = self._scan_all(store.add if self._is_big else _into(texts))
            self._report(len(self.catalog.tables), "index of values")
            tables = {
                name: vars(it) | {"profiles": PackedProfiles.text_of(it.profiles)}
                for name, it in facts.items()
            }
            listed = None if self._is_big else list(texts.items())
            store.finish({"texts": listed, "tables": tables, "unreadable": self._unreadable})

        store = self.cached.build_store(fill) if self.cached else cache.store_in_memory(fill)
        return self._snapshot_in(store)

    def _from_cache(self) -> Snapshot | None:
        if self.cached is not None:
            with suppress(sqlite3.DatabaseError, zlib.error, ValueError, KeyError, TypeError):
                return self._snapshot_in(self.cached.open_store())
        return None

    def _snapshot_in(self, store: DiskStore) -> Snapshot:
        """A small database's texts are listed in the note, to be searched in memory."""
        note = store.note()
        facts = {
            name: Facts(**it | {"profiles": PackedProfiles(it["profiles"])})
            for name, it in note["tables"].items()
        }
        self._unreadable = note["unreadable"]
        slow = {name for name, why in self._unreadable.items() if why == _TOO_SLOW}
        self._slow_views += [table for table in self.catalog.tables if table.name in slow]
        if note["texts"] is None:
            return Snapshot(facts, disk=store)
        store.close()
        return Snapshot(facts, {(table, column): texts for (table, column), texts in note["texts"]})


def _size(engine: Engine) -> int:
    """In bytes, of a SQLite database."""
    if engine.name != "sqlite":
        return 0
    query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    with engine.connect() as connection:
        return int(connection.exec_driver_sql(query).scalar_one())


def _into(texts: dict[Place, list[str]]) -> Keep:
    def keep(table: str, column: str, values: Sequence[str]) -> None:
        texts.setdefault((table, column), []).extend(values)

    return keep
