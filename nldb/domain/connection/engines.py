"""Open a database for reading only, and say in one line why that fails."""

from __future__ import annotations

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any
from urllib.parse import quote_plus, unquote

from sqlalchemy import URL, Engine, NullPool, QueuePool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError, NoSuchModuleError, SQLAlchemyError

from nldb.errors import DatabaseError

LOCK_WAIT_SECONDS = 2.0
_PAGE_CACHE_KILOBYTES = 16_000  # with the usual 2 MB, a join reads its smaller table over and over

_READ_ONLY = {
    "mariadb": "SET SESSION TRANSACTION READ ONLY",
    "mysql": "SET SESSION TRANSACTION READ ONLY",
    "postgresql": "SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY",
    "sqlite": "PRAGMA query_only = ON",
}


def open_engine(source: str | Path | URL | Engine) -> Engine:
    """A read-only engine of our own, so disposing of it never disturbs a caller's."""
    if isinstance(source, Engine):
        engine = _beside(source)
    elif isinstance(source, URL) or (isinstance(source, str) and "://" in source):
        engine = _from_url(source)
    else:
        engine = _from_file(source)
    try:
        with reading(engine.url), engine.connect() as connection:
            listing = "SELECT 1 FROM sqlite_master"
            if engine.name == "sqlite" and not connection.exec_driver_sql(listing).first():
                raise DatabaseError(f"{display_name(engine.url)} has no tables.")
    except DatabaseError:
        engine.dispose()
        raise
    return engine


def sqlite_file(engine: Engine) -> Path | None:
    """The file behind an engine; None for a server or a database in memory."""
    if engine.dialect.name != "sqlite":
        return None
    with reading(engine.url), engine.connect() as connection:
        query = "SELECT file FROM pragma_database_list WHERE name = 'main'"
        name = connection.exec_driver_sql(query).scalar()
    return Path(name) if name else None


def display_name(url: URL) -> str:
    """The database as messages name it: without its password, or options that may hold one."""
    if url.get_backend_name() in ("sqlite", "duckdb"):
        return url.database or "The in-memory database"
    # An unescaped '@' in a password leaves the rest of it in the host.
    host = url.host.rpartition("@")[2] if url.host else None
    return str(URL.create(url.drivername, url.username, None, host, url.port, url.database))


def cause(error: Exception, url: URL) -> str:
    """The driver's complaint in one line, with no password in it."""
    text = str(error.orig if isinstance(error, DBAPIError) else error)
    secrets = [url.password or "", (url.host or "").rpartition("@")[0]]
    for option, values in url.normalized_query.items():
        if any(word in option.lower() for word in ("pass", "pwd", "token", "secret", "connect")):
            secrets.extend(values)
    for secret in filter(None, secrets):
        text = text.replace(secret, "***").replace(quote_plus(secret), "***")
    return text.strip().partition("\n")[0].rstrip(".")


@contextmanager
def reading(url: URL) -> Iterator[None]:
    """Turn a driver's failure into a `DatabaseError`."""
    try:
        yield
    except (SQLAlchemyError, sqlite3.Error, OSError) as error:
        name, why = display_name(url), cause(error, url)
        if "not a database" in why:
            message = f"{name} is not a SQLite database."
        elif "is locked" in why:
            message = f"{name} is locked by another program."
        else:
            message = f"Cannot read {name}: {why}."
        # The driver's own exception may quote the password.
        raise DatabaseError(message) from None


def connect_to_file(path: Path) -> sqlite3.Connection:
    """A read-only connection to a SQLite file."""
    return _connect(path, _open_mode(path))


def _connect(path: Path, mode: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        f"{path.as_uri()}?{mode}", LOCK_WAIT_SECONDS, check_same_thread=False, uri=True
    )
    connection.text_factory = _decode
    connection.execute(_READ_ONLY["sqlite"])
    connection.execute(f"PRAGMA cache_size = -{_PAGE_CACHE_KILOBYTES}")
    return connection


