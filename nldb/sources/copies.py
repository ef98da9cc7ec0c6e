"""The SQLite copy that questions on files and DataFrames run on.

That of big files is kept in the cache. Any other, and one that holds a secret, is in memory alone.
"""

from __future__ import annotations

import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import URL, Engine, StaticPool, create_engine

from nldb.domain import cache
from nldb.domain.catalog.secrets import with_secrets_marked
from nldb.domain.catalog.sqlite import read_by_pragmas
from nldb.domain.connection.engines import open_engine
from nldb.domain.profile.formats import are_secrets
from nldb.domain.profile.verification import quote
from nldb.errors import DatabaseError
from nldb.sources.sheet import Remark

Fill = Callable[[sqlite3.Connection], list[Remark]]

_ROWS_TRIED_FOR_SECRETS = 500


@dataclass(frozen=True)
class Copy:
    engine: Engine
    remarks: list[Remark]
    path: Path | None = None


class _SecretError(Exception):
    def __init__(self, instead: Copy) -> None:
        self.instead = instead


def copy_in_memory(fill: Fill, timeout: float) -> Copy:
    connection = sqlite3.connect(":memory:", check_same_thread=False)
    with connection:
        remarks = fill(connection)
    connection.execute("PRAGMA query_only = ON")
    return Copy(open_engine(_engine_on(connection), timeout), remarks)


def kept_copy(entry: cache.CopyEntry, fill: Fill, timeout: float) -> Copy:
    def write(path: Path) -> list[Remark]:
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
            with connection:
                remarks = fill(connection)

            def move(memory: sqlite3.Connection) -> list[Remark]:
                connection.backup(memory)
                return remarks

            if _holds_secret(connection, timeout):
                raise _SecretError(copy_in_memory(move, timeout))
        return remarks

    def opened(remarks: list[list[str]]) -> Copy:
        return Copy(open_engine(entry.path, timeout), [Remark(*it) for it in remarks], entry.path)

    with suppress(OSError, ValueError, DatabaseError):
        return opened(entry.note())
    try:
        return opened(entry.build(write))
    except _SecretError as error:
        return error.instead
    except (OSError, sqlite3.OperationalError):  # the cache cannot be written
        return copy_in_memory(fill, timeout)


def _engine_on(connection: sqlite3.Connection) -> Engine:
    return create_engine(URL.create("sqlite"), creator=lambda: connection, poolclass=StaticPool)


def _holds_secret(connection: sqlite3.Connection, timeout: float) -> bool:
    engine = _engine_on(connection)
    with engine.connect() as opened:
        catalog = read_by_pragmas(opened)
    for table in with_secrets_marked(engine, catalog, timeout).tables:
        query = f"SELECT * FROM {quote(table.name)} LIMIT {_ROWS_TRIED_FOR_SECRETS}"
        stored = zip(*connection.execute(query), strict=True)
        for column, cells in zip(table.columns, stored, strict=False):
            texts = [cell for cell in cells if isinstance(cell, str)]
            if are_secrets(texts) or (column.is_secret and any(cells)):
                return True
    return False
