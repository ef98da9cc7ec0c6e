"""Open a database, by its file, its URL or a caller's Engine."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sqlalchemy import URL, Engine, NullPool, QueuePool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, NoSuchModuleError

from nldb.domain.connection.callers import beside, borrowing
from nldb.domain.connection.failures import cause, display_name, reading
from nldb.domain.connection.files import (
    connect_to_file,
    existing_file,
    follow_file,
    require_recent_sqlite,
)
from nldb.domain.connection.postgres import adapt_psycopg
from nldb.errors import DatabaseError

__all__ = ["cause", "display_name", "open_engine", "own_file", "reading", "sqlite_file"]

LOCK_WAIT_SECONDS = 2.0
_FILE_OPTION = "nldb_file"
_DUCKDB_MARK, _DUCKDB_MARK_AT = b"DUCK", 8


def open_engine(source: str | Path | URL | Engine, timeout: float = 30) -> Engine:
    """An engine of our own, so disposing of it never disturbs a caller's."""
    require_recent_sqlite()
    lock_wait = min(LOCK_WAIT_SECONDS, timeout)
    if isinstance(source, Engine):
        engine = _from_engine(source)
    elif isinstance(source, URL) or (isinstance(source, str) and "://" in source):
        engine = _from_url(source, lock_wait)
    else:
        engine = _from_file(source, lock_wait)
    if engine.driver == "psycopg":
        event.listen(engine.pool, "connect", adapt_psycopg, insert=True)
    try:
        with reading(engine.url), engine.connect() as connection:
            if engine.name == "sqlite":
                connection.exec_driver_sql("SELECT 1 FROM sqlite_master").first()
    except DatabaseError as error:
        engine.dispose()
        path = own_file(engine)
        if "not a SQLite database" in str(error) and path and _is_duckdb(path):
            return open_engine(URL.create("duckdb", database=str(path)), timeout)
        raise
    return engine


def own_file(engine: Engine) -> Path | None:
    """The file that nldb itself opened, which is then all that its answers depend on."""
    path: Path | None = engine.get_execution_options().get(_FILE_OPTION)
    return path


def sqlite_file(engine: Engine) -> Path | None:
    """The file behind an engine; None for a server or a database in memory."""
    if engine.dialect.name != "sqlite":
        return None
    with reading(engine.url), engine.connect() as connection:
        query = "SELECT file FROM pragma_database_list WHERE name = 'main'"
        name = connection.exec_driver_sql(query).scalar()
    return Path(name) if name else None


def _is_duckdb(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(_DUCKDB_MARK_AT + len(_DUCKDB_MARK)).endswith(_DUCKDB_MARK)


def _from_file(name: str | Path, lock_wait: float) -> Engine:
    path = existing_file(name)
    if path.suffix.lower() in (".duckdb", ".ddb"):
        return _from_url(URL.create("duckdb", database=str(path)), lock_wait)
    engine = create_engine(
        URL.create("sqlite", database=str(name)),
        creator=partial(connect_to_file, path, lock_wait),
        poolclass=QueuePool,
        max_overflow=-1,
        execution_options={_FILE_OPTION: path},
    )
    follow_file(engine, path)
    return engine


def _file_named(url: URL) -> str | None:
    name = url.database or ""
    if url.query.get("uri"):
        name = unquote(name.removeprefix("file:"))
    in_memory = not name or name.startswith(":memory:") or url.query.get("mode") == "memory"
    return None if in_memory else name


def _from_url(source: str | URL, lock_wait: float) -> Engine:
    try:
        url = make_url(source)
    except (ArgumentError, ValueError):
        raise DatabaseError("The database URL is not like engine://user@host/database.") from None
    backend = url.get_backend_name()
    options: dict[str, Any] = {"pool_pre_ping": True}
    if backend in ("sqlite", "duckdb"):
        name = _file_named(url)
        if name is None:
            raise DatabaseError("A new in-memory database has no tables.")
        if backend == "sqlite":
            return _from_file(name, lock_wait)
        options = {
            "connect_args": {"read_only": True},
            "poolclass": NullPool,  # while any connection is open, no other program can write
            "execution_options": {_FILE_OPTION: existing_file(name)},
        }
    try:
        if url.get_driver_name() == "psycopg" and "client_encoding" not in url.query:
            # Or else a SQL_ASCII database gives its text as bytes.
            options["connect_args"] = {"client_encoding": "utf8"}
        return create_engine(url, **options)
    except (NoSuchModuleError, ImportError) as error:
        why = cause(error, url)
        raise DatabaseError(f"No driver for {url.drivername} is installed: {why}.") from None


def _from_engine(theirs: Engine) -> Engine:
    if theirs.name not in ("sqlite", "duckdb"):
        return beside(theirs)
    name = _file_named(theirs.url)
    if name is None:
        return borrowing(theirs)
    path, engine = existing_file(name), beside(theirs)
    if theirs.name == "sqlite":
        follow_file(engine, path)
    return engine