def _open_mode(path: Path) -> str:
    """How to open a file so that nothing is left beside it.

    A read-only connection to an idle WAL database creates two files that it cannot remove,
    and fails where it cannot create them.
    """
    for log in (f"{path}-wal", f"{path}-journal"):
        with suppress(FileNotFoundError):
            if os.path.getsize(log):  # a connection that may write could apply it to the file
                return "mode=ro"
    with closing(_connect(path, "mode=rw")) as probe:
        try:
            (journal,) = probe.execute("PRAGMA journal_mode").fetchone()
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname in ("SQLITE_CANTOPEN", "SQLITE_READONLY_DIRECTORY"):
                return "immutable=1"
            raise
    return "mode=rw" if journal == "wal" else "mode=ro"


def _decode(stored: bytes) -> str:
    return stored.decode(errors="replace")


def _existing_file(name: str | Path) -> Path:
    path = Path(os.path.expanduser(name))
    if os.path.isdir(path):
        raise DatabaseError(f"{path} is a folder, not a database.")
    if not os.path.isfile(path):
        raise DatabaseError(f"There is no database file at {path}.")
    return path.resolve()


def _from_file(name: str | Path) -> Engine:
    path = _existing_file(name)
    if path.suffix.lower() in (".duckdb", ".ddb"):
        return _from_url(URL.create("duckdb", database=str(path)))
    return create_engine(
        URL.create("sqlite", database=str(name)),
        creator=lambda: connect_to_file(path),
        poolclass=QueuePool,
        max_overflow=-1,
    )


def _file_named(url: URL) -> str | None:
    name = url.database or ""
    if url.query.get("uri"):
        name = unquote(name.removeprefix("file:"))
    in_memory = not name or name.startswith(":memory:") or url.query.get("mode") == "memory"
    return None if in_memory else name


def _from_url(source: str | URL) -> Engine:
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
            return _from_file(name)
        _existing_file(name)
        options = {"connect_args": {"read_only": True}}
    try:
        engine = create_engine(url, **options)
    except (NoSuchModuleError, ImportError) as error:
        why = cause(error, url)
        raise DatabaseError(f"No driver for {url.drivername} is installed: {why}.") from None
    event.listen(engine, "connect", lambda connection, _: _restrict(connection, backend))
    return engine


def _restrict(connection: Any, backend: str) -> None:
    if backend in _READ_ONLY:
        with closing(connection.cursor()) as cursor:
            cursor.execute(_READ_ONLY[backend])
        connection.commit()
    if backend == "sqlite":
        connection.text_factory = _decode


def _beside(theirs: Engine) -> Engine:
    """An engine that connects the way the caller's does, with connections of its own."""
    backend = theirs.url.get_backend_name()
    if backend in ("sqlite", "duckdb"):
        name = _file_named(theirs.url)
        if name is None:
            return _borrowing(theirs)
        _existing_file(name)
    engine = Engine(theirs.pool.recreate(), theirs.dialect, theirs.url)
    engine.update_execution_options(**theirs.get_execution_options())
    event.listen(engine, "connect", lambda connection, _: _restrict(connection, backend))
    return engine


def _borrowing(theirs: Engine) -> Engine:
    """An in-memory database lives in the caller's connection: take turns on it, and restore it."""
    turn = threading.RLock()
    is_sqlite = theirs.dialect.name == "sqlite"
    settings: list[tuple[Any, int]] = []

    def borrow() -> Any:
        borrowed = theirs.raw_connection()
        turn.acquire()
        if is_sqlite:
            connection: Any = borrowed.driver_connection
            (query_only,) = connection.execute("PRAGMA query_only").fetchone()
            settings.append((connection.text_factory, query_only))
            connection.execute(_READ_ONLY["sqlite"])
            connection.text_factory = _decode
        return borrowed

    def give_back(borrowed: Any, _: object) -> None:
        if is_sqlite:
            borrowed.driver_connection.text_factory, query_only = settings.pop()
            borrowed.execute(f"PRAGMA query_only = {query_only}")
        borrowed.close()
        turn.release()

    engine = Engine(NullPool(borrow), theirs.dialect, theirs.url)
    event.listen(engine, "close", give_back)
    return engine
